//! Random actions, many to a frame.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use lifescope_core::clock;
use lifescope_core::engine::Population;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::library;
use lifescope_core::rule::named_rules;
use lifescope_core::soup::Soup;
use lifescope_world::document::{DrawingSymmetry, PasteMode};
use lifescope_world::store::Settings;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::driver::*;
use crate::action::Action;
use crate::commands::Command;
use crate::editing::{EditAction, PointerAction};
use crate::files::PlatformRequest;
use crate::playback::{PlaybackAction, PlaybackSpeed};
use crate::preferences::ChangeSettings;
use crate::random::RandomAction;
use crate::rules::RuleAction;
use crate::tour::TourAction;
use crate::view::ViewAction;

const MEMORY_MEGABYTES: usize = 16;

fn pick<'a, T>(random: &mut Xoshiro256PlusPlus, choices: &'a [T]) -> &'a T {
    &choices[random.random_range(0..choices.len())]
}

fn random_action(random: &mut Xoshiro256PlusPlus) -> Action {
    let far = if random.random_bool(0.002) { random.random_range(0..116) } else { 0 };
    let cell = Point::new(random.random_range(-15..15) << far, random.random_range(-15..15));
    match random.random_range(0..200) {
        0..100 => match *pick(random, Command::ALL) {
            // It would take the time of every frame.
            Command::Surprise if random.random_ratio(99, 100) => Command::Cancel.into(),
            command => command.into(),
        },
        100..125 => PointerAction::Press(cell).into(),
        125..150 => PointerAction::DragTo(cell).into(),
        150..175 => PointerAction::Release.into(),
        175..178 => PointerAction::DoubleClick(cell).into(),
        178..180 => EditAction::PickUp(Arc::new(pick(random, &library::presets()[..120]).pattern.clone())).into(),
        180..182 => {
            EditAction::ChooseSymmetry(*pick(random, &[DrawingSymmetry::None, DrawingSymmetry::Eightfold])).into()
        }
        182..184 => {
            EditAction::ChoosePasteMode(*pick(random, &[PasteMode::Or, PasteMode::Copy, PasteMode::Xor])).into()
        }
        184 => EditAction::ChooseState(random.random()).into(),
        185..188 => {
            let rule = &pick(random, named_rules()).rule;
            let edges = pick(random, &["", "", "", ":T20,9", ":P0,5", ":K30*,7", ":S1"]);
            RuleAction::Set(
                rule.with_edges(format!("Life{edges}").parse::<lifescope_core::rule::Rule>().unwrap().edges()),
            )
            .into()
        }
        188 => RuleAction::AllowCrop.into(),
        189 => RuleAction::RefuseCrop.into(),
        190 => RandomAction::Fill {
            soup: Soup { percent: random.random_range(0..=100), seed: random.random() },
            side: Some(20),
            symmetry: default(),
        }
        .into(),
        191..193 => PlaybackAction::GoTo((random.random::<u128>() >> random.random_range(0..128)).into()).into(),
        193 => PlaybackAction::SetSpeed(PlaybackSpeed::at_stop(random.random_range(0..30))).into(),
        194 => ViewAction::Zoom { doublings: random.random_range(-150.0..150.0), about: None }.into(),
        195 => ViewAction::CentreOn(cell).into(),
        196 => TourAction::Show(random.random_range(0..20)).into(),
        197 => paste(pick::<&str>(random, &[GLIDER, "x = 1, y = 1\n?", "#pulsar", "xq4_153"])).into(),
        198 => {
            let engine = pick(random, &["auto", "tiles", "hashlife"]).to_string();
            ChangeSettings(Box::new(Settings { engine, memory_megabytes: MEMORY_MEGABYTES, ..default() })).into()
        }
        _ => TourAction::End.into(),
    }
}

/// The generation, population and rule in each frame.
fn run(timing: WorkTiming, seed: u64, frames: u32) -> Vec<(u128, Population, String)> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut driver = TestDriver::timed(timing, Pattern::read(GLIDER.as_bytes()).unwrap());
    driver.act(ChangeSettings(Box::new(Settings { memory_megabytes: MEMORY_MEGABYTES, ..default() })));
    let frame = |frame: u32| {
        for _ in 0..100 {
            driver.send(random_action(random));
        }
        for request in std::mem::take(&mut driver.requests) {
            if let PlatformRequest::Copy { receipt, .. } = request {
                receipt.sign();
            }
        }
        let app = driver.app.world_mut();
        if frame.is_multiple_of(50) {
            let &(width, height) = pick(random, &[(0.0, 0.0), (1.0, 700.0), (390.0, 844.0), (800.0, 500.0)]);
            app.query_filtered::<&mut Window, With<PrimaryWindow>>()
                .single_mut(app)
                .unwrap()
                .resolution
                .set(width, height);
        }
        driver.frames(1);
        assert!(driver.shown().bytes <= (MEMORY_MEGABYTES << 20) / 4 * 5, "seed {seed}, frame {frame}");
        (driver.shown().generation, driver.shown().population, driver.rule())
    };
    (0..frames).map(frame).collect()
}

fn replayable(seed: u64, frames: u32) -> Vec<(u128, Population, String)> {
    clock::ticking(Duration::from_micros(50), || run(WorkTiming::Workers, seed, frames))
}

#[test]
fn a_hundred_thousand_random_actions_cause_no_panic_and_keep_to_the_memory_limit() {
    assert!(
        replayable(1, 1000).iter().any(|(_, population, _)| *population > 500.into()),
        "they should have done something"
    );
}

#[test]
fn a_run_replays_from_its_seed() {
    assert_eq!(replayable(2, 100), replayable(2, 100));
}

#[test]
fn random_actions_cause_no_panic_with_threads() {
    assert!(run(WorkTiming::Threads, 3, 100).iter().any(|(_, population, _)| *population > 5.into()));
}
