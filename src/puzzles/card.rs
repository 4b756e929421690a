//! The card that says what a puzzle asks, and how the answer fares.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{InRef, Real, Res, Time};
use bevy_egui::egui::{self, Align2, RichText, Sense, Ui, vec2};
use lifescope_core::quote::printable;
use lifescope_core::rule::Rule;
use lifescope_puzzle::{Failure, PuzzleKey, campaign};

use super::actions::{AnswerAction, PuzzleAction, PuzzleShareAction};
use super::celebration::seconds_since_win;
use super::maker::EditPuzzle;
use super::marks::{ChangeColours, next_change, shows_next_changes};
use super::session::{Familiarity, Message, PuzzleSession, Role, ShownHint};
use super::win_card;
use crate::action::Action;
use crate::commands::{Command, icon};
use crate::model::UiModel;
use crate::notice::sentence;
use crate::panel::{Panel, PanelAction};
use crate::storage::Storage;
use crate::tab::OfActiveTab;
use crate::widgets::layout::BAR_PADDING;
use crate::widgets::{self, ButtonEmphasis, IconButton, LaidOutScreen, style};

/// Beside the text, within the card's own.
const TEXT_PADDING: f32 = 8.0;
const FAILURE_BUTTON_WIDTH: f32 = 88.0;

#[derive(SystemParam)]
pub(crate) struct CardSources<'w, 's> {
    model: UiModel<'w, 's>,
    storage: Res<'w, Storage>,
    time: Res<'w, Time<Real>>,
}

struct PuzzleCard<'a, 'w, 's> {
    sources: &'a CardSources<'w, 's>,
    session: &'a PuzzleSession,
    /// Whether a message has to take the place of the puzzle's own words.
    is_cramped: bool,
}

pub(crate) fn card(
    InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>,
    sources: CardSources,
    session: OfActiveTab<Option<&PuzzleSession>>,
) {
    let Some(session) = *session else { return };
    let card = PuzzleCard { sources: &sources, session, is_cramped: layout.is_narrow() };
    let room = layout.puzzle_card;
    widgets::card(context, "puzzle", (Align2::LEFT_TOP, room.min), BAR_PADDING, |ui| {
        ui.set_width(room.width() - 2.0 * BAR_PADDING);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_max_height(room.height() - 2.0 * BAR_PADDING);
        ui.horizontal(|ui| card.header(ui));
        let height = room.height() - IconButton::SIDE - 2.0 * BAR_PADDING;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(vec2(TEXT_PADDING, 3.0)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing = vec2(6.0, if card.is_cramped { 6.0 } else { 10.0 });
                card.body(ui);
                widgets::reveal_focus(ui);
            });
        });
    });
}

