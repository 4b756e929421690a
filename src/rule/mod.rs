//! What a rule string means: who is born, who survives, what states there are, and what lies beyond the edges.

mod classic;
mod counts;
mod edges;
pub(crate) mod hensel;
mod map;
mod named;
mod neighbourhood;
mod parse;
mod states;

use std::fmt;

pub(crate) use classic::ClassicNumbers;
pub(crate) use counts::Counts;
pub(crate) use edges::{Edges, Join, MAX_SIDE, Surface};
use map::{Map, MapLayout};
pub(crate) use named::named_rules;
pub(crate) use neighbourhood::{CENTRE, Neighbourhood, Patch, WHOLE_PATCH};
pub use parse::RuleError;
pub(crate) use states::{MAX_PLANES, States};

/// Who is alive next, in the notation that it was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Transition {
    Counts {
        birth: Counts,
        survival: Counts,
    },
    Map(Map),
    /// A one-dimensional rule, which writes each generation as a new row.
    Wolfram(u8),
}

/// A rule and the edges of the world that it runs in. The default is Conway's on an endless plane.
///
/// ```
/// let rule: lifescope::Rule = "23/36:t40".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T40,40");
/// # Ok::<(), lifescope::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    transition: Transition,
    neighbourhood: Neighbourhood,
    states: States,
    edges: Edges,
}

impl Rule {
    pub(crate) const CONWAY: Self = Self::new(Counts::of(&[3]), Counts::of(&[2, 3]));

    /// With eight neighbours, two states and no edges.
    pub(crate) const fn new(birth: Counts, survival: Counts) -> Self {
        Self::of_transition(Transition::Counts { birth, survival }, Neighbourhood::Moore)
    }

    const fn of_transition(transition: Transition, neighbourhood: Neighbourhood) -> Self {
        Self { transition, neighbourhood, states: States::Two, edges: Edges::NONE }
    }

    /// The nearest rule to these parts that can run: counts that the neighbourhood cannot reach are left out, as are
    /// Hensel letters outside Moore's neighbourhood and B0 with more than two states.
    #[cfg(feature = "app")]
    pub(crate) fn from_parts(birth: Counts, survival: Counts, neighbourhood: Neighbourhood, states: States) -> Self {
        let fit = |counts: Counts| match neighbourhood {
            Neighbourhood::Moore => counts,
            _ => counts.iter().filter(|&count| count <= neighbourhood.size()).collect(),
        };
        let birth = if states == States::Two { birth } else { birth.with(0, false) };
        Self {
            states,
            ..Self::of_transition(Transition::Counts { birth: fit(birth), survival: fit(survival) }, neighbourhood)
        }
    }

    pub(crate) fn with_edges(&self, edges: Edges) -> Self {
        Self { edges, ..*self }
    }

    pub(crate) fn with_two_states(&self) -> Self {
        Self { states: States::Two, ..*self }
    }

    /// Birth and survival, unless the rule is a MAP or one of Wolfram's.
    #[cfg(any(test, feature = "app"))]
    pub(crate) fn counts(&self) -> Option<(Counts, Counts)> {
        match self.transition {
            Transition::Counts { birth, survival } => Some((birth, survival)),
            _ => None,
        }
    }

    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    pub(crate) fn states(&self) -> States {
        self.states
    }

    pub(crate) fn edges(&self) -> Edges {
        self.edges
    }

    /// The usual name of the rule, whatever its edges.
    pub(crate) fn name(&self) -> Option<&'static str> {
        let unbounded = self.with_edges(Edges::NONE);
        named_rules().iter().find(|named| named.rule == unbounded).map(|named| named.name)
    }

    fn is_alive_next(&self, patch: Patch) -> bool {
        let is_alive = patch & CENTRE != 0;
        match &self.transition {
            Transition::Counts { birth, survival } => {
                if is_alive { survival } else { birth }.admits(patch & self.neighbourhood.neighbours())
            }
            Transition::Map(map) => map.next(patch),
            Transition::Wolfram(number) => is_alive || number >> (patch >> 6) & 1 == 1,
        }
    }

    /// Whether empty space comes alive (B0).
    pub(crate) fn fills_empty_space(&self) -> bool {
        self.is_alive_next(0)
    }

    /// Whether the background is live on odd generations and dead on even ones.
    pub(crate) fn strobes(&self) -> bool {
        self.fills_empty_space() && !self.is_alive_next(WHOLE_PATCH)
    }

    /// The rule as the engines run it. Under B0 they keep the cells that differ from the background, as Golly does,
    /// so empty space always stays empty.
    pub(crate) fn is_stored_next(&self, patch: Patch, from_odd_generation: bool) -> bool {
        let (is_inverted_now, is_inverted_next) = if self.strobes() {
            (from_odd_generation, !from_odd_generation)
        } else {
            (self.fills_empty_space(), self.fills_empty_space())
        };
        self.is_alive_next(if is_inverted_now { patch ^ WHOLE_PATCH } else { patch }) != is_inverted_next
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
        let Self { transition, neighbourhood, states, edges } = *self;
        let (suffix, count) = (neighbourhood.suffix(), states.count());
        let layout = MapLayout { neighbourhood, has_two_states: states == States::Two };
        match (transition, states) {
            (_, States::History) if (transition, neighbourhood) == (Self::CONWAY.transition, Neighbourhood::Moore) => {
                write!(formatter, "Life")
            }
            (Transition::Counts { birth, survival }, States::Generations { .. }) => {
                write!(formatter, "{survival}/{birth}/{count}{suffix}")
            }
            (Transition::Counts { birth, survival }, _) => write!(formatter, "B{birth}/S{survival}{suffix}"),
            (Transition::Map(map), States::Generations { .. }) => {
                write!(formatter, "MAP{}/{count}", map.encode(layout))
            }
            (Transition::Map(map), _) => write!(formatter, "MAP{}", map.encode(layout)),
            (Transition::Wolfram(number), _) => write!(formatter, "W{number}"),
        }?;
        write!(formatter, "{}{edges}", if states == States::History { "History" } else { "" })
    }
}
