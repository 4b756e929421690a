//! Reading and writing pattern files through the public library.

mod accounting;
mod bundles;
mod collections;
mod damage;
mod homemade;
mod pastes;
mod pictures;
mod reading;
mod silence;
mod tables;
mod writing;
mod xlife;

use std::io::Write;

use lifescope::{Pattern, Point};

const GLIDER: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn read(bytes: impl AsRef<[u8]>) -> Pattern {
    let bytes = bytes.as_ref();
    Pattern::read(bytes).unwrap_or_else(|error| panic!("{error}, in:\n{}", String::from_utf8_lossy(bytes)))
}

/// As x, y and state, in reading order.
fn states(pattern: &Pattern) -> Vec<(i128, i128, u8)> {
    let mut states: Vec<_> = pattern.states().map(|(Point { x, y }, state)| (x, y, state)).collect();
    states.sort_by_key(|&(x, y, _)| (y, x));
    states
}

fn cells(bytes: impl AsRef<[u8]>) -> Vec<(i128, i128)> {
    states(&read(bytes)).into_iter().map(|(x, y, _)| (x, y)).collect()
}

/// The cells, counted from the corner of their bounds.
fn shape(bytes: impl AsRef<[u8]>) -> Vec<(i128, i128)> {
    let cells = cells(bytes);
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    cells.iter().map(|&(x, y)| (x - left, y - cells[0].1)).collect()
}

fn warnings(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).warnings().join("\n")
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Pattern::read(bytes.as_ref()).unwrap_err().to_string()
}

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}
