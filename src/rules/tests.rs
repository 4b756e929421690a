use bevy::input::keyboard::Key;
use lifescope_core::geometry::{Point, Rect};

use super::showcase;
use crate::commands::Command;
use crate::tests::driver::*;

#[test]
fn the_three_views_of_a_rule_stay_in_step() {
    let mut driver = TestDriver::open(GLIDER);
    driver.click("Rules");
    driver.click("Four numbers");
    driver.click("Die above: raise");
    assert_eq!(driver.widget("Rule").value, "B3/S234");
    for label in ["Editor", "Birth with 6", "Four numbers"] {
        driver.click(label);
    }
    assert_eq!(driver.rule(), "B36/S234");
    assert!(!driver.widget("Die above: raise").is_enabled && driver.shows("gap at 4"));
    driver.fill_in("Rule", "1345");
    assert_eq!(driver.widget("Rule").value, "B34/S12345");
    driver.click("Most for a birth: lower");
    driver.click("Most for a birth: lower");
    assert_eq!(driver.rule(), "B2/S12345");
    driver.click("Named rules");
    driver.click("HighLife");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B36/S23", 5));
}

#[test]
fn a_bad_rule_is_explained_and_changes_nothing() {
    let mut driver = TestDriver::open(GLIDER);
    driver.click("Rules");
    driver.click("Editor");
    driver.fill_in("Rule", "B9/S");
    assert!(driver.shows("a cell has only 8"));
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23", 5));
}

#[test]
fn a_new_grid_is_centred_on_the_pattern_and_asks_before_it_crops() {
    let mut driver = TestDriver::open("#CXRLE Pos=500,500\nx = 10, y = 1\n10o!");
    driver.click("Rules");
    driver.click("Editor");
    driver.click("Kind of edges");
    driver.click("Wrap around");
    assert_eq!((driver.rule().as_str(), driver.universe().bounds()), ("B3/S23:T60,40", Some(Rect::centred(10, 1))));
    assert!(driver.camera().visible_cells().encloses(Rect::centred(60, 40)));
    driver.fill_in("Width", "6");
    assert!(driver.shows("too small for 4 of the 10"));
    driver.click("Cancel");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23:T60,40", 10));
    driver.click("Resize");
    driver.click("Crop");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23:T6,40", 6));
}

#[test]
fn the_rule_editor_reaches_every_family_and_surface() {
    let mut driver = TestDriver::open(GLIDER);
    driver.click("Rules");
    driver.click("Editor");
    let steps: [(&[&str], &str); 6] = [
        (&["Choose by shape too", "Survival with 2a"], "B3/S2-a3"),
        (&["Kind of states", "With a history"], "B3/S2-a3History"),
        (&["Kind of states", "Plain", "6, hexagonal", "Birth with 0"], "B03/S23H"),
        (&["Kind of edges", "Wrap with one twist", "Left and right"], "B03/S23H:K60,40*"),
        (&["Kind of edges", "Sphere"], "B03/S23H:S60"),
        (&["Kind of edges", "None", "4 sides"], "B03/S23V"),
    ];
    for (clicks, rule) in steps {
        for label in clicks {
            driver.click(label);
        }
        assert_eq!(driver.rule(), rule);
    }
    driver.fill_in("State count", "5");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("23/3/5V", 5));
    driver.click("Try it on a fresh soup");
    assert!(driver.cells().len() > 100);
}

const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n2000\n";
const SPARK: &str = "x = 1, y = 1, rule = Drift\nB!";

#[test]
fn a_pattern_waits_for_its_rule_and_both_outlast_the_visit() {
    let mut app = TestDriver::launch(&Default::default(), Default::default());
    app.act(file("spark.rle", SPARK));
    assert!(app.shows("it needs the rule file Drift.rule") && app.rule() == "B3/S23");
    app.act(file("Drift.rule", DRIFT));
    app.settle();
    app.act(Command::Step);
    assert_eq!((app.rule(), app.universe().state(Point::new(1, 0))), ("Drift".to_owned(), 2));
    let link = app.copied(Command::Share);
    app.close_window().settle();
    let mut app = app.relaunch();
    app.act(Command::Rules);
    app.click("Editor");
    app.click("Remove from my rules");
    app.act(Command::Step);
    assert_eq!(app.universe().state(Point::new(2, 0)), 2);
    app.act(file("again.rle", SPARK));
    assert!(app.shows("Drift.rule"));

    let mut stranger = TestDriver::open("3o!");
    stranger.act(paste(&link));
    assert_eq!(stranger.shown().rule, app.shown().rule);
}

