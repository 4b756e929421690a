//! Rules as bit-parallel logic.

use super::lanes::{Lanes, Total};
use crate::rule::Rule;

/// Gives each cell's next state.
pub(super) trait Circuit {
    fn next<V: Lanes>(&self, total: Total<V>, cell: V) -> V;
}

/// A rule made ready for the kernels.
#[derive(Clone, Debug)]
pub(crate) enum CompiledRule {
    Conway,
    Table(Box<Table>),
}

impl CompiledRule {
    pub(crate) fn new(rule: &Rule) -> Self {
        if (rule.birth(), rule.survival()) == (Rule::CONWAY.birth(), Rule::CONWAY.survival()) {
            return Self::Conway;
        }
        let word = |alive: bool| if alive { u64::MAX } else { 0 };
        Self::Table(Box::new(Table {
            if_dead: std::array::from_fn(|total| word(rule.birth().contains(total as u8))),
            if_alive: std::array::from_fn(|total| word(total > 0 && rule.survival().contains(total as u8 - 1))),
        }))
    }
}

pub(super) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<V: Lanes>(&self, total: Total<V>, cell: V) -> V {
        V::conway(total, cell)
    }
}

/// Any B/S rule: the next state for each total from 0 to 9, as a word of all ones or all zeros.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    if_dead: [u64; 10],
    if_alive: [u64; 10],
}

impl Table {
    #[inline(always)]
    fn at<V: Lanes>(&self, total: usize, cell: V) -> V {
        cell.select(V::splat(self.if_alive[total]), V::splat(self.if_dead[total]))
    }

    #[inline(always)]
    fn at_pair<V: Lanes>(&self, even_total: usize, odd: V, cell: V) -> V {
        odd.select(self.at(even_total + 1, cell), self.at(even_total, cell))
    }
}

impl Circuit for Table {
    #[inline(always)]
    fn next<V: Lanes>(&self, total: Total<V>, cell: V) -> V {
        let Total { ones, twos, more_twos, fours } = total;
        // Nothing is born from a total of 0, and a total of 9 has a live centre.
        let from_0 = ones.and(self.at(1, cell));
        let from_2 = self.at_pair(2, ones, cell);
        let from_4 = self.at_pair(4, ones, cell);
        let from_6 = self.at_pair(6, ones, cell);
        let from_8 = ones.select(V::splat(self.if_alive[9]), self.at(8, cell));
        let with_no_two = fours.select(from_4, from_0);
        let with_one_two = fours.select(from_6, from_2);
        let with_both_twos = fours.select(from_8, from_4);
        twos.xor(more_twos).select(with_one_two, twos.select(with_both_twos, with_no_two))
    }
}
