//! Analysis under the rules of LifeViewer and MCell, and Catagolue's soups.

use super::*;
use crate::identify::identify_within;
use crate::search::SoupGenerator;

const RULES: [&str; 12] = [
    "MargSingRot",
    "BBM",
    "Critters",
    "Falling Sand",
    "PCA_4",
    "B4/S456L",
    "B2/S12LE",
    "456/4/3L",
    "B3/S23|B36/S125",
    "R1/T3/C3/NM",
    "WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS6;7;8;9;10;11,RB6",
    "C0,NN,S3babbabbabba3b,B7ab3aba3b",
];

fn limits() -> AnalysisLimits {
    AnalysisLimits { generations: 400, cells: 1000, ..AnalysisLimits::within(DEFAULT_LIMIT) }
}

/// Whether the claim holds again and again. Cells may come back on other blocks or triangles, and then go another way.
fn recurs(kind: Kind, start: &Pattern) -> bool {
    let (period, shift) = match kind {
        Kind::StillLife => (1, Point::default()),
        Kind::Oscillator { period } => (period, Point::default()),
        Kind::Spaceship { period, dx, dy } => (period, Point::new(dx, dy)),
        _ => return false,
    };
    (1..=3).all(|times: i128| {
        let moved = start.cells.moved(Point::new(times * shift.x, times * shift.y)).unwrap();
        later(start, times as u128 * u128::from(period)).cells == moved
    })
}

#[test]
fn what_is_said_of_a_soup_holds_at_either_parity() {
    let mut repeating = 0;
    for (rule, seed) in RULES.into_iter().flat_map(|rule| (0..12).map(move |seed| (rule, seed))) {
        let mut pattern = later(&soup(rule, 2 + i128::from(seed) % 4, seed), u128::from(seed % 3));
        pattern.cells = pattern.cells.moved(Point::new(i128::from(seed) % 2, i128::from(seed) / 6)).unwrap();
        if pattern.cells.is_empty() {
            continue;
        }
        let kind = task::finish(identify_within(pattern.clone(), limits())).unwrap().kind;
        if matches!(kind, Kind::StillLife | Kind::Oscillator { .. } | Kind::Spaceship { .. }) {
            assert!(recurs(kind, &pattern), "{rule} {seed}: {kind:?}");
            repeating += 1;
        } else if !matches!(kind, Kind::Settles { .. }) || !pattern.rule.is_reversible() {
            assert!(holds_on_the_engine(kind, &pattern), "{rule} {seed}: {kind:?}");
        }
    }
    assert!(repeating >= 30, "{repeating}");
}

#[test]
fn the_code_of_each_find_reads_back_as_what_was_found() {
    for (rule, soups) in [("B4/S456L", 60), ("B456/S45L", 30), ("B3/S23|B36/S125", 10), ("Critters", 1)] {
        let mut search = Search::new(&rule.parse().unwrap(), 1).unwrap();
        search.run(soups);
        assert!(search.finds().len() >= 3, "{rule}");
        for find in search.finds() {
            let code = find.identity.apgcode.as_ref().unwrap();
            let object = Pattern::read(format!("{code}/{rule}").as_bytes()).unwrap();
            let identity = identified(&object);
            assert!(
                recurs(identity.kind, &object) && recurs(identified(&search.object(find)).kind, &search.object(find))
            );
            assert_eq!(identity.apgcode.as_ref(), Some(code), "{rule}");
        }
    }
}

#[test]
fn a_census_counts_a_ship_on_either_kind_of_block_or_triangle_as_one_kind() {
    for slug in ["triangular-glider", "single-rotation-ship", "critters-glider"] {
        let mut both = preset(slug);
        let other = later(&both, 2).cells.moved(Point::new(40, 40)).unwrap();
        both.cells.paint(&other, lifescope_core::engine::BlendMode::Over).unwrap();
        for generation in [0, 1] {
            let census = counted(&later(&both, generation));
            let rows = Vec::from_iter(census.rows.iter().map(|row| (row.identity.name, row.places.len())));
            assert_eq!(rows, [(preset(slug).name(), 2)], "{slug} at {generation}");
        }
    }
}

#[test]
fn a_text_seed_gives_catagolues_soups() {
    let soup = |symmetry: &str| {
        SoupGenerator::of_text(&Rule::conway(), "lifescope", symmetry.parse().unwrap()).unwrap().soup(0)
    };
    let plain = soup("C1").cells;
    let first_row = String::from_iter((0..16).map(|x| ['.', 'o'][usize::from(plain.state(Point::new(x, 0)))]));
    assert_eq!(first_row, "o..ooo.ooooooo.o");
    // As lifelib has them at generation 100.
    for (symmetry, population) in [
        ("C1", 110),
        ("8x32", 11),
        ("1x256", 177),
        ("D2_x", 104),
        ("D2_+1", 152),
        ("D2_+2", 262),
        ("C2_1", 194),
        ("C2_2", 358),
        ("C2_4", 152),
        ("C4_1", 32),
        ("C4_4", 212),
        ("D4_+1", 140),
        ("D4_+2", 228),
        ("D4_+4", 436),
        ("D4_x1", 84),
        ("D4_x4", 444),
        ("D8_1", 36),
        ("D8_4", 48),
    ] {
        assert_eq!(input::count(&later(&soup(symmetry), 100).cells), population, "{symmetry}");
    }
    assert_eq!(input::count(&soup("iiC1").cells), 16 * input::count(&plain));
}
