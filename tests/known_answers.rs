//! Published facts about Life, through the public library.

use lifescope::{LimitError, Pattern, Point, Rect, Universe};

fn universe(rle: &str) -> Universe {
    Pattern::read(rle.as_bytes()).unwrap().to_universe().unwrap()
}

fn cells(universe: &Universe) -> Vec<Point> {
    Pattern::from(universe).live_cells().collect()
}

#[test]
fn the_r_pentomino_has_116_cells_at_generation_1103() {
    let mut world = universe("b2o$2o$bo!");
    world.advance(1103).unwrap();
    assert_eq!(
        (world.population(), world.bounds()),
        (116.into(), Some(Rect { x: -240, y: -258, width: 501, height: 525 }))
    );
}

#[test]
fn a_beacon_between_dead_edges_has_period_two() {
    let mut world = universe("x = 4, y = 4, rule = B3/S23:P6,6\n2o$2o$2b2o$2b2o!");
    let start = cells(&world);
    for generation in 1..=10 {
        world.advance(1).unwrap();
        assert_eq!(cells(&world) == start, generation % 2 == 0);
    }
}

#[test]
fn a_block_never_changes() {
    let mut world = universe("2o$2o!");
    let start = cells(&world);
    for generations in [1, 1, 7, 1 << 127] {
        world.advance(generations).unwrap();
        assert_eq!(cells(&world), start);
    }
    assert_eq!(world.advance(1 << 127), Err(LimitError::TooLate));
}

#[test]
fn a_glider_circles_a_torus_of_any_size() {
    for side in [5, 47, 48, 97, 200] {
        let mut world = universe(&format!("x = 3, y = 3, rule = B3/S23:T{side}\nbo$2bo$3o!"));
        let start = cells(&world);
        world.advance(4 * side).unwrap();
        assert_eq!(cells(&world), start, "{side}");
    }
}

#[test]
fn a_glider_crosses_the_corner_of_the_largest_torus() {
    let mut world = universe("#CXRLE Pos=999999990,999999990\nx = 3, y = 3, rule = B3/S23:T2000000000\nbo$2bo$3o!");
    world.advance(80).unwrap();
    assert_eq!(world.bounds(), Some(Rect { x: -999_999_990, y: -999_999_990, width: 3, height: 3 }));
}

#[test]
fn a_gun_adds_five_cells_every_thirty_generations_for_ever() {
    let gun = include_str!("../assets/patterns/gosper-glider-gun.rle");
    let (mut world, periods) = (universe(gun), 1 << 96);
    world.advance(30 * periods).unwrap();
    assert_eq!((world.population(), world.engine()), ((36 + 5 * periods).into(), lifescope::Engine::HashLife));
}
