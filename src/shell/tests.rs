use bevy::prelude::*;
use lifescope_world::document::StartupContents;

use crate::commands::Command;
use crate::tests::driver::*;
use crate::widgets::layout::{CardLayout, VisibleCards};

#[test]
fn no_window_size_breaks_a_panel() {
    for size in [UVec2::ONE, UVec2::new(200, 900), UVec2::new(720, 200), UVec2::new(4200, 500)] {
        let mut driver = TestDriver::start(StartupContents::Welcome(default()), size);
        driver.type_text("punqgvochf");
        assert!(driver.camera().viewpoint.scale().is_finite() && driver.shows("Patterns"), "{size}");
    }
}

#[test]
fn a_command_is_found_by_a_few_letters_and_no_key_has_two() {
    let mut driver = TestDriver::open(GLIDER);
    driver.type_text("/clear wor");
    driver.press(bevy::input::keyboard::Key::Enter);
    assert!(driver.cells().is_empty());
    // While there is a pattern to place, it takes Run's key.
    let keys: Vec<String> = Command::ALL
        .iter()
        .filter(|&&command| command != Command::Place)
        .flat_map(|command| command.shortcuts())
        .map(|key| key.label(false))
        .collect();
    assert_eq!(std::collections::BTreeSet::from_iter(&keys).len(), keys.len());
}

#[test]
fn the_view_goes_to_a_cell_that_is_typed() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::GoToCell);
    driver.fill_in("x", "-2^121");
    assert!(driver.shows("2^120"));
    driver.fill_in("x", "-1e12");
    driver.settle();
    assert_eq!(driver.camera().middle_cell(), lifescope_core::geometry::Point::new(-1_000_000_000_000, 0));
}

#[test]
fn escape_leaves_the_tour() {
    let mut driver = TestDriver::open("7o!");
    driver.act(Command::Tour);
    driver.act(Command::Cancel);
    assert_eq!(driver.cells().len(), 7);
}

#[test]
fn a_panel_in_a_low_window_is_tall_and_leaves_the_world_in_sight() {
    let window = bevy_egui::egui::Rect::from_min_size(default(), [640.0, 360.0].into());
    let layout = CardLayout::new(window, false, VisibleCards { panel: true, ..default() });
    assert!(layout.panel.height() > 270.0 && layout.free.width() > 190.0 && !layout.free.intersects(layout.panel));
}

#[test]
fn a_jump_that_leaves_the_screen_empty_says_where_the_pattern_went() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(crate::playback::PlaybackAction::GoTo(1_000_000.into()));
    assert!(driver.shows("gone down and to the right"));
    driver.click("Show it");
    assert!(driver.camera().visible_cells().contains(driver.shown().bounds.unwrap().centre()));
}

#[test]
fn a_nudged_pattern_is_placed_on_screen_after_the_view_has_gone_far() {
    use bevy::input::keyboard::Key;
    let mut driver = TestDriver::open("2o$2o!");
    driver.act(paste(GLIDER));
    driver.press(Key::ArrowRight);
    driver.act(crate::view::ViewAction::CentreOn(lifescope_core::geometry::Point::new(1 << 40, 0)));
    driver.press(Key::ArrowRight);
    driver.press(Key::Enter);
    let in_view = driver.camera().visible_cells();
    let cells = driver.universe().cells();
    assert_eq!(cells.states().filter(|&(cell, _)| in_view.contains(cell)).count(), 5);
}

#[test]
fn on_a_phone_every_control_is_large_enough_for_a_finger() {
    use bevy::input::touch::TouchPhase::{Ended, Started};
    let mut driver = TestDriver::start(StartupContents::Welcome(default()), UVec2::new(390, 844));
    driver.touch(1, Started, Vec2::splat(200.0)).touch(1, Ended, Vec2::splat(200.0)).frames(SECOND);
    let mut small = Vec::new();
    for command in [Command::NewTab, Command::Label, Command::Notes, Command::Patterns, Command::Rules, Command::Random]
        .into_iter()
        .chain([Command::Explore, Command::File, Command::Settings])
    {
        driver.act(command);
        let controls = driver.widgets().into_iter().filter(|control| control.takes_input);
        small.extend(
            controls
                .filter(|control| control.rect().height() < 39.5)
                .map(|control| format!("{}: {}", control.label, control.rect().size())),
        );
    }
    small.sort();
    small.dedup();
    assert_eq!(small, [""; 0]);
}

#[test]
fn on_a_phone_a_pattern_in_hand_gets_the_timelines_room_and_the_world_comes_back_from_above_the_sheet() {
    let phone = crate::PlatformInfo { is_touch_screen: true, ..default() };
    let mut driver =
        TestDriver::on_host(WorkTiming::AtOnce, StartupContents::Pattern(default()), UVec2::new(390, 700), phone);
    driver.act(file("gun.rle", "#CXRLE Pos=0,0\n#C Some words\nx = 30, y = 1\n30o!"));
    let play_button = driver.widget("Run or pause").rect();
    driver.act(Command::Patterns);
    let above_the_sheet = driver.at_cell(15, 0).y;
    driver.fill_in("Search the patterns", "eater 1");
    driver.click("Eater 1");
    assert!(!driver.shows("Timeline"));
    assert_eq!(driver.widget("Run or pause").rect(), play_button);
    assert!(driver.at_cell(15, 0).y > above_the_sheet + 100.0);
    driver.act(Command::Cancel);
    assert!(driver.shows("Timeline"));
}

#[test]
fn the_view_stays_where_it_is_through_visits_that_end_with_a_panel_open() {
    let mut driver = TestDriver::open(GLIDER);
    driver.dot(9, 9);
    let place = driver.at_cell(0, 0);
    for panel in [Command::Gallery, Command::Scripts, Command::Rules] {
        driver.act(panel);
        driver.frames(2 * SECOND);
        driver = driver.relaunch();
        assert!(driver.at_cell(0, 0).abs_diff_eq(place, 0.5), "{panel:?}: {} for {place}", driver.at_cell(0, 0));
    }
    driver.act(Command::Scripts);
    driver.act(Command::DuplicateTab);
    assert!((driver.at_cell(0, 0).x - place.x).abs() < 40.0);
}
