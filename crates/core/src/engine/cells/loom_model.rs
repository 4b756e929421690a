//! Checks the shared forest's protocol with loom, which tries each order that threads could run in, and each stale
//! value that they could read. `shared.rs` states the invariants.
//!
//! This is the root of a test target of its own, `cargo test -p lifescope-core --test loom`. The modules below are the
//! engine's own files; only `primitives` differs. On x86-64 the engine loads its tags with `tags_sse2.rs` instead.

#![expect(dead_code, reason = "the engine uses more of its files than the protocol does")]

mod bucket;
mod node;
mod raw_items;
mod shared_index;
mod shared_table;
mod tags;

mod primitives {
    use loom::cell::UnsafeCell;
    pub(crate) use loom::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicUsize};
    pub(crate) use loom::thread::yield_now;

    pub(crate) fn prefetch<T>(_address: *const T) {}

    /// The real buffer, and beside each item a cell by which loom sees it read and written.
    pub(crate) struct RawItems<T> {
        items: crate::raw_items::RawItems<T>,
        is_written: Vec<UnsafeCell<bool>>,
    }

    impl<T> RawItems<T> {
        pub(crate) fn of(items: &mut Vec<T>) -> Self {
            let is_written = (0..items.capacity()).map(|index| UnsafeCell::new(index < items.len())).collect();
            Self { items: crate::raw_items::RawItems::of(items), is_written }
        }

        pub(crate) fn address(&self, index: usize) -> *const T {
            self.items.address(index)
        }

        pub(crate) unsafe fn read(&self, first: usize, count: usize) -> &[T] {
            for is_written in &self.is_written[first..][..count] {
                // SAFETY: loom panics if this races with a write.
                assert!(is_written.with(|is_written| unsafe { *is_written }), "an item is read before it is written");
            }
            // SAFETY: just checked.
            unsafe { self.items.read(first, count) }
        }

        pub(crate) unsafe fn write(&self, index: usize, item: T) {
            // SAFETY: loom panics if this races with a read or a write.
            let was_written = self.is_written[index].with_mut(|is_written| unsafe { is_written.replace(true) });
            assert!(!was_written, "an item is written twice");
            // SAFETY: just checked.
            unsafe { self.items.write(index, item) }
        }
    }
}

use std::panic::{AssertUnwindSafe, catch_unwind};

use self::bucket::{IndexBucket, SHARDS, SLOTS};
use self::node::{MemoisedFuture, NodeId, QuadtreeNode};
use self::primitives::AtomicU32;
use self::shared_index::SharedIndex;
use self::shared_table::{BLOCK, SharedTable, TableShape, TableWriter};

/// An entry is two items, as a leaf of two planes is.
const WIDTH: usize = 2;
/// All entries have it, so that every search meets every other thread's slot.
const HASH: u64 = 7 << 32;
/// Room for a panic to print its backtrace.
const STACK: usize = 1 << 17;

type TestTable<'a> = SharedTable<'a, u32>;

fn add(table: &TestTable<'_>, writer: &mut TableWriter, value: u32) -> NodeId {
    table.find_or_add(writer, HASH, &[value; WIDTH], |id| value_of(table, id) == value)
}

fn value_of(table: &TestTable<'_>, id: NodeId) -> u32 {
    let entry = table.entry(id);
    assert_eq!(entry[0], entry[1]);
    entry[0]
}

/// What a table holds once it is closed, and what each thread returned.
struct TableAfterRace<R> {
    items: Vec<u32>,
    /// The number of ids that the threads say they listed.
    additions: usize,
    results: Vec<R>,
}

