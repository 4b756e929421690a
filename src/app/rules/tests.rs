use crate::app::tests::driver::*;
use crate::geometry::Rect;

#[test]
fn the_three_views_of_a_rule_stay_in_step() {
    let mut driver = Driver::open(GLIDER);
    driver.click("Rules");
    driver.click("Die above: raise");
    assert_eq!(driver.widget("Rule").value, "B3/S234");
    driver.click("Birth with 6");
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
    let mut driver = Driver::open(GLIDER);
    driver.click("Rules");
    driver.fill_in("Rule", "B9/S");
    assert!(driver.shows("a cell has only 8"));
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23", 5));
}

#[test]
fn a_new_grid_is_centred_on_the_pattern_and_asks_before_it_crops() {
    let mut driver = Driver::open("#CXRLE Pos=500,500\nx = 10, y = 1\n10o!");
    driver.click("Rules");
    driver.click("Kind of edges");
    driver.click("Wrap around");
    assert_eq!((driver.rule().as_str(), driver.universe().bounds()), ("B3/S23:T60,40", Some(Rect::centred(10, 1))));
    assert!(driver.view().visible_cells().encloses(Rect::centred(60, 40)));
    driver.fill_in("Width", "6");
    driver.click("Resize");
    assert!(driver.shows("too small for 4 of the 10"));
    driver.click("Cancel");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23:T60,40", 10));
    driver.click("Resize");
    driver.click("Crop");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23:T6,40", 6));
}

#[test]
fn the_rule_editor_reaches_every_family_and_surface() {
    let mut driver = Driver::open(GLIDER);
    driver.click("Rules");
    let steps: [(&[&str], &str); 6] = [
        (&["Choose by shape too", "Survival with 2a"], "B3/S2-a3"),
        (&["Keep a history"], "B3/S2-a3History"),
        (&["Keep a history", "6, hexagonal", "Birth with 0"], "B03/S23H"),
        (&["Kind of edges", "Wrap with one twist", "Left and right"], "B03/S23H:K60,40*"),
        (&["Kind of edges", "Sphere"], "B03/S23H:S60"),
        (&["Kind of edges", "None", "4 sides"], "B03/S23V"),
    ];
    for (clicks, rule) in steps {
        clicks.iter().for_each(|label| driver.click(label));
        assert_eq!(driver.rule(), rule);
    }
    driver.fill_in("State count", "5");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("23/3/5V", 5));
    driver.click("Try it on a fresh soup");
    assert!(driver.cells().len() > 100);
}
