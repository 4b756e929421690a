//! The population over the run.

use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Update};
use bevy_egui::egui::{CursorIcon, Ui, WidgetInfo, WidgetType};
use egui_plot::{AxisHints, GridMark, HoverPosition, Line, Plot, Points, VLine};
use lifescope_core::count::{abridged, grouped};
use lifescope_world::document::PopulationReplay;

use super::{AnalysisFinding, find};
use crate::FrameStage;
use crate::files::{FileAction, PlatformRequest, file_name};
use crate::jobs::{JobKind, Jobs};
use crate::model::UiModel;
use crate::panel::{OpenPanel, Panel};
use crate::playback::PlaybackAction;
use crate::tab::{ActiveTabMut, NextViewRequest, want};
use crate::widgets;

/// A band is made of so many upright strokes, each as tall as this many samples around it reach.
const STROKES: usize = 320;
const SAMPLES_A_STROKE: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, ask_for_log.in_set(FrameStage::Ask));
}

/// A jump or a fast run shows few generations, so the others are worked out again once the world is still.
fn ask_for_log(
    panel: Res<OpenPanel>,
    mut tab: ActiveTabMut,
    mut jobs: ResMut<Jobs>,
    mut wanted: ResMut<NextViewRequest>,
) {
    let is_open = **panel == Some(Panel::Graph);
    want(&mut wanted, |request| &mut request.wants_log, is_open);
    let is_still = !tab.is_running() && !tab.is_busy() && !tab.is_held();
    if is_open && is_still && tab.view().log_has_gaps && jobs.shown(tab.entity).is_none() {
        let entity = tab.entity;
        let revision = tab.view().revision;
        jobs.start_on(&mut tab, JobKind::Plot, move |replay: PopulationReplay| {
            find(entity, revision, replay, AnalysisFinding::PopulationSamples)
        });
    }
}

/// Short enough for an axis.
fn label(number: f64) -> String {
    match number.abs() {
        ..1e5 => grouped(number.round()),
        ..1e6 => format!("{}k", (number / 1e3) as f32),
        ..1e9 => format!("{}M", (number / 1e6) as f32),
        ..1e12 => format!("{}B", (number / 1e9) as f32),
        ..1e15 => format!("{}T", (number / 1e12) as f32),
        _ => format!("{:e}", number as f32),
    }
}

/// A line through every generation. Where some are missing a line would be made up, so it is a band from the least to
/// the most, or with too few samples for that, nothing.
pub(super) fn curve(samples: &[[f64; 2]]) -> Vec<[f64; 2]> {
    if samples.array_windows().all(|[earlier, later]| later[0] - earlier[0] <= 1.0) {
        return samples.to_vec();
    }
    if samples.len() < 4 * SAMPLES_A_STROKE {
        return Vec::new();
    }
    let first = samples[0];
    let last = samples[samples.len() - 1];
    let time_of = |stroke: usize| first[0] + (last[0] - first[0]) * stroke as f64 / STROKES as f64;
    let index_of = |stroke: usize| samples.partition_point(|sample| sample[0] < time_of(stroke));
    let stroke = |stroke: usize| {
        let (start, end) = (index_of(stroke), index_of(stroke + 1));
        let margin = SAMPLES_A_STROKE.saturating_sub(end - start) / 2;
        let heights =
            samples[start.saturating_sub(margin)..(end + margin).min(samples.len())].iter().map(|sample| sample[1]);
        [heights.clone().fold(f64::MAX, f64::min), heights.fold(0.0, f64::max)].map(|height| [time_of(stroke), height])
    };
    (0..=STROKES).flat_map(stroke).collect()
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum GraphScale {
    #[default]
    Linear,
    Logarithmic,
}

pub(super) fn show(ui: &mut Ui, model: &UiModel, scale: &mut GraphScale) {
    let is_log = *scale == GraphScale::Logarithmic;
    let (first, last) = model.shown().span.clone().into_inner();
    let height = |population: f64| if is_log { population.max(1.0).log10() } else { population };
    let population = move |height: f64| if is_log { 10_f64.powf(height) } else { height };
    let samples = model.shown().log.iter().flat_map(|log| log.samples());
    // A short run that starts late is counted from its start, or all the labels would be alike.
    let zero = if first > 1000.max(last - first) { first } else { 0 };
    let time = move |generation: u128| generation.saturating_sub(zero) as f64;
    let samples = Vec::from_iter(samples.map(|(generation, count)| [time(generation), height(count.to_f64())]));
    let points = curve(&samples);
    let whole = |mark: GridMark| mark.value >= 0.0 && mark.value.fract() == 0.0;
    let x_label = move |mark: GridMark| {
        if whole(mark) { format!("{}{}", if zero > 0 { "+" } else { "" }, label(mark.value)) } else { String::new() }
    };
    let y_label = move |mark: GridMark| if whole(mark) { label(population(mark.value)) } else { String::new() };
    let plot = Plot::new("population")
        .height(200.0)
        .include_y(0.0)
        .include_x(time(first))
        .include_x(time(last).max(time(first) + 10.0))
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .grid_color(ui.visuals().widgets.inactive.bg_fill)
        .cursor_color(ui.visuals().weak_text_color())
        // A label is shown in full or not at all, where it would otherwise fade.
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(44.0..=44.5).formatter(move |mark, _| x_label(mark))])
        .custom_y_axes(vec![
            AxisHints::new_y().label_spacing(16.0..=16.5).min_thickness(36.0).formatter(move |mark, _| y_label(mark)),
        ])
        .label_formatter(move |place| match place {
            HoverPosition::NearDataPoint { position, .. } => Some(format!(
                "Generation {}\n{} cells",
                abridged(zero.saturating_add(position.x.round() as u128)),
                abridged(population(position.y).round())
            )),
            HoverPosition::Elsewhere { .. } => None,
        });
    let accent = widgets::accent(ui);
    let weak = ui.visuals().weak_text_color();
    let now = time(model.shown().generation);
    let shown = plot.show(ui, move |plot| {
        if points.len() < 2 {
            plot.points(Points::new("Samples", samples).color(accent).radius(2.0_f32));
        }
        plot.line(Line::new("Population", points).color(accent).width(1.5_f32));
        plot.vline(VLine::new("Now", now).color(weak).allow_hover(false));
        plot.pointer_coordinate()
    });
    let response = shown.response.on_hover_cursor(CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Population graph"));
    if let Some(place) = shown.inner.filter(|_| response.clicked()) {
        model.send(PlaybackAction::GoTo(zero.saturating_add(place.x.round() as u128).clamp(first, last).into()));
    }
    widgets::note(
        ui,
        format!(
            "The population over this run, filled in when it is paused. Where generations are skipped, a band shows its \
             range. {} to go to a generation.",
            widgets::DeviceTraits::of(ui.ctx()).click()
        ),
    );
    let scales = [(GraphScale::Linear, "Linear"), (GraphScale::Logarithmic, "Logarithmic")];
    if let Some(chosen) = widgets::choice(ui, *scale, &scales) {
        *scale = chosen;
    }
    if widgets::button(ui, ui.available_width(), "Save as CSV…").clicked()
        && let Some(log) = &model.shown().log
    {
        let name = file_name(model.shown().description.name.as_deref(), "csv");
        model.send(FileAction::Ask(PlatformRequest::SaveBytes { name, bytes: log.to_csv().into_bytes().into() }));
    }
}
