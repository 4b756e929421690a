//! Makes patterns from names, files, text and arrays.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lifescope_core::engine::Cells;
use lifescope_core::format::{self, PatternReader};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::library;
use lifescope_core::rule::{Edges, Rule, RuleResolver};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::error::{bad_value, past_limit};
use crate::pattern::Pattern;
use crate::work::{finish, memory_limit};

/// The files of the rules that have been read, by their names, so that any pattern's `rule` can be given back.
static RULE_FILES: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

fn rule_files() -> MutexGuard<'static, BTreeMap<String, String>> {
    RULE_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remember(rule: &Rule) {
    if let Some(text) = rule.file_to_embed() {
        rule_files().insert(format!("{}.rule", rule.with_edges(Edges::NONE)), text.to_owned());
    }
}

fn resolver() -> RuleResolver {
    RuleResolver::on_disk(&[PathBuf::from(".")]).within(memory_limit()).then_texts(rule_files().clone())
}

pub fn rule_named(text: &str) -> PyResult<Rule> {
    resolver().resolve_or_load(text).inspect(remember).map_err(bad_value)
}

fn fitted(mut pattern: format::Pattern) -> PyResult<Pattern> {
    remember(&pattern.rule);
    let cropping = pattern.crop_to_edges().map_err(past_limit)?;
    pattern.warnings.extend(cropping);
    Ok(Pattern(pattern))
}

fn read_from(
    python: Python<'_>,
    input: impl Read + Send + 'static,
    rule: Option<&str>,
    resolver: RuleResolver,
    entry: Option<String>,
) -> PyResult<Pattern> {
    let rule = rule.map(|text| resolver.resolve_or_load(text).map_err(bad_value)).transpose()?;
    let reader = PatternReader::new(rule, memory_limit()).with_rules(resolver).with_entry(entry);
    fitted(finish(python, async move { reader.read_from(input, 0).await })?.map_err(bad_value)?)
}

/// A file, or else a built-in pattern. `None` if it is neither.
#[pyfunction]
pub fn read(python: Python<'_>, name: PathBuf, rule: Option<&str>, entry: Option<String>) -> PyResult<Option<Pattern>> {
    if name.is_file() {
        return read_file(python, &name, rule, entry).map(Some);
    }
    let Some(preset) = name.to_str().and_then(library::find) else { return Ok(None) };
    // Where a preset's file puts it is an accident.
    let pattern = format::Pattern { has_position: false, ..preset.pattern.clone() };
    let rule = rule.map_or_else(|| Ok(preset.pattern.rule.clone()), rule_named)?;
    fitted(pattern.under(&rule).map_err(past_limit)?).map(Some)
}

fn read_file(python: Python<'_>, path: &Path, rule: Option<&str>, entry: Option<String>) -> PyResult<Pattern> {
    let file = File::open(path).map_err(|error| PyOSError::new_err(format!("{}: {error}", path.display())))?;
    read_from(python, file, rule, resolver().beside(path), entry)
}

#[pyfunction]
pub fn read_bytes(python: Python<'_>, bytes: &[u8], rule: Option<&str>, entry: Option<String>) -> PyResult<Pattern> {
    read_from(python, Cursor::new(bytes.to_vec()), rule, resolver(), entry)
}

fn check_state(state: u8, rule: &Rule) -> PyResult<()> {
    let last = rule.states().last();
    if state > last {
        Err(bad_value(format!("there is no state {state}; those of {rule} are 0 to {last}")))
    } else {
        Ok(())
    }
}

fn placed(cells: Cells, rule: Rule) -> PyResult<Pattern> {
    Pattern(format::Pattern { cells, rule, has_position: true, ..format::Pattern::default() }).if_inside_edges()
}

/// With no `corner`, the rows begin at (0, 0), or are centred if the rule's edges leave no room there.
#[pyfunction]
pub fn from_rows(
    python: Python<'_>,
    states: &[u8],
    width: usize,
    rule: &str,
    corner: Option<(i128, i128)>,
) -> PyResult<Pattern> {
    let rule = rule_named(rule)?;
    check_state(states.iter().copied().fold(0, u8::max), &rule)?;
    let area = Rect { x: 0, y: 0, width: width as i128, height: (states.len() / width.max(1)) as i128 };
    let corner = match corner {
        Some((x, y)) => Point::new(x, y),
        None if rule.edges().area().encloses(area) => Point::default(),
        None => rule.aligned(Rect::centred(area.width, area.height).corner()),
    };
    let cells =
        python.detach(|| Cells::from_rows(states, width, rule.states().planes(), memory_limit())?.moved(corner));
    placed(cells.map_err(past_limit)?, rule)
}

/// Each cell is listed once, as x, y and its state.
#[pyfunction]
pub fn from_cells(cells: Vec<(i128, i128, u8)>, rule: &str) -> PyResult<Pattern> {
    let rule = rule_named(rule)?;
    cells.iter().try_for_each(|&(_, _, state)| check_state(state, &rule))?;
    let live = cells.into_iter().filter(|&(_, _, state)| state != 0).map(|(x, y, state)| (Point::new(x, y), state));
    placed(Cells::from_states(rule.states().planes(), live).map_err(past_limit)?, rule)
}

#[pyfunction]
pub fn under(pattern: &Pattern, rule: &str) -> PyResult<Pattern> {
    let rule = rule_named(rule)?;
    let has_position = pattern.0.cells.bounds().is_none_or(|bounds| rule.edges().area().encloses(bounds));
    let same = format::Pattern { has_position, ..pattern.with_cells(pattern.0.cells.clone()).0 };
    let under_rule = same.under(&rule).map_err(past_limit)?;
    Pattern(format::Pattern { has_position: true, ..under_rule }).if_inside_edges()
}

#[pyfunction]
pub fn built_in_names() -> Vec<&'static str> {
    library::presets().iter().map(|preset| preset.slug).collect()
}
