//! The functions, by Golly's names. Those that start with an underscore are for the languages' own helpers.

mod cells;
mod clipboard;
mod files;
mod layers;
mod lettering;
mod person;
mod reply;
mod selection;
mod time;
mod view;

use self::reply::{Function, Reply};
use crate::error::{Result, ScriptError, refused};
use crate::session::Session;
use crate::value::{Arguments, Value};

const GROUPS: [&[(&str, Function)]; 10] = [
    cells::FUNCTIONS,
    clipboard::FUNCTIONS,
    files::FUNCTIONS,
    layers::FUNCTIONS,
    lettering::FUNCTIONS,
    person::FUNCTIONS,
    selection::FUNCTIONS,
    time::FUNCTIONS,
    view::FUNCTIONS,
    &[("overlay", overlay), ("ovtable", overlay)],
];

fn overlay(_: &mut Session, _: &mut Arguments) -> Reply {
    Err(refused("this script needs Golly's overlay, which is not supported"))
}

fn functions() -> impl Iterator<Item = &'static (&'static str, Function)> {
    GROUPS.into_iter().flatten()
}

/// A function's number is its place here, from 0.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    functions().map(|&(name, _)| name)
}

pub fn call(session: &mut Session, number: usize, arguments: Vec<Value>) -> Result<Vec<Value>> {
    let &(name, function) = functions().nth(number).ok_or_else(|| refused("there is no such function"))?;
    let values = function(session, &mut Arguments::new(arguments)).map_err(|error| match error {
        ScriptError::Refused(cause) if !name.starts_with('_') => refused(format!("{name}: {cause}")),
        other => other,
    })?;
    session.owes_picture |= session.updates_by_itself;
    session.show_if_due()?;
    Ok(values)
}
