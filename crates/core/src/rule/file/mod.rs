//! Golly's rule files: a table or a tree of transitions, with colours and names for the states.

mod icons;
mod memory;
mod numbers;
mod palette;
mod sections;
mod table;
mod tree;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub(super) use self::memory::MemoryLimit;
pub(crate) use self::sections::starts_with_name as starts_as_rule_file;
use self::sections::{RuleFileSections, SectionKind};
pub(super) use self::sections::{line_of_name, own_name, tidy_name};
use self::table::RuleTable;
use self::tree::ParsedTree;
use super::family::RuleFamily;
use super::file_error::RuleFileError;
use super::tree::RuleTree;
use super::{
    CellRule, CellStates, FlatTables, Neighbourhood, NeighbourhoodStates, PatchRule, RuleIcons, RulePalette,
    StateWindow, SteppingMethod,
};
use crate::lattice::Lattice;

/// In the order that they are tried.
pub(super) const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// Their line ends are those of the checkout that the program was built from.
pub(super) const BUILT_IN: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../../rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../../rules/Langtons-Ant.rule")),
];

pub(super) fn built_in(name: &str) -> Option<Arc<dyn RuleFamily>> {
    let (name, text) = BUILT_IN.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
    Some(Arc::new(
        RuleFile::read(name, text, SharedAppearance::NONE, MemoryLimit::default())
            .expect("the tests read every built-in rule"),
    ))
}

pub(super) fn is_built_in(text: &str) -> bool {
    BUILT_IN.iter().any(|(_, own)| own.lines().eq(text.lines()))
}

/// By its name, or else by how it starts.
pub fn is_rule_file(name: &str, bytes: &[u8]) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let start = decode(&bytes[..bytes.len().min(200)], MemoryLimit::default()).unwrap_or_default();
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension)) || sections::starts_with_name(&start)
}

/// Whether a file gives colours, names or icons, and no transitions.
pub(super) fn has_only_appearance(text: &str) -> bool {
    let sections = RuleFileSections::of(text);
    sections.transitions().is_none() && SectionKind::APPEARANCE.into_iter().any(|kind| sections.get(kind).is_some())
}

pub(super) fn decode(bytes: &[u8], memory: MemoryLimit) -> Result<String, RuleFileError> {
    memory.check_file(bytes.len()).map_err(RuleFileError::new)?;
    Ok(text_of(bytes))
}

pub(super) fn text_of(bytes: &[u8]) -> String {
    with_line_feeds(&encoding_rs::UTF_8.decode(bytes).0).into_owned()
}

pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Stops just past the size limit.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn load(path: &std::path::Path, memory: MemoryLimit) -> Result<String, RuleFileError> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let most = memory.largest_file() as u64 + 1;
    let read = std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map_err(|error| RuleFileError::new(error.to_string()))?;
    decode(&bytes, memory)
}

/// The texts of other files that may give a rule its colours, names and icons.
#[derive(Clone, Copy)]
pub(super) struct SharedAppearance<'a> {
    /// Comes before the rule's own sections.
    pub preferred: &'a str,
    /// Gives those that the rule lacks.
    pub fallback: &'a str,
}

impl SharedAppearance<'_> {
    pub(super) const NONE: Self = Self { preferred: "", fallback: "" };
}

enum TableOrTree {
    Table(RuleTable),
    Tree(RuleTree),
}

pub(super) struct RuleFile {
    name: String,
    /// The table or tree that runs; colours, names and icons, perhaps from other files; and then every other section.
    text: String,
    /// Where the colours and names end in `text`.
    essentials_end: usize,
    states: CellStates,
    neighbourhood: Neighbourhood,
    transitions: TableOrTree,
    /// The line of `text` that opens the transitions.
    heading_line: usize,
    palette: RulePalette,
    icons: Option<RuleIcons>,
    /// The transitions in their fastest form, for a rule of two states that leaves empty space empty.
    patches: Option<PatchRule>,
}

