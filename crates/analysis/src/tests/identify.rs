use lifescope_core::format::apgcode;

use super::*;
use crate::identify::identify_within;

fn kind(rule: &str, pieces: &[(&str, i128, i128)]) -> Kind {
    identified(&world(rule, pieces)).kind
}

#[test]
fn every_phase_has_the_canonical_apgcode() {
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for code in ["xs4_33", "xs6_696", "xs7_178c", "xp2_7", "xq4_153", "xq4_6frc", "xp15_4r4z4r4", pulsar] {
        for phase in 0..4 {
            assert_eq!(identified(&later(&life(code), phase)).apgcode.as_deref(), Some(code));
        }
    }
}

#[test]
fn an_apgcode_reads_back_whatever_its_gaps() {
    for gap in 0..90 {
        let cells = [Point::new(0, 0), Point::new(gap + 1, 3), Point::new(gap, gap + 5)];
        let code = format!(
            "xs3_{}",
            apgcode::body(cells.into_iter().map(|cell| (cell, 1)), &lifescope_core::rule::Rule::default())
        );
        assert_eq!(life(&code).cells, Cells::from_points(cells).unwrap(), "{code}");
    }
}

#[test]
fn says_it_in_words() {
    let described = |pattern| identified(&pattern).describe();
    assert_eq!(described(life(GLIDER)), "Spaceship, period 4, c/4 diagonal");
    assert_eq!(described(life("xq4_6frc")), "Spaceship, period 4, c/2 orthogonal");
    assert_eq!(described(preset("r-pentomino")), "Settles at generation 1,103");
    assert_eq!(described(preset("acorn")), "Settles at generation 5,206");
    assert_eq!(described(preset("gosper-glider-gun")), "Gun, period 30");
    assert_eq!(described(life("6bo$2o$bo3b3o!")), "Dies at generation 130");
    assert_eq!(described(life(QUEEN_BEE_SHUTTLE)), "Oscillator, period 30");
    assert_eq!(described(Pattern::default()), "Empty");
    let speed = |period, dx, dy| Kind::Spaceship { period, dx, dy }.speed(Default::default()).unwrap();
    assert_eq!([speed(6, -1, 2), speed(5, 0, -2), speed(1, 1, 0)], ["(2,1)c/6", "2c/5 orthogonal", "c orthogonal"]);
}

#[test]
fn a_gun_has_its_name_only_in_its_own_rule() {
    assert_eq!(identified(&life("3o$o$bo!")).name, Some("Glider"));
    assert_eq!(identified(&world("LifeHistory", &[(GLIDER, 0, 0)])).name, Some("Glider"));
    let gun = preset("gosper-glider-gun");
    assert_eq!(identified(&gun).name, gun.name());
    assert_eq!(identified(&Pattern { rule: "B3/S238".parse().unwrap(), ..gun }).name, None);
}

#[test]
fn a_distant_collision_is_waited_for() {
    let Kind::Dies { generation } = kind("B3/S23", &[(GLIDER, 0, 0), (BLOCK, 1001, 1003)]) else { panic!() };
    assert!((3980..4050).contains(&generation));
    assert_eq!(kind("B3/S23", &[(GLIDER, 0, 0), (BLOCK, -20, -20)]), Kind::Settles { generation: 0 });
    assert_eq!(
        kind("B3/S23", &[(GLIDER, 0, 0), (BLOCK, 1 << 100, 1 << 100)]),
        Kind::Unknown { looked_to: 100_000, stop: Stop::Generations }
    );
}

#[test]
fn oscillators_side_by_side_have_a_common_period() {
    let pieces = [("xp15_4r4z4r4", 0, 0), (BLINKER, 40, 0)];
    assert_eq!(kind("B3/S23", &pieces), Kind::Oscillator { period: 30 });
    let mut slow = preset("60p312");
    slow.cells
        .paint(&world("B3/S23", &[("xp15_4r4z4r4", 200, 0)]).cells, lifescope_core::engine::BlendMode::Over)
        .unwrap();
    assert_eq!(identified(&slow).kind, Kind::Oscillator { period: 1560 });
}

#[test]
fn edges_have_their_say() {
    let glider = Kind::Spaceship { period: 4, dx: 1, dy: 1 };
    assert_eq!(kind("B3/S23:T20,20", &[(GLIDER, 9, 9)]), glider);
    assert!(matches!(kind("B3/S23:P20,20", &[(GLIDER, 0, 0)]), Kind::Settles { generation: 20..50 }));
    assert_eq!(kind("B3/S23:P20,20", &[(BLINKER, 0, -10)]), Kind::Dies { generation: 2 });
    assert_eq!(kind("B3/S23:T20,20", &[(GLIDER, 0, 0), (BLOCK, 9, -1)]), Kind::Oscillator { period: 80 });
    // A ring around a torus is nothing on a plane.
    let ring = identified(&world("B3/S23:T6,4", &[("6o2$6o!", -3, -2)]));
    assert_eq!(ring, Identity::nameless(Kind::StillLife, Default::default()));
}

#[test]
fn only_the_turns_that_keep_the_rule_are_the_same_object() {
    let code = |rule, text| identified(&world(rule, &[(text, 0, 0)])).apgcode.unwrap();
    assert_eq!(code("B/S0123456H", "2o!"), code("B/S0123456H", "o$bo!"));
    assert_ne!(code("B/S0123456H", "o$bo!"), code("B/S0123456H", "bo$o!"));
    assert_eq!(code("B/S01234V", "o$bo!"), code("B/S01234V", "bo$o!"));
    assert_ne!(code("W128", "2o!"), code("W128", "o$o!"));
}

