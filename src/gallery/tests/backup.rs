use std::io::{Cursor, Read};

use bytes::Bytes;
use lifescope_host::job::IncomingData;
use lifescope_world::store::testing::FailingReads;

use crate::commands::Command;
use crate::files::{FileAction, PlatformRequest};
use crate::gallery::export::ExportBackup;
use crate::playback::PlaybackAction;
use crate::storage::Storage;
use crate::tests::driver::*;

struct Backup {
    bytes: Bytes,
    loss: Option<String>,
}

impl Backup {
    fn of(driver: &mut TestDriver) -> Self {
        let PlatformRequest::SaveBackup { bytes, loss } = driver.request(ExportBackup) else { panic!() };
        Self { bytes, loss }
    }

    fn opening(&self) -> FileAction {
        FileAction::Open(IncomingData::File { name: "backup.zip".to_owned(), path: None, bytes: self.bytes.clone() })
    }

    fn imported(&self) -> TestDriver {
        let mut driver = TestDriver::open(EMPTY);
        driver.act(self.opening());
        driver
    }

    fn zip(&self) -> zip::ZipArchive<Cursor<&[u8]>> {
        zip::ZipArchive::new(Cursor::new(&self.bytes[..])).unwrap()
    }
}

/// By name.
fn populations(driver: &TestDriver) -> Vec<(String, usize)> {
    let worlds = driver.disk.borrow().worlds().into_iter();
    let mut all = Vec::from_iter(worlds.map(|w| (w.description.name.unwrap(), w.present.cells.states().count())));
    all.sort();
    all
}

#[test]
fn a_backup_is_ordinary_files_and_brings_everything_to_another_store_once() {
    let mut old = TestDriver::on_fixture("store-v2");
    let backup = Backup::of(&mut old);
    let mut present = Vec::new();
    backup.zip().by_name("workbench.mc.gz").unwrap().read_to_end(&mut present).unwrap();
    assert_eq!((lifescope_core::format::Pattern::read(&present).unwrap().generation, &backup.loss), (8, &None));

    let mut new = backup.imported();
    assert!(new.shows("Imported 2 worlds and 1 pattern for the shelf"));
    for driver in [&mut old, &mut new] {
        driver.act(backup.opening());
        assert!(driver.shows("you already had 3") && driver.get::<Storage>().store.shelf().len() == 1);
    }
    assert_eq!(new.gallery(), old.gallery());
    new.click("Workbench");
    for driver in [&mut old, &mut new] {
        driver.act(PlaybackAction::GoTo(4.into()));
    }
    assert!(new.cells() == old.cells() && new.cells().len() == 6);
}

#[test]
fn a_backup_holds_the_work_that_the_store_refuses() {
    let mut driver = TestDriver::open(EMPTY);
    driver.act(file("stored.rle", "5o!"));
    driver.act(file("edited.rle", "o!"));
    driver.disk.borrow_mut().changes_left = Some(0);
    driver.dot(3, 3);
    driver.act(file("closed.rle", "3o!"));
    driver.act(Command::CloseTab);
    driver.act(file("new.rle", "4o!"));
    driver.act(Command::SelectAll);
    driver.act(Command::Shelve);
    assert!(driver.shows("is not saved yet: the disk is full"));

    let backup = Backup::of(&mut driver);
    let other = backup.imported();
    let expected = [("closed", 3), ("edited", 2), ("new", 4), ("stored", 5)].map(|(name, n)| (name.to_owned(), n));
    assert_eq!(populations(&other), expected);
    assert_eq!((other.get::<Storage>().store.shelf().len(), backup.loss), (1, None));
}

#[test]
fn a_backup_says_what_it_could_not_read_and_has_no_empty_entries() {
    type Trouble = fn(&TestDriver);
    let troubles: [(Trouble, &str); 4] = [
        (|driver| driver.disk.borrow_mut().failing_reads = Some(FailingReads::Everything), "all that is not open"),
        (|driver| driver.disk.borrow_mut().failing_reads = Some(FailingReads::Containing(".json")), "the disk is busy"),
        (
            |driver| driver.disk.borrow_mut().failing_reads = Some(FailingReads::Containing(".gz")),
            "state of \"closed\"",
        ),
        (|driver| driver.disk.borrow_mut().entries.retain(|name, _| !name.ends_with(".gz")), "state of \"closed\""),
    ];
    for (cause_trouble, words) in troubles {
        let mut driver = TestDriver::open(EMPTY);
        driver.act(file("closed.rle", "5o!"));
        driver.act(file("open.rle", "3o!"));
        cause_trouble(&driver);
        let backup = Backup::of(&mut driver);
        assert!(backup.loss.as_ref().is_some_and(|loss| loss.contains(words)), "{:?}", backup.loss);
        let mut zip = backup.zip();
        assert!((0..zip.len()).all(|index| zip.by_index(index).unwrap().size() > 0));
        assert_eq!(populations(&backup.imported()), [("open".to_owned(), 3)]);
    }
}

#[test]
fn an_import_that_the_store_refuses_says_so_and_can_be_made_again() {
    let backup = Backup::of(&mut TestDriver::on_fixture("store-v2"));
    let mut driver = TestDriver::open(EMPTY);
    driver.disk.borrow_mut().changes_left = Some(0);
    driver.act(backup.opening());
    assert!(driver.shows("Cannot store 3 of the zip's 3 items: the disk is full") && !driver.shows("Imported"));
    driver.disk.borrow_mut().mend();
    driver.act(backup.opening());
    assert!(driver.shows("Imported 2 worlds") && driver.gallery().len() == 2);
}

#[test]
fn a_backup_brings_scripts_once_and_without_their_keys_or_folders() {
    let mut old = TestDriver::on_fixture("store-v2-scripts");
    let backup = Backup::of(&mut old);
    let mut new = backup.imported();
    new.act(backup.opening());
    let scripts =
        |driver: &TestDriver| Vec::from_iter(driver.get::<Storage>().store.scripts().map(|(_, script)| script.clone()));
    let wanted = lifescope_world::store::KeptScript { key: None, folder: None, ..scripts(&old).remove(0) };
    assert_eq!(scripts(&new.relaunch()), [wanted]);
}
