//! What every format's reader works with: the rule, the memory, the pace and the warnings.

use super::ReadError;
use super::drawing::CellCollector;
use super::error::{ReadCause, on_line};
use super::lines::TextLine;
use crate::geometry::Point;
use crate::quote::quoted;
use crate::rule::{CellStates, Edges, Repetition, Rule, RuleError, RuleResolver};
use crate::task::YieldTimer;

const MANY_WARNINGS: usize = 8;

/// A rule as a file spells it, before it is looked up.
#[derive(Clone)]
pub(super) struct WrittenRule {
    pub line: usize,
    pub text: String,
}

/// One of the resolver's methods.
pub(super) type RuleLookup = fn(&RuleResolver, &str) -> Result<Rule, RuleError>;

/// What a viewer's commands count from.
#[derive(Clone, Copy)]
pub(super) enum ScriptAnchor {
    /// That of the cells.
    Corner,
    /// The first that the file spells, which may be empty.
    FirstCell(Point),
    /// The first cell of an RLE file that says where that is.
    StatedPosition(Point),
    Macrocell,
}

pub(super) struct ReadContext {
    /// Replaces the file's own rule, which then need not be a supported one.
    pub replacement: Option<Rule>,
    /// Of the world that the text is pasted into. An apgcode of several states has no rule of its own.
    pub rule_of_world: Option<Rule>,
    pub resolver: RuleResolver,
    /// Whether a rule that is not found might be by a lookup that reads rule files.
    pub skips_rule_files: bool,
    /// A pointer, so that the linker can leave out the lookup that a program does not use.
    lookup: RuleLookup,
    /// The bytes that are left for the cells.
    pub memory: usize,
    /// What the reader had to guess.
    pub warnings: Vec<String>,
    pub script_anchor: ScriptAnchor,
    pace: YieldTimer,
}

impl ReadContext {
    pub(super) fn new(replacement: Option<Rule>, memory: usize) -> Self {
        Self { replacement, ..Self::with_lookup(RuleResolver::resolve, memory) }
    }

    pub(super) fn without_rule_files(memory: usize) -> Self {
        Self { skips_rule_files: true, ..Self::with_lookup(RuleResolver::resolve_without_files, memory) }
    }

    fn with_lookup(lookup: RuleLookup, memory: usize) -> Self {
        Self {
            replacement: None,
            rule_of_world: None,
            resolver: RuleResolver::default(),
            skips_rule_files: false,
            lookup,
            memory,
            warnings: Vec::new(),
            script_anchor: ScriptAnchor::Corner,
            pace: YieldTimer::default(),
        }
    }

    /// Notes that some more bytes have been read. Awaiting it hands control back about every millisecond.
    #[inline]
    pub(super) fn keep_pace(&mut self, bytes: usize) -> impl Future<Output = ()> + use<> {
        self.pace.spend(30 + 4 * bytes)
    }

    pub(super) fn keep_pace_after(&mut self, line: TextLine<'_>) -> impl Future<Output = ()> + use<> {
        self.keep_pace(line.text.len())
    }

    /// Notes that some bytes of the file stay in memory while the cells are made.
    pub(super) fn hold(&mut self, bytes: usize) {
        self.memory = self.memory.saturating_sub(bytes).max(self.memory / 2);
    }

    pub(super) fn warn(&mut self, line: usize, doubt: impl std::fmt::Display) {
        self.warnings.push(format!("line {line}: {doubt}"));
    }

    /// As [`ReadContext::warn`], for a doubt that a file may raise on any number of lines.
    pub(super) fn warn_sparingly(&mut self, line: usize, doubt: impl std::fmt::Display) {
        match self.warnings.len() {
            ..MANY_WARNINGS => self.warn(line, doubt),
            MANY_WARNINGS => self.warn(line, format!("{doubt}; further doubts are not listed")),
            _ => {}
        }
    }

    /// Whether [`ReadContext::warn_sparingly`] would still say anything.
    pub(super) fn has_room_for_warnings(&self) -> bool {
        self.warnings.len() <= MANY_WARNINGS
    }

    /// Keeps a rule as the file's own, and says so if it replaces another.
    pub(super) fn note_rule(&mut self, own: &mut Option<WrittenRule>, line: usize, written: &str) {
        let replaced = own.replace(WrittenRule { line, text: written.to_owned() });
        let Some(WrittenRule { line: earlier_line, text: earlier }) = replaced else { return };
        let means_the_same =
            || self.built_in_rule(&earlier).is_some_and(|rule| self.built_in_rule(written) == Some(rule));
        if self.has_room_for_warnings() && earlier != written && !means_the_same() {
            let doubt = format!("the rule {} replaces {} of line {earlier_line}", quoted(written), quoted(&earlier));
            self.warn_sparingly(line, doubt);
        }
    }

    /// A notation, or a built-in name.
    pub(super) fn built_in_rule(&self, text: &str) -> Option<Rule> {
        (self.lookup)(&RuleResolver::default(), text).ok()
    }

    /// The rule to read the cells under, given the file's own.
    pub(super) fn rule(&self, written: Option<&WrittenRule>) -> Result<Rule, ReadError> {
        let own = match written {
            Some(written) => (self.lookup)(&self.resolver, &written.text).map_err(on_line(written.line)),
            None => Ok(Rule::default()),
        };
        self.rule_or_replacement(own)
    }

    pub(super) fn rule_or_replacement(&self, own: Result<Rule, ReadError>) -> Result<Rule, ReadError> {
        match (own, &self.replacement) {
            // Only the file's own rule can say what its states mean.
            (Ok(own), Some(_)) if own.states() != CellStates::Two => Ok(own),
            // Only its own edges can say which way its triangles point, or where its blocks lie.
            (own, Some(replacement)) if replacement.repetition() != Repetition::EveryCell => {
                Ok(replacement.with_edges(own.map_or(Edges::NONE, |own| own.edges())))
            }
            (_, Some(replacement)) => Ok(replacement.clone()),
            (own, None) => own,
        }
    }

    pub(super) fn drawing(&self, states: CellStates, corner: Point) -> CellCollector {
        CellCollector::new(states.planes(), corner, self.memory)
    }
}

/// Checks a state that a file gives.
pub(super) fn state_under(rule: &Rule, state: u32) -> Result<u8, ReadCause> {
    let last = rule.states().last();
    if state <= last.into() {
        Ok(state as u8)
    } else {
        Err(ReadCause::NoSuchState { state, last, rule: rule.to_string() })
    }
}
