//! Holds every kernel that this processor has to a cell-by-cell reference.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use web_time::Instant;

use super::kernel::Kernel;
use super::tile::MAX_TILES;
use super::tiles::Tiles;
use super::*;
use crate::geometry::{Point, Rect};
use crate::rule::{Edges, Rule};

type Live = BTreeSet<Point>;

fn reference_step(live: &Live, rule: &Rule) -> Live {
    let world = rule.edges().area();
    let mut neighbours: BTreeMap<Point, u8> = live.iter().map(|&cell| (cell, 0)).collect();
    for &cell in live {
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let mut near = cell + Point::new(dx, dy);
            if rule.edges().wraps() && !world.contains(near) {
                near.x = world.x + (near.x - world.x).rem_euclid(world.width);
                near.y = world.y + (near.y - world.y).rem_euclid(world.height);
            }
            *neighbours.entry(near).or_default() += 1;
        }
    }
    let lives = |cell: &Point, count| if live.contains(cell) { rule.survival() } else { rule.birth() }.contains(count);
    neighbours
        .into_iter()
        .filter(|(cell, count)| world.contains(*cell) && lives(cell, *count))
        .map(|(cell, _)| cell)
        .collect()
}

fn cells(live: &Live) -> Cells {
    Cells::from_points(live.iter().copied()).unwrap()
}

fn points(coordinates: &[(i128, i128)]) -> Live {
    coordinates.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn soup(random: &mut Xoshiro256PlusPlus, area: Rect, density: f64) -> Live {
    let all = (0..area.width * area.height).map(|i| area.corner() + Point::new(i % area.width, i / area.width));
    all.filter(|_| random.random_bool(density)).collect()
}

fn engine(rule: &Rule, kernel: Kernel, live: &Live) -> Tiles {
    let mut tiles = Tiles::new(rule, kernel, MAX_TILES);
    tiles.paint(&cells(live), true).unwrap();
    tiles
}

fn run(tiles: &mut Tiles, mut generations: u128) {
    tiles.advance(&mut generations, None).unwrap();
    assert_eq!(generations, 0);
}

fn random_rule(random: &mut Xoshiro256PlusPlus) -> Rule {
    let mut counts = |chance| (0..=8).filter(|_| random.random_bool(chance)).collect();
    let any = Rule::new(counts(0.3), counts(0.45));
    let rule = if random.random_bool(0.4) { Rule::CONWAY } else { any };
    let mut side = || {
        let sides = [0, 1, 2, 3, 7, 16, 17, 80, 95, 96, 97, 98, 111, 112, 113, random.random_range(4..220)];
        sides[random.random_range(0..sides.len())]
    };
    let (width, height) = (side(), side());
    rule.with_edges(match random.random_range(0..4) {
        0 => Edges::None,
        kind => Edges::bounded(kind > 1, width, height),
    })
}

/// A small patch, often against an edge or a corner of the world.
fn random_patch(random: &mut Xoshiro256PlusPlus, world: Rect, side: i128) -> Live {
    let near = world.intersection(Rect::centred(220, 220)).unwrap();
    let mut along =
        |start: i128, length: i128| start + [0, length - 1, random.random_range(0..length)][random.random_range(0..3)];
    let centre = Point::new(along(near.x, near.width), along(near.y, near.height));
    let area = Rect { x: centre.x, y: centre.y, width: 1, height: 1 }.grown(side / 2).intersection(world).unwrap();
    let density = random.random_range(0.15..0.9);
    soup(random, area, density)
}

#[test]
fn every_kernel_matches_the_reference_through_steps_and_edits() {
    for seed in 0..250 {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let rule = random_rule(random);
        let world = rule.edges().area();
        let mut live = random_patch(random, world, 30);
        let mut engines: Vec<_> = Kernel::available().map(|kernel| engine(&rule, kernel, &live)).collect();
        for round in 0..14 {
            let generations = [1, 1, 1, 2, 8, random.random_range(1..20)][random.random_range(0..6)];
            (0..generations).for_each(|_| live = reference_step(&live, &rule));
            let side = [1, 1, 9][random.random_range(0..3)];
            let edit = random.random_bool(0.3).then(|| (random_patch(random, world, side), random.random_bool(0.7)));
            match &edit {
                Some((patch, true)) => live.extend(patch),
                Some((patch, false)) => live.retain(|cell| !patch.contains(cell)),
                None => {}
            }
            let expected = cells(&live);
            for tiles in &mut engines {
                run(tiles, generations);
                if let Some((patch, alive)) = &edit {
                    tiles.paint(&cells(patch), *alive).unwrap();
                }
                assert!(tiles.cells() == expected, "seed {seed}, round {round}, {rule}, {}", tiles.kernel().name);
                assert_eq!(tiles.population(), live.len() as u128);
            }
            if live.len() > 3000 {
                break;
            }
        }
    }
}

#[test]
fn sleeping_tiles_wake_correctly_over_a_long_run() {
    for (seed, rule) in ["B3/S23", "B3/S23:T150,101", "B36/S23:P150,101"].into_iter().enumerate() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        let rule: Rule = rule.parse().unwrap();
        let mut live = soup(random, Rect::centred(150, 101), 0.12);
        let mut tiles = engine(&rule, Kernel::preferred(), &live);
        for _ in 0..150 {
            let generations = random.random_range(1..12);
            (0..generations).for_each(|_| live = reference_step(&live, &rule));
            run(&mut tiles, generations);
            assert!(tiles.cells() == cells(&live), "{rule}");
        }
    }
}

