//! Each claim about a piece is run forward, to see that it holds.

use std::collections::BTreeSet;

use lifescope_core::engine::BlendMode;

use super::*;

const EATER: &str = "2o$obo$2bo$2b2o!";
const RISING_GLIDER: &str = "3o$o$bo!";

pub(super) fn piece(text: &str, x: i128, y: i128) -> Cells {
    world("B3/S23", &[(text, x, y)]).cells
}

pub(super) fn with(world: &Pattern, piece: &Cells) -> Pattern {
    let mut both = world.clone();
    both.cells.paint(piece, BlendMode::Over).unwrap();
    both
}

pub(super) fn foreseen(world: &Pattern, piece: &Cells) -> PlacementOutcome {
    task::finish(predict_outcome(world.clone(), piece.clone(), DEFAULT_LIMIT)).unwrap()
}

/// After every look that can be taken.
pub(super) fn concluded(world: &Pattern, piece: &Cells) -> PlacementOutcome {
    let mut outcome = foreseen(world, piece);
    while outcome.is_open() {
        assert!(outcome.describe().ends_with(" so far"), "{}", outcome.describe());
        outcome = task::finish(predict_outcome_thoroughly(world.clone(), piece.clone(), outcome, DEFAULT_LIMIT));
    }
    outcome
}

pub(super) fn fitted(world: &Pattern, piece: &Cells) -> Vec<UsefulPlacement> {
    task::finish(fits(world.clone(), piece.clone(), &|_| true, DEFAULT_LIMIT)).unwrap()
}

fn gun() -> Pattern {
    let gun = preset("gosper-glider-gun");
    Pattern { cells: gun.cells.moved(-gun.cells.bounds().unwrap().corner()).unwrap(), ..gun }
}

#[test]
fn every_verdict_on_two_gliders_holds_on_the_engine() {
    let (first, mut verdicts) = (life(GLIDER), Vec::new());
    for offset in places(Rect { x: 4, y: 12, width: 18, height: 2 }) {
        let second = piece(RISING_GLIDER, offset.x, offset.y);
        let (outcome, both) = (foreseen(&first, &second), with(&first, &second));
        match outcome.effect {
            PlacementEffect::Misses => assert_eq!(later(&both, 2000).cells.population(), 10),
            PlacementEffect::Leaves(ref left, generation) => {
                let generation = generation.unwrap();
                let (before, then) = (later(&both, generation - 1), later(&both, generation));
                assert_eq!(then.cells, outcome.products, "{offset:?}");
                assert_eq!(counted(&then).rows.iter().map(|row| row.places.len()).sum::<usize>(), left.count());
                let stays = matches!(identified(&before).kind, Kind::StillLife | Kind::Oscillator { .. });
                assert!(!stays && !before.cells.is_empty() && outcome.lost.count() == 2, "{offset:?}");
            }
            PlacementEffect::Unsettled => assert!(!counted(&later(&both, outcome.looked_to)).unidentified.is_empty()),
            ref other => panic!("{other:?} at {offset:?}"),
        }
        assert!(outcome.details().contains(&outcome.looked_to.to_string()));
        assert!(later(&both, 16).live_cells().all(|cell| outcome.trail.state(cell) + first.cells.state(cell) == 1));
        verdicts.push(outcome.describe());
    }
    for words in ["Misses", "Leaves nothing at generation", "Leaves a block at generation"] {
        assert!(verdicts.iter().any(|verdict| verdict.starts_with(words)), "{words} in {verdicts:?}");
    }
}

#[test]
fn an_eater_near_a_stream_snaps_to_where_the_gun_never_grows() {
    for (x, y, generation) in [(40, 20, 0), (33, 24, 7), (60, 50, 111)] {
        let gun = later(&gun(), generation);
        let [UsefulPlacement { cells, outcome, .. }] = &fitted(&gun, &piece(EATER, x, y))[..] else {
            panic!("{x} {y}")
        };
        assert_eq!(outcome.describe(), "The gliders are eaten and the eater recovers", "{x} {y}");
        assert_eq!(cells.population(), 7);
        let populations = [3000, 6000].map(|time| later(&with(&gun, cells), time).cells.population());
        assert_eq!(populations[0], populations[1]);
    }
}

