//! The person's shelf, the finds and the presets, as pictures to pick up.

use bevy::prelude::{InMut, Local, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, Vec2, vec2};
use lifescope_core::library::{self, Preset, PresetCategory};
use lifescope_core::rule::Rule;
use lifescope_world::store::Store;

use super::ShelfAction;
use super::finds_section::{self, FindsSection};
use super::search::SoupSearchState;
use super::ship_list::OpenShipList;
use super::tiles::{PatternPicture, PatternTiles, heading};
use crate::model::UiModel;
use crate::storage::Storage;
use crate::tab::{DocumentOrigin, OpenDocument};
use crate::widgets::{self, style};

/// Of each category, until one is chosen or something is searched for.
const FIRST_FEW: usize = 6;
const FIRST_SCENES: usize = 3;

#[derive(Default)]
pub(crate) struct PatternsPanelState {
    search: String,
    /// The frame in which the panel was last drawn, and the rule then.
    last_drawn: Option<(u64, Rule)>,
    filter: PatternsFilter,
    is_removing: bool,
    tiles: PatternTiles,
    found: FindsSection,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum PatternsFilter {
    #[default]
    All,
    Finds,
    Presets(PresetCategory),
}

impl PatternsFilter {
    fn title(self) -> &'static str {
        match self {
            Self::All => "All kinds",
            Self::Finds => finds_section::TITLE,
            Self::Presets(category) => category.title(),
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::All => "The best known of each",
            Self::Finds => "What random soups leave under the world's rule",
            Self::Presets(category) => category.meaning(),
        }
    }
}

pub(crate) fn panel(
    InMut(ui): InMut<Ui>,
    model: UiModel,
    storage: Res<Storage>,
    finds: Res<SoupSearchState>,
    mut ship_list: ResMut<OpenShipList>,
    mut state: Local<PatternsPanelState>,
) {
    let model = &model;
    let state = &mut *state;
    // Words that are left over from another visit or another rule would hide what is there now.
    let frame = ui.ctx().cumulative_frame_nr();
    let last_drawn = state.last_drawn.replace((frame, model.rule().clone()));
    if last_drawn.is_some_and(|(last_frame, rule)| last_frame + 1 < frame || rule != *model.rule()) {
        state.search.clear();
    }
    ui.spacing_mut().item_spacing = Vec2::splat(widgets::TILE_GAP);
    if ship_list.show(ui, model, &mut state.tiles) {
        return;
    }
    widgets::text_field(ui, "Search the patterns", &mut state.search, "Search: glider, p15, c/4…");
    let filters = [PatternsFilter::All, PatternsFilter::Finds]
        .into_iter()
        .chain(PresetCategory::ALL.map(PatternsFilter::Presets));
    let choices = filters.map(|filter| (filter, filter.title(), filter.meaning()));
    state.filter = widgets::drop_down(ui, "Kind", state.filter.title(), choices).unwrap_or(state.filter);
    let filter = state.filter;
    let words = state.search.trim().to_lowercase();
    // Scenes come first, since they show at once what Life can do.
    if filter == PatternsFilter::All && words.is_empty() {
        let scenes =
            Vec::from_iter(library::presets().iter().filter(|preset| preset.category == PresetCategory::Scene));
        show_category(ui, model, state, &scenes, FIRST_SCENES);
    }
    if filter == PatternsFilter::All {
        shelf(ui, model, &storage.store, state, &words);
    }
    let shows_all_finds = filter == PatternsFilter::Finds || !words.is_empty() && finds.has_any_matching(&words);
    if filter == PatternsFilter::Finds || filter == PatternsFilter::All && (words.is_empty() || shows_all_finds) {
        let wants_all = state.found.show(ui, model, &finds, &mut state.tiles, shows_all_finds.then_some(&words));
        if wants_all {
            state.filter = PatternsFilter::Finds;
        }
    }
    if filter != PatternsFilter::Finds {
        presets(ui, model, state, filter, &words);
    }
    if state.filter != filter {
        ui.scroll_to_rect(egui::Rect::from_pos(ui.min_rect().min - vec2(0.0, 20.0)), Some(egui::Align::TOP));
    }
}

