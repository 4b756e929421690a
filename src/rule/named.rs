//! Well-known rules.

use std::sync::LazyLock;

use super::Rule;
use super::names::LIST;

pub(crate) struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    #[cfg(feature = "app")]
    pub summary: &'static str,
    /// The density, in percent, of a soup that shows the rule off.
    #[cfg(feature = "app")]
    pub soup_percent: u8,
}

pub(crate) fn named_rules() -> &'static [NamedRule] {
    static RULES: LazyLock<[NamedRule; LIST.len()]> = LazyLock::new(|| {
        LIST.map(|entry| {
            let rule = entry.1.parse().expect("the tests read every named rule");
            NamedRule {
                name: entry.0,
                rule,
                #[cfg(feature = "app")]
                soup_percent: entry.2,
                #[cfg(feature = "app")]
                summary: entry.3,
            }
        })
    });
    &*RULES
}
