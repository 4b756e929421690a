//! Random actions, many to a frame.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::driver::*;
use crate::app::action::*;
use crate::app::commands;
use crate::app::exchange::Incoming;
use crate::app::keeper::Keeper;
use crate::app::simulation::Budget;
use crate::app::speed::Speed;
use crate::document::{PasteMode, Soup, Symmetry};
use crate::geometry::Point;
use crate::library;
use crate::rule::named_rules;
use crate::store::Settings;

const MEMORY_MEGABYTES: usize = 16;

fn pick<'a, T>(random: &mut Xoshiro256PlusPlus, choices: &'a [T]) -> &'a T {
    &choices[random.random_range(0..choices.len())]
}

fn random_action(random: &mut Xoshiro256PlusPlus, all_commands: &[Action]) -> Action {
    let far = if random.random_bool(0.002) { random.random_range(0..116) } else { 0 };
    let cell = Point::new(random.random_range(-15..15) << far, random.random_range(-15..15));
    match random.random_range(0..200) {
        0..100 => pick(random, all_commands).clone(),
        100..125 => HandAction::Press(cell).into(),
        125..150 => HandAction::DragTo(cell).into(),
        150..175 => HandAction::Release.into(),
        175..178 => HandAction::SelectObject(cell).into(),
        178..180 => HandAction::PickUp(Box::new(pick(random, &library::presets()[..120]).pattern.clone())).into(),
        180..182 => HandAction::ChooseSymmetry(*pick(random, &[Symmetry::None, Symmetry::Eightfold])).into(),
        182..184 => {
            HandAction::ChoosePasteMode(*pick(random, &[PasteMode::Or, PasteMode::Copy, PasteMode::Xor])).into()
        }
        184 => HandAction::ChooseState(random.random()).into(),
        185..188 => {
            let (rule, edges) =
                (&pick(random, named_rules()).rule, pick(random, &["", "", "", ":T20,9", ":P0,5", ":K30*,7", ":S1"]));
            WorldAction::SetRule(format!("{rule}{edges}").parse().unwrap()).into()
        }
        188..190 => WorldAction::AllowCrop(random.random()).into(),
        190 => {
            WorldAction::Fill(Soup { percent: random.random_range(0..=100), seed: random.random() }, Some(20)).into()
        }
        191..193 => TimeAction::GoTo(random.random::<u128>() >> random.random_range(0..128)).into(),
        193 => TimeAction::SetSpeed(Speed::at_stop(random.random_range(0..30))).into(),
        194 => ViewAction::Zoom { doublings: random.random_range(-150.0..150.0), about: None }.into(),
        195 => ViewAction::CentreOn(cell).into(),
        196 => TourAction::Show(random.random_range(0..20)).into(),
        197 => FileAction::Open(Incoming::Pasted(
            pick(random, &[GLIDER, "x = 1, y = 1\n?", "#pulsar", "xq4_153"]).to_string(),
        ))
        .into(),
        198 => {
            let engine = pick(random, &["auto", "tiles", "hashlife"]).to_string();
            Action::Set(Box::new(Settings { engine, memory_megabytes: MEMORY_MEGABYTES, ..default() }))
        }
        _ => TourAction::End.into(),
    }
}

#[test]
fn a_hundred_thousand_random_actions_cause_no_panic_and_keep_to_the_memory_limit() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut driver = Driver::open(GLIDER);
    driver.act(Action::Set(Box::new(Settings { memory_megabytes: MEMORY_MEGABYTES, ..default() })));
    driver.app.world_mut().resource_mut::<Budget>().per_frame = Duration::from_millis(1);
    let all_commands: Vec<Action> = commands::all().map(|command| command.action.clone()).collect();
    let mut most_cells = 0.into();
    for frame in 0..1000 {
        let world = driver.app.world_mut();
        world.write_message_batch((0..100).map(|_| random_action(random, &all_commands)));
        world.resource_mut::<Keeper>().store.take_changes();
        if frame % 50 == 0 {
            let &(width, height) = pick(random, &[(0.0, 0.0), (1.0, 700.0), (390.0, 844.0), (800.0, 500.0)]);
            world
                .query_filtered::<&mut Window, With<PrimaryWindow>>()
                .single_mut(world)
                .unwrap()
                .resolution
                .set(width, height);
        }
        driver.frames(1);
        most_cells = driver.universe().population().max(most_cells);
        assert!(driver.document().bytes() <= (MEMORY_MEGABYTES << 20) / 4 * 5, "frame {frame}");
    }
    assert!(most_cells > 500.into(), "the actions should have done something");
}
