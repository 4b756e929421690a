//! Finds a node or a leaf by its hash.
//!
//! A slot holds a hash beside an id, so neither a miss nor growing touches the nodes. The table is split into shards
//! that grow one at a time, so no single step takes long or needs much spare memory.

use super::forest::Id;
use crate::engine::memory;

const SHARDS: usize = 16;

#[derive(Clone, Debug, Default)]
struct Shard {
    /// The slots are those from `start` on. 0 is vacant, since the empty id is never listed.
    words: Vec<u64>,
    start: usize,
    room: usize,
    len: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    shards: [Shard; SHARDS],
}

/// Where a search ended without a match.
pub(super) struct Vacancy {
    hash: u64,
    slot: usize,
}

/// The low bits choose the shard, and the high half the slot.
#[inline(always)]
fn home(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

impl Index {
    /// At the emptiest that the shards are on average.
    pub(super) const BYTES_PER_ENTRY: usize = 18;

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, matches: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let slots = self.shards[hash as usize % SHARDS].slots();
        let mut slot = home(hash, slots.len());
        while let Some(&entry) = slots.get(slot).filter(|&&entry| entry != 0) {
            if (entry ^ hash) >> 32 == 0 && matches(Id(entry as u32)) {
                return Ok(Id(entry as u32));
            }
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
        Err(Vacancy { hash, slot })
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, Vacancy { hash, slot }: Vacancy, id: Id) {
        let number = hash as usize % SHARDS;
        let (shard, entry) = (&mut self.shards[number], hash >> 32 << 32 | u64::from(id.0));
        if shard.len < shard.room {
            shard.words[shard.start + slot] = entry;
        } else {
            // Each shard starts at another size, so they do not all double together.
            shard.grow(SHARDS + number, entry);
        }
        shard.len += 1;
    }

    /// The id that a search for `hash` will most likely end at.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> Id {
        self.find(hash, |_| true).unwrap_or(Id::EMPTY)
    }

    /// Starts fetching the slot that a search for `hash` will read first.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        let slots = self.shards[hash as usize % SHARDS].slots();
        memory::prefetch(slots.as_ptr().wrapping_add(home(hash, slots.len())));
    }
}

impl Shard {
    #[inline(always)]
    fn slots(&self) -> &[u64] {
        &self.words[self.start..]
    }

    #[cold]
    fn grow(&mut self, first_size: usize, new_entry: u64) {
        let (mut words, start) = memory::zeros((2 * self.slots().len()).max(first_size));
        let slots = &mut words[start..];
        let size = slots.len();
        for &entry in self.slots().iter().filter(|&&entry| entry != 0).chain([&new_entry]) {
            let mut slot = home(entry, size);
            while slots[slot] != 0 {
                slot = if slot + 1 == size { 0 } else { slot + 1 };
            }
            slots[slot] = entry;
        }
        (self.words, self.start, self.room) = (words, start, size * 2 / 3);
    }
}
