//! The stops of the speed slider.

use lifescope_core::count::{counted, grouped};

/// Generations a second. One more stop follows: as fast as possible.
const RATES: [f64; 26] = [
    1., 2., 3., 5., 8., 12., 20., 30., 45., 60., 120., 250., 500., 1e3, 2e3, 5e3, 1e4, 3e4, 1e5, 1e6, 1e7, 1e8, 1e9,
    1e10, 1e11, 1e12,
];

/// HashLife can go faster without end, and would meet the limit of the coordinates within seconds.
const UNLIMITED_RATE: f64 = 1e18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlaybackSpeed(usize);

impl PlaybackSpeed {
    pub(crate) const FASTEST: Self = Self(RATES.len());

    pub(crate) fn at_stop(stop: usize) -> Self {
        Self(stop.min(Self::FASTEST.0))
    }

    /// The slowest that is at least this many generations a second.
    pub(crate) fn nearest(per_second: f64) -> Self {
        Self(RATES.partition_point(|&rate| rate < per_second))
    }

    pub(crate) fn stop(self) -> usize {
        self.0
    }

    pub(crate) fn per_second(self) -> f64 {
        RATES.get(self.0).copied().unwrap_or(UNLIMITED_RATE)
    }

    pub(crate) fn describe_briefly(self) -> String {
        RATES.get(self.0).map_or("Fastest".to_owned(), |&rate| format!("{} a second", in_words(rate)))
    }

    pub(crate) fn describe(self) -> String {
        match RATES.get(self.0) {
            None => "As fast as possible".to_owned(),
            Some(&rate) if rate < 1e3 => format!("{} a second", counted(rate, "generation")),
            Some(&rate) => format!("{} a second", in_words(rate)),
        }
    }
}

/// To three figures, so that a measured rate does not flicker.
fn in_words(number: f64) -> String {
    let unit = 10_f64.powf((number.log10().floor() - 2.0).max(0.0));
    let rounded = (number / unit).round() * unit;
    if rounded >= 1e15 {
        return format!("{rounded:.1e}");
    }
    match [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")].into_iter().find(|&(size, _)| rounded >= size) {
        Some((size, word)) => format!("{} {word}", (rounded / size) as f32),
        None => grouped(rounded),
    }
}

pub(crate) fn describe_rate(per_second: f64) -> String {
    if per_second < 9.95 { format!("{per_second:.1}/s") } else { format!("{}/s", in_words(per_second)) }
}
