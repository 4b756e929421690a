//! The clock that deadlines and timings read. A test can make it tick by itself, so that a run can be replayed.

#[cfg(not(test))]
pub(crate) use web_time::Instant;

#[cfg(test)]
pub(crate) use self::for_tests::{Instant, ticking};

#[cfg(test)]
mod for_tests {
    use std::cell::Cell;
    use std::ops::{Add, AddAssign, Sub};
    use std::sync::LazyLock;
    use std::time::Duration;

    thread_local! {
        /// The time, and how much each reading adds to it.
        static TICKING: Cell<Option<(Duration, Duration)>> = const { Cell::new(None) };
    }

    /// Does some work on one thread, with a clock that moves on by `tick` whenever it is read, and only then.
    pub(crate) fn ticking<T: Send>(tick: Duration, work: impl FnOnce() -> T + Send) -> T {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(8 << 20).build().unwrap();
        pool.install(|| {
            TICKING.set(Some((Duration::ZERO, tick)));
            work()
        })
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Instant(Duration);

    impl Instant {
        pub(crate) fn now() -> Self {
            static START: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
            TICKING.set(TICKING.get().map(|(time, tick)| (time + tick, tick)));
            Self(TICKING.get().map_or_else(|| START.elapsed(), |(time, _)| time))
        }

        pub(crate) fn elapsed(self) -> Duration {
            Self::now() - self
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, time: Duration) -> Self {
            Self(self.0 + time)
        }
    }

    impl AddAssign<Duration> for Instant {
        fn add_assign(&mut self, time: Duration) {
            self.0 += time;
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }
}

#[test]
fn a_ticking_clock_counts_its_readings() {
    let tick = std::time::Duration::from_secs(7);
    assert_eq!(ticking(tick, || Instant::now().elapsed()), tick);
}
