//! Measures the app's own systems, with no drawing.

use bevy::prelude::*;

use super::action::{Action, TimeAction, ViewAction};
use super::camera::View;
use super::grid::{self, Grid};
use super::keeper::Keeper;
use super::preferences::Preferences;
use super::session::Session;
use super::speed::Speed;
use super::{Host, headless};
use crate::bench::{metapixel_galaxy, milliseconds, quantile, soup};
use crate::document::Opening;
use crate::engine::Engine;
use crate::format::Pattern;

/// Waits for the first automatic save, which would otherwise be measured too.
fn open(pattern: Pattern, engine: Option<Engine>) -> App {
    let mut app = headless::app(Opening::Pattern(pattern), UVec2::new(1920, 1080), Host::default());
    app.world_mut().resource_mut::<Preferences>().engine = engine.map_or("auto", Engine::key).to_owned();
    (0..10).for_each(|_| app.update());
    while app.world().resource::<Keeper>().is_busy() {
        app.update();
    }
    app
}

fn set_zoom(app: &mut App, zoom: f64) {
    let mut view = app.world_mut().resource_mut::<View>();
    let viewpoint = view.viewpoint.zoomed(zoom - view.viewpoint.zoom(), default());
    view.jump_to(viewpoint);
}

pub(crate) fn filling_the_grid() {
    let patterns =
        [("4096² soup", soup(4096))].into_iter().chain(metapixel_galaxy().map(|galaxy| ("metapixel-galaxy", galaxy)));
    for (name, pattern) in patterns {
        for engine in [Engine::Tiles, Engine::HashLife] {
            let mut app = open(pattern.clone(), Some(engine));
            let document = &mut app.world_mut().resource_mut::<Session>().into_inner().document;
            assert!(document.go_to(document.generation() + 8).is_ok() && document.jump_until(None).is_ok());
            let at_zoom = |half_doublings: i32| {
                let zoom = f64::from(half_doublings) / 2.0;
                set_zoom(&mut app, zoom);
                let fill = |_| {
                    app.world_mut().resource_mut::<Grid>().forget_history();
                    milliseconds(|| app.world_mut().run_system_cached(grid::fill_cells).expect("the resources exist"))
                };
                (quantile((0..7).map(fill), 0.5), zoom)
            };
            let (time, zoom) = (-30..=16).map(at_zoom).max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are zooms");
            println!("  {name} on {}: {time:.1} ms at the worst zoom, 2^{zoom} points a cell", engine.key());
        }
    }
}

pub(crate) fn frames_and_top_speed() {
    const GENERATIONS: u128 = 4096;
    let mut app = open(soup(1024), None);
    set_zoom(&mut app, 1.18);
    let pan = |frame: u32| {
        app.world_mut()
            .write_message(Action::View(ViewAction::Drag(Vec2::X * if frame.is_multiple_of(2) { 3.0 } else { -3.0 })));
        milliseconds(|| app.update())
    };
    let times: Vec<f64> = (0..1000).map(pan).collect();
    let (sprites, median) = (app.world().resource::<Grid>().sprites.len(), quantile(times.clone(), 0.5));
    println!(
        "  a frame that refills {sprites} sprites: {median:.1} ms, and {:.1} at the 99th percentile",
        quantile(times, 0.99)
    );

    let pattern = soup(4096);
    let in_the_window = |_| {
        let mut app = open(pattern.clone(), None);
        app.world_mut()
            .write_message_batch([TimeAction::SetSpeed(Speed::FASTEST), TimeAction::RunOrPause].map(Action::Time));
        milliseconds(|| {
            while app.world().resource::<Session>().document.generation() < GENERATIONS {
                app.update();
            }
        })
    };
    let alone = |_| {
        milliseconds(|| assert!(pattern.to_universe().and_then(|mut universe| universe.advance(GENERATIONS)).is_ok()))
    };
    let (alone, in_the_window) = (quantile((0..3).map(alone), 0.0), quantile((0..3).map(in_the_window), 0.0));
    println!(
        "  top speed on a 4096² soup: {:.0}% of the engine's own ({in_the_window:.0} ms against {alone:.0})",
        100.0 * alone / in_the_window
    );
}
