//! The camera, and settings of Golly's window. Those keep what they are given, and change nothing here.

use lifescope_core::geometry::{Point, Rect};
use lifescope_core::quote::quoted;

use super::cells::with_separator;
use super::reply::{Function, NOTHING, Reply, ignored, integer, text, truth};
use super::selection::selected;
use crate::error::{Result, refused};
use crate::host::ScriptCamera;
use crate::session::Session;
use crate::value::{Arguments, Value, one_of};
use crate::world::Algorithm;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("update", update),
    ("autoupdate", set_automatic_updates),
    ("fit", fit),
    ("fitsel", fit_selection),
    ("setmag", set_magnification),
    ("getmag", |session, _| integer(session.layer().camera.magnification)),
    ("setpos", set_position),
    ("getpos", get_position),
    ("visrect", is_visible),
    ("getview", |session, _| Ok(session.layer().camera.size.map(|side| Value::Integer(side.into())).into())),
    ("setview", ignored),
    ("settitle", ignored),
    ("setoption", set_option),
    ("getoption", |session, arguments| integer(option(session, &arguments.text()?)?.1)),
    ("setcursor", set_cursor),
    ("getcursor", |session, _| text(session.layer().cursor)),
    ("setcolors", set_colours),
    ("getcolors", get_colours),
    ("setcolor", set_interface_colour),
    ("getcolor", get_interface_colour),
];

/// Each with its first value.
const OPTIONS: [(&str, i64); 35] = [
    ("autofit", 0),
    ("boldspacing", 10),
    ("drawingstate", 1),
    ("fullscreen", 0),
    ("hyperspeed", 0),
    ("maxdelay", 2000),
    ("mindelay", 250),
    ("opacity", 100),
    ("restoreview", 1),
    ("savexrle", 1),
    ("showallstates", 0),
    ("showboldlines", 1),
    ("showbuttons", 0),
    ("showcellborders", 1),
    ("showeditbar", 1),
    ("showexact", 0),
    ("showfiles", 1),
    ("showgrid", 1),
    ("showhashinfo", 0),
    ("showicons", 0),
    ("showlayerbar", 0),
    ("showoverlay", 0),
    ("showpopulation", 1),
    ("showprogress", 1),
    ("showscrollbars", 1),
    ("showstatusbar", 1),
    ("showtimeline", 0),
    ("showtoolbar", 1),
    ("smartscale", 0),
    ("stacklayers", 0),
    ("swapcolors", 0),
    ("switchlayers", 1),
    ("synccursors", 1),
    ("syncviews", 0),
    ("tilelayers", 0),
];

const CURSORS: [&str; 6] = ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"];

fn update(session: &mut Session, _: &mut Arguments) -> Reply {
    session.owes_picture = true;
    NOTHING
}

fn set_automatic_updates(session: &mut Session, arguments: &mut Arguments) -> Reply {
    session.updates_by_itself = arguments.truth_or(true);
    NOTHING
}

fn move_camera(session: &mut Session, moved: impl FnOnce(ScriptCamera) -> ScriptCamera) -> Reply {
    let layer = session.layer();
    layer.camera = moved(layer.camera);
    layer.has_moved_camera = true;
    NOTHING
}

pub(super) fn fit(session: &mut Session, _: &mut Arguments) -> Reply {
    let bounds = session.world().universe()?.bounds().unwrap_or(Rect::centred(1, 1));
    move_camera(session, |camera| camera.fitting(bounds))
}

fn fit_selection(session: &mut Session, _: &mut Arguments) -> Reply {
    let area = selected(session.world())?;
    move_camera(session, |camera| camera.fitting(area))
}

fn set_magnification(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let magnification = arguments.integer()?.clamp(ScriptCamera::FURTHEST.into(), ScriptCamera::CLOSEST.into()) as i32;
    move_camera(session, |camera| ScriptCamera { magnification, ..camera })
}

fn set_position(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let mut coordinate = || {
        let written = arguments.text()?;
        let number = written.replace([',', ' '], "").trim_end_matches(".0").parse().ok();
        let known = number.filter(|&number| Point::new(number, 0).is_within_limit());
        known.ok_or_else(|| refused(format!("{} is not a coordinate", quoted(&written))))
    };
    let centre = Point::new(coordinate()?, coordinate()?);
    move_camera(session, |camera| ScriptCamera { centre, ..camera })
}