#[test]
fn two_guns_snap_to_where_their_streams_cancel() {
    let mirrored =
        gun().cells.mirrored(lifescope_core::engine::cells::Mirror::LeftRight).moved(Point::new(92, 3)).unwrap();
    let [UsefulPlacement { cells, outcome, .. }] = &fitted(&gun(), &mirrored)[..] else { panic!() };
    assert_eq!(outcome.effect, PlacementEffect::Cancels);
    let populations = [3000, 6000].map(|time| later(&with(&gun(), cells), time).cells.population());
    assert!(populations[0] == populations[1] && populations[0] > 70.into(), "{populations:?}");
}

#[test]
fn a_gun_is_said_to_be_destroyed_only_if_it_stops_firing() {
    let mut destroyed = 0;
    for offset in places(Rect { x: 14, y: 10, width: 16, height: 1 }) {
        let block = piece(BLOCK, offset.x, offset.y);
        let (end, alone) = (later(&with(&gun(), &block), 510), later(&gun(), 510));
        let is_whole = gun().live_cells().all(|cell| end.cells.state(cell) == alone.cells.state(cell));
        let says_destroyed = foreseen(&gun(), &block).effect == PlacementEffect::DestroysGun;
        assert_eq!(says_destroyed, !is_whole, "{offset:?}");
        destroyed += usize::from(says_destroyed);
    }
    assert!((1..16).contains(&destroyed));
}

#[test]
fn what_vanishes_in_a_stream_is_gone_at_the_generation_that_is_named() {
    let mut vanished = 0;
    for offset in places(Rect { x: 38, y: 28, width: 10, height: 1 }) {
        let block = piece(BLOCK, offset.x, offset.y);
        if let PlacementEffect::Leaves(left, Some(generation)) = foreseen(&gun(), &block).effect
            && left.count() == 0
        {
            let has_only_the_guns_cells = |generation: u128| {
                let alone = later(&gun(), generation).cells;
                later(&with(&gun(), &block), generation).live_cells().all(|cell| alone.state(cell) == 1)
            };
            assert!((generation..generation + 40).all(has_only_the_guns_cells), "{offset:?}");
            assert!(!(generation - 3..generation).all(has_only_the_guns_cells), "{offset:?}");
            vanished += 1;
        }
    }
    assert!(vanished > 0);
}

#[test]
fn the_results_of_a_meeting_are_distinct_and_come_true() {
    for rule in ["B3/S23", "LifeHistory"] {
        let (first, second) = (world(rule, &[(GLIDER, 0, 0)]), world(rule, &[("bo$o$3o!", 16, 0)]).cells);
        let found = fitted(&first, &second);
        let left = |fit: &UsefulPlacement| match &fit.outcome.effect {
            PlacementEffect::Leaves(left, _) => left.describe(),
            other => panic!("{other:?}"),
        };
        let names = Vec::from_iter(found.iter().map(left));
        for (name, apgcode) in [("a block", "xs4_33"), ("a beehive", "xs6_696"), ("a glider", "xq4_153")] {
            let fit = &found[names.iter().position(|other| other == name).expect(name)];
            assert_eq!(identified(&later(&with(&first, &fit.cells), 600)).apgcode.as_deref(), Some(apgcode));
        }
        let words = BTreeSet::from_iter(found.iter().map(|fit| (&fit.name, &fit.distinction)));
        assert_eq!(words.len(), found.len());
        for fit in found.iter().filter(|fit| fit.name == "a glider") {
            let Kind::Spaceship { dx, dy, .. } = identified(&later(&with(&first, &fit.cells), 600)).kind else {
                panic!()
            };
            assert_eq!((fit.distinction.starts_with("up"), fit.distinction.ends_with("left")), (dy < 0, dx < 0));
        }
        assert_eq!((&names[0][..], names.iter().filter(|name| *name == "a block").count()), ("nothing", 1));
    }
}

#[test]
fn a_crowded_world_is_looked_at_for_less_long_or_not_at_all() {
    let exploding = world("B2/S", &[("2o$o$3bo$2o!", 0, 0), ("2o!", 9, 4)]);
    assert!(foreseen(&exploding, &piece(BLOCK, 20, 0)).looked_to <= 128);
    let solid = Pattern { cells: Cells::filled(Rect::centred(4000, 4000)).unwrap(), ..Pattern::default() };
    assert_eq!(
        task::finish(predict_outcome(solid, piece(BLOCK, 0, 0), DEFAULT_LIMIT)).unwrap_err(),
        AnalysisError::Crowded
    );
}

