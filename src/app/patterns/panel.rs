//! The person's shelf and the presets, as pictures to pick up.

use std::sync::{Arc, Weak};
use std::time::Duration;

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{self, FontId, Response, RichText, Ui, Vec2, vec2};

use super::ShelfAction;
use crate::app::editing::EditAction;
use crate::app::model::Model;
use crate::app::panel::PanelAction;
use crate::app::storage::Storage;
use crate::app::widgets::{self, Emphasis, layout, style};
use crate::app::world::{Open, Origin};
use crate::clock::Instant;
use crate::engine::{Pacing, Universe};
use crate::format::Pattern;
use crate::geometry::Rect;
use crate::library::{self, Category, Preset};
use crate::store::Store;

const GAP: f32 = 6.0;
const COLUMNS: usize = 3;
const TILE_HEIGHT: f32 = 88.0;
/// Of each category, until one is chosen or something is searched for.
const FIRST_FEW: usize = 6;
const SECONDS_PER_GENERATION: f64 = 0.1;
/// Then the animation starts again.
const MOST_GENERATIONS: u128 = 300;

#[derive(Default)]
pub(crate) struct Browsing {
    search: String,
    category: Option<Category>,
    is_removing: bool,
    /// The tile that was last picked from, and its pattern for as long as that is in hand.
    picked: Option<(egui::Id, Weak<Pattern>)>,
    /// The tile that is pointed at, its world, and when that was last stepped.
    playing: Option<(egui::Id, Universe, f64)>,
}

pub(crate) fn panel(InMut(ui): InMut<Ui>, model: Model, storage: Res<Storage>, mut draft: Local<Browsing>) {
    let (model, draft) = (&model, &mut *draft);
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    widgets::text_field(ui, "Search the patterns", &mut draft.search, "Search: glider, p15, c/4…");
    let categories = Category::ALL.map(|category| (Some(category), category.title(), category.meaning()));
    let choices = [(None, "All kinds", "The best known of each")].into_iter().chain(categories);
    draft.category = widgets::drop_down(ui, "Kind", draft.category.map_or("All kinds", Category::title), choices)
        .unwrap_or(draft.category);
    let is_narrowed = draft.category.is_some() || !draft.search.trim().is_empty();
    let mut picked = if draft.category.is_none() { shelf(ui, model, &storage.store, draft) } else { None };

    let mut found = library::search(&draft.search);
    found.retain(|preset| draft.category.is_none_or(|category| preset.category == category));
    // "Gosper" should find his gun before everything else that he found.
    let words = draft.search.trim().to_lowercase();
    found.sort_by_cached_key(|preset| !preset.name().to_lowercase().contains(&words));
    if found.is_empty() {
        widgets::note(ui, "No built-in pattern matches. Try a name, a period such as p15, or a speed such as c/4.");
    }
    for presets in found.chunk_by(|a, b| a.category == b.category) {
        let category = presets[0].category;
        let shown = if is_narrowed { presets } else { &presets[..presets.len().min(FIRST_FEW)] };
        if heading(
            ui,
            category.title(),
            category.meaning(),
            (shown.len() < presets.len()).then(|| format!("All {}", presets.len())),
        ) {
            draft.category = Some(category);
            ui.scroll_to_rect(egui::Rect::from_pos(ui.min_rect().min - vec2(0.0, 20.0)), Some(egui::Align::TOP));
        }
        in_rows(ui, shown, |ui, preset| {
            let response = tile(
                ui,
                model,
                draft,
                (egui::Id::new(preset.slug), &preset.pattern),
                preset.category == Category::Spaceship,
            )
            .on_hover_ui(|ui| about(ui, preset));
            if response.double_clicked() || response.clicked() && category == Category::Scene {
                model.send(Open::pattern(preset.pattern.clone(), Origin::Preset));
            } else if response.clicked() {
                picked = Some((egui::Id::new(preset.slug), preset.pattern.clone()));
            }
        });
    }
    if let Some((tile, pattern)) = picked.map(|(tile, pattern)| (tile, Arc::new(pattern))) {
        draft.picked = Some((tile, Arc::downgrade(&pattern)));
        model.send(EditAction::PickUp(pattern));
        // A sheet hides the world.
        if layout::is_narrow(ui.ctx()) {
            model.send(PanelAction::Close);
        }
    }
}

fn shelf(ui: &mut Ui, model: &Model, store: &Store, draft: &mut Browsing) -> Option<(egui::Id, Pattern)> {
    let search = draft.search.trim().to_lowercase();
    let items = store
        .shelf()
        .iter()
        .filter(|(_, item)| item.pattern().name().unwrap_or_default().to_lowercase().contains(&search));
    let (items, mut clicked): (Vec<_>, _) = (items.collect(), None);
    if items.is_empty() {
        draft.is_removing = false;
        return None;
    }
    let (hint, button) = if draft.is_removing { ("click one to remove it", "Done") } else { ("", "Remove…") };
    draft.is_removing ^= heading(ui, "My shelf", hint, Some(button.to_owned()));
    in_rows(ui, &items, |ui, (id, item)| {
        let response = tile(ui, model, draft, (egui::Id::new(id), item.pattern()), false);
        match response.clicked() {
            true if draft.is_removing => model.send(ShelfAction::Remove(id.clone())),
            true => clicked = Some((egui::Id::new(id), item.pattern().clone())),
            false => {}
        }
    });
    clicked
}

