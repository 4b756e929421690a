use std::collections::BTreeMap;
use std::time::Duration;

use super::*;
use crate::format::Pattern;

type Disk = BTreeMap<String, Vec<u8>>;

fn id(number: u64) -> EntryId {
    EntryId::new(Duration::from_secs(number), 7)
}

fn open(disk: &Disk) -> (Store, Option<Unreadable>) {
    Store::open(disk.clone().into_iter().filter(|(name, _)| Store::reads_at_start(name)).collect(), &id(0))
}

fn sync(store: &mut Store, disk: &mut Disk) {
    for change in store.take_changes() {
        match change {
            StoreChange::Write { name, bytes } => drop(disk.insert(name, bytes.to_vec())),
            StoreChange::Remove { name } => drop(disk.remove(&name)),
            StoreChange::Rename { name, to } => {
                disk.remove(&name).into_iter().for_each(|bytes| drop(disk.insert(to.clone(), bytes)))
            }
        }
    }
}

fn card(saved_at: u64) -> Card {
    Card { name: None, saved_at, generation: "0".into(), population: "0".into(), view: String::new() }
}

/// What people have stored must open for ever: add fixtures, and never change one.
#[test]
fn a_version_1_store_opens_whole() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/store-v1")).unwrap();
    let entry =
        |file: std::fs::DirEntry| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap());
    let disk: Disk = folder.map(|file| entry(file.unwrap())).collect();
    let (store, trouble) = open(&disk);
    assert_eq!((trouble, store.settings().theme().name, store.settings().memory_megabytes), (None, "Ember", 256));
    let [(world, card)] = store.worlds() else { panic!() };
    let pattern = Pattern::read(&disk[&world.cells_entry()]).unwrap();
    assert_eq!(
        (pattern.generation.to_string(), pattern.cells.population().to_string()),
        (card.generation.clone(), card.population.clone())
    );
    assert!(card.view.parse::<crate::picture::SavedView>().is_ok() && pattern.name() == Some("Glider"));
    assert_eq!(store.shelf()[0].1.pattern().cells.population(), 5);
}

#[test]
fn two_windows_keep_each_others_work_and_only_the_oldest_worlds_are_dropped() {
    let mut disk = Disk::new();
    let (mut first, mut second) = (open(&disk).0, open(&disk).0);
    for (store, number) in [(&mut first, 1), (&mut second, 2)] {
        store.keep_world(&id(number), card(number), Some(vec![number as u8].into()));
        store.shelve(id(number), ShelfItem::new(Pattern::default()).unwrap());
        sync(store, &mut disk);
    }
    let mut third = open(&disk).0;
    assert_eq!((third.worlds().len(), &third.worlds()[0].0, third.shelf().len()), (2, &id(2), 2));
    (3..=MOST_WORLDS as u64 + 1)
        .for_each(|number| third.keep_world(&id(number), card(number), Some(Default::default())));
    sync(&mut third, &mut disk);
    assert!(!disk.contains_key(&id(1).cells_entry()) && disk[&id(2).cells_entry()] == [2]);
}

#[test]
fn what_is_damaged_or_newer_is_set_aside_and_never_written_over() {
    for (text, why) in
        [("{\"version\": 1, \"cont", Unreadable::Damaged), ("{\"version\": 2, \"content\": []}", Unreadable::Newer)]
    {
        let mut disk = Disk::from([(SETTINGS.to_owned(), text.into())]);
        let (mut store, trouble) = open(&disk);
        store.keep_settings(&Settings { trails: false, ..Settings::default() });
        sync(&mut store, &mut disk);
        assert!(trouble == Some(why) && disk.values().any(|bytes| bytes == text.as_bytes()));
        assert!(matches!(open(&disk), (store, None) if !store.settings().trails));
    }
}
