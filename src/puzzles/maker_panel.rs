//! The form for making a puzzle, and its areas on the world.

use bevy::prelude::{InMut, InRef, Res};
use bevy_egui::egui::{Ui, WidgetInfo, WidgetType};
use lifescope_core::count::grouped;
use lifescope_core::geometry::Rect;
use lifescope_core::library;
use lifescope_puzzle::BudgetUnit;
use lifescope_puzzle::making::{Draft, DraftGoal};

use super::actions::{DraftArea, MakerAction};
use super::list::heading;
use super::maker::PuzzleMaker;
use super::marks::{build_area, named_area};
use crate::model::UiModel;
use crate::panel::{OpenPanel, Panel};
use crate::tab::OfActiveTab;
use crate::view::CellMarkPainter;
use crate::widgets;

const PARTS: [&str; 6] = ["block", "glider", "lightweight-spaceship", "eater-1", "snark", "glider-duplicator"];

/// How the form offers a goal.
struct GoalChoice {
    goal: DraftGoal,
    label: &'static str,
    about: &'static str,
    /// What its number is called, and what that is at first.
    number: Option<(&'static str, u32)>,
    area: Option<&'static str>,
}

const fn plain(goal: DraftGoal, label: &'static str, about: &'static str) -> GoalChoice {
    GoalChoice { goal, label, about, number: None, area: None }
}

const GOALS: [GoalChoice; 11] = [
    GoalChoice {
        number: Some(("After generations", 1)),
        ..plain(DraftGoal::Reach, "Reach a pattern", "What this whole world turns into is the target.")
    },
    plain(DraftGoal::Still, "Stand still", "Nothing may change."),
    GoalChoice {
        number: Some(("Period", 2)),
        ..plain(DraftGoal::Period, "Oscillate", "It comes back to how it started.")
    },
    plain(DraftGoal::Travel, "Travel", "It comes back to how it started, moved."),
    plain(DraftGoal::Gun, "Be a gun", "It sends out spaceships for ever."),
    plain(DraftGoal::Die, "Die out", "No cell may be left."),
    GoalChoice {
        number: Some(("Generations", 100)),
        ..plain(DraftGoal::Live, "Live long", "It neither dies nor settles for so long.")
    },
    plain(DraftGoal::Leave, "Leave these objects", "It ends as the objects that this whole world ends as."),
    GoalChoice {
        area: Some("The fence"),
        ..plain(DraftGoal::Contain, "Let nothing escape", "No cell may cross a fence.")
    },
    GoalChoice {
        area: Some("What to keep"),
        ..plain(DraftGoal::Keep, "Keep something alive", "It may be disturbed, if it recovers.")
    },
    GoalChoice {
        number: Some(("By generation", 200)),
        area: Some("The gate"),
        ..plain(DraftGoal::Send, "Send a glider", "A glider must fly through a gate.")
    },
];

fn choice_of(goal: DraftGoal) -> &'static GoalChoice {
    GOALS.iter().find(|choice| choice.goal == goal).unwrap_or(&GOALS[0])
}

pub(crate) fn panel(InMut(ui): InMut<Ui>, model: UiModel, maker: OfActiveTab<Option<&mut PuzzleMaker>>) {
    heading(ui, &model, "Make a puzzle");
    let Some(maker) = maker.into_inner() else { return };
    let PuzzleMaker { draft, marking, .. } = maker.into_inner();
    let area_row = |ui: &mut Ui, which: DraftArea, label: &str, area: Option<Rect>| {
        let size = area.map(|area| format!(": {} × {}", grouped(area.width), grouped(area.height)));
        widgets::row(ui, &format!("{label}{}", size.unwrap_or_default()), |ui| {
            let button = widgets::button(ui, 84.0, "Mark it");
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Mark it: {label}")));
            if button.clicked() {
                model.send(MakerAction::Mark(which));
            }
        });
        if *marking == Some(which) {
            ui.colored_label(widgets::accent(ui), "Now drag a rectangle on the world.");
        }
    };

    widgets::note(ui, "This world, as it is now, becomes the board. The world itself stays as it is.");
    area_row(ui, DraftArea::Build, "Where to build", Some(draft.build));
    if widgets::switch(ui, "Take away the cells there", draft.clears_build).clicked() {
        draft.clears_build ^= true;
    }

    widgets::section(ui, "Goal");
    let choices = GOALS.iter().map(|choice| (choice, choice.label, choice.about));
    if let Some(choice) = widgets::drop_down(ui, "Goal", choice_of(draft.goal).label, choices) {
        draft.goal = choice.goal;
        draft.generations = choice.number.map_or(1, |(_, usual)| usual);
    }
    let choice = choice_of(draft.goal);
    widgets::note(ui, choice.about);
    if let Some((label, _)) = choice.number {
        widgets::row(ui, label, |ui| widgets::number_field(ui, label, &mut draft.generations, 1..=100_000));
    }
    if let Some(label) = choice.area {
        area_row(ui, DraftArea::Goal, label, draft.area);
    }

    budget(ui, draft);
    words(ui, draft);
    if widgets::primary_button(ui, ui.available_width(), "Solve it to prove it").clicked() {
        model.send(MakerAction::Prove);
    }
}

fn budget(ui: &mut Ui, draft: &mut Draft) {
    widgets::section(ui, "Budget");
    let units = [(BudgetUnit::Cells, "Cells"), (BudgetUnit::Changes, "Changes"), (BudgetUnit::Parts, "Parts")];
    if let Some(unit) = widgets::choice(ui, draft.unit, &units) {
        draft.unit = unit;
        if draft.parts.is_empty() {
            draft.parts.push("glider".to_owned());
        }
    }
    let most = if draft.unit == BudgetUnit::Parts { 100 } else { 10_000 };
    widgets::row(ui, "At most", |ui| widgets::number_field(ui, "Budget", &mut draft.budget, 1..=most));
    match draft.unit {
        BudgetUnit::Cells => {}
        BudgetUnit::Changes => widgets::note(ui, "The player may remove cells too."),
        BudgetUnit::Parts => {
            for preset in PARTS.into_iter().filter_map(library::find) {
                let is_offered = draft.parts.iter().any(|slug| slug == preset.slug);
                if widgets::switch(ui, preset.name(), is_offered).clicked() {
                    draft.parts.retain(|slug| slug != preset.slug);
                    draft.parts.extend((!is_offered).then(|| preset.slug.to_owned()));
                }
            }
        }
    }
}

fn words(ui: &mut Ui, draft: &mut Draft) {
    widgets::section(ui, "Words");
    widgets::text_field(ui, "The puzzle's name", &mut draft.name, "Name");
    widgets::text_field(ui, "What it says to the player", &mut draft.story, "A line for the player");
    widgets::text_area(ui, "Hints", &mut draft.hints, |field| {
        field.hint_text("Hints, one to a line").char_limit(2000).desired_rows(2)
    });
}

pub(crate) fn marks(marks: InRef<CellMarkPainter>, panel: Res<OpenPanel>, maker: OfActiveTab<Option<&PuzzleMaker>>) {
    let Some(PuzzleMaker { draft, .. }) = maker.filter(|_| **panel == Some(Panel::MakePuzzle)) else { return };
    build_area(&marks, draft.build);
    if let Some((name, area)) = choice_of(draft.goal).area.zip(draft.area) {
        named_area(&marks, area, name);
    }
}
