use std::sync::Arc;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::driver::*;
use crate::app::action::*;
use crate::app::exchange::{Incoming, Request};
use crate::app::simulation::Budget;
use crate::document::Soup;

#[test]
fn a_link_leads_to_the_set_site_and_restores_world_and_view() {
    let mut sender = Driver::open(GLIDER);
    sender.press(Key::Space);
    sender.click("File");
    sender.fill_in("Site address", "http://a.example/");
    sender.press(Key::Escape);
    sender.drag(MouseButton::Right, Vec2::splat(300.0), Vec2::new(471.0, 333.0));
    let Request::Copy { text, .. } = sender.request(FileAction::Share) else { panic!() };
    assert!(text.starts_with("http://a.example/#v1."));

    let mut receiver = Driver::open(EMPTY);
    receiver.act(FileAction::Open(Incoming::Pasted(text)));
    assert_eq!((receiver.cells(), receiver.universe().generation()), (sender.cells(), 1));
    assert!(receiver.at_cell(0, 0).abs_diff_eq(sender.at_cell(0, 0), 0.01));
}

#[test]
fn a_pattern_too_large_for_a_link_offers_a_file() {
    let mut driver = Driver::open(EMPTY);
    driver.act(WorldAction::Fill(Soup { percent: 50, seed: 1 }, Some(600)));
    driver.act(FileAction::Share);
    assert!(driver.shows("too large for a link") && driver.widget("Save").is_enabled);
}

#[test]
fn a_bad_file_leaves_the_world_and_a_good_one_can_be_undone() {
    let mut driver = Driver::open(GLIDER);
    let file = |text: &str| {
        FileAction::Open(Incoming::File { name: "My row.rle".to_owned(), path: None, bytes: Arc::new(text.into()) })
    };
    driver.act(file("x = 1, y = 1\no?"));
    assert!(driver.shows("\"My row.rle\": line 2") && driver.cells().len() == 5);
    driver.act(file("7o!"));
    let saving = driver.request(FileAction::Save(crate::format::FileType::RLE));
    assert!(matches!(saving, Request::SavePattern { pattern, .. } if pattern.name() == Some("My row")));
    driver.click("Undo");
    assert_eq!(driver.cells().len(), 5);
}

#[test]
fn the_description_is_edited_in_the_panel_as_one_step_of_undo() {
    let mut driver = Driver::open("#N Old\n#C Kept\nx = 1, y = 1\no!");
    driver.click("File");
    driver.fill_in("Name", "A new name");
    let description = driver.document().description();
    assert_eq!((description.name.as_deref(), &description.comments[..]), (Some("A new name"), "Kept\n"));
    driver.chord(&[Key::Control], "z");
    assert_eq!(driver.widget("Name").value, "Old");
}

#[test]
fn pictures_and_the_graph_are_exported() {
    let mut driver = Driver::open(GLIDER);
    driver.press(Key::Space);
    let exports = [
        (FileAction::ExportPng, &b"\x89PNG"[..]),
        (FileAction::ExportGif, b"GIF89a"),
        (FileAction::ExportGraph, b"generation,population\n0,5\n1,5\n"),
    ];
    for (action, start) in exports {
        assert!(matches!(driver.request(action), Request::SaveBytes { bytes, .. } if bytes.starts_with(start)));
    }
}

#[test]
fn a_file_opened_during_a_long_jump_ends_the_jump() {
    let mut driver = Driver::open("x = 3, y = 3, rule = B3/S23:T99\nbo$2bo$3o!");
    driver.app.world_mut().resource_mut::<Budget>().per_frame = FRAME;
    driver.app.world_mut().write_message(Action::Time(TimeAction::GoTo(1 << 50)));
    driver.frames(5);
    assert!(driver.document().jump().is_some());
    driver.act(FileAction::Open(Incoming::File { name: "row".to_owned(), path: None, bytes: Arc::new("7o!".into()) }));
    assert!(driver.document().jump().is_none());
    assert_eq!((driver.universe().generation(), driver.cells().len()), (0, 7));
}
