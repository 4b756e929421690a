use crate::link;
use lifescope_core::format::Format;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::named_rules;
use lifescope_core::soup::Soup;
use lifescope_picture::{SavedView, ScreenOffset, Viewpoint};
use std::time::Duration;

use lifescope_core::engine::memory::DEFAULT_LIMIT;
use lifescope_core::format::Pattern;
use lifescope_core::task::finish;

use super::names::SETTINGS;
use super::testing::{FailingReads, MockDisk};
use super::*;
use crate::document::DocumentHistory;

impl MockDisk {
    pub(super) fn sync(&mut self, store: &mut Store) {
        while store.has_transactions() {
            for transaction in store.take_transactions() {
                store.note(transaction.number, &self.carry_out(&transaction));
            }
        }
    }
}

fn id(number: u64) -> EntryId {
    EntryId::new(Duration::from_secs(number), 7)
}

/// Of a document that is this pattern, and has had so many snapshots before.
fn history_of(pattern: Pattern, earlier_snapshots: u64) -> DocumentHistory {
    let mut history = DocumentHistory::of(pattern);
    for snapshot in [&mut history.start, &mut history.present, &mut history.edits[0]] {
        snapshot.id = earlier_snapshots;
    }
    history
}

fn packed(rle: &str, id: EntryId, old: Option<&StoredWorld>) -> PackedWorld {
    let history = history_of(Pattern::read(rle.as_bytes()).unwrap(), rle.len() as u64);
    finish(pack(&history, id, old, WorldCard::default(), rle.len() as u32)).unwrap()
}

fn assert_is_version_1_fixture(disk: &MockDisk) -> UnpackedWorld {
    let (store, trouble) = disk.open();
    assert_eq!((trouble, store.settings().theme().name, store.settings().memory_megabytes), (None, "Ember", 256));
    let [StoredCard { id, card, .. }] = store.worlds() else { panic!() };
    let world = disk.unpack(id);
    let DocumentHistory { present, description, .. } = &world.history;
    assert_eq!(
        (present.generation, present.cells.population(), description.name.as_deref()),
        (1 << 60, 5.into(), Some("Glider"))
    );
    assert!(
        world.is_whole
            && card.view.parse::<lifescope_picture::SavedView>().is_ok()
            && card.saved_at == 1_798_190_000_000
    );
    assert_eq!(store.shelf()[0].1.pattern().cells.population(), 5);
    world
}

