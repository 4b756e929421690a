//! All that one run of a script has: its layers, its settings and its surroundings.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::{Universe, memory};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Rect;
use lifescope_core::rule::{Edges, RuleResolver};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::folders::{FileRights, ScriptFolders};
use crate::host::{LayerCopy, ScriptCamera, ScriptHost};
use crate::world::ScriptWorld;

/// A script may ask for more pictures than a screen can show.
const LEAST_TIME_BETWEEN_PICTURES: Duration = Duration::from_millis(25);

#[derive(Clone, Serialize, Deserialize)]
pub struct ScriptStart {
    /// For messages.
    pub name: String,
    /// Where its file is, if it has one.
    pub folder: Option<PathBuf>,
    /// Where the folders `data` and `rules` are, if not in the usual place.
    pub lasting_folder: Option<PathBuf>,
    pub rights: FileRights,
    pub world: Pattern,
    /// What `reset` goes back to, if the world has been run.
    pub reset_point: Option<Pattern>,
    pub selection: Option<Rect>,
    pub camera: ScriptCamera,
    pub clipboard: String,
    pub resolver: RuleResolver,
    /// In bytes. Half is for the worlds, and half for the language.
    pub memory: usize,
    pub seed: u64,
}

impl Default for ScriptStart {
    fn default() -> Self {
        Self {
            name: "script".to_owned(),
            folder: None,
            lasting_folder: None,
            rights: FileRights::None,
            world: Pattern::default(),
            reset_point: None,
            selection: None,
            camera: ScriptCamera::default(),
            clipboard: String::new(),
            resolver: RuleResolver::default(),
            memory: memory::DEFAULT_LIMIT,
            seed: 0,
        }
    }
}

/// What a script that has ended well leaves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScriptOutcome {
    /// One for each world, however many clones it has. The current one is last.
    pub layers: Vec<LayerCopy>,
    /// If the script has set it.
    pub clipboard: Option<String>,
    /// By the person, while it took keys and clicks. That is how some scripts are meant to end.
    pub was_stopped: bool,
}

#[derive(Clone)]
pub(crate) struct Layer {
    /// Its key among the session's worlds.
    pub world: usize,
    pub name: String,
    pub camera: ScriptCamera,
    pub has_moved_camera: bool,
    pub cursor: &'static str,
    pub colours: BTreeMap<u8, [i64; 3]>,
}

pub struct Session {
    pub(crate) name: String,
    pub(crate) host: Box<dyn ScriptHost>,
    pub(crate) folders: ScriptFolders,
    pub(crate) resolver: RuleResolver,
    pub(crate) memory: usize,
    pub(crate) worlds: BTreeMap<usize, ScriptWorld>,
    /// There is always one.
    pub(crate) layers: Vec<Layer>,
    pub(crate) current: usize,
    pub(crate) clipboard: String,
    pub(crate) has_set_clipboard: bool,
    pub(crate) options: BTreeMap<&'static str, i64>,
    pub(crate) interface_colours: BTreeMap<&'static str, [i64; 3]>,
    /// For `evolve`. It is kept, since HashLife learns as it goes.
    pub(crate) spare_universe: Option<Universe>,
    pub(crate) updates_by_itself: bool,
    pub(crate) owes_picture: bool,
    pub(crate) has_listened: bool,
    pub(crate) next_seed: u64,
    pub(crate) started_at: Instant,
    next_picture_at: Instant,
}

