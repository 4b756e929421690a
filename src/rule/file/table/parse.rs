//! Reads a table's variables and transitions.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::expand::{Entry, Rows};
use super::settings::{Settings, setting};
use crate::quote::quoted;
use crate::rule::file::sections::Section;
use crate::rule::file_error::FileError;

pub(super) fn read(section: Section<'_>) -> Result<(Rows, Settings), FileError> {
    let lines = section.lines().map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()));
    let settings = Settings::read(lines.clone(), section.line.max(1))?;
    let mut reader = TableReader { variables: FxHashMap::default(), rows: Rows::new(settings.last_state), settings };
    for (number, line) in lines.filter(|&(_, line)| setting(line).is_none()) {
        let below_heading = NonZeroU32::new((number - section.line) as u32);
        let read = match line.split_once(char::is_whitespace) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => reader.read_variable(rest),
            _ => reader.read_transition(line, below_heading),
        };
        read.map_err(FileError::on_line(number))?;
    }
    Ok((reader.rows, reader.settings))
}

struct TableReader<'a> {
    settings: Settings,
    /// Each with its values in order, and no repeats.
    variables: FxHashMap<&'a str, Vec<u8>>,
    rows: Rows,
}

impl<'a> TableReader<'a> {
    fn values(&self, item: &str) -> Result<Vec<u8>, String> {
        let last = self.settings.last_state;
        match (self.variables.get(item), item.parse::<u128>()) {
            (Some(values), _) => Ok(values.clone()),
            (None, Ok(state)) if state <= u128::from(last) => Ok(vec![state as u8]),
            (None, Ok(state)) => Err(format!("state {state} is too high: the states are 0 to {last}")),
            (None, Err(_)) => Err(format!("{} is neither a state nor a variable from an earlier line", quoted(item))),
        }
    }

    fn read_variable(&mut self, text: &'a str) -> Result<(), String> {
        let mut items = text.split(|c: char| c.is_whitespace() || "=,{}".contains(c)).filter(|item| !item.is_empty());
        let (name, mut values, mut is_taken) = (items.next(), Vec::new(), [false; 256]);
        for item in items {
            let states = self.values(item)?.into_iter();
            values.extend(states.filter(|&state| !std::mem::replace(&mut is_taken[usize::from(state)], true)));
        }
        let name = name.filter(|_| !values.is_empty()).ok_or("a variable needs a name and states: var a={0,1}")?;
        self.variables.insert(name, values);
        Ok(())
    }

    fn read_transition(&mut self, line: &str, below_heading: Option<NonZeroU32>) -> Result<(), String> {
        let needed = self.settings.ring.places.len() + 2;
        let mut items = Vec::from_iter(line.split([',', ' ', '\t']).filter(|item| !item.is_empty()).take(needed));
        let is_short_form = self.settings.last_state < 10 && self.variables.is_empty() && !line.contains(',');
        if is_short_form && items.len() < needed {
            items = line.matches(|c: char| !c.is_whitespace()).take(needed).collect();
        }
        if items.len() < needed {
            return Err(format!("a transition needs {needed} entries, and {} has {}", quoted(line), items.len()));
        }
        let is_bound =
            |item: &&str| self.variables.contains_key(item) && items.iter().filter(|&other| other == item).count() > 1;
        let mut bound = Vec::from_iter(items.iter().copied().filter(is_bound));
        bound.sort_unstable();
        bound.dedup();
        let entry = |item: &&str| match bound.iter().position(|other| other == item) {
            Some(variable) => Ok(Entry::Bound(variable)),
            None => self.values(item).map(Entry::AnyOf),
        };
        let entries = items.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
        if matches!(&entries[needed - 1], Entry::AnyOf(values) if values.len() > 1) {
            return Err(format!("the new state is the variable {}, which no input has", quoted(items[needed - 1])));
        }
        let bound = Vec::from_iter(bound.iter().map(|name| &self.variables[name][..]));
        self.rows.add_line(&entries, &bound, &self.settings, below_heading)
    }
}