/// What people have stored must open for ever: add fixtures, and never change one.
#[test]
fn a_version_1_store_opens_whole_wherever_its_migration_is_killed() {
    let mut has_migrated = Vec::new();
    for changes in 0..4 {
        let mut disk = MockDisk { changes_left: Some(changes), ..MockDisk::of_fixture("store-v1") };
        let UnpackedWorld { history, stored, .. } = assert_is_version_1_fixture(&disk);
        let (mut store, _) = disk.open();
        // With its present written anew, as when it has been edited.
        let mut anew = history_of(history.present.pattern(history.description.clone()), history.present.id + 1);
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
    let disk = MockDisk::of_fixture("store-v2");
    let (store, trouble) = disk.open();
    let worlds = disk.worlds();
    let tabs = store.tabs().unwrap();
    assert_eq!((trouble, tabs.tabs.len(), tabs.active, store.shelf().len(), worlds.len()), (None, 2, 0, 1, 2));
    let DocumentHistory { start, edits, present, furthest, description } =
        disk.unpack(tabs.tabs[0].world.as_ref().unwrap()).history;
    let edits = Vec::from_iter(edits.iter().map(|edit| (edit.generation, edit.cells.population())));
    assert_eq!((start.cells.population(), edits), (5.into(), vec![(0, 5.into()), (4, 6.into())]));
    assert_eq!((present.generation, furthest, description.name.as_deref()), (8, 8, Some("Workbench")));
}

#[test]
fn a_version_2_store_opens_with_its_trash_its_unchanged_file_and_its_draft_of_a_rule() {
    let disk = MockDisk::of_fixture("store-v2-trash");
    let (store, trouble) = disk.open();
    let [drawn, deleted, opened] = store.worlds() else { panic!("{trouble:?}") };
    let draft = drawn.card.rule_draft.as_ref().unwrap();
    assert!(draft.text.contains("0,0,oops") && draft.is_of(disk.worlds()[0].present.rule.file().unwrap()));
    assert!(deleted.is_in_trash() && disk.trash()[0].present.cells.population() == 9);
    assert!(opened.is_listed() && opened.card.ownership() == Ownership::Unchanged);
}

#[test]
fn a_version_2_store_opens_with_its_draft_of_a_puzzle() {
    let disk = MockDisk::of_fixture("store-v2-puzzle-draft");
    let (store, trouble) = disk.open();
    let [world] = store.worlds() else { panic!("{trouble:?}") };
    let draft = world.card.puzzle_draft.as_ref().unwrap();
    assert_eq!((&draft.name[..], &draft.story[..], draft.budget, draft.build.width), ("Square", "Grow a block.", 4, 6));
}

#[test]
fn a_window_never_writes_over_what_another_has_stored() {
    let mut disk = MockDisk::default();
    let first = packed("o!", id(1), None);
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
    let [mut first, mut second] = [(); 2].map(|()| StoreFolder::new(place.path().join("new")));
    assert_eq!((first.has_other_windows(), second.has_other_windows()), (false, true));
    let mut store = Store::default();
    store.keep_world(packed("o!", id(1), None));
    let [transaction] = &store.take_transactions()[..] else { panic!() };
    assert_eq!(
        (first.carry_out(transaction), second.carry_out(transaction)),
        (TransactionOutcome::Done, TransactionOutcome::Conflict)
    );
    assert_eq!((first.has_news(), second.has_news()), (false, true));
    let counts =
        [EntryFilter::Prefix(String::new()), EntryFilter::Index].map(|filter| second.read(&filter).entries.len());
    assert_eq!((counts, second.has_news()), ([2, 1], false));
}

#[test]
fn a_folder_tells_a_failed_read_from_an_entry_that_is_empty_or_gone() {
    let place = tempfile::tempdir().unwrap();
    std::fs::create_dir(place.path().join("tabs.json")).unwrap();
    std::fs::write(place.path().join("settings.json"), "").unwrap();
    let index = StoreFolder::new(place.path().to_owned()).read(&EntryFilter::Index);
    assert_eq!((&index.entries[0].0[..], &index.unread[0].name[..]), ("settings.json", "tabs.json"));
    let in_a_file = StoreFolder::new(place.path().join("settings.json")).read(&EntryFilter::Index);
    assert!(index.failure.is_none() && in_a_file.failure.is_some());
}

#[test]
fn what_is_damaged_is_set_aside_before_anything_takes_its_name() {
    let text = "{\"version\": 1, \"cont";
    let entries = [(SETTINGS.to_owned(), text.as_bytes().to_vec().into())].into();
    let mut disk = MockDisk { entries, changes_left: Some(0), ..MockDisk::default() };
    let (mut store, trouble) = disk.open();
    assert_eq!(trouble, Some(EntryDecodeError::Damaged.into()));
    store.keep_settings(&Settings { trails: false, ..Settings::default() });
    disk.sync(&mut store);
    assert!(store.failure().is_some());
    disk.mend();
    store.retry();
    disk.sync(&mut store);
    assert!(store.failure().is_none() && disk.entries.values().any(|bytes| bytes == text.as_bytes()));
    assert!(matches!(disk.open(), (store, None) if !store.settings().trails && store.set_aside().len() == 1));
}

#[test]
fn what_an_older_version_has_set_aside_comes_back_if_this_one_can_read_it() {
    let item = ShelfItem::new(Pattern::read(b"x = 2, y = 1, rule = Critters\n2o!").unwrap()).unwrap();
    let bytes = super::entry::encode(&item);
    let by_this_version = SetAsideEntry::entry_for("shelf-3.json", &EntryId::default());
    let names = ["shelf-1.json.set-aside-7", "shelf-2.json.set-aside-7", "shelf-2.json", &by_this_version];
    let mut disk =
        MockDisk { entries: names.map(|name| (name.to_owned(), bytes.clone())).into(), ..MockDisk::default() };
    let (mut store, _) = disk.open();
    disk.sync(&mut store);
    let (store, _) = disk.open();
    assert_eq!((store.shelf().len(), store.set_aside().len()), (2, 2));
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

#[test]
fn a_world_of_any_family_comes_back_from_the_store_a_link_and_a_file() {
    const UNLISTED: [&str; 7] = [
        "345/4/5LV:T42,38",
        "R2,C2,S6-9,B7-8|R2,C2,S5-9,B7",
        "NW5,NN1,NE5,WW-1,ME0,EE1,SW5,SS1,SE5,HI3,RS2,RS3,RB2,RB11",
        "WeightedGen,C4,SW0;2;0;1,PW1;1;1;1;1;1;1;1,RS6;7;8,RB4",
        "Typhoon:M30,22",
        "W45:T31,40",
        "BBM:T22,26",
    ];
    let viewpoint = Viewpoint::from_parts(Point::default(), ScreenOffset::ZERO, 3.0).unwrap();
    let view = SavedView { viewpoint, size: ScreenOffset::new(800.0, 600.0) };
    let listed = named_rules().iter().map(|named| named.rule.clone());
    for rule in listed.chain(UNLISTED.map(|rule| rule.parse().unwrap())) {
        let script = "#C [[ PASTET EVERY 2 1 PASTEDELTA 2 0 PASTE o! 1 3 ]]";
        let with_pastes = Pattern::read(format!("{script}\nx = 1, y = 1\no!").as_bytes()).unwrap();
        let cells = Soup { percent: 50, seed: 1 }.cells_in(Rect::centred(7, 7), rule.states()).unwrap();
        let mut universe = Pattern { cells, rule: rule.clone(), ..with_pastes }.to_universe().unwrap();
        universe.advance(3).unwrap();
        let world = Pattern::from(&universe);
        universe.advance(4).unwrap();

        let mut disk = MockDisk::default();
        let (mut store, _) = disk.open();
        store.keep_world(finish(pack(&history_of(world.clone(), 0), id(1), None, WorldCard::default(), 1)).unwrap());
        disk.sync(&mut store);
        let stored = disk.unpack(&id(1)).history;
        assert_eq!(stored.description.notes.pastes[0].first, 1, "the timeline needs those that have landed");
        let link = link::write("", &world, view).unwrap();
        let from_link = link::read(link::fragment_in(&link).unwrap()).unwrap().0;
        let from_file = Pattern::read(world.write(Format::Rle).unwrap().as_bytes()).unwrap();
        for back in [stored.present.pattern(stored.description), from_link, from_file] {
            let mut resumed = back.to_universe().unwrap();
            resumed.advance(4).unwrap();
            assert!(back.rule == rule && resumed.cells() == universe.cells(), "{rule}");
        }
    }
}

fn script_of(text: &str) -> KeptScript {
    KeptScript { name: "Mine".to_owned(), text: text.to_owned(), ..KeptScript::default() }
}

#[test]
fn a_change_to_a_script_that_may_not_be_written_is_reported_as_unsaved() {
    for is_from_newer_version in [false, true] {
        let mut disk = MockDisk::default();
        let (mut store, _) = disk.open();
        store.keep_script(id(1), script_of("old"));
        disk.sync(&mut store);
        let sound = disk.clone();
        if is_from_newer_version {
            disk.entries.insert(id(1).script_entry(), r#"{"version": 99, "content": 0}"#.into());
        } else {
            disk.failing_reads = Some(FailingReads::Containing("script-"));
        }
        store.take_index(disk.read(&store.index_filter()));
        assert!(store.is_up_to_date() && store.failure().is_none());
        store.keep_script(id(1), script_of("new"));
        disk.sync(&mut store);
        assert!(!store.is_up_to_date() && store.failure().is_some());

        disk = sound;
        store.take_index(disk.read(&store.index_filter()));
        disk.sync(&mut store);
        assert!(store.is_up_to_date());
        assert_eq!(disk.open().0.script(&id(1)), Some(&script_of("new")));
    }
}

#[test]
fn a_script_that_the_disk_has_no_room_for_can_be_shortened_or_deleted() {
    for later in [Some(script_of("short")), None] {
        let mut disk = MockDisk { changes_left: Some(0), ..MockDisk::default() };
        let (mut store, _) = disk.open();
        store.keep_script(id(1), script_of("too long"));
        disk.sync(&mut store);
        assert!(store.failure().is_some());
        if let Some(script) = later.clone() {
            store.keep_script(id(1), script);
        } else {
            store.forget_script(&id(1));
        }
        // With no retry, only the later change is on its way.
        disk.mend();
        disk.sync(&mut store);
        assert!(store.is_up_to_date());
        assert_eq!(disk.open().0.script(&id(1)), later.as_ref());
    }
}
