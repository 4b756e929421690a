//! What passes between a language and the interface.

use lifescope_core::geometry::{Point, Rect};
use lifescope_core::quote::quoted;
use serde::Deserialize;

use crate::error::{Result, refused};

/// A page's Lua sends them as JSON.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Nil,
    Truth(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    Integers(Vec<i64>),
    Texts(Vec<String>),
}

impl Value {
    pub(crate) fn of_rect(area: Option<Rect>) -> Result<Self> {
        let numbers = area.into_iter().flat_map(|area| [area.x, area.y, area.width, area.height]);
        Ok(Self::Integers(numbers.map(narrowed).collect::<Result<_>>()?))
    }
}

pub(crate) fn narrowed(coordinate: i128) -> Result<i64> {
    coordinate.try_into().map_err(|_| refused("the cells lie too far out for a script's 64-bit numbers"))
}

/// Each method takes the next. `None` stands for one that was left out.
pub(crate) struct Arguments {
    rest: std::vec::IntoIter<Value>,
    taken: usize,
}

impl Arguments {
    pub(crate) fn new(values: Vec<Value>) -> Self {
        Self { rest: values.into_iter(), taken: 0 }
    }

    fn next(&mut self) -> Option<Value> {
        self.taken += 1;
        self.rest.next().filter(|value| *value != Value::Nil)
    }

    fn must_be<T>(&self, kind: &str) -> Result<T> {
        Err(refused(format!("argument {} must be {kind}", self.taken)))
    }

    /// As in Lua, 3.0 and "3" will do.
    pub(crate) fn optional_integer(&mut self) -> Result<Option<i64>> {
        let whole = |number: f64| (number.fract() == 0.0 && number.abs() < 2_f64.powi(63)).then_some(number as i64);
        let integer = match self.next() {
            None => return Ok(None),
            Some(Value::Integer(integer)) => Some(integer),
            Some(Value::Truth(truth)) => Some(truth.into()),
            Some(Value::Number(number)) => whole(number),
            Some(Value::Text(text)) => text.trim().parse().ok().or_else(|| whole(text.trim().parse().ok()?)),
            Some(_) => None,
        };
        if integer.is_some() { Ok(integer) } else { self.must_be("a whole number") }
    }

    pub(crate) fn integer(&mut self) -> Result<i64> {
        self.optional_integer()?.map_or_else(|| self.must_be("a whole number"), Ok)
    }

    pub(crate) fn point(&mut self) -> Result<Point> {
        Ok(Point::new(self.integer()?.into(), self.integer()?.into()))
    }

    /// For an argument that chooses between two things by 0 and 1.
    pub(crate) fn is_second_of_two(&mut self) -> Result<bool> {
        match self.integer()? {
            choice @ (0 | 1) => Ok(choice == 1),
            _ => self.must_be("0 or 1"),
        }
    }

    pub(crate) fn truth_or(&mut self, usual: bool) -> bool {
        self.next().map_or(usual, |value| !matches!(value, Value::Truth(false) | Value::Integer(0)))
    }

    pub(crate) fn optional_text(&mut self) -> Result<Option<String>> {
        match self.next() {
            None => Ok(None),
            Some(Value::Text(text)) => Ok(Some(text)),
            Some(Value::Integer(integer)) => Ok(Some(integer.to_string())),
            Some(Value::Number(number)) => Ok(Some(format!("{number:?}"))),
            Some(_) => self.must_be("a string"),
        }
    }

    pub(crate) fn text(&mut self) -> Result<String> {
        self.optional_text()?.map_or_else(|| self.must_be("a string"), Ok)
    }

    pub(crate) fn text_or(&mut self, usual: &str) -> Result<String> {
        Ok(self.optional_text()?.unwrap_or_else(|| usual.to_owned()))
    }

    pub(crate) fn integers(&mut self) -> Result<Vec<i64>> {
        match self.next() {
            Some(Value::Integers(integers)) => Ok(integers),
            _ => self.must_be("an array of whole numbers"),
        }
    }

    /// `None` for an empty one.
    pub(crate) fn rect(&mut self) -> Result<Option<Rect>> {
        match self.integers()?[..] {
            [] => Ok(None),
            [x, y, width, height] if width > 0 && height > 0 => {
                Ok(Some(Rect { x: x.into(), y: y.into(), width: width.into(), height: height.into() }))
            }
            _ => self.must_be("empty, or x, y and a width and a height above 0"),
        }
    }
}

/// Finds a word among names, whatever its case. `what` is the kind of thing that they name.
pub(crate) fn one_of<T: Copy>(word: &str, what: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|&(name, _)| name)).join(", ");
        refused(format!("there is no {what} {}; there are {names}", quoted(word)))
    })
}
