use bevy::input::keyboard::Key;
use bevy::prelude::*;
use lifescope_core::format::Pattern;
use lifescope_core::soup::Soup;
use lifescope_host::job::ImageKind;

use super::export::ExportChoices;
use super::{ExportAction, FileAction, PlatformRequest};
use crate::commands::Command;
use crate::jobs::{JobKind, Jobs};
use crate::playback::PlaybackAction;
use crate::random::RandomAction;
use crate::tests::driver::*;

fn export(kind: ImageKind) -> ExportAction {
    ExportAction::Make(ExportChoices::usual(kind))
}

#[test]
fn a_link_leads_to_the_set_site_and_restores_world_and_view() {
    let mut sender = TestDriver::open(GLIDER);
    sender.press(Key::Space);
    sender.click("File");
    sender.fill_in("Site address", "http://a.example/");
    sender.press(Key::Escape);
    sender.drag(MouseButton::Right, Vec2::splat(300.0), Vec2::new(471.0, 333.0));
    let text = sender.copied(Command::Share);
    assert!(text.starts_with("http://a.example/#v1."));

    let mut receiver = TestDriver::open(EMPTY);
    receiver.act(paste(&text));
    assert_eq!((receiver.cells(), receiver.universe().generation()), (sender.cells(), 1));
    assert!(receiver.at_cell(0, 0).abs_diff_eq(sender.at_cell(0, 0), 0.01));
}

#[test]
fn the_card_of_a_link_copies_its_html_and_then_the_link_again() {
    let mut driver = TestDriver::open(GLIDER);
    let link = driver.copied(Command::Share);
    let mut copied_by = |label: &str| {
        driver.click(label);
        driver.settle();
        match driver.requests.last() {
            Some(PlatformRequest::Copy { text, .. }) => text.to_string(),
            _ => panic!("{label} copies nothing"),
        }
    };
    assert!(copied_by("Copy HTML").contains("<life-scope"));
    assert_eq!(copied_by("Copy the link"), link);
}

#[test]
fn a_pasted_apgcode_of_several_states_takes_the_rule_of_the_world() {
    let mut driver = TestDriver::open("x = 0, y = 0, rule = 345/2/4\n!");
    driver.act(paste("xq1_11_66_22"));
    assert_eq!((driver.universe().population(), driver.universe().rule().to_string()), (6.into(), "345/2/4".into()));
}

#[test]
fn a_pattern_too_large_for_a_link_offers_a_file() {
    let mut driver = TestDriver::open(EMPTY);
    driver.act(RandomAction::Fill { soup: Soup { percent: 50, seed: 1 }, side: Some(600), symmetry: default() });
    driver.act(Command::Share);
    assert!(driver.shows("too large for a link") && driver.widget("Save").is_enabled);
}

#[test]
fn a_bad_file_leaves_the_world_and_a_good_one_can_be_undone() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(file("My row.rle", "x = 1, y = 1\no?"));
    assert!(driver.shows("\"My row.rle\": line 2") && driver.cells().len() == 5);
    driver.act(file("My row.rle", "7o!"));
    let saving = driver.request(FileAction::Save);
    assert!(matches!(saving, PlatformRequest::SavePattern(saving) if saving.pattern.name() == Some("My row")));
    driver.click("Undo");
    assert_eq!(driver.cells().len(), 5);
}

#[test]
fn the_description_is_edited_in_the_panel_as_one_step_of_undo() {
    let mut driver = TestDriver::open("#N Old\n#C Kept\nx = 1, y = 1\no!");
    driver.act(Command::Notes);
    driver.fill_in("Name", "A new name");
    let description = driver.document().description();
    assert_eq!((description.name.as_deref(), &description.comments[..]), (Some("A new name"), "Kept\n"));
    driver.chord(&[Key::Control], "z");
    assert_eq!(driver.widget("Name").value, "Old");
}

#[test]
fn pictures_are_exported() {
    let mut driver = TestDriver::open(GLIDER);
    driver.press(Key::Space);
    let starts_with = |request: &PlatformRequest, start: &[u8]| matches!(request, PlatformRequest::SaveBytes { bytes, .. } if bytes.starts_with(start));
    assert!(starts_with(&driver.request(export(ImageKind::Png)), b"\x89PNG"));
    for (answer, files) in [("Cancel", 0), ("Save it", 1)] {
        driver.act(export(ImageKind::Gif));
        driver.click(answer);
        assert_eq!(driver.requests.iter().filter(|request| starts_with(request, b"GIF89a")).count(), files);
    }
}

