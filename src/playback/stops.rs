//! Ends a run, or begins it again, at the very generation that a file or a tour names.

use bevy::prelude::*;
use lifescope_core::count::grouped;
use lifescope_host::owner::DocumentCommand;

use super::stepping::Playback;
use crate::FrameStage;
use crate::notice::Notice;
use crate::preferences::Preferences;
use crate::tab::{OfActiveTab, Tab};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, obey_stops.in_set(FrameStage::Ask));
}

fn obey_stops(active: OfActiveTab<(&mut Tab, &mut Playback)>, preferences: Res<Preferences>, mut commands: Commands) {
    let (mut tab, mut playback) = active.into_inner();
    if !tab.is_running() {
        return;
    }
    if playback.is_backwards {
        // The rule has been changed on the way.
        if !tab.view().rule.is_reversible() {
            tab.send(DocumentCommand::Pause);
        }
        return;
    }
    let view = tab.view();
    let of_file = if preferences.obeys_file_playback { view.description.notes.playback } else { default() };
    let now = Some(view.generation);
    if view.is_at_stop && tab.is_current() {
        if now == of_file.loops_at {
            let start = *view.span.start();
            tab.send(DocumentCommand::GoTo(start.into()));
            tab.start_running();
        } else if now == of_file.stops_at {
            commands
                .trigger(Notice::done(format!("The file asks to pause at generation {}.", grouped(view.generation))));
            tab.send(DocumentCommand::Pause);
            return;
        }
        playback.stops_sent = None;
    }
    let stops = Vec::from_iter([of_file.stops_at, of_file.loops_at, playback.runs_through].into_iter().flatten());
    let has_news = playback.stops_sent.as_ref().map_or(!stops.is_empty(), |sent| *sent != stops);
    if has_news {
        tab.send(DocumentCommand::StopAtFirstOf(stops.clone()));
        playback.stops_sent = Some(stops);
    }
}
