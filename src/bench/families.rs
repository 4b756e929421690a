//! Block, triangular and cyclic rules against plain loops, and against Life, on one thread.

use lifescope_core::engine::Universe;
use lifescope_core::geometry::Rect;
use lifescope_core::rule::Rule;
use lifescope_core::soup::Soup;

use super::{milliseconds, quantile};

const SIDE: usize = 1024;
const GENERATIONS: u128 = 200;
const PLAIN_GENERATIONS: usize = 6;

/// A byte for each cell of a torus.
struct Board(Vec<u8>);

impl Board {
    fn at(&self, x: usize, y: usize, [across, down]: [isize; 2]) -> u8 {
        self.0[y.wrapping_add_signed(down) % SIDE * SIDE + x.wrapping_add_signed(across) % SIDE]
    }

    fn of(universe: &Universe) -> Self {
        let corner = universe.rule().edges().area().corner();
        let mut states = vec![0; SIDE * SIDE];
        for (cell, state) in universe.cells().states() {
            states[(cell.y - corner.y) as usize * SIDE + (cell.x - corner.x) as usize] = state;
        }
        Self(states)
    }
}

/// Gives a cell's next state, from its column, its row and the generation.
type PlainRule = fn(&Board, usize, usize, usize) -> u8;

fn life(board: &Board, x: usize, y: usize, _: usize) -> u8 {
    let count: u8 = (0..9).map(|place| board.at(x, y, [place % 3 - 1, place / 3 - 1])).sum();
    (count == 3 || count == 4 && board.at(x, y, [0, 0]) == 1).into()
}

fn critters(board: &Board, x: usize, y: usize, generation: usize) -> u8 {
    const TABLE: [u8; 16] = [15, 14, 13, 3, 11, 5, 6, 1, 7, 9, 10, 2, 12, 4, 8, 0];
    let [column, row] = [x, y].map(|along| ((along + generation) % 2) as isize);
    let block: u8 = (0..4).map(|corner| board.at(x, y, [corner % 2 - column, corner / 2 - row]) << corner).sum();
    let next =
        if generation.is_multiple_of(2) { 15 - TABLE[usize::from(block)] } else { TABLE[usize::from(15 - block)] };
    next >> (column + 2 * row) & 1
}

fn triangular(board: &Board, x: usize, y: usize, _: usize) -> u8 {
    let way = if (x + y).is_multiple_of(2) { 1 } else { -1 };
    let wide: u8 = (-2..=2).map(|across| board.at(x, y, [across, -way]) + board.at(x, y, [across, 0])).sum();
    let narrow: u8 = (-1..=1).map(|across| board.at(x, y, [across, way])).sum();
    let own = board.at(x, y, [0, 0]);
    matches!((own, wide + narrow - own), (0, 4..=6) | (1, 1..=2)).into()
}

fn cyclic(board: &Board, x: usize, y: usize, _: usize) -> u8 {
    let own = board.at(x, y, [0, 0]);
    let next = (own + 1) % 8;
    let count = (0..49).filter(|place| board.at(x, y, [place % 7 - 3, place / 7 - 3]) == next).count();
    if count >= 5 { next } else { own }
}

pub(super) fn against_plain_loops() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    let rules: [(&str, PlainRule); 4] =
        [("B3/S23", life), ("Critters", critters), ("B456/S12L", triangular), ("R3/T5/C8/NM", cyclic)];
    for (name, plain) in rules {
        let rule: Rule = format!("{name}:T{SIDE},{SIDE}").parse().expect("it is a rule");
        let area = Rect::centred(SIDE as i128, SIDE as i128);
        let cells = Soup { percent: rule.soup_percent(), seed: 1 }.cells_in(area, rule.states()).expect("it fits");
        let start = || Universe::with_cells(rule.clone(), 0, &cells).expect("it fits");
        let run = |_| {
            let mut universe = start();
            one_thread.install(|| milliseconds(|| universe.advance(GENERATIONS).expect("it fits")))
        };
        let fast = quantile((0..5).map(run), 0.0) / GENERATIONS as f64;

        let mut universe = start();
        let mut board = Board::of(&universe);
        let step = |generation: usize| {
            milliseconds(|| {
                board = Board((0..SIDE * SIDE).map(|at| plain(&board, at % SIDE, at / SIDE, generation)).collect())
            })
        };
        let slow = quantile((0..PLAIN_GENERATIONS).map(step), 0.0);
        universe.advance(PLAIN_GENERATIONS as u128).expect("it fits");
        assert!(Board::of(&universe).0 == board.0, "the plain loop disagrees under {name}");
        let picoseconds = 1e9 * fast / (SIDE * SIDE) as f64;
        println!(
            "  {name}: {picoseconds:.0} ps for a cell and generation, {:.0} times as fast as a plain loop",
            slow / fast
        );
    }
}
