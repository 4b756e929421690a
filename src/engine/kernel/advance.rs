//! The kernel itself, written once for vectors of any width.
//!
//! The window's 64 rows are held in `N` vectors, interleaved: lane `j` of vector `i` is row `j * N + i`. The rows
//! above and below a vector's are then simply the vectors before and after it, and only the first and last need a
//! lane shift. With AVX-512 the window is 8 registers and a generation of Life is 11 operations on each.
//!
//! Everything here is inlined into a function that enables an instruction set. Closures are avoided, as they would
//! not inherit it.

use super::circuit::{Circuit, CompiledRule, Conway};
use super::lanes::{Lanes, Total};
use super::{Clip, Outcome, Source, Visit};
use crate::engine::tile::{HALO, Rows, SIDE, TILE_COLUMNS, WINDOW_SIDE, Window};

#[inline(always)]
pub(super) fn advance<V: Lanes, const N: usize>(visit: &Visit<'_>, now: &mut Rows, before: &mut Rows) -> Outcome {
    const { assert!(V::COUNT * N == WINDOW_SIDE) };
    match visit.rule {
        CompiledRule::Conway => advance_under::<V, N>(&Conway, visit, now, before),
        CompiledRule::Table(table) => advance_under::<V, N>(&**table, visit, now, before),
    }
}

#[inline(always)]
fn advance_under<V: Lanes, const N: usize>(
    circuit: &impl Circuit,
    visit: &Visit<'_>,
    now_rows: &mut Rows,
    before_rows: &mut Rows,
) -> Outcome {
    let mut before: [V; N] = match visit.source {
        Source::Neighbourhood(tiles) => interleave(&gather(tiles)),
        Source::Window(window) => interleave(window),
    };
    let (mask, walled) = match visit.clip {
        Clip::None => (None, false),
        Clip::EveryGeneration(mask) => (Some(interleave::<V, N>(mask)), true),
        Clip::Result(mask) => (Some(interleave::<V, N>(mask)), false),
    };
    let walls = if walled { mask.as_ref() } else { None };

    let mut older: [V; N];
    if visit.generations == 1 {
        let mut window = [0; WINDOW_SIDE];
        window[HALO..][..SIDE].copy_from_slice(visit.previous);
        older = interleave(&window);
    } else {
        for _ in 2..visit.generations {
            step(circuit, &mut before, walls);
        }
        older = before;
        step(circuit, &mut before, walls);
    }
    let mut now = before;
    step(circuit, &mut now, walls);

    if let Some(mask) = &mask {
        keep_only(&mut now, mask);
        keep_only(&mut before, mask);
        keep_only(&mut older, mask);
    }
    let unsettled_bands = differing_bands(&now, &older);
    let occupied = store_tile(now, now_rows) | store_tile(before, before_rows);
    Outcome { unsettled_bands, is_empty: occupied == 0 }
}

/// One generation, in place. Cells at the window's edge come out wrong, one more ring each time.
#[inline(always)]
fn step<V: Lanes, const N: usize>(circuit: &impl Circuit, cells: &mut [V; N], walls: Option<&[V; N]>) {
    let (first, last) = (row_sum(cells[0]), row_sum(cells[N - 1]));
    let mut above = (last.0.earlier_lanes(), last.1.earlier_lanes());
    let mut upper = first;
    // Two rows at a time, since both of their totals include both of their sums.
    for pair in 0..N / 2 {
        let row = 2 * pair;
        let (lower, below) = if row + 2 < N {
            (row_sum(cells[row + 1]), row_sum(cells[row + 2]))
        } else {
            (last, (first.0.later_lanes(), first.1.later_lanes()))
        };
        cells[row] = circuit.next(total(upper, lower, above), cells[row]);
        cells[row + 1] = circuit.next(total(upper, lower, below), cells[row + 1]);
        (above, upper) = (lower, below);
    }
    if let Some(walls) = walls {
        keep_only(cells, walls);
    }
}

/// Each cell plus its left and right neighbours, as a low and a high bit.
#[inline(always)]
fn row_sum<V: Lanes>(row: V) -> (V, V) {
    V::add(row.west_neighbours(), row.east_neighbours(), row)
}

#[inline(always)]
fn total<V: Lanes>(a: (V, V), b: (V, V), c: (V, V)) -> Total<V> {
    let (ones, twos) = V::add(a.0, b.0, c.0);
    let (more_twos, fours) = V::add(a.1, b.1, c.1);
    Total { ones, twos, more_twos, fours }
}

#[inline(always)]
fn keep_only<V: Lanes, const N: usize>(cells: &mut [V; N], mask: &[V; N]) {
    for index in 0..N {
        cells[index] = cells[index].and(mask[index]);
    }
}

#[inline(always)]
fn gather(tiles: &[&Rows; 9]) -> Window {
    let mut window = [0; WINDOW_SIDE];
    gather_rows(&mut window[..HALO], &tiles[..3], SIDE - HALO);
    gather_rows(&mut window[HALO..HALO + SIDE], &tiles[3..6], 0);
    gather_rows(&mut window[HALO + SIDE..], &tiles[6..], 0);
    window
}

#[inline(always)]
fn gather_rows(window: &mut [u64], tiles: &[&Rows], first_row: usize) {
    for (index, word) in window.iter_mut().enumerate() {
        let row = first_row + index;
        *word = tiles[0][row] >> SIDE | tiles[1][row] | tiles[2][row] << SIDE;
    }
}

#[inline(always)]
fn interleave<V: Lanes, const N: usize>(window: &Window) -> [V; N] {
    let mut cells = [V::splat(0); N];
    for block in 0..N / V::COUNT {
        let first = block * V::COUNT;
        for lane in 0..V::COUNT {
            cells[first + lane] = V::load(&window[lane * N + first..]);
        }
        V::transpose(&mut cells[first..first + V::COUNT]);
    }
    cells
}

/// Stores the middle of the window, and returns all of its rows ORed together.
#[inline(always)]
fn store_tile<V: Lanes, const N: usize>(mut cells: [V; N], rows: &mut Rows) -> u64 {
    let mut occupied = V::splat(0);
    for block in 0..N / V::COUNT {
        let first = block * V::COUNT;
        V::transpose(&mut cells[first..first + V::COUNT]);
        for lane in 0..V::COUNT {
            let window_row = lane * N + first;
            if (HALO..HALO + SIDE).contains(&window_row) {
                let inside = cells[first + lane].and(V::splat(TILE_COLUMNS));
                inside.store(&mut rows[window_row - HALO..]);
                occupied = occupied.or(inside);
            }
        }
    }
    let mut words = [0; HALO];
    occupied.store(&mut words);
    let mut all = 0;
    for word in words {
        all |= word;
    }
    all
}

/// For each band of 8 rows in the tile, the columns where two windows differ.
#[inline(always)]
fn differing_bands<V: Lanes, const N: usize>(a: &[V; N], b: &[V; N]) -> [u64; SIDE / HALO] {
    let bands_per_lane = N / HALO;
    let mut window_bands = [0; WINDOW_SIDE / HALO];
    for band in 0..bands_per_lane {
        let mut differ = V::splat(0);
        for index in band * HALO..(band + 1) * HALO {
            differ = differ.or(a[index].xor(b[index]));
        }
        let mut words = [0; HALO];
        differ.and(V::splat(TILE_COLUMNS)).store(&mut words);
        for lane in 0..V::COUNT {
            window_bands[lane * bands_per_lane + band] = words[lane];
        }
    }
    let [_, tile_bands @ .., _] = window_bands;
    tile_bands
}
