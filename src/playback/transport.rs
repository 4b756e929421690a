//! The bar that runs time: reset, step back, run, step, speed, and the timeline.

use bevy::prelude::InRef;
use bevy_egui::egui::{self, Align2, FontId, Ui, pos2, vec2};
use lifescope_world::document::SignedGeneration;

use super::PlaybackAction;
use super::speed::PlaybackSpeed;
use super::stepping::Playback;
use crate::commands::{Command, icon};
use crate::model::UiModel;
use crate::tab::OfActiveTab;
use crate::widgets::layout::{BAR_HEIGHT, BAR_PADDING, LEAST_ONE_ROW_TRANSPORT_WIDTH};
use crate::widgets::{self, ButtonEmphasis, IconButton, LaidOutScreen};

const SPEED_WIDTH: f32 = 176.0;
/// How far down a slider its rail lies, under its caption.
const RAIL_AT: f32 = 0.75;
/// The most stops that the timeline has. A shorter run has one for each generation.
const TIMELINE_STOPS: u128 = 1 << 12;

pub(crate) fn bar(
    InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>,
    model: UiModel,
    playback: OfActiveTab<&Playback>,
) {
    let model = &model;
    widgets::card(context, "transport", (Align2::LEFT_TOP, layout.transport.min), BAR_PADDING, |ui| {
        ui.set_width(layout.transport.width() - 2.0 * BAR_PADDING);
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        let has_two_rows = layout.transport.height() > BAR_HEIGHT;
        let is_wide = !has_two_rows && layout.transport.width() >= LEAST_ONE_ROW_TRANSPORT_WIDTH;
        if has_two_rows {
            ui.horizontal(|ui| timeline(ui, model));
        }
        ui.horizontal(|ui| {
            let is_reversible = model.rule().is_reversible();
            let has_past = is_reversible || model.shown().generation > *model.shown().span.start();
            ui.add_enabled_ui(!model.shown().is_at_start, |ui| {
                IconButton::new(Command::Reset).show(ui, &model.actions)
            });
            ui.add_enabled_ui(has_past, |ui| IconButton::new(Command::StepBack).show(ui, &model.actions));
            if is_reversible {
                let runs_backwards = model.tab.is_running() && playback.is_backwards;
                IconButton::new(Command::RunBackwards).selected(runs_backwards).show(ui, &model.actions);
            }
            let icon = if model.tab.is_running() { icon::PAUSE } else { icon::PLAY };
            IconButton { command: Command::Run, icon, emphasis: ButtonEmphasis::Primary }.show(ui, &model.actions);
            IconButton::new(Command::Step).show(ui, &model.actions);
            ui.add_space(8.0);
            speed_slider(ui, model, playback.speed, if is_wide { SPEED_WIDTH } else { ui.available_width() - 10.0 });
            if is_wide {
                ui.add_space(10.0);
                timeline(ui, model);
            }
        });
    });
}

fn caption(ui: &Ui, slider: egui::Rect, text: &str) {
    let ink = if ui.is_enabled() { ui.visuals().text_color() } else { ui.visuals().weak_text_color() };
    ui.painter().text(slider.left_top() + vec2(0.0, 3.0), Align2::LEFT_TOP, text, FontId::proportional(12.0), ink);
}

fn speed_slider(ui: &mut Ui, model: &UiModel, speed: PlaybackSpeed, width: f32) {
    let size = vec2(width.max(40.0), IconButton::SIDE);
    let (response, stop) = widgets::slider(ui, "Speed", size, RAIL_AT, speed.stop(), PlaybackSpeed::FASTEST.stop());
    let words = if width < SPEED_WIDTH - 20.0 { speed.describe_briefly() } else { speed.describe() };
    caption(ui, response.rect, &words);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(speed.describe()));
    widgets::describe(widgets::describe(response, Command::Faster), Command::Slower);
    if let Some(stop) = stop {
        model.send(PlaybackAction::SetSpeed(PlaybackSpeed::at_stop(stop)));
    }
}

fn timeline(ui: &mut Ui, model: &UiModel) {
    ui.add_space(8.0);
    let now = model.shown().jump.map_or(model.shown().signed_generation, |jump| jump.goal);
    let (start, end) = model.shown().span.clone().into_inner();
    // Under a reversible rule it reaches as far back as the world has been taken, so that a drag can come and go.
    let reached_key = ui.id().with(("earliest", model.shown().revision.document, start));
    let reached = ui.data(|data| data.get_temp(reached_key)).filter(|_| model.rule().is_reversible());
    let first = reached.unwrap_or(SignedGeneration::from(start)).min(now);
    ui.data_mut(|data| data.insert_temp(reached_key, first));
    let last = SignedGeneration::from(end);
    let now = now.min(last);
    let from_first = |generation: SignedGeneration| first.distance_to(generation).unwrap_or(u128::MAX);
    // A power of two, since HashLife is quickest at round numbers.
    let stride = from_first(last).div_ceil(TIMELINE_STOPS).next_power_of_two();
    let stop_of = |generation: SignedGeneration| from_first(generation).div_ceil(stride) as usize;
    let size = vec2((ui.available_width() - IconButton::SIDE - 10.0).max(40.0), IconButton::SIDE);
    let show = |ui: &mut Ui| {
        let (response, stop) = widgets::slider(ui, "Timeline", size, RAIL_AT, stop_of(now), stop_of(last).max(1));
        caption(
            ui,
            response.rect,
            &if first == last {
                "Timeline".to_owned()
            } else {
                format!("Timeline: {} to {}", first.abridged(), last.abridged())
            },
        );
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(format!("Generation {}", now.abridged())));
        for &edit in &model.shown().edited_generations {
            let x = widgets::slider_position(response.rect, stop_of(edit.into()), stop_of(last).max(1));
            ui.painter().circle_filled(pos2(x, response.rect.bottom() - 1.5), 1.5, ui.visuals().weak_text_color());
        }
        response.on_hover_text("Drag to go back to any generation of this run. Dots mark edits and timed pastes.");
        stop
    };
    if let Some(stop) = ui.add_enabled_ui(first < last, show).inner {
        model.send(PlaybackAction::GoTo(
            first.later_by((stop as u128).saturating_mul(stride)).unwrap_or(last).min(last),
        ));
    }
    ui.add_space(6.0);
    IconButton::new(Command::GoTo).show(ui, &model.actions);
}
