use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::MouseButton;
use bevy::time::TimeUpdateStrategy;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_world::store::KeptScript;

use super::{ScriptAction, ScriptRunner};
use crate::commands::Command;
use crate::editing::PointerAction;
use crate::notice::LatestNotice;
use crate::storage::Storage;
use crate::tab::Tabs;
use crate::tests::driver::*;

impl TestDriver {
    fn start_script(&mut self, body: &str) {
        let text = format!("local g = golly(); {body}");
        self.send(ScriptAction::Run(KeptScript { name: "Mine".to_owned(), text, ..KeptScript::default() })).frames(1);
    }

    fn await_ending(&mut self) {
        self.frames(2);
        self.until("the script has ended", |driver| !driver.get::<ScriptRunner>().is_running());
        self.settle();
        self.settle();
    }

    fn run_script(&mut self, body: &str) {
        self.start_script(body);
        self.await_ending();
    }

    fn await_words(&mut self, words: &str) {
        self.until(words, |driver| driver.shows(words));
        self.settle();
    }

    fn figures(&self) -> (u128, u128) {
        (self.shown().generation, self.shown().population.to_u128().unwrap())
    }
}

#[test]
fn a_script_is_one_step_of_undo_and_reset_goes_to_what_it_built() {
    for timing in [WorkTiming::AtOnce, WorkTiming::Workers, WorkTiming::Threads] {
        let mut driver = TestDriver::timed(timing, Pattern::read(b"2o$2o!").unwrap());
        driver.run_script("g.putcells(g.parse('3o!', 9, 0)) g.update() g.run(7) g.setcell(20, 0, 1) g.show('Built')");
        assert_eq!((driver.figures(), driver.get::<Tabs>().len()), ((7, 8), 1));
        assert!(driver.shows("Built"));
        driver.act(Command::Undo);
        assert_eq!(driver.figures(), (0, 4));
        driver.act(Command::Redo);
        driver.act(Command::StepBack);
        assert_eq!(driver.figures(), (6, 7));
        driver.act(Command::Reset);
        assert_eq!(driver.figures(), (0, 7));
    }
}

#[test]
fn progress_shows_and_after_esc_or_an_error_the_world_is_as_it_was() {
    let mut driver = TestDriver::open(GLIDER);
    let before = driver.shown().revision;
    driver.start_script("g.setcell(9, 9, 1) g.update() while true do end");
    driver.until("the script's world shows", |driver| driver.shown().population == 6);
    driver.dot(20, 20);
    driver.act(Command::Undo);
    assert!(driver.shown().population == 6);
    driver.press(Key::Escape);
    assert_eq!((driver.shown().revision, driver.figures()), (before, (0, 5)));
    assert!(driver.shows("Stopped"));

    driver.run_script("g.new('') g.update()\ng.setcell(0, 0, 7)");
    assert_eq!(driver.shown().revision, before);
    assert!(driver.shows("Line 2: setcell: there is no state 7"));
    driver.click("Show the line");
    assert!(driver.widget("Script").value.contains("g.setcell(0, 0, 7)"));
}

#[test]
fn new_worlds_and_layers_get_tabs_beside_the_persons_own() {
    let mut driver = TestDriver::open(EMPTY);
    driver.dot(0, 0);
    driver.run_script("g.new('One') g.putcells({0,0, 1,0, 2,0}) g.run(3) g.addlayer() g.setname('Two') g.setcell(0, 0, 1) g.setlayer(0)");
    assert_eq!(driver.tab_names(), ["", "Two", "One"]);
    assert_eq!(driver.figures(), (3, 3));
    driver.frames(3 * SECOND);
    assert_eq!(driver.gallery(), ["", "One", "Two"]);
}

#[test]
fn work_that_is_done_while_a_script_runs_is_kept_and_so_is_the_result() {
    let mut driver = TestDriver::open(GLIDER);
    driver.start_script("g.getstring('Ready?') g.run(4)");
    driver.await_words("Ready?");
    driver.dot(20, 20);
    driver.click("OK");
    driver.await_ending();
    assert_eq!((driver.figures(), driver.get::<Tabs>().len()), ((4, 5), 2));
    driver.act(Command::PreviousTab);
    assert_eq!(driver.figures(), (0, 6));

    driver.start_script("g.update() while true do end");
    driver.await_words("Running Mine");
    driver.act(Command::CloseTab);
    assert!(!driver.get::<ScriptRunner>().is_running());
    assert_eq!(driver.figures(), (4, 5));
}

