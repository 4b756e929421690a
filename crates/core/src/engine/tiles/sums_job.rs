//! Steps a rectangle of tiles by one generation, under a rule of sums.

use super::block_job::{BlockContext, BlockJob, TilePiece};
use crate::engine::kernel::{Kernel, top_bits};
use crate::engine::sums::{BitRows, RunningSums, SumInteger, SumPlan};
use crate::engine::tile::{HALO, NO_ROWS, ODD_COLUMNS, SIDE, TileKey, TilePlane};
use crate::geometry::{Point, Rect};
use crate::rule::SumRanges;

const EVEN_COLUMNS: u64 = !ODD_COLUMNS;

/// The most memory that a job of so many tiles across and down takes while it runs.
pub(super) fn working_bytes(plan: &SumPlan, planes: usize, across: i128, down: i128) -> usize {
    let window = plan.window_around(Rect { x: 0, y: 0, width: across * SIDE as i128, height: down * SIDE as i128 });
    // Rows are padded, and one more row of tiles holds the answers. Each cell also has a bit.
    let cells = (window.width as usize + 32) * (window.height as usize + 2 * SIDE);
    cells * plan.word_bytes() + cells / 8 + (across * down) as usize * planes * size_of::<TilePlane>()
}

pub(super) fn run(job: &mut BlockJob, context: &BlockContext<'_>, plan: &SumPlan, kernel: Kernel) {
    kernel.with_wide_vectors(
        #[inline(always)]
        || match plan.word_bytes() {
            1 => run_in::<u8>(job, context, plan),
            2 => run_in::<u16>(job, context, plan),
            _ => run_in::<u32>(job, context, plan),
        },
    );
}

#[inline(always)]
fn run_in<W: SumInteger>(job: &mut BlockJob, context: &BlockContext<'_>, plan: &SumPlan) {
    let Rect { x, y, width, .. } = job.tiles;
    let area = job.area();
    let window = plan.window_around(area);
    let pieces = context.pieces_in(window);
    let mut running_sums = RunningSums::<W>::default();
    running_sums.fill(
        plan,
        window.width as usize,
        window.height as usize,
        #[inline(always)]
        |state| cells_in(window, &pieces, state),
    );
    // A row of tiles at a time, as one long row of cells.
    let length = (SIDE - 1) * running_sums.stride() + area.width as usize;
    let mut sums = vec![W::default(); length];
    let mut marks = vec![0; length];
    // For each tile of the row, the cells whose sums would bring a birth, and would let them survive.
    let mut passed = vec![[NO_ROWS; 2]; width as usize];
    for (y, top) in (y..).zip((0..area.height as usize).step_by(SIDE)) {
        for (parity, taps) in plan.taps.iter().enumerate() {
            running_sums.sum_row(taps, top, &mut sums);
            let first = parity ^ plan.parity_of(area.corner() + Point::new(0, top as i128));
            let columns = [0, 1].map(|row| if plan.taps.len() == 1 { u64::MAX } else { EVEN_COLUMNS << (first ^ row) });
            for (side, ranges) in plan.ranges[context.phase].iter().enumerate() {
                mark_within(ranges, &sums, &mut marks);
                for (row, marks) in marks.chunks(running_sums.stride()).enumerate() {
                    for (passed, marks) in passed.iter_mut().zip(marks.as_chunks::<SIDE>().0) {
                        let parts = marks.as_chunks().0.iter().rev();
                        let word = parts.fold(0, |word, part| word << 16 | u64::from(top_bits(part))) << HALO;
                        let kept = &mut passed[side].0[row];
                        *kept = *kept & !columns[row % 2] | word & columns[row % 2];
                    }
                }
            }
        }
        for (x, passed) in (x..).zip(&passed) {
            add_tile(job, context, TileKey { y, x }, passed);
        }
    }
    // It is held until the pass ends.
    job.planes.shrink_to_fit();
}

/// As in Generations, every state but 0 goes up by one, except that of a survivor, and the last goes back to 0.
#[inline(always)]
fn add_tile(
    job: &mut BlockJob,
    context: &BlockContext<'_>,
    key: TileKey,
    [TilePlane(born), TilePlane(survives)]: &[TilePlane; 2],
) {
    let first = job.planes.len();
    let states = context.rule.states();
    match context.store.find(key) {
        Some(tile) => job.planes.extend_from_slice(tile.phases.get(context.phase)),
        None => job.planes.resize(first + states.planes(), NO_ROWS),
    }
    let planes = &mut job.planes[first..];
    let inside = key.window_mask(context.rule.edges().area());
    let empty = cells_in_state(planes, 0);
    let alive = cells_in_state(planes, 1);
    let last = cells_in_state(planes, states.last());
    let mut carry = [0; SIDE];
    let mut emptied = [0; SIDE];
    let mut occupied = 0;
    for row in 0..SIDE {
        let stays = empty[row] & !(born[row] & inside[HALO + row]) | alive[row] & survives[row];
        carry[row] = !stays;
        emptied[row] = last[row] & !stays;
    }
    for TilePlane(plane) in planes {
        for row in 0..SIDE {
            let old = plane[row];
            plane[row] = (old ^ carry[row]) & !emptied[row];
            carry[row] &= old;
            occupied |= plane[row];
        }
    }
    if occupied == 0 {
        job.planes.truncate(first);
    } else {
        job.occupied.push(key);
    }
}

/// All ones for each sum that is in one of the ranges.
#[inline(always)]
fn mark_within<W: SumInteger>(ranges: &SumRanges, sums: &[W], marks: &mut [u8]) {
    if ranges.is_empty() {
        marks.fill(0);
    }
    for (index, range) in ranges.iter().enumerate() {
        let low = W::of(*range.start());
        let length = W::of(range.end() - range.start());
        let kept = if index == 0 { 0 } else { u8::MAX };
        for (mark, sum) in marks.iter_mut().zip(sums) {
            *mark = *mark & kept | u8::from(sum.minus(low) <= length).wrapping_neg();
        }
    }
}

#[inline(always)]
fn cells_in_state(planes: &[TilePlane], state: u8) -> [u64; SIDE] {
    let mut cells = [u64::MAX; SIDE];
    for (bit, TilePlane(plane)) in planes.iter().enumerate() {
        let flip = if state >> bit & 1 == 1 { 0 } else { u64::MAX };
        for row in 0..SIDE {
            cells[row] &= plane[row] ^ flip;
        }
    }
    cells
}

/// `state` is not 0.
#[inline(always)]
fn cells_in(window: Rect, pieces: &[TilePiece<'_>], state: u8) -> BitRows {
    let mut cells = BitRows::new(window.width as usize, window.height as usize);
    for piece in pieces {
        let words = cells_in_state(piece.planes, state);
        for (row, &word) in (piece.window_row..).zip(&words[piece.rows.clone()]) {
            cells.add(piece.window_column, row, piece.columns_of(word));
        }
    }
    cells
}
