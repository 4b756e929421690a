use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::transaction::Bytes;
use super::*;
use crate::document::History;
use crate::engine::memory::DEFAULT_LIMIT;
use crate::format::Pattern;
use crate::task::finish;

/// Stands in for a platform.
#[derive(Clone, Default)]
pub struct Disk {
    pub entries: BTreeMap<String, Bytes>,
    /// Writes fail once there have been so many more changes.
    pub changes_left: Option<usize>,
}

impl Disk {
    pub fn of_fixture(name: &str) -> Self {
        let folder = std::fs::read_dir(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let entry = |file: std::fs::DirEntry| {
            (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap().into())
        };
        Self { entries: folder.map(|file| entry(file.unwrap())).collect(), changes_left: None }
    }

    pub fn read(&self, prefix: &str, suffix: &str) -> Entries {
        self.entries
            .clone()
            .into_iter()
            .filter(|(name, _)| name.starts_with(prefix) && name.ends_with(suffix))
            .collect()
    }

    pub fn carry_out(&mut self, transaction: &Transaction) -> Outcome {
        if transaction.condition.as_ref().is_some_and(|(name, bytes)| self.entries.get(name) != bytes.as_ref()) {
            return Outcome::Conflict;
        }
        for change in transaction.changes.iter().cloned() {
            let is_broken = self.changes_left == Some(0);
            self.changes_left = self.changes_left.map(|left| left.saturating_sub(1));
            match change {
                StoreChange::Remove { .. } if is_broken => {}
                _ if is_broken => return Outcome::Failed("the disk is full".to_owned()),
                StoreChange::Write { name, bytes } => drop(self.entries.insert(name, bytes)),
                StoreChange::Remove { name } => drop(self.entries.remove(&name)),
                StoreChange::Rename { name, to } => {
                    drop(self.entries.remove(&name).map(|bytes| self.entries.insert(to, bytes)))
                }
            }
        }
        Outcome::Done
    }

    fn open(&self) -> (Store, Option<Unreadable>) {
        Store::open(self.read("", ".json"), &id(0))
    }

    fn sync(&mut self, store: &mut Store) {
        while store.has_transactions() {
            for transaction in store.take_transactions() {
                store.note(transaction.number, &self.carry_out(&transaction));
            }
        }
    }

    fn unpack(&self, id: &EntryId) -> Unpacked {
        finish(unpack(id.clone(), &self.read(&id.world_prefix(), ""), DEFAULT_LIMIT)).unwrap()
    }

    /// Those of the gallery, the latest first.
    pub fn worlds(&self) -> Vec<History> {
        let store = self.open().0;
        store.worlds().iter().filter(|world| world.is_listed()).map(|world| self.unpack(&world.id).history).collect()
    }
}

fn id(number: u64) -> EntryId {
    EntryId::new(Duration::from_secs(number), 7)
}

fn packed(rle: &str, id: EntryId, old: Option<&Stored>) -> Packed {
    finish(pack(&History::of(Pattern::read(rle.as_bytes()).unwrap()), id, old, Card::default(), rle.len() as u32))
        .unwrap()
}

fn assert_is_version_1_fixture(disk: &Disk) -> Unpacked {
    let (store, trouble) = disk.open();
    assert_eq!((trouble, store.settings().theme().name, store.settings().memory_megabytes), (None, "Ember", 256));
    let [StoredCard { id, card, .. }] = store.worlds() else { panic!() };
    let world = disk.unpack(id);
    let History { present, description, .. } = &world.history;
    assert_eq!(
        (present.generation, present.cells.population(), description.name.as_deref()),
        (1 << 60, 5.into(), Some("Glider"))
    );
    assert!(
        world.is_whole && card.view.parse::<crate::picture::SavedView>().is_ok() && card.saved_at == 1_798_190_000_000
    );
    assert_eq!(store.shelf()[0].1.pattern().cells.population(), 5);
    world
}

/// What people have stored must open for ever: add fixtures, and never change one.
#[test]
fn a_version_1_store_opens_whole_wherever_its_migration_is_killed() {
    let mut has_migrated = Vec::new();
    for changes in 0..4 {
        let mut disk = Disk { changes_left: Some(changes), ..Disk::of_fixture("store-v1") };
        let (Unpacked { history, stored, .. }, mut store) = (assert_is_version_1_fixture(&disk), disk.open().0);
        // With its present written anew, as when it has been edited.
        let mut anew = History::of(history.present.pattern(history.description.clone()));
        anew.furthest += 1;
        store.keep_world(
            finish(pack(&anew, stored.card.id.clone(), Some(&stored), stored.card.card.clone(), 1)).unwrap(),
        );
        disk.sync(&mut store);
        has_migrated.push(assert_is_version_1_fixture(&disk).stored.card.card.rule == "B3/S23");
    }
    assert_eq!(has_migrated, [false, false, true, true]);
}

#[test]
fn a_version_2_store_opens_whole() {
    let disk = Disk::of_fixture("store-v2");
    let ((store, trouble), worlds) = (disk.open(), disk.worlds());
    let tabs = store.tabs().unwrap();
    assert_eq!((trouble, tabs.tabs.len(), tabs.active, store.shelf().len(), worlds.len()), (None, 2, 0, 1, 2));
    let History { start, edits, present, furthest, description } =
        disk.unpack(tabs.tabs[0].world.as_ref().unwrap()).history;
    let edits = Vec::from_iter(edits.iter().map(|edit| (edit.generation, edit.cells.population())));
    assert_eq!((start.cells.population(), edits), (5.into(), vec![(0, 5.into()), (4, 6.into())]));
    assert_eq!((present.generation, furthest, description.name.as_deref()), (8, 8, Some("Workbench")));
}

#[test]
fn a_window_never_writes_over_what_another_has_stored() {
    let (mut disk, first) = (Disk::default(), packed("o!", id(1), None));
    let mut stores = [disk.open().0, disk.open().0];
    stores[0].keep_world(first.clone());
    disk.sync(&mut stores[0]);
    for (store, rle) in stores.iter_mut().zip(["2o!", "10o!"]) {
        store.keep_world(packed(rle, id(1), Some(&first.stored)));
        store.remove_world(&first.stored.card);
        disk.sync(store);
    }
    assert_eq!((disk.worlds()[0].present.cells.population(), disk.entries.len()), (2.into(), 2));
}

#[test]
fn a_folder_keeps_to_conditions_and_knows_of_other_windows() {
    let place = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Folder::new(place.path().join("new")));
    assert_eq!((first.has_other_windows(), second.has_other_windows()), (false, true));
    let mut store = Store::default();
    store.keep_world(packed("o!", id(1), None));
    let [transaction] = &store.take_transactions()[..] else { panic!() };
    assert_eq!((first.carry_out(transaction), second.carry_out(transaction)), (Outcome::Done, Outcome::Conflict));
    assert_eq!((second.read("", "").unwrap().len(), second.read("world-", ".json").unwrap().len()), (2, 1));
}

