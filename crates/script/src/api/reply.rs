//! What a function gives back.

use crate::error::Result;
use crate::session::Session;
use crate::value::{Arguments, Value};

/// Any number of values.
pub(super) type Reply = Result<Vec<Value>>;
pub(super) type Function = fn(&mut Session, &mut Arguments) -> Reply;

pub(super) const NOTHING: Reply = Ok(Vec::new());

pub(super) fn text(text: impl ToString) -> Reply {
    Ok(vec![Value::Text(text.to_string())])
}

pub(super) fn integer(integer: impl Into<i64>) -> Reply {
    Ok(vec![Value::Integer(integer.into())])
}

pub(super) fn truth(truth: bool) -> Reply {
    Ok(vec![Value::Truth(truth)])
}

/// For what only Golly's own window has a use for.
pub(super) fn ignored(_: &mut Session, _: &mut Arguments) -> Reply {
    NOTHING
}
