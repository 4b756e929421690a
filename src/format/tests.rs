//! What is written reopens under a memory limit that the world fits in, however large the file.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Format, Pattern, Reader, largest_file};
use crate::engine::memory;
use crate::engine::{Canvas, Cells, Pen};
use crate::geometry::Point;
use crate::task;

const MEMORY: usize = *memory::LIMITS.start();

fn reopened(text: &str) -> Result<Pattern, String> {
    task::finish(Reader::new(None, MEMORY).read(text.as_bytes())).map_err(|error| error.to_string())
}

#[test]
fn a_soup_reopens_from_a_macrocell_file_that_is_larger_than_the_memory() {
    let (mut random, side) = (Xoshiro256PlusPlus::seed_from_u64(3), 5440);
    let mut pen = Pen::new(Canvas::new(1, usize::MAX), Point::default());
    for _ in 0..side {
        (0..side / 32).for_each(|_| pen.write_bits(random.random(), 32).unwrap());
        pen.next_row(1).unwrap();
    }
    let soup = Pattern { cells: task::finish(pen.finish()).unwrap(), has_position: true, ..Pattern::default() };
    let text = soup.write(Format::Macrocell).unwrap();
    assert!(text.len() > largest_file(MEMORY));
    assert_eq!(reopened(&text).unwrap(), soup);
}

#[test]
fn a_world_that_repeats_reopens_from_every_format() {
    // A cell in each of far more leaves than a canvas has room for.
    let dots = (0..50_000).map(|at| Point::new(at % 3 * 32, at / 3 * 32));
    let pattern = Pattern { cells: Cells::from_points(dots).unwrap(), ..Pattern::default() };
    for format in Format::ALL {
        assert_eq!(reopened(&pattern.write(format).unwrap()).unwrap().cells, pattern.cells, "{format:?}");
    }
}

#[test]
fn what_must_be_held_at_once_has_a_limit() {
    let line = format!("x = 0, y = 0\n{}", "b".repeat(largest_file(MEMORY) + 1));
    assert!(reopened(&line).unwrap_err().contains("a line is larger than the limit of 24 MB"));
    assert!(reopened(&"0,1,0\n".repeat(100_000)).unwrap_err().contains("memory limit"));
}