impl PuzzleCard<'_, '_, '_> {
    fn send(&self, action: impl Into<Action>) {
        self.sources.model.send(action);
    }

    fn header(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        if widgets::icon_button(ui, "All puzzles", icon::LIST, ButtonEmphasis::Quiet).clicked() {
            self.send(PanelAction::Open(Panel::Puzzles));
        }
        let width = ui.available_width() - 2.0 * IconButton::SIDE - 10.0;
        widgets::bar_title(ui, width, &printable(self.session.puzzle.name()), &self.caption());
        let side = egui::RectAlign::BOTTOM_START;
        widgets::menu(ui, "More", icon::DOTS_THREE, ButtonEmphasis::Quiet, side, |ui| self.menu(ui));
        if widgets::icon_button(ui, "Back to the sandbox", icon::X, ButtonEmphasis::Quiet).clicked() {
            self.send(PuzzleAction::Leave);
        }
    }

    fn caption(&self) -> String {
        match (&self.session.key, self.session.role) {
            (_, Role::Reviewer(_)) => "An answer, judged afresh".to_owned(),
            (_, Role::Maker) => "Your own puzzle".to_owned(),
            (PuzzleKey::Daily(_), _) => "The daily puzzle".to_owned(),
            (PuzzleKey::Level(slug), _) if let Some(level) = campaign::find(slug) => {
                let chapter = campaign::chapter_of(level);
                let number = chapter.levels.iter().take_while(|earlier| earlier.slug != level.slug).count() + 1;
                format!("{} · {number} of {}", chapter.title, chapter.levels.len())
            }
            _ => "Shared with you".to_owned(),
        }
    }

    fn menu(&self, ui: &mut Ui) {
        let session = self.session;
        let item = |ui: &mut Ui, icon: &str, label: &str, action: Action| {
            if widgets::list_item(ui, icon, label, "").clicked() {
                self.send(action);
                egui::Popup::close_all(ui.ctx());
            }
        };
        let store = &self.sources.storage.store;
        let best = store.puzzle(&session.key).and_then(|progress| progress.best.as_ref());
        if session.role == Role::Player && best.is_none() {
            item(ui, icon::SKIP_FORWARD, "Skip this puzzle", PuzzleAction::Skip.into());
        } else if session.role == Role::Player {
            item(ui, icon::SKIP_FORWARD, "Next puzzle", PuzzleAction::Next.into());
        }
        if !session.is_review() && best.is_some_and(|best| best.answer != *session.answer()) {
            item(ui, icon::CLOCK_COUNTER_CLOCKWISE, "Bring back my best answer", AnswerAction::BringBackBest.into());
        }
        if session.role == Role::Maker {
            item(ui, icon::PENCIL_SIMPLE, "Edit this puzzle", EditPuzzle.into());
        }
        if session.is_review() {
            item(ui, icon::PUZZLE_PIECE, "Try it myself", PuzzleAction::PlayInstead.into());
        }
        if session.can_redo() {
            widgets::menu_item(ui, &self.sources.model.actions, Command::Redo);
        }
        item(ui, icon::CORNERS_OUT, "Show the whole board", AnswerAction::Frame.into());
        ui.separator();
        item(ui, icon::LINK, "Share the puzzle", PuzzleShareAction::Challenge.into());
        if session.role == Role::Player {
            item(ui, icon::CHECK_CIRCLE, "Send my answer to someone", PuzzleShareAction::HandBack.into());
        }
        item(ui, icon::DOWNLOAD_SIMPLE, "Save the puzzle as a file", PuzzleShareAction::SaveFile.into());
        item(ui, icon::ARROW_SQUARE_OUT, "Open a copy in the sandbox", PuzzleAction::CopyToSandbox.into());
    }

    fn body(&self, ui: &mut Ui) {
        let session = self.session;
        let CardSources { model, storage, time } = self.sources;
        let hint = session.shown_hint();
        let score = session.won_with().filter(|_| hint.is_none());
        let has_message = score.is_some() || session.message.is_some();
        // Whoever has just failed needs the lesson most.
        let has_story = !self.is_cramped || score.is_none() && hint.is_none();
        let story = printable(&session.puzzle.story());
        if has_story && !story.is_empty() {
            widgets::announce(&ui.label(story));
        }
        if !self.is_cramped || score.is_none() || session.is_review() {
            let goals = RichText::new(printable(&session.puzzle.goals_in_words()));
            widgets::announce(&ui.label(goals.font(style::bold(14.0)).color(widgets::accent(ui))));
        }
        if !self.is_cramped || !has_message {
            self.asides(ui);
        }
        if let Role::Reviewer(familiarity) = session.role {
            provenance(ui, familiarity);
        }
        if has_message && !self.is_cramped {
            ui.separator();
        }
        if let Some(score) = score {
            let since_win = seconds_since_win(session, time, &model.preferences);
            let buttons = win_card::show(ui, session, score, &storage.store, since_win);
            self.button_row(ui, buttons, ButtonEmphasis::Primary);
        } else if let Some(hint) = hint {
            self.hint(ui, &hint);
        } else if let Some(Message::Remark(words)) = &session.message {
            self.objection_with_button(ui, words, self.rewind_button());
        } else if let Some(failure) = session.failure().filter(|_| session.message.is_some()) {
            self.failure(ui, failure);
        } else if self.is_judge_slow() {
            widgets::note(ui, "Judging…");
        }
    }

    fn is_judge_slow(&self) -> bool {
        let has_waited = |since| (self.sources.time.elapsed() - since).as_secs_f32() > 0.5;
        self.session.verdict.is_none() && self.session.judged_since.is_some_and(has_waited)
    }

    fn asides(&self, ui: &mut Ui) {
        let session = self.session;
        let rule = session.puzzle.rule();
        if *rule != Rule::conway() {
            let name = rule.name().map_or_else(|| format!("{:.60}", rule.to_string()), str::to_owned);
            widgets::note(ui, format!("The rule is {}.", printable(&name)));
        }
        if let Some(score) = session.score_to_beat {
            widgets::note(ui, format!("Whoever sent this did it with {}.", session.puzzle.budget.unit.counted(score)));
        } else if session.role == Role::Maker && session.solved_with().is_none() {
            widgets::note(ui, "Solve it, and then you can share it.");
        }
        if shows_next_changes(session) {
            legend(ui, ChangeColours::of(self.sources.model.preferences.theme()));
        }
    }

    fn hint(&self, ui: &mut Ui, hint: &ShownHint) {
        let session = self.session;
        let words = match hint {
            ShownHint::Words { text, .. } => printable(text),
            ShownHint::Step(_) if session.puzzle.solution.len() == 1 => "The answer is marked on the board.".to_owned(),
            ShownHint::Step(_) => "A piece of the answer is marked on the board.".to_owned(),
        };
        widgets::announce(&ui.label(format!("Hint {} of {}: {words}", session.hint + 1, session.hint_count())));
        let mut buttons: Vec<(&str, Action)> = Vec::new();
        if session.hint > 0 {
            buttons.push(("Back", AnswerAction::PreviousHint.into()));
        }
        if matches!(hint, ShownHint::Step(_)) && !session.is_review() {
            buttons.push(("Do it for me", AnswerAction::FollowHint.into()));
        }
        if session.hint + 1 < session.hint_count() {
            let gives_away = session.hint + 1 == session.puzzle.hints.len();
            buttons.push((if gives_away { "Show the answer" } else { "Next hint" }, AnswerAction::Hint.into()));
        }
        self.button_row(ui, buttons, ButtonEmphasis::Plain);
    }

    fn failure(&self, ui: &mut Ui, failure: &Failure) {
        let session = self.session;
        let now = self.sources.model.shown().generation;
        let button: Option<(&str, Action)> = match failure.generation.map(u128::from) {
            Some(then) if then != now || failure.case != session.case_index() => {
                Some(("See where", AnswerAction::ShowFailure.into()))
            }
            _ => self.rewind_button(),
        };
        let words = if session.is_review() { "Not solved" } else { "Not yet" };
        self.objection_with_button(ui, &sentence(&format!("{words}: {}", failure.reason)), button);
    }

    fn rewind_button(&self) -> Option<(&'static str, Action)> {
        (self.sources.model.shown().generation > 0).then(|| ("Rewind", Command::Reset.into()))
    }

    fn objection_with_button(&self, ui: &mut Ui, words: &str, button: Option<(&str, Action)>) {
        ui.horizontal(|ui| {
            let for_button = if button.is_some() { FAILURE_BUTTON_WIDTH + ui.spacing().item_spacing.x } else { 0.0 };
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - for_button);
                objection(ui, words);
            });
            if let Some((label, action)) = button
                && widgets::is_first_click(&widgets::button(ui, FAILURE_BUTTON_WIDTH, label))
            {
                self.send(action);
            }
        });
    }

    /// The emphasis is that of the last.
    fn button_row(&self, ui: &mut Ui, buttons: Vec<(&str, Action)>, emphasis: ButtonEmphasis) {
        let gap = ui.spacing().item_spacing.x;
        let count = buttons.len();
        let width = (ui.available_width() + gap) / count.max(1) as f32 - gap;
        ui.horizontal(|ui| {
            for (number, (label, action)) in (1..).zip(buttons) {
                let is_primary = number == count && emphasis == ButtonEmphasis::Primary;
                let show = if is_primary { widgets::primary_button } else { widgets::button };
                // Another button may have come under the second half of a double-click.
                if widgets::is_first_click(&show(ui, width, label)) {
                    self.send(action);
                }
            }
        });
    }
}

fn objection(ui: &mut Ui, words: &str) {
    let label = ui.add(egui::Label::new(RichText::new(words).color(ui.visuals().warn_fg_color)).wrap());
    widgets::announce(&label);
}

fn provenance(ui: &mut Ui, familiarity: Familiarity) {
    match familiarity {
        Familiarity::Known => widgets::note(ui, "The puzzle is exactly the one that you have."),
        Familiarity::Altered => widgets::warning(ui, "You have a puzzle of this name, and this one differs from it."),
        Familiarity::Unknown => {
            widgets::warning(ui, "You do not have this puzzle, so check that it is the one you set.")
        }
    }
}

fn legend(ui: &mut Ui, colours: ChangeColours) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (is_born, words) in [(true, "will be born"), (false, "will die")] {
                let (room, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
                next_change(ui.painter(), room.expand(7.0), is_born, colours);
                ui.label(RichText::new(words).small().weak());
                ui.add_space(8.0);
            }
        });
    });
}
