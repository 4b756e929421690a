//! Analysis for other programs: each call does all of its work before it returns.

use super::fate::Ending;
use super::{Activity, AnalysisError, Census, Identity};
use crate::engine::memory::DEFAULT_LIMIT;
use crate::format::Pattern;
use crate::task::finish;

impl Pattern {
    /// Says what the pattern is as a whole. It may run it for up to 100,000 generations or about a minute.
    ///
    /// ```
    /// use lifescope::{Kind, Pattern};
    ///
    /// let identity = Pattern::read(b"bo$2bo$3o!")?.identify()?;
    /// assert_eq!(identity.kind, Kind::Spaceship { period: 4, dx: 1, dy: 1 });
    /// assert_eq!((identity.name, identity.apgcode.as_deref()), (Some("Glider"), Some("xq4_153")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn identify(&self) -> Result<Identity, AnalysisError> {
        finish(super::identify(self.clone(), DEFAULT_LIMIT))
    }

    /// The heat and the period map. `None` unless the pattern is an oscillator or a spaceship, with at most four
    /// million cells over all of its phases.
    ///
    /// ```
    /// let blinker = lifescope::Pattern::read(b"3o!")?.activity()?.unwrap();
    /// assert_eq!((blinker.heat, blinker.period_map.unwrap().volatility()), (4.0, 0.8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn activity(&self) -> Result<Option<Activity>, AnalysisError> {
        Ok(finish(super::activity(self.clone(), self.identify()?.kind, DEFAULT_LIMIT)))
    }

    /// The pattern at some generation by which it has settled. `None` if that could not be proved within the limits
    /// of [`Pattern::identify`].
    pub fn settled(&self) -> Result<Option<Self>, AnalysisError> {
        let (end, ending) = finish(super::run_until_settled(self.clone(), DEFAULT_LIMIT))?;
        Ok((ending == Ending::Settled).then_some(end))
    }

    /// Counts the objects as they are now: a glider is a glider, even if it is about to hit something.
    ///
    /// ```
    /// let ash = lifescope::Pattern::read(b"b2o$2o$bo!")?.settled()?.unwrap();
    /// let commonest = &ash.census()?.rows[0];
    /// assert_eq!((commonest.identity.name, commonest.places.len()), (Some("Block"), 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self) -> Result<Census, AnalysisError> {
        finish(super::census(self.clone(), DEFAULT_LIMIT))
    }
}