fn presets(ui: &mut Ui, model: &UiModel, state: &mut PatternsPanelState, filter: PatternsFilter, words: &str) {
    let chosen = if let PatternsFilter::Presets(category) = filter { Some(category) } else { None };
    let mut found = library::search(&state.search);
    found.retain(|preset| chosen.is_none_or(|category| preset.category == category));
    // "Gosper" should find his gun before everything else that he found.
    found.sort_by_cached_key(|preset| !preset.name().to_lowercase().contains(words));
    if found.is_empty() {
        widgets::note(ui, "No built-in pattern matches. Try a name, a period such as p15, or a speed such as c/4.");
    }
    let is_narrowed = chosen.is_some() || !words.is_empty();
    for presets in found.chunk_by(|a, b| a.category == b.category) {
        if is_narrowed {
            show_category(ui, model, state, presets, presets.len());
        } else if presets[0].category != PresetCategory::Scene {
            show_category(ui, model, state, presets, FIRST_FEW);
        }
    }
}

/// `presets` are of one category, and there is at least one.
fn show_category(ui: &mut Ui, model: &UiModel, state: &mut PatternsPanelState, presets: &[&Preset], most: usize) {
    let category = presets[0].category;
    let shown = &presets[..presets.len().min(most)];
    let button = (shown.len() < presets.len()).then(|| format!("All {}", presets.len()));
    if heading(ui, category.title(), category.meaning(), button) {
        state.filter = PatternsFilter::Presets(category);
    }
    widgets::in_rows(ui, shown, |ui, preset| {
        let id = egui::Id::new(preset.slug);
        let picture = PatternPicture { id, pattern: &preset.pattern, travels: category == PresetCategory::Spaceship };
        let response = state.tiles.tile(ui, model, picture);
        let response = response.on_hover_ui(|ui| about(ui, preset));
        if response.double_clicked() || response.clicked() && category == PresetCategory::Scene {
            model.send(OpenDocument::pattern(preset.pattern.clone(), DocumentOrigin::Preset));
        } else if response.clicked() {
            state.tiles.pick_up(ui, model, id, preset.pattern.clone());
        }
    });
}

fn shelf(ui: &mut Ui, model: &UiModel, store: &Store, state: &mut PatternsPanelState, words: &str) {
    let mut items = Vec::from_iter(store.shelf());
    items.retain(|(_, item)| item.pattern().name().unwrap_or_default().to_lowercase().contains(words));
    if items.is_empty() {
        state.is_removing = false;
        return;
    }
    let (hint, button) = if state.is_removing { ("choose one to remove it", "Done") } else { ("", "Remove…") };
    state.is_removing ^= heading(ui, "My shelf", hint, Some(button.to_owned()));
    widgets::in_rows(ui, &items, |ui, (id, item)| {
        let picture = PatternPicture { id: egui::Id::new(id), pattern: item.pattern(), travels: false };
        let tile = state.tiles.tile(ui, model, picture);
        if state.is_removing && widgets::is_first_click(&tile) {
            model.send(ShelfAction::Remove(id.clone()));
        } else if !state.is_removing && tile.clicked() {
            state.tiles.pick_up(ui, model, egui::Id::new(id), item.pattern().clone());
        }
    });
}

fn about(ui: &mut Ui, preset: &Preset) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(RichText::new(preset.name()).font(style::bold(14.0)));
    ui.label(preset.summary());
    let facts = preset.facts();
    if !facts.is_empty() {
        widgets::note(ui, facts);
    }
    if let Some(finder) = &preset.pattern.description.author {
        widgets::note(ui, format!("Found by {finder}"));
    }
    if !widgets::DeviceTraits::of(ui.ctx()).is_touch {
        let is_scene = preset.category == PresetCategory::Scene;
        widgets::note(ui, if is_scene { "Click to open." } else { "Click to pick up; double-click to open." });
    }
}
