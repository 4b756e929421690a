use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use lifescope_picture::Tone;

use crate::editing::ToolState;
use crate::random::RandomAction;
use crate::tests::driver::*;
use crate::view::{CellSprite, Grid};

#[test]
fn a_fast_stroke_leaves_no_gaps_and_one_from_a_live_cell_erases() {
    let mut driver = TestDriver::open(EMPTY);
    driver.drag(MouseButton::Left, driver.at_cell(-15, 2), driver.at_cell(15, 2));
    assert_eq!(driver.cells(), (-15..=15).map(|x| (x, 2)).collect::<Vec<_>>());
    driver.drag(MouseButton::Left, driver.at_cell(-13, 2), driver.at_cell(18, 2));
    assert_eq!(driver.cells(), [(-15, 2), (-14, 2)]);
}

#[test]
fn keys_and_clicks_in_one_frame_keep_their_order() {
    let mut driver = TestDriver::open(EMPTY);
    let (from, to) = (driver.at_cell(-1, 0), driver.at_cell(1, 0));
    driver.move_to(from).button(MouseButton::Left, Pressed).move_to(to).button(MouseButton::Left, Released);
    driver.press(Key::Space);
    assert_eq!(driver.cells(), [(0, -1), (0, 0), (0, 1)]);

    driver.key_event(Key::Character("m".into()), Pressed, false).drag(MouseButton::Left, from, to);
    assert_eq!(driver.cells().len(), 3);
    assert!(driver.at_cell(-1, 0).abs_diff_eq(to, 0.01));
}

#[test]
fn the_run_waits_for_a_stroke() {
    let mut driver = TestDriver::open(GLIDER);
    driver.press(Key::Enter);
    driver.move_to(Vec2::new(300.0, 300.0)).button(MouseButton::Left, Pressed).frames(1);
    let generation = driver.universe().generation();
    driver.frames(30);
    assert_eq!(driver.universe().generation(), generation);
    driver.button(MouseButton::Left, Released).frames(30);
    assert!(driver.universe().generation() > generation);
}

#[test]
fn dragging_pans_with_the_other_buttons_the_pan_tool_or_tiny_cells() {
    let mut driver = TestDriver::open(GLIDER);
    let (from, to) = (Vec2::new(400.0, 300.0), Vec2::new(520.0, 250.0));
    let pans = |driver: &mut TestDriver, button| {
        let before = driver.at_cell(0, 0);
        driver.drag(button, from, to);
        assert!((driver.at_cell(0, 0) - before).abs_diff_eq(to - from, 0.01));
    };
    pans(&mut driver, MouseButton::Right);
    pans(&mut driver, MouseButton::Middle);
    driver.type_text("m");
    pans(&mut driver, MouseButton::Left);
    driver.type_text("d[[[[[");
    pans(&mut driver, MouseButton::Left);
    assert_eq!(driver.cells().len(), 5);
}

#[test]
fn the_wheel_zooms_smoothly_about_the_pointer() {
    let mut driver = TestDriver::open(EMPTY);
    let pointer = driver.at_cell(11, -7);
    let zoom = driver.camera().viewpoint.zoom();
    driver.move_to(pointer).wheel(4.0).frames(1);
    assert!((0.1..1.5).contains(&(driver.camera().viewpoint.zoom() - zoom)));
    driver.settle();
    assert!((driver.camera().viewpoint.zoom() - zoom - 2.0).abs() < 1e-6);
    assert!(driver.at_cell(11, -7).abs_diff_eq(pointer, 0.01));
}

#[test]
fn nothing_aimed_at_the_interface_reaches_the_world() {
    let mut driver = TestDriver::open(GLIDER);
    driver.click("Rules");
    driver.click("Editor");
    let cells = driver.cells();
    let viewpoint = driver.camera().viewpoint;
    let in_world = Vec2::new(400.0, 400.0);
    for label in ["A dead cell is born with", "Population 5"] {
        let background = driver.widget(label).rect().center();
        driver.drag(MouseButton::Left, background, in_world);
        driver.drag(MouseButton::Right, background, in_world);
        driver.move_to(background).wheel(3.0).settle();
    }
    driver.click("Named rules");
    driver.click_at(in_world);
    driver.click("Rule");
    driver.type_text("r]+m");
    for key in [Key::Space, Key::ArrowLeft, Key::Enter] {
        driver.press(key);
    }
    driver.key_event(Key::Control, Pressed, false).type_text("]");
    assert_eq!((driver.cells(), driver.camera().viewpoint, driver.universe().generation()), (cells, viewpoint, 0));
    driver.click_at(in_world);
    assert_eq!(driver.cells().len(), 6);
}

