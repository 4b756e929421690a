//! Runs the soup search of the rule that is shown, in time that the world does not want, and keeps what it finds.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use lifescope_analysis::{BatchPlan, Search, SoupBatch, SoupGenerator};
use lifescope_core::rule::Rule;
use lifescope_host::job::{JobError, JobHandle, JobReport, ListedJob, RestoreFinds, RestoredFinds};
use lifescope_world::store::{StoreMerge, finds};

use super::listing::FindsListing;
use crate::action::Actions;
use crate::budget::FrameBudget;
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::notice::Notice;
use crate::panel::{OpenPanel, Panel};
use crate::storage::{Storage, StoreMerged};
use crate::tab::ActiveTab;
use crate::{FrameStage, StayAwake};

/// A rule that has had so many soups is searched further only when the person asks.
const ENOUGH_SOUPS: u64 = 10_000;
const BETWEEN_SAVES: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SoupSearchState>()
        .add_observer(act)
        .add_observer(take_restored)
        .add_observer(catch_up)
        .add_systems(Update, (follow_the_rule, work).chain().in_set(FrameStage::React));
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum SoupSearchAction {
    Start,
    Pause,
}

#[derive(Resource, Default)]
pub(crate) struct SoupSearchState {
    rules: Option<SearchedRule>,
    /// `None` until the store has been read. The error says why the rule cannot be searched.
    pub(super) listing: Option<Result<Arc<FindsListing>, String>>,
    running: Option<RunningSearch>,
    /// How many soups the store knows of.
    soups_saved: u64,
    /// When this rule's finds were last saved during a search.
    saved_at: Option<Duration>,
}

struct SearchedRule {
    shown: Rule,
    /// Without what makes no difference to soups, such as edges.
    searched: Rule,
}

struct RunningSearch {
    plan: BatchPlan,
    /// One for each spare core.
    batches: Vec<JobHandle>,
}

/// What the store has of a rule's search.
#[derive(Event, Clone)]
struct StoredFindsRead {
    rule: Rule,
    finds: Result<RestoredFinds, JobError>,
}

impl SoupSearchState {
    /// From 0 to 1, while the search runs.
    pub(super) fn progress(&self) -> Option<f32> {
        Some(self.running.as_ref()?.plan.progress(self.search()?))
    }

    pub(super) fn has_any_matching(&self, words: &str) -> bool {
        let listing = self.listing.iter().flatten();
        listing.flat_map(|listing| listing.groups.iter().flatten()).any(|listed| listed.matches(words))
    }

    fn search(&self) -> Option<&Search> {
        Some(&self.listing.as_ref()?.as_ref().ok()?.search)
    }

    fn start(&mut self, budget: &FrameBudget) {
        if let Some(search) = self.search().filter(|_| self.running.is_none()) {
            self.running =
                Some(RunningSearch { plan: BatchPlan::new(search, budget.spare_cores), batches: Vec::new() });
        }
    }

    fn stop(&mut self, storage: &mut ResMut<Storage>) {
        self.running = None;
        self.save(storage);
    }

    fn save(&mut self, storage: &mut ResMut<Storage>) {
        if let Some(search) = self.search().filter(|search| search.soups_run() > self.soups_saved) {
            storage.store.keep_finds(search);
            self.soups_saved = search.soups_run();
        }
    }
}

fn act(
    action: On<SoupSearchAction>,
    mut finds: ResMut<SoupSearchState>,
    mut storage: ResMut<Storage>,
    budget: Res<FrameBudget>,
) {
    match *action {
        SoupSearchAction::Start => finds.start(&budget),
        SoupSearchAction::Pause if finds.running.is_some() => finds.stop(&mut storage),
        SoupSearchAction::Pause => {}
    }
}

/// Nothing is read or searched until somebody looks at a rule's patterns.
fn follow_the_rule(
    tab: ActiveTab,
    panel: Res<OpenPanel>,
    mut finds: ResMut<SoupSearchState>,
    mut storage: ResMut<Storage>,
    mut jobs: ResMut<Jobs>,
) {
    let shown = &tab.view().rule;
    let is_looked_at = **panel == Some(Panel::Patterns);
    // A read that has failed is tried again when the panel next opens.
    if !is_looked_at && matches!(finds.listing, Some(Err(_))) {
        finds.rules = None;
        finds.listing = None;
    }
    if finds.rules.as_ref().map_or(!is_looked_at, |known| known.shown == *shown) {
        return;
    }
    let rule = SoupGenerator::rule_for(shown);
    let rules = SearchedRule { shown: shown.clone(), searched: rule.clone() };
    if finds.rules.take().is_some_and(|before| before.searched == rule) {
        finds.rules = Some(rules);
        return;
    }
    finds.stop(&mut storage);
    finds.listing = None;
    if is_looked_at {
        finds.rules = Some(rules);
        read_finds(rule, &mut storage, &mut jobs);
    }
}

