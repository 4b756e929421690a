//! What is kept between visits: settings, worlds, tabs, the shelf, imported rules and finds, as named entries that a
//! platform stores.
//!
//! A world is its card, and the entries of cells that the card names. Those are written first and never changed, so
//! replacing the card is the one step that counts. An entry that cannot be read is set aside, and never written over.

pub(crate) mod archive;
mod card;
mod entry;
pub(crate) mod finds;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod rules;
mod settings;
mod shelf;
mod tabs;
#[cfg(test)]
pub(crate) mod tests;
mod transaction;
mod world;

pub(crate) use self::card::{Card, StoredCard};
pub(crate) use self::entry::{EntryId, Unreadable};
use self::entry::{decode, write};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::folder::Folder;
pub(crate) use self::rules::ImportedRule;
pub(crate) use self::settings::Settings;
pub(crate) use self::shelf::ShelfItem;
pub(crate) use self::tabs::{StoredTab, TabList};
use self::transaction::Outbox;
pub(crate) use self::transaction::{Entries, Outcome, StoreChange, Transaction};
pub(crate) use self::world::{Packed, Stored, UnpackError, Unpacked, pack, unpack};
use crate::analysis::SearchRecord;
use crate::rule::Rule;

const SETTINGS: &str = "settings.json";
const TABS: &str = "tabs.json";

/// The entries as this window knows them. Each method also lists what the platform must do to match.
#[derive(Default)]
pub(crate) struct Store {
    settings: Settings,
    tabs: Option<TabList>,
    /// The latest first. Only what the platform has confirmed is here.
    worlds: Vec<StoredCard>,
    /// Rises whenever `worlds` changes.
    edition: u64,
    shelf: Vec<(EntryId, ShelfItem)>,
    /// By name.
    rules: Vec<(EntryId, ImportedRule)>,
    /// Rises whenever a rule is added.
    rules_edition: u64,
    outbox: Outbox,
}

impl Store {
    /// Of the entries whose names end in `.json`. `visit` names this launch, for whatever has to be set aside.
    pub(crate) fn open(entries: Entries, visit: &EntryId) -> (Self, Option<Unreadable>) {
        let (mut store, mut trouble) = (Self::default(), None);
        for (name, bytes) in entries {
            let read = match (EntryId::of_entry(&name, "world-"), EntryId::of_entry(&name, "shelf-")) {
                (Some(id), _) => StoredCard::decode(id, bytes).map(|card| store.worlds.push(card)),
                (_, Some(id)) => decode(&bytes).map(|item| store.shelf.push((id, item))),
                _ if let Some(id) = EntryId::of_entry(&name, "rule-") => {
                    decode(&bytes).map(|rule| store.rules.push((id, rule)))
                }
                _ if name == SETTINGS => decode(&bytes).map(|settings: Settings| store.settings = settings.made_sane()),
                _ if name == TABS => decode(&bytes).map(|tabs| store.tabs = Some(tabs)),
                _ => Ok(()),
            };
            if let Err(why) = read {
                store.set_aside(name, visit);
                trouble = Some(why);
            }
        }
        store.worlds.sort_by_key(|world| std::cmp::Reverse(world.card.saved_at));
        store.shelf.sort_by(|a, b| a.0.cmp(&b.0));
        store.sort_rules();
        (store, trouble)
    }

    fn set_aside(&mut self, name: String, visit: &EntryId) {
        let change = StoreChange::Rename { to: format!("{name}.set-aside-{}", visit.0), name: name.clone() };
        self.outbox.add(name, true, None, vec![change]);
    }

    fn write(&mut self, name: String, content: &impl serde::Serialize) {
        self.outbox.add(name.clone(), true, None, vec![write(name, content)]);
    }

    pub(crate) fn has_transactions(&self) -> bool {
        self.outbox.has_ready()
    }

    /// For the platform, which answers each with [`Store::note`].
    pub(crate) fn take_transactions(&mut self) -> Vec<Transaction> {
        self.outbox.take_ready()
    }

    pub(crate) fn note(&mut self, number: u64, outcome: &Outcome) {
        for change in self.outbox.note(number, outcome).into_iter().flat_map(|made| made.changes) {
            let (StoreChange::Write { name, .. } | StoreChange::Remove { name } | StoreChange::Rename { name, .. }) =
                &change;
            let Some(id) = EntryId::of_entry(name, "world-") else { continue };
            self.worlds.retain(|world| world.id != id);
            if let StoreChange::Write { bytes, .. } = change
                && let Ok(world) = StoredCard::decode(id, bytes)
            {
                self.worlds
                    .insert(self.worlds.partition_point(|later| later.card.saved_at > world.card.saved_at), world);
            }
            self.edition += 1;
        }
    }

    pub(crate) fn is_up_to_date(&self) -> bool {
        self.outbox.is_empty()
    }

    /// Why something has not been stored, until [`Store::retry`] has worked. An open world's own are not counted.
    pub(crate) fn failure(&self) -> Option<&str> {
        self.outbox.failure()
    }

