//! Saves the world, the view and the settings as they change, a slice a frame.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use rustc_hash::FxHashMap;
use web_time::{Instant, SystemTime};

use super::Stage;
use super::camera::View;
use super::hand::Hand;
use super::notice::Notices;
use super::preferences::Preferences;
use super::session::Session;
use super::simulation::Playback;
use super::tour::Tour;
use crate::document::{Document, Lineage};
use crate::format::{FileType, Format, Pattern, WriteError};
use crate::picture::SavedView;
use crate::store::{Card, Id, Store, Unreadable};
use crate::task::{Deadline, Task};

const SLICE: Duration = Duration::from_millis(3);
/// A world is saved once it has been still for the first of these, or has been changing for the second.
const DELAYS: (Duration, Duration) = (Duration::from_millis(300), Duration::from_secs(5));
/// A changing world runs this many times as long as its last save took before it is saved again.
const RUNNING_PER_SAVE: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep.after(Stage::FillGrid)).add_systems(Last, finish_before_exit.in_set(Keeping));
}

/// The platform takes the store's changes after this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Keeping;

type Packing = Task<Result<Vec<u8>, WriteError>>;

/// What is stored of one of this visit's worlds.
struct Slot {
    id: Id,
    /// A slot from an earlier visit may be another window's, so its cells are never written over.
    is_own: bool,
    revision: u64,
    view: String,
}

#[derive(Resource)]
pub(super) struct Keeper {
    pub store: Store,
    pub visit: Id,
    slots: FxHashMap<Lineage, Slot>,
    /// A world that the person has not made, and so is not saved until they edit it.
    ignored: Option<Lineage>,
    writing: VecDeque<(Id, Card, Packing)>,
    /// When the first unsaved change came, when the last did, and what it led to.
    unsaved: Option<(Duration, Duration, (u64, SavedView))>,
    last_cost: Duration,
}

pub(super) fn new_id() -> Id {
    Id::new(since_1970(), super::platform::noise())
}

pub(super) fn since_1970() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

impl Keeper {
    pub(super) fn new(entries: Vec<(String, Vec<u8>)>) -> (Self, Option<Unreadable>) {
        let visit = new_id();
        let (store, trouble) = Store::open(entries, &visit);
        let (slots, writing) = default();
        (Self { store, visit, slots, ignored: None, writing, unsaved: None, last_cost: Duration::ZERO }, trouble)
    }

    pub(super) fn ignore_until_edited(&mut self, document: &Document) {
        self.ignored = Some(document.lineage());
    }

    /// Notes that the document has just been opened from this stored world.
    pub(super) fn note_reopened(&mut self, id: Id, document: &Document) {
        self.slots
            .insert(document.lineage(), Slot { id, is_own: false, revision: document.revision(), view: String::new() });
    }

    /// Lets a new world take the place of one that was not worth keeping.
    pub(super) fn hand_on(&mut self, from: Lineage, to: Lineage) {
        let slot = self.slots.remove(&from);
        self.slots.extend(slot.map(|slot| (to, slot)));
    }

    pub(super) fn is_open(&self, id: &Id, document: &Document) -> bool {
        self.slots.get(&document.lineage()).is_some_and(|slot| slot.id == *id)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.unsaved.is_some() || !self.writing.is_empty()
    }

    fn is_up_to_date(&self, document: &Document, shot: SavedView) -> bool {
        match self.slots.get(&document.lineage()) {
            Some(slot) => slot.revision == document.revision() && slot.view == shot.to_string(),
            None => self.ignored == Some(document.lineage()) && document.undoable().0.is_none(),
        }
    }

