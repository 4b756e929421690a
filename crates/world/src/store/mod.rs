//! What is kept between visits: settings, worlds, tabs, the shelf, imported rules, scripts, puzzles and finds, as named
//! entries that a platform stores.
//!
//! A world is its card, and the entries of cells that the card names. Those are written first and never changed, so
//! replacing the card is the one step that counts. An entry that is damaged is set aside. One that cannot be read for
//! now, or is from a newer version, is left alone.

pub mod archive;
pub mod backup;
mod card;
mod entry;
pub mod finds;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod guarded;
mod index;
mod names;
mod progress;
mod puzzles;
mod retrieval;
mod rules;
mod scripts;
mod set_aside;
mod settings;
mod shelf;
mod tabs;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod transaction;
#[cfg(test)]
mod two_window_tests;
mod world;

use std::collections::BTreeMap;

use lifescope_puzzle::PuzzleKey;

pub use self::card::{Ownership, StoredCard, TRASH_DAYS, WorldCard, WorldDrafts};
pub use self::entry::EntryDecodeError;
use self::entry::write;
#[cfg(not(target_arch = "wasm32"))]
pub use self::folder::StoreFolder;
use self::guarded::GuardedEntry;
pub use self::guarded::StoreMerge;
pub use self::index::StoreTrouble;
pub use self::names::EntryId;
use self::names::{EntryKind, TABS};
pub use self::progress::{BestAnswer, PuzzleFile, PuzzleMaking, PuzzleProgress, ReceivedPuzzle};
pub use self::retrieval::{EntryFilter, RetrievedEntries, UnreadEntry};
pub use self::rules::{ImportedRule, RuleDraft};
pub use self::scripts::KeptScript;
pub use self::set_aside::SetAsideEntry;
pub use self::settings::Settings;
pub use self::shelf::ShelfItem;
pub use self::tabs::{StoredTab, TabList};
pub use self::transaction::{EntryBytes, StoreChange, StoreTransaction, TransactionOutcome};
use self::transaction::{EntryPrecondition, RetryPolicy, TransactionQueue};
pub use self::world::{PackedWorld, StoredWorld, UnpackError, UnpackedWorld, pack, unpack};

/// The entries as this window knows them. Each method also lists what the platform must do to match.
///
/// A method that gives a number has listed the transaction of that number.
#[derive(Default)]
pub struct Store {
    /// Names this launch, for whatever has to be set aside.
    visit: EntryId,
    settings: Settings,
    tabs: Option<TabList>,
    /// The latest first. Only what the platform has confirmed is here.
    worlds: Vec<StoredCard>,
    /// Rises whenever `worlds` may have changed.
    edition: u64,
    shelf: Vec<(EntryId, ShelfItem)>,
    /// By name.
    rules: Vec<(EntryId, ImportedRule)>,
    /// Rises whenever a rule is added.
    rules_edition: u64,
    scripts: BTreeMap<EntryId, KeptScript>,
    puzzles: BTreeMap<PuzzleKey, PuzzleProgress>,
    /// By their names.
    guarded: BTreeMap<String, GuardedEntry>,
    merges: Vec<StoreMerge>,
    set_aside: Vec<SetAsideEntry>,
    /// The names of the entries that are from a newer version.
    newer: Vec<String>,
    unread: Vec<UnreadEntry>,
    /// Why the index could not be read when that was last tried.
    index_failure: Option<String>,
    /// Whether it has ever been read.
    has_index: bool,
    knows_tabs: bool,
    is_index_stale: bool,
    outbox: TransactionQueue,
}

impl Store {
    /// It knows nothing until [`Store::take_index`].
    pub fn new(visit: EntryId) -> Self {
        Self { visit, ..Self::default() }
    }

    /// Whether the platform may hold something else than this store knows of.
    pub fn is_index_stale(&self) -> bool {
        self.is_index_stale
    }

    pub fn mark_index_stale(&mut self) {
        self.is_index_stale = true;
    }

    /// To be called as the index is asked for, so that a change made while it is being read marks it stale again.
    pub fn mark_index_fresh(&mut self) {
        self.is_index_stale = false;
    }

