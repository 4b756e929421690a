//! The families of LifeViewer and MCell, on every engine and kernel that can run them.

use super::reference::families::{self as make, Beyond, FamilyReference};
use super::*;
use crate::engine::kernel::Kernel;

/// In all, an odd number.
const STEPS: [u128; 4] = [1, 1, 3, 8];

fn soup_of_states(random: &mut Random, area: Rect, states: u8) -> CellMap {
    let mut cells = soup(random, area, 0.55);
    for state in cells.values_mut() {
        *state = if random.random_bool(0.5) { 1 } else { random.random_range(1..states) };
    }
    cells
}

/// `edges` is empty for an endless world, for which the reference has a board that nothing reaches the edge of.
fn agrees_within(reference: &FamilyReference, edges: &str, random: &mut Random) {
    let spelling = format!("{}{edges}", reference.spelling);
    let rule: Rule = spelling.parse().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(rule.to_string().parse().as_ref(), Ok(&rule), "{spelling}");
    let margin = 2 * (reference.speed * STEPS.iter().sum::<u128>() as i128).div_euclid(2) + 4;
    let filled = rule.edges().finite_area().unwrap_or(Rect::centred(72, 24));
    let mut board = if edges.is_empty() { filled.grown(margin) } else { filled };
    if rule.is_one_dimensional() {
        board = Rect { y: filled.y, ..board };
    }
    let beyond = match edges.chars().nth(1) {
        Some('T') => Beyond::OtherSide,
        Some('M') => Beyond::Itself,
        // An endless world has cells in state 0 beyond any board.
        None if !rule.is_one_dimensional() => Beyond::OtherSide,
        _ => Beyond::Nothing,
    };
    let start = soup_of_states(random, rule.soup_area(filled), reference.states);
    let mut generation = 0;
    let mut plain = start.clone();
    let expected = STEPS.map(|steps| {
        for _ in 0..steps {
            plain = reference.step(&plain, board, beyond, generation);
            generation += 1;
        }
        plain.clone()
    });
    assert!(expected[0] != start && !expected[1].is_empty(), "{spelling} shows nothing");
    for (kernel, engine) in
        Kernel::available().flat_map(|kernel| [Engine::Tiles, Engine::HashLife].map(|engine| (kernel, engine)))
    {
        let mut universe = world(&rule, &start, None);
        if universe.force_engine(Some(engine)).is_err() {
            assert_eq!(engine, Engine::HashLife);
            continue;
        }
        universe.use_kernel(kernel);
        for (steps, cells) in STEPS.into_iter().zip(&expected) {
            universe.advance(steps).unwrap();
            let at = universe.generation();
            assert!(
                CellMap::from_iter(universe.cells().states()) == *cells,
                "{spelling} on {engine:?}, {}, at {at}",
                kernel.name
            );
        }
    }
}

/// The top left cell of one world is in an odd column, and that of the other in an odd row.
fn agrees(reference: &FamilyReference, random: &mut Random) {
    for edges in ["", ":T70,36", ":P68,38"] {
        agrees_within(reference, edges, random);
    }
}

#[test]
fn block_rules_agree() {
    let random = &mut seeded(1);
    for (is_reversible, flashes, states) in [(true, false, 2), (false, false, 2), (true, true, 2), (true, false, 3)] {
        agrees(&make::margolus(random, is_reversible, flashes, states), random);
    }
    for is_reversible in [true, false] {
        agrees(&make::partitioned(random, is_reversible), random);
    }
}

#[test]
fn triangles_agree() {
    let random = &mut seeded(2);
    for shape in 0..make::TRIANGLES.len() {
        agrees(&make::triangular(random, shape, [2, 2, 4][shape % 3]), random);
    }
}

#[test]
fn alternating_rules_agree() {
    let random = &mut seeded(3);
    let makers: [fn(&mut Random) -> FamilyReference; 6] = [
        |random| make::life_like(random, 2),
        |random| make::life_like(random, 4),
        make::of_range_two,
        |random| make::triangular(random, 0, 2),
        |random| make::margolus(random, true, false, 2),
        |random| make::partitioned(random, true),
    ];
    for make_one in makers {
        agrees(&make::alternating([make_one(random), make_one(random)]), random);
    }
}

#[test]
fn weights_and_tables_agree() {
    let random = &mut seeded(4);
    for states in [2, 3, 6] {
        agrees(&make::weighted_life(random, states), random);
        agrees(&make::weighted_generations(random, states), random);
        agrees(&make::rules_table(random, states), random);
        agrees(&make::general_binary(random, states == 3, states), random);
    }
    for states in [2, 3] {
        let rule = make::neumann_binary(random, states);
        agrees(&rule, random);
        agrees_within(&rule, ":M67,35", random);
    }
}

#[test]
fn cyclic_rules_agree() {
    let random = &mut seeded(5);
    for (range, is_diamond, is_excitable) in [(1, false, false), (1, true, true), (2, true, false), (3, false, true)] {
        agrees(&make::cyclic(random, range, is_diamond, is_excitable), random);
    }
}

#[test]
fn rows_agree() {
    let random = &mut seeded(6);
    for range in [1, 2, 4] {
        agrees(&make::binary_rows(random, range, false), random);
        agrees(&make::totalistic_rows(random, 2 * range, 2 * range as u8), random);
        for edges in [":T71,30", ":P71,30"] {
            let rule = make::binary_rows(random, range, true);
            agrees_within(&rule, edges, random);
        }
    }
}

#[test]
fn a_reversed_rule_leads_back_to_the_start() {
    let random = &mut seeded(7);
    let pair = [0; 2].map(|_| make::margolus(random, true, false, 2));
    let references = [
        make::margolus(random, true, false, 2),
        make::margolus(random, true, true, 2),
        make::margolus(random, true, false, 3),
        make::partitioned(random, true),
        make::alternating(pair),
    ];
    for (reference, edges) in references.iter().flat_map(|reference| ["", ":T70,36"].map(|edges| (reference, edges))) {
        let rule: Rule = format!("{}{edges}", reference.spelling).parse().unwrap();
        let start = soup_of_states(random, Rect::centred(70, 36), reference.states);
        for generations in [20, 33] {
            let mut forwards = world(&rule, &start, None);
            forwards.advance(generations).unwrap();
            let mut back = Universe::with_cells(rule.reversed().unwrap(), generations % 2, &forwards.cells()).unwrap();
            back.advance(generations).unwrap();
            assert!(CellMap::from_iter(back.cells().states()) == start, "{rule} from {generations}");
        }
    }
    for lossy in ["B3/S23", "Sand", "BBM:P20,20", "2PCA4,0,1,1,3,4,5,6,7,8,9,10,11,12,13,14,15"] {
        let rule: Rule = lossy.parse().unwrap();
        assert!(!rule.is_reversible() && rule.reversed().is_none(), "{lossy}");
    }
}