#[test]
fn prompts_keys_and_clicks_reach_the_script() {
    let mut driver = TestDriver::open(EMPTY);
    driver.start_script(
        "local heard = { g.getstring('Your name?', 'nobody') } g.getevent() g.show('Listening')
         repeat local event = g.getevent() if event ~= '' then heard[#heard + 1] = event end until event == 'mup left'
         g.show(table.concat(heard, ';'))",
    );
    driver.await_words("Your name?");
    driver.type_text("me");
    driver.key_event(Key::Enter, ButtonState::Pressed, false);
    driver.await_words("Listening");
    driver.type_text("r");
    driver.click_at(driver.at_cell(2, -3));
    driver.await_ending();
    assert!(driver.shows("me;key r none;kup r;click 2 -3 left none;mup left"));
    assert_eq!(driver.figures(), (0, 0));
}

#[test]
fn after_an_error_what_is_typed_goes_to_the_editor() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::Step);
    driver.act(ScriptAction::Edit(KeptScript {
        name: "Mine".to_owned(),
        text: "oops(".to_owned(),
        ..KeptScript::default()
    }));
    for _ in 0..2 {
        driver.click("Run the script");
        driver.await_ending();
        driver.type_text("r");
        driver.frames(60);
    }
    assert_eq!(driver.figures(), (1, 5));
    assert_eq!(driver.widget("Script").value.matches('r').count(), 2);
}

/// Presses Run in the editor, and clicks on the cell 2, -3 so many frames later. Then waits for the script's end.
fn click_after_run(body: &str, frames_between: u32) -> TestDriver {
    let mut driver = TestDriver::open(EMPTY);
    let text = format!("local g = golly(); {body}");
    driver.act(ScriptAction::Edit(KeptScript { name: "Mine".to_owned(), text, ..KeptScript::default() }));
    // The clock stands still, so that it does not matter how soon the script's thread gets a core.
    driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    for (at, frames) in [(driver.widget("Run the script").rect().center(), frames_between), (driver.at_cell(2, -3), 1)]
    {
        driver.move_to(at).button(MouseButton::Left, ButtonState::Pressed);
        driver.button(MouseButton::Left, ButtonState::Released).frames(frames);
    }
    driver.until("the script has its say", |driver| !driver.get::<ScriptRunner>().output.status.is_empty());
    driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    driver.await_ending();
    driver
}

#[test]
fn a_click_just_after_run_is_the_scripts_and_never_draws() {
    let listening = "g.sleep(200) local event repeat event = g.getevent() until event ~= '' g.show('Heard ' .. event)";
    for frames_between in [1, 2] {
        for (body, words) in [(listening, "Heard click 2 -3"), ("g.sleep(200) g.show('Heard none')", "Heard none")] {
            let mut driver = click_after_run(body, frames_between);
            let status = &driver.get::<ScriptRunner>().output.status;
            assert!(status.starts_with(words) && driver.cells().is_empty(), "{status}, {frames_between}");
            driver.click_at(driver.at_cell(2, -3));
            assert_eq!(driver.cells(), [(2, -3)]);
        }
    }
}

#[test]
fn a_double_click_on_a_dialogs_button_draws_nothing() {
    let mut driver = TestDriver::open(EMPTY);
    driver.act(file("mine.lua", "print(1)"));
    let button = driver.widget("Cancel").rect().center();
    driver.click_at(button);
    driver.click_at(button);
    assert!(!driver.shows("Run this script?") && driver.cells().is_empty());
    driver.click_at(button);
    assert_eq!(driver.cells().len(), 1);
}

#[test]
fn a_script_that_is_opened_runs_only_once_the_person_agrees() {
    let mut driver = TestDriver::open(EMPTY);
    let opening = || file("Dots.LUA", "\u{feff}local g = golly()\r\ng.setcell(0, 0, 1)\r\n");
    driver.act(opening());
    driver.frames(SECOND);
    assert!(driver.shows("Dots") && !driver.get::<ScriptRunner>().is_running());
    driver.click("Cancel");
    assert_eq!(driver.figures(), (0, 0));
    driver.act(opening());
    driver.click("Run");
    driver.await_ending();
    assert_eq!(driver.figures(), (0, 1));
}

#[test]
fn a_script_is_kept_as_it_is_typed_and_its_key_runs_it_in_a_later_visit() {
    let mut driver = TestDriver::open(EMPTY);
    driver.act(Command::Scripts);
    driver.click("New script");
    driver.fill_in("Name of the script", "Ring");
    driver.click("Its key");
    driver.click("Shift+F2");
    let mut driver = driver.relaunch();
    driver.key_event(Key::Shift, ButtonState::Pressed, false).press(Key::F2);
    driver.await_ending();
    assert!(driver.shows("Population: "));

    driver.act(Command::Scripts);
    driver.click("Ring");
    driver.click("Delete");
    assert_eq!(driver.get::<Storage>().store.scripts().count(), 0);
    let (_, undo) = driver.get::<LatestNotice>().as_ref().unwrap().offer.clone().unwrap();
    driver.act(undo);
    assert_eq!(driver.relaunch().get::<Storage>().store.scripts().count(), 1);
}

