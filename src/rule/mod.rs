//! What a rule string means: who is born, who survives, and what lies beyond the edges.

mod classic;
mod edges;
mod named;
mod parse;

use std::fmt;

pub(crate) use classic::ClassicNumbers;
pub(crate) use edges::{Edges, MAX_SIDE};
pub(crate) use named::NAMED_RULES;
pub use parse::RuleError;

/// A set of neighbour counts, from 0 to 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts(u16);

impl Counts {
    pub(crate) const fn of(counts: &[u8]) -> Self {
        match counts {
            [] => Self(0),
            [first, rest @ ..] => Self::of(rest).with(*first, true),
        }
    }

    pub(crate) const fn contains(self, count: u8) -> bool {
        self.0 >> count & 1 == 1
    }

    pub(crate) const fn with(self, count: u8, present: bool) -> Self {
        Self(self.0 & !(1 << count) | (present as u16) << count)
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..=8).filter(move |&count| self.contains(count))
    }
}

impl FromIterator<u8> for Counts {
    fn from_iter<I: IntoIterator<Item = u8>>(counts: I) -> Self {
        counts.into_iter().fold(Self(0), |set, count| set.with(count, true))
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|count| write!(formatter, "{count}"))
    }
}

/// A Life-like rule and the edges of the world that it runs in. The default is Conway's on an endless plane.
///
/// ```
/// let rule: lifescope::Rule = "23/36:t40".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T40,40");
/// # Ok::<(), lifescope::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Never holds 0: the endless background would come alive.
    birth: Counts,
    survival: Counts,
    edges: Edges,
}

impl Rule {
    pub(crate) const CONWAY: Self = Self::new(Counts::of(&[3]), Counts::of(&[2, 3]));

    /// A birth count of 0 is left out.
    pub(crate) const fn new(birth: Counts, survival: Counts) -> Self {
        Self { birth: birth.with(0, false), survival, edges: Edges::None }
    }

    pub(crate) fn with_edges(&self, edges: Edges) -> Self {
        Self { edges, ..*self }
    }

    pub(crate) fn birth(&self) -> Counts {
        self.birth
    }

    pub(crate) fn survival(&self) -> Counts {
        self.survival
    }

    pub(crate) fn edges(&self) -> Edges {
        self.edges
    }

    /// The usual name of the rule, whatever its edges.
    pub(crate) fn name(&self) -> Option<&'static str> {
        let unbounded = self.with_edges(Edges::None);
        NAMED_RULES.iter().find(|named| named.rule == unbounded).map(|named| named.name)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

/// The canonical spelling, as Golly writes it.
impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "B{}/S{}{}", self.birth, self.survival, self.edges)
    }
}