impl Session {
    pub fn new(start: ScriptStart, host: Box<dyn ScriptHost>) -> Result<Self> {
        let folders = ScriptFolders::new(start.rights, start.folder, start.lasting_folder);
        let resolver = start.resolver;
        #[cfg(not(target_arch = "wasm32"))]
        let resolver = resolver.beside(&folders.rules().join("any.rule"));
        let resolver = match start.world.rule.file() {
            // The world's own rule may be nowhere else.
            Some(text) => resolver.then_texts([(format!("{}.rule", rule_name(&start.world)), text.to_owned())]),
            None => resolver,
        };
        let layer = Layer {
            world: 0,
            name: start.world.name().unwrap_or(UNTITLED).to_owned(),
            camera: start.camera,
            has_moved_camera: false,
            cursor: "Draw",
            colours: BTreeMap::new(),
        };
        let mut world = ScriptWorld::new(start.world, start.memory / 2)?;
        world.selection = start.selection;
        world.reset_point = start.reset_point;
        world.is_original = true;
        Ok(Self {
            name: start.name,
            host,
            folders,
            resolver,
            memory: start.memory,
            worlds: BTreeMap::from([(0, world)]),
            layers: vec![layer],
            current: 0,
            clipboard: start.clipboard,
            has_set_clipboard: false,
            options: BTreeMap::new(),
            interface_colours: BTreeMap::new(),
            spare_universe: None,
            updates_by_itself: false,
            owes_picture: false,
            has_listened: false,
            next_seed: start.seed,
            started_at: Instant::now(),
            next_picture_at: Instant::now(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn memory_for_language(&self) -> usize {
        self.memory / 2
    }

    pub fn has_full_rights(&self) -> bool {
        self.folders.rights == FileRights::Full
    }

    pub(crate) fn layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    pub(crate) fn world(&mut self) -> &mut ScriptWorld {
        self.world_and_host().0
    }

    pub(crate) fn world_and_host(&mut self) -> (&mut ScriptWorld, &mut dyn ScriptHost) {
        let world = self.worlds.get_mut(&self.layers[self.current].world).expect("every layer has its world");
        (world, &mut *self.host)
    }

    /// Drops the worlds that no layer has, and gives the current one the memory that the others leave.
    pub(crate) fn note_change_of_layers(&mut self) {
        self.worlds.retain(|key, _| self.layers.iter().any(|layer| layer.world == *key));
        let others = self.worlds.values().map(ScriptWorld::bytes).sum::<usize>() - self.world().bytes();
        let left = (self.memory / 2).saturating_sub(others);
        self.world().set_memory(left);
    }

    fn copy_of(&mut self, index: usize) -> Result<LayerCopy> {
        let layer = &self.layers[index];
        let world = self.worlds.get_mut(&layer.world).expect("every layer has its world");
        let mut pattern = world.pattern()?;
        if pattern.name().unwrap_or(UNTITLED) != layer.name {
            pattern.description.name = Some(layer.name.replace(['\n', '\r'], " ")).filter(|name| !name.is_empty());
        }
        let camera = layer.has_moved_camera.then_some(layer.camera);
        let has_run = world.before_run.is_some();
        Ok(LayerCopy {
            pattern,
            before_run: None,
            is_only_run: has_run && !world.is_edited_since_run,
            is_changed: has_run || world.is_edited,
            selection: world.selection,
            camera,
            is_original: world.is_original,
        })
    }

    /// Shows the current layer if a picture is owed, and the last was long enough ago.
    pub(crate) fn show_if_due(&mut self) -> Result<()> {
        if self.owes_picture && Instant::now() >= self.next_picture_at { self.show_now_if_owed() } else { Ok(()) }
    }

    pub(crate) fn show_now_if_owed(&mut self) -> Result<()> {
        if std::mem::take(&mut self.owes_picture) && self.host.has_screen() {
            let start = Instant::now();
            let layer = self.copy_of(self.current)?;
            self.host.show(layer);
            self.next_picture_at = Instant::now() + LEAST_TIME_BETWEEN_PICTURES.max(4 * start.elapsed());
        }
        Ok(())
    }

    pub fn outcome(&mut self) -> Result<ScriptOutcome> {
        let mut shown: Vec<usize> = vec![self.current];
        for index in (0..self.layers.len()).rev() {
            if shown.iter().all(|&other| self.layers[other].world != self.layers[index].world) {
                shown.push(index);
            }
        }
        let mut layers = Vec::new();
        for index in shown.into_iter().rev() {
            let copy = self.copy_of(index)?;
            let before_run = self.worlds[&self.layers[index].world].before_run.clone();
            let described = |before| Pattern { description: copy.pattern.description.clone(), ..before };
            layers.push(LayerCopy { before_run: before_run.map(described), ..copy });
        }
        Ok(ScriptOutcome {
            layers,
            clipboard: self.has_set_clipboard.then(|| self.clipboard.clone()),
            was_stopped: false,
        })
    }
}

pub(crate) const UNTITLED: &str = "untitled";

fn rule_name(pattern: &Pattern) -> String {
    pattern.rule.with_edges(Edges::NONE).to_string()
}