    /// Renames a damaged entry, unless another window has mended it since it held these bytes.
    fn set_entry_aside(&mut self, name: String, bytes: EntryBytes) {
        let change = StoreChange::Rename { to: SetAsideEntry::entry_for(&name, &self.visit), name: name.clone() };
        self.outbox.add(name, RetryPolicy::Retry, EntryPrecondition::Holds(bytes), vec![change]);
    }

    pub fn set_aside(&self) -> &[SetAsideEntry] {
        &self.set_aside
    }

    pub fn put_back(&mut self, item: &SetAsideEntry) -> u64 {
        let change = StoreChange::Rename { name: item.entry.clone(), to: item.old_name.clone() };
        self.outbox.add(item.old_name.clone(), RetryPolicy::Forget, EntryPrecondition::Absent, vec![change])
    }

    /// Deletes it for good, with its cells unless a world has come back under its name.
    pub fn remove_set_aside(&mut self, item: &SetAsideEntry) -> u64 {
        let is_back = self.worlds.iter().any(|world| world.id.card_entry() == item.old_name);
        let parts = if is_back { &[] } else { &item.parts[..] };
        self.remove(item.entry.clone(), item.bytes.clone(), parts.iter())
    }

    fn remove<'a>(&mut self, name: String, bytes: EntryBytes, parts: impl Iterator<Item = &'a String>) -> u64 {
        let mut changes = vec![StoreChange::Remove { name: name.clone() }];
        changes.extend(parts.map(|part| StoreChange::RemoveUnused { name: part.clone() }));
        self.outbox.add(name, RetryPolicy::Forget, EntryPrecondition::Holds(bytes), changes)
    }

    fn write(&mut self, name: String, content: &impl serde::Serialize) -> u64 {
        self.outbox.add(name.clone(), RetryPolicy::Retry, EntryPrecondition::None, vec![write(name, content)])
    }

    pub fn has_transactions(&self) -> bool {
        self.outbox.has_ready()
    }

    /// Those that the platform is to carry out now. It answers each with [`Store::note`].
    pub fn take_transactions(&mut self) -> Vec<StoreTransaction> {
        self.outbox.take_ready()
    }

    pub fn note(&mut self, number: u64, outcome: &TransactionOutcome) {
        self.is_index_stale |= *outcome == TransactionOutcome::Conflict;
        let made = self.outbox.note(number, outcome);
        self.note_for_guarded(number, outcome);
        let Some(made) = made else { return };
        for change in made.changes {
            self.is_index_stale |= matches!(change, StoreChange::Rename { .. });
            self.set_aside.retain(|item| item.entry != change.name());
            let EntryKind::World(id) = EntryKind::of(change.name()) else { continue };
            self.worlds.retain(|world| world.id != id);
            if let StoreChange::Write { bytes, .. } = change
                && let Ok(world) = StoredCard::decode(id, bytes)
            {
                let place = self.worlds.partition_point(|later| later.card.saved_at > world.card.saved_at);
                self.worlds.insert(place, world);
            }
            self.edition += 1;
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.outbox.is_empty() && !self.guarded.values().any(GuardedEntry::awaits_index) && self.failure().is_none()
    }

    /// Why something has not been stored, until [`Store::retry`] has worked. An open world's own are not counted.
    pub fn failure(&self) -> Option<&str> {
        self.outbox.failure().or(self.hindrance_to_own_work())
    }

    pub fn retry(&mut self) {
        self.outbox.retry();
    }

    /// Whether [`Store::tabs`] has been read.
    pub fn knows_tabs(&self) -> bool {
        self.knows_tabs
    }

    /// Those of the last visit, and from then on this window's.
    pub fn tabs(&self) -> Option<&TabList> {
        self.tabs.as_ref()
    }

    pub fn keep_tabs(&mut self, tabs: TabList) {
        if !self.must_leave_alone(TABS) {
            self.write(TABS.to_owned(), &tabs);
        }
        self.tabs = Some(tabs);
    }

    pub fn worlds(&self) -> &[StoredCard] {
        &self.worlds
    }

    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn world(&self, id: &EntryId) -> Option<&StoredCard> {
        self.worlds.iter().find(|world| world.id == *id)
    }

    /// Whether the world may be there, though [`Store::world`] does not know it.
    pub fn is_world_unread(&self, id: &EntryId) -> bool {
        self.is_unread(&id.card_entry())
    }

    /// Whether a change to the world is on its way. One that has failed is not.
    pub fn is_writing(&self, id: &EntryId) -> bool {
        self.outbox.is_sending(&id.card_entry())
    }

    /// No change to a world is retried: an open world is better packed anew, and of any other the person is told.
    pub fn keep_world(&mut self, packed: PackedWorld) -> u64 {
        let precondition = packed.replaces.map_or(EntryPrecondition::Absent, EntryPrecondition::Holds);
        self.outbox.add(packed.stored.card.id.card_entry(), RetryPolicy::Forget, precondition, packed.changes)
    }

    /// A time puts the world in the trash, and `None` takes it out.
    pub fn mark_deleted(&mut self, world: &StoredCard, deleted_at: Option<u64>) -> u64 {
        let name = world.id.card_entry();
        let card = WorldCard { deleted_at, ..world.card.clone() };
        self.outbox.add(
            name.clone(),
            RetryPolicy::Forget,
            EntryPrecondition::Holds(world.bytes.clone()),
            vec![write(name, &card)],
        )
    }

    /// Deletes it for good, unless another window has changed it.
    pub fn remove_world(&mut self, world: &StoredCard) -> u64 {
        self.remove(world.id.card_entry(), world.bytes.clone(), world.parts().names())
    }

    /// Whether the gallery would show nothing less without it.
    pub fn is_repeat(&self, world: &StoredCard) -> bool {
        self.worlds.iter().any(|older| world.repeats(older))
    }

    /// For a world whose cells turn out to be damaged. They stay where they are.
    pub fn set_world_aside(&mut self, id: &EntryId, card: EntryBytes) {
        self.set_entry_aside(id.card_entry(), card);
    }

    pub fn shelf(&self) -> &[(EntryId, ShelfItem)] {
        &self.shelf
    }

    pub fn shelve(&mut self, id: EntryId, item: ShelfItem) -> u64 {
        let number = self.write(id.shelf_entry(), &item);
        self.shelf.push((id, item));
        number
    }

    pub fn unshelve(&mut self, id: &EntryId) {
        self.shelf.retain(|(known, _)| known != id);
        self.outbox.add(
            id.shelf_entry(),
            RetryPolicy::Retry,
            EntryPrecondition::None,
            vec![StoreChange::Remove { name: id.shelf_entry() }],
        );
    }

    pub fn rules(&self) -> &[(EntryId, ImportedRule)] {
        &self.rules
    }

    pub fn rules_edition(&self) -> u64 {
        self.rules_edition
    }

    pub fn rule_named(&self, name: &str) -> Option<&ImportedRule> {
        self.rules.iter().map(|(_, rule)| rule).find(|rule| rule.name == name)
    }

    /// It takes the place of another rule of that name.
    pub fn keep_rule(&mut self, id: EntryId, rule: ImportedRule) -> u64 {
        let namesake = self.rules.iter().position(|(_, known)| known.name == rule.name);
        let id = namesake.map_or(id, |at| self.rules.remove(at).0);
        let number = self.write(id.rule_entry(), &rule);
        self.rules.push((id, rule));
        self.rules_edition += 1;
        self.sort_rules();
        number
    }

    pub fn forget_rule(&mut self, id: &EntryId) -> Option<ImportedRule> {
        self.outbox.add(
            id.rule_entry(),
            RetryPolicy::Retry,
            EntryPrecondition::None,
            vec![StoreChange::Remove { name: id.rule_entry() }],
        );
        self.rules.extract_if(.., |(known, _)| known == id).next().map(|(_, rule)| rule)
    }

    fn sort_rules(&mut self) {
        self.rules.sort_by(|(_, a), (_, b)| a.name.cmp(&b.name));
    }
}
