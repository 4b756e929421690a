//! The rule, and running it.

use lifescope_core::engine::LimitError;
use lifescope_core::quote::quoted;

use super::cells::with_separator;
use super::reply::{Function, NOTHING, Reply, integer, text};
use crate::error::{Result, refused};
use crate::session::Session;
use crate::value::{Arguments, one_of};
use crate::world::Algorithm;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("setrule", |session, arguments| set_rule(session, &arguments.text()?).and(NOTHING)),
    ("getrule", |session, _| text(session.world().rule())),
    ("numstates", |session, _| integer(session.world().rule().states().count())),
    ("getwidth", |session, _| integer(session.world().rule().edges().sides().0)),
    ("getheight", |session, _| integer(session.world().rule().edges().sides().1)),
    ("setalgo", set_algorithm),
    ("getalgo", get_algorithm),
    ("numalgos", |_, _| integer(Algorithm::NAMES.len() as i64)),
    ("run", run),
    ("step", step),
    ("setstep", set_step),
    ("getstep", |session, _| integer(session.world().exponent)),
    ("setbase", set_base),
    ("getbase", |session, _| integer(session.world().base)),
    ("getgen", |session, arguments| with_separator(session.world().generation(), arguments)),
    ("setgen", set_generation),
    ("reset", reset),
];

fn set_rule(session: &mut Session, written: &str) -> Result<()> {
    let written = if written.is_empty() { "B3/S23" } else { written };
    let rule = session.resolver.resolve(written).map_err(refused)?;
    session.world().set_rule(rule)
}

/// As in Golly, a rule that does not suit the algorithm gives way to its usual one.
fn set_algorithm(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let algorithm = one_of(&arguments.text()?, "algorithm", &Algorithm::NAMES)?;
    let world = session.world();
    if algorithm != world.algorithm {
        world.algorithm = algorithm;
        world.base = algorithm.usual_base();
        world.exponent = 0;
        if !algorithm.runs(world.rule()) {
            set_rule(session, algorithm.usual_rule())?;
        }
    }
    NOTHING
}

fn get_algorithm(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let index = arguments.optional_integer()?.unwrap_or(session.world().algorithm as i64);
    let named = usize::try_from(index).ok().and_then(|index| Algorithm::NAMES.get(index));
    text(named.ok_or_else(|| refused(format!("there is no algorithm {index}")))?.0)
}

fn run(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (world, host) = session.world_and_host();
    world.run(arguments.integer()?.max(0) as u128, host)?;
    NOTHING
}

fn step(session: &mut Session, _: &mut Arguments) -> Reply {
    let (world, host) = session.world_and_host();
    let generations = u128::from(world.base).checked_pow(world.exponent.max(0) as u32).ok_or(LimitError::TooLate)?;
    world.run(generations, host)?;
    NOTHING
}

fn set_step(session: &mut Session, arguments: &mut Arguments) -> Reply {
    session.world().exponent = arguments.integer()?.clamp(-128, 128) as i32;
    NOTHING
}

fn set_base(session: &mut Session, arguments: &mut Arguments) -> Reply {
    session.world().base = arguments.integer()?.clamp(2, 2_000_000_000) as u32;
    NOTHING
}

/// With a sign, it counts from the present.
fn set_generation(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let written = arguments.text()?.replace([',', ' '], "");
    let count: u128 = written
        .trim_start_matches(['+', '-'])
        .parse()
        .map_err(|_| refused(format!("{} is not a generation", quoted(&written))))?;
    let world = session.world();
    let generation = match written.chars().next() {
        Some('+') => world.generation().checked_add(count).ok_or(LimitError::TooLate)?,
        Some('-') => world.generation().saturating_sub(count),
        _ => count,
    };
    let cells = world.cells()?;
    world.replace(&cells, generation);
    world.reset_point.take_if(|start| start.generation >= generation);
    NOTHING
}

fn reset(session: &mut Session, _: &mut Arguments) -> Reply {
    let world = session.world();
    if let Some(start) = world.reset_point.take() {
        world.set_rule(start.rule)?;
        world.replace(&start.cells, start.generation);
    }
    NOTHING
}
