//! Advances one tile by up to eight generations, with the widest vectors that the processor has.

mod advance;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod circuit;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

pub(crate) use circuit::CompiledRule;

use super::tile::{HALO, Rows, SIDE, Window};

/// The cells in and around a tile.
pub(crate) enum Source<'a> {
    /// The tile and its eight neighbours, in reading order.
    Neighbourhood(&'a [&'a Rows; 9]),
    Window(&'a Window),
}

/// Keeps the cells of a tile that crosses the world's edge inside the world.
pub(crate) enum Clip<'a> {
    None,
    /// Dead edges: nothing outside may live even for a moment.
    EveryGeneration(&'a Window),
    /// Wrapped edges: outside are copies of the far side, which run along and are dropped at the end.
    Result(&'a Window),
}

pub(crate) struct Visit<'a> {
    pub source: Source<'a>,
    /// The tile a generation earlier than `source`.
    pub previous: &'a Rows,
    pub clip: Clip<'a>,
    pub rule: &'a CompiledRule,
    /// From 1 to `HALO`.
    pub generations: u32,
}

pub(crate) struct Outcome {
    /// For each band of 8 rows, the columns that differ from two generations earlier.
    pub unsettled_bands: [u64; SIDE / HALO],
    /// Whether both of the generations written are empty.
    pub is_empty: bool,
}

/// A kernel that this processor can run: there is no way to get one that it cannot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernel {
    pub name: &'static str,
    advance: fn(&Visit<'_>, &mut Rows, &mut Rows) -> Outcome,
}

impl Kernel {
    /// Fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            avx512::detect(),
            #[cfg(target_arch = "x86_64")]
            avx2::detect(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(neon::KERNEL),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(simd128::KERNEL),
            Some(portable::KERNEL),
        ]
        .into_iter()
        .flatten()
    }

    /// The fastest, unless `LIFESCOPE_KERNEL` names another available one, as benchmarks do.
    pub(crate) fn preferred() -> Self {
        let wanted = std::env::var("LIFESCOPE_KERNEL").unwrap_or_default();
        let named = Self::available().find(|kernel| kernel.name == wanted);
        named.or_else(|| Self::available().next()).unwrap_or(portable::KERNEL)
    }

    /// Writes the tile's last generation to `now` and the one before it to `before`.
    pub(crate) fn advance(self, visit: &Visit<'_>, now: &mut Rows, before: &mut Rows) -> Outcome {
        (self.advance)(visit, now, before)
    }
}
