//! A set of tile numbers that lists them in order, which keeps neighbouring tiles close in time and so in cache.

use super::store::TileId;

#[derive(Debug, Default)]
pub(super) struct IdSet {
    words: Vec<u64>,
    /// The words that are not zero, so that a few members cost little in a large world.
    used_words: Vec<u32>,
}

impl IdSet {
    #[inline]
    pub(super) fn insert(&mut self, id: TileId) {
        let index = id as usize / 64;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
        }
        if self.words[index] == 0 {
            self.used_words.push(id / 64);
        }
        self.words[index] |= 1 << (id % 64);
    }

    pub(super) fn contains(&self, id: TileId) -> bool {
        self.words.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    /// Empties the set, giving its members in rising order.
    pub(super) fn drain(&mut self, mut take: impl FnMut(TileId)) {
        self.used_words.sort_unstable();
        for index in self.used_words.drain(..) {
            let mut word = std::mem::take(&mut self.words[index as usize]);
            while word != 0 {
                take(index * 64 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}
