//! The window. This is the only crate that knows of Bevy and egui.
//!
//! Input and the interface send actions; features turn them into commands for a tab's owner; the owner answers with
//! views; the `Grid` is filled from those; and the renderer draws that and nothing else. docs/architecture.md has more.

// What every feature may use.
pub(crate) mod action;
pub(crate) mod alarm;
pub(crate) mod budget;
pub(crate) mod commands;
pub(crate) mod idle;
pub(crate) mod jobs;
pub(crate) mod model;
pub(crate) mod notice;
pub(crate) mod panel;
pub(crate) mod preferences;
pub(crate) mod rng;
pub(crate) mod storage;
pub(crate) mod tab;
pub(crate) mod view;
pub(crate) mod widgets;

// The features. One may send another's actions, and never touches its state.
pub(crate) mod analysis;
pub(crate) mod autosave;
pub(crate) mod editing;
pub(crate) mod files;
pub(crate) mod gallery;
pub(crate) mod notes;
pub(crate) mod patterns;
pub(crate) mod playback;
pub(crate) mod presenting;
pub(crate) mod puzzles;
pub(crate) mod random;
pub(crate) mod rules;
pub(crate) mod scripts;
pub(crate) mod settings;
pub(crate) mod tab_bar;
pub(crate) mod tour;

// What knows of them all.
#[cfg(feature = "internal-bench")]
pub(crate) mod bench;
pub(crate) mod bindings;
pub(crate) mod controls;
#[cfg(any(test, feature = "internal-bench"))]
pub(crate) mod headless;
pub(crate) mod input;
pub(crate) mod platform;
pub(crate) mod shell;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod waiting_commands;

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPreUpdateSet};
use lifescope_core::rule::RuleResolver;
use lifescope_host::Threading;
use lifescope_puzzle::is_puzzle;
use lifescope_script::FileRights;
use lifescope_world::document::{EditError, StartupContents};
use lifescope_world::puzzle_link::{LinkedPuzzles, PuzzleLink};
use lifescope_world::store::{RetrievedEntries, TabList};

use self::action::{Action, Actions};
use self::notice::Notice;
use self::preferences::Preferences;
use self::tab::{DocumentOrigin, OpenDocument};

/// The order of a frame. `FixedUpdate` runs after `Apply`, and the interface last of all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameStage {
    RouteInput,
    ReadInput,
    Apply,
    RunJobs,
    MoveCamera,
    /// Features say what they want to see of the active tab.
    Ask,
    /// Commands go to the owners, and views and events come back.
    Exchange,
    React,
    FillGrid,
}

/// Sent in any frame after which there must be another.
#[derive(Message)]
pub(crate) struct StayAwake;

/// Asks for one frame after so long, if none has come by then.
#[derive(Message)]
pub(crate) struct WakeIn(pub Duration);

/// What the platform knows at launch.
#[derive(Default)]
pub(crate) struct PlatformInfo {
    /// The answer to [`lifescope_world::store::EntryFilter::Index`].
    index: RetrievedEntries,
    /// This window's tabs, where the platform keeps them through a reload.
    own_tabs: Option<TabList>,
    has_other_windows: bool,
    /// The page that links lead to. The desktop has none, and takes it from a setting.
    site: Option<String>,
    /// The folders that rule files are looked for in.
    rule_folders: RuleResolver,
    /// The files that a script may reach.
    script_rights: FileRights,
    prefers_reduced_motion: bool,
    is_apple: bool,
    /// Whether a finger is the main way to point.
    is_touch_screen: bool,
    threading: Threading,
    cores: u32,
    /// Seeds all that is random.
    seed: u64,
}

