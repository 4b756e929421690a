//! What a rule string means: what becomes of each cell, what states there are, and what lies beyond the edges.

mod alignment;
mod alternating;
mod community_names;
mod cyclic;
mod edges;
mod encoding;
mod error;
mod family;
mod fields;
mod file;
mod file_error;
mod flat_tables;
mod larger;
pub mod life_like;
mod margolus;
mod named;
mod names;
mod neighbourhood;
mod notation;
mod one_dimensional;
mod palette;
mod parse_edges;
mod permutation;
mod repetition;
mod resolver;
mod slips;
mod states;
mod stepping;
mod tally;
#[cfg(test)]
mod tests;
mod tree;
mod von_neumann;
mod wide;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

pub use alignment::Alignment;
pub use alternating::Alternating;
pub use community_names::{CommunityName, community_names};
pub use cyclic::Cyclic;
pub use edges::{EdgeTopology, Edges, JoinedEdges, MAX_SIDE};
pub use error::RuleError;
pub use family::CellSituation;
use family::RuleFamily;
pub use file::is_rule_file;
pub(crate) use file::starts_as_rule_file;
pub use file_error::RuleFileError;
pub(crate) use flat_tables::{FlatTables, MOST_RUNS, RUN};
pub use larger::{
    LargerThanLife, LargerThanLifeParts, SHAPES, TRIANGULAR_NEIGHBOURHOODS, Triangular, TriangularNeighbourhood,
};
use life_like::{LifeLike, NeighbourCounts};
pub use margolus::Margolus;
pub use named::named_rules;
pub use neighbourhood::{CENTRE, Neighbourhood, NeighbourhoodBits, NeighbourhoodStates, WHOLE_PATCH, patch_of};
pub use one_dimensional::{OneDimensional, RowTransition};
pub(crate) use palette::{RuleIcons, RulePalette};
pub use repetition::{Parities, Repetition};
pub use resolver::{RuleFileFetcher, RuleResolver};
pub use states::CellStates;
pub(crate) use states::MAX_PLANES;
pub(crate) use stepping::{CellRule, StateWindow};
pub use stepping::{PatchRule, SteppingMethod, SumRanges, SumRule};
pub use tally::{GeneralBinary, NeumannBinary, Partitioned, RulesTable, Weighted};
pub use von_neumann::VonNeumann;
pub use wide::{SurroundedRun, WideRule};

use crate::lattice::Lattice;
use crate::quote::quoted;

/// A rule and the edges of the world that it runs in. The default is Conway's on an endless plane.
#[derive(Clone)]
pub struct Rule {
    family: Arc<dyn RuleFamily>,
    /// Canonical, without the edges.
    spelling: Arc<str>,
    edges: Edges,
    /// A warning about the name that it was asked for by.
    ambiguity: Option<Arc<str>>,
}

impl Rule {
    fn new(family: Arc<dyn RuleFamily>) -> Self {
        Self { spelling: family.to_string().into(), family, edges: Edges::NONE, ambiguity: None }
    }

    #[doc(hidden)]
    pub fn conway() -> Self {
        static CONWAY: LazyLock<Rule> =
            LazyLock::new(|| LifeLike::counting(NeighbourCounts::of(&[3]), NeighbourCounts::of(&[2, 3])).into());
        CONWAY.clone()
    }

    /// With the nearest edges that the rule can have.
    #[doc(hidden)]
    pub fn with_edges(&self, edges: Edges) -> Self {
        Self { edges: self.family.nearest_edges(edges), ..self.clone() }
    }

    /// The rule in its family's own terms, if it is of this one.
    #[doc(hidden)]
    pub fn as_family<F: Any>(&self) -> Option<&F> {
        self.family.definition().unwrap_or(&*self.family).downcast_ref()
    }