#[test]
fn a_lone_drawn_cell_dies_for_good() {
    let mut tiles = engine(&Rule::CONWAY, Kernel::preferred(), &points(&[(20, 20)]));
    for _ in 0..4 {
        run(&mut tiles, 1);
        assert_eq!(tiles.population(), 0);
    }
}

const GLIDER: [(i128, i128); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[test]
fn still_and_period_two_areas_are_not_stepped_and_a_glider_leaves_no_tiles_behind() {
    let mut live = points(&GLIDER);
    for index in 1..=500 {
        let corner = Point::new(-48 * index + 20, 20);
        let blinker_and_block = [(0, 0), (1, 0), (2, 0), (0, 6), (1, 6), (0, 7), (1, 7)];
        live.extend(points(&blinker_and_block).into_iter().map(|cell| corner + cell));
    }
    let mut tiles = engine(&Rule::CONWAY, Kernel::preferred(), &live);
    for generations in [3, 1, 1, 8, 10_000] {
        run(&mut tiles, generations);
    }
    let (stored, stepped) = tiles.stored_and_stepped();
    assert!(stepped <= 4 && stored <= 508, "{stepped} stepped, {stored} stored");
    assert_eq!(tiles.population(), live.len() as u128);
}

/// Enough tiles for several threads, and for a pass to take several slices on a small machine.
fn glider_fleet() -> Live {
    let corners = (0..10_000).map(|index| Point::new(index % 100 * 53, index / 100 * 53));
    corners.flat_map(|corner| GLIDER.map(|(x, y)| corner + Point::new(x, y))).collect()
}

#[test]
fn a_pass_can_be_paused_edited_and_resumed() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let fleet = glider_fleet();
    let mut tiles = engine(&Rule::CONWAY, Kernel::preferred(), &fleet);
    let overdue = Some(Instant::now());
    let mut remaining = 24;
    pool.install(|| tiles.advance(&mut remaining, overdue)).unwrap();
    assert_eq!(remaining, 24, "the pass should have paused");
    assert!(tiles.cells() == cells(&fleet));

    tiles.paint(&cells(&points(&GLIDER)), false).unwrap();
    while remaining > 0 {
        pool.install(|| tiles.advance(&mut remaining, overdue)).unwrap();
    }
    let survivors = fleet.difference(&points(&GLIDER)).map(|&cell| cell + Point::new(6, 6)).collect();
    assert!(tiles.cells() == cells(&survivors));
}

#[test]
fn a_world_that_outgrows_its_limit_stops_at_a_whole_generation() {
    let rule = "B1/S012345678".parse().unwrap();
    let mut live = points(&[(20, 20)]);
    let mut tiles = Tiles::new(&rule, Kernel::preferred(), 5);
    tiles.paint(&cells(&live), true).unwrap();
    let mut remaining = 1000;
    assert_eq!(tiles.advance(&mut remaining, None), Err(LimitError::TooLarge));
    assert!(remaining < 1000);
    (remaining..1000).for_each(|_| live = reference_step(&live, &rule));
    assert!(tiles.cells() == cells(&live));
}

#[test]
fn a_raster_holds_the_density_of_each_block() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(7);
    let mut live = soup(random, Rect::centred(300, 200), 0.3);
    live.extend(soup(random, Rect::centred(40, 40), 1.0));
    live.insert(Point::new(700, -300));
    let universe = Universe::with_cells(Rule::CONWAY, 0, &cells(&live)).unwrap();
    let mut raster = Raster::default();
    for shift in (0..12).chain([40, 100]) {
        for (x, y) in [(-37, -21), (-3, -2), (1, 0)] {
            let frame = Frame { first_block: Point::new(x, y), shift, width: 61, height: 30 };
            let mut counts = vec![0; 61 * 30];
            live.iter()
                .filter_map(|&cell| frame.block_of(cell))
                .for_each(|(column, row)| counts[row * 61 + column] += 1);
            universe.sample(frame, &mut raster);
            for (&density, count) in raster.densities().iter().zip(counts) {
                let exact = 255.0 * f64::from(count) / 4_f64.powi(shift as i32);
                assert!((density == 0) == (count == 0) && (f64::from(density) - exact).abs() <= 1.0, "{frame:?}");
            }
        }
    }
}
