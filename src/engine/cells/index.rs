//! Finds a node or a leaf by its hash.
//!
//! A bucket is one cache line of hashes and ids, so neither a miss nor growing touches the nodes, and it is searched
//! without a branch. The table is split into shards that grow one at a time, so no single step takes long or needs much
//! spare memory.

use super::Id;
use crate::engine::memory;

const SHARDS: usize = 16;
const SLOTS: usize = 8;

/// The tags, and then their ids. Slots fill from the first. 0 is vacant, since the empty id is never listed.
type Bucket = [u32; 2 * SLOTS];

#[derive(Clone, Debug, Default)]
struct Shard {
    /// The buckets are from `start` on.
    words: Vec<u32>,
    start: usize,
    buckets: usize,
    len: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    shards: [Shard; SHARDS],
}

/// The low bits of a hash choose the shard. The high half is its tag, which chooses the bucket.
#[inline(always)]
fn split(hash: u64) -> (usize, u32) {
    (hash as usize % SHARDS, (hash >> 32) as u32)
}

impl Index {
    /// On average over the shards, which are from three eighths to three quarters full.
    pub(super) const BYTES_PER_ENTRY: usize = 16;

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, matches: impl Fn(Id) -> bool) -> Option<Id> {
        let (shard, tag) = split(hash);
        let shard = &self.shards[shard];
        let mut number = shard.home(tag);
        loop {
            let (tags, ids) = shard.bucket(number)?.split_at(SLOTS);
            if tags.iter().fold(false, |any, &other| any | (other == tag)) {
                let listed = tags.iter().zip(ids).filter(|&(&other, &id)| other == tag && id != 0);
                if let Some(id) = listed.map(|(_, &id)| Id(id)).find(|&id| matches(id)) {
                    return Some(id);
                }
            }
            if ids[SLOTS - 1] == 0 {
                return None;
            }
            number = shard.after(number);
        }
    }

    /// For an id that is not listed yet.
    #[inline(always)]
    pub(super) fn add(&mut self, hash: u64, id: Id) {
        let (number, tag) = split(hash);
        let shard = &mut self.shards[number];
        if shard.len >= shard.buckets * SLOTS * 3 / 4 {
            shard.grow(number);
        }
        shard.place(tag, id.0);
        shard.len += 1;
    }

    /// The id that a search for `hash` will most likely end at. In the rare case of two, it is a mixture of them.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> Id {
        let (shard, tag) = split(hash);
        let Some(bucket) = self.shards[shard].bucket(self.shards[shard].home(tag)) else { return Id::EMPTY };
        Id((0..SLOTS).fold(0, |id, slot| id | bucket[SLOTS + slot] & u32::from(bucket[slot] == tag).wrapping_neg()))
    }

    /// Starts fetching the bucket that a search for `hash` will read first.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        let (shard, tag) = split(hash);
        let shard = &self.shards[shard];
        memory::prefetch(shard.words.as_ptr().wrapping_add(shard.start + 2 * SLOTS * shard.home(tag)));
    }
}

impl Shard {
    #[inline(always)]
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.buckets as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, number: usize) -> usize {
        if number + 1 == self.buckets { 0 } else { number + 1 }
    }

    /// `None` while there are no buckets.
    #[inline(always)]
    fn bucket(&self, number: usize) -> Option<&Bucket> {
        self.words.get(self.start + 2 * SLOTS * number..)?.first_chunk()
    }

    #[inline(always)]
    fn place(&mut self, tag: u32, id: u32) {
        let mut number = self.home(tag);
        loop {
            let bucket = &mut self.words[self.start + 2 * SLOTS * number..][..2 * SLOTS];
            let taken = bucket[SLOTS..].iter().map(|&id| u32::from(id != 0)).sum::<u32>() as usize;
            if taken < SLOTS {
                (bucket[taken], bucket[SLOTS + taken]) = (tag, id);
                return;
            }
            number = self.after(number);
        }
    }

    #[cold]
    fn grow(&mut self, number: usize) {
        // Each shard takes another size, so they do not all double together.
        let buckets = if self.buckets == SHARDS { SHARDS + 1 + number } else { (2 * self.buckets).max(1) };
        let (words, start) = memory::zeros(2 * SLOTS * buckets);
        let buckets = (words.len() - start) / (2 * SLOTS);
        let old = std::mem::replace(self, Self { words, start, buckets, len: self.len });
        for bucket in old.words[old.start..].as_chunks::<{ 2 * SLOTS }>().0 {
            let (tags, ids) = bucket.split_at(SLOTS);
            tags.iter().zip(ids).take_while(|&(_, &id)| id != 0).for_each(|(&tag, &id)| self.place(tag, id));
        }
    }
}
