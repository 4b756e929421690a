//! The cells of a layer, which its clones share.

use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::{BlendMode, Cells, Pacing, Raster, SamplingFrame, Universe};
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::life_like::LifeLike;
use lifescope_core::rule::{CellStates, LargerThanLife, Rule, VonNeumann};
use rustc_hash::FxHashMap;

use crate::cell_array::{CellArray, check_room};
use crate::error::{Result, ScriptError, refused};
use crate::host::ScriptHost;

const MOST_UNPAINTED: usize = 1 << 16;
/// In cells. A larger area is cut from a snapshot, which costs what its live cells cost.
const LARGEST_SAMPLED: i128 = 1 << 16;
const SLICE: Duration = Duration::from_millis(20);

/// Golly's name for what runs a rule. Here the engines choose for themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    JvN,
    Super,
    RuleLoader,
}

impl Algorithm {
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("QuickLife", Self::QuickLife),
        ("HashLife", Self::HashLife),
        ("Generations", Self::Generations),
        ("Larger than Life", Self::LargerThanLife),
        ("JvN", Self::JvN),
        ("Super", Self::Super),
        ("RuleLoader", Self::RuleLoader),
    ];

    fn of(rule: &Rule) -> Self {
        match rule.states() {
            _ if rule.as_family::<LargerThanLife>().is_some() => Self::LargerThanLife,
            _ if rule.as_family::<VonNeumann>().is_some() => Self::JvN,
            _ if rule.as_family::<LifeLike>().is_none() => Self::RuleLoader,
            CellStates::Two => Self::QuickLife,
            CellStates::Generations { .. } => Self::Generations,
            _ => Self::Super,
        }
    }

    pub(crate) fn runs(self, rule: &Rule) -> bool {
        match (self, Self::of(rule)) {
            (Self::HashLife, Self::QuickLife) => true,
            (Self::RuleLoader, Self::QuickLife) => rule.name() == Rule::conway().name(),
            (Self::RuleLoader, Self::Super) => rule.states() == CellStates::History,
            (own, needed) => own == needed,
        }
    }

    pub(crate) fn usual_rule(self) -> &'static str {
        match self {
            Self::QuickLife | Self::HashLife | Self::RuleLoader => "B3/S23",
            Self::Generations => "12/34/3",
            Self::LargerThanLife => "R1,C0,M0,S2..3,B3..3,NM",
            Self::JvN => "JvN29",
            Self::Super => "LifeSuper",
        }
    }

    pub(crate) fn usual_base(self) -> u32 {
        if matches!(self, Self::QuickLife | Self::LargerThanLife) { 10 } else { 8 }
    }
}

pub(crate) struct ScriptWorld {
    universe: Universe,
    /// Cells that have been set. Painting them one at a time would be slow.
    unpainted: FxHashMap<Point, u8>,
    /// Until the next change.
    snapshot: Option<Cells>,
    /// In bytes.
    memory: usize,
    pub description: PatternDescription,
    pub selection: Option<Rect>,
    /// What `reset` goes back to, once the world has been run.
    pub reset_point: Option<Pattern>,
    /// As it was when the script first ran it, so that the person can go back there.
    pub before_run: Option<Pattern>,
    /// Whether it has been changed in any way but by running: ever, and since `before_run`.
    pub is_edited: bool,
    pub is_edited_since_run: bool,
    pub algorithm: Algorithm,
    pub base: u32,
    pub exponent: i32,
    pub is_original: bool,
}

impl ScriptWorld {
    pub(crate) fn new(pattern: Pattern, memory: usize) -> Result<Self> {
        let algorithm = Algorithm::of(&pattern.rule);
        Ok(Self {
            universe: pattern.to_universe()?,
            unpainted: FxHashMap::default(),
            snapshot: None,
            memory,
            description: pattern.description,
            selection: None,
            reset_point: None,
            before_run: None,
            is_edited: false,
            is_edited_since_run: false,
            algorithm,
            base: algorithm.usual_base(),
            exponent: 0,
            is_original: false,
        })
    }

    pub(crate) fn rule(&self) -> &Rule {
        self.universe.rule()
    }

    pub(crate) fn has_states(&self) -> bool {
        self.rule().states().last() > 1
    }

    pub(crate) fn bytes(&self) -> usize {
        let held = [self.snapshot.as_ref(), self.reset_point.as_ref().map(|start| &start.cells)];
        self.universe.bytes() + held.into_iter().flatten().map(|cells| cells.forest().bytes()).sum::<usize>()
    }

    pub(crate) fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    pub(crate) fn check_inside(&self, area: Rect) -> Result<()> {
        if self.rule().edges().area().encloses(area) {
            return Ok(());
        }
        Err(refused(format!("the cells at {}, {} reach outside the edges of {}", area.x, area.y, self.rule())))
    }

    pub(crate) fn checked_state(&self, state: i64) -> Result<u8> {
        let last = self.rule().states().last();
        let known = u8::try_from(state).ok().filter(|&state| state <= last);
        known.ok_or_else(|| refused(format!("there is no state {state}; those of {} are 0 to {last}", self.rule())))
    }

    pub(crate) fn state(&self, cell: Point) -> u8 {
        self.unpainted.get(&cell).copied().unwrap_or_else(|| self.universe.state(cell))
    }

    fn note_edit(&mut self) {
        self.snapshot = None;
        self.is_edited = true;
        self.is_edited_since_run = true;
    }

