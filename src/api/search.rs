//! Finding the objects of a rule.

use lifescope_analysis::{self as analysis, AnalysisError, Find, LongLived, SoupSymmetry, UnsettledSoup};
use lifescope_core::rule::Rule;

use super::pattern::Pattern;

/// A soup search: runs random soups under a rule, and counts the objects that they leave.
///
/// The same seed gives the same results on any machine and any number of threads. The rule's edges are ignored.
///
/// ```
/// let mut search = lifescope::Search::new(&"B36/S23".parse()?, 1)?;
/// search.run(200);
/// let finds = search.finds();
/// assert_eq!(finds[0].identity.name, Some("Block"));
///
/// let ship = finds.iter().find(|find| find.identity.speed().is_some()).unwrap();
/// let (glider, its_soup) = (search.object(ship), search.soup(ship.soup));
/// assert_eq!(glider.live_cells().count(), 5);
/// println!("{}", its_soup.write(lifescope::Format::Rle)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search(analysis::Search);

impl Search {
    /// Of soups with no symmetry.
    pub fn new(rule: &Rule, seed: u64) -> Result<Self, AnalysisError> {
        analysis::Search::new(rule, seed).map(Self)
    }

    /// The symmetry must suit the rule's grid.
    pub fn with_symmetry(rule: &Rule, seed: u64, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        analysis::Search::with_symmetry(rule, seed, symmetry).map(Self)
    }

    /// Of Catagolue's soups for this text with 0 after it, then 1, and so on.
    pub fn of_text(rule: &Rule, text: &str, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        analysis::Search::of_text(rule, text, symmetry).map(Self)
    }

    /// Runs this many more soups, on all the threads of rayon's current pool.
    pub fn run(&mut self, soups: u64) {
        self.0.run(soups);
    }

    /// How many have been run. They are numbered from 0.
    pub fn soups_run(&self) -> u64 {
        self.0.soups_run()
    }

    /// The commonest first. New kinds are no longer added once the still lifes, the oscillators or the spaceships hold
    /// half a million cells.
    pub fn finds(&self) -> Vec<&Find> {
        self.0.finds()
    }

    /// The ten that took longest to settle, the longest first.
    pub fn longest_lived(&self) -> &[LongLived] {
        self.0.longest_lived()
    }

    /// How many soups did not settle.
    pub fn unsettled_count(&self) -> u64 {
        self.0.unsettled_count()
    }

    /// Those soups, up to the first 1,000 for each reason.
    pub fn unsettled(&self) -> &[UnsettledSoup] {
        self.0.unsettled()
    }

    /// The soup with this number, at generation 0.
    pub fn soup(&self, number: u64) -> Pattern {
        Pattern(self.0.soup(number))
    }

    /// One of this search's finds, ready to run.
    pub fn object(&self, find: &Find) -> Pattern {
        Pattern(self.0.object(find))
    }
}