#[test]
fn what_is_said_of_a_soup_holds_on_the_engine() {
    let rules =
        ["B3/S23", "B36/S125", "B2/S34H", "B3/S012V", "B2-a/S12", "B3/S23:T24,20", "B3/S23:K20*,24", "B3/S23:S20"];
    for rule in rules.into_iter().chain(["B0123478/S01234678", "B0123478/S0123467", "B017/S1"]) {
        let mut answers = 0;
        for seed in 0..6 {
            let start = soup(rule, 7, seed);
            let limits = AnalysisLimits { generations: 3000, cells: 3000, ..AnalysisLimits::within(DEFAULT_LIMIT) };
            let identity = task::finish(identify_within(start.clone(), limits)).unwrap();
            answers += usize::from(!matches!(identity.kind, Kind::Unknown { .. }));
            assert!(holds_on_the_engine(identity.kind, &start), "{rule} {seed}");
            if let Kind::Settles { generation: generation @ 1.. } = identity.kind {
                assert_eq!(identified(&later(&start, generation - 1)).kind, identity.kind, "{rule} {seed}");
            }
        }
        assert!(answers > 0, "{rule}");
    }
}

#[test]
fn refuses_what_it_cannot_do() {
    let error = |pattern| task::finish(crate::identify(pattern, DEFAULT_LIMIT)).unwrap_err();
    assert_eq!(error(Pattern::read(b"x = 0, y = 0, rule = LifeHistory\n2A3.F$2A!").unwrap()), AnalysisError::Walls);
    let vast = Pattern { cells: Cells::filled(Rect::centred(1 << 50, 1 << 50)).unwrap(), ..Pattern::default() };
    assert_eq!((identified(&vast).kind, settled(&vast)), (Kind::Unknown { looked_to: 0, stop: Stop::Cells }, None));
    assert!(matches!(task::finish(crate::census(vast, DEFAULT_LIMIT)), Err(AnalysisError::TooManyCells { .. })));
    let last = Pattern { generation: u128::MAX, ..life(GLIDER) };
    assert_eq!(identified(&last).kind, Kind::Unknown { looked_to: u128::MAX, stop: Stop::Generations });
}

#[test]
fn a_world_that_has_already_ended_is_not_said_to_end_now() {
    let described = |slug, generations| identified(&later(&preset(slug), generations)).describe();
    assert_eq!(described("r-pentomino", 1102), "Settles at generation 1,103");
    assert_eq!(described("r-pentomino", 2000), "Settles by generation 2,000");
    assert_eq!(described("diehard", 500), "Dies by generation 500");
}

fn described_since(past: &Pattern, generations: u128) -> String {
    task::finish(identify_since(past.clone(), later(past, generations), DEFAULT_LIMIT)).unwrap().describe()
}

#[test]
fn the_past_tells_when_a_world_ended() {
    for generations in [0, 1102, 1103, 2000, 1 << 50] {
        assert_eq!(described_since(&preset("r-pentomino"), generations), "Settles at generation 1,103");
    }
    assert_eq!(described_since(&preset("diehard"), 500), "Dies at generation 130");
    assert_eq!(described_since(&world("LifeHistory", &[("6bo$2o$bo3b3o!", 0, 0)]), 500), "Dies at generation 130");
    assert_eq!(described_since(&Pattern::default(), 500), "Empty");
    assert_eq!(described_since(&life("2o$o!"), 500), "Still life");
}

#[test]
fn a_past_that_had_already_ended_gives_only_a_bound() {
    assert_eq!(described_since(&later(&preset("r-pentomino"), 1500), 500), "Settles by generation 1,500");
    assert_eq!(described_since(&later(&preset("diehard"), 200), 300), "Dies by generation 200");
}

#[test]
fn an_end_that_came_later_than_identify_waits_is_found_in_the_past() {
    let start = world("B3/S23", &[(GLIDER, 0, 0), (BLOCK, 30_001, 30_003)]);
    let identity = task::finish(identify_since(start.clone(), later(&start, 200_000), DEFAULT_LIMIT)).unwrap();
    assert!(matches!(identity.kind, Kind::Dies { generation: 119_000..121_000 }), "{identity:?}");
    assert!(holds_on_the_engine(identity.kind, &start) && identity.describe().starts_with("Dies at"));
}

#[test]
fn ships_of_several_states_are_spelled_as_catagolue_spells_them_and_read_back() {
    // With C states, the dying state s is written as 4(C - s) - 2.
    for (rule, ship, code) in [
        ("/2/3", "AB$AB!", "xq1_03_3"),
        ("345/2/4", "ABC$ABC!", "xq1_11_66_22"),
        ("/2/6", "ABCDE$ABCDE!", "xq1_11_uu_aa_66"),
    ] {
        let ship = Pattern::read(format!("x = 0, y = 0, rule = {rule}\n{ship}").as_bytes()).unwrap();
        assert_eq!(identified(&ship).apgcode.as_deref(), Some(code));
        let reader = lifescope_core::format::PatternReader::new(Some(ship.rule.clone()), DEFAULT_LIMIT);
        let read = task::finish(reader.read(code.as_bytes())).unwrap();
        assert_eq!(read.cells.population(), ship.cells.population());
        assert_eq!(identified(&read).apgcode.as_deref(), Some(code));
    }
}
