//! Explaining, identifying, following, counting and plotting.

mod activity;
mod ancestry;
mod census;
mod explain;
mod graph;
mod hover;
mod objects;
mod panel;
mod results;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use lifescope_analysis::{Ancestry, Census, TrackedShip};
use lifescope_core::geometry::{Point, Rect};
use lifescope_host::job::{
    FindSettlingTime, FindShip, IdentifiedPattern, IdentifyPattern, ListedJob, TakeCensus, TraceAncestry,
};
use lifescope_host::owner::{CopyWithPast, DocumentCommand, DocumentEdit, SelectionRequest};
use lifescope_world::document::{DocumentCopy, PopulationSamples, Revision};

pub(super) use self::ancestry::{card as ancestry_card, marks as ancestry_marks};
pub(super) use self::explain::{card as explanation_card, describe_cell, marks as explanation_marks};
pub(super) use self::objects::marks as object_marks;
pub(super) use self::panel::panel;
pub(super) use self::results::AnalysisResults;
use self::results::{CensusHighlight, CensusScope, TakenCensus};
use super::FrameStage;
use super::jobs::{JobKind, JobStep, Jobs};
use super::panel::{Panel, PanelAction};
use super::preferences::Preferences;
use super::tab::{ActiveTabMarker, DocumentChanged, DocumentOpened, OfActiveTab, Tab};
use super::view::{GridCamera, Pointer};

/// The zoom at which neighbour counts are easy to read.
const EXPLAINING_ZOOM: f64 = 5.0;
/// The cells that are shown around an object that the view goes to.
const SURROUNDINGS: i128 = 24;
/// In cells, to the object that is meant.
const POINTING_REACH: i128 = 2;
const FURTHEST_FROM_MIDDLE: i128 = 256;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Tab, AnalysisResults>()
        .add_observer(act)
        .add_observer(take_finding)
        .add_observer(forget_findings)
        .add_observer(forget_ancestry)
        .add_systems(Update, count_once_settled.in_set(FrameStage::React))
        .add_plugins((explain::plugin, graph::plugin, hover::plugin));
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum AnalysisAction {
    ToggleExplain,
    /// The selection, or else the world.
    Identify,
    /// The spaceship under the pointer or in the selection; or stops following.
    Follow,
    Census,
    SettleAndCensus,
    /// Goes to the next object of a row of the census.
    Visit(usize),
    /// Goes back to when the object in the selection, under the pointer or nearest the middle formed.
    Trace,
    ForgetAncestry,
}

/// What a job has found, of a tab's document at some revision.
#[derive(Event, Clone)]
struct AnalysisFinished {
    tab: Entity,
    revision: Revision,
    finding: AnalysisFinding,
}

#[derive(Clone)]
enum AnalysisFinding {
    Verdict(Arc<IdentifiedPattern>),
    Census(Arc<Census>, CensusScope),
    Ancestry(Arc<Ancestry>),
    SettlesBy(u128),
    Ship(Arc<TrackedShip>),
    PopulationSamples(PopulationSamples),
}

fn act(
    action: On<AnalysisAction>,
    mut active: OfActiveTab<(&mut Tab, &mut AnalysisResults)>,
    mut camera: ResMut<GridCamera>,
    pointer: Res<Pointer>,
    preferences: Res<Preferences>,
    mut jobs: ResMut<Jobs>,
    mut commands: Commands,
) {
    let (tab, results) = &mut *active;
    let entity = tab.entity;
    let memory = preferences.engine_settings().memory;
    match *action {
        AnalysisAction::ToggleExplain => {
            results.explains = !results.explains;
            let doublings = EXPLAINING_ZOOM - camera.viewpoint.zoom();
            if results.explains && doublings > 0.5 {
                camera.zoom(doublings as f32, pointer.over_world);
            }
        }
        AnalysisAction::Identify => {
            results.verdict = None;
            commands.trigger(PanelAction::Open(Panel::Identify));
            jobs.start_on(tab, JobKind::Identify, move |CopyWithPast { copy, past }| {
                let revision = copy.revision;
                let job = IdentifyPattern { copy, past: past.map(|past| *past), memory };
                find(entity, revision, job, |verdict| AnalysisFinding::Verdict(Arc::new(verdict)))
            });
        }
        AnalysisAction::Follow if camera.is_following() => camera.stop_following(),
        AnalysisAction::Follow => {
            let pointed_at = pointer.over_world.map(|at| camera.cell_at(at));
            let verdict = results.verdict.clone();
            jobs.start_on(tab, JobKind::Follow, move |copy: DocumentCopy| {
                let revision = copy.revision;
                let job = FindShip { copy, pointed_at, verdict, memory };
                find(entity, revision, job, |ship| AnalysisFinding::Ship(Arc::new(ship)))
            });
        }
        AnalysisAction::Census => {
            commands.trigger(PanelAction::Open(Panel::Census));
            tab.send(DocumentCommand::Pause);
            jobs.start_on(tab, JobKind::Census, move |copy: DocumentCopy| {
                let scope = if copy.selection.is_some() { CensusScope::Selection } else { CensusScope::Everything };
                let finding = move |census| AnalysisFinding::Census(Arc::new(census), scope);
                find(entity, copy.revision, TakeCensus { copy, memory }, finding)
            });
        }
        AnalysisAction::SettleAndCensus => {
            tab.send(DocumentCommand::Pause);
            jobs.start_on(tab, JobKind::Settle, move |copy: DocumentCopy| {
                find(
                    entity,
                    copy.revision,
                    FindSettlingTime { pattern: copy.pattern, memory },
                    AnalysisFinding::SettlesBy,
                )
            });
        }
        AnalysisAction::Visit(row) => {
            let Some(found) = results.census.as_ref().and_then(|taken| taken.census.rows.get(row)) else { return };
            let places = &found.places;
            let middle = camera.middle_cell();
            let distance = |&index: &usize| (places[index].x - middle.x).abs().max((places[index].y - middle.y).abs());
            let object = match results.highlighted {
                Some(highlight) if highlight.row == row => (highlight.object + 1) % places.len(),
                _ => (0..places.len()).min_by_key(distance).unwrap_or(0),
            };
            camera.frame(places[object].grown(SURROUNDINGS));
            results.highlighted = Some(CensusHighlight { row, object });
        }
        AnalysisAction::Trace => {
            let selection = tab.view().selection.clone();
            let around = |cell: Point, reach: i128| Rect::spanning(cell, cell).grown(reach);
            let pointed_at = pointer.over_world.map(|at| around(camera.cell_at(at), POINTING_REACH));
            // From a button, the pointer is on no object.
            let in_view = around(camera.middle_cell(), (camera.visible_cells().width / 2).min(FURTHEST_FROM_MIDDLE));
            let area = selection.as_ref().map(|selection| selection.bounds()).or(pointed_at).unwrap_or(in_view);
            tab.send(DocumentCommand::Pause);
            let revision = tab.view().revision;
            jobs.start_on(tab, JobKind::Trace, move |history| {
                find(entity, revision, TraceAncestry { history, area, selection, memory }, |ancestry| {
                    AnalysisFinding::Ancestry(Arc::new(ancestry))
                })
            });
        }
        AnalysisAction::ForgetAncestry => results.ancestry = None,
    }
}

