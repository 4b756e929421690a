use super::*;

const BRAIN_SHIP: &str = "x = 0, y = 0, rule = /2/3\n2A$2B!";

fn read(text: &str) -> Pattern {
    Pattern::read(text.as_bytes()).unwrap()
}

#[test]
fn what_is_said_of_a_soup_in_any_family_holds_on_the_engine() {
    let mut proved = 0;
    for rule in [
        "345/2/4",
        "23/3/3",
        "B2o/S2m34H",
        "WireWorld",
        "JvN29",
        "LifeInvestigator",
        "R2,C0,S5-9,B7-8",
        "R2,C3,S5-8,B7-8,NH",
    ] {
        for seed in 0..4 {
            let pattern = soup(rule, 8, seed);
            let limits = AnalysisLimits { generations: 600, cells: 2000, ..AnalysisLimits::within(DEFAULT_LIMIT) };
            let kind = task::finish(crate::identify::identify_within(pattern.clone(), limits)).unwrap().kind;
            assert!(holds_on_the_engine(kind, &pattern), "{rule} {seed}: {kind:?}");
            proved += usize::from(!matches!(kind, Kind::Unknown { .. }));
        }
    }
    assert!(proved >= 24, "{proved}");
}

#[test]
fn a_census_tells_states_apart_and_turned_copies_together() {
    let (ship, turned) = (read(BRAIN_SHIP), read("x = 0, y = 0, rule = /2/3\nAB$AB!"));
    let census = counted(&beside(&beside(&ship, &turned, -20, 5), &preset("brians-brain-spinner"), 30, 30));
    let rows = Vec::from_iter(census.rows.iter().map(|row| (row.identity.name, row.places.len())));
    assert_eq!(rows, [(preset("brians-brain-ship").name(), 2), (preset("brians-brain-spinner").name(), 1)]);
    assert_eq!(census.rows[0].identity.apgcode.as_deref(), Some("xq1_03_3"));
    assert!(census.unidentified.is_empty() && census.rows[0].example.states().any(|(_, state)| state == 2));
}

#[test]
fn ships_that_will_meet_have_not_settled() {
    let (up, down) = (read(BRAIN_SHIP), read("x = 0, y = 0, rule = /2/3\n2B$2A!"));
    assert_eq!(identified(&beside(&up, &down, 0, 300)).kind, Kind::Settles { generation: 0 });
    assert!(matches!(
        identified(&beside(&up, &down, 0, -300)).kind,
        Kind::Dies { generation: 140.. } | Kind::Settles { generation: 140.. }
    ));
}

#[test]
fn bugs_are_counted_under_a_wide_neighbourhood() {
    let bug = preset("bosco-bug");
    let census = counted(&beside(&bug, &later(&bug, 1), 70, 40));
    assert_eq!(Vec::from_iter(census.rows.iter().map(|row| (row.identity.name, row.places.len()))), [(bug.name(), 2)]);
}

#[test]
fn an_object_has_its_name_under_any_rule_in_which_it_behaves_as_one() {
    let name = |rule, cells| identified(&world(rule, &[(cells, 0, 0)])).name;
    assert_eq!([name("B36/S125", "bo$obo$obo$bo!"), name("B36/S23", GLIDER)], [Some("Beehive"), Some("Glider")]);
    assert_eq!(
        [name("R1,C0,S2-3,B3", BLINKER), name("23/3/5", BLOCK), name("LifeSuper", GLIDER)],
        [Some("Blinker"), Some("Block"), Some("Glider")]
    );
    assert_eq!([name("B/S23H", BLOCK), name("B/S12", BLINKER)], [None, None]);
}

#[test]
fn among_hexagons_a_direction_is_named_as_it_looks() {
    let speed =
        |dx, dy| Kind::Spaceship { period: 4, dx, dy }.speed(lifescope_core::lattice::Lattice::Hexagonal).unwrap();
    assert_eq!(
        [(1, 1), (0, -1), (2, 1), (1, -1), (3, 1)].map(|(dx, dy)| speed(dx, dy)),
        ["c/4 orthogonal", "c/4 orthogonal", "c/4 diagonal", "c/4 diagonal", "(2,1)c/4"]
    );
}
