//! A small picture of some cells, which can be kept as text.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use lifescope_core::engine::{Cells, Raster, SamplingFrame};
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::{CellStates, Rule};
use serde::{Deserialize, Serialize};

use super::StateColours;

/// The most blocks across and down of one that is stored.
const STORED_WIDTH: usize = 72;
const STORED_HEIGHT: usize = 48;
/// By the numbers that they are stored as.
const LATTICES: [Lattice; 4] = [
    Lattice::Square,
    Lattice::Hexagonal,
    Lattice::Triangular { origin_points_up: false },
    Lattice::Triangular { origin_points_up: true },
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail {
    pub width: usize,
    /// Row by row.
    pub tones: Vec<u8>,
    pub inks: StateColours,
    /// Counted from the first block.
    pub lattice: Lattice,
}

impl Thumbnail {
    pub fn of_raster(raster: &Raster, rule: &Rule) -> Self {
        let inks = StateColours::of(rule);
        let mut tones = Vec::new();
        inks.shade(raster, &mut tones);
        Self {
            width: raster.frame().width,
            tones,
            inks,
            lattice: rule.lattice().counted_from(raster.frame().area().corner()),
        }
    }

    pub fn of_cells(cells: &Cells, rule: &Rule) -> Self {
        let Some(bounds) = cells.bounds() else { return Self::default() };
        let mut raster = Raster::default();
        raster.of_cells(SamplingFrame::fitting(bounds, STORED_WIDTH, STORED_HEIGHT), cells);
        Self::of_raster(&raster, rule)
    }

    /// The width in a byte and then the tones. Unless they are those of two states on squares, a blank follows, and then
    /// the number of the lattice, whether the states are History's, the last state, and any colours of the rule's own.
    pub fn to_text(&self) -> String {
        let blocks = packed(&[&[self.width as u8], &self.tones[..]].concat());
        let states = self.inks.states;
        if self.inks.has_two_states() && self.lattice == Lattice::Square {
            return blocks;
        }
        let lattice = LATTICES.iter().position(|&lattice| lattice == self.lattice).unwrap_or(0);
        let kind = [lattice as u8, (states == CellStates::History).into(), states.last()];
        format!("{blocks} {}", packed(&[&kind, self.inks.rule_colours.as_flattened()].concat()))
    }

    /// A picture that cannot be read is empty.
    pub fn from_text(text: &str) -> Self {
        let (blocks, looks) = text.split_once(' ').unwrap_or((text, ""));
        let [width @ 1..=u8::MAX, ref tones @ ..] = unpacked(blocks)[..] else { return Self::default() };
        let mut thumbnail = Self { width: width.into(), tones: tones.to_vec(), ..Self::default() };
        if let [lattice, is_history, last @ 1..=u8::MAX, ref rule_colours @ ..] = unpacked(looks)[..] {
            let states = match (is_history, rule_colours) {
                (1, _) => CellStates::History,
                (_, []) => CellStates::generations(u16::from(last) + 1),
                _ => CellStates::Table { last },
            };
            thumbnail.inks = StateColours { states, rule_colours: rule_colours.as_chunks().0.to_vec() };
            thumbnail.lattice = LATTICES.get(usize::from(lattice)).copied().unwrap_or_default();
        }
        thumbnail
    }
}

/// Deflated, and in base64.
fn packed(bytes: &[u8]) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).expect("memory takes any write");
    BASE64_STANDARD.encode(encoder.finish().expect("memory takes any write"))
}

/// Nothing, if it cannot be read.
fn unpacked(text: &str) -> Vec<u8> {
    let packed = BASE64_STANDARD.decode(text).unwrap_or_default();
    let mut bytes = Vec::new();
    match DeflateDecoder::new(&packed[..]).take(1 << 16).read_to_end(&mut bytes) {
        Ok(_) => bytes,
        Err(_) => Vec::new(),
    }
}