#[test]
fn what_is_damaged_or_newer_is_set_aside_and_never_written_over() {
    for (text, why) in
        [("{\"version\": 1, \"cont", Unreadable::Damaged), ("{\"version\": 3, \"content\": []}", Unreadable::Newer)]
    {
        let mut disk = Disk { entries: [(SETTINGS.to_owned(), Arc::new(text.into()))].into(), changes_left: Some(0) };
        let (mut store, trouble) = disk.open();
        store.keep_settings(&Settings { trails: false, ..Settings::default() });
        disk.sync(&mut store);
        assert!(store.failure().is_some());
        disk.changes_left = None;
        store.retry();
        disk.sync(&mut store);
        assert!(
            trouble == Some(why)
                && store.failure().is_none()
                && disk.entries.values().any(|bytes| **bytes == text.as_bytes())
        );
        assert!(matches!(disk.open(), (store, None) if !store.settings().trails));
    }
}

#[test]
fn any_zip_of_patterns_is_imported_and_a_broken_one_is_refused() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in
        [("a/Row.RLE", "7o!"), ("a/.DS_Store", "?"), ("ReadMe.txt", "Enjoy"), ("notes.rle", "x = 1, y = 1\n?")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    let bytes = zip.finish().unwrap().into_inner();
    let imported = finish(archive::import(&bytes, Default::default(), DEFAULT_LIMIT)).unwrap();
    let ([(row, _)], [(skipped, _)]) = (&imported.worlds[..], &imported.skipped[..]) else { panic!() };
    assert_eq!(
        (row.description.name.as_deref(), row.present.cells.population(), &skipped[..]),
        (Some("Row"), 7.into(), "notes.rle")
    );
    assert!(finish(archive::import(&bytes[..bytes.len() / 2], Default::default(), DEFAULT_LIMIT)).is_err());
}
