//! The person's choices.

use lifescope_core::engine::Engine;
use lifescope_core::engine::memory::{self, MEGABYTE};
use lifescope_picture::{Colouring, THEMES, Theme};
use serde::{Deserialize, Serialize};

use super::Store;
use super::entry::{EntryDecodeError, decode, encode};
use super::guarded::{ChangedEntry, whichever_changed};
use super::names::SETTINGS;
use super::transaction::EntryBytes;
use crate::document::EngineSettings;

const MOST_RECENT_FILES: usize = 8;

/// A key that is missing takes its default, so later versions can add keys without a new format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: String,
    pub colour_by_age: bool,
    pub trails: bool,
    pub grid_lines: bool,
    pub overview: bool,
    pub names_on_hover: bool,
    /// `None` follows the system.
    pub reduce_flashing: Option<bool>,
    pub interface_percent: u16,
    /// As `--engine` spells it.
    pub engine: String,
    pub memory_megabytes: usize,
    /// Generations a second.
    pub speed: f64,
    pub site_address: String,
    /// The latest first.
    pub recent_files: Vec<String>,
    pub tour_was_offered: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: THEMES[0].name.to_owned(),
            colour_by_age: true,
            trails: true,
            grid_lines: true,
            overview: true,
            names_on_hover: true,
            reduce_flashing: None,
            interface_percent: 100,
            engine: "auto".to_owned(),
            memory_megabytes: memory::DEFAULT_LIMIT / MEGABYTE,
            speed: 12.0,
            site_address: String::new(),
            recent_files: Vec::new(),
            tour_was_offered: false,
        }
    }
}

impl Settings {
    /// The file can be edited by hand.
    fn made_sane(self) -> Self {
        let memory_megabytes =
            self.memory_megabytes.clamp(memory::LIMITS.start() / MEGABYTE, memory::LIMITS.end() / MEGABYTE);
        Self { interface_percent: self.interface_percent.clamp(50, 300), memory_megabytes, ..self }
    }

    /// With the changes of both windows. Where both have changed one setting, this window's counts.
    fn merged_with(self, theirs: Self, before: Self) -> Self {
        let mut merged = Self {
            theme: whichever_changed(before.theme, self.theme, theirs.theme),
            colour_by_age: whichever_changed(before.colour_by_age, self.colour_by_age, theirs.colour_by_age),
            trails: whichever_changed(before.trails, self.trails, theirs.trails),
            grid_lines: whichever_changed(before.grid_lines, self.grid_lines, theirs.grid_lines),
            overview: whichever_changed(before.overview, self.overview, theirs.overview),
            names_on_hover: whichever_changed(before.names_on_hover, self.names_on_hover, theirs.names_on_hover),
            reduce_flashing: whichever_changed(before.reduce_flashing, self.reduce_flashing, theirs.reduce_flashing),
            interface_percent: whichever_changed(
                before.interface_percent,
                self.interface_percent,
                theirs.interface_percent,
            ),
            engine: whichever_changed(before.engine, self.engine, theirs.engine),
            memory_megabytes: whichever_changed(
                before.memory_megabytes,
                self.memory_megabytes,
                theirs.memory_megabytes,
            ),
            speed: whichever_changed(before.speed, self.speed, theirs.speed),
            site_address: whichever_changed(before.site_address, self.site_address, theirs.site_address),
            recent_files: theirs.recent_files,
            tour_was_offered: self.tour_was_offered || theirs.tour_was_offered,
        };
        for path in self.recent_files.iter().rev().filter(|path| !before.recent_files.contains(path)) {
            merged.note_file(path);
        }
        merged
    }

    pub fn theme(&self) -> &'static Theme {
        Theme::named(&self.theme).unwrap_or(&THEMES[0])
    }

    pub fn colouring(&self) -> Colouring {
        Colouring { by_age: self.colour_by_age, trails: self.trails }
    }

    pub fn interface_scale(&self) -> f32 {
        f32::from(self.interface_percent) / 100.0
    }

    pub fn engine_settings(&self) -> EngineSettings {
        let engine = [Engine::Tiles, Engine::HashLife].into_iter().find(|engine| engine.key() == self.engine);
        EngineSettings { engine, memory: self.memory_megabytes * MEGABYTE }
    }

    pub fn note_file(&mut self, path: &str) {
        self.recent_files.retain(|known| known != path);
        self.recent_files.insert(0, path.to_owned());
        self.recent_files.truncate(MOST_RECENT_FILES);
    }
}

impl Store {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn keep_settings(&mut self, settings: &Settings) {
        if self.settings != *settings && !self.must_leave_alone(SETTINGS) {
            self.settings = settings.clone();
            self.keep_guarded(SETTINGS.to_owned(), Some(encode(settings)));
        }
    }

    pub(super) fn take_settings(&mut self, bytes: EntryBytes) -> Result<(), EntryDecodeError> {
        let changed = self.take_guarded::<Settings>(SETTINGS, bytes)?;
        let Some(ChangedEntry { theirs, before, unsaved }) = changed else { return Ok(()) };
        let own = std::mem::replace(&mut self.settings, theirs.made_sane());
        if unsaved.is_some() {
            let before: Settings = before.and_then(|bytes| decode(&bytes).ok()).unwrap_or_default();
            self.keep_settings(&own.merged_with(self.settings.clone(), before.made_sane()));
        }
        Ok(())
    }
}