/// Returns whether its button was clicked.
fn heading(ui: &mut Ui, title: &str, meaning: &str, button: Option<String>) -> bool {
    let row = |ui: &mut Ui| {
        let text_button = |ui: &mut Ui, label: String| {
            let (response, _) = widgets::surface(
                ui,
                vec2(64.0, ui.spacing().interact_size.y),
                &format!("{title}: {label}"),
                Emphasis::Quiet,
            );
            ui.painter().text(
                response.rect.center(),
                egui::Align2::CENTER_CENTER,
                label,
                FontId::proportional(13.0),
                widgets::accent(ui),
            );
            response.clicked()
        };
        let is_clicked = button.is_some_and(|label| text_button(ui, label));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.label(RichText::new(title).font(style::bold(13.0)));
            ui.add(egui::Label::new(RichText::new(meaning).size(12.0).weak()).truncate());
        });
        is_clicked
    };
    ui.horizontal(|ui| ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), row).inner).inner
}

fn in_rows<T>(ui: &mut Ui, items: &[T], mut add: impl FnMut(&mut Ui, &T)) {
    let size = vec2(((ui.available_width() + GAP) / COLUMNS as f32 - GAP).floor(), TILE_HEIGHT);
    for row in items.chunks(COLUMNS) {
        ui.horizontal(|ui| row.iter().for_each(|item| drop(ui.allocate_ui(size, |ui| add(ui, item)))));
    }
}

fn about(ui: &mut Ui, preset: &Preset) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(RichText::new(preset.name()).font(style::bold(14.0)));
    ui.label(preset.summary());
    let finder = preset.pattern.description.author.iter().map(|finder| format!("Found by {finder}"));
    [preset.facts()].into_iter().chain(finder).filter(|line| !line.is_empty()).for_each(|line| widgets::note(ui, line));
    widgets::note(
        ui,
        if preset.category == Category::Scene { "Click to open." } else { "Click to pick up; double-click to open." },
    );
}

/// It plays while it is pointed at. `follows` keeps a pattern that travels in the middle.
fn tile(
    ui: &mut Ui,
    model: &Model,
    draft: &mut Browsing,
    (id, pattern): (egui::Id, &Pattern),
    follows: bool,
) -> Response {
    let (name, size) = (pattern.name().unwrap_or_default(), vec2(ui.available_width(), TILE_HEIGHT));
    let is_held = draft.picked.as_ref().is_some_and(|(tile, pattern)| *tile == id && pattern.strong_count() > 0);
    let (response, ink) = widgets::surface(ui, size, name, Emphasis::Plain.selected_if(is_held));
    if !ui.is_rect_visible(response.rect) {
        return response;
    }
    let mut job = egui::text::LayoutJob::simple(name.to_owned(), FontId::proportional(11.5), ink, size.x - 6.0);
    (job.halign, job.wrap.max_rows) = (egui::Align::Center, 2);
    let label = ui.painter().layout_job(job);
    let label_top = response.rect.center_bottom() - vec2(0.0, label.size().y + 6.0);
    ui.painter().galley(label_top, label, ink);

    let (room, theme) = (response.rect.with_max_y(label_top.y + 2.0).shrink(5.0), model.preferences.theme());
    let (area, rule) = (pattern.cells.bounds().unwrap_or(Rect::centred(1, 1)).grown(1), &pattern.rule);
    if !response.hovered() {
        draft.playing.take_if(|(tile, ..)| *tile == id);
    }
    match Some(draft)
        .filter(|_| response.hovered() && !model.preferences.reduces_flashing())
        .and_then(|draft| play(ui, draft, id, pattern))
    {
        Some(world) => {
            let flown =
                world.bounds().filter(|_| follows).map(|bounds| bounds.centre() - area.centre()).unwrap_or_default();
            widgets::thumbnail(ui, room, (area.moved(flown), rule), theme, |frame, raster| world.sample(frame, raster));
        }
        None => {
            widgets::thumbnail(ui, room, (area, rule), theme, |frame, raster| raster.of_cells(frame, &pattern.cells))
        }
    }
    response
}

fn play<'a>(ui: &Ui, draft: &'a mut Browsing, tile: egui::Id, pattern: &Pattern) -> Option<&'a Universe> {
    let now = ui.input(|input| input.time);
    if draft
        .playing
        .as_ref()
        .is_none_or(|(id, world, _)| *id != tile || world.generation() >= pattern.generation + MOST_GENERATIONS)
    {
        draft.playing = Some((tile, pattern.to_universe().ok()?, now));
    }
    let (_, world, stepped_at) = draft.playing.as_mut()?;
    if now - *stepped_at >= SECONDS_PER_GENERATION {
        *stepped_at = now;
        world.advance_until(1, Some(Instant::now() + Duration::from_millis(2)), Pacing::Watched).ok()?;
    }
    ui.ctx().request_repaint();
    Some(world)
}
