//! Opens the desktop window, or says why it cannot.

mod accessibility;
mod graphics;
mod icon;
#[cfg(target_os = "macos")]
mod macos;
mod storage;
mod transfer;
#[cfg(windows)]
mod windows;

use std::hash::{BuildHasher, RandomState};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::OnceLock;

use bevy::diagnostic::{FrameTimeDiagnosticsPlugin, LogDiagnosticsPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::WindowMode;
use lifescope_cli::WindowRequest;
use lifescope_core::format::file;
use lifescope_core::rule::RuleResolver;
use lifescope_script::FileRights;
use lifescope_world::document::StartupContents;
use lifescope_world::store::{EntryFilter, Store};

use crate::presenting::FullScreen;
use crate::{PlatformInfo, add_lifescope, controls};

const NO_DISPLAY: &str = "there is no display";
const NO_DRIVER: &str = "there is no working graphics driver";

/// Bevy and winit report a machine that cannot show a window by panicking. These are their words, and ours.
const KNOWN_PANICS: [(&str, &str); 5] = [
    ("libxkbcommon", "the libxkbcommon-x11 library is missing"),
    ("LibraryOpenError", "an X11 library is missing (libX11, libXcursor or libXi)"),
    ("Failed to build event loop", NO_DISPLAY),
    (graphics::NO_ADAPTER, NO_DRIVER),
    ("failed to choose present mode", NO_DRIVER),
];

pub(crate) const WINDOW: lifescope_cli::WindowLauncher = lifescope_cli::WindowLauncher { open: run, imported_rules };

fn imported_rules() -> Vec<(String, Vec<u8>)> {
    let mut folder = storage::folder();
    let mut store = Store::default();
    if folder.exists() {
        store.take_index(folder.read(&EntryFilter::Prefix("rule-".to_owned())));
    }
    store.rules().iter().map(|(_, rule)| rule.to_file()).collect()
}

/// Runs until the window is closed. The error is the reason why there can be no window.
fn run(request: WindowRequest) -> Result<(), String> {
    let WindowRequest { pattern, rule, rule_folders } = request;
    let opening =
        pattern.map(StartupContents::Pattern).or(rule.map(StartupContents::Welcome)).unwrap_or(StartupContents::Resume);
    let result = run_catching_known_panics(opening, rule_folders);
    #[cfg(windows)]
    let result = result.inspect_err(|reason| windows::show_failure(reason));
    result
}

fn run_catching_known_panics(opening: StartupContents, rule_folders: Vec<PathBuf>) -> Result<(), String> {
    static REASON: OnceLock<&str> = OnceLock::new();
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let message = info.payload_as_str().unwrap_or_default();
        match KNOWN_PANICS.iter().find(|(words, _)| message.contains(words)) {
            Some((_, reason)) => {
                REASON.get_or_init(|| reason);
            }
            None if REASON.get().is_none() => report_bug(info),
            None => {}
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(|| open_window(opening, RuleResolver::on_disk(&rule_folders)))).unwrap_or_else(
        |bug| match REASON.get() {
            Some(&reason) => Err(reason.to_owned()),
            None => panic::resume_unwind(bug),
        },
    )
}

fn open_window(opening: StartupContents, rule_folders: RuleResolver) -> Result<(), String> {
    let window = Window { title: "Lifescope".to_owned(), name: Some("lifescope".to_owned()), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        // Drivers that are tried and passed over complain through wgpu_hal. RUST_LOG overrides this.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off,bevy_diagnostic=info".to_owned(), ..default() })
        .disable::<RenderPlugin>()
        .add_before::<RenderPlugin>(graphics::RenderWithDisplay)
        // Drawing a frame late would make the pencil trail the pointer, and there is little to overlap.
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    let seed = RandomState::new().hash_one(0);
    let is_apple = cfg!(target_os = "macos");
    let mut folder = storage::folder();
    let has_other_windows = folder.has_other_windows();
    let index = folder.read(&EntryFilter::Index);
    let script_rights = FileRights::Confined { store: storage::path() };
    add_lifescope(
        &mut app,
        opening,
        PlatformInfo {
            index,
            has_other_windows,
            rule_folders,
            script_rights,
            is_apple,
            cores: cores(),
            seed,
            ..default()
        },
    )
    .map_err(|limit| limit.to_string())?;
    storage::serve(&mut app, folder);
    app.add_plugins((accessibility::plugin, transfer::plugin, icon::plugin))
        .add_systems(PostUpdate, follow_full_screen.run_if(resource_changed::<FullScreen>));
    #[cfg(target_os = "macos")]
    app.add_plugins(macos::plugin);
    if std::env::var_os("LIFESCOPE_FRAME_TIMES").is_some() {
        app.add_plugins((FrameTimeDiagnosticsPlugin::default(), LogDiagnosticsPlugin::default()));
    }
    if let Some(path) = std::env::var_os("LIFESCOPE_CONTROLS") {
        controls::report(&mut app, move |json| {
            // Only tests read the list, and they notice if it is missing.
            let _ = file::save(path.as_ref(), |output| output.write_all(json.as_bytes()));
        });
    }
    let exit = app.run();
    // A file that is still being written leaves nothing behind.
    std::mem::forget(file::pause_saving());
    if exit.is_success() { Ok(()) } else { Err("the graphics driver reported an error".to_owned()) }
}

fn follow_full_screen(wanted: Res<FullScreen>, mut window: Single<&mut Window>) {
    window.mode = match *wanted {
        FullScreen::Off => WindowMode::Windowed,
        FullScreen::On | FullScreen::AtFirstTap => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
    };
}

fn cores() -> u32 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32)
}
