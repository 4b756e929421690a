//! Plays a file as it asks: on opening, and with a view that drifts.

use bevy::prelude::*;
use lifescope_core::notes::{Arrival, Position, Velocity};
use lifescope_world::document::DocumentId;

use super::guide::{Guide, GuideAction};
use crate::FrameStage;
use crate::playback::PlaybackAction;
use crate::preferences::Preferences;
use crate::presenting::PresentAction;
use crate::tab::{ActiveTab, DocumentOpened, DocumentOrigin};
use crate::view::{GridCamera, ViewAction};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(play_opened).add_systems(Update, drift.in_set(FrameStage::React));
}

fn play_opened(
    opened: On<DocumentOpened>,
    tab: ActiveTab,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) {
    if opened.entity != tab.entity {
        return;
    }
    preferences.uses_file_colours = true;
    preferences.obeys_file_playback = true;
    if !matches!(opened.origin, DocumentOrigin::File { .. } | DocumentOrigin::Preset) {
        return;
    }
    let notes = &tab.view().description.notes;
    let playback = notes.playback;
    let may_move = !preferences.reduces_flashing();
    if let Some(rate) = playback.rate {
        commands.trigger(PlaybackAction::BorrowSpeed(rate.per_second()));
    }
    if let Some(generation) = playback.opens_at.filter(|&generation| generation > tab.view().generation) {
        commands.trigger(PlaybackAction::GoTo(generation.into()));
    }
    if playback.keeps_fitting && may_move {
        commands.trigger(ViewAction::KeepFitting);
    }
    if opened.is_show {
        commands.trigger(PresentAction::BeginWithoutGesture);
    }
    let has_waypoints =
        notes.places.first().is_some_and(|first| !matches!(first.arrival, Arrival::Flight | Arrival::AtOnce));
    let plays_tour = opened.is_show && !notes.places.is_empty() || playback.starts_running && has_waypoints;
    if plays_tour && may_move {
        commands.trigger(GuideAction::Play);
    } else if plays_tour && opened.is_show {
        commands.trigger(GuideAction::Visit(0));
    } else if (opened.is_show || playback.starts_running) && may_move {
        commands.trigger(PlaybackAction::Run);
    }
}

fn drift(
    tab: ActiveTab,
    guide: Res<Guide>,
    preferences: Res<Preferences>,
    mut camera: ResMut<GridCamera>,
    mut last_seen: Local<Option<(DocumentId, u128)>>,
) {
    let view = tab.view();
    let notes = &view.description.notes;
    let Some((document, before)) = last_seen.replace((view.revision.document, view.generation)) else { return };
    let is_free = !guide.is_active() && !camera.is_following() && !camera.keeps_fitting;
    let is_obeyed = preferences.obeys_file_playback && !preferences.reduces_flashing();
    if notes.playback.drift == Velocity::STILL || document != view.revision.document || !is_free || !is_obeyed {
        return;
    }
    // Both are counted from one start, so that no rounding adds up.
    let [from, to] =
        [before, view.generation].map(|at| notes.playback.drift.carry(Position::default(), notes.generation, at));
    if from != to {
        let viewpoint = camera.viewpoint.shifted(to.cell() - from.cell());
        camera.viewpoint = viewpoint.panned(viewpoint.offset_by(to.fraction() - from.fraction()));
    }
}
