use bevy::prelude::*;
use lifescope_world::document::StartupContents;

use super::opened_with;
use crate::PlatformInfo;
use crate::commands::Command;
use crate::files::PlatformRequest;
use crate::notes::addresses::pieces;
use crate::tests::driver::*;

fn addresses_opened(driver: &TestDriver) -> Vec<&str> {
    let addresses = driver.requests.iter().filter_map(|request| match request {
        PlatformRequest::OpenAddress(address) => Some(address.as_str()),
        _ => None,
    });
    addresses.collect()
}

#[test]
fn a_file_is_introduced_until_it_is_edited_and_its_address_opens_only_on_a_click() {
    let mut driver = opened_with("https://a.example/x");
    assert!(driver.shows("More about it") && addresses_opened(&driver).is_empty());
    driver.click("https://a.example/x");
    assert_eq!(addresses_opened(&driver), ["https://a.example/x"]);
    driver.dot(9, 9);
    assert!(!driver.shows("More about it"));
}

#[test]
fn the_card_makes_way_for_a_pattern_that_is_picked_up() {
    let mut driver = opened_with("Some words");
    assert!(driver.shows("More about it"));
    driver.act(paste(GLIDER));
    assert!(driver.shows("Click to place") && !driver.shows("More about it"));
}

#[test]
fn on_a_phone_the_pattern_is_fitted_clear_of_the_card_and_stays_put_when_that_goes() {
    let words = "A pattern with a description that is about as long as the card on a phone will ever show in full.";
    let frame = format!("#CXRLE Pos=0,0\n#O Its finder\n#C {words}\nx = 60, y = 90\n60o89$60o!");
    for size in [(390, 844), (360, 640), (320, 568), (844, 390), (667, 375)] {
        let phone = PlatformInfo { is_touch_screen: true, ..default() };
        let empty = StartupContents::Pattern(default());
        let mut driver = TestDriver::on_host(WorkTiming::AtOnce, empty, size.into(), phone);
        driver.act(file("frame.rle", &frame));
        let card = driver.widget("Close the card").rect().union(driver.widget("More about it").rect());
        let pattern = Rect::from_corners(driver.at_cell(0, 0), driver.at_cell(59, 89));
        assert!(card.inflate(12.0).intersect(pattern).is_empty(), "{size:?}: {card:?} covers {pattern:?}");
        assert!(pattern.height() > 60.0, "{size:?}: {pattern:?}");
        driver.dot(9, 9);
        assert!(!driver.shows("More about it") && driver.at_cell(0, 0) == pattern.min, "{size:?}");
    }
}

#[test]
fn on_a_phone_the_card_makes_way_while_a_link_is_shared() {
    let mut driver = TestDriver::start(StartupContents::Pattern(default()), UVec2::new(360, 640));
    driver.act(file("row.rle", "#C Some words\nx = 3, y = 1\n3o!"));
    driver.copied(Command::Share);
    assert!(driver.shows("Copy the link") && !driver.shows("More about it"));
    driver.click("Close the link");
    assert!(driver.shows("More about it"));
}

#[test]
fn only_web_addresses_are_links() {
    let line =
        "javascript://x.example/%0aalert(1) file:///etc/hosts ftp://a.example (HTTP://b.example/c). www.d.example";
    let addresses = Vec::from_iter(pieces(line).into_iter().filter_map(|piece| piece.address));
    assert_eq!(addresses, ["HTTP://b.example/c", "https://www.d.example"]);
    assert_eq!(String::from_iter(pieces(line).iter().map(|piece| piece.text)), line);
}

#[test]
fn a_known_object_leads_to_the_wiki_and_the_catalogue() {
    let mut driver = TestDriver::open(GLIDER);
    driver.type_text("i");
    driver.click("See it on LifeWiki");
    driver.click("See it on Catagolue");
    assert_eq!(
        addresses_opened(&driver),
        ["https://conwaylife.com/w/index.php?search=Glider", "https://catagolue.hatsya.com/object/xq4_153/b3s23"]
    );
}

#[test]
fn commands_that_are_not_obeyed_are_counted() {
    let mut driver = opened_with("[[ STARS ANGLE 30 ZOOM 8 ]]");
    driver.act(Command::Notes);
    assert!(driver.shows("2 viewer commands kept"));
}
