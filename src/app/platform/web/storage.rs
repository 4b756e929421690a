//! Keeps the store in the browser. web/storage.js is the other side.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::app::Host;
use crate::app::action::Actions;
use crate::app::storage::{Answered, Read, SaveStatus, Storage};
use crate::store::{Entries, Outcome, StoreChange, TabList, Transaction};

#[wasm_bindgen(js_namespace = lifescopeStorage)]
extern "C" {
    fn read(prefix: &str, suffix: &str, on_entry: &Closure<dyn Fn(String, Vec<u8>)>, on_end: JsValue);
    fn write(name: &str, bytes: &[u8]);
    fn remove(name: &str);
    fn rename(name: &str, to: &str);
    fn commit(guarded: Option<&str>, expected: Option<Vec<u8>>, on_end: JsValue);
    fn join(on_joined: JsValue);
    #[wasm_bindgen(js_name = ownTabs)]
    fn own_tabs() -> String;
    #[wasm_bindgen(js_name = keepOwnTabs)]
    fn keep_own_tabs(json: &str, has_unsaved_work: bool);
}

fn read_entries(prefix: &str, suffix: &str, take: impl FnOnce(Result<Entries, String>) + 'static) {
    let entries = Rc::new(RefCell::new(Vec::new()));
    let collected = entries.clone();
    let on_entry = Rc::new(Closure::new(move |name, bytes| collected.borrow_mut().push((name, Arc::new(bytes)))));
    let kept_until_the_end = on_entry.clone();
    let on_end = move |failure: Option<String>| {
        drop(kept_until_the_end);
        take(failure.map_or_else(|| Ok(entries.take()), Err));
    };
    read(prefix, suffix, &on_entry, Closure::once_into_js(on_end));
}

/// Without storage the app still runs, and says so when it first has something to save.
pub(super) fn open(start: fn(Host)) {
    join(Closure::once_into_js(move |has_other_windows: bool| {
        read_entries("", ".json", move |entries| {
            let own_tabs = TabList::from_bytes(own_tabs().as_bytes());
            start(Host { entries: entries.unwrap_or_default(), own_tabs, has_other_windows, ..default() });
        });
    }));
}

pub(super) fn pass_on(mut storage: ResMut<Storage>, actions: Res<Actions>) {
    if storage.has_requests() {
        storage.store.take_transactions().into_iter().for_each(|transaction| send(transaction, actions.clone()));
        for Read { prefix, answer } in storage.reads.drain(..) {
            read_entries(&prefix, "", move |entries| drop(answer.send(entries)));
        }
    }
    if storage.is_changed() {
        keep_own_tabs(&String::from_utf8_lossy(&storage.tabs.to_bytes()), storage.status != SaveStatus::Saved);
    }
}

fn send(Transaction { number, condition, changes }: Transaction, actions: Actions) {
    for change in changes {
        match change {
            StoreChange::Write { name, bytes } => write(&name, &bytes),
            StoreChange::Remove { name } => remove(&name),
            StoreChange::Rename { name, to } => rename(&name, &to),
        }
    }
    let on_end = move |is_made: bool, failure: Option<String>| {
        let outcome = failure.map_or(if is_made { Outcome::Done } else { Outcome::Conflict }, Outcome::Failed);
        actions.post(Answered { number, outcome });
    };
    let (guarded, expected) = condition.unzip();
    commit(guarded.as_deref(), expected.flatten().map(|bytes| bytes.to_vec()), Closure::once_into_js(on_end));
}