/// A job whose output is a finding about a tab's document at some revision.
fn find<J: ListedJob>(
    tab: Entity,
    revision: Revision,
    job: J,
    finding: impl FnOnce(J::Output) -> AnalysisFinding + Send + 'static,
) -> JobStep {
    JobStep::job(job, move |output| AnalysisFinished { tab, revision, finding: finding(output) })
}

fn take_finding(
    found: On<AnalysisFinished>,
    mut tabs: Query<(&mut Tab, &mut AnalysisResults, Has<ActiveTabMarker>)>,
    mut camera: ResMut<GridCamera>,
) {
    let AnalysisFinished { tab: entity, revision, finding } = found.event().clone();
    let Ok((mut tab, mut results, is_active)) = tabs.get_mut(entity) else { return };
    match finding {
        AnalysisFinding::Verdict(verdict) => results.verdict = Some(verdict),
        AnalysisFinding::Census(census, scope) => {
            results.census = Some(TakenCensus { census, revision, scope });
            results.highlighted = None;
        }
        AnalysisFinding::Ancestry(ancestry) if tab.view().revision.follows_from(revision) => {
            tab.send(DocumentEdit::Select(SelectionRequest::Nothing));
            tab.send(DocumentCommand::GoTo(ancestry.generation.into()));
            // A spaceship formed somewhere else.
            if is_active
                && let Some(&cell) = ancestry.cells[0].first()
                && !camera.inscribed_cells().contains(cell)
            {
                camera.centre_on(cell);
            }
            results.ancestry = Some(ancestry);
        }
        AnalysisFinding::SettlesBy(generation) => {
            tab.send(DocumentCommand::IfStill(revision, Box::new(DocumentCommand::GoTo(generation.into()))));
            results.counts_at = Some(generation);
        }
        AnalysisFinding::Ship(ship) if is_active => {
            camera.follow(ship, tab.view().generation);
            tab.send(DocumentEdit::Select(SelectionRequest::Nothing));
        }
        AnalysisFinding::Ship(_) | AnalysisFinding::Ancestry(_) => {}
        AnalysisFinding::PopulationSamples(samples) => tab.send(DocumentCommand::AddSamples(samples)),
    }
}

fn forget_findings(opened: On<DocumentOpened>, mut tabs: Query<&mut AnalysisResults>) {
    if let Ok(mut results) = tabs.get_mut(opened.entity) {
        *results = AnalysisResults { explains: results.explains, ..default() };
    }
}

fn forget_ancestry(changed: On<DocumentChanged>, mut tabs: Query<&mut AnalysisResults>) {
    if let Ok(mut results) = tabs.get_mut(changed.entity) {
        results.ancestry = None;
    }
}

fn count_once_settled(active: OfActiveTab<(&Tab, &mut AnalysisResults)>, mut commands: Commands) {
    let (tab, mut results) = active.into_inner();
    if results.counts_at.is_some() && tab.is_current() && tab.view().jump.is_none() {
        // The jump may have been called off.
        if results.counts_at.take() == Some(tab.view().generation) {
            commands.trigger(AnalysisAction::Census);
        }
    }
}
