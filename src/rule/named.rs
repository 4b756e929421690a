//! Well-known rules.

use super::{Counts, Rule};

pub(crate) struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub summary: &'static str,
}

const fn named(name: &'static str, birth: &[u8], survival: &[u8], summary: &'static str) -> NamedRule {
    NamedRule { name, rule: Rule::new(Counts::of(birth), Counts::of(survival)), summary }
}

pub(crate) static NAMED_RULES: [NamedRule; 14] = [
    named("Conway's Life", &[3], &[2, 3], "The original: chaos that settles into blocks, blinkers and gliders."),
    named("HighLife", &[3, 6], &[2, 3], "Much like Life, with a small pattern that copies itself."),
    named("Day & Night", &[3, 6, 7, 8], &[3, 4, 6, 7, 8], "Live and dead areas behave alike, and form blobs."),
    named("Seeds", &[2], &[], "Every cell dies at once, yet almost everything explodes."),
    named("Life without Death", &[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8], "Nothing dies; ink blots send out ladders."),
    named("Maze", &[3], &[1, 2, 3, 4, 5], "Grows outward and freezes into corridors."),
    named("Coral", &[3], &[4, 5, 6, 7, 8], "Creeps slowly outward with a rough, porous texture."),
    named("Diamoeba", &[3, 5, 6, 7, 8], &[5, 6, 7, 8], "Solid diamonds with restless borders."),
    named("Anneal", &[4, 6, 7, 8], &[3, 5, 6, 7, 8], "Half-full noise melts into smooth patches."),
    named("Morley", &[3, 6, 8], &[2, 4, 5], "Calms quickly, and has slow spaceships."),
    named("2x2", &[3, 6], &[1, 2, 5], "Patterns made of 2 x 2 blocks stay made of them."),
    named("3-4 Life", &[3, 4], &[3, 4], "Many small oscillators; large patterns boil for ever."),
    named("Replicator", &[1, 3, 5, 7], &[1, 3, 5, 7], "Every pattern turns into copies of itself."),
    named("Persian Rug", &[2, 3, 4], &[], "A small symmetric seed weaves a carpet."),
];

/// Finds a rule by name, whatever the case, spacing and punctuation.
pub(super) fn find(name: &str) -> Option<Rule> {
    let wanted = bare(name);
    if ["life", "conway", "conwaylife"].contains(&wanted.as_str()) {
        return Some(Rule::CONWAY);
    }
    NAMED_RULES.iter().find(|named| bare(named.name) == wanted).map(|named| named.rule.clone())
}

fn bare(name: &str) -> String {
    name.replace('&', "and").chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}