    /// The cell and the state have been checked.
    pub(crate) fn set_state(&mut self, cell: Point, state: u8) -> Result<()> {
        self.note_edit();
        self.unpainted.insert(cell, state);
        if self.unpainted.len() >= MOST_UNPAINTED {
            self.universe()?;
        }
        Ok(())
    }

    /// With all that has been set.
    pub(crate) fn universe(&mut self) -> Result<&Universe> {
        self.universe.set_memory_share(self.memory);
        if !self.unpainted.is_empty() {
            let set = || self.unpainted.iter().map(|(&cell, &state)| (cell, state));
            let erased = Cells::from_points(set().filter(|&(_, state)| state == 0).map(|(cell, _)| cell))?;
            let painted = Cells::from_states(self.rule().states().planes(), set().filter(|&(_, state)| state != 0))?;
            // Clearing would keep the room, and going through it costs as much as if it were full.
            self.unpainted = FxHashMap::default();
            self.universe.paint(&erased, BlendMode::Erase)?;
            self.universe.paint(&painted, BlendMode::Over)?;
        }
        Ok(&self.universe)
    }

    pub(crate) fn paint(&mut self, brush: &Cells, blend: BlendMode) -> Result<()> {
        self.universe()?;
        self.note_edit();
        Ok(self.universe.paint(brush, blend)?)
    }

    /// Empties an area and then adds cells, or else does neither.
    pub(crate) fn refill(&mut self, area: Rect, filling: &Cells) -> Result<()> {
        let before = self.cells_in(area)?;
        self.paint(&before, BlendMode::Erase)?;
        self.paint(filling, BlendMode::Over).or_else(|limit| self.paint(&before, BlendMode::Over).and(Err(limit)))
    }

    pub(crate) fn cells(&mut self) -> Result<Cells> {
        let cells = match self.snapshot.take() {
            Some(cells) => cells,
            None => self.universe()?.cells(),
        };
        Ok(self.snapshot.insert(cells).clone())
    }

    pub(crate) fn cells_in(&mut self, area: Rect) -> Result<Cells> {
        let mut cells = self.cells()?;
        cells.crop(area)?;
        Ok(cells)
    }

    pub(crate) fn array_of(&mut self, area: Rect, memory: usize) -> Result<CellArray> {
        self.check_inside(area)?;
        let has_states = self.has_states();
        if area.width.saturating_mul(area.height) > LARGEST_SAMPLED {
            return array_of(&self.cells_in(area)?, has_states, memory);
        }
        let mut raster = Raster::default();
        self.universe()?.sample(SamplingFrame::of_cells(area), &mut raster);
        let live = (0..).zip(raster.values()).filter(|&(_, &state)| state != 0);
        let cell = |index: i128| area.corner() + Point::new(index % area.width, index / area.width);
        Ok(CellArray::of_states(live.map(|(index, &state)| (cell(index), state)), has_states))
    }

    /// The cells are in the rule's states, and inside its edges.
    pub(crate) fn replace(&mut self, cells: &Cells, generation: u128) {
        self.unpainted = FxHashMap::default();
        self.note_edit();
        self.universe.replace(cells, generation);
        self.before_run.take_if(|before| before.generation >= generation);
    }

    pub(crate) fn generation(&self) -> u128 {
        self.universe.generation()
    }

    pub(crate) fn pattern(&mut self) -> Result<Pattern> {
        let cells = self.cells()?;
        let description = self.description.clone();
        let rule = self.rule().clone();
        Ok(Pattern {
            cells,
            rule,
            generation: self.generation(),
            description,
            has_position: true,
            warnings: Vec::new(),
        })
    }

    /// As in Golly, cells keep their places and the numbers of their states, as far as the rule has them.
    pub(crate) fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if !self.algorithm.runs(&rule) {
            self.algorithm = Algorithm::of(&rule);
            self.base = self.algorithm.usual_base();
        }
        if rule != *self.rule() {
            let pattern = self.pattern()?;
            let cells = in_states_of(&rule, &pattern.cells);
            self.selection = self.selection.and_then(|selection| selection.intersection(rule.edges().area()));
            self.universe = Pattern { cells, rule, ..pattern }.to_universe()?;
            self.note_edit();
        }
        Ok(())
    }

    /// As in Golly, an empty world stays at its generation.
    pub(crate) fn run(&mut self, generations: u128, host: &mut dyn ScriptHost) -> Result<()> {
        if generations == 0 || self.universe()?.population() == 0 && !self.rule().needs_edges() {
            return Ok(());
        }
        if self.before_run.is_none() {
            self.before_run = Some(self.pattern()?);
            self.is_edited_since_run = false;
            self.reset_point = self.reset_point.take().or_else(|| self.before_run.clone());
        }
        self.snapshot = None;
        advance(&mut self.universe, generations, host)
    }
}

pub(crate) fn in_states_of(rule: &Rule, cells: &Cells) -> Cells {
    cells.with_states(rule.states().planes(), |state| state.min(rule.states().last()))
}

pub(crate) fn array_of(cells: &Cells, has_states: bool, memory: usize) -> Result<CellArray> {
    check_room(cells.population().to_u128().unwrap_or(u128::MAX), memory)?;
    Ok(CellArray::of_states(cells.states(), has_states))
}

pub(crate) fn advance(universe: &mut Universe, mut generations: u128, host: &mut dyn ScriptHost) -> Result<()> {
    loop {
        generations -= universe.advance_until(generations, Some(Instant::now() + SLICE), Pacing::Jump)?;
        if generations == 0 {
            return Ok(());
        } else if host.is_stopped() {
            return Err(ScriptError::Stopped);
        }
    }
}
