use bevy::input::keyboard::Key;

use super::driver::*;
use crate::app::action::*;
use crate::app::study::Study;
use crate::app::tour::PAGES;

#[test]
fn a_glider_is_named_identified_and_followed() {
    let mut driver = Driver::open(GLIDER);
    driver.move_to(driver.at_cell(1, 2)).frames(30);
    assert_eq!(driver.get::<Study>().pointed_at.as_ref().unwrap().identity.name, Some("Glider"));
    driver.type_text("i");
    assert!(driver.shows("c/4 diagonal") && driver.shows("xq4_153"));
    driver.click("Follow it");
    let place = driver.at_cell(0, 0);
    driver.act(TimeAction::GoTo(4 << 70));
    assert!(driver.at_cell(1 << 70, 1 << 70).abs_diff_eq(place, 0.01));
}

#[test]
fn the_census_runs_a_world_until_it_settles_and_the_graph_goes_back() {
    let mut driver = Driver::open("b2o$2o$bo!");
    ["Explore", "Census", "Settle and count"].into_iter().for_each(|label| driver.click(label));
    driver.settle();
    assert!(driver.shows("25 objects of 7 kinds"));
    driver.click("Glider");
    assert_eq!(driver.get::<Study>().highlighted_row, Some(1));
    let settled = driver.universe().generation();
    driver.click("Graph");
    assert!(driver.document().log.samples().any(|sample| sample == (1104, 116.into())));
    driver.click("Population graph");
    assert!((settled / 3..2 * settled / 3).contains(&driver.universe().generation()));
}

#[test]
fn the_tour_scores_a_guess_and_gives_the_world_back() {
    let mut driver = Driver::open("7o!");
    driver.press(Key::Space);
    let (cells, viewpoint) = (driver.cells(), driver.view().viewpoint);
    driver.click("Help");
    driver.click("Take the tour");
    for page in &PAGES {
        assert!(driver.shows(page.title) && !driver.cells().is_empty());
        if page.title == "Your turn" {
            [(1, -1), (0, 0), (3, 0)].into_iter().for_each(|(x, y)| driver.click_at(driver.at_cell(x, y)));
            driver.click("Check");
            assert!(driver.shows("You found 2 of the 7. A cross"));
        }
        driver.click(if page.title == "Other rules" { "Finish" } else { "Next" });
    }
    assert_eq!((driver.cells(), driver.view().viewpoint, driver.universe().generation()), (cells, viewpoint, 1));
}
