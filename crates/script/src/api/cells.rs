//! Reading and writing cells, and working on arrays of them.

use lifescope_core::count::grouped;
use lifescope_core::engine::{Cells, Universe};
use lifescope_core::geometry::{Point, Rect};
use rustc_hash::FxHashMap;

use super::reply::{Function, NOTHING, Reply, integer, text, truth};
use crate::cell_array::{CellArray, check_room};
use crate::error::{Result, refused};
use crate::session::Session;
use crate::value::{Arguments, Value, one_of};
use crate::world::{self, ScriptWorld};

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("setcell", set_cell),
    ("getcell", get_cell),
    ("getcells", get_cells),
    ("putcells", put_cells),
    ("getrect", |session, _| Ok(vec![Value::of_rect(session.world().universe()?.bounds())?])),
    ("empty", |session, _| truth(session.world().universe()?.population() == 0)),
    ("getpop", |session, arguments| with_separator(session.world().universe()?.population(), arguments)),
    ("hash", hash),
    ("parse", parse),
    ("transform", |_, arguments| Ok(vec![CellArray::take(arguments)?.transformed_by(arguments)?.into_value()?])),
    ("join", join),
    ("evolve", evolve),
];

/// A count as a decimal string. The next argument may be a sign to put between thousands.
pub(super) fn with_separator(count: impl std::fmt::Display, arguments: &mut Arguments) -> Reply {
    text(grouped(count).replace(',', &arguments.text_or("")?))
}

fn checked_cell(world: &ScriptWorld, cell: Point) -> Result<Point> {
    world.check_inside(Rect::spanning(cell, cell)).map(|()| cell)
}

fn set_cell(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let world = session.world();
    let cell = checked_cell(world, arguments.point()?)?;
    world.set_state(cell, world.checked_state(arguments.integer()?)?)?;
    NOTHING
}

fn get_cell(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let world = session.world();
    integer(world.state(checked_cell(world, arguments.point()?)?))
}

fn array_in_rect(session: &mut Session, area: Option<Rect>) -> Result<CellArray> {
    let memory = session.memory;
    area.map_or(Ok(CellArray::default()), |area| session.world().array_of(area, memory))
}

fn get_cells(session: &mut Session, arguments: &mut Arguments) -> Reply {
    Ok(vec![array_in_rect(session, arguments.rect()?)?.into_value()?])
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PutMode {
    Or,
    Copy,
    Xor,
    And,
    Not,
}

impl PutMode {
    pub(super) fn named(name: &str) -> Result<Self> {
        let modes =
            [("or", Self::Or), ("copy", Self::Copy), ("xor", Self::Xor), ("and", Self::And), ("not", Self::Not)];
        one_of(name, "mode", &modes)
    }
}

fn put_cells(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let array = CellArray::take(arguments)?.transformed_by(arguments)?;
    put(session.world(), &array, PutMode::named(&arguments.text_or("or")?)?)?;
    NOTHING
}

/// Changes only the cells that are listed, and none if any is refused.
pub(super) fn put(world: &mut ScriptWorld, array: &CellArray, mode: PutMode) -> Result<()> {
    for &(cell, state) in &array.cells {
        checked_cell(world, cell)?;
        world.checked_state(state)?;
    }
    let last = world.rule().states().last();
    for &(cell, listed) in &array.cells {
        let listed = listed as u8;
        let new = match mode {
            PutMode::Or => Some(listed).filter(|&state| state != 0),
            PutMode::Copy => Some(listed),
            PutMode::Not => Some(if array.has_states { last - listed } else { 0 }),
            PutMode::Xor => Some(world.state(cell) ^ listed).filter(|&state| state <= last),
            PutMode::And => (world.state(cell) != listed).then_some(0),
        };
        if let Some(state) = new {
            world.set_state(cell, state)?;
        }
    }
    Ok(())
}

/// Scripts keep these in files, so they are Golly's very numbers.
fn hash(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let area = arguments.rect()?.ok_or_else(|| refused("the rectangle is empty"))?;
    let array = array_in_rect(session, Some(area))?;
    let mix = |hash: i32, number: i128| hash.wrapping_mul(1_000_003) ^ number as i32;
    integer(array.cells.iter().fold(31_415_962, |hash, &(cell, state)| {
        let of_place = mix(mix(hash, cell.y - area.y), cell.x - area.x);
        if array.has_states { mix(of_place, state.into()) } else { of_place }
    }))
}

fn parse(session: &mut Session, arguments: &mut Arguments) -> Reply {
    Ok(vec![CellArray::parse(&arguments.text()?, session.memory)?.transformed_by(arguments)?.into_value()?])
}

fn join(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let mut first = CellArray::take(arguments)?;
    let second = CellArray::take(arguments)?;
    check_room((first.cells.len() + second.cells.len()) as u128, session.memory)?;
    first.has_states |= second.has_states;
    first.cells.extend(second.cells);
    Ok(vec![first.into_value()?])
}

pub(super) fn as_cells(world: &ScriptWorld, array: &CellArray) -> Result<Cells> {
    let checked = array.cells.iter().map(|&(cell, state)| Ok((cell, world.checked_state(state)?)));
    // Of a cell that is listed twice, the later state counts.
    let states: FxHashMap<Point, u8> = checked.collect::<Result<_>>()?;
    Ok(Cells::from_states(world.rule().states().planes(), states.into_iter().filter(|&(_, state)| state != 0))?)
}

/// Runs cells under the world's rule, apart from the world.
pub(super) fn evolved(session: &mut Session, cells: &Cells, from: u128, generations: u128) -> Result<Cells> {
    let rule = session.world().rule().clone();
    let spare = session.spare_universe.take().filter(|spare| *spare.rule() == rule);
    let mut universe = spare.unwrap_or_else(|| Universe::new(rule));
    universe.set_memory_share(session.memory / 4);
    universe.replace(cells, from);
    world::advance(&mut universe, generations, &mut *session.host)?;
    Ok(session.spare_universe.insert(universe).cells())
}

fn evolve(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let cells = as_cells(session.world(), &CellArray::take(arguments)?)?;
    if let Some(bounds) = cells.bounds() {
        session.world().check_inside(bounds)?;
    }
    let generations = u128::try_from(arguments.integer()?).map_err(|_| refused("it cannot run backwards"))?;
    let later = evolved(session, &cells, 0, generations)?;
    Ok(vec![world::array_of(&later, session.world().has_states(), session.memory)?.into_value()?])
}
