//! Keeps one failed change from doing more harm, where changes are not made in transactions.

use std::collections::BTreeSet;

use super::StoreChange;

/// The things, each a world, a shelf item or the settings, whose last change failed.
#[derive(Default)]
pub(crate) struct Failures {
    unwritten: BTreeSet<String>,
    not_set_aside: BTreeSet<String>,
}

fn thing(name: &str) -> String {
    name.split('.').next().unwrap_or(name).to_owned()
}

impl Failures {
    /// What could not be set aside is not written over. A world whose cells could not be written gets no card, and
    /// no older world is dropped to make room for it.
    pub(crate) fn forbids(&self, change: &StoreChange) -> bool {
        match change {
            StoreChange::Write { name, .. } => {
                self.not_set_aside.contains(name) || name.ends_with(".json") && self.unwritten.contains(&thing(name))
            }
            StoreChange::Remove { name } => name.starts_with("world-") && !self.unwritten.is_empty(),
            StoreChange::Rename { .. } => false,
        }
    }

    /// Returns whether it is a failure that the person has not been told of.
    pub(crate) fn note(&mut self, change: &StoreChange, has_worked: bool) -> bool {
        match change {
            StoreChange::Write { name, .. } if name.ends_with(".json") => !has_worked,
            StoreChange::Write { name, .. } if has_worked => {
                self.unwritten.remove(&thing(name));
                false
            }
            StoreChange::Write { name, .. } => self.unwritten.insert(thing(name)),
            StoreChange::Rename { name, .. } => !has_worked && self.not_set_aside.insert(name.clone()),
            StoreChange::Remove { .. } => !has_worked,
        }
    }
}
