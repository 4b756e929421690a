//! Well-known rules.

use std::sync::LazyLock;

use super::Rule;
use super::parse::{self, LIST};

pub(crate) struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub summary: &'static str,
    /// The density, in percent, of a soup that shows the rule off.
    pub soup_percent: u8,
}

pub(crate) fn named_rules() -> &'static [NamedRule] {
    static RULES: LazyLock<[NamedRule; LIST.len()]> = LazyLock::new(|| {
        LIST.map(|(name, notation, soup_percent, summary)| {
            let rule = parse::notation(notation).expect("the tests read every named rule");
            NamedRule { name, rule, summary, soup_percent }
        })
    });
    &*RULES
}
