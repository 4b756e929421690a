use super::*;

/// Such as `2 xs4_33, 1 xp2_7, 1 ?`.
fn summary(pattern: &Pattern) -> String {
    let Census { rows, unidentified, .. } = counted(pattern);
    let rows = rows.iter().map(|row| format!("{} {}", row.places.len(), row.identity.apgcode.as_ref().unwrap()));
    rows.chain((!unidentified.is_empty()).then(|| format!("{} ?", unidentified.len()))).collect::<Vec<_>>().join(", ")
}

fn ash(pattern: &Pattern) -> Pattern {
    later(pattern, settled(pattern).unwrap())
}

#[test]
fn counts_the_famous_ashes() {
    let r_pentomino = "8 xs4_33, 6 xq4_153, 4 xp2_7, 4 xs6_696, 1 xs5_253, 1 xs6_356, 1 xs7_2596";
    for generation in [1103, 1104, 1 << 100] {
        assert_eq!(summary(&later(&preset("r-pentomino"), generation)), r_pentomino);
    }
    let acorn = "41 xp2_7, 34 xs4_33, 30 xs6_696, 13 xq4_153, 8 xs5_253, 5 xs7_2596, 3 xs6_356, 2 xs6_25a4, \
                 2 xs8_6996, 1 xs8_69ic";
    assert_eq!(summary(&ash(&preset("acorn"))), acorn);
}

#[test]
fn objects_that_do_not_interact_count_apart() {
    assert_eq!(summary(&later(&life("3o$bo!"), 20)), "4 xp2_7");
    assert_eq!(summary(&life("2ob2o$2ob2o!")), "2 xs4_33");
    assert_eq!(summary(&life("2o$o2bo$2b2o!")), "1 xs6_39c");
}

#[test]
fn an_object_in_pieces_is_one_in_every_phase() {
    for object in
        [preset("pulsar"), preset("pentadecathlon"), preset("beacon"), life(QUEEN_BEE_SHUTTLE), life("xq4_27deee6")]
    {
        let Identity { kind, apgcode, .. } = identified(&object);
        for phase in 0..kind.period().unwrap() {
            assert_eq!(summary(&later(&object, phase.into())), format!("1 {}", apgcode.as_ref().unwrap()), "{phase}");
        }
    }
}

#[test]
fn a_crowd_of_slow_oscillators_is_counted_though_it_is_too_much_to_trace() {
    let oscillator = world("R3,C0,M1,S14..23,B14..19,NM", &[("b3o$5o$5o$b3o!", 0, 0)]);
    let mut crowd = oscillator.clone();
    for copy in 1..12 {
        crowd = beside(&crowd, &later(&oscillator, 5 * copy), 100 * copy as i128, 0);
    }
    assert_eq!(summary(&crowd), "12 xp31_evve");
}

#[test]
fn what_is_not_periodic_is_unidentified() {
    let census = counted(&world("B3/S23", &[("b2o$2o$bo!", 0, 0), (BLOCK, 8, 0)]));
    assert_eq!(census.unidentified, [Rect { x: 0, y: 0, width: 3, height: 3 }]);
    assert_eq!(census.rows[0].places, [Rect { x: 8, y: 0, width: 2, height: 2 }]);
    assert_eq!(census.rows[0].example, life(BLOCK).cells);
    assert_eq!(settled(&preset("gosper-glider-gun")), None);
}

#[test]
fn objects_are_seen_whole_across_joins() {
    for edges in ["T20,20", "T20+3,20", "K20*,20", "K20,20*+1", "C20,20", "S20"] {
        let pieces = [("xs7_2596", 8, 0), (BLINKER, 2, -10), (GLIDER, -3, -3)];
        let pattern = world(&format!("B3/S23:{edges}"), &pieces);
        for phase in 0..2 {
            assert_eq!(summary(&later(&pattern, phase)), "1 xp2_7, 1 xq4_153, 1 xs7_2596", "{edges}");
        }
    }
    assert_eq!(summary(&world("B3/S23:T20,20", &[(BLOCK, 9, 9)])), "1 xs4_33");
    assert_eq!(summary(&world("B3/S23:T3,20", &[(BLINKER, -1, 0)])), "1 ?");
    assert_eq!(summary(&world("B3/S23:P20,20", &[(BLOCK, 8, 8), (BLINKER, 0, -10)])), "1 xs4_33, 1 ?");
}

#[test]
fn every_cell_of_an_ash_is_in_one_object() {
    for (rule, side) in [("B3/S23", 48), ("B3/S23:T64,64", 64), ("B36/S125", 64), ("B2/S34H", 64)] {
        let ash = ash(&soup(rule, side, 1));
        let mut finder = finder::ObjectFinder::new(&ash.rule, ash.generation, budget::WorkBudget::unlimited());
        let findings = task::finish(finder.find(&Vec::from_iter(ash.states()), 1_000_000_000));
        let cells = findings.objects.iter().flat_map(finder::PlacedObject::cells);
        let cells: Vec<Point> = cells.filter_map(|(cell, _)| seams::fold(ash.rule.edges(), cell)).collect();
        assert_eq!(ash.cells.population(), cells.len() as u128, "{rule}");
        assert_eq!(Cells::from_points(cells).unwrap(), ash.cells, "{rule}");
    }
}