    /// Begins to save whatever has changed, unless a snapshot cannot be had by the deadline.
    pub(super) fn save(&mut self, document: &mut Document, shot: SavedView, deadline: Deadline) {
        if self.is_up_to_date(document, shot) {
            return;
        }
        let Some(pattern) = document.pattern_by(deadline) else { return };
        let (revision, card) = (document.revision(), card_of(&pattern, shot));
        let slot = self.slots.remove(&document.lineage());
        let (id, is_own) = match slot {
            Some(slot) if slot.revision == revision => {
                match self.writing.iter_mut().rfind(|(id, ..)| *id == slot.id) {
                    Some((_, waiting, _)) => *waiting = card,
                    None => self.store.keep_world(&slot.id, card, None),
                }
                (slot.id, slot.is_own)
            }
            slot => {
                let id = slot.filter(|slot| slot.is_own).map_or_else(new_id, |slot| slot.id);
                self.writing.retain(|(other, ..)| *other != id);
                self.writing.push_back((id.clone(), card, Task::new(pack(pattern))));
                self.last_cost = Duration::ZERO;
                (id, true)
            }
        };
        self.slots.insert(document.lineage(), Slot { id, is_own, revision, view: shot.to_string() });
    }

    fn write_until(&mut self, deadline: Deadline) -> Result<(), WriteError> {
        let start = Instant::now();
        let Some((_, _, task)) = self.writing.front_mut() else { return Ok(()) };
        let result = task.work_until(deadline);
        self.last_cost += start.elapsed();
        if let Some(result) = result
            && let Some((id, card, _)) = self.writing.pop_front()
        {
            self.store.keep_world(&id, card, Some(result?));
        }
        Ok(())
    }
}

fn card_of(pattern: &Pattern, shot: SavedView) -> Card {
    Card {
        name: pattern.name().map(|name| name.chars().take(200).collect()),
        saved_at: since_1970().as_millis() as u64,
        generation: pattern.generation.to_string(),
        population: pattern.cells.population().to_string(),
        view: shot.to_string(),
    }
}

async fn pack(pattern: Pattern) -> Result<Vec<u8>, WriteError> {
    let mut bytes = Vec::new();
    pattern.write_file(FileType { format: Format::Macrocell, is_gzipped: true }, &mut bytes).await?;
    Ok(bytes)
}

fn keep(
    time: Res<Time<Real>>,
    (preferences, view, hand, tour): (Res<Preferences>, Res<View>, Res<Hand>, Res<Tour>),
    playback: Res<Playback>,
    mut keeper: ResMut<Keeper>,
    mut session: ResMut<Session>,
    mut notices: ResMut<Notices>,
) {
    keeper.store.keep_settings(&preferences);
    let (now, deadline, document) = (time.elapsed(), Some(Instant::now() + SLICE), &mut session.document);
    if let Err(error) = keeper.write_until(deadline) {
        notices.warn(format!("this world cannot be saved automatically: {error}"));
    }
    if tour.page().is_some() || keeper.is_up_to_date(document, view.shot()) {
        keeper.unsaved = None;
        return;
    }
    let state = (document.revision(), view.shot());
    let (first, last, _) = *keeper.unsaved.get_or_insert((now, now, state));
    let last = if keeper.unsaved.is_some_and(|(.., seen)| seen == state) { last } else { now };
    keeper.unsaved = Some((first, last, state));
    let is_still = !playback.is_running && now - last >= DELAYS.0;
    let is_due = is_still || now - first >= DELAYS.1.max(RUNNING_PER_SAVE * keeper.last_cost);
    if is_due && hand.gesture.is_none() && keeper.writing.is_empty() {
        keeper.save(document, view.shot(), deadline);
        // A running world will have changed again by the next frame.
        if keeper.is_up_to_date(document, view.shot()) {
            keeper.unsaved = Some((now, now, state));
        }
    }
}

fn finish_before_exit(
    mut exits: MessageReader<AppExit>,
    (view, tour): (Res<View>, Res<Tour>),
    mut keeper: ResMut<Keeper>,
    mut session: ResMut<Session>,
) {
    if exits.read().count() == 0 {
        return;
    }
    if tour.page().is_none() {
        keeper.save(&mut session.document, view.shot(), None);
    }
    while !keeper.writing.is_empty() {
        // There is no window left to tell.
        let _ = keeper.write_until(None);
    }
}
