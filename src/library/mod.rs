//! The built-in patterns.

use std::sync::LazyLock;

use crate::format::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Methuselah,
}

#[derive(Debug)]
pub(crate) struct Preset {
    /// What the command line calls it, and its file's name.
    pub slug: &'static str,
    pub category: Category,
    pub pattern: Pattern,
}

macro_rules! embedded {
    ($($category:ident: $($slug:literal),+;)+) => {
        [$($((Category::$category, $slug, include_str!(concat!("../../assets/patterns/", $slug, ".rle")))),+),+]
    };
}

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let files = embedded! {
        StillLife: "block", "beehive", "loaf", "boat", "tub";
        Oscillator: "blinker", "toad", "beacon", "pulsar", "pentadecathlon";
        Spaceship: "glider", "lightweight-spaceship";
        Gun: "gosper-glider-gun";
        Methuselah: "r-pentomino", "acorn";
    };
    let read = |rle: &str| Pattern::read(rle.as_bytes()).expect("the tests read every built-in pattern");
    files.into_iter().map(|(category, slug, rle)| Preset { slug, category, pattern: read(rle) }).collect()
});

/// Grouped by category.
pub(crate) fn presets() -> &'static [Preset] {
    &PRESETS
}

/// By slug or by name, in any case.
pub(crate) fn find(name: &str) -> Option<&'static Preset> {
    let slug = name.trim().to_lowercase().replace([' ', '_'], "-");
    presets().iter().find(|preset| preset.slug == slug)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

    /// The first generation at which the shape recurs, and how far it has moved.
    fn recurrence(pattern: &Pattern) -> Option<(u128, Point)> {
        let mut universe = pattern.to_universe().unwrap();
        let corner = universe.bounds()?.corner();
        (1..=60).find_map(|period| {
            universe.advance(1).unwrap();
            let offset = universe.bounds()?.corner() - corner;
            (universe.cells() == pattern.cells.moved(offset).unwrap()).then_some((period, offset))
        })
    }

    fn population_at(pattern: &Pattern, generation: u128) -> u128 {
        let mut universe = pattern.to_universe().unwrap();
        universe.advance(generation).unwrap();
        universe.population().to_u128().unwrap()
    }

    #[test]
    fn every_preset_is_what_it_says() {
        for Preset { slug, category, pattern } in presets() {
            assert_eq!(find(pattern.name().unwrap()).unwrap().slug, *slug);
            let summary = pattern.description.comments.lines().next().unwrap();
            match (category, recurrence(pattern)) {
                (Category::StillLife, Some((1, Point { x: 0, y: 0 }))) => {}
                (Category::Oscillator, Some((period, Point { x: 0, y: 0 }))) => {
                    assert!(summary.ends_with(&format!("Period {period}.")), "{slug}");
                }
                (Category::Spaceship, Some((4, moved))) => assert_eq!(moved.x.abs() + moved.y.abs(), 2, "{slug}"),
                (Category::Gun, None) => assert_eq!(population_at(pattern, 300), population_at(pattern, 0) + 50),
                (Category::Methuselah, None) => {
                    let digits: String = summary.chars().filter(char::is_ascii_digit).collect();
                    let settled = digits.parse().unwrap();
                    assert_eq!(population_at(pattern, settled), population_at(pattern, settled + 600), "{slug}");
                    assert_ne!(population_at(pattern, settled - 1), population_at(pattern, settled + 599), "{slug}");
                }
                other => panic!("{slug}: {other:?}"),
            }
        }
    }
}