impl RuleFile {
    pub(super) fn read(
        name: &str,
        text: &str,
        shared: SharedAppearance<'_>,
        memory: MemoryLimit,
    ) -> Result<Self, RuleFileError> {
        let source = with_line_feeds(text);
        let sections = RuleFileSections::of(&source);
        let section = sections.transitions().ok_or(RuleFileError::new("it has no @TABLE and no @TREE".to_owned()))?;
        let is_tree = section.kind == Some(SectionKind::Tree);
        let (transitions, last, mut neighbourhood) = if is_tree {
            let ParsedTree { tree, last_state, neighbourhood } = tree::read(section)?;
            (TableOrTree::Tree(tree), last_state, neighbourhood)
        } else {
            let table = RuleTable::read(section, memory)?;
            let last_state = table.settings.last_state;
            let neighbourhood = table.settings.ring.neighbourhood;
            (TableOrTree::Table(table), last_state, neighbourhood)
        };
        let preferred = RuleFileSections::of(shared.preferred);
        let fallback = RuleFileSections::of(shared.fallback);
        let find = |kind| [&preferred, &sections, &fallback].into_iter().find_map(|sections| sections.get(kind));
        let [colours, names, icons] = SectionKind::APPEARANCE.map(find);
        // Only its icons tell that a tree is hexagonal.
        let has_hexagons = icons.is_some_and(|icons| icons.lines().any(|(_, line)| line == "hexagons"));
        let mut text = format!("@RULE {name}\n{}", sections.prose());
        let heading_line = text.lines().count() + 1;
        for section in [Some(section), colours, names].into_iter().flatten() {
            section.append_to(&mut text);
        }
        let essentials_end = text.trim_end().len();
        for section in icons.into_iter().chain(sections.unused()) {
            section.append_to(&mut text);
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
        // What is kept must be small enough to be read again.
        MemoryLimit::default().check_file(text.len()).map_err(RuleFileError::new)?;
        if has_hexagons && is_tree && neighbourhood == Neighbourhood::Moore {
            neighbourhood = Neighbourhood::Hexagonal;
        }
        let mut rule = Self {
            name: name.to_owned(),
            text,
            essentials_end,
            states: CellStates::Table { last },
            neighbourhood,
            transitions,
            heading_line,
            palette: palette::read(last, colours, names),
            icons: icons.and_then(icons::read),
            patches: None,
        };
        if last == 1 && rule.next([0; 9]) == 0 {
            let asked = if has_hexagons { Neighbourhood::Moore } else { neighbourhood };
            let next = |patch| rule.next(std::array::from_fn(|place| (patch >> (8 - place) & 1) as u8)) == 1;
            rule.patches = Some(PatchRule::new(asked, next));
            rule.states = CellStates::Two;
        }
        Ok(rule)
    }

    /// The name, the prose, the section that runs, the colours and the names. Of icons, only what makes a tree hexagonal.
    pub(super) fn essentials(&self) -> String {
        let is_hexagonal_tree =
            matches!(self.transitions, TableOrTree::Tree(_)) && self.neighbourhood == Neighbourhood::Hexagonal;
        let icons = if is_hexagonal_tree { "\n@ICONS\nhexagons\n" } else { "" };
        format!("{}\n{icons}", &self.text[..self.essentials_end])
    }

    /// What was read as Golly reads it, and may have been meant otherwise.
    pub(super) fn doubts(&self) -> &[RuleFileError] {
        match &self.transitions {
            TableOrTree::Table(table) => &table.doubts,
            TableOrTree::Tree(_) => &[],
        }
    }

    pub(super) fn with_doubts(mut self, doubts: Vec<RuleFileError>) -> Self {
        if let TableOrTree::Table(table) = &mut self.transitions {
            table.doubts = doubts;
        }
        self
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The limit that a table was read under, which also bounds the tree that is made of it later.
    pub(super) fn memory_limit(&self) -> MemoryLimit {
        match &self.transitions {
            TableOrTree::Table(table) => table.memory,
            TableOrTree::Tree(_) => MemoryLimit::default(),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn bytes(&self) -> usize {
        let transitions = match &self.transitions {
            TableOrTree::Table(table) => table.bytes(),
            TableOrTree::Tree(tree) => tree.bytes(),
        };
        self.text.len() + transitions
    }
}

impl RuleFamily for RuleFile {
    fn states(&self) -> CellStates {
        self.states
    }

    fn lattice(&self) -> Lattice {
        self.neighbourhood.lattice()
    }

    fn stepping(&self, _edges: crate::rule::Edges) -> SteppingMethod<'_> {
        self.patches.as_ref().map_or(SteppingMethod::Cells(self), SteppingMethod::Patches)
    }

    fn palette(&self) -> Option<&RulePalette> {
        (self.states != CellStates::Two).then_some(&self.palette)
    }

    fn icons(&self) -> Option<&RuleIcons> {
        self.icons.as_ref()
    }

    fn file(&self) -> Option<&str> {
        Some(&self.text)
    }
}

impl CellRule for RuleFile {
    fn next(&self, around: NeighbourhoodStates) -> u8 {
        match &self.transitions {
            TableOrTree::Table(table) => table.first_match(around).state,
            TableOrTree::Tree(tree) => tree.next(around),
        }
    }

    fn next_at(&self, window: &StateWindow, places: &[u16], next: &mut [u8]) {
        match &self.transitions {
            TableOrTree::Table(table) => table.next_at(window, places, next),
            TableOrTree::Tree(tree) => tree.next_at(window, places, next),
        }
    }

    fn flat_tables(&self) -> Option<&FlatTables> {
        match &self.transitions {
            TableOrTree::Table(table) => table.tree()?.flat_tables(),
            TableOrTree::Tree(tree) => tree.flat_tables(),
        }
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    fn is_symmetric_under(&self, images: [usize; 9]) -> bool {
        matches!(&self.transitions, TableOrTree::Table(table) if table.settings.has_symmetry(images))
    }

    fn reason(&self, around: NeighbourhoodStates) -> String {
        let TableOrTree::Table(table) = &self.transitions else {
            return "the rule's tree leads there from these neighbours".to_owned();
        };
        let Some(below_heading) = table.first_match(around).line else { return "no line matches".to_owned() };
        let number = self.heading_line + below_heading.get() as usize;
        let line = self.text.lines().nth(number - 1).unwrap_or_default().trim();
        format!("line {number} matches: {:.120}", crate::quote::printable(&line.replace('\t', " ")))
    }
}

impl fmt::Display for RuleFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}
