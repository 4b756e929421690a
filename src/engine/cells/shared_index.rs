//! An [`Index`](super::index::Index) that several threads search and add to at once. It cannot grow meanwhile.
//!
//! A thread wins a slot by writing its tag there, and writes the id afterwards. So of two threads with the same square,
//! the second finds the first one's tag, and waits the moment that it takes for the id to follow.

use std::sync::atomic::{AtomicU32, Ordering};

use super::Id;
use crate::engine::memory;

pub(super) const SHARDS: usize = 4;
pub(super) const SLOTS: usize = 8;

/// For each shard.
pub(super) type Additions = [usize; SHARDS];

/// The low bits of a hash choose the shard. The high half is its tag, which is never 0.
#[inline(always)]
pub(super) fn split(hash: u64) -> (usize, u32) {
    (hash as usize % SHARDS, (hash >> 32) as u32 | 1)
}

/// The bucket that a search starts at.
#[inline(always)]
pub(super) fn home(tag: u32, buckets: usize) -> usize {
    ((u64::from(tag) * buckets as u64) >> 32) as usize
}

type Bucket = [AtomicU32; 2 * SLOTS];

/// No shard is without buckets.
pub(super) struct SharedIndex<'a>([&'a [Bucket]; SHARDS]);

impl<'a> SharedIndex<'a> {
    pub(super) fn new(shards: [&'a mut [u32]; SHARDS]) -> Self {
        const { assert!(align_of::<AtomicU32>() == align_of::<u32>()) };
        // SAFETY: the two types are laid out alike, and the words are borrowed from everyone else for as long.
        Self(shards.map(|words| unsafe { &*(std::ptr::from_mut(words) as *const [AtomicU32]) }.as_chunks().0))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        let (shard, tag) = split(hash);
        memory::prefetch(self.0[shard].as_ptr().wrapping_add(home(tag, self.0[shard].len())));
    }

    /// The id that a search for `hash` will most likely end at, or else the empty one.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> Id {
        let (shard, tag) = split(hash);
        let bucket = &self.0[shard][home(tag, self.0[shard].len())];
        let slot = slots_with(bucket, tag).trailing_zeros() as usize;
        Id(bucket[SLOTS + slot % SLOTS].load(Ordering::Acquire) & u32::from(slot < SLOTS).wrapping_neg())
    }

    #[inline(always)]
    pub(super) fn find_or_add(
        &self,
        hash: u64,
        is_it: impl Fn(Id) -> bool,
        add: impl FnOnce() -> Id,
        additions: &mut Additions,
    ) -> Id {
        let (shard, tag) = split(hash);
        let (buckets, mut number) = (self.0[shard], home(tag, self.0[shard].len()));
        loop {
            let bucket = &buckets[number];
            // In this order, no slot can be filled unseen: one that is no longer vacant has its tag by the second look.
            let vacant = slots_with(bucket, 0).trailing_zeros() as usize;
            let mut alike = slots_with(bucket, tag);
            while alike != 0 {
                let id = id_in(bucket, alike.trailing_zeros() as usize);
                if is_it(id) {
                    return id;
                }
                alike &= alike - 1;
            }
            if vacant >= SLOTS {
                number = if number + 1 == buckets.len() { 0 } else { number + 1 };
            } else if bucket[vacant].compare_exchange(0, tag, Ordering::Relaxed, Ordering::Relaxed).is_ok() {
                let id = add();
                bucket[SLOTS + vacant].store(id.0, Ordering::Release);
                additions[shard] += 1;
                return id;
            }
        }
    }
}

/// A bit for each.
#[inline(always)]
fn slots_with(bucket: &Bucket, tag: u32) -> u32 {
    bucket[..SLOTS].iter().rev().fold(0, |slots, own| slots + slots + u32::from(own.load(Ordering::Relaxed) == tag))
}

#[inline(always)]
fn id_in(bucket: &Bucket, slot: usize) -> Id {
    loop {
        match bucket[SLOTS + slot % SLOTS].load(Ordering::Acquire) {
            0 => std::thread::yield_now(),
            id => return Id(id),
        }
    }
}
