//! Runs every preset, to see that it does what the catalogue says.

use super::parts::{converts, synthesizes};
use crate::engine::{BlendMode, Cells};
use crate::format::Pattern;
use crate::geometry::{Point, Rect};
use crate::library::{Conversion, MotionPerPeriod, PresetBehaviour, PresetCategory, find, presets};

/// Long enough for every puffer's trail to turn regular, and for the slowest to leave its start far behind.
const PUFFER_RUN_UP: u32 = 12_000;
/// A whole number of periods of any ash.
const ASH_CYCLE: u32 = 600;

fn after(pattern: &Pattern, generations: u32) -> Pattern {
    let mut universe = pattern.to_universe().unwrap();
    universe.advance(generations.into()).unwrap();
    Pattern::from(&universe)
}

fn population(pattern: &Pattern) -> u128 {
    pattern.cells.population().to_u128().unwrap()
}

fn bounds(pattern: &Pattern) -> Rect {
    pattern.cells.bounds().unwrap()
}

fn within(pattern: &Pattern, area: Rect) -> Cells {
    let mut cells = pattern.cells.clone();
    cells.crop(area).unwrap();
    cells
}

fn without(pattern: &Pattern, part: &Cells) -> Pattern {
    let mut rest = pattern.clone();
    rest.cells.paint(part, BlendMode::Erase).unwrap();
    rest
}

/// Whether `repeats_after` holds for the period and for none of its divisors.
fn is_least(period: u32, repeats_after: impl Fn(u32) -> bool) -> bool {
    (1..=period).filter(|&part| period.is_multiple_of(part)).all(|part| repeats_after(part) == (part == period))
}

/// How far the whole pattern has moved, if it has its shape again.
fn shift_after(pattern: &Pattern, generations: u32) -> Option<Point> {
    let later = after(pattern, generations);
    let shift = later.cells.bounds()?.corner() - bounds(pattern).corner();
    let is_in_step =
        pattern.rule.is_alike_after(shift) && (generations.is_multiple_of(2) || !pattern.rule.alternates());
    (is_in_step && pattern.cells.moved(shift).unwrap() == later.cells).then_some(shift)
}

fn travel(MotionPerPeriod { dx, dy, period }: MotionPerPeriod, generations: u32) -> Point {
    let along = |cells: i32| i128::from(cells) * i128::from(generations) / i128::from(period);
    Point::new(along(dx), along(dy))
}

fn recurs(pattern: &Pattern, motion: MotionPerPeriod) -> bool {
    shift_after(pattern, motion.period) == Some(travel(motion, motion.period))
        && is_least(motion.period, |generations| shift_after(pattern, generations).is_some())
}

/// Whether the part in a moving window repeats while the whole grows.
fn emits(pattern: &Pattern, motion: MotionPerPeriod, run_up: u32, margin: i128) -> bool {
    let (running, window) = (after(pattern, run_up), bounds(pattern).grown(margin).moved(travel(motion, run_up)));
    let machine = within(&running, window);
    let repeats_after = |generations| {
        let shift = travel(motion, generations);
        within(&after(&running, generations), window.moved(shift)) == machine.moved(shift).unwrap()
    };
    machine.population() > 15.into()
        && is_least(motion.period, repeats_after)
        && population(&after(&running, motion.period)) > population(&running)
}

fn reflects(pattern: &Pattern, period: u32) -> bool {
    let later = after(pattern, 480);
    let reflector = Pattern { cells: within(&later, bounds(pattern)), ..pattern.clone() };
    let (incoming, outgoing) = (without(pattern, &reflector.cells), without(&later, &reflector.cells));
    let headings = shift_after(&incoming, 4).zip(shift_after(&outgoing, 4));
    recurs(&reflector, MotionPerPeriod::new(0, 0, period))
        && population(&incoming) == population(&outgoing)
        && headings.is_some_and(|(before, after)| before != after && after != Point::default())
}

fn replicates(pattern: &Pattern, generation: u32) -> bool {
    let later = after(pattern, generation);
    let copy_at = |shift| pattern.cells.moved(shift).unwrap();
    let rest = without(&later, &copy_at(bounds(&later).corner() - bounds(pattern).corner()));
    population(&later) == 2 * population(pattern) && rest.cells == copy_at(bounds(&later).end() - bounds(pattern).end())
}

fn settles(pattern: &Pattern, generation: u32) -> bool {
    // Once it has settled, the cells that a cycle takes away are those of the same spaceships each time.
    let is_steady = |pattern: &Pattern| {
        let [next, last] = [1, 2].map(|cycles| after(pattern, cycles * ASH_CYCLE));
        population(pattern) == population(&next)
            && population(&without(pattern, &next.cells)) == population(&without(&next, &last.cells))
    };
    let just_before = after(pattern, generation - 1);
    !is_steady(&just_before) && is_steady(&after(&just_before, 1))
}