    pub(crate) fn retry(&mut self) {
        self.outbox.retry();
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn keep_settings(&mut self, settings: &Settings) {
        if self.settings != *settings {
            self.settings = settings.clone();
            self.write(SETTINGS.to_owned(), settings);
        }
    }

    /// Of the window that last changed its own.
    pub(crate) fn tabs(&self) -> Option<&TabList> {
        self.tabs.as_ref()
    }

    pub(crate) fn keep_tabs(&mut self, tabs: TabList) {
        self.write(TABS.to_owned(), &tabs);
        self.tabs = Some(tabs);
    }

    pub(crate) fn worlds(&self) -> &[StoredCard] {
        &self.worlds
    }

    pub(crate) fn edition(&self) -> u64 {
        self.edition
    }

    pub(crate) fn world(&self, id: &EntryId) -> Option<&StoredCard> {
        self.worlds.iter().find(|world| world.id == *id)
    }

    /// Whether a change to the world is on its way. One that has failed is not.
    pub(crate) fn is_writing(&self, id: &EntryId) -> bool {
        self.outbox.is_sending(&id.card_entry())
    }

    /// Tries again until it has worked.
    pub(crate) fn keep_world(&mut self, packed: Packed) {
        self.outbox.add(packed.stored.card.id.card_entry(), true, Some(packed.replaces), packed.changes);
    }

    /// For an open world, which is better packed anew than retried. Gives the transaction's number.
    pub(crate) fn try_to_keep_world(&mut self, packed: Packed) -> u64 {
        self.outbox.add(packed.stored.card.id.card_entry(), false, Some(packed.replaces), packed.changes)
    }

    /// With a time, the world can still be brought back, until it is removed.
    pub(crate) fn mark_deleted(&mut self, world: &StoredCard, deleted_at: Option<u64>) {
        let (name, card) = (world.id.card_entry(), Card { deleted_at, ..world.card.clone() });
        self.outbox.add(name.clone(), true, Some(Some(world.bytes.clone())), vec![write(name, &card)]);
    }

    /// For good, unless another window has changed it.
    pub(crate) fn remove_world(&mut self, world: &StoredCard) {
        let (name, parts) = (world.id.card_entry(), world.parts());
        let changes =
            [&name].into_iter().chain(parts.names()).map(|name| StoreChange::Remove { name: name.clone() }).collect();
        self.outbox.add(name, false, Some(Some(world.bytes.clone())), changes);
    }

    /// For a world whose cells turn out to be damaged. They stay where they are.
    pub(crate) fn set_world_aside(&mut self, id: &EntryId, visit: &EntryId) {
        self.set_aside(id.card_entry(), visit);
    }

    pub(crate) fn shelf(&self) -> &[(EntryId, ShelfItem)] {
        &self.shelf
    }

    pub(crate) fn shelve(&mut self, id: EntryId, item: ShelfItem) {
        self.write(id.shelf_entry(), &item);
        self.shelf.push((id, item));
    }

    pub(crate) fn unshelve(&mut self, id: &EntryId) {
        self.shelf.retain(|(known, _)| known != id);
        self.outbox.add(id.shelf_entry(), true, None, vec![StoreChange::Remove { name: id.shelf_entry() }]);
    }

    pub(crate) fn rules(&self) -> &[(EntryId, ImportedRule)] {
        &self.rules
    }

    pub(crate) fn rules_edition(&self) -> u64 {
        self.rules_edition
    }

    /// Gives the other rule of that name, if it takes the place of one.
    pub(crate) fn keep_rule(&mut self, id: EntryId, rule: ImportedRule) -> Option<ImportedRule> {
        let namesake = self.rules.iter().position(|(_, known)| known.name == rule.name);
        let (id, old) = namesake.map(|at| self.rules.remove(at)).map_or((id, None), |(id, old)| (id, Some(old)));
        self.write(id.rule_entry(), &rule);
        let old = old.filter(|old| *old != rule);
        self.rules.push((id, rule));
        self.rules_edition += 1;
        self.sort_rules();
        old
    }

    pub(crate) fn forget_rule(&mut self, id: &EntryId) -> Option<ImportedRule> {
        self.outbox.add(id.rule_entry(), true, None, vec![StoreChange::Remove { name: id.rule_entry() }]);
        self.rules.extract_if(.., |(known, _)| known == id).next().map(|(_, rule)| rule)
    }

    /// Not retried if it fails: the search would find the same again.
    pub(crate) fn keep_finds(&mut self, rule: &Rule, search: SearchRecord) {
        self.outbox.add(finds::entry_name(rule), false, None, vec![finds::write(rule, search)]);
    }

    pub(crate) fn set_finds_aside(&mut self, rule: &Rule, visit: &EntryId) {
        self.set_aside(finds::entry_name(rule), visit);
    }

    fn sort_rules(&mut self) {
        self.rules.sort_by(|a, b| a.1.name.cmp(&b.1.name));
    }
}