/// Runs `work` on two threads, on a table with room for so many blocks, after `taken_slots` have gone to other tags.
fn share<R: Send + 'static>(
    blocks: usize,
    taken_slots: usize,
    work: impl Fn(&TestTable<'_>, &mut TableWriter, usize) -> R + Sync,
) -> TableAfterRace<R> {
    let buckets: [IndexBucket<AtomicU32>; 2] = [taken_slots, 0]
        .map(|taken| std::array::from_fn(|word| AtomicU32::new(if word % SLOTS < taken { u32::MAX } else { 0 })));
    let mut items = Vec::with_capacity((1 + blocks * BLOCK) * WIDTH);
    items.extend([0; WIDTH]);
    let shape = TableShape { width: WIDTH, id_bits: 0, room: blocks * BLOCK, reserve: 0 };
    let table = SharedTable::new(&mut items, SharedIndex::new([&buckets[..]; SHARDS], 2), shape);
    let run = |thread: usize| {
        let mut writer = TableWriter::default();
        let result = work(&table, &mut writer, thread);
        (writer, result)
    };
    let run: &(dyn Fn(usize) -> (TableWriter, R) + Sync) = &run;
    // SAFETY: loom has no scoped threads, and both are joined before anything that they borrow is dropped.
    let run: &'static (dyn Fn(usize) -> (TableWriter, R) + Sync) = unsafe { std::mem::transmute(run) };
    let threads = [0, 1].map(|thread| loom::thread::Builder::new().stack_size(STACK).spawn(move || run(thread)));
    let (writers, results): (Vec<_>, _) = threads.into_iter().map(|thread| thread.unwrap().join().unwrap()).unzip();
    let additions = table.close(writers, &[0; WIDTH]).iter().sum();
    TableAfterRace { items, additions, results }
}

impl<R> TableAfterRace<R> {
    fn value_of(&self, id: NodeId) -> u32 {
        self.items[id.number() * WIDTH]
    }

    /// Whether the vector holds just this many entries that are not blank, and as many were listed.
    fn has_entries(&self, count: usize) -> bool {
        self.items.iter().filter(|&&item| item != 0).count() == count * WIDTH && self.additions == count
    }
}

#[test]
fn two_threads_with_one_square_get_one_id() {
    loom::model(|| {
        let outcome = share(2, 0, |table, writer, _| add(table, writer, 5));
        assert_eq!(outcome.results[0], outcome.results[1]);
        assert!(outcome.has_entries(1) && outcome.value_of(outcome.results[0]) == 5);
    });
}

/// With one slot left, the loser of it goes on to the next bucket.
#[test]
fn squares_with_one_tag_added_in_opposite_orders_each_get_one_id() {
    for taken_slots in [0, SLOTS - 1] {
        loom::model(move || {
            let outcome = share(2, taken_slots, |table, writer, thread| {
                [[5, 6], [6, 5]][thread].map(|value| add(table, writer, value))
            });
            let [five, six] = outcome.results[0];
            assert_eq!(outcome.results[1], [six, five]);
            assert!(outcome.has_entries(2) && [five, six].map(|id| outcome.value_of(id)) == [5, 6]);
        });
    }
}

#[test]
fn a_guess_is_the_empty_id_or_an_entry_that_is_written() {
    loom::model(|| {
        share(1, 0, |table, writer, thread| {
            let id = if thread == 0 { add(table, writer, 5) } else { table.index().guess(HASH) };
            assert_eq!(value_of(table, id), if id.is_empty() { 0 } else { 5 });
        });
    });
}

/// There is one block for two threads. If the one that panics held a slot, the other would wait for its id for ever.
#[test]
fn a_thread_that_finds_no_room_panics_without_holding_a_slot() {
    loom::model(|| {
        let outcome = share(1, 0, |table, writer, thread| {
            catch_unwind(AssertUnwindSafe(|| add(table, writer, 5 + thread as u32))).ok()
        });
        let added = Vec::from_iter(outcome.results.iter().flatten());
        assert!(added.len() == 1 && outcome.has_entries(1) && outcome.value_of(*added[0]) >= 5);
    });
}

/// As HashLife's step does it. The other thread works on the node too, or gives it up when it is interrupted.
#[test]
fn a_future_that_is_remembered_can_be_read_whoever_else_claims_its_node() {
    const STEP: u8 = 1;
    let mut model = loom::model::Builder::new();
    // With no bound this one takes minutes.
    model.preemption_bound.get_or_insert(2);
    for quitter in [None, Some(1)] {
        model.check(move || {
            let node = QuadtreeNode::default();
            share(2, 0, |table, writer, thread| {
                if node.memo().step != STEP {
                    node.mark(MemoisedFuture::CLAIMED);
                    if quitter == Some(thread) {
                        return node.mark(MemoisedFuture::UNKNOWN);
                    }
                    node.remember(MemoisedFuture { middle: add(table, writer, 5), step: STEP });
                }
                assert_eq!(value_of(table, node.memo().middle), 5);
            });
        });
    }
}
