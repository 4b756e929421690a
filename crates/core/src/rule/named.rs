//! Well-known rules.

use std::sync::LazyLock;

use super::life_like::LifeLike;
use super::names::LISTED_RULES;
use super::{Cyclic, OneDimensional, Rule};
use crate::geometry::Rect;

pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub summary: &'static str,
    /// The density, in percent, of a soup that shows the rule off.
    soup_percent: u8,
}

pub fn named_rules() -> &'static [NamedRule] {
    static RULES: LazyLock<[NamedRule; LISTED_RULES.len()]> = LazyLock::new(|| {
        LISTED_RULES.map(|(name, notation, soup_percent, summary)| {
            let rule = notation.parse().expect("the tests read every named rule");
            NamedRule { name, rule, soup_percent, summary }
        })
    });
    &*RULES
}

impl Rule {
    /// The density of a soup that shows the rule off.
    #[doc(hidden)]
    pub fn soup_percent(&self) -> u8 {
        let named = named_rules().iter().find(|named| Some(named.name) == self.name());
        // No state of a cycle is special.
        let of_cycle = self.as_family::<Cyclic>().map(|cyclic| (100 - 100 / cyclic.state_count) as u8);
        named.map(|named| named.soup_percent).or(of_cycle).unwrap_or(35)
    }

    /// The part of an area that such a soup fills: under a one-dimensional rule, only the top row.
    #[doc(hidden)]
    pub fn soup_area(&self, area: Rect) -> Rect {
        if self.is_one_dimensional() { Rect { height: 1, ..area } } else { area }
    }

    #[doc(hidden)]
    pub fn is_one_dimensional(&self) -> bool {
        self.as_family::<OneDimensional>().is_some() || self.as_family().is_some_and(LifeLike::is_wolfram)
    }
}
