//! What a pattern file holds.

use super::{Format, PatternDescription};
use crate::count::counted;
use crate::engine::{Cells, LimitError, Universe};
use crate::geometry::Point;
use crate::notes::Notes;
use crate::rule::{CellStates, Edges, LargerThanLife, Rule, life_like::LifeLike};

/// Cells at rest, with their rule, generation and comments.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Pattern {
    /// In the rule's states.
    pub cells: Cells,
    pub rule: Rule,
    pub generation: u128,
    pub description: PatternDescription,
    /// Whether the cells' place was stated, and so must be kept.
    pub has_position: bool,
    pub warnings: Vec<String>,
}

/// Warnings are about the file that a pattern came from, and so are left out.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let Self { cells, rule, generation, description, has_position, warnings: _ } = self;
        (cells, rule, generation, description, has_position)
            == (&other.cells, &other.rule, &other.generation, &other.description, &other.has_position)
    }
}

impl Eq for Pattern {}

impl Pattern {
    /// Changes the rule. If it has edges, a pattern with no position of its own is centred in them.
    /// A warning counts the cells whose states it has no place for.
    pub fn under(mut self, rule: &Rule) -> Result<Self, LimitError> {
        let emptied = self.cells.emptied_by_conversion(self.rule.states(), rule.states());
        if emptied != 0 {
            let cells = counted(emptied, "cell");
            self.warnings
                .push(format!("emptied {cells} in states of {} that have no counterpart in {rule}", self.rule));
        }
        let mut cells = self.cells.converted(self.rule.states(), rule.states());
        if let Some(bounds) = cells.bounds() {
            let is_centred = rule.edges() != Edges::NONE && !self.has_position;
            let wanted = if is_centred { -bounds.centre() } else { Point::default() };
            let offset = rule.nearest_shift(self.rule.alignment(), bounds, wanted);
            cells = cells.moved(offset)?;
            self.description.shift_notes(offset);
        }
        Ok(Self { cells, rule: rule.clone(), ..self })
    }

    /// A world that starts from this pattern. Cells outside the rule's edges are left out.
    pub fn to_universe(&self) -> Result<Universe, LimitError> {
        let mut universe = Universe::with_cells(self.rule.clone(), self.generation, &self.cells)?;
        universe.pastes = self.description.notes.pastes.clone();
        Ok(universe)
    }

    /// The cells that count as neighbours, in no particular order.
    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.states().filter(|&(_, state)| self.rule.states().is_alive(state)).map(|(cell, _)| cell)
    }

    /// Every cell that is not in state 0, with its state, in no particular order.
    pub fn states(&self) -> impl Iterator<Item = (Point, u8)> {
        self.cells.states()
    }

    /// The rule, with the world's edges.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The name that the file gives the pattern.
    pub fn name(&self) -> Option<&str> {
        self.description.name.as_deref()
    }

    /// What [`Pattern::read`] skipped or had to guess, in words for whoever chose the file.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Gives a pattern that has no name of its own the name of its file.
    pub fn name_after_file(&mut self, file_name: &str) {
        let unpacked = file_name.strip_suffix(".gz").unwrap_or(file_name);
        let stem = unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem);
        self.description.name.get_or_insert_with(|| crate::quote::printable(stem));
    }

    /// Drops the cells outside the rule's edges. If there were any, returns a warning that counts them.
    pub fn crop_to_edges(&mut self) -> Result<Option<String>, LimitError> {
        if self.rule.edges() == Edges::NONE {
            return Ok(None);
        }
        let dropped = self.cells.crop(self.rule.edges().area())?;
        let cells = crate::count::counted(dropped, "cell");
        Ok((dropped != 0).then(|| format!("{cells} did not fit inside the edges of {}", self.rule)))
    }

    /// Just the live cells, for a format of two states.
    pub(super) fn two_state_cells(&self) -> Cells {
        self.cells.converted(self.rule.states(), CellStates::Two)
    }

    /// A warning, if writing in this format would change how the pattern runs, or keep Golly from opening it.
    pub fn loss_in(&self, format: Format) -> Option<String> {
        // Golly runs these rules only in engines that have no quadtree.
        if format == Format::Macrocell
            && (self.rule.strobes() && self.rule.as_family::<LifeLike>().is_some()
                || self.rule.as_family::<LargerThanLife>().is_some())
        {
            return Some(format!("Golly opens no macrocell file under the rule {}; use RLE for Golly", self.rule));
        }
        let is_plain = matches!(format, Format::Plaintext | Format::Life106);
        let losses = [
            (format == Format::Plaintext && self.rule != Rule::conway()).then(|| format!("the rule {}", self.rule)),
            (format == Format::Life106 && self.rule.file_to_embed().is_some()).then(|| "the rule's file".to_owned()),
            (is_plain && self.two_state_cells() != self.cells).then(|| "states other than dead and alive".to_owned()),
            (is_plain && self.rule.alternates() && self.generation % 2 == 1).then(|| "the odd generation".to_owned()),
        ];
        let lost = losses.into_iter().flatten().collect::<Vec<_>>().join(" or ");
        (!lost.is_empty())
            .then(|| format!("{} has no place for {lost}; RLE and macrocell keep everything", format.name()))
    }

    /// A pattern to be dropped before the world changes again; see [`Universe::cells_sharing_memos`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn lent_by(universe: &Universe, description: PatternDescription) -> Self {
        Self { description, ..Self::of_world(universe, universe.cells_sharing_memos()) }
    }

    fn of_world(universe: &Universe, cells: Cells) -> Self {
        let notes = Notes { pastes: universe.pastes.clone(), ..Notes::default() };
        Self {
            cells,
            description: PatternDescription { notes: notes.into(), ..PatternDescription::default() },
            rule: universe.rule().clone(),
            generation: universe.generation(),
            has_position: true,
            ..Self::default()
        }
    }
}

impl From<&Universe> for Pattern {
    fn from(universe: &Universe) -> Self {
        Self::of_world(universe, universe.cells())
    }
}