    #[doc(hidden)]
    pub fn stepping(&self) -> SteppingMethod<'_> {
        self.family.stepping(self.edges)
    }

    /// If the rule only asks which of 3 x 3 cells are alive.
    #[cfg(test)]
    #[doc(hidden)]
    pub fn patches(&self) -> Option<&PatchRule> {
        if let SteppingMethod::Patches(patches) = self.stepping() { Some(patches) } else { None }
    }

    /// The rule a cell at a time, if it has that form. A table of two states has it besides its quicker one.
    #[doc(hidden)]
    pub fn cell_rule(&self) -> Option<&dyn CellRule> {
        match self.stepping() {
            SteppingMethod::Cells(cells) => Some(cells),
            _ => self.as_family::<file::RuleFile>().map(|file| file as &dyn CellRule),
        }
    }

    #[doc(hidden)]
    pub fn states(&self) -> CellStates {
        self.family.states()
    }

    #[doc(hidden)]
    pub fn lattice(&self) -> Lattice {
        if self.is_triangular() { self.alignment().triangles() } else { self.family.lattice() }
    }

    #[doc(hidden)]
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// `None` for a rule that leaves its colours to the theme.
    #[doc(hidden)]
    pub fn palette(&self) -> Option<&RulePalette> {
        self.family.palette()
    }

    #[doc(hidden)]
    pub fn icons(&self) -> Option<&RuleIcons> {
        self.family.icons()
    }

    /// What a state is called, if the rule says.
    #[doc(hidden)]
    pub fn state_name(&self, state: u8) -> Option<&str> {
        const HISTORY: [&str; 7] =
            ["empty", "alive", "once alive", "marked, alive", "marked, dead", "alive from the start", "wall"];
        match (self.palette(), self.states(), state) {
            (Some(palette), ..) => {
                palette.names.get(usize::from(state)).map(String::as_str).filter(|name| !name.is_empty())
            }
            (None, CellStates::Generations { .. }, 2..) => Some("dying"),
            _ => HISTORY.get(usize::from(state)).copied(),
        }
    }

    /// The text of the rule file that defines it.
    #[doc(hidden)]
    pub fn file(&self) -> Option<&str> {
        self.family.file()
    }

    /// The same without icons and unknown sections. Stored finds are named by its checksum, so it must never change.
    #[doc(hidden)]
    pub fn file_essentials(&self) -> Option<String> {
        self.as_family::<file::RuleFile>().map(file::RuleFile::essentials)
    }

    /// Where its name or its file could have been read in another way, in words for whoever chose it.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let doubts = self.as_family::<file::RuleFile>().map_or(&[][..], file::RuleFile::doubts);
        let in_file = doubts.iter().map(|doubt| format!("in the rule {}, {doubt}", quoted(&self.spelling)));
        self.ambiguity.as_deref().map(str::to_owned).into_iter().chain(in_file).collect()
    }

    /// The memory that its file and its tables take, once it runs.
    #[cfg(not(target_arch = "wasm32"))]
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        self.as_family::<file::RuleFile>().map_or(0, file::RuleFile::bytes)
    }

    /// What a pattern file must carry along, since the rule's name alone may mean nothing elsewhere.
    #[doc(hidden)]
    pub fn file_to_embed(&self) -> Option<&str> {
        self.file().filter(|&text| !file::is_built_in(text))
    }

    /// The usual name of the rule, whatever its edges.
    #[doc(hidden)]
    pub fn name(&self) -> Option<&'static str> {
        let is_same = |other: &Self| other.spelling == self.spelling && other.file() == self.file();
        let listed = named_rules().iter().find(|named| is_same(&named.rule)).map(|named| named.name);
        listed.or_else(|| names::community_name_of(&self.spelling).filter(|_| self.file().is_none()))
    }

    /// Whether empty space turns to another state, with no way to keep that as a background. It takes a finite world.
    #[doc(hidden)]
    pub fn needs_edges(&self) -> bool {
        match self.stepping() {
            SteppingMethod::Cells(cells) => cells.next([0; 9]) != 0,
            SteppingMethod::Wide(wide) => wide.fills_whole_rows(),
            SteppingMethod::Patches(_) | SteppingMethod::Sums(_) => false,
        }
    }

    /// Whether it needs edges that it does not have. A one-dimensional rule needs them only at its sides.
    #[doc(hidden)]
    pub fn lacks_edges(&self) -> bool {
        let (width, height) = self.edges.sides();
        self.needs_edges() && (width == 0 || height == 0 && !matches!(self.stepping(), SteppingMethod::Wide(_)))
    }

    /// Whether empty space comes alive, however that is dealt with.
    fn fills_empty_space(&self) -> bool {
        match self.stepping() {
            SteppingMethod::Patches(patches) => {
                patches.fills_empty_space() || self.repetition() == Repetition::EverySecondRow
            }
            SteppingMethod::Sums(sums) => sums.fills_empty_space(),
            SteppingMethod::Cells(_) | SteppingMethod::Wide(_) => self.needs_edges(),
        }
    }

    #[doc(hidden)]
    pub fn repetition(&self) -> Repetition {
        self.family.repetition()
    }

    #[doc(hidden)]
    pub fn is_triangular(&self) -> bool {
        self.repetition() == Repetition::Chessboard
    }

    /// How far off a cell's neighbours can be.
    #[doc(hidden)]
    pub fn range(&self) -> i128 {
        match self.stepping() {
            SteppingMethod::Sums(sums) => sums.reach()[0].into(),
            SteppingMethod::Wide(wide) => wide.reach()[0].into(),
            SteppingMethod::Patches(_) | SteppingMethod::Cells(_) => 1,
        }
    }

    /// Whether the background is live on odd generations and dead on even ones.
    #[doc(hidden)]
    pub fn strobes(&self) -> bool {
        match self.stepping() {
            SteppingMethod::Patches(patches) => patches.strobes(),
            SteppingMethod::Sums(sums) => sums.strobes(),
            SteppingMethod::Cells(_) | SteppingMethod::Wide(_) => false,
        }
    }

    /// Whether the same cells may do one thing on even generations and another on odd ones.
    #[doc(hidden)]
    pub fn alternates(&self) -> bool {
        self.family.alternates() || self.strobes()
    }

    /// Why a cell does what it does, if the rule's family has words of its own for that.
    #[doc(hidden)]
    pub fn reason(&self, cell: CellSituation) -> Option<String> {
        self.family.reason(cell)
    }

    /// Whether nothing is ever lost, so that each generation has just one before it.
    #[doc(hidden)]
    pub fn is_reversible(&self) -> bool {
        let keeps_everything = self.edges == Edges::NONE
            || matches!(self.edges.surface(), EdgeTopology::Torus | EdgeTopology::ShiftedTorus { .. });
        keeps_everything && self.family.is_reversible()
    }

    /// The rule that takes each generation to the one before, if nothing is ever lost. Its own generations must be odd
    /// when these are. It is only for stepping: its spelling cannot be read back.
    #[doc(hidden)]
    pub fn reversed(&self) -> Option<Self> {
        let family = self.is_reversible().then(|| self.family.reversed())??;
        Some(Self { edges: self.edges, ..Self::new(family) })
    }
}

impl From<LifeLike> for Rule {
    fn from(family: LifeLike) -> Self {
        Self::new(Arc::new(family))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::conway()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        let is_same_family = || self.spelling == other.spelling && self.file() == other.file();
        self.edges == other.edges && (Arc::ptr_eq(&self.family, &other.family) || is_same_family())
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.spelling, self.edges).hash(hasher);
    }
}

/// The canonical spelling, as Golly writes it.
impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.spelling, self.edges)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rule({self})")
    }
}
