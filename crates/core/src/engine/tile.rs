//! The shape of a tile, shared by the kernels and the tile engine.
//!
//! A tile is 48 x 48 cells, because with a halo of 8 on every side it fills a 64 x 64 window: one word a row. A
//! kernel can then run 8 generations in registers before the errors creeping in from the window's edge reach the tile.

use super::cells::ORIGIN;
use crate::geometry::{Point, Rect};

pub(super) const SIDE: usize = 48;
pub(crate) const HALO: usize = 8;
pub(crate) const WINDOW_SIDE: usize = SIDE + 2 * HALO;
/// A visit of one of these lengths also finds the cells whose period divides it.
pub(super) const LONG_VISITS: [usize; 2] = [HALO, 6];

/// The bits of a row word that belong to the tile. Column `c` is bit `HALO + c`, where it stands in the window.
pub(crate) const TILE_COLUMNS: u64 = bit_run(HALO, SIDE);

pub(crate) const ODD_COLUMNS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// One bit plane of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct TilePlane(pub [u64; SIDE]);

pub(crate) type WindowPlane = [u64; WINDOW_SIDE];

pub(crate) const NO_ROWS: TilePlane = TilePlane([0; SIDE]);

/// `length` set bits, from bit `first` up. `length` is 1 to 64.
pub(crate) const fn bit_run(first: usize, length: usize) -> u64 {
    u64::MAX >> (64 - length) << first
}

pub(crate) const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// A byte of 0 or 1 for each bit.
#[inline(always)]
pub(crate) const fn bytes_of_bits(bits: u8) -> u64 {
    let one_bit_each = (bits as u64 * EVERY_BYTE) & 0x8040_2010_0804_0201;
    (one_bit_each + 0x7f * EVERY_BYTE) >> 7 & EVERY_BYTE
}

/// The lowest bit of each byte.
#[inline(always)]
pub(crate) fn bits_of_bytes(bytes: u64) -> u8 {
    ((bytes & EVERY_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Which tile: the position of its corner from [`ORIGIN`], divided by the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct TileKey {
    // y comes first, so that keys sort in reading order.
    pub y: i128,
    pub x: i128,
}

impl TileKey {
    /// The tile that holds a cell, and the cell's column and row in it.
    pub(crate) fn locate(cell: Point) -> (Self, usize, usize) {
        let ((x, column), (y, row)) = (split(cell.x - ORIGIN.x), split(cell.y - ORIGIN.y));
        (Self { y, x }, column, row)
    }

    /// Every tile that overlaps `area`, in reading order.
    pub(super) fn covering(area: Rect) -> impl Iterator<Item = Self> + Clone {
        let (first, last) = (Self::locate(area.corner()).0, Self::locate(area.end() - Point::new(1, 1)).0);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self { y, x }))
    }

    pub(super) fn corner(self) -> Point {
        ORIGIN + Point::new(self.x * SIDE as i128, self.y * SIDE as i128)
    }

    pub(super) fn area(self) -> Rect {
        let Point { x, y } = self.corner();
        Rect { x, y, width: SIDE as i128, height: SIDE as i128 }
    }

    /// The cells of this tile's window that lie in `area`.
    pub(crate) fn window_mask(self, area: Rect) -> WindowPlane {
        let window = self.area().grown(HALO as i128);
        let mut mask = [0; WINDOW_SIDE];
        if let Some(shared) = window.intersection(area) {
            let offset = shared.corner() - window.corner();
            mask[offset.y as usize..][..shared.height as usize].fill(bit_run(offset.x as usize, shared.width as usize));
        }
        mask
    }
}

/// A coordinate as a tile's index and the place within that tile.
pub(super) fn split(coordinate: i128) -> (i128, usize) {
    // Dividing 128 bits is many times slower, and rarely needed.
    let index = match i64::try_from(coordinate) {
        Ok(small) => small.div_euclid(SIDE as i64).into(),
        Err(_) => coordinate.div_euclid(SIDE as i128),
    };
    (index, (coordinate - index * SIDE as i128) as usize)
}

/// The cells that are not in state 0.
#[inline]
pub(crate) fn occupied(planes: &[TilePlane]) -> TilePlane {
    planes[1..].iter().fold(planes[0], |all, plane| TilePlane(std::array::from_fn(|row| all.0[row] | plane.0[row])))
}

/// The smallest rectangle around the live cells of some tiles.
pub(super) fn bounds<'a>(tiles: impl Iterator<Item = (TileKey, &'a [TilePlane])>) -> Option<Rect> {
    tiles.fold(None, |so_far: Option<Rect>, (key, planes)| match so_far {
        Some(rect) if rect.encloses(key.area()) => so_far,
        _ => so_far.into_iter().chain(live_area(key, &occupied(planes))).reduce(Rect::union),
    })
}

fn live_area(key: TileKey, TilePlane(rows): &TilePlane) -> Option<Rect> {
    let (top, bottom) = (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
    let columns = rows.iter().fold(0, |all, row| all | row) >> HALO;
    let corner = Point::new(columns.trailing_zeros().into(), top as i128);
    let end = Point::new((64 - columns.leading_zeros()).into(), bottom as i128 + 1);
    Some(Rect::between(key.corner() + corner, key.corner() + end))
}
