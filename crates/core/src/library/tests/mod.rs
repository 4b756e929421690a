mod claims;
mod parts;
mod scenes;

use std::collections::HashSet;

use super::*;

fn slugs(query: &str) -> Vec<&'static str> {
    search(query).iter().map(|preset| preset.slug).collect()
}

#[test]
fn the_shelves_are_in_order_and_well_stocked() {
    let shelves: Vec<&[Preset]> = presets().chunk_by(|a, b| a.category == b.category).collect();
    assert_eq!(shelves.iter().map(|shelf| shelf[0].category).collect::<Vec<_>>(), PresetCategory::ALL);
    let [still_lifes, oscillators, spaceships, ..] = shelves[..] else { unreachable!() };
    let periods: HashSet<_> = oscillators.iter().map(|preset| preset.period).collect();
    let speeds: HashSet<_> =
        spaceships.iter().map(|preset| preset.behaviour.motion(Default::default()).unwrap().speed()).collect();
    assert!(presets().len() >= 150 && still_lifes.len() >= 30 && oscillators.len() >= 60);
    assert!(periods.len() >= 25 && speeds.len() >= 6 && shelves.iter().all(|shelf| shelf.len() >= 4));
}

#[test]
fn every_file_is_listed_and_together_they_are_small() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).unwrap();
    assert_eq!(files.count(), ENTRIES.len());
    assert!(ENTRIES.iter().map(|entry| entry.text.len()).sum::<usize>() < 150_000);
}

#[test]
fn every_preset_is_described_and_answers_to_its_slug_and_name() {
    for preset in presets() {
        assert!(preset.pattern.name().is_some() && preset.summary().ends_with('.'), "{}", preset.slug);
        for name in [preset.slug, preset.name(), &preset.name().to_uppercase()] {
            assert!(std::ptr::eq(find(name).unwrap(), preset), "{name}");
            assert!(slugs(name).contains(&preset.slug), "{name}");
        }
    }
    assert!(NICKNAMES.iter().all(|&(nickname, slug)| find(nickname).unwrap().slug == slug));
    assert!(find("").is_none() && find("glid").is_none());
}

#[test]
fn facts_are_in_lowest_terms_and_name_an_unusual_rule() {
    for (slug, facts) in [
        ("block", ""),
        ("glider", "Period 4, c/4 diagonal"),
        ("lwss", "Period 4, c/2 orthogonal"),
        ("weekender", "Period 7, 2c/7 orthogonal"),
        ("sir-robin", "Period 6, (2,1)c/6 oblique"),
        ("acorn", "Settles at generation 5,206"),
        ("hexagonal-glider", "Period 4, c/2 orthogonal, Callahan's Hexagons"),
        ("seeds-ship", "Period 1, c orthogonal, Seeds"),
    ] {
        assert_eq!(find(slug).unwrap().facts(), facts);
    }
}

#[test]
fn search_reads_periods_speeds_and_words() {
    assert_eq!(search(" ").len(), presets().len());
    for query in ["p15", "Period 15", "period-15", "15"] {
        assert_eq!(slugs(query), ["pentadecathlon", "karels-p15"], "{query}");
    }
    assert_eq!(slugs("2c/5"), ["30p5h2v0"]);
    assert_eq!(slugs("c/5 orthogonal"), ["spider", "snail", "tlife-t"]);
    assert_eq!(slugs("diagonal C/7"), ["lobster"]);
    assert_eq!(slugs("gun gosper 1971"), ["new-gun"]);
    assert_eq!(slugs("b36/s23"), slugs("highlife"));
    assert_eq!(slugs("kok’s"), ["koks-galaxy"]);
    assert_eq!(slugs("reflector"), ["snark", "buckaroo", "boojum-reflector", "rectifier", "p8-bouncer", "p4-bumper"]);
    assert_eq!(slugs("hwss"), ["heavyweight-spaceship"]);
    for query in ["glider p15", "p99999999999", "c/0", "period 0", "\0é"] {
        assert!(slugs(query).is_empty(), "{query}");
    }
}