#[test]
fn a_file_opened_during_a_long_jump_ends_the_jump() {
    for timing in REAL_TIMINGS {
        let mut driver = TestDriver::timed(timing, Pattern::read(ENDLESS_TRIP.as_bytes()).unwrap());
        driver.send(PlaybackAction::GoTo((1 << 50).into())).until("it jumps", |driver| driver.shown().jump.is_some());
        driver.act(file("row", "7o!"));
        assert_eq!((driver.shown().jump, driver.shown().generation, driver.shown().population), (None, 0, 7.into()));
    }
}

#[test]
fn what_a_reader_skipped_is_named() {
    let mut driver = TestDriver::open(EMPTY);
    driver.act(file("glider.txt", "My glider\nbo$2bo$3o!"));
    assert!(driver.shows("Skipped line 1") && driver.cells().len() == 5);
    driver.act(paste("3o!\nand so on"));
    assert!(driver.shows("Click to place"));
}

#[test]
fn no_export_calls_off_another_nor_does_opening_another_world() {
    for timing in REAL_TIMINGS {
        let mut driver = TestDriver::timed(timing, soup(200));
        driver.send(export(ImageKind::Gif)).frames(2);
        assert!(driver.get::<Jobs>().has(JobKind::Animation), "the animation should take many frames");
        driver.send(export(ImageKind::Png)).send(export(ImageKind::Png)).act(file("row", "7o!"));
        driver.click("Save it");
        let name = |request: &PlatformRequest| match request {
            PlatformRequest::SaveBytes { name, .. } => name.clone(),
            other => panic!("{other:?}"),
        };
        let mut names = Vec::from_iter(driver.requests.iter().map(name));
        names.sort();
        assert_eq!(names, ["pattern.gif", "pattern.png", "pattern.png"], "{timing:?}");
    }
}

#[test]
fn a_copy_waits_for_the_world_that_is_opening_in_an_empty_tab() {
    for frames_between in 0..6 {
        let mut driver = TestDriver::timed(WorkTiming::Workers, Pattern::default());
        driver.send(file("row", "7o!")).frames(frames_between);
        let text = driver.copied(Command::Copy);
        assert!(text.ends_with("\n7o!\n"), "after {frames_between} frames: {text}");
    }
}

#[test]
fn a_command_that_waits_in_one_tab_holds_up_none_in_another() {
    let mut driver = TestDriver::timed(WorkTiming::Workers, Pattern::read(GLIDER.as_bytes()).unwrap());
    driver.act(Command::NewTab);
    driver.send(file("row", "7o!")).send(Command::Copy).send(Command::NextTab);
    let text = driver.copied(Command::Copy);
    assert!(text.ends_with("\nbo$2bo$3o!\n"), "{text}");
}

#[test]
fn a_command_does_not_wait_in_an_emptied_world_of_ones_own() {
    let mut driver = TestDriver::timed(WorkTiming::Workers, Pattern::default());
    driver.dot(0, 0);
    driver.act(Command::Step);
    driver.send(file("row", "7o!")).act(Command::DuplicateTab);
    driver.frames(20);
    assert_eq!(driver.tab_names().len(), 3);
}

#[test]
fn nothing_is_copied_of_a_file_that_fails_to_open() {
    let mut driver = TestDriver::timed(WorkTiming::Workers, Pattern::default());
    driver.send(file("bad.rle", "x = 1, y = 1\no?")).act(Command::Copy);
    driver.frames(20);
    assert!(driver.shows("line 2") && driver.requests.is_empty());
}

#[test]
fn a_link_that_is_asked_for_at_once_is_of_the_world_that_opens_and_its_view() {
    let mut sender = TestDriver::timed(WorkTiming::Workers, Pattern::default());
    sender.send(file("far", "#CXRLE Pos=5000,0\nx = 7, y = 1\n7o!"));
    let link = sender.copied(Command::Share);
    let mut receiver = TestDriver::open(EMPTY);
    receiver.act(paste(&link));
    assert_eq!((receiver.cells().len(), receiver.camera().middle_cell()), (7, sender.camera().middle_cell()));
}

/// It shows a soup that the next file replaces.
fn with_replaceable_soup() -> TestDriver {
    let mut driver = TestDriver::timed(WorkTiming::Workers, Pattern::default());
    driver.act(RandomAction::Fill { soup: Soup { percent: 50, seed: 1 }, side: Some(200), symmetry: default() });
    driver
}

#[test]
fn a_copy_of_the_world_in_sight_outlasts_another_opening_in_its_place() {
    let mut driver = with_replaceable_soup();
    let PlatformRequest::Copy { text, receipt } = driver.send(file("row", "7o!")).request(Command::Copy) else {
        panic!("nothing was copied")
    };
    driver.until("the row is open", |driver| driver.shown().population == 7);
    driver.frames(5);
    receipt.sign();
    driver.settle();
    assert!(text.contains("x = 200, y = 200") && driver.shows("Copied the pattern"));
    assert_eq!(driver.tab_names(), ["row"]);
}