#[test]
fn undo_in_the_editor_takes_back_typing_and_never_brings_another_scripts_text() {
    let mut driver = TestDriver::open(EMPTY);
    driver.act(Command::Scripts);
    for text in ["first", "second"] {
        driver.click("New script");
        driver.fill_in("Script", text);
        driver.frames(2 * SECOND);
        driver.click("All scripts");
    }
    let texts = |driver: &TestDriver| {
        Vec::from_iter(driver.get::<Storage>().store.scripts().map(|(_, script)| script.text.clone()))
    };
    let before = texts(&driver);
    driver.click("Script 1");
    driver.click("Script");
    driver.chord(&[Key::Control], "zzz");
    assert_eq!(texts(&driver), before);
    driver.type_text("more");
    assert_ne!(texts(&driver), before);
    driver.chord(&[Key::Control], "z");
    assert_eq!(texts(&driver), before);
}

/// While a script shows one picture after another.
fn watching_a_script() -> TestDriver {
    let mut driver = TestDriver::timed(WorkTiming::Threads, Pattern::default());
    driver.start_script("local x = 0 while true do x = x + 1 g.setcell(x, 0, 1) g.update() g.sleep(10) end");
    driver.until("its pictures show", |driver| driver.shown().population > 0.into());
    driver.frames(2 * SECOND);
    assert!(!driver.shows("until it ends"));
    driver
}

#[test]
fn no_change_to_the_picture_of_a_script_is_dropped_in_silence() {
    for command in [Command::Label, Command::Clear] {
        let mut driver = watching_a_script();
        driver.send(command).frames(2);
        if command == Command::Label {
            driver.send(PointerAction::Press(Point::new(5, 5))).send(PointerAction::Release).frames(2);
        }
        let population = driver.shown().population;
        driver.until("a later picture shows", |driver| driver.shown().population > population);
        driver.frames(2);
        assert!(driver.shows("until it ends") && !driver.shows("Its words"), "{command:?}");
    }
}

#[test]
fn nothing_can_be_typed_for_the_picture_of_a_script() {
    let mut driver = watching_a_script();
    for (command, field) in [(Command::MakePuzzle, "The puzzle's name"), (Command::Notes, "Author")] {
        driver.send(command).frames(5);
        assert!(driver.shows("until it ends") && !driver.widget(field).is_enabled, "{field}");
    }
    driver.send(ScriptAction::Stop).await_ending();
    assert!(driver.widget("Author").is_enabled);
}

#[test]
fn the_editor_stays_with_its_own_text_when_another_window_has_changed_the_script_too() {
    let mut driver = TestDriver::on_fixture("store-v2-scripts");
    driver.act(Command::Scripts);
    driver.click("Run a hundred");
    driver.click("Script");
    for (_, bytes) in driver.disk.borrow_mut().entries.iter_mut().filter(|(name, _)| name.starts_with("script-")) {
        *bytes = String::from_utf8_lossy(bytes).replace("g.run(100)", "g.run(7)").into();
    }
    driver.type_text("--x");
    assert!(driver.shows("Another window has changed this script too"));
    assert_eq!(driver.widget("Name of the script").value, "Run a hundred (copy)");
    let later = driver.relaunch();
    let mut texts = Vec::from_iter(later.get::<Storage>().store.scripts().map(|(_, script)| &script.text));
    texts.sort();
    assert_eq!(texts, ["local g = golly()\ng.run(100)\n--x", "local g = golly()\ng.run(7)\n"]);
}

#[test]
fn the_stored_script_of_the_fixture_opens_whole() {
    let driver = TestDriver::on_fixture("store-v2-scripts");
    let (_, script) = driver.get::<Storage>().store.scripts().next().unwrap();
    let text = "local g = golly()\ng.run(100)\n".to_owned();
    assert_eq!(
        *script,
        KeptScript { name: "Run a hundred".to_owned(), text, key: Some(3), folder: Some("scripts".to_owned()) }
    );
}

#[test]
fn a_script_that_only_runs_the_world_makes_no_edit_and_a_later_one_can_go_back() {
    let mut driver = TestDriver::open(GLIDER);
    let edits = driver.shown().edited_generations.clone();
    driver.run_script("g.run(1000)");
    driver.run_script("g.reset() g.run(500)");
    assert_eq!((driver.figures(), &driver.shown().edited_generations), ((500, 5), &edits));
    driver.act(Command::Undo);
    assert_eq!(driver.figures(), (1000, 5));
}

#[test]
fn what_a_script_that_ends_by_esc_has_drawn_can_be_kept_once_it_has_tidied_up() {
    let mut driver = TestDriver::open(EMPTY);
    driver.start_script(
        "g.putcells({0,0, 5,5}) g.getevent() g.update() g.show('Drawing')
         local _, ending = pcall(function() while true do g.getevent() end end)
         g.continue(ending) g.setcell(5, 5, 0)",
    );
    driver.await_words("Drawing");
    driver.press(Key::Escape);
    driver.await_ending();
    assert_eq!(driver.figures(), (0, 0));
    driver.click("Keep what it did");
    assert_eq!(driver.cells(), [(0, 0)]);
}
