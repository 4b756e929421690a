//! One pass: every awake tile advances by the same few generations.
//!
//! Results go to spare buffers, and the world changes only when they are swapped in at the end. So threads share
//! nothing that is written, and a pass can be paused or dropped half way while the world is drawn or edited.

use super::store::{Phases, Store, TileId};
use super::zones::Zones;
use crate::engine::kernel::{Clip, CompiledRule, Kernel, Source, Visit};
use crate::engine::threads;
use crate::engine::tile::WINDOW_SIDE;

/// About a millisecond of one thread's work under Conway's rule: the grain at which a pass can be paused.
const SLICE_TILES: usize = 2048;

/// What every visit in a pass has in common.
pub(super) struct Context<'a> {
    pub store: &'a Store,
    pub kernel: Kernel,
    pub rule: &'a CompiledRule,
    pub phase: usize,
}

#[derive(Debug)]
struct Job {
    id: TileId,
    result: Phases,
    unsettled: Zones,
    is_empty: bool,
}

#[derive(Debug, Default)]
pub(super) struct Pass {
    /// The first `length` are this pass's; the rest keep their buffers for a busier one.
    jobs: Vec<Job>,
    length: usize,
    done: usize,
    /// 0 when no pass is under way.
    generations: u32,
}

impl Pass {
    pub(super) fn generations_under_way(&self) -> u32 {
        self.generations
    }

    pub(super) fn abandon(&mut self) {
        self.generations = 0;
    }

    /// The tiles of the latest pass, finished or not.
    pub(super) fn tiles(&self) -> impl Iterator<Item = TileId> {
        self.jobs[..self.length].iter().map(|job| job.id)
    }

    pub(super) fn begin(&mut self, generations: u32) {
        // Hands back the memory of a burst of activity that is over.
        self.jobs.truncate(2 * self.length + SLICE_TILES);
        (self.length, self.done, self.generations) = (0, 0, generations);
    }

    pub(super) fn add(&mut self, id: TileId, planes: usize) {
        match self.jobs.get_mut(self.length) {
            Some(job) => job.id = id,
            None => {
                self.jobs.push(Job { id, result: Phases::empty(planes), unsettled: Zones::default(), is_empty: true })
            }
        }
        self.length += 1;
    }

    /// Works on the next slice, and returns the number of tiles in it.
    pub(super) fn work(&mut self, context: &Context<'_>) -> usize {
        let remaining = self.length - self.done;
        let grain = SLICE_TILES / context.rule.cost();
        let slice = if remaining > grain { remaining.min(grain * threads::count()) } else { remaining };
        let generations = self.generations;
        threads::for_each(&mut self.jobs[self.done..][..slice], |job| job.run(context, generations));
        self.done += slice;
        slice
    }

    pub(super) fn is_finished(&self) -> bool {
        self.done == self.length
    }

    /// Swaps the results in, lists the tiles that are still unsettled, and returns the generations gained.
    pub(super) fn commit(&mut self, store: &mut Store, unsettled: &mut Vec<TileId>) -> u32 {
        unsettled.clear();
        for job in &mut self.jobs[..self.length] {
            let tile = &mut store[job.id];
            std::mem::swap(&mut tile.phases, &mut job.result);
            (tile.unsettled, tile.is_empty) = (job.unsettled, job.is_empty);
            let edited = std::mem::take(&mut tile.edited);
            // The edited generation is still the tile's other phase, and must not be replayed.
            if self.generations == 1 {
                tile.unsettled |= edited;
            }
            tile.forget_population();
            if !tile.unsettled.is_empty() {
                unsettled.push(job.id);
            }
        }
        std::mem::take(&mut self.generations)
    }
}

impl Job {
    fn run(&mut self, context: &Context<'_>, generations: u32) {
        let &Context { store, kernel, rule, phase } = context;
        let tile = &store[self.id];
        // It is written last, by when it will have arrived.
        self.result.prefetch();
        let mut neighbourhood = [&[][..]; 9];
        for (planes, &id) in neighbourhood.iter_mut().zip(&tile.neighbours) {
            *planes = store[id].phases.get(phase);
        }
        let mut windows;
        let (source, clip) = match tile.rim.as_deref().map(|rim| (&rim.seam, &rim.inside)) {
            None => (Source::Neighbourhood(&neighbourhood), Clip::None),
            Some((None, inside)) => (Source::Neighbourhood(&neighbourhood), Clip::EveryGeneration(inside)),
            Some((Some(seam), inside)) => {
                windows = vec![[0; WINDOW_SIDE]; store.planes()];
                seam.gather(|key| store.find(key).map(|tile| tile.phases.get(phase)), &mut windows);
                (Source::Window(&windows), Clip::Result(inside))
            }
        };
        let (previous, generations) = (tile.phases.get(1 - phase), generations as usize);
        let (now, before) = self.result.split_mut((phase + generations) % 2);
        let outcome = kernel.visit(rule, Visit { source, previous, clip, parity: phase, generations, now, before });
        (self.unsettled, self.is_empty) = (Zones::of_bands(outcome.unsettled_bands), outcome.is_empty);
    }
}
