//! One side of a B/S rule: the neighbours that bring a birth, or those that let a cell survive.

use std::fmt;

use super::hensel;
use super::neighbourhood::Patch;

/// For each count from 0 to 8, a bit for each of its Hensel shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts([u16; 9]);

const fn all_shapes(count: u8) -> u16 {
    (1 << hensel::number_of_shapes(count)) - 1
}

impl Counts {
    pub(crate) const fn of(counts: &[u8]) -> Self {
        match counts {
            [] => Self([0; 9]),
            [first, rest @ ..] => Self::of(rest).with(*first, true),
        }
    }

    /// Whether any shape of this count is present.
    pub(crate) fn contains(self, count: u8) -> bool {
        self.0[usize::from(count)] != 0
    }

    #[cfg(any(test, feature = "app"))]
    pub(crate) fn is_partial(self, count: u8) -> bool {
        self.contains(count) && self.0[usize::from(count)] != all_shapes(count)
    }

    #[cfg(any(test, feature = "app"))]
    pub(crate) fn has_letters(self) -> bool {
        self.iter().any(|count| self.is_partial(count))
    }

    pub(crate) fn has_shape(self, count: u8, shape: usize) -> bool {
        self.0[usize::from(count)] >> shape & 1 == 1
    }

    /// With all of a count's shapes, or none.
    pub(crate) const fn with(mut self, count: u8, present: bool) -> Self {
        self.0[count as usize] = if present { all_shapes(count) } else { 0 };
        self
    }

    pub(crate) fn with_shape(mut self, count: u8, shape: usize, present: bool) -> Self {
        let shapes = &mut self.0[usize::from(count)];
        *shapes = *shapes & !(1 << shape) | u16::from(present) << shape;
        self
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..=8).filter(move |&count| self.contains(count))
    }

    /// `neighbours` has only the cells that count.
    pub(super) fn admits(self, neighbours: Patch) -> bool {
        self.has_shape(neighbours.count_ones() as u8, hensel::shape_of(neighbours))
    }
}

impl FromIterator<u8> for Counts {
    fn from_iter<I: IntoIterator<Item = u8>>(counts: I) -> Self {
        counts.into_iter().fold(Self::default(), |set, count| set.with(count, true))
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|count| {
            let letters = |present: bool| -> String {
                let shapes = hensel::shapes(count).enumerate();
                shapes.filter(|&(shape, _)| self.has_shape(count, shape) == present).map(|(_, (c, _))| c).collect()
            };
            match (letters(true), letters(false)) {
                (_, absent) if absent.is_empty() => write!(formatter, "{count}"),
                (present, absent) if present.len() <= absent.len() + 1 => write!(formatter, "{count}{present}"),
                (_, absent) => write!(formatter, "{count}-{absent}"),
            }
        })
    }
}
