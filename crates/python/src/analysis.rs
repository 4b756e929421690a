//! What is in a pattern, and the soup search. Results go as dictionaries, of which the Python makes its records.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};

use lifescope_analysis::{self as analysis, Kind, SettlingResult};
use lifescope_core::format;
use pyo3::prelude::*;

use crate::error::{bad_value, past_limit};
use crate::pattern::{Area, Pattern, as_area};
use crate::reading::rule_named;
use crate::work::{SLICE, finish, memory_limit, with_threads};

#[derive(IntoPyObject)]
pub struct Identity {
    kind: &'static str,
    description: String,
    name: Option<&'static str>,
    apgcode: Option<String>,
    period: Option<u32>,
    shift: Option<(i128, i128)>,
    speed: Option<String>,
    generation: Option<u128>,
}

impl From<&analysis::Identity> for Identity {
    fn from(identity: &analysis::Identity) -> Self {
        Self {
            kind: identity.kind.key(),
            description: identity.describe(),
            name: identity.name,
            apgcode: identity.apgcode.clone(),
            period: identity.kind.period(),
            shift: identity.kind.shift().map(|shift| (shift.x, shift.y)),
            speed: identity.speed(),
            generation: match identity.kind {
                Kind::Settles { generation } | Kind::Dies { generation } => Some(generation),
                _ => None,
            },
        }
    }
}

#[pyfunction]
pub fn identify(python: Python<'_>, pattern: &Pattern) -> PyResult<Identity> {
    let identity = finish(python, analysis::identify(pattern.0.clone(), memory_limit()))?;
    Ok(Identity::from(&identity.map_err(bad_value)?))
}

#[pyfunction]
pub fn settled(python: Python<'_>, pattern: &Pattern) -> PyResult<Option<Pattern>> {
    let run = finish(python, analysis::run_until_settled(pattern.0.clone(), memory_limit()))?;
    let (end, ending) = run.map_err(bad_value)?;
    Ok((ending == SettlingResult::Settled).then_some(Pattern(end)))
}

#[derive(IntoPyObject)]
pub struct CensusRow {
    identity: Identity,
    example: Pattern,
    places: Vec<Area>,
}

/// The rows, and the places of what was not identified.
#[pyfunction]
pub fn census(python: Python<'_>, pattern: &Pattern) -> PyResult<(Vec<CensusRow>, Vec<Area>)> {
    let census = finish(python, analysis::census(pattern.0.clone(), memory_limit()))?.map_err(bad_value)?;
    let row = |row: analysis::CensusRow| CensusRow {
        identity: Identity::from(&row.identity),
        example: Pattern(format::Pattern { cells: row.example, rule: census.rule.clone(), ..Default::default() }),
        places: row.places.into_iter().map(as_area).collect(),
    };
    Ok((census.rows.into_iter().map(row).collect(), census.unidentified.into_iter().map(as_area).collect()))
}

#[derive(FromPyObject)]
pub enum Seed {
    Number(u64),
    Text(String),
}

#[derive(IntoPyObject)]
pub struct Find {
    identity: Identity,
    count: u64,
    soup: u64,
    example: Pattern,
}

#[pyclass(module = "lifescope._native")]
pub struct Search {
    search: analysis::Search,
    /// In bytes.
    memory_for_soups: usize,
}

#[pymethods]
impl Search {
    #[new]
    fn new(rule: &str, seed: Seed, symmetry: &str) -> PyResult<Self> {
        let rule = rule_named(rule)?;
        let symmetry = symmetry.parse().map_err(bad_value)?;
        let search = match seed {
            Seed::Number(number) => analysis::Search::with_symmetry(&rule, number, symmetry),
            Seed::Text(text) => analysis::Search::of_text(&rule, &text, symmetry),
        };
        let mut search = search.map_err(bad_value)?;
        let memory_for_soups = search.reserve_for_finds(memory_limit());
        Ok(Self { search, memory_for_soups })
    }

    /// It runs on other threads, since only this one hears Ctrl+C. What was found by then is kept.
    fn run(&mut self, python: Python<'_>, soups: u64) -> PyResult<()> {
        let stop = &AtomicBool::new(false);
        python.detach(|| {
            std::thread::scope(|scope| {
                let (sender, ending) = channel();
                let run = || self.search.run_watched(soups, self.memory_for_soups, stop, |_| {});
                scope.spawn(move || sender.send(with_threads(run)));
                loop {
                    match ending.recv_timeout(SLICE) {
                        Err(RecvTimeoutError::Timeout) => {}
                        ending => return ending.map_err(past_limit)?.map_err(past_limit),
                    }
                    Python::attach(|python| python.check_signals())
                        .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                }
            })
        })
    }

    fn soups_run(&self) -> u64 {
        self.search.soups_run()
    }

    fn unsettled_count(&self) -> u64 {
        self.search.unsettled_count()
    }

    fn soup(&self, number: u64) -> Pattern {
        Pattern(self.search.soup(number))
    }

    fn finds(&self) -> Vec<Find> {
        let find = |find: &analysis::Find| Find {
            identity: Identity::from(&find.identity),
            count: find.count,
            soup: find.soup,
            example: Pattern(self.search.object(find)),
        };
        self.search.finds().into_iter().map(find).collect()
    }
}