#[test]
fn a_table_applies_as_it_is_typed_and_points_at_a_bad_line() {
    let mut app = TestDriver::open(&format!("{SPARK}\n{DRIFT}"));
    app.act(Command::Rules);
    app.click("Editor");
    app.click("Rule file");
    app.chord(&[Key::Control], "a");
    app.press(Key::ArrowRight);
    app.type_text("0,0,2");
    app.until("the bad line is named", |app| app.shows("Line 8: a transition needs 4 entries"));
    app.type_text(",1");
    app.until("the line applies", |app| app.shown().rule.file().unwrap().contains("0,0,2,1"));
    app.act(Command::Step);
    assert_eq!([-1, 0, 1].map(|x| app.universe().state(Point::new(x, 0))), [1, 0, 2]);
}

#[test]
fn a_wider_neighbourhood_keeps_its_shares_and_its_edges() {
    let mut app = TestDriver::open("x = 1, y = 1, rule = R2,C0,S6-12,B6-8:T50,50\no!");
    app.act(Command::Rules);
    app.click("Editor");
    app.click("Shape of the neighbourhood");
    app.click("Diamond");
    assert_eq!(app.rule(), "R2,C0,M0,S3..6,B3..4,NN:T50,50");
    app.fill_in("Birth counts", "2 4 - 5");
    assert_eq!(app.rule(), "R2,C0,S3-6,B2,4-5,NN:T50,50");
    app.fill_in("Survival counts", "13");
    assert!(app.shows("outside 0 to 12") && app.rule().contains("S3-6"));
}

#[test]
fn a_control_stays_under_the_pointer_when_it_changes_what_is_above_it() {
    let mut driver = TestDriver::open("x = 1, y = 1, rule = B3/S23:T40,40\no!");
    driver.click("Rules");
    driver.click("Editor");
    driver.click("Choose by shape too");
    let place = driver.widget("Choose by shape too").rect();
    for has_shapes in [false, true] {
        driver.click_at(place.center());
        driver.frames(5);
        assert_eq!(driver.shows("Birth with 3a"), has_shapes);
        assert!(driver.widget("Choose by shape too").rect().contains(place.center()));
    }
}

#[test]
fn the_panel_says_what_the_rule_is_like_and_a_surprise_opens_running() {
    let mut driver = TestDriver::open(GLIDER);
    driver.click("Rules");
    driver.click("Editor");
    assert!(driver.shows("Settles"));
    driver.fill_in("Rule", "B2/S");
    assert!(driver.shows("Explodes") && !driver.shows("Settles"));
    driver.click("Surprise me");
    assert!(driver.tab().is_running() && driver.tab_names().last().unwrap().starts_with("Found in B"));
}

#[test]
fn a_table_with_a_mistake_outlasts_a_reload_and_stays_with_its_world() {
    let mut app = TestDriver::open(&format!("{SPARK}\n{DRIFT}"));
    app.act(Command::Rules);
    app.click("Editor");
    app.click("Rule file");
    app.chord(&[Key::Control], "a");
    app.press(Key::ArrowRight);
    app.type_text("0,0,2");
    app.until("it is saved", |app| app.shows("Saved automatically"));

    let mut app = app.relaunch();
    app.act(Command::NewTab);
    app.act(Command::Rules);
    app.click("Editor");
    app.frames(30);
    assert!(!app.shows("Line 8"));
    app.act(Command::NextTab);
    app.frames(30);
    assert!(app.shows("Line 8: a transition needs 4 entries"));

    app.click("Rule file");
    app.chord(&[Key::Control], "a");
    app.press(Key::ArrowRight);
    app.type_text(",1");
    app.until("the line applies", |app| app.shown().rule.file().unwrap().contains("0,0,2,1"));
    app.act(Command::Undo);
    app.frames(30);
    assert!(!app.shows("Line 8") && !app.shown().rule.file().unwrap().contains("0,0,2,1"));
}

#[test]
fn a_name_with_two_meanings_a_doubtful_table_and_emptied_states_are_told_of() {
    let mut driver = TestDriver::open("x = 3, y = 1, rule = 345/2/4\nABC!");
    driver.click("Rules");
    driver.click("Editor");
    driver.fill_in("Rule", "Bugs");
    assert!(driver.shows("write B3567/S15678 for the other") && driver.shows("Emptied 2 cells"));
    let table = "@RULE Slip\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n0,1-3,0,0,0,2";
    driver.act(file("Slip.rule", table));
    assert!(driver.shows("\"1-3\" is read as the state 1"));
}

