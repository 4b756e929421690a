//! The stops of the speed slider.

use crate::count::{counted, grouped};

/// Generations a second. One more stop follows: as fast as possible.
const RATES: [u32; 20] =
    [1, 2, 3, 5, 8, 12, 20, 30, 45, 60, 120, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];

/// A settled world costs nothing to run, so "as fast as possible" needs some number.
const UNLIMITED_RATE: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Speed(usize);

impl Speed {
    pub(super) const DEFAULT: Self = Self(5);
    pub(super) const FASTEST: Self = Self(RATES.len());

    pub(super) fn at_stop(stop: usize) -> Self {
        Self(stop.min(Self::FASTEST.0))
    }

    pub(super) fn stop(self) -> usize {
        self.0
    }

    pub(super) fn per_second(self) -> f64 {
        RATES.get(self.0).map_or(UNLIMITED_RATE, |&rate| rate.into())
    }

    pub(super) fn describe(self) -> String {
        RATES.get(self.0).map_or("As fast as possible".to_owned(), |&rate| {
            format!("{} a second", counted(rate.into(), "generation"))
        })
    }
}

/// A measured rate, to three figures so that it does not flicker.
pub(super) fn describe_rate(per_second: f64) -> String {
    if per_second < 9.95 {
        return format!("{per_second:.1}/s");
    }
    let unit = 10_f64.powf((per_second.log10().floor() - 2.0).max(0.0));
    format!("{}/s", grouped(((per_second / unit).round() * unit) as u128))
}
