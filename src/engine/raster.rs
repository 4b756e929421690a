//! A view of the world as square blocks of cells, each with how full it is.

use super::tile::{HALO, Rows, SIDE, TileKey};
use crate::geometry::{Point, Rect};

/// Which blocks: `width` x `height` of them, each `2^shift` cells a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The first block's corner divided by the side of a block, so blocks stay put as the view pans.
    pub first_block: Point,
    pub shift: u32,
    pub width: usize,
    pub height: usize,
}

impl Frame {
    pub(crate) fn area(self) -> Rect {
        Rect {
            x: self.first_block.x << self.shift,
            y: self.first_block.y << self.shift,
            width: (self.width as i128) << self.shift,
            height: (self.height as i128) << self.shift,
        }
    }

    /// The column and row of the block that holds a cell, if it is in the frame.
    pub(crate) fn block_of(self, cell: Point) -> Option<(usize, usize)> {
        let column = usize::try_from((cell.x >> self.shift) - self.first_block.x).ok()?;
        let row = usize::try_from((cell.y >> self.shift) - self.first_block.y).ok()?;
        (column < self.width && row < self.height).then_some((column, row))
    }
}

/// Blocks up to this shift lie within one byte of a tile's rows; larger ones are summed from those.
const BYTE_SHIFT: u32 = 3;
const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

#[derive(Debug, Default)]
pub(crate) struct Raster {
    frame: Frame,
    densities: Vec<u8>,
    /// Live cells in each block, for blocks that may span tiles.
    totals: Vec<u32>,
}

impl Raster {
    /// Row by row. 0 is an empty block and nothing else is; 255 is a full one.
    pub(crate) fn densities(&self) -> &[u8] {
        &self.densities
    }

    pub(super) fn area(&self) -> Rect {
        self.frame.area()
    }

    pub(super) fn fill(&mut self, frame: Frame, add_tiles: impl FnOnce(&mut Self)) {
        self.frame = frame;
        let blocks = frame.width * frame.height;
        self.densities.clear();
        self.densities.resize(blocks, 0);
        self.totals.clear();
        self.totals.resize(if frame.shift > BYTE_SHIFT { blocks } else { 0 }, 0);
        if blocks > 0 {
            add_tiles(self);
        }
        let per_cell = 254.0 * 0.25_f32.powi(frame.shift as i32);
        for (density, &total) in self.densities.iter_mut().zip(&self.totals) {
            if total > 0 {
                *density = 1 + (total as f32 * per_cell) as u8;
            }
        }
    }

    pub(super) fn add_tile(&mut self, key: TileKey, rows: &Rows, population: impl FnOnce() -> u32) {
        let tile = key.area();
        if self.frame.area().intersection(tile).is_none() {
            return;
        }
        if self.frame.shift <= BYTE_SHIFT {
            return self.write_small_blocks(tile.corner(), rows);
        }
        match self.frame.block_of(tile.corner()) {
            Some((column, row)) if self.frame.block_of(tile.end() - Point::new(1, 1)) == Some((column, row)) => {
                self.totals[row * self.frame.width + column] += population();
            }
            _ => self.add_to_large_blocks(tile.corner(), rows),
        }
    }

    fn write_small_blocks(&mut self, corner: Point, rows: &Rows) {
        let Frame { first_block, shift, width, height } = self.frame;
        let side = 1 << shift;
        let (left, top) =
            (((corner.x >> shift) - first_block.x) as isize, ((corner.y >> shift) - first_block.y) as isize);
        let columns = (-left).max(0) as usize..(SIDE >> shift).min((width as isize - left) as usize);
        for (row, band) in (top..).zip(rows.chunks_exact(side)) {
            if !(0..height as isize).contains(&row) || band.iter().all(|&word| word == 0) {
                continue;
            }
            let start = (row * width as isize + left + columns.start as isize) as usize;
            let densities = match shift {
                0 => cell_densities(band[0]),
                1 => band_densities::<1>(band),
                2 => band_densities::<2>(band),
                _ => band_densities::<3>(band),
            };
            self.densities[start..][..columns.len()].copy_from_slice(&densities[columns.clone()]);
        }
    }

    fn add_to_large_blocks(&mut self, corner: Point, rows: &Rows) {
        let Frame { first_block, shift, width, height } = self.frame;
        let blocks = |start: i128, first: i128, count: usize| -> [Option<usize>; SIDE / 8] {
            std::array::from_fn(|byte| {
                usize::try_from(((start + 8 * byte as i128) >> shift) - first).ok().filter(|&block| block < count)
            })
        };
        let columns = blocks(corner.x, first_block.x, width);
        for (band, row) in rows.chunks_exact(8).zip(blocks(corner.y, first_block.y, height)) {
            let Some(row) = row else { continue };
            let counts = band.iter().map(|word| count_each_byte(word >> HALO)).sum::<u64>().to_le_bytes();
            for (count, column) in counts.into_iter().zip(columns) {
                if let Some(column) = column {
                    self.totals[row * width + column] += u32::from(count);
                }
            }
        }
    }
}

/// A byte of 0 or 255 for each cell of a row.
fn cell_densities(row: u64) -> [u8; SIDE] {
    let mut densities = [0; SIDE];
    for (eight, byte) in densities.chunks_exact_mut(8).zip((row >> HALO).to_le_bytes()) {
        let one_bit_each = (u64::from(byte) * EVERY_BYTE) & 0x8040_2010_0804_0201;
        let ones = (one_bit_each + 0x7f * EVERY_BYTE) >> 7 & EVERY_BYTE;
        eight.copy_from_slice(&(ones * 255).to_le_bytes());
    }
    densities
}

/// The densities along one row of blocks, at the start of the array.
fn band_densities<const SHIFT: usize>(band: &[u64]) -> [u8; SIDE] {
    let (side, blocks_per_byte) = (1 << SHIFT, 8 >> SHIFT);
    let first_block_of_each_byte = EVERY_BYTE * ((1 << side) - 1);
    let mut densities = [0; SIDE];
    for block in 0..blocks_per_byte {
        let counts =
            band[..side].iter().map(|row| count_each_byte(row >> (HALO + block * side) & first_block_of_each_byte));
        for (byte, &count) in counts.sum::<u64>().to_le_bytes()[..SIDE / 8].iter().enumerate() {
            densities[byte * blocks_per_byte + block] = ((u32::from(count) * 255) >> (2 * SHIFT)) as u8;
        }
    }
    densities
}

fn count_each_byte(word: u64) -> u64 {
    let pairs = word - (word >> 1 & (0x55 * EVERY_BYTE));
    let nibbles = (pairs & (0x33 * EVERY_BYTE)) + (pairs >> 2 & (0x33 * EVERY_BYTE));
    (nibbles + (nibbles >> 4)) & (0x0f * EVERY_BYTE)
}
