//! A running world.

use web_time::Instant;

use super::kernel::Kernel;
use super::tile::MAX_TILES;
use super::tiles::Tiles;
use super::{Cells, Frame, LimitError, Raster};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// Cells under a rule, at some generation. Large worlds are stepped on all cores, through rayon's current pool.
///
/// ```
/// use lifescope::{Point, Rule, Universe};
///
/// let mut universe = Universe::new(Rule::default());
/// for x in 0..3 {
///     universe.set_alive(Point::new(x, 0), true)?;
/// }
/// universe.advance(1)?;
/// assert!(universe.is_alive(Point::new(1, -1)));
/// # Ok::<(), lifescope::LimitError>(())
/// ```
#[derive(Debug)]
pub struct Universe {
    rule: Rule,
    generation: u128,
    tiles: Tiles,
}

impl Universe {
    /// An empty world at generation 0.
    pub fn new(rule: Rule) -> Self {
        Self { tiles: Tiles::new(&rule, Kernel::preferred(), MAX_TILES), rule, generation: 0 }
    }

    /// Cells outside the rule's edges are left out.
    pub(crate) fn with_cells(rule: Rule, generation: u128, cells: &Cells) -> Result<Self, LimitError> {
        let mut universe = Self { generation, ..Self::new(rule) };
        universe.paint(cells, true)?;
        Ok(universe)
    }

    /// The rule, with the world's edges.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.tiles.population()
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.tiles.bounds()
    }

    /// Whether a cell is alive. Outside a bounded world, none is.
    pub fn is_alive(&self, cell: Point) -> bool {
        self.rule.edges().area().contains(cell) && self.tiles.is_alive(cell)
    }

    /// Makes a cell alive or dead. Outside a bounded world it does nothing.
    pub fn set_alive(&mut self, cell: Point, alive: bool) -> Result<(), LimitError> {
        self.paint(&Cells::from_points([cell])?, alive)
    }

    /// Runs exactly this many generations. If the world outgrows a limit, it stays at the last whole generation.
    pub fn advance(&mut self, generations: u128) -> Result<(), LimitError> {
        self.advance_until(generations, None).map(drop)
    }

    /// Runs at most this many generations, stopping about a millisecond after the deadline, and returns how many
    /// it ran. That can be none: a huge world's generation is spread over several calls.
    pub(crate) fn advance_until(&mut self, generations: u128, deadline: Option<Instant>) -> Result<u128, LimitError> {
        let goal = self.generation.checked_add(generations).ok_or(LimitError::TooLate)?;
        let mut remaining = generations;
        let result = self.tiles.advance(&mut remaining, deadline);
        self.generation = goal - remaining;
        result.map(|()| generations - remaining)
    }

    /// Makes all of `cells` that are inside the world alive or dead. On an error no cell has changed.
    pub(crate) fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), LimitError> {
        let world = self.rule.edges().area();
        if cells.bounds().is_none_or(|bounds| world.encloses(bounds)) {
            return self.tiles.paint(cells, alive);
        }
        let mut inside = cells.clone();
        inside.crop(world);
        self.tiles.paint(&inside, alive)
    }

    pub(crate) fn cells(&self) -> Cells {
        self.tiles.cells()
    }

    pub(crate) fn sample(&self, frame: Frame, raster: &mut Raster) {
        raster.fill(frame, |raster| self.tiles.sample(raster));
    }

    pub(crate) fn kernel_name(&self) -> &'static str {
        self.tiles.kernel().name
    }
}
