//! Two stores change one entry, and neither has heard of the other's change.

use lifescope_analysis::Search;

use super::testing::MockDisk;
use super::{EntryFilter, EntryId, KeptScript, Settings, Store, StoreMerge, finds};

impl MockDisk {
    /// Carries out the store's transactions, and reads the index whenever it asks for that.
    fn serve(&mut self, store: &mut Store) {
        self.sync(store);
        while store.is_index_stale() {
            store.mark_index_fresh();
            store.take_index(self.read(&store.index_filter()));
            self.sync(store);
        }
        assert!(store.is_up_to_date());
    }

    fn two_stores(&self) -> [Store; 2] {
        [self.open().0, self.open().0]
    }
}

fn search_of(soups: u64) -> Search {
    let mut search = Search::for_window(&"B36/S23".parse().unwrap()).unwrap();
    search.run(soups);
    search
}

#[test]
fn the_longer_of_two_searches_is_kept_whichever_is_stored_last() {
    let (short, long) = (search_of(5), search_of(40));
    for (earlier, later) in [(&short, &long), (&long, &short)] {
        let mut disk = MockDisk::default();
        let [mut first, mut second] = disk.two_stores();
        first.keep_finds(earlier);
        disk.serve(&mut first);
        second.keep_finds(later);
        disk.serve(&mut second);
        second.keep_finds(&search_of(6));
        disk.serve(&mut second);
        let entries = disk.read(&EntryFilter::Prefix("finds-".to_owned())).entries;
        assert_eq!(finds::read(&long.soups.rule, &entries), Ok(Some(long.record())));
        assert_eq!(second.take_merges().len(), usize::from(later.soups_run() == 5));
    }
}

#[test]
fn finds_that_a_newer_version_stores_during_a_search_are_left_alone() {
    let mut disk = MockDisk::default();
    let (mut store, _) = disk.open();
    let search = search_of(5);
    disk.entries.insert(finds::entry_name(&search.soups.rule), r#"{"version": 99, "content": 0}"#.into());
    let before = disk.entries.clone();
    store.keep_finds(&search);
    disk.serve(&mut store);
    assert_eq!((&disk.entries, store.newer_count()), (&before, 1));
}

#[test]
fn each_window_keeps_the_settings_that_it_has_changed() {
    let mut disk = MockDisk::default();
    let [mut first, mut second] = disk.two_stores();
    first.keep_settings(&Settings { trails: false, recent_files: vec!["a".to_owned()], ..Settings::default() });
    disk.serve(&mut first);
    second.keep_settings(&Settings { speed: 60.0, recent_files: vec!["b".to_owned()], ..Settings::default() });
    disk.sync(&mut second);
    assert!(!second.is_up_to_date(), "quitting has to wait for the second try");
    disk.serve(&mut second);
    let recent_files = vec!["b".to_owned(), "a".to_owned()];
    assert_eq!(*disk.open().0.settings(), Settings { trails: false, speed: 60.0, recent_files, ..Settings::default() });
}

fn script(name: &str, text: &str) -> KeptScript {
    KeptScript { name: name.to_owned(), text: text.to_owned(), ..KeptScript::default() }
}

/// What is stored, by name, once each window has changed or deleted one script, and what the second has merged.
fn scripts_after(changes: [Option<KeptScript>; 2]) -> (Vec<KeptScript>, Vec<StoreMerge>) {
    let id = EntryId::new(std::time::Duration::from_secs(1), 7);
    let mut disk = MockDisk::default();
    let (mut maker, _) = disk.open();
    maker.keep_script(id.clone(), script("Old", "old"));
    disk.serve(&mut maker);
    let mut stores = disk.two_stores();
    for (store, change) in stores.iter_mut().zip(changes) {
        if let Some(script) = change {
            store.keep_script(id.clone(), script);
        } else {
            store.forget_script(&id);
        }
        disk.serve(store);
    }
    let (later, _) = disk.open();
    assert!(later.scripts().eq(stores[1].scripts()));
    let mut scripts = Vec::from_iter(later.scripts().map(|(_, script)| script.clone()));
    scripts.sort_by(|a, b| a.name.cmp(&b.name));
    (scripts, stores[1].take_merges())
}

#[test]
fn two_texts_of_one_script_are_both_kept() {
    let (scripts, merges) = scripts_after([Some(script("Old", "first")), Some(script("Old", "second"))]);
    assert_eq!(scripts, [script("Old", "first"), script("Old (copy)", "second")]);
    assert!(matches!(merges[..], [StoreMerge::ScriptCopied { .. }]));
}

#[test]
fn a_new_text_outlasts_another_window_renaming_or_deleting_the_script() {
    let edited = || Some(script("Old", "new"));
    assert_eq!(scripts_after([edited(), Some(script("New", "old"))]), (vec![script("New", "new")], vec![]));
    assert_eq!(scripts_after([edited(), None]).0, [script("Old", "new")]);
    assert_eq!(scripts_after([None, edited()]).0, [script("Old", "new")]);
}