fn get_position(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let Point { x, y } = session.layer().camera.centre;
    let separator = Value::Text(arguments.text_or("")?);
    let spelled = |coordinate: i128| with_separator(coordinate, &mut Arguments::new(vec![separator.clone()]));
    Ok([spelled(x)?, spelled(y)?].concat())
}

fn is_visible(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = arguments.rect()?.ok_or_else(|| refused("the rectangle is empty"))?;
    truth(session.layer().camera.visible_cells().encloses(area))
}

/// Its name as it is listed, and its value.
fn option(session: &Session, name: &str) -> Result<(&'static str, i64)> {
    let listed = OPTIONS.into_iter().find(|&(listed, _)| listed == name);
    let (name, usual) = listed.ok_or_else(|| refused(format!("there is no option {}", quoted(name))))?;
    Ok((name, session.options.get(name).copied().unwrap_or(usual)))
}

fn set_option(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (name, old) = option(session, &arguments.text()?)?;
    let mut new = arguments.integer()?;
    if name == "drawingstate" {
        new = new.clamp(0, session.world().rule().states().last().into());
    }
    session.options.insert(name, new);
    integer(old)
}

fn set_cursor(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let new = one_of(&arguments.text()?, "cursor", &CURSORS.map(|name| (name, name)))?;
    text(std::mem::replace(&mut session.layer().cursor, new))
}

/// A state and its red, green and blue, over and over, where -1 is every live state; or two colours, for a gradient.
fn set_colours(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let numbers = arguments.integers()?;
    let last = session.world().rule().states().last();
    let mut colours = session.layer().colours.clone();
    match numbers.as_chunks() {
        ([], []) => colours.clear(),
        (entries, []) => {
            for &[state, red, green, blue] in entries {
                let states =
                    if state == -1 { 1..=last } else { session.world().checked_state(state).map(|own| own..=own)? };
                colours.extend(states.map(|state| (state, [red, green, blue])));
            }
        }
        _ if numbers.len() == 6 => {
            let blend = |state: u8, channel: usize| {
                let [from, to] = [numbers[channel], numbers[channel + 3]].map(|level| level.clamp(0, 255));
                from + (to - from) * i64::from(state - 1) / i64::from(last - 1).max(1)
            };
            colours.extend((1..=last).map(|state| (state, [0, 1, 2].map(|channel| blend(state, channel)))));
        }
        _ => return Err(refused("the array's length must be 6, or a multiple of 4")),
    }
    session.layer().colours = colours;
    NOTHING
}

fn get_colours(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let rule = session.world().rule().clone();
    let states = match arguments.optional_integer()? {
        None | Some(-1) => 0..=rule.states().last(),
        Some(state) => session.world().checked_state(state).map(|own| own..=own)?,
    };
    let set = &session.layer().colours;
    let entry = |state: u8| {
        let of_rule = || Some(rule.palette()?.colours.get(usize::from(state))?.map(i64::from));
        let plain = if state == 0 { [48; 3] } else { [255; 3] };
        let [red, green, blue] = set.get(&state).copied().or_else(of_rule).unwrap_or(plain);
        [state.into(), red, green, blue]
    };
    Ok(vec![Value::Integers(states.flat_map(entry).collect())])
}

/// Its name as it is listed, and its value.
fn interface_colour(session: &Session, name: &str) -> Result<(&'static str, [i64; 3])> {
    let of_interface = ["border", "paste", "select", "livecells", "deadcells", "hashing", "nothashing"];
    let names =
        Vec::from_iter(of_interface.into_iter().chain(Algorithm::NAMES.map(|(name, _)| name)).map(|name| (name, name)));
    let name = one_of(name, "colour", &names)?;
    Ok((name, session.interface_colours.get(name).copied().unwrap_or([128; 3])))
}

fn get_interface_colour(session: &mut Session, arguments: &mut Arguments) -> Reply {
    Ok(interface_colour(session, &arguments.text()?)?.1.map(Value::Integer).into())
}

fn set_interface_colour(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (name, old) = interface_colour(session, &arguments.text()?)?;
    session.interface_colours.insert(name, [arguments.integer()?, arguments.integer()?, arguments.integer()?]);
    Ok(old.map(Value::Integer).into())
}
