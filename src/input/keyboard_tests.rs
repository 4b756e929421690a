use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::winit::RawWinitWindowEvent;
use lifescope_core::format::Pattern;
use lifescope_world::document::StartupContents;

use crate::PlatformInfo;
use crate::commands::Command;
use crate::tests::driver::*;

impl TestDriver {
    fn shifted(&mut self, keys: &[Key]) {
        self.key_event(Key::Shift, Pressed, false).frames(1);
        for key in keys {
            self.press(key.clone());
        }
        self.key_event(Key::Shift, Released, false).settle();
    }

    fn focused(&mut self) -> Option<crate::controls::ListedControl> {
        self.widgets().into_iter().find(|control| control.is_focused && control.takes_input)
    }
}

#[test]
fn the_tools_work_by_keyboard_alone() {
    let mut driver = TestDriver::open(EMPTY);
    let middle = driver.camera().middle_cell();
    let from_middle =
        |driver: &TestDriver| Vec::from_iter(driver.cells().iter().map(|(x, y)| (x - middle.x, y - middle.y)));
    for key in [Key::F7, Key::Space, Key::ArrowDown, Key::ArrowDown] {
        driver.press(key);
    }
    driver.shifted(&[Key::ArrowRight, Key::ArrowRight]);
    assert_eq!(from_middle(&driver), [(0, 0), (0, 2), (1, 2), (2, 2)]);
    assert!(driver.shows(": alive"));
    driver.type_text("s");
    driver.shifted(&[Key::ArrowLeft, Key::ArrowUp]);
    for key in [Key::Delete, Key::Escape, Key::Escape] {
        driver.press(key);
    }
    assert_eq!(from_middle(&driver), [(0, 0), (0, 2)]);
    driver.press(Key::Space);
    assert_eq!(driver.shown().generation, 1);
}

#[test]
fn tab_reaches_every_control_of_a_panel_and_brings_it_into_sight() {
    for panel in [Command::Rules, Command::Settings] {
        let mut driver = TestDriver::open(GLIDER);
        driver.act(panel);
        let usable = driver.widgets().into_iter().filter(|control| control.takes_input && control.is_enabled);
        let mut unreached = Vec::from_iter(usable.map(|control| control.label));
        driver.shifted(&[Key::Tab]);
        assert!(driver.focused().unwrap().rect().min.x > driver.camera().free_area.unwrap().max.x);
        for _ in 0..unreached.len() + 1 {
            driver.frames(16);
            if let Some(control) = driver.focused() {
                assert!(control.rect().min.y >= 0.0 && control.rect().max.y <= 720.0, "{}", control.label);
                unreached.retain(|label| *label != control.label);
            }
            driver.press(Key::Tab);
        }
        assert_eq!((unreached, driver.shown().generation), (Vec::new(), 0));
    }
}

#[test]
fn the_arrows_go_through_an_open_list_and_the_keyboard_comes_back_from_it() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::Rules);
    driver.click("Editor");
    driver.shifted(&[Key::Tab]);
    while driver.focused().unwrap().label != "Named rules" {
        driver.press(Key::Tab);
    }
    for key in [Key::Enter, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::ArrowUp, Key::Enter] {
        driver.press(key);
    }
    assert_eq!((driver.rule().as_str(), driver.focused().unwrap().label.as_str()), ("B36/S23", "Named rules"));
    assert!(!driver.shows("Seeds"));
}

#[test]
fn a_layout_with_no_latin_letters_goes_by_the_keys_places() {
    let mut driver = TestDriver::open(GLIDER);
    driver.press_at(KeyCode::KeyP, "з");
    assert!(driver.shows("Still lifes"));
    driver.key_event(Key::Control, Pressed, false).frames(1);
    driver.press_at(KeyCode::KeyA, "ф");
    assert!(driver.shown().selection.is_some());
    // On a French keyboard, that place has a letter with a command of its own.
    driver.key_event(Key::Control, Released, false).press_at(KeyCode::KeyA, "q");
    assert!(driver.shows("Identify the selection"));
}

#[test]
fn a_modifier_whose_release_was_lost_does_not_stay_down() {
    let mut driver = TestDriver::open(GLIDER);
    driver.key_event(Key::Meta, Pressed, false).frames(1);
    let event = winit::event::WindowEvent::ModifiersChanged(default());
    driver.app.world_mut().write_message(RawWinitWindowEvent { window_id: winit::window::WindowId::dummy(), event });
    driver.frames(1);
    driver.press(Key::Space);
    assert_eq!(driver.shown().generation, 1);
}

#[test]
fn a_macs_delete_key_clears_a_selection_and_otherwise_steps_back() {
    let opening = StartupContents::Pattern(Pattern::read(GLIDER.as_bytes()).unwrap());
    let mut driver = TestDriver::on_host(
        WorkTiming::AtOnce,
        opening,
        UVec2::new(1280, 720),
        PlatformInfo { is_apple: true, ..default() },
    );
    for key in [Key::Space, Key::Space, Key::Backspace] {
        driver.press(key);
    }
    driver.act(Command::SelectAll);
    driver.press(Key::Backspace);
    assert_eq!((driver.shown().generation, driver.cells().len()), (1, 0));
}

#[test]
fn a_chord_that_is_over_within_one_frame_reaches_a_text_field() {
    use bevy::input::ButtonState::{Pressed, Released};

    let mut driver = TestDriver::open(GLIDER);
    driver.act(crate::commands::Command::GoTo);
    driver.type_text("12");
    let letter = || Key::Character("a".into());
    for (key, state) in [(Key::Control, Pressed), (letter(), Pressed), (letter(), Released), (Key::Control, Released)] {
        driver.key_event(key, state, false);
    }
    driver.settle();
    driver.type_text("8");
    assert_eq!(driver.widget("Generation").value, "8");
}
