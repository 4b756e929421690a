//! A running world.

use std::fmt;
use std::sync::Arc;

use super::driver::EngineDriver;
use super::engine_state::EngineState;
use super::kernel::Kernel;
use super::step_request::StepRequest;
use super::{
    BlendMode, CellCapture, Cells, Engine, LimitError, Pacing, Population, Raster, SamplingFrame, TimedPaste, memory,
};
use crate::geometry::{Point, Rect};
use crate::rule::{Edges, Rule};
use crate::task::{Deadline, has_passed};

/// Cells under a rule, at some generation. It measures its own progress and moves to the faster [`Engine`] as it
/// runs. Large worlds are stepped on all cores, through rayon's current pool.
pub struct Universe {
    pub(super) driver: EngineDriver,
    pub(super) memory_limit: usize,
    /// Each lands when stepping reaches its generation. Those of one generation land in this order.
    pub pastes: Arc<[TimedPaste]>,
}

impl Universe {
    /// An empty world at generation 0.
    pub fn new(rule: Rule) -> Self {
        Self::start(Cells::empty(rule.states().planes()), rule, 0)
    }

    fn start(cells: Cells, rule: Rule, generation: u128) -> Self {
        Self {
            driver: EngineDriver::new(cells, rule, Kernel::preferred(), generation),
            memory_limit: memory::DEFAULT_LIMIT,
            pastes: Arc::default(),
        }
    }

    /// The cells are in the rule's states. Those outside its edges are left out.
    pub fn with_cells(rule: Rule, generation: u128, cells: &Cells) -> Result<Self, LimitError> {
        let cells = inside(rule.edges(), cells)?.converted(rule.states(), rule.states());
        Ok(Self::start(cells, rule, generation))
    }

    /// The rule, with the world's edges.
    pub fn rule(&self) -> &Rule {
        &self.driver.rule
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u128 {
        self.driver.engine_state().generation()
    }

    /// The number of cells that are not in state 0. As in Golly, dying and history cells count.
    pub fn population(&self) -> Population {
        self.driver.engine_state().population()
    }

    /// The smallest rectangle that holds every cell that is not in state 0, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.driver.engine_state().bounds()
    }

    /// A cell's state. Outside a bounded world it is 0. Under B0, 1 is a cell that differs from the background.
    pub fn state(&self, cell: Point) -> u8 {
        if self.rule().edges().area().contains(cell) { self.driver.engine_state().state(cell) } else { 0 }
    }

    /// Whether a cell is in a state that counts as a neighbour.
    pub fn is_alive(&self, cell: Point) -> bool {
        self.rule().states().is_alive(self.state(cell))
    }

    /// Puts a cell in state 1 or 0. Outside a bounded world it does nothing.
    pub fn set_alive(&mut self, cell: Point, alive: bool) -> Result<(), LimitError> {
        self.paint(&Cells::from_points([cell])?, if alive { BlendMode::Over } else { BlendMode::Erase })
    }

    /// Runs exactly this many generations. If the world outgrows a limit, it stays at the last whole generation.
    pub fn advance(&mut self, generations: u128) -> Result<(), LimitError> {
        self.advance_until(generations, None, Pacing::Jump)?;
        Ok(())
    }

    /// Runs at most this many generations, stopping about a millisecond after the deadline, and returns how many
    /// it ran. That can be none: a long step is spread over several calls.
    pub fn advance_until(&mut self, generations: u128, deadline: Deadline, pacing: Pacing) -> Result<u128, LimitError> {
        let from = self.generation();
        let goal = from.checked_add(generations).ok_or(LimitError::TooLate)?;
        loop {
            let landings = self.pastes.iter().filter_map(|paste| paste.next_landing_after(self.generation()));
            let landing = landings.min().filter(|&landing| landing <= goal);
            let request = StepRequest { goal: landing.unwrap_or(goal), deadline, pacing, memory: self.memory_limit };
            let result = self.driver.advance(request);
            let has_landed = landing == Some(self.generation());
            if has_landed {
                self.land_pastes()?;
            }
            result?;
            if !has_landed || self.generation() == goal || has_passed(deadline) {
                return Ok(self.generation() - from);
            }
        }
    }

