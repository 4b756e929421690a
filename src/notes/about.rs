//! The card that introduces a pattern which has just been opened.

use bevy::prelude::{App, Event, InRef, On, Res, ResMut, Resource};
use bevy_egui::egui::{self, Align2, RichText, Ui};
use lifescope_core::format::PatternDescription;
use lifescope_core::quote::printable;

use super::addresses::line_with_links;
use super::description::ReadDescription;
use super::guide::GuideAction;
use crate::commands::{Command, icon};
use crate::editing::EditAction;
use crate::model::UiModel;
use crate::tab::{ActiveTab, DocumentChanged, DocumentOpened, DocumentOrigin, TabShown};
use crate::widgets::{self, LaidOutScreen, style};

const PADDING: f32 = 12.0;
/// In characters.
const LONGEST_SUMMARY: usize = 180;
const LONGEST_SUMMARY_ON_A_PHONE: usize = 80;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AboutCard>()
        .add_observer(offer)
        .add_observer(make_way_for_a_stamp)
        .add_observer(|_: On<AboutAction>, mut card: ResMut<AboutCard>| card.is_offered = false)
        .add_observer(|_: On<DocumentChanged>, mut card: ResMut<AboutCard>| card.is_offered = false)
        .add_observer(|_: On<GuideAction>, mut card: ResMut<AboutCard>| card.is_offered = false)
        .add_observer(|_: On<TabShown>, mut card: ResMut<AboutCard>| card.is_offered = false);
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum AboutAction {
    Dismiss,
}

/// It stays until it is dismissed, the world is edited, a pattern is picked up, or its tour begins.
#[derive(Resource, Default)]
pub(crate) struct AboutCard {
    pub is_offered: bool,
}

fn offer(opened: On<DocumentOpened>, tab: ActiveTab, mut card: ResMut<AboutCard>) {
    if opened.entity == tab.entity {
        let PatternDescription { author, comments, notes, .. } = &*tab.view().description;
        let has_words = author.is_some() || !comments.trim().is_empty() || !notes.places.is_empty();
        card.is_offered = has_words && matches!(opened.origin, DocumentOrigin::File { .. } | DocumentOrigin::Preset);
    }
}

fn make_way_for_a_stamp(action: On<EditAction>, mut card: ResMut<AboutCard>) {
    if matches!(*action, EditAction::PickUp(_)) {
        card.is_offered = false;
    }
}

pub(crate) fn card(
    InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>,
    model: UiModel,
    card: Res<AboutCard>,
) {
    if !card.is_offered {
        return;
    }
    let description = &model.shown().description;
    let width = layout.introduction_width() - 2.0 * PADDING;
    let longest = if layout.is_narrow() { LONGEST_SUMMARY_ON_A_PHONE } else { LONGEST_SUMMARY };
    widgets::card(context, "about", (Align2::LEFT_TOP, layout.free.left_top()), PADDING, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.horizontal(|ui| heading(ui, &model, description));
        let summary = summary(&description.comments, longest);
        if !summary.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.set_row_height(18.0);
                line_with_links(ui, &model, &summary);
            });
        }
        ui.horizontal(|ui| {
            let half = (width - ui.spacing().item_spacing.x) / 2.0;
            if !description.notes.places.is_empty()
                && widgets::primary_button(ui, half, Command::PlayTour.label()).clicked()
            {
                model.send(Command::PlayTour);
            }
            if widgets::button(ui, half, "More about it").clicked() {
                model.send(ReadDescription);
            }
        });
    });
}

fn heading(ui: &mut Ui, model: &UiModel, description: &PatternDescription) {
    let side = ui.spacing().interact_size.y;
    let for_words = ui.available_width() - side - ui.spacing().item_spacing.x;
    ui.vertical(|ui| {
        ui.set_width(for_words);
        ui.spacing_mut().item_spacing.y = 1.0;
        let name = format!("{:.200}", printable(description.name.as_deref().unwrap_or("Untitled")));
        ui.add(egui::Label::new(RichText::new(name).font(style::bold(15.0))).truncate());
        if let Some(author) = &description.author {
            ui.add(egui::Label::new(RichText::new(format!("{:.200}", printable(author))).small().weak()).truncate());
        }
    });
    if widgets::small_icon_button(ui, egui::Vec2::splat(side), "Close the card", icon::X).clicked() {
        model.send(AboutAction::Dismiss);
    }
}

/// The first paragraph, cut short at a word.
fn summary(comments: &str, longest: usize) -> String {
    let lines = comments.lines().skip_while(|line| line.trim().is_empty()).take_while(|line| !line.trim().is_empty());
    let words = lines.flat_map(str::split_whitespace);
    // To hide only a few words would save no room.
    let is_nearly_short =
        words.clone().take(longest).map(|word| word.len() + 1).sum::<usize>() <= longest + longest / 4;
    let longest = if is_nearly_short { 2 * longest } else { longest };
    let mut summary = String::new();
    for word in words {
        if summary.chars().count() + word.chars().take(longest + 1).count() > longest {
            return printable(summary.trim_end()) + "…";
        }
        summary.extend([word, " "]);
    }
    printable(summary.trim_end())
}