/// Takes up another window's search that has gone further, so that its finds show here too.
fn catch_up(
    merged: On<StoreMerged>,
    finds: Res<SoupSearchState>,
    mut storage: ResMut<Storage>,
    mut jobs: ResMut<Jobs>,
) {
    if let StoreMerge::FindsOvertaken { entry_name } = &merged.0
        && let Some(rules) = &finds.rules
        && finds::entry_name(&rules.searched) == *entry_name
    {
        read_finds(rules.searched.clone(), &mut storage, &mut jobs);
    }
}

fn read_finds(rule: Rule, storage: &mut Storage, jobs: &mut Jobs) {
    jobs.start_with(JobKind::ReadFinds, storage.read(finds::entry_name(&rule)), |retrieved| {
        let restore = RestoreFinds { rule: rule.clone(), retrieved };
        JobStep::job_or_failure(restore, |result| StoredFindsRead { rule, finds: result.flatten() })
    });
}

fn take_restored(
    restored: On<StoredFindsRead>,
    mut finds: ResMut<SoupSearchState>,
    mut storage: ResMut<Storage>,
    budget: Res<FrameBudget>,
) {
    let rule = &restored.rule;
    if finds.rules.as_ref().is_none_or(|rules| rules.searched != *rule) {
        return;
    }
    let RestoredFinds { search, damaged } = match restored.finds.clone() {
        Ok(restored) => restored,
        Err(cause) => {
            finds.listing.get_or_insert(Err(cause.to_string()));
            return;
        }
    };
    if let Some(bytes) = damaged {
        storage.store.set_finds_aside(rule, bytes);
    }
    finds.soups_saved = search.soups_run();
    finds.saved_at = None;
    let should_run = match finds.search() {
        Some(own) if own.soups_run() >= search.soups_run() => return,
        Some(_) => finds.running.take().is_some(),
        // Conway's rule has the built-in patterns, so it is searched only on request.
        None => search.soups_run() < ENOUGH_SOUPS && *rule != Rule::conway(),
    };
    finds.listing = Some(Ok(FindsListing::of(search)));
    if should_run {
        finds.start(&budget);
    }
}

impl RunningSearch {
    /// The search with the batches that have ended since the last call, if any have.
    fn collect(&mut self, search: &Search) -> Result<Option<Search>, JobError> {
        let mut further = None;
        for index in (0..self.batches.len()).rev() {
            if let Some(JobReport::Ended(result)) = self.batches[index].take_report() {
                self.batches.swap_remove(index);
                self.plan.hand_in(SoupBatch::output(result?), further.get_or_insert_with(|| search.clone()));
            }
        }
        Ok(further)
    }

    fn start_batches(&mut self, search: &Search, budget: &FrameBudget, actions: &Actions) {
        while self.batches.len() < budget.spare_cores as usize
            && let Some(batch) = self.plan.next_batch(search)
        {
            let actions = actions.clone();
            self.batches.push(JobHandle::waking(budget.threading, batch, move || actions.wake()));
        }
    }
}

/// The search is held for as long as the world is behind with anything.
fn work(
    mut finds: ResMut<SoupSearchState>,
    mut storage: ResMut<Storage>,
    tab: ActiveTab,
    budget: Res<FrameBudget>,
    actions: Res<Actions>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let state = finds.bypass_change_detection();
    let (Some(running), Some(Ok(listing))) = (&mut state.running, &state.listing) else { return };
    for batch in &mut running.batches {
        batch.set_held(tab.is_behind());
    }
    if tab.is_behind() {
        return;
    }
    let collected = running.collect(&listing.search);
    if collected.is_ok() {
        running.start_batches(&listing.search, &budget, &actions);
    }
    let is_over = collected.is_err() || running.batches.is_empty();
    match collected {
        Ok(None) if !is_over => return,
        Ok(None) => {}
        Ok(Some(search)) => finds.listing = Some(Ok(FindsListing::of(search))),
        Err(cause) => commands.trigger(Notice::warning(cause)),
    }
    if is_over {
        finds.stop(&mut storage);
    } else if finds.saved_at.is_none_or(|saved_at| time.elapsed() >= saved_at + BETWEEN_SAVES) {
        finds.saved_at = Some(time.elapsed());
        finds.save(&mut storage);
    }
    commands.write_message(StayAwake);
}
