//! The Play panel: the campaign, the daily puzzle, and the puzzles that the person has made or been sent.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{self, Align2, FontId, Rect, Ui, WidgetInfo, WidgetType, vec2};
use lifescope_core::count::counted;
use lifescope_core::quote::printable;
use lifescope_puzzle::PuzzleKey;
use lifescope_puzzle::campaign::{self, Chapter};
use lifescope_world::store::{PuzzleFile, Store};

use super::actions::{PuzzleAction, PuzzleShareAction};
use super::celebration::stars;
use super::progress::{self, ChapterStanding, Standing};
use super::session::PuzzleSession;
use crate::commands::{Command, icon};
use crate::model::UiModel;
use crate::panel::PanelAction;
use crate::storage::Storage;
use crate::tab::OfActiveTab;
use crate::widgets::{self, ButtonEmphasis};

#[derive(Default)]
pub(crate) struct ListState {
    chosen: Option<ChapterChoice>,
    /// A set has the person's own puzzles and not those that they were sent, but for these.
    exceptions: Vec<PuzzleKey>,
}

/// The chapter that the person has unfolded, if any. It holds for as long as the same one is current.
struct ChapterChoice {
    open: Option<&'static str>,
    current: Option<&'static str>,
}

struct PuzzleList<'a, 'w, 's> {
    model: &'a UiModel<'w, 's>,
    store: &'a Store,
    playing: Option<&'a PuzzleKey>,
}

pub(crate) fn panel(
    InMut(ui): InMut<Ui>,
    model: UiModel,
    storage: Res<Storage>,
    session: OfActiveTab<Option<&PuzzleSession>>,
    mut state: Local<ListState>,
) {
    let list = PuzzleList { model: &model, store: &storage.store, playing: session.map(|session| &session.key) };
    heading(ui, &model, "Puzzles");
    let upcoming = progress::level_to_continue(list.store);
    if let Some(level) = upcoming.filter(|_| list.playing.is_none()) {
        let has_begun = campaign::levels().any(|level| Standing::of_level(level, list.store) != Standing::New);
        let label = if has_begun { format!("Continue: {}", level.name()) } else { "Play the first puzzle".to_owned() };
        if widgets::primary_button(ui, ui.available_width(), &label).clicked() {
            model.send(PuzzleAction::Continue);
        }
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    list.row(ui, &PuzzleKey::Daily(progress::today()), "Today's puzzle");
    list.received(ui, &mut state.exceptions);
    // Before the campaign, which is too long to be scrolled past.
    list.own(ui, &mut state.exceptions);

    section(ui, "The campaign");
    let current = match list.playing {
        Some(PuzzleKey::Level(slug)) => campaign::find(slug),
        _ => upcoming,
    };
    let current = current.map(|level| campaign::chapter_of(level).title);
    state.chosen.take_if(|choice| choice.current != current);
    let open = state.chosen.as_ref().map_or(current, |choice| choice.open);
    for (number, chapter) in (1..).zip(campaign::CHAPTERS) {
        let is_open = open == Some(chapter.title);
        if list.chapter(ui, number, chapter, is_open).clicked() {
            state.chosen = Some(ChapterChoice { open: (!is_open).then_some(chapter.title), current });
        }
    }
}

pub(super) fn heading(ui: &mut Ui, model: &UiModel, title: &str) {
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let size = egui::Vec2::splat(ui.spacing().interact_size.y);
            if widgets::small_icon_button(ui, size, "Close the panel", icon::X).clicked() {
                model.send(PanelAction::Close);
            }
        });
    });
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    widgets::section(ui, title);
    ui.add_space(4.0);
}

