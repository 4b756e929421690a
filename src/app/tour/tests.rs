use bevy::input::keyboard::Key;

use super::TourAction;
use super::pages::PAGES;
use crate::app::storage::Storage;
use crate::app::tests::driver::*;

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

#[test]
fn opening_a_file_ends_the_tour_whose_pages_are_never_saved() {
    let mut driver = Driver::open("7o!");
    driver.act(TourAction::Show(2));
    driver.click_at(driver.at_cell(-2, 0));
    driver.frames(40);
    driver.act(file("row", "9o!"));
    driver.frames(40);
    let stored =
        Vec::from_iter(driver.get::<Storage>().store.worlds().iter().map(|world| world.card.population.clone()));
    assert_eq!(stored, ["9"]);
    assert!(!driver.shows("End tour"));
    driver.chord(&[Key::Control], "z");
    assert_eq!(driver.cells().len(), 7);
}