#[test]
fn pieces_that_lie_far_apart_are_no_trouble() {
    let far = 1 << 110;
    let gliders = world("B3/S23", &[(GLIDER, -far, -far), (GLIDER, far, far)]);
    let others = world("B3/S23", &[(RISING_GLIDER, 14 - far, 12 - far), (RISING_GLIDER, 14 + far, 12 + far)]).cells;
    assert_eq!(
        foreseen(&gliders, &others).lost.count(),
        2 * foreseen(&life(GLIDER), &piece(RISING_GLIDER, 14, 12)).lost.count()
    );
    assert!(fitted(&gliders, &others).is_empty());
}

#[test]
fn each_object_of_an_ash_is_traced_to_the_generation_since_which_it_has_stood() {
    let start = preset("r-pentomino");
    let (end, mut world, mut run) = (later(&start, 1200), start.to_universe().unwrap(), Vec::new());
    for _ in 0..=1200 {
        run.push(world.cells());
        world.advance(1).unwrap();
    }
    let census = counted(&end);
    for &block in &census.rows.iter().find(|row| row.identity.name == Some("Block")).unwrap().places {
        let found =
            task::finish(ancestry(std::slice::from_ref(&start), &end, block.corner(), DEFAULT_LIMIT)).unwrap().unwrap();
        let stands =
            |cells: &Cells| places(block.grown(1)).all(|cell| (cells.state(cell) == 1) == block.contains(cell));
        let formed = run.iter().rposition(|cells| !stands(cells)).unwrap() + 1;
        assert_eq!((found.generation, found.was_placed), (formed as u128, false));
        assert_eq!(found.identity.name, Some("Block"));
        assert!(found.cells.len() > 1 && found.cells.iter().all(|cells| !cells.is_empty()));
        assert!(
            found
                .cells
                .iter()
                .enumerate()
                .all(|(back, cells)| cells.iter().all(|&cell| run[formed - back].state(cell) == 1))
        );
    }
}

#[test]
fn both_gliders_lead_to_the_block_that_they_make() {
    let first = life(GLIDER);
    let found = fitted(&first, &piece("bo$o$3o!", 16, 0));
    let block = found.iter().find(|fit| fit.outcome.describe().starts_with("Leaves a block")).unwrap();
    let (start, cell) = (with(&first, &block.cells), block.outcome.products.bounds().unwrap().corner());
    let traced = task::finish(ancestry(std::slice::from_ref(&start), &later(&start, 200), cell, DEFAULT_LIMIT));
    assert_eq!(Cells::from_points(traced.unwrap().unwrap().cells.pop().unwrap()).unwrap(), start.cells);
}

#[test]
fn what_was_placed_is_traced_to_its_edit() {
    let start = life(GLIDER);
    let edited = with(&later(&start, 40), &piece(BLOCK, -20, 0));
    let (end, edits) = (later(&edited, 400), [start, edited]);
    let traced = |x, y| task::finish(ancestry(&edits, &end, Point::new(x, y), DEFAULT_LIMIT)).unwrap();
    let placed_at = |x, y| traced(x, y).map(|found| (found.generation, found.was_placed));
    assert_eq!([placed_at(-20, 0), placed_at(111, 111), placed_at(50, 0)], [Some((40, true)), Some((0, true)), None]);
}

#[test]
fn a_first_look_claims_nothing_of_later_generations() {
    let outcome = foreseen(&life(BLOCK), &piece(GLIDER, -301, -303));
    assert_eq!(outcome.describe(), "Misses so far");
}

#[test]
fn an_eater_snaps_to_a_true_eating_before_a_boat_bit() {
    for aim in places(Rect { x: 0, y: 0, width: 4, height: 3 }) {
        let eater = piece(EATER, 36 + 3 * aim.x, 22 + 3 * aim.y);
        let [fit] = &fitted(&gun(), &eater)[..] else { panic!("{aim:?}") };
        let both = with(&gun(), &fit.cells);
        assert!(later(&both, 600).cells == later(&both, 630).cells, "{aim:?}");
    }
}

#[test]
fn a_distant_target_is_hit_at_the_generation_that_is_named() {
    for distance in [150, 1000, 10_000] {
        let (block, glider) = (life(BLOCK), piece(GLIDER, -distance - 1, -distance - 3));
        let outcome = concluded(&block, &glider);
        let PlacementEffect::Leaves(_, Some(generation)) = outcome.effect else { panic!("{}", outcome.describe()) };
        assert!(holds_on_the_engine(Kind::Dies { generation }, &with(&block, &glider)), "{distance}");
        assert_eq!(
            outcome.describe(),
            format!("Leaves nothing at generation {}", lifescope_core::count::grouped(generation))
        );
        assert_eq!(outcome.details(), "Uses up a block and a glider. Proved for all later generations.");
    }
}

