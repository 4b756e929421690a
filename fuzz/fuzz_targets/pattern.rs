//! Whatever opens must come back from a file unchanged, and take a step.
#![no_main]

mod common;

use common::whole;
use libfuzzer_sys::fuzz_target;
use lifescope::{Format, Pattern, Point};

/// A few bytes can hold billions of cells, and spelling them out would take all the fuzzer's time.
const MOST_CELLS: usize = 20_000;
const WIDEST_PICTURE: u128 = 500;

fuzz_target!(|bytes: &[u8]| {
    let Ok(pattern) = Pattern::read(bytes) else { return };
    let through = |format| Pattern::read(pattern.write(format).unwrap().as_bytes()).unwrap();
    assert_eq!(whole(&through(Format::Macrocell)), whole(&pattern));

    if pattern.states().nth(MOST_CELLS).is_none() {
        // RLE keeps only the pastes that are still to come.
        if whole(&pattern).contains("TIMEDPASTE") {
            assert_eq!(cells_soon(&through(Format::Rle)), cells_soon(&pattern));
        } else {
            assert_eq!(whole(&through(Format::Rle)), whole(&pattern));
        }
        let cells = live_cells(&pattern);
        // Life 1.06 has no place for a rule file, and so does not open without it.
        if !pattern.write(Format::Rle).unwrap().contains("\n@RULE") {
            assert_eq!(live_cells(&through(Format::Life106)), cells);
        }
        if pattern.states().all(|(cell, _)| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) < WIDEST_PICTURE) {
            assert_eq!(shape(&live_cells(&through(Format::Plaintext))), shape(&cells));
        }
    }

    if let Ok(mut universe) = pattern.to_universe() {
        universe.set_memory_limit(16 << 20);
        let before = universe.generation();
        let steps = u128::from(universe.advance(1).is_ok());
        assert_eq!(universe.generation(), before + steps);
    }
});

fn cells_soon(pattern: &Pattern) -> Option<Vec<Point>> {
    let mut universe = pattern.to_universe().ok()?;
    universe.advance(3).ok()?;
    Some(live_cells(&Pattern::from(&universe)))
}

fn live_cells(pattern: &Pattern) -> Vec<Point> {
    let mut cells: Vec<_> = pattern.live_cells().collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells
}

fn shape(cells: &[Point]) -> Vec<Point> {
    cells.iter().map(|&cell| cell - cells[0]).collect()
}
