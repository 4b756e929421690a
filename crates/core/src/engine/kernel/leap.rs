//! HashLife's job: four leaves, up to sixteen generations on.

use super::KernelJob;
use super::automaton::BitPlaneAutomaton;
use super::lanes::SimdVector;
use super::window::{interleave, store_middle};
use crate::engine::cells::{LEAF_SIDE, LeafPlane};
use crate::engine::tile::{WINDOW_SIDE, WindowPlane};

pub(crate) struct LeafStepJob<'a> {
    /// In reading order.
    pub leaves: [&'a [LeafPlane]; 4],
    /// Of the generation that the leaves show.
    pub parity: usize,
    pub generations: usize,
    pub output: LeafStepOutput<'a>,
}

pub(crate) enum LeafStepOutput<'a> {
    Middle(&'a mut [LeafPlane]),
    /// One ring of it is wrong for each generation.
    Window(&'a mut [WindowPlane]),
}

impl KernelJob for LeafStepJob<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: SimdVector, const N: usize, const P: usize>(mut self, automaton: &impl BitPlaneAutomaton<P>) {
        let planes = automaton.planes();
        let mut cells = [[V::splat(0); N]; P];
        for (plane, cells) in cells[..planes].iter_mut().enumerate() {
            *cells = interleave(&window_of_leaves(self.leaves, plane));
        }
        for generation in 0..self.generations {
            automaton.step(&mut cells, (self.parity + generation) % 2);
        }
        for (plane, &cells) in cells[..planes].iter().enumerate() {
            let mut window = [0; WINDOW_SIDE];
            store_middle(cells, u64::MAX, &mut window);
            match &mut self.output {
                LeafStepOutput::Middle(middle) => {
                    let middle = &mut middle[plane];
                    for row in 0..LEAF_SIDE {
                        middle[row] = (window[LEAF_SIDE / 2 + row] >> (LEAF_SIDE / 2)) as u32;
                    }
                }
                LeafStepOutput::Window(windows) => windows[plane] = window,
            }
        }
    }
}

/// One plane of four leaves, which are given in reading order.
#[inline(always)]
pub(crate) fn window_of_leaves(leaves: [&[LeafPlane]; 4], plane: usize) -> WindowPlane {
    let mut window = [0; WINDOW_SIDE];
    for half in 0..2 {
        let (west, east) = (&leaves[2 * half][plane], &leaves[2 * half + 1][plane]);
        for row in 0..LEAF_SIDE {
            window[half * LEAF_SIDE + row] = u64::from(west[row]) | u64::from(east[row]) << LEAF_SIDE;
        }
    }
    window
}