#[test]
fn a_preset_shows_as_a_ghost_turns_and_lands_where_the_ghost_was() {
    let mut driver = TestDriver::open(EMPTY);
    driver.click("Patterns");
    driver.click("Blinker");
    driver.move_to(driver.at_cell(3, 4)).type_text(">");
    let frame = driver.get::<Grid>().tones.frame();
    let ghost = |y| {
        frame
            .block_of(lifescope_core::geometry::Point::new(3, y))
            .and_then(|(column, row)| CellSprite::new(column, row, Tone::GHOST))
    };
    assert_eq!(driver.get::<Grid>().sprites, [3, 4, 5].map(|y| ghost(y).unwrap()));
    assert!(driver.cells().is_empty());
    driver.click_at(driver.at_cell(3, 4));
    assert_eq!(driver.cells(), [(3, 3), (3, 4), (3, 5)]);
    driver.press(Key::Escape);
    assert!(!driver.get::<ToolState>().is_in_use() && driver.shows("Still lifes"));
}

#[test]
fn cells_are_sprites_and_not_entities_until_they_become_a_picture() {
    let mut driver = TestDriver::open(EMPTY);
    let entities = driver.app.world().entities().len();
    driver.act(RandomAction::Fill {
        soup: lifescope_core::soup::Soup { percent: 50, seed: 1 },
        side: Some(128),
        symmetry: default(),
    });
    assert_eq!(driver.get::<Grid>().sprites.len(), driver.cells().len());
    assert_eq!(driver.app.world().entities().len(), entities);
    driver.type_text("[[[[[[[[[[[[");
    let grid = driver.get::<Grid>();
    assert!(
        grid.is_picture() && grid.sprites.is_empty() && grid.tones.bytes().iter().any(|&tone| tone >= Tone::SPARSEST)
    );
}

#[test]
fn keep_fitting_follows_a_glider_until_the_view_is_moved() {
    let mut driver = TestDriver::open(GLIDER);
    driver.type_text("t");
    for _ in 0..300 {
        driver.key_event(Key::Space, Pressed, true).frames(1);
    }
    driver.settle();
    assert!(driver.camera().visible_cells().contains(lifescope_core::geometry::Point::new(76, 76)));
    driver.press(Key::ArrowLeft);
    assert!(!driver.camera().keeps_fitting);
}

#[test]
fn a_press_of_any_length_is_a_click() {
    let mut driver = TestDriver::open(GLIDER);
    let button = driver.widget("One generation").rect().center();
    driver.move_to(button).button(MouseButton::Left, Pressed).frames(1);
    driver.app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(3000 * FRAME));
    driver.button(MouseButton::Left, Released).settle();
    assert_eq!(driver.shown().generation, 1);
}

#[test]
fn a_pinch_with_one_finger_on_a_control_only_zooms() {
    use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
    for (control, lands_first) in [("Clear the world", true), ("Timeline", true), ("Timeline", false)] {
        let mut driver = TestDriver::open(GLIDER);
        driver.press(Key::Tab);
        let before = (driver.cells(), driver.shown().generation);
        let scale = driver.camera().viewpoint.scale();
        let mut fingers = [(1, driver.widget(control).rect().center()), (2, Vec2::new(500.0, 300.0))];
        fingers.rotate_left(usize::from(!lands_first));
        for (id, position) in fingers {
            driver.touch(id, Started, position);
        }
        driver.frames(3);
        for phase in [Moved, Ended] {
            driver.touch(2, phase, Vec2::new(900.0, 100.0)).frames(20);
        }
        driver.touch(1, Ended, fingers[usize::from(!lands_first)].1).settle();
        assert_eq!((driver.cells(), driver.shown().generation), before, "{control}");
        assert!(driver.camera().viewpoint.scale() > scale, "{control}");
    }
}

#[test]
fn the_tap_that_ends_typing_draws_nothing() {
    use bevy::input::touch::TouchPhase::{Ended, Started};
    let mut driver = TestDriver::open(EMPTY);
    driver.click("Rules");
    driver.click("Editor");
    driver.click("Rule");
    for cells in [0, 1] {
        driver.touch(1, Started, Vec2::splat(300.0)).frames(2);
        driver.touch(1, Ended, Vec2::splat(300.0)).frames(SECOND);
        assert_eq!(driver.cells().len(), cells);
    }
}
