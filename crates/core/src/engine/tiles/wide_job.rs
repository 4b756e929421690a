//! Steps a rectangle of tiles by one generation, under a wide rule.

use super::block_job::{BlockContext, BlockJob};
use crate::engine::WideWindow;
use crate::engine::kernel::{Kernel, top_bits};
use crate::engine::tile::{HALO, NO_ROWS, SIDE, TileKey, TilePlane, bytes_of_bits};
use crate::geometry::Rect;
use crate::rule::WideRule;

/// The most memory that a job of so many tiles across and down takes while it runs.
pub(super) fn working_bytes(reach: i128, planes: usize, across: i128, down: i128) -> usize {
    let cells = (across * SIDE as i128 + 2 * reach) * ((down + 1) * SIDE as i128 + 2 * reach);
    cells as usize + (across * down) as usize * planes * size_of::<TilePlane>()
}

/// If `only_row` is given, no other row changes.
pub(super) fn run(
    job: &mut BlockJob,
    context: &BlockContext<'_>,
    rule: &dyn WideRule,
    only_row: Option<i128>,
    kernel: Kernel,
) {
    let area = job.area();
    let width = area.width as usize;
    let window = WideWindow::new(context.rule, rule, area, |window| states_in(context, window));
    // A row of tiles at a time.
    let mut next = vec![0; SIDE * width];
    for (y, top) in (job.tiles.y..).zip((0..area.height as usize).step_by(SIDE)) {
        for (row, next) in (top..).zip(next.chunks_exact_mut(width)) {
            window.step_row(row, context.phase == 1, only_row, next);
        }
        for (x, left) in (job.tiles.x..).zip((0..width).step_by(SIDE)) {
            kernel.with_wide_vectors(
                #[inline(always)]
                || add_tile(job, context, TileKey { y, x }, &next[left..], width),
            );
        }
    }
    // It is held until the pass ends.
    job.planes.shrink_to_fit();
}

/// Row by row.
pub(super) fn states_in(context: &BlockContext<'_>, window: Rect) -> Vec<u8> {
    let width = window.width as usize;
    let mut states = vec![0; width * window.height as usize];
    for piece in context.pieces_in(window) {
        for (window_row, row) in (piece.window_row..).zip(piece.rows.clone()) {
            let mut eights = [0; SIDE / 8];
            for (plane, rows) in piece.planes.iter().enumerate() {
                for (eight, bits) in eights.iter_mut().zip(piece.columns_of(rows.0[row]).to_le_bytes()) {
                    *eight |= BYTES_OF_BITS[usize::from(bits)] << plane;
                }
            }
            let bytes = eights.map(u64::to_le_bytes);
            states[window_row * width + piece.window_column..][..piece.width]
                .copy_from_slice(&bytes.as_flattened()[..piece.width]);
        }
    }
    states
}

static BYTES_OF_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 0;
    while bits < 256 {
        table[bits] = bytes_of_bits(bits as u8);
        bits += 1;
    }
    table
};

/// The tile's rows of states start `stride` apart.
#[inline(always)]
fn add_tile(job: &mut BlockJob, context: &BlockContext<'_>, key: TileKey, states: &[u8], stride: usize) {
    let first = job.planes.len();
    job.planes.resize(first + context.store.planes(), NO_ROWS);
    let inside = key.window_mask(context.rule.edges().area());
    let mut occupied = 0;
    for (bit, TilePlane(plane)) in job.planes[first..].iter_mut().enumerate() {
        for (row, word) in plane.iter_mut().enumerate() {
            let mut columns = 0;
            for part in states[row * stride..][..SIDE].as_chunks::<16>().0.iter().rev() {
                // What spills from one byte into the next does not reach its top bit.
                let raised = bytemuck::cast::<_, [u64; 2]>(*part).map(|eight| eight << (7 - bit));
                columns = columns << 16 | u64::from(top_bits(&bytemuck::cast(raised)));
            }
            *word = columns << HALO & inside[HALO + row];
            occupied |= *word;
        }
    }
    if occupied == 0 {
        job.planes.truncate(first);
    } else {
        job.occupied.push(key);
    }
}