fn holds(pattern: &Pattern, behaviour: PresetBehaviour) -> bool {
    let population_at = |generation| population(&after(pattern, generation));
    match behaviour {
        PresetBehaviour::Still => recurs(pattern, MotionPerPeriod::new(0, 0, 1)),
        PresetBehaviour::Oscillates(period) => period > 1 && recurs(pattern, MotionPerPeriod::new(0, 0, period)),
        PresetBehaviour::Flies(motion) => (motion.dx, motion.dy) != (0, 0) && recurs(pattern, motion),
        PresetBehaviour::FliesApart(period) => {
            let width_at = |generation| bounds(&after(pattern, generation)).width;
            population_at(9 * period) == population(pattern) && width_at(9 * period) > 2 * width_at(period)
        }
        PresetBehaviour::Fires(period) => {
            // In a vast row of guns the streams take too long to leave its bounds, so a few guns stand for all.
            let is_vast = bounds(pattern).width > 1000;
            let middle = Rect::centred(256, 256).moved(bounds(pattern).centre());
            let part = Pattern { cells: within(pattern, middle), ..pattern.clone() };
            emits(if is_vast { &part } else { pattern }, MotionPerPeriod::new(0, 0, period), 1200, 10)
                && population_at(4 * period) > population_at(2 * period)
        }
        PresetBehaviour::Puffs(motion) => emits(pattern, motion, PUFFER_RUN_UP, 150),
        PresetBehaviour::Reflects(period) => reflects(pattern, period),
        PresetBehaviour::Converts(conversion) => {
            recurs(pattern, MotionPerPeriod::new(0, 0, 1)) && converts(pattern, conversion)
        }
        PresetBehaviour::Synthesizes { gliders, slug } => synthesizes(pattern, gliders, &find(slug).unwrap().pattern),
        PresetBehaviour::Replicates(generation) => replicates(pattern, generation),
        PresetBehaviour::Settles(generation) => settles(pattern, generation),
        PresetBehaviour::Dies(generation) => population_at(generation - 1) > 0 && population_at(generation) == 0,
        PresetBehaviour::Builds(period) => is_least(period, |generations| {
            let gain = |start: u32| {
                population_at(PUFFER_RUN_UP + start + generations) as i64 - population_at(PUFFER_RUN_UP + start) as i64
            };
            gain(0) > 0 && (1..12).all(|start| gain(start * 29) == gain(0))
        }),
        PresetBehaviour::Spreads => population_at(600) > 3 * population_at(300),
        PresetBehaviour::Breeds => population_at(32_768) > 3 * population_at(16_384),
    }
}

fn belongs(behaviour: PresetBehaviour, category: PresetCategory) -> bool {
    use PresetBehaviour::*;
    match category {
        PresetCategory::StillLife => behaviour == Still,
        PresetCategory::Oscillator => matches!(behaviour, Oscillates(_)),
        PresetCategory::Spaceship => matches!(behaviour, Flies(_)),
        PresetCategory::Gun => matches!(behaviour, Fires(_)),
        PresetCategory::Puffer => matches!(behaviour, Puffs(_)),
        PresetCategory::Methuselah => matches!(behaviour, Settles(_) | Dies(_)),
        PresetCategory::Circuit => matches!(behaviour, Still | Oscillates(_) | Reflects(_) | Converts(_)),
        PresetCategory::Synthesis => matches!(behaviour, Synthesizes { .. }),
        PresetCategory::Growth => matches!(behaviour, Puffs(_) | Spreads | Breeds),
        PresetCategory::OtherRule | PresetCategory::Scene => true,
    }
}

#[test]
fn every_preset_is_what_it_says() {
    let wrong = presets().iter().filter(|preset| {
        let is_shelved_by_rule = preset.category == PresetCategory::Scene
            || preset.unusual_rule().is_some() == (preset.category == PresetCategory::OtherRule);
        !(is_shelved_by_rule && belongs(preset.behaviour, preset.category) && holds(&preset.pattern, preset.behaviour))
    });
    assert_eq!(wrong.map(|preset| preset.slug).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_false_claim_is_caught() {
    for (slug, claim) in [
        ("blinker", PresetBehaviour::Still),
        ("glider", PresetBehaviour::FliesApart(4)),
        ("blinker", PresetBehaviour::Oscillates(4)),
        ("glider", PresetBehaviour::Flies(MotionPerPeriod::new(2, 2, 8))),
        ("glider", PresetBehaviour::Flies(MotionPerPeriod::new(-1, 1, 4))),
        ("gosper-glider-gun", PresetBehaviour::Fires(60)),
        ("gosper-glider-gun", PresetBehaviour::Spreads),
        ("queen-bee-shuttle", PresetBehaviour::Fires(30)),
        ("r-pentomino", PresetBehaviour::Settles(1102)),
        ("r-pentomino", PresetBehaviour::Settles(1104)),
        ("snark", PresetBehaviour::Converts(Conversion::GliderToGliders(2))),
        ("snark", PresetBehaviour::Converts(Conversion::GliderToHerschel)),
        ("fx77", PresetBehaviour::Converts(Conversion::HerschelToHerschel(78))),
        ("boat-synthesis", PresetBehaviour::Synthesizes { gliders: 2, slug: "tub" }),
        ("lwss-synthesis", PresetBehaviour::Synthesizes { gliders: 2, slug: "lwss" }),
        ("puffer-train", PresetBehaviour::Breeds),
        ("diehard", PresetBehaviour::Dies(131)),
    ] {
        assert!(!holds(&find(slug).unwrap().pattern, claim), "{slug} {claim:?}");
    }
}
