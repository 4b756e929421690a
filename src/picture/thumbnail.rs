//! A small picture of some cells, which can be kept as text.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::Tone;
use crate::engine::{Cells, Frame, Raster};
use crate::rule::States;

/// The most blocks across and down of one that is kept.
const KEPT_SIZE: (usize, usize) = (72, 48);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Thumbnail {
    pub width: usize,
    /// Row by row.
    pub tones: Vec<u8>,
}

impl Thumbnail {
    pub(crate) fn of_raster(raster: &Raster, states: States) -> Self {
        let frame = raster.frame();
        let tone = |&value: &u8| match value {
            1.. if frame.shift > 0 => Tone::SPARSEST + value / 2,
            _ => Tone::of_state(value, states),
        };
        Self { width: frame.width, tones: raster.values().iter().map(tone).collect() }
    }

    pub(crate) fn of_cells(cells: &Cells, states: States) -> Self {
        let (Some(bounds), mut raster) = (cells.bounds(), Raster::default()) else { return Self::default() };
        raster.of_cells(Frame::fitting(bounds, KEPT_SIZE.0, KEPT_SIZE.1), cells);
        Self::of_raster(&raster, states)
    }

    /// The width in a byte and then the tones, deflated and in base64.
    pub(crate) fn to_text(&self) -> String {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        let packed =
            encoder.write_all(&[&[self.width as u8], &self.tones[..]].concat()).and_then(|()| encoder.finish());
        BASE64_STANDARD.encode(packed.expect("memory takes any write"))
    }

    /// A picture that cannot be read is empty.
    pub(crate) fn from_text(text: &str) -> Self {
        let (packed, mut bytes) = (BASE64_STANDARD.decode(text).unwrap_or_default(), Vec::new());
        let is_whole = DeflateDecoder::new(&packed[..]).take(1 << 16).read_to_end(&mut bytes).is_ok();
        match bytes.split_first() {
            Some((&width @ 1.., tones)) if is_whole => Self { width: width.into(), tones: tones.to_vec() },
            _ => Self::default(),
        }
    }
}