impl PuzzleList<'_, '_, '_> {
    /// Gives the response of its title.
    fn chapter(&self, ui: &mut Ui, number: usize, chapter: &'static Chapter, is_open: bool) -> egui::Response {
        let standing = ChapterStanding::of(chapter, self.store);
        let count = if standing.is_complete() {
            format!("{}  {} of {} stars", icon::CHECK, standing.stars, 3 * standing.levels)
        } else {
            format!("{} of {}", standing.solved, standing.levels)
        };
        let caret = if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
        let title = widgets::list_item(ui, caret, &format!("{number}. {}", chapter.title), &count);
        if is_open {
            egui::Frame::NONE.inner_margin(egui::Margin { left: 28, bottom: 6, ..Default::default() }).show(ui, |ui| {
                egui::Frame::NONE.inner_margin(vec2(8.0, 3.0)).show(ui, |ui| widgets::note(ui, chapter.idea));
                for level in chapter.levels {
                    self.row(ui, &PuzzleKey::of_level(level), level.name());
                }
            });
        }
        title
    }

    /// Takes the rest of the line.
    fn row(&self, ui: &mut Ui, key: &PuzzleKey, name: &str) {
        let standing = Standing::of(key, self.store);
        let name = printable(name);
        let words = match standing {
            Standing::New => "New".to_owned(),
            Standing::Tried => "Begun".to_owned(),
            Standing::Skipped => "Skipped".to_owned(),
            Standing::Solved { stars } => format!("Solved, {}", counted(stars, "star")),
        };
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y.max(32.0));
        let emphasis = ButtonEmphasis::Quiet.selected_if(self.playing == Some(key));
        let (response, ink) = widgets::surface(ui, size, &format!("{name}: {words}"), emphasis);
        let rect = response.rect.shrink2(vec2(8.0, 0.0));
        let aside = rect.with_min_x(rect.right() - 54.0);
        if let Standing::Solved { stars: earned } = standing {
            stars(ui, Rect::from_center_size(aside.center(), vec2(aside.width(), 16.0)), earned, None);
        } else {
            let quiet = ui.visuals().weak_text_color();
            ui.painter().text(aside.right_center(), Align2::RIGHT_CENTER, words, FontId::proportional(12.0), quiet);
        }
        let name = widgets::fitted(ui, &name, 14.0, ink, aside.left() - rect.left() - 6.0);
        ui.painter().galley(rect.left_center() - vec2(0.0, name.size().y / 2.0), name, ink);
        if response.clicked() {
            self.model.send(PuzzleAction::Open(key.clone()));
        }
    }

    /// Those that have been solved can go in a set, once there are two.
    fn may_be_in_set(&self) -> Vec<(&PuzzleKey, &PuzzleFile)> {
        let mut files = progress::kept_files(self.store);
        files.retain(|(key, _)| Standing::of(key, self.store).is_solved());
        if files.len() > 1 { files } else { Vec::new() }
    }

    fn file_rows(&self, ui: &mut Ui, are_own: bool, exceptions: &mut Vec<PuzzleKey>) {
        let may_be_in_set = self.may_be_in_set();
        let side = egui::Vec2::splat(ui.spacing().interact_size.y.max(32.0));
        for (key, file) in progress::kept_files(self.store).into_iter().filter(|(_, file)| file.is_own == are_own) {
            let place = egui::Layout::right_to_left(egui::Align::Center);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), side.y), place, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let remove =
                    widgets::small_icon_button(ui, side, &printable(&format!("Remove {}", file.name)), icon::TRASH);
                if widgets::is_first_click(&remove.on_hover_text("Remove")) {
                    self.model.send(PuzzleAction::Remove(key.clone()));
                }
                let is_exception = exceptions.contains(key);
                let has_box = may_be_in_set.iter().any(|&(solved, _)| solved == key);
                if has_box && tick_box(ui, &file.name, are_own != is_exception).clicked() {
                    exceptions.retain(|known| known != key);
                    exceptions.extend((!is_exception).then(|| key.clone()));
                }
                self.row(ui, key, &file.name);
            });
        }
    }

    fn received(&self, ui: &mut Ui, exceptions: &mut Vec<PuzzleKey>) {
        if progress::kept_files(self.store).iter().any(|(_, file)| !file.is_own) {
            section(ui, "From links and files");
            self.file_rows(ui, false, exceptions);
        }
    }

    fn own(&self, ui: &mut Ui, exceptions: &mut Vec<PuzzleKey>) {
        if progress::kept_files(self.store).iter().any(|(_, file)| file.is_own) {
            section(ui, "Your own");
        }
        self.file_rows(ui, true, exceptions);
        let ticked = self.may_be_in_set().into_iter().filter(|(key, file)| file.is_own != exceptions.contains(key));
        let set = Vec::from_iter(ticked.map(|(key, _)| key.clone()));
        if !set.is_empty() {
            let count = format!("{} ticked", set.len());
            if widgets::list_item(ui, icon::LINK, "Share a set as one link", &count).clicked() {
                self.model.send(PuzzleShareAction::LinkToSet(set.clone()));
            }
            if widgets::list_item(ui, icon::FILE_ZIP, "Save a set as a zip", &count).clicked() {
                self.model.send(PuzzleShareAction::SaveSet(set));
            }
        }
        widgets::menu_item(ui, &self.model.actions, Command::MakePuzzle);
    }
}

fn tick_box(ui: &mut Ui, name: &str, is_ticked: bool) -> egui::Response {
    let side = egui::Vec2::splat(ui.spacing().interact_size.y.max(32.0));
    let name = printable(&format!("In the set: {name}"));
    let response =
        widgets::small_icon_button(ui, side, &name, if is_ticked { icon::CHECK_SQUARE } else { icon::SQUARE });
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_ticked, &name));
    response.on_hover_text("In the set")
}
