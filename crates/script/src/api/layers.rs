//! Layers, and beginning one anew.

use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;

use super::reply::{Function, NOTHING, Reply, integer, text};
use crate::error::{Result, refused};
use crate::host::ScriptCamera;
use crate::session::{Layer, Session, UNTITLED};
use crate::value::Arguments;
use crate::world::ScriptWorld;

const MOST_LAYERS: usize = 10;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("new", new),
    ("addlayer", add_empty),
    ("duplicate", duplicate),
    ("clone", |session, _| insert(session, None)),
    ("dellayer", delete),
    ("movelayer", move_layer),
    ("setlayer", set_layer),
    ("getlayer", |session, _| integer(session.current as i64)),
    ("numlayers", |session, _| integer(session.layers.len() as i64)),
    ("maxlayers", |_, _| integer(MOST_LAYERS as i64)),
    ("setname", set_name),
    ("getname", |session, arguments| text(&layer_or_current(session, arguments)?.name)),
    ("getinfo", |session, _| text(&session.world().description.comments)),
];

fn index(session: &Session, written: i64) -> Result<usize> {
    let count = session.layers.len();
    let index = usize::try_from(written).ok().filter(|&index| index < count);
    index.ok_or_else(|| refused(format!("there is no layer {written}; they are 0 to {}", count - 1)))
}

fn layer_or_current<'a>(session: &'a mut Session, arguments: &mut Arguments) -> Result<&'a mut Layer> {
    let index = arguments.optional_integer()?.map_or(Ok(session.current), |written| index(session, written))?;
    Ok(&mut session.layers[index])
}

/// With the current world's algorithm, if that suits its rule.
fn world_of(session: &mut Session, pattern: Pattern) -> Result<ScriptWorld> {
    let mut world = ScriptWorld::new(pattern, session.memory / 2)?;
    let algorithm = session.world().algorithm;
    if algorithm.runs(world.rule()) {
        world.algorithm = algorithm;
        world.base = algorithm.usual_base();
    }
    Ok(world)
}

fn empty_world(session: &mut Session) -> Result<ScriptWorld> {
    let rule = session.world().rule().clone();
    world_of(session, Pattern { rule, ..Pattern::default() })
}

/// The world that the script began with is left as it was.
pub(super) fn begin_anew(session: &mut Session, pattern: Pattern, name: String) -> Result<()> {
    *session.world() = world_of(session, pattern)?;
    session.note_change_of_layers();
    if !name.is_empty() {
        session.layer().name = name;
    }
    Ok(())
}

fn new(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let rule = session.world().rule().clone();
    begin_anew(session, Pattern { rule, ..Pattern::default() }, arguments.text_or("")?)?;
    let layer = session.layer();
    layer.camera = ScriptCamera { centre: Point::default(), magnification: ScriptCamera::CLOSEST, ..layer.camera };
    layer.has_moved_camera = false;
    NOTHING
}

/// After the current layer. With no world of its own, it shares that one's.
fn insert(session: &mut Session, world: Option<ScriptWorld>) -> Reply {
    if session.layers.len() == MOST_LAYERS {
        return Err(refused(format!("there can be at most {MOST_LAYERS} layers")));
    }
    let mut layer = session.layer().clone();
    if let Some(world) = world {
        layer.world = session.worlds.keys().max().map_or(0, |last| last + 1);
        session.worlds.insert(layer.world, world);
    }
    session.current += 1;
    session.layers.insert(session.current, layer);
    session.note_change_of_layers();
    integer(session.current as i64)
}

fn add_empty(session: &mut Session, _: &mut Arguments) -> Reply {
    let world = empty_world(session)?;
    let index = insert(session, Some(world))?;
    session.layer().name = UNTITLED.to_owned();
    Ok(index)
}

fn duplicate(session: &mut Session, _: &mut Arguments) -> Reply {
    let pattern = session.world().pattern()?;
    let mut copy = world_of(session, pattern)?;
    let source = session.world();
    copy.selection = source.selection;
    copy.reset_point = source.reset_point.clone();
    copy.base = source.base;
    copy.exponent = source.exponent;
    insert(session, Some(copy))
}

fn delete(session: &mut Session, _: &mut Arguments) -> Reply {
    if session.layers.len() == 1 {
        return Err(refused("the only layer cannot be deleted"));
    }
    session.layers.remove(session.current);
    session.current = session.current.saturating_sub(1);
    session.note_change_of_layers();
    NOTHING
}

fn move_layer(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let from = index(session, arguments.integer()?)?;
    session.current = index(session, arguments.integer()?)?;
    let layer = session.layers.remove(from);
    session.layers.insert(session.current, layer);
    session.note_change_of_layers();
    NOTHING
}

fn set_layer(session: &mut Session, arguments: &mut Arguments) -> Reply {
    session.current = index(session, arguments.integer()?)?;
    session.note_change_of_layers();
    NOTHING
}

fn set_name(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let name = arguments.text()?;
    layer_or_current(session, arguments)?.name = name;
    NOTHING
}