    fn land_pastes(&mut self) -> Result<(), LimitError> {
        let now = self.generation();
        let edges = self.rule().edges();
        for paste in self.pastes.clone().iter().filter(|paste| paste.lands_at(now)) {
            let brushes = paste.brushes(now, self.rule().states(), |cell| self.state(cell))?;
            // Pastes are small, and the generation is not whole without them. The next step meets the limit.
            let memory = *memory::LIMITS.end();
            self.driver.paint(&inside(edges, &brushes.erased)?, BlendMode::Erase, memory)?;
            self.driver.paint(&inside(edges, &brushes.painted)?, BlendMode::Over, memory)?;
        }
        Ok(())
    }

    /// The engine that is in use now.
    pub fn engine(&self) -> Engine {
        self.driver.engine()
    }

    /// Keeps to one engine from now on, or with `None` goes back to choosing. HashLife cannot run a world with edges,
    /// or Larger than Life.
    pub fn force_engine(&mut self, engine: Option<Engine>) -> Result<(), LimitError> {
        self.driver.force(engine)
    }

    #[cfg(test)]
    pub(crate) fn forced_engine(&self) -> Option<Engine> {
        self.driver.forced()
    }

    /// Sets the memory that the world may take, in bytes; it may pass that by a quarter for a moment. The default
    /// is 2 GiB, and less than 16 MiB counts as that much.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes.clamp(*memory::LIMITS.start(), *memory::LIMITS.end());
    }

    /// As [`Universe::set_memory_limit`], for a world that gets only a part of a limit, however small.
    pub fn set_memory_share(&mut self, bytes: usize) {
        self.memory_limit = bytes.min(*memory::LIMITS.end());
    }

    pub fn bytes(&self) -> usize {
        self.driver.bytes()
    }

    /// The brush is in the rule's states; its cells outside the world are left out. On an error no cell has changed.
    pub fn paint(&mut self, brush: &Cells, blend: BlendMode) -> Result<(), LimitError> {
        self.driver.paint(&inside(self.rule().edges(), brush)?, blend, self.memory_limit)
    }

    /// Becomes other cells, which are in the rule's states and inside its edges. HashLife keeps what it has learnt.
    pub fn replace(&mut self, cells: &Cells, generation: u128) {
        let states = self.rule().states();
        self.driver.replace(&cells.converted(states, states), generation, self.memory_limit);
    }

    /// The cells, to be kept.
    pub fn cells(&self) -> Cells {
        CellCapture::of(self).work_until(self, None).expect("with no deadline the work gets done")
    }

    /// The cells, to be dropped before the next step or edit, which would otherwise copy all that HashLife has learnt.
    pub fn cells_sharing_memos(&self) -> Cells {
        match self.driver.engine_state() {
            EngineState::Tiles(_) => self.cells(),
            EngineState::Tree(tree) => tree.cells().clone(),
        }
    }

    pub fn sample(&self, frame: SamplingFrame, raster: &mut Raster) {
        raster.fill(frame, self.rule().states().planes(), |raster| self.driver.engine_state().sample(raster));
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn kernel_name(&self) -> &'static str {
        self.driver.kernel.name
    }
}

#[cfg(test)]
impl Universe {
    pub(super) fn use_kernel(&mut self, kernel: Kernel) {
        let forced = self.forced_engine();
        self.driver = EngineDriver::new(self.cells(), self.rule().clone(), kernel, self.generation());
        self.force_engine(forced).unwrap();
    }

    pub(super) fn tiles(&self) -> &super::tiles::TileEngine {
        let EngineState::Tiles(tiles) = self.driver.engine_state() else { panic!("the world is not on tiles") };
        tiles
    }
}

fn inside(edges: Edges, cells: &Cells) -> Result<Cells, LimitError> {
    let mut cells = cells.clone();
    if edges != Edges::NONE {
        cells.crop(edges.area())?;
    }
    Ok(cells)
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Universe({}, generation {})", self.rule(), self.generation())
    }
}
