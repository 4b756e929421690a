//! The selection, and edits of what is in it.

use lifescope_core::engine::cells::Mirror;
use lifescope_core::engine::{BlendMode, Cells};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::soup::Soup;

use super::cells::evolved;
use super::reply::{Function, NOTHING, Reply};
use crate::error::{Result, ScriptError, refused};
use crate::session::Session;
use crate::value::{Arguments, Value};
use crate::world::ScriptWorld;

/// In cells each way.
const LARGEST_FILL: i128 = 1 << 15;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("select", select),
    ("getselrect", |session, _| Ok(vec![Value::of_rect(session.world().selection)?])),
    ("shrink", shrink),
    ("clear", clear),
    ("flip", flip),
    ("rotate", rotate),
    ("randfill", fill_at_random),
    ("advance", advance),
];

pub(super) fn selected(world: &ScriptWorld) -> Result<Rect> {
    world.selection.ok_or_else(|| refused("nothing is selected"))
}

pub(super) fn erase(world: &mut ScriptWorld, area: Rect) -> Result<()> {
    world.paint(&Cells::filled(area)?, BlendMode::Erase)
}

fn select(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = arguments.rect()?;
    let world = session.world();
    area.map(|area| world.check_inside(area)).transpose()?;
    world.selection = area;
    NOTHING
}

fn shrink(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let world = session.world();
    let area = selected(world)?;
    let removes_if_empty = arguments.truth_or(false);
    world.selection = world.cells_in(area)?.bounds().or((!removes_if_empty).then_some(area));
    NOTHING
}

fn clear(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let world = session.world();
    let area = selected(world)?;
    let is_outside = arguments.is_second_of_two()?;
    if is_outside {
        let kept = world.cells_in(area)?;
        world.replace(&kept, world.generation());
    } else {
        erase(world, area)?;
    }
    NOTHING
}

/// Puts the selected cells through mirrors, and then into `target`, which becomes the selection.
fn move_through(world: &mut ScriptWorld, mirrors: &[Mirror], target: Rect) -> Reply {
    let area = selected(world)?;
    world.check_inside(target)?;
    let mut cells = world.cells_in(area)?;
    let mut image = area;
    for &mirror in mirrors {
        cells = cells.mirrored(mirror);
        image = mirror.image_of(image);
    }
    let cells = cells.moved(target.corner() - image.corner())?;
    world.refill(area, &cells)?;
    world.selection = Some(target);
    NOTHING
}

fn flip(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = selected(session.world())?;
    move_through(
        session.world(),
        &[if arguments.is_second_of_two()? { Mirror::TopBottom } else { Mirror::LeftRight }],
        area,
    )
}

fn rotate(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let Rect { x, y, width, height } = selected(session.world())?;
    let to_middle = Point::new((width - 1) / 2, (height - 1) / 2);
    let target =
        Rect { x: x + to_middle.x - to_middle.y, y: y + to_middle.y - to_middle.x, width: height, height: width };
    let is_anticlockwise = arguments.is_second_of_two()?;
    let mirrors = [Mirror::Diagonal, if is_anticlockwise { Mirror::TopBottom } else { Mirror::LeftRight }];
    move_through(session.world(), &mirrors, target)
}

fn fill_at_random(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let percent = u8::try_from(arguments.integer()?).ok().filter(|percent| (1..=100).contains(percent));
    let percent = percent.ok_or_else(|| refused("the percentage must be from 1 to 100"))?;
    session.next_seed = session.next_seed.wrapping_add(1);
    let soup = Soup { percent, seed: session.next_seed };
    let world = session.world();
    let area = selected(world)?;
    if area.width.max(area.height) > LARGEST_FILL {
        return Err(refused(format!("at most {LARGEST_FILL} x {LARGEST_FILL} cells can be filled")));
    }
    let filling = soup.cells_in(area, world.rule().states())?;
    world.refill(area, &filling)?;
    NOTHING
}

/// One side of the selection's border runs as if the other were empty, and nothing crosses it.
fn advance(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = selected(session.world())?;
    let is_outside = arguments.is_second_of_two()?;
    let mask = Cells::filled(area)?;
    let keep_side =
        |cells: &mut Cells| if is_outside { cells.paint(&mask, BlendMode::Erase) } else { cells.keep_under(&mask) };
    let mut side = session.world().cells()?;
    keep_side(&mut side)?;
    let before = side.clone();
    for done in 0..arguments.integer()?.max(0) as u128 {
        let parity = (session.world().generation() % 2 + done) % 2;
        side = evolved(session, &side, parity, 1)?;
        keep_side(&mut side)?;
        if session.host.is_stopped() {
            return Err(ScriptError::Stopped);
        }
    }
    session.world().paint(&before, BlendMode::Erase)?;
    session.world().paint(&side, BlendMode::Over)?;
    NOTHING
}
