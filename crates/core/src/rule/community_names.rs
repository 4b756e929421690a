//! The names that the conwaylife.com community and MCell's users have given to rules, as LifeViewer collects them.

/// A line for each rule: its canonical spelling and then its names, the usual one first, with tabs between.
const TABLE: &str = include_str!("community_names.txt");

#[derive(Clone, Copy, Debug)]
pub struct CommunityName {
    pub name: &'static str,
    /// Canonical.
    pub notation: &'static str,
}

pub fn community_names() -> impl Iterator<Item = CommunityName> {
    let lines = TABLE.lines().filter_map(|line| line.split_once('\t'));
    lines.flat_map(|(notation, names)| names.split('\t').map(move |name| CommunityName { name, notation }))
}