#[test]
fn other_work_that_an_opening_calls_off_is_named_beside_its_warning() {
    let mut driver = with_replaceable_soup();
    driver.send(file("glider.txt", "My glider\nbo$2bo$3o!")).act(Command::Identify);
    assert!(driver.shows("\"Identifying\" was called off") && driver.shows("Skipped line 1"));
}

#[test]
fn a_cut_clears_only_what_the_clipboard_has_taken() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::SelectAll);
    // The platform could not copy it.
    drop(driver.request(Command::Cut));
    driver.settle();
    assert_eq!(driver.cells().len(), 5);

    // The world was edited meanwhile.
    let PlatformRequest::Copy { receipt, .. } = driver.request(Command::Cut) else { panic!() };
    driver.send(Command::Invert).frames(2);
    receipt.sign();
    driver.settle();
    assert!(driver.cells().len() == 4 && driver.shows("has changed meanwhile"));
}

#[test]
fn a_running_world_waits_for_a_cut() {
    let mut driver = TestDriver::open("3o!");
    driver.send(Command::SelectAll).send(Command::Run).frames(1);
    let PlatformRequest::Copy { text, receipt } = driver.request(Command::Cut) else { panic!() };
    driver.frames(30);
    receipt.sign();
    driver.frames(2);
    assert!(text.contains("Gen=1") && text.ends_with("\no!\n"), "{text}");
    assert_eq!((driver.shown().edited_generations.as_slice(), driver.tab().is_running()), (&[1][..], true));
}

#[test]
fn a_selection_too_large_to_copy_is_not_cut() {
    let vast = Pattern {
        cells: lifescope_core::engine::Cells::filled(lifescope_core::geometry::Rect::centred(1 << 40, 1 << 40))
            .unwrap(),
        ..default()
    };
    let mut noisy = soup(5200);
    noisy
        .cells
        .paint(
            &vast.cells.moved(lifescope_core::geometry::Point::new(1 << 41, 0)).unwrap(),
            lifescope_core::engine::BlendMode::Over,
        )
        .unwrap();
    let mut driver = TestDriver::timed(WorkTiming::Threads, noisy);
    let revision = driver.shown().revision;
    driver.send(Command::SelectAll).act(Command::Cut);
    assert!(driver.shows("too large for the clipboard") && driver.shown().revision == revision);
}

#[test]
fn saving_keeps_a_title_unless_it_is_that_of_a_built_in_pattern() {
    for (title, after) in [("Lesson 1: gliders", "Lesson 1: gliders"), ("Glider", "lesson")] {
        let mut driver = TestDriver::open(&format!("#N {title}\nx = 3, y = 3\n{GLIDER}"));
        let PlatformRequest::SavePattern(mut saving) = driver.request(Command::Save) else { panic!() };
        saving.choose("lesson.rle".as_ref());
        assert_eq!(saving.pattern.name(), Some(after));
    }
}

#[test]
fn saving_names_the_world_and_ctrl_s_writes_the_same_file_even_while_typing() {
    let mut driver = TestDriver::open(GLIDER);
    let PlatformRequest::SavePattern(mut saving) = driver.request(Command::Save) else { panic!() };
    assert_eq!(saving.file.path, None);
    saving.choose("work/My ship.mc".as_ref());
    driver.act(*saving);
    driver.frames(40);
    let mut driver = driver.relaunch();
    assert_eq!(
        driver.app.world_mut().query::<&Window>().single(driver.app.world()).unwrap().title,
        "My ship - Lifescope"
    );
    driver.act(Command::Notes);
    driver.click("Author");
    driver.chord(&[Key::Control], "s");
    let [PlatformRequest::SavePattern(saving)] = &driver.requests[..] else { panic!() };
    assert_eq!((saving.file.path.as_deref(), &saving.file.file_type.extension()[..]), (Some("work/My ship.mc"), "mc"));

    // Another world in the same tab must not be written over it.
    driver.requests.clear();
    driver.act(Command::Clear);
    assert!(
        matches!(driver.request(Command::Save), PlatformRequest::SavePattern(saving) if saving.file.path.is_none())
    );
}

#[test]
fn comments_of_any_length_can_be_read() {
    let mut driver =
        TestDriver::open(&format!("{}#C The end\nx = 1, y = 1\no!", "#C And so on, for a long time\n".repeat(3000)));
    driver.act(Command::Notes);
    driver.click("Read the description");
    driver.move_to(Vec2::new(640.0, 360.0)).frames(2);
    driver.wheel(-100_000.0).frames(60);
    assert!(driver.shows("The end"));
}
