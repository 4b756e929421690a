//! The clipboard, which holds text. Cells go there as RLE whose header keeps the selection's size.

use lifescope_core::engine::{BlendMode, Cells};
use lifescope_core::format::{Pattern, PatternReader};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::task;

use super::cells::{PutMode, put};
use super::reply::{Function, NOTHING, Reply, text};
use super::selection::{erase, selected};
use crate::error::{Result, refused};
use crate::session::Session;
use crate::value::{Arguments, Value, narrowed};
use crate::world::{array_of, in_states_of};

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("setclipstr", |session, arguments| set_text(session, arguments.text()?)),
    ("getclipstr", |session, _| text(&session.clipboard)),
    ("copy", copy),
    ("cut", cut),
    ("paste", paste),
    ("getclip", get_clip),
];

fn set_text(session: &mut Session, text: String) -> Reply {
    session.clipboard = text;
    session.has_set_clipboard = true;
    NOTHING
}

fn copy(session: &mut Session, _: &mut Arguments) -> Reply {
    let world = session.world();
    let area = selected(world)?;
    let pattern = Pattern { cells: world.cells_in(area)?, rule: world.rule().clone(), ..Pattern::default() };
    set_text(session, pattern.write_bare_rle(area).map_err(refused)?)
}

fn cut(session: &mut Session, arguments: &mut Arguments) -> Reply {
    copy(session, arguments)?;
    let area = selected(session.world())?;
    erase(session.world(), area)?;
    NOTHING
}

/// With its top left at (0, 0).
struct Clip {
    pattern: Pattern,
    area: Rect,
}

fn read(session: &Session) -> Result<Clip> {
    let reader = PatternReader::new(None, session.memory / 4).with_rules(session.resolver.clone());
    let mut pattern = task::finish(reader.read(session.clipboard.as_bytes()))
        .map_err(|error| refused(format!("the clipboard holds no pattern: {error}")))?;
    let bounds = pattern.cells.bounds();
    let stated = stated_size(&session.clipboard).filter(|_| !pattern.has_position).map(|size| {
        let is_centred = pattern.rule.edges().sides() != (0, 0);
        if is_centred { Rect::centred(size.x, size.y) } else { Rect::between(Point::default(), size) }
    });
    let area = stated.into_iter().chain(bounds).reduce(Rect::union).unwrap_or(Rect::centred(0, 0));
    pattern.cells = pattern.cells.moved(-area.corner())?;
    Ok(Clip { pattern, area: area.moved(-area.corner()) })
}

/// From a header such as `x = 4, y = 3`.
fn stated_size(text: &str) -> Option<Point> {
    let header = text.lines().find(|line| line.starts_with('x'))?;
    let mut numbers = header.split(['=', ',']).skip(1).step_by(2).map(|number| number.trim().parse::<u32>().ok());
    Some(Point::new(numbers.next()??.into(), numbers.next()??.into())).filter(|size| size.x > 0 && size.y > 0)
}

fn paste(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let corner = arguments.point()?;
    let mode = PutMode::named(&arguments.text()?)?;
    let clip = read(session)?;
    let area = clip.area.moved(corner);
    let memory = session.memory;
    let world = session.world();
    let mut cells = in_states_of(world.rule(), &clip.pattern.cells).moved(corner)?;
    cells.crop(world.rule().edges().area())?;
    match mode {
        PutMode::Or => world.paint(&cells, BlendMode::Over)?,
        PutMode::Copy => world.refill(area, &cells)?,
        PutMode::Xor => put(world, &array_of(&cells, true, memory)?, mode)?,
        PutMode::And => {
            let mut gaps = Cells::filled(area)?;
            gaps.paint(&cells, BlendMode::Erase)?;
            world.paint(&gaps, BlendMode::Erase)?;
            put(world, &array_of(&cells, true, memory)?, mode)?;
        }
        PutMode::Not => return Err(refused("only putcells has the mode not")),
    }
    NOTHING
}

fn get_clip(session: &mut Session, _: &mut Arguments) -> Reply {
    let Clip { pattern, area } = read(session)?;
    let cells = array_of(&pattern.cells, pattern.rule.states().last() > 1, session.memory)?.into_value()?;
    Ok(vec![Value::Integer(narrowed(area.width)?), Value::Integer(narrowed(area.height)?), cells])
}
