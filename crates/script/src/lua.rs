//! Runs a script in the reference Lua.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mlua::{Function, HookTriggers, IntoLua, Lua, MultiValue, Value as LuaValue, VmState};

use crate::api;
use crate::error::{ScriptError, refused};
use crate::session::{ScriptOutcome, Session};
use crate::sources::{HELPERS, PRELUDE};
use crate::value::Value;

const INSTRUCTIONS_BETWEEN_CHECKS: u32 = 10_000;
/// No function takes more. Each is copied, outside the memory that Lua is given.
const MOST_ARGUMENTS: usize = 8;
const MOST_ARRAYS: usize = 2;

/// Once `stop` is set, the script ends whatever it is doing in Lua. Watching for that slows it a little.
pub fn run(session: Session, source: &[u8], stop: Option<Arc<AtomicBool>>) -> Result<ScriptOutcome, ScriptError> {
    let session = Rc::new(RefCell::new(session));
    let ending = run_to_its_end(&session, source, stop.clone());
    if stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
        return Err(ScriptError::Stopped);
    }
    let mut session = session.borrow_mut();
    match ScriptError::of_ending(&ending.map_err(refused)?) {
        Some(ScriptError::Stopped) if session.has_listened => {
            Ok(ScriptOutcome { was_stopped: true, ..session.outcome()? })
        }
        Some(error) => Err(error),
        None => session.outcome(),
    }
}

fn run_to_its_end(
    session: &Rc<RefCell<Session>>,
    source: &[u8],
    stop: Option<Arc<AtomicBool>>,
) -> mlua::Result<String> {
    // SAFETY: this adds the debug library, with which Lua could corrupt memory. The prelude takes that away from a
    // confined script, and one with full rights can run any program anyway.
    let lua = unsafe { Lua::unsafe_new() };
    lua.set_memory_limit(session.borrow().memory_for_language())?;
    if let Some(stop) = stop {
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_BETWEEN_CHECKS);
        let is_stopped = stop.clone();
        lua.set_global_hook(triggers, move |_, _| match stop.load(Ordering::Relaxed) {
            true => Err(mlua::Error::runtime(ScriptError::Stopped.for_lua())),
            false => Ok(VmState::Continue),
        })?;
        lua.globals().set("is_stopped", lua.create_function(move |_, ()| Ok(is_stopped.load(Ordering::Relaxed)))?)?;
    }
    let own = session.clone();
    let call = lua.create_function(move |lua, (number, arguments): (usize, MultiValue)| {
        let arguments = arguments.into_iter().enumerate().map(from_lua).collect::<mlua::Result<_>>()?;
        let reply = api::call(&mut own.borrow_mut(), number, arguments);
        let has_worked = LuaValue::Boolean(reply.is_ok());
        let values = reply.unwrap_or_else(|error| vec![Value::Text(error.for_lua().to_owned())]);
        std::iter::once(Ok(has_worked))
            .chain(values.into_iter().map(|value| to_lua(lua, value)))
            .collect::<mlua::Result<MultiValue>>()
    })?;
    let (name, has_full_rights) = {
        let session = session.borrow();
        (session.name().to_owned(), session.has_full_rights())
    };
    let names = lua.create_sequence_from(api::function_names())?;
    let helpers = lua.create_table_from(HELPERS)?;
    let run: Function = lua.load(PRELUDE).set_name("=prelude").call((call, names, helpers, has_full_rights))?;
    Ok(run.call::<mlua::String>((lua.create_string(source)?, name))?.to_string_lossy())
}

fn from_lua((place, value): (usize, LuaValue)) -> mlua::Result<Value> {
    Ok(match value {
        LuaValue::Boolean(truth) => Value::Truth(truth),
        LuaValue::Integer(integer) => Value::Integer(integer),
        LuaValue::Number(number) => Value::Number(number),
        LuaValue::String(text) if place < MOST_ARGUMENTS => Value::Text(text.to_string_lossy()),
        LuaValue::Table(table) if place < MOST_ARRAYS => {
            Value::Integers(table.sequence_values().map(|item| item.map(whole_or_zero)).collect::<mlua::Result<_>>()?)
        }
        _ => Value::Nil,
    })
}

/// As Golly reads an item of an array.
fn whole_or_zero(item: LuaValue) -> i64 {
    let number = match item {
        LuaValue::Integer(integer) => return integer,
        LuaValue::Number(number) => number,
        LuaValue::String(text) => text.to_string_lossy().trim().parse().unwrap_or(0.0),
        _ => 0.0,
    };
    if number.fract() == 0.0 { number as i64 } else { 0 }
}

fn to_lua(lua: &Lua, value: Value) -> mlua::Result<LuaValue> {
    match value {
        Value::Nil => Ok(LuaValue::Nil),
        Value::Truth(truth) => truth.into_lua(lua),
        Value::Integer(integer) => integer.into_lua(lua),
        Value::Number(number) => number.into_lua(lua),
        Value::Text(text) => text.into_lua(lua),
        Value::Integers(integers) => integers.into_lua(lua),
        Value::Texts(texts) => texts.into_lua(lua),
    }
}