#[test]
fn a_miss_is_plain_only_once_it_is_proved() {
    let headline = |world: &Pattern, piece: Cells| concluded(world, &piece).describe();
    assert_eq!(headline(&life(BLOCK), piece(GLIDER, -300, -200)), "Misses");
    assert_eq!(headline(&gun(), piece(BLOCK, 60, 0)), "Misses");
    assert_eq!(headline(&preset("r-pentomino"), piece(BLOCK, 0, 900)), "Misses");
    assert_eq!(headline(&world("B3/S23:T40,40", &[(BLOCK, 0, 0)]), piece(GLIDER, -19, 0)), "Misses");
    let too_far = concluded(&life(BLOCK), &piece(GLIDER, -1_000_001, -1_000_003));
    assert_eq!(too_far.describe(), "Misses so far");
    assert_eq!(too_far.details(), "Looked ahead to generation 99,972, and could prove no more.");
}

#[test]
fn a_long_reaction_is_followed_to_its_end() {
    let (most, last_cell) = (life("b2o$2o!"), piece("o!", 1, 2));
    assert_eq!(foreseen(&most, &last_cell).describe(), "Collides, and has not settled so far");
    assert_eq!(concluded(&most, &last_cell).describe(), "Leaves 25 objects at generation 1,103");
}

#[test]
fn what_is_proved_of_two_gliders_and_a_distant_block_is_all_that_is_ever_left() {
    let start = world("B3/S23", &[(GLIDER, 0, 0), (BLOCK, 201, 203)]);
    let mut changed = 0;
    for offset in places(Rect { x: 4, y: 12, width: 18, height: 1 }) {
        let second = piece(RISING_GLIDER, offset.x, offset.y);
        let outcome = concluded(&start, &second);
        let end = counted(&later(&with(&start, &second), 20_000));
        let objects: usize = end.rows.iter().map(|row| row.places.len()).sum();
        // Alone, the world's glider and block destroy each other, and the second glider flies on.
        match &outcome.effect {
            PlacementEffect::Misses => assert_eq!(objects, 1, "{offset:?}"),
            PlacementEffect::Leaves(left, _) => {
                assert_eq!(objects + outcome.lost.count(), left.count() + 1, "{offset:?}")
            }
            other => panic!("{other:?} at {offset:?}"),
        }
        assert!(!outcome.describe().contains("so far"), "{offset:?}");
        changed += usize::from(outcome.effect != foreseen(&start, &second).effect);
    }
    assert!(changed > 0);
}

#[test]
fn nothing_that_comes_and_goes_in_a_stream_is_said_to_be_left() {
    let mut boat_bits = 0;
    for offset in places(Rect { x: 34, y: 22, width: 12, height: 1 }) {
        for eater in [
            EATER,
            "2b2o$bobo$bo$2o!",
            "2o$bo$bobo$2b2o!",
            "2b2o$2bo$obo$2o!",
            "o$3o$3bo$2b2o!",
            "3bo$b3o$o$2o!",
            "2b2o$3bo$3o$o!",
            "2o$o$b3o$3bo!",
        ] {
            let eater = piece(eater, offset.x, offset.y);
            let both = with(&gun(), &eater);
            let [first, second, third] = [600, 630, 660].map(|generation| later(&both, generation).cells);
            if first == third && first != second && first.population() > 40.into() {
                for phase in [0, 15, 30, 45] {
                    let outcome = concluded(&later(&gun(), phase), &eater);
                    assert!(
                        matches!(outcome.effect, PlacementEffect::Eats | PlacementEffect::Repeats),
                        "{}",
                        outcome.describe()
                    );
                }
                boat_bits += 1;
            }
        }
    }
    assert!(boat_bits > 0);
}

#[test]
fn an_object_that_is_older_than_the_known_run_is_not_said_to_have_been_placed_then() {
    let traced = |start: Pattern| {
        let end = later(&start, 10);
        task::finish(ancestry(&[start], &end, Point::new(0, 0), DEFAULT_LIMIT)).unwrap().unwrap()
    };
    assert!(traced(later(&life("2o$o!"), 50)).may_be_older);
    assert!(!traced(life(BLOCK)).may_be_older && !traced(life("2o$o!")).may_be_older);
}
