//! Lets the app sleep while nothing moves.

use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowOccluded;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::action::Actions;
use super::alarm::Alarm;
use super::notice::{LatestNotice, Notice};
use super::storage::Storage;
use super::{StayAwake, WakeIn};

/// An action from the interface takes effect in the next frame, and egui sizes a new panel in the one after.
const SETTLING_FRAMES: u32 = 3;
/// Shaders and fonts reach the graphics card over the first few frames.
const OPENING_FRAMES: u32 = 20;
/// Bevy treats a wait without end as one that has already run out.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);
/// A save or a read that has failed is tried again, and a notice goes, even if nobody is there.
const SHORT_SLEEP: Duration = Duration::from_secs(1);
const POLLING_SLEEP: Duration = Duration::from_millis(200);
/// Between the frames of a window that is covered, which the display may no longer hold back.
const COVERED_SLEEP: Duration = Duration::from_millis(50);

/// Whether something may come that does not wake the app, as a screen reader's requests do not.
#[derive(Resource, Default)]
pub(super) struct NeedsInputPolling(pub bool);

pub(super) fn plugin(app: &mut App) {
    // With it, a frame's time is when the frame before was drawn. After a sleep that is long past, and a click that woke
    // the app would seem to have been held for as long as it slept.
    app.world_mut().remove_resource::<bevy::time::TimeReceiver>();
    let alarm = Alarm::new(app.world().resource::<Actions>().clone());
    app.insert_resource(WinitSettings::continuous())
        .insert_resource(alarm)
        .init_resource::<NeedsInputPolling>()
        .add_systems(PreUpdate, drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput))
        .add_systems(Last, (choose_update_mode, set_alarm));
}

fn set_alarm(mut requests: MessageReader<WakeIn>, alarm: Res<Alarm>) {
    if let Some(soonest) = requests.read().map(|request| request.0).min() {
        alarm.set(soonest);
    }
}

#[derive(SystemParam)]
struct ReasonsToWake<'w, 's> {
    requests: MessageReader<'w, 's, StayAwake>,
    actions: Res<'w, Actions>,
    frames: Res<'w, FrameCount>,
    storage: Res<'w, Storage>,
    notice: Res<'w, LatestNotice>,
    polls: Res<'w, NeedsInputPolling>,
}

impl ReasonsToWake<'_, '_> {
    fn need_next_frame(&mut self) -> bool {
        self.requests.read().count() > 0 || self.actions.has_any_to_show() || self.frames.0 < OPENING_FRAMES
    }

    fn longest_sleep(&self) -> Duration {
        if self.polls.0 {
            POLLING_SLEEP
        } else if self.storage.is_retrying() || Option::as_ref(&self.notice).is_some_and(Notice::goes_by_itself) {
            SHORT_SLEEP
        } else {
            LONGEST_SLEEP
        }
    }
}

fn choose_update_mode(
    mut reasons: ReasonsToWake,
    mut coverings: MessageReader<WindowOccluded>,
    mut frames_left: Local<u32>,
    mut is_covered: Local<bool>,
    mut settings: ResMut<WinitSettings>,
) {
    *frames_left = if reasons.need_next_frame() { SETTLING_FRAMES } else { frames_left.saturating_sub(1) };
    if let Some(covering) = coverings.read().last() {
        // A browser gives a hidden page no frames in any case.
        *is_covered = covering.occluded && !cfg!(target_arch = "wasm32");
    }
    let mode = if *frames_left == 0 {
        UpdateMode::reactive_low_power(reasons.longest_sleep())
    } else if *is_covered {
        UpdateMode::reactive_low_power(COVERED_SLEEP)
    } else {
        UpdateMode::Continuous
    };
    if settings.focused_mode != mode {
        *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
}

/// bevy_egui reports the modifier keys as changed in every frame, and egui asks for another frame after any event.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(modifiers) => std::mem::replace(&mut *known, modifiers) != modifiers,
        _ => true,
    });
}
