use bevy::input::keyboard::Key;

use crate::app::commands::Command;
use crate::app::tests::driver::*;

#[test]
fn a_stamp_from_another_rule_offers_to_switch_and_a_selection_goes_on_the_shelf() {
    let mut driver = Driver::open("x = 3, y = 3, rule = HighLife\nbo$2bo$3o!");
    driver.chord(&[Key::Control], "a");
    driver.act(Command::Shelve);
    driver.click("Patterns");
    assert!(driver.shows("My shelf"));
    driver.fill_in("Search the patterns", "p15");
    driver.click("Pentadecathlon");
    driver.click("Switch");
    driver.click_at(driver.at_cell(0, -6));
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23", 17));
}

#[test]
fn of_two_tiles_with_one_name_only_the_one_in_hand_is_marked() {
    let mut driver = Driver::open("2o$2o!");
    [Command::SelectAll, Command::Shelve, Command::Patterns].into_iter().for_each(|command| driver.act(command));
    driver.click("Block");
    let marks = |driver: &mut Driver| {
        let blocks = driver.widgets().into_iter().filter(|tile| tile.label == "Block" && tile.takes_input);
        Vec::from_iter(blocks.map(|tile| tile.is_selected))
            .into_iter()
            .fold((0, 0), |(all, marked), is| (all + 1, marked + u8::from(is)))
    };
    assert_eq!(marks(&mut driver), (2, 1));
    driver.press(Key::Escape);
    assert_eq!(marks(&mut driver), (2, 0));
}
