//! The app's one source of chance, so that a seed replays a visit.

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Resource)]
pub(crate) struct RandomSource(Xoshiro256PlusPlus);

impl RandomSource {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn number(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}