#[test]
fn enter_applies_the_size_of_the_edges() {
    let mut driver = TestDriver::open("x = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!");
    driver.click("Rules");
    driver.click("Editor");
    assert!(driver.widget("Width").is_number);
    driver.fill_in("Width", "44");
    assert_eq!(driver.rule(), "B3/S23:T44,20");
}

#[test]
fn every_rule_of_the_gallery_has_a_world_that_changes() {
    for &(name, start) in showcase::GROUPS.iter().flat_map(|(_, rules)| *rules) {
        let (world, _) = showcase::world(&name.parse().unwrap(), start, [40, 28], 1).unwrap();
        assert_eq!(world.rule.name(), Some(name));
        let mut universe = world.to_universe().unwrap();
        universe.advance(7).unwrap();
        assert!(universe.cells() != world.cells && universe.population() != 0, "{name}");
    }
}

#[test]
fn the_gallery_opens_a_rule_running_and_finds_the_communitys_names() {
    let mut driver = TestDriver::open(GLIDER);
    driver.click("Rules");
    driver.click("Critters");
    assert!(driver.rule().starts_with("M15,14,") && driver.tab().is_running());
    driver.click("Rules");
    driver.fill_in("Search the rules", "pedestrian l");
    driver.click("Pedestrian Life");
    assert!(driver.rule().starts_with("B38/S23:T"));
}

#[test]
fn each_new_family_has_an_editor() {
    let mut driver = TestDriver::open(GLIDER);
    driver.resize(bevy::math::UVec2::new(1400, 1400));
    driver.click("Rules");
    driver.click("Editor");
    let steps: [(&str, &[&str], &str); 7] = [
        ("Life 4644", &["Birth with 11", "Shape of the neighbourhood", "Inner"], "B4/S456LI"),
        ("BBM", &["Block 3 becomes 3", "Result: bottom left"], "M0,8,4,7,2,5,9,7,1,6,10,11,12,13,14,15"),
        ("PCA_3", &["Arrival 1 becomes 8", "Result: down"], "2PCA4,0,9,1,3,2,5,6,7,4,9,10,11,12,13,14,15"),
        ("Cyclic Spirals", &["Diamond", "Only resting cells wait for neighbours"], "R3/T5/C8/NN/GH"),
        ("W30", &["Birth below 7", "Birth below 0"], "W159"),
        ("Sierpinski Sieve", &["Survival with 2"], "1D,R1,C0,M1,S2,B1"),
        ("C0,NN,S,Bab", &["For survival", "Survival 15"], "C0,NN,S15ab,Bab14a"),
    ];
    for (rule, labels, expected) in steps {
        driver.fill_in("Rule", rule);
        for label in labels {
            driver.click(label);
        }
        assert_eq!(driver.rule(), expected);
    }
    for (rule, field, typed, expected) in [
        ("Phoenix", "From odd ones", "B3/S", "B24/S|B3/S"),
        ("WeightedGen,C3,SW0;2;1,PW1;1;1;1;1;1;1;1,RS4,RB6", "Born with", "5 7", "RS4,RB5;7"),
        ("Table,1,0,0,0,1,0,0,0,0,0,0,0,0,1", "With a count of 2", "1", "Table,1,0,0,0,1,1,"),
    ] {
        driver.fill_in("Rule", rule);
        driver.fill_in(field, typed);
        assert!(driver.rule().contains(expected), "{}", driver.rule());
    }
    for family in
        ["Triangular", "Margolus blocks", "Particles (PCA)", "Cyclic", "Weighted", "Table of counts", "Neumann binary"]
    {
        let before = driver.rule();
        driver.click("Family of rules");
        driver.click(family);
        assert!(driver.rule() != before && driver.widget("Family of rules").value == family, "{family}");
    }
}

#[test]
fn the_rules_panel_leads_to_the_search_for_objects() {
    let mut driver = TestDriver::open("x = 3, y = 3, rule = B36/S125\nbo$2bo$3o!");
    driver.click("Rules");
    driver.click("Editor");
    driver.click("Search its soups for objects");
    assert!(driver.shows("Found in this rule"));
}
