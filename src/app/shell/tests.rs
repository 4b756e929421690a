use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy::prelude::*;

use crate::app::commands::Command;
use crate::app::tests::driver::*;
use crate::document::Opening;
use crate::format::Pattern;

const PHONE: UVec2 = UVec2::new(390, 844);

#[test]
fn a_pinch_draws_nothing_and_a_tap_draws_one_cell() {
    let mut driver = Driver::start(Opening::Pattern(Pattern::default()), PHONE);
    let (centre, zoom) = (driver.at_cell(0, 0), driver.view().viewpoint.zoom());
    let apart = |points: f32| centre + Vec2::X * points;
    driver.touch(1, Started, apart(-30.0)).touch(1, Moved, apart(-33.0)).frames(2);
    driver.touch(2, Started, apart(33.0)).touch(1, Moved, apart(-66.0)).touch(2, Moved, apart(66.0)).frames(2);
    driver.touch(1, Ended, apart(-66.0)).touch(2, Ended, apart(66.0)).settle();
    assert!(driver.cells().is_empty() && driver.at_cell(0, 0).abs_diff_eq(centre, 0.01));
    assert!((driver.view().viewpoint.zoom() - zoom - 1.0).abs() < 1e-5);

    for position in [driver.at_cell(2, 3), driver.widget("Population 0").rect().center()] {
        driver.touch(3, Started, position).touch(3, Ended, position).settle();
    }
    assert_eq!(driver.cells(), [(2, 3)]);
}

#[test]
fn on_a_phone_controls_are_large_enough_within_the_width_and_clear_of_each_other() {
    let mut driver = Driver::start(Opening::Welcome(default()), PHONE);
    let always_there: Vec<Rect> =
        driver.widgets().iter().filter(|widget| widget.takes_input).map(|widget| widget.rect()).collect();
    for (index, area) in always_there.iter().enumerate() {
        assert!(always_there[..index].iter().all(|other| other.intersect(area.inflate(-0.5)).is_empty()), "{area:?}");
    }
    for panel in TABS {
        driver.click(panel);
        let controls: Vec<_> = driver.widgets().into_iter().filter(|widget| widget.takes_input).collect();
        assert!(controls.len() >= 10);
        for (label, area) in controls.iter().map(|control| (&control.label, control.rect())) {
            assert!(area.size().min_element() >= 39.9 && area.min.x >= 0.0 && area.max.x <= 390.0, "{label}: {area:?}");
        }
    }
}

#[test]
fn no_window_size_breaks_a_panel() {
    for size in [UVec2::ONE, UVec2::new(200, 900), UVec2::new(720, 200), UVec2::new(4200, 500)] {
        let mut driver = Driver::start(Opening::Welcome(default()), size);
        driver.type_text("punqgvochf");
        assert!(driver.view().viewpoint.scale().is_finite() && driver.shows("Population"), "{size}");
    }
}

#[test]
fn a_command_is_found_by_a_few_letters_and_no_key_has_two() {
    let mut driver = Driver::open(GLIDER);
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
    let mut driver = Driver::open(GLIDER);
    driver.act(Command::GoToCell);
    driver.fill_in("x", "-2^121");
    assert!(driver.shows("2^120"));
    driver.fill_in("x", "-1e12");
    driver.settle();
    assert_eq!(driver.view().middle_cell(), crate::geometry::Point::new(-1_000_000_000_000, 0));
}

#[test]
fn escape_leaves_the_tour() {
    let mut driver = Driver::open("7o!");
    driver.act(Command::Tour);
    driver.act(Command::Cancel);
    assert_eq!(driver.cells().len(), 7);
}

#[test]
fn a_panel_in_a_low_window_is_tall_and_leaves_the_world_in_sight() {
    let window = bevy_egui::egui::Rect::from_min_size(default(), [640.0, 360.0].into());
    let layout = crate::app::widgets::layout::Layout::new(window, true, false, false);
    assert!(layout.panel.height() > 270.0 && layout.free.width() > 250.0 && !layout.free.intersects(layout.panel));
}
