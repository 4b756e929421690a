use std::sync::Arc;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::driver::*;
use crate::app::action::Action;
use crate::app::exchange::{Incoming, Request};
use crate::document::Soup;
use crate::format::Format;

/// What the platform is asked to do, in the frame in which the action arrives.
fn request(driver: &mut Driver, action: Action) -> Request {
    driver.app.world_mut().write_message(action);
    driver.frames(1);
    driver.app.world_mut().resource_mut::<Messages<Request>>().drain().last().unwrap()
}

#[test]
fn a_link_leads_to_the_set_site_and_restores_world_and_view() {
    let mut sender = Driver::open(GLIDER);
    sender.press(Key::Space);
    sender.click("File");
    sender.fill_in("Site address", "http://a.example/");
    sender.press(Key::Escape);
    sender.drag(MouseButton::Right, Vec2::splat(300.0), Vec2::new(471.0, 333.0));
    let Request::Copy { text, .. } = request(&mut sender, Action::Share) else { panic!() };
    assert!(text.starts_with("http://a.example/#v1."));

    let mut receiver = Driver::open(EMPTY);
    receiver.act(Action::Open(Incoming::Pasted(text)));
    assert_eq!((receiver.cells(), receiver.universe().generation()), (sender.cells(), 1));
    assert!(receiver.at_cell(0, 0).abs_diff_eq(sender.at_cell(0, 0), 0.01));
}

#[test]
fn a_pattern_too_large_for_a_link_offers_a_file() {
    let mut driver = Driver::open(EMPTY);
    driver.act(Action::Fill(Soup { percent: 50, seed: 1 }, Some(600)));
    driver.act(Action::Share);
    assert!(driver.shows("too large for a link") && driver.widget("Save").is_enabled);
}

#[test]
fn a_bad_file_leaves_the_world_and_a_good_one_can_be_undone() {
    let mut driver = Driver::open(GLIDER);
    let file =
        |text: &str| Action::Open(Incoming::File { name: "My row.rle".to_owned(), bytes: Arc::new(text.into()) });
    driver.act(file("x = 1, y = 1\no?"));
    assert!(driver.shows("\"My row.rle\": line 2") && driver.cells().len() == 5);
    driver.act(file("7o!"));
    assert!(
        matches!(request(&mut driver, Action::Save(Format::Plaintext)), Request::Save { name, .. } if name == "my-row.cells")
    );
    driver.click("Undo");
    assert_eq!(driver.cells().len(), 5);
}
