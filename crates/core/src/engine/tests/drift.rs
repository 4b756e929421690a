//! HashLife's short cut for streams of spaceships.

use super::*;

const LIGHT_SPACESHIP: [(i128, i128); 9] = [(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)];
const BLOCK: [(i128, i128); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// A spaceship, and the cells that it moves in four generations.
struct Ship {
    cells: CellMap,
    shift: Point,
}

/// A glider and a light spaceship, each in all four of its directions.
fn ships() -> Vec<Ship> {
    let mut ships = vec![
        Ship { cells: live(&GLIDER), shift: Point::new(1, 1) },
        Ship { cells: live(&LIGHT_SPACESHIP), shift: Point::new(2, 0) },
    ];
    let turned = |cell: Point| Point::new(-cell.y, cell.x);
    for earlier in 0..6 {
        let cells = ships[earlier].cells.keys().map(|&cell| (turned(cell), 1)).collect();
        ships.push(Ship { cells, shift: turned(ships[earlier].shift) });
    }
    ships
}

fn moved(cells: &CellMap, offset: Point) -> CellMap {
    cells.iter().map(|(&cell, &state)| (cell + offset, state)).collect()
}

fn ahead(ship: &Ship, periods: i128) -> Point {
    Point::new(ship.shift.x * periods, ship.shift.y * periods)
}

/// Unevenly spaced, and a little to each side of one lane. The first is near the origin.
fn stream(ship: &Ship, count: usize, random: &mut Random) -> CellMap {
    let mut cells = CellMap::new();
    let mut behind = 0;
    for _ in 0..count {
        let aside = Point::new(random.random_range(-9..9), random.random_range(-9..9));
        cells.extend(moved(&ship.cells, ahead(ship, -behind) + aside));
        behind += random.random_range(30..300);
    }
    cells
}

#[test]
fn a_stream_in_any_direction_only_moves() {
    const PERIODS: i128 = 1 << 20;
    let random = &mut seeded(1);
    let rule = Rule::default();
    for ship in ships() {
        let start = stream(&ship, 100, random);
        let mut universe = world(&rule, &start, Some(Engine::HashLife));
        universe.advance(4 * PERIODS as u128).unwrap();
        assert_eq!(universe.cells(), tree(&moved(&start, ahead(&ship, PERIODS)), &rule));
    }
}

#[test]
fn a_long_stream_is_moved_with_few_new_nodes() {
    let rule = Rule::default();
    let ship = &ships()[0];
    let start = stream(ship, 20_000, &mut seeded(5));
    let mut universe = world(&rule, &start, Some(Engine::HashLife));
    let (before, _) = universe.cells_sharing_memos().forest().len();
    universe.advance(1 << 20).unwrap();
    assert_eq!(universe.cells(), tree(&moved(&start, ahead(ship, 1 << 18)), &rule));
    // The recursion alone makes about twenty times as many.
    let (after, _) = universe.cells_sharing_memos().forest().len();
    assert!(after < 6 * before, "{after} from {before}");
}

#[test]
fn a_stream_that_meets_something_gives_what_tiles_give() {
    let random = &mut seeded(2);
    for (ship, text) in ships().iter().zip(["B3/S23", "B3/S23", "B38/S238", "B3/S23"].iter().cycle()) {
        let rule = text.parse().unwrap();
        // They drift for several of the longest steps before they meet.
        let periods = random.random_range(7000..8000);
        let mut start = stream(ship, 6, random);
        start.extend(moved(&live(&BLOCK), ahead(ship, periods) + Point::new(random.random_range(-4..4), 0)));
        let anywhere = Point::new(random.random_range(-9999..9999), random.random_range(-9999..9999));
        assert_engines_agree(&rule, &moved(&start, anywhere), 1 << 15);
    }
}

#[test]
fn ships_that_leave_a_trail_do_not_drift() {
    let start = stream(&ships()[0], 3, &mut seeded(3));
    assert_engines_agree(&"LifeHistory".parse().unwrap(), &start, 1 << 14);
}

#[test]
fn what_drifts_under_one_rule_is_forgotten_under_the_next() {
    let mut life = world(&Rule::default(), &stream(&ships()[0], 20_000, &mut seeded(5)), Some(Engine::HashLife));
    life.advance(1 << 17).unwrap();
    let nothing_changes = "B/S012345678".parse().unwrap();
    let mut frozen = Universe::with_cells(nothing_changes, 0, &life.cells_sharing_memos()).unwrap();
    frozen.force_engine(Some(Engine::HashLife)).unwrap();
    frozen.advance(1 << 17).unwrap();
    assert_eq!(frozen.cells(), life.cells());
}

fn assert_engines_agree(rule: &Rule, start: &CellMap, generations: u128) {
    let [tiles, tree] = [Engine::Tiles, Engine::HashLife].map(|engine| {
        let mut universe = world(rule, start, Some(engine));
        universe.advance(generations).unwrap();
        universe.cells()
    });
    assert_eq!(tiles, tree, "{rule}");
}
