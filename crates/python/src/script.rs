//! Golly's interface, for `python3 -m lifescope`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use lifescope_script::{ScriptError, ScriptStart, Session, Terminal, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PySystemExit, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyString, PyTuple};

use crate::work::{memory_limit, with_threads};

#[pyclass(frozen, module = "lifescope._native")]
pub struct Script(Mutex<Session>);

#[pymethods]
impl Script {
    /// The path is absolute.
    #[new]
    fn new(path: PathBuf, answers: Vec<String>) -> PyResult<Self> {
        let is_stopped = || Python::attach(|python| python.check_signals().is_err());
        let terminal = Terminal { answers: answers.into(), is_stopped };
        let start = ScriptStart { memory: memory_limit(), ..Terminal::start_of(&path) };
        Ok(Self(Mutex::new(Session::new(start, Box::new(terminal)).map_err(as_exception)?)))
    }

    #[staticmethod]
    fn function_names() -> Vec<&'static str> {
        lifescope_script::function_names().collect()
    }

    /// Several values come as a tuple.
    #[pyo3(signature = (number, *arguments))]
    fn call<'py>(&self, number: usize, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let python = arguments.py();
        let arguments = arguments.iter().map(|argument| from_python(&argument)).collect::<PyResult<_>>()?;
        let call =
            || lifescope_script::call(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), number, arguments);
        let mut values = python.detach(|| with_threads(call)).map_err(as_exception)?;
        if values.len() > 1 {
            let values = values.into_iter().map(|value| to_python(python, value)).collect::<PyResult<Vec<_>>>()?;
            return Ok(PyTuple::new(python, values)?.into_any());
        }
        to_python(python, values.pop().unwrap_or(Value::Nil))
    }
}

fn as_exception(error: ScriptError) -> PyErr {
    match error {
        ScriptError::Refused(cause) => PyRuntimeError::new_err(cause),
        ScriptError::Exit => PySystemExit::new_err(0),
        ScriptError::Stopped | ScriptError::Waiting => PyKeyboardInterrupt::new_err(()),
    }
}

fn from_python(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    Ok(if value.is_none() {
        Value::Nil
    } else if value.is_instance_of::<PyBool>() {
        Value::Truth(value.is_truthy()?)
    } else if value.is_instance_of::<PyString>() {
        Value::Text(value.extract()?)
    } else if value.is_instance_of::<PyFloat>() {
        Value::Number(value.extract()?)
    } else if let Ok(items) = value.try_iter() {
        Value::Integers(items.map(|item| whole_number(&item?)).collect::<PyResult<_>>()?)
    } else {
        Value::Integer(value.extract()?)
    })
}

/// Scripts from the days of Python 2 divide with one slash, and so have such numbers as 3.0.
fn whole_number(item: &Bound<'_, PyAny>) -> PyResult<i64> {
    match item.cast::<PyFloat>().map(|number| number.value()) {
        Ok(number) if number.fract() == 0.0 => Ok(number as i64),
        Ok(number) => Err(PyTypeError::new_err(format!("a list of cells holds whole numbers, and not {number}"))),
        Err(_) => item.extract(),
    }
}

fn to_python(python: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    match value {
        Value::Nil => Ok(python.None().into_bound(python)),
        Value::Truth(truth) => truth.into_bound_py_any(python),
        Value::Integer(integer) => integer.into_bound_py_any(python),
        Value::Number(number) => number.into_bound_py_any(python),
        Value::Text(text) => text.into_bound_py_any(python),
        Value::Integers(integers) => integers.into_bound_py_any(python),
        Value::Texts(texts) => texts.into_bound_py_any(python),
    }
}
