//! A rule file that the person has imported.

use serde::{Deserialize, Serialize};

use crate::rule::{Edges, Rule};

/// It is read only when it is used, since a large table takes a while.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ImportedRule {
    pub name: String,
    pub text: String,
}

impl ImportedRule {
    /// `None` for a rule that no file defines.
    pub(crate) fn of(rule: &Rule) -> Option<Self> {
        Some(Self { text: rule.file()?.to_owned(), name: rule.with_edges(Edges::NONE).to_string() })
    }

    /// As a resolver takes it.
    pub(crate) fn to_file(&self) -> (String, Vec<u8>) {
        (format!("{}.rule", self.name), self.text.clone().into_bytes())
    }
}
