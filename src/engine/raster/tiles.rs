//! Draws tiles into a raster.

use super::bits::{BYTE_SHIFT, count_each_byte};
use super::{Frame, Raster};
use crate::engine::tile::{self, HALO, Rows, SIDE, TileKey};
use crate::geometry::Point;

impl Raster {
    pub(in crate::engine) fn add_tile(&mut self, key: TileKey, planes: &[Rows], population: impl FnOnce() -> u32) {
        let (tile, Frame { first_block, shift, .. }) = (key.area(), self.frame);
        if self.frame.area().intersection(tile).is_none() {
            return;
        }
        let Point { x, y } = Frame::block_at(tile.corner(), shift) - first_block;
        let mut add =
            |rows: &Rows, plane| self.add_square(x as isize, y as isize, &rows.0.map(|row| row >> HALO), plane);
        match shift {
            0 => planes.iter().enumerate().for_each(|(plane, rows)| add(rows, plane)),
            1..=BYTE_SHIFT => add(&tile::occupied(planes), 0),
            _ => match self.frame.block_of(tile.corner()) {
                Some((column, row)) if self.frame.block_of(tile.last()) == Some((column, row)) => {
                    self.count(column, row, population());
                }
                _ => self.add_to_large_blocks(tile.corner(), &tile::occupied(planes)),
            },
        }
    }

    fn count(&mut self, column: usize, row: usize, cells: u32) {
        let block = row * self.frame.width + column;
        if self.totals.len() < self.values.len() {
            self.totals.resize(self.values.len(), 0);
        }
        if self.totals[block] == 0 && cells > 0 {
            self.counted.push(block as u32);
        }
        self.totals[block] = self.totals[block].saturating_add(cells);
    }

    /// Goes by squares of 16, which never straddle blocks.
    fn add_to_large_blocks(&mut self, corner: Point, rows: &Rows) {
        let Frame { first_block, shift, width, height } = self.frame;
        let blocks: [Point; SIDE / 16] = std::array::from_fn(|part| {
            Frame::block_at(corner + Point::new(16 * part as i128, 16 * part as i128), shift) - first_block
        });
        let within = |block: i128, count: usize| usize::try_from(block).ok().filter(|&block| block < count);
        for (band, block) in rows.0.chunks_exact(16).zip(blocks) {
            let Some(row) = within(block.y, height) else { continue };
            let counts = band.iter().map(|word| count_each_byte(word >> HALO)).sum::<u64>().to_le_bytes();
            for (pair, block) in counts.chunks_exact(2).zip(blocks) {
                if let Some(column) = within(block.x, width) {
                    self.count(column, row, u32::from(pair[0]) + u32::from(pair[1]));
                }
            }
        }
    }
}
