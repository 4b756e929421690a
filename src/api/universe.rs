//! Running a pattern.

use std::fmt;

use lifescope_core::engine::{self, Engine, LimitError, Population};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::Rule;

/// Cells under a rule, at some generation. It measures its own progress and moves to the faster [`Engine`] as it
/// runs. Large worlds are stepped on all cores, through rayon's current pool.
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
pub struct Universe(pub(super) engine::Universe);

impl Universe {
    /// An empty world at generation 0.
    pub fn new(rule: Rule) -> Self {
        Self(engine::Universe::new(rule))
    }

    /// The rule, with the world's edges.
    pub fn rule(&self) -> &Rule {
        self.0.rule()
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u128 {
        self.0.generation()
    }

    /// The number of cells that are not in state 0. As in Golly, dying and history cells count.
    pub fn population(&self) -> Population {
        self.0.population()
    }

    /// The smallest rectangle that holds every cell that is not in state 0, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.0.bounds()
    }

    /// A cell's state. Outside a bounded world it is 0. Under B0, 1 is a cell that differs from the background.
    pub fn state(&self, cell: Point) -> u8 {
        self.0.state(cell)
    }

    /// Whether a cell is in a state that counts as a neighbour.
    pub fn is_alive(&self, cell: Point) -> bool {
        self.0.is_alive(cell)
    }

    /// Puts a cell in state 1 or 0. Outside a bounded world it does nothing.
    pub fn set_alive(&mut self, cell: Point, alive: bool) -> Result<(), LimitError> {
        self.0.set_alive(cell, alive)
    }

    /// Runs exactly this many generations. If the world outgrows a limit, it stays at the last whole generation.
    pub fn advance(&mut self, generations: u128) -> Result<(), LimitError> {
        self.0.advance(generations)
    }

    /// The engine that is in use now.
    pub fn engine(&self) -> Engine {
        self.0.engine()
    }

    /// Keeps to one engine from now on, or with `None` goes back to choosing. HashLife cannot run a world with edges,
    /// or a wide rule that is no circuit, such as Larger than Life with weights or a range above 8.
    pub fn force_engine(&mut self, engine: Option<Engine>) -> Result<(), LimitError> {
        self.0.force_engine(engine)
    }

    /// Sets the memory that the world may take, in bytes; it may pass that by a quarter for a moment. The default
    /// is 2 GiB, and less than 16 MiB counts as that much.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.0.set_memory_limit(bytes);
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
