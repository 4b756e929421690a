//! Keeps the store in the browser. web/storage.js is the other side.

use std::cell::RefCell;
use std::rc::Rc;

use bevy::prelude::*;
use lifescope_world::store::{
    EntryFilter, RetrievedEntries, StoreChange, StoreTransaction, TabList, TransactionOutcome, UnreadEntry,
};
use wasm_bindgen::prelude::*;

use crate::PlatformInfo;
use crate::action::Actions;
use crate::storage::{SaveStatus, Storage, StoreChangedElsewhere, StoreRead, TransactionAnswered};

/// Gets a name, and the bytes or why they cannot be read.
type OnEntry = dyn Fn(String, Vec<u8>, Option<String>);

#[wasm_bindgen(js_namespace = lifescopeStorage)]
extern "C" {
    fn read(prefix: &str, is_wanted: &Closure<dyn Fn(String) -> bool>, on_entry: &Closure<OnEntry>, on_end: JsValue);
    fn write(name: &str, bytes: &[u8]);
    fn remove(name: &str);
    fn rename(name: &str, to: &str);
    fn commit(guarded: Option<&str>, expected: Option<Vec<u8>>, tells_others: bool, on_end: JsValue);
    #[wasm_bindgen(js_name = watch)]
    fn watch_other_pages(on_change: &Closure<dyn Fn()>);
    fn join(on_joined: JsValue);
    #[wasm_bindgen(js_name = ownTabs)]
    fn own_tabs() -> String;
    #[wasm_bindgen(js_name = keepOwnTabs)]
    fn keep_own_tabs(json: &str);
    #[wasm_bindgen(js_name = setUnsaved)]
    fn set_unsaved(has_unsaved_work: bool);
}

fn read_entries(filter: EntryFilter, take: impl FnOnce(RetrievedEntries) + 'static) {
    let retrieved = Rc::new(RefCell::new(RetrievedEntries::default()));
    let collected = retrieved.clone();
    let on_entry = Closure::new(move |name, bytes: Vec<u8>, failure: Option<String>| match failure {
        None => collected.borrow_mut().entries.push((name, bytes.into())),
        Some(cause) => collected.borrow_mut().unread.push(UnreadEntry { name, cause }),
    });
    let prefix = match &filter {
        EntryFilter::Index | EntryFilter::IndexWith(_) => String::new(),
        EntryFilter::Prefix(prefix) => prefix.clone(),
    };
    let callbacks = Rc::new((Closure::new(move |name: String| filter.includes(&name)), on_entry));
    let kept_until_the_end = callbacks.clone();
    let on_end = move |failure: Option<String>| {
        drop(kept_until_the_end);
        take(failure.map_or_else(|| retrieved.take(), RetrievedEntries::failed));
    };
    let (is_wanted, on_entry) = &*callbacks;
    read(&prefix, is_wanted, on_entry, Closure::once_into_js(on_end));
}

pub(super) fn open(start: fn(PlatformInfo)) {
    join(Closure::once_into_js(move |has_other_windows: bool| {
        read_entries(EntryFilter::Index, move |index| {
            let own_tabs = TabList::from_bytes(own_tabs().as_bytes());
            start(PlatformInfo { index, own_tabs, has_other_windows, ..default() });
        });
    }));
}

pub(super) fn watch(actions: Actions) {
    let on_change = Closure::new(move || actions.post(StoreChangedElsewhere));
    watch_other_pages(&on_change);
    // The page calls it for as long as it is open.
    on_change.forget();
}

pub(super) fn pass_on(mut storage: ResMut<Storage>, actions: Res<Actions>) {
    if storage.has_requests() {
        for transaction in storage.store.take_transactions() {
            send(transaction, actions.clone());
        }
        for StoreRead { filter, answer } in storage.reads.drain(..) {
            read_entries(filter, answer);
        }
    }
    if storage.is_changed() {
        set_unsaved(storage.status != SaveStatus::Saved);
        if let Some(tabs) = &storage.tabs {
            keep_own_tabs(&String::from_utf8_lossy(&tabs.to_bytes()));
        }
    }
}

fn send(transaction: StoreTransaction, actions: Actions) {
    let tells_others = transaction.concerns_other_windows();
    let StoreTransaction { number, condition, changes } = transaction;
    for change in changes {
        match change {
            StoreChange::Write { name, bytes } => write(&name, &bytes),
            StoreChange::Remove { name } | StoreChange::RemoveUnused { name } => remove(&name),
            StoreChange::Rename { name, to } => rename(&name, &to),
        }
    }
    let on_end = move |is_made: bool, failure: Option<String>| {
        let outcome = failure.map_or(
            if is_made { TransactionOutcome::Done } else { TransactionOutcome::Conflict },
            TransactionOutcome::Failed,
        );
        actions.post_quietly(TransactionAnswered { number, outcome });
    };
    let guarded = condition.as_ref().map(|expected| expected.name.clone());
    let expected = condition.and_then(|expected| expected.bytes).map(|bytes| bytes.to_vec());
    commit(guarded.as_deref(), expected, tells_others, Closure::once_into_js(on_end));
}
