//! For a page's Lua, which is a module of its own. Only text passes between the two: JSON here, and Lua back.

use crate::api::{self, function_names};
use crate::error::{ScriptError, refused};
use crate::session::Session;
use crate::sources::{HELPERS, PRELUDE};
use crate::value::Value;

const ADAPTER: &str = include_str!("../lua/page.lua");

/// Lua that needs the global function `call_host`, and gives a function that runs the script. That gives `nil` if it
/// is to be called again after an answer, and at last what the script has ended with.
pub fn program(session: &Session, source: &str) -> String {
    let names = list(function_names().map(string));
    let helpers = list(HELPERS.into_iter().map(|(name, text)| format!("[{}]={}", string(name), string(text))));
    let arguments = [string(PRELUDE), names, helpers, string(source), string(session.name())].join(",");
    format!("return assert(load({}, '=page'))({arguments})", string(ADAPTER))
}

/// Gives Lua that returns the reply, or nothing if the call is to be made again after an answer.
pub fn call(session: &mut Session, number: usize, json: &str) -> String {
    let arguments = serde_json::from_str(json).map_err(refused);
    match arguments.and_then(|arguments| api::call(session, number, arguments)) {
        Ok(values) => values.into_iter().fold("return true".to_owned(), |reply, value| reply + "," + &literal(value)),
        Err(ScriptError::Waiting) => String::new(),
        Err(error) => format!("return false,{}", string(error.for_lua())),
    }
}

fn literal(value: Value) -> String {
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Truth(truth) => truth.to_string(),
        Value::Integer(integer) => integer.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::Text(text) => string(&text),
        Value::Integers(integers) => list(integers.iter().map(i64::to_string)),
        Value::Texts(texts) => list(texts.iter().map(|text| string(text))),
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.fold("{".to_owned(), |list, item| list + &item + ",") + "}"
}

/// Rust's escapes are all Lua's too.
fn string(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}
