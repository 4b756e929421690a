//! The person's choices.

use lifescope_core::engine::Engine;
use lifescope_core::engine::memory::{self, MEGABYTE};
use lifescope_picture::{Colouring, THEMES, Theme};
use serde::{Deserialize, Serialize};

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
    pub(super) fn made_sane(self) -> Self {
        let memory_megabytes =
            self.memory_megabytes.clamp(memory::LIMITS.start() / MEGABYTE, memory::LIMITS.end() / MEGABYTE);
        Self { interface_percent: self.interface_percent.clamp(50, 300), memory_megabytes, ..self }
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
