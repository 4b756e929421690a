//! A 5S list that has been opened. It may hold many thousands of ships, so it is browsed here and not stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use lifescope_core::count::{counted, grouped};
use lifescope_core::format::{ListedShip, Pattern, ReadError, ShipList};

use super::tiles::{PatternPicture, PatternTiles, heading};
use crate::files::ShipListOpened;
use crate::model::UiModel;
use crate::notice::Notice;
use crate::panel::{Panel, PanelAction};
use crate::tab::{DocumentOrigin, OpenDocument};
use crate::widgets;

const SHIPS_IN_A_PAGE: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenShipList>().add_observer(take_list);
}

#[derive(Resource, Default)]
pub(crate) struct OpenShipList(Option<ShipBrowser>);

struct ShipBrowser {
    list: Arc<ShipList>,
    search: String,
    /// The places in the list of the ships that match.
    found: Vec<usize>,
    page: usize,
    /// Those of the page, by their places.
    patterns: BTreeMap<usize, Result<Pattern, ReadError>>,
}

fn take_list(opened: On<ShipListOpened>, mut open: ResMut<OpenShipList>, mut commands: Commands) {
    let list = opened.0.clone();
    if let Some(doubt) = list.doubt() {
        commands.trigger(Notice::warning(doubt));
    }
    let found = Vec::from_iter(0..list.ships.len());
    open.0 = Some(ShipBrowser { list, search: String::new(), found, page: 0, patterns: BTreeMap::new() });
    commands.trigger(PanelAction::Open(Panel::Patterns));
}

impl OpenShipList {
    /// Returns whether there is a list.
    pub(super) fn show(&mut self, ui: &mut Ui, model: &UiModel, tiles: &mut PatternTiles) -> bool {
        let Some(browser) = &mut self.0 else { return false };
        let size = counted(browser.list.ships.len(), "pattern");
        let is_closed = heading(ui, "5S list", &size, Some("Close".to_owned()));
        browser.show(ui, model, tiles);
        if is_closed {
            self.0 = None;
        }
        true
    }
}

impl ShipBrowser {
    fn show(&mut self, ui: &mut Ui, model: &UiModel, tiles: &mut PatternTiles) {
        if widgets::text_field(ui, "Search the list", &mut self.search, "Search: 2c/5, (2,1)c/6, B3/S23…").changed() {
            self.find();
        }
        let first = self.page * SHIPS_IN_A_PAGE;
        let shown = &self.found[first..self.found.len().min(first + SHIPS_IN_A_PAGE)];
        self.patterns.retain(|place, _| shown.contains(place));
        widgets::in_rows(ui, shown, |ui, &place| {
            let ship = &self.list.ships[place];
            match self.patterns.entry(place).or_insert_with(|| Pattern::read_own(&ship.to_rle())) {
                Ok(pattern) => tile(ui, model, tiles, ship, pattern),
                Err(error) => widgets::warning(ui, &format!("{}: {error}", ship.name)),
            }
        });
        if shown.is_empty() {
            return widgets::note(ui, "Nothing in the list matches.");
        }
        let end = first + shown.len();
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        ui.horizontal(|ui| {
            if ui.add_enabled_ui(first > 0, |ui| widgets::button(ui, width, "Previous")).inner.clicked() {
                self.page -= 1;
            }
            if ui.add_enabled_ui(end < self.found.len(), |ui| widgets::button(ui, width, "Next")).inner.clicked() {
                self.page += 1;
            }
        });
        let range = format!("{} to {} of {}", grouped(first + 1), grouped(end), grouped(self.found.len()));
        widgets::note(ui, format!("{range}. Each opens under its own rule."));
    }

    /// The very speed that is asked for comes first.
    fn find(&mut self) {
        let words = self.search.trim().to_lowercase();
        let ships = &self.list.ships;
        let matches = |&place: &usize| {
            let ListedShip { name, rule, comment, .. } = &ships[place];
            [name, rule, comment].iter().any(|text| text.to_lowercase().contains(&words))
        };
        self.found = (0..ships.len()).filter(matches).collect();
        self.found.sort_by_key(|&place| ships[place].name != words);
        self.page = 0;
    }
}

fn tile(ui: &mut Ui, model: &UiModel, tiles: &mut PatternTiles, ship: &ListedShip, pattern: &Pattern) {
    let picture = PatternPicture { id: egui::Id::new((&ship.name, &ship.rule)), pattern, travels: true };
    if tiles.tile(ui, model, picture).on_hover_text(format!("{:.200}", ship.rule)).clicked() {
        model.send(OpenDocument::pattern(pattern.clone(), DocumentOrigin::Preset));
    }
}