/// Adds everything but Bevy's own plugins, so that tests can supply ones that need no display.
pub(crate) fn add_lifescope(app: &mut App, opening: StartupContents, host: PlatformInfo) -> Result<(), EditError> {
    let mut random = rng::RandomSource::new(host.seed);
    let (storage, trouble) = storage::Storage::open(host.index, &mut random);
    let settings = storage.store.settings().clone();
    let is_all_well = trouble.is_none() && storage.store.read_failure().is_none();
    let offers_tour = !settings.tour_was_offered;
    let PlatformInfo { site, is_apple, is_touch_screen, rule_folders, .. } = host;
    app.insert_resource(Preferences {
        settings,
        site,
        rule_folders,
        system_reduces_motion: host.prefers_reduced_motion,
        is_apple,
        is_touch_screen,
        shows_notes: true,
        uses_file_colours: true,
        obeys_file_playback: true,
    })
    .insert_resource(budget::FrameBudget::new(host.threading, host.cores))
    .insert_resource(scripts::ScriptRights(host.script_rights))
    .insert_resource(random)
    .insert_resource(storage)
    .add_message::<StayAwake>()
    .add_message::<WakeIn>()
    .configure_sets(
        PreUpdate,
        (FrameStage::RouteInput, FrameStage::ReadInput, FrameStage::Apply)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput),
    )
    .configure_sets(
        Update,
        (
            FrameStage::RunJobs,
            FrameStage::MoveCamera,
            FrameStage::Ask,
            FrameStage::Exchange,
            FrameStage::React,
            FrameStage::FillGrid,
        )
            .chain(),
    )
    .add_plugins((EguiPlugin::default(), action::plugin, idle::plugin, jobs::plugin))
    .add_plugins((notice::plugin, panel::plugin, preferences::plugin, storage::plugin, view::plugin, tab::plugin))
    .add_plugins((analysis::plugin, autosave::plugin, editing::plugin, files::plugin, patterns::plugin))
    .add_plugins((playback::plugin, random::plugin, rules::plugin, gallery::plugin, tab_bar::plugin, tour::plugin))
    .add_plugins((notes::plugin, presenting::plugin, puzzles::plugin, scripts::plugin))
    .add_plugins((bindings::plugin, input::plugin, shell::plugin, waiting_commands::plugin));
    // The systems are short, and the other cores are the engine's.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    // A puzzle is played over the last visit's tabs, and takes the place of none.
    let tabs = host.own_tabs.as_ref().or(app.world().resource::<storage::Storage>().store.tabs());
    let (opening, puzzle): (StartupContents, Option<Action>) = match opening {
        StartupContents::Pattern(file) if is_puzzle(&file) => {
            let link = PuzzleLink { puzzles: LinkedPuzzles::Files(vec![file]), score_to_beat: None };
            (StartupContents::Resume, Some(files::PuzzlesOpened(link).into()))
        }
        StartupContents::Resume => {
            let last_played = tabs.and_then(|tabs| tabs.puzzle.clone());
            (StartupContents::Resume, last_played.map(|key| puzzles::PuzzleAction::Open(key).into()))
        }
        other => (other, None),
    };
    let has_opening = !matches!(opening, StartupContents::Resume);
    let launch =
        autosave::LaunchTabs { own_tabs: host.own_tabs, has_other_windows: host.has_other_windows, has_opening };
    let has_resumed = autosave::resume(app.world_mut(), launch);
    if has_opening || !has_resumed {
        tab::add(app.world_mut(), ());
    }

    let actions = app.world().resource::<Actions>();
    match opening {
        StartupContents::Pattern(pattern) => {
            let origin = DocumentOrigin::at_launch(&pattern);
            actions.send(OpenDocument::pattern(pattern, origin));
        }
        StartupContents::Resume if has_resumed => {}
        opening => {
            let welcome = OpenDocument::pattern(opening.into_pattern()?, DocumentOrigin::Welcome);
            let hint = if offers_tour {
                Notice::welcome()
                    .offering("Play puzzles", puzzles::PuzzleAction::Continue)
                    .also_offering("Tour", commands::Command::Tour)
            } else {
                Notice::welcome()
            };
            actions.send(OpenDocument { notice: (is_all_well && puzzle.is_none()).then_some(hint), ..welcome });
            actions.send(playback::PlaybackAction::Run);
        }
    }
    if let Some(puzzle) = puzzle {
        actions.send(puzzle);
    }
    if let Some(trouble) = trouble {
        actions.send(storage::notice_of(trouble));
    }
    Ok(())
}
