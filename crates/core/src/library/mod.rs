//! The built-in patterns.

mod behaviour;
mod catalogue;
mod category;
mod search;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use behaviour::{Conversion, MotionPerPeriod, PresetBehaviour};
use catalogue::{CatalogueEntry, ENTRIES};
pub use category::PresetCategory;
pub use search::search;

use crate::format::Pattern;
use crate::rule::Rule;

/// What people also call some presets, with the slug.
const NICKNAMES: [(&str, &str); 6] = [
    ("lwss", "lightweight-spaceship"),
    ("mwss", "middleweight-spaceship"),
    ("hwss", "heavyweight-spaceship"),
    ("eater", "eater-1"),
    ("fishhook", "eater-1"),
    ("reflector", "snark"),
];

#[derive(Debug)]
pub struct Preset {
    /// What the command line calls it, and its file's name.
    pub slug: &'static str,
    pub category: PresetCategory,
    /// A scene can have far too many cells to go through one by one.
    pub pattern: Pattern,
    /// 1 for a still life. Of a gun, puffer or reflector, it is the period of the machine, apart from what leaves it.
    pub period: Option<u32>,
    behaviour: PresetBehaviour,
}

impl Preset {
    fn read(&CatalogueEntry { category, file_name, text, behaviour }: &CatalogueEntry) -> Self {
        let slug = slug_of_file(file_name);
        let pattern = Pattern::read_own(text).expect("the tests read every built-in pattern");
        Self { slug, category, pattern, period: behaviour.period(), behaviour }
    }

    pub fn name(&self) -> &str {
        self.pattern.name().unwrap_or(self.slug)
    }

    /// For a scene, the generations a second at which it is best seen.
    pub fn scene_speed(&self) -> Option<f64> {
        let rate = self.pattern.description.notes.playback.rate.filter(|_| self.category == PresetCategory::Scene)?;
        Some(rate.per_second())
    }

    /// One line about it.
    pub fn summary(&self) -> &str {
        self.pattern.description.comments.lines().next().unwrap_or_default()
    }

    /// Such as `Period 4, c/4 diagonal`, with the rule if it is not Conway's. Empty for a still life.
    pub fn facts(&self) -> String {
        self.behaviour
            .facts(self.pattern.rule.lattice())
            .into_iter()
            .chain(self.unusual_rule())
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn unusual_rule(&self) -> Option<String> {
        let rule = &self.pattern.rule;
        (*rule != Rule::conway()).then(|| rule.name().map_or_else(|| rule.to_string(), str::to_owned))
    }

    fn nicknames(&self) -> impl Iterator<Item = &'static str> {
        NICKNAMES.into_iter().filter(|&(_, slug)| slug == self.slug).map(|(nickname, _)| nickname)
    }
}

/// Grouped by category, in the order of [`PresetCategory::ALL`].
pub fn presets() -> &'static [Preset] {
    static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| ENTRIES.iter().map(Preset::read).collect());
    &PRESETS
}

/// The file in `patterns/` of the preset with this slug or nickname. A program that calls only this does not hold the
/// patterns themselves.
pub fn file_name_of(name: &str) -> Option<&'static str> {
    static FILE_NAMES: [&str; ENTRIES.len()] = {
        let mut names = [""; ENTRIES.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = ENTRIES[index].file_name;
            index += 1;
        }
        names
    };
    let wanted = as_slug(name);
    let wanted = NICKNAMES.iter().find(|(nickname, _)| *nickname == wanted).map_or(&*wanted, |(_, slug)| slug);
    FILE_NAMES.iter().copied().find(|file_name| slug_of_file(file_name) == wanted)
}

fn slug_of_file(file_name: &str) -> &str {
    file_name.split_once('.').map_or(file_name, |(stem, _)| stem)
}

fn as_slug(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

/// By slug or by name, in any case.
pub fn find(name: &str) -> Option<&'static Preset> {
    let name = name.trim();
    let slug = as_slug(name);
    presets().iter().find(|preset| {
        preset.slug == slug || preset.name().eq_ignore_ascii_case(name) || preset.nicknames().any(|other| other == slug)
    })
}
