//! A part of the world, of any shape and size.

use lifescope_core::engine::{BlendMode, Cells, LimitError, SamplingFrame};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::notes::{Annotation, Notes};
use lifescope_core::rule::Rule;
use lifescope_core::task;
use serde::{Deserialize, Serialize};

use super::turn::TurnGeometry;
use super::{EditError, TurnOrFlip};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// A tree, so that a vast selection costs what its outline costs.
    mask: Cells,
    bounds: Rect,
    is_rectangle: bool,
    /// What hexagons and triangles are turned about. The middle of their bounds would wander from turn to turn.
    pivot: Point,
    lifted: Option<LiftedCells>,
}

/// The selected cells, kept apart from the rest of the world through a series of moves. So what a selection passes over
/// is not carried along, copied or deleted, even while it is inside the mask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct LiftedCells {
    cells: Cells,
    /// The world's own cells that those hide.
    covered: Cells,
    /// The indices of the annotations that go along.
    annotations: Vec<usize>,
}

impl Selection {
    pub fn rectangle(area: Rect) -> Result<Self, LimitError> {
        Ok(Self { mask: Cells::filled(area)?, bounds: area, is_rectangle: true, pivot: area.centre(), lifted: None })
    }

    pub(super) fn of_mask(mask: Cells) -> Option<Self> {
        let bounds = mask.bounds()?;
        Some(Self { bounds, mask, is_rectangle: false, pivot: bounds.centre(), lifted: None })
    }

    /// What a closed path through these cells encloses, in blocks of `2^shift` cells a side or, for a long path, more.
    pub fn lasso(path: &[Point], shift: u32) -> Result<Option<Self>, LimitError> {
        const MOST_ROWS: i128 = 512;
        let Some(bounds) = path.iter().map(|&cell| Rect::spanning(cell, cell)).reduce(Rect::union) else {
            return Ok(None);
        };
        let shift = shift.max((bounds.width.max(bounds.height) / MOST_ROWS).checked_ilog2().map_or(0, |bits| bits + 1));
        let first_block = SamplingFrame::block_at(bounds.corner(), shift);
        let corners: Vec<Point> = path.iter().map(|&cell| SamplingFrame::block_at(cell, shift) - first_block).collect();
        let mut mask = Cells::default();
        for row in 0..=corners.iter().map(|corner| corner.y).max().unwrap_or(0) {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossing = |(a, b): (&Point, &Point)| {
                ((a.y <= row) != (b.y <= row)).then(|| a.x + (row - a.y) * (b.x - a.x) / (b.y - a.y))
            };
            let mut crossings: Vec<i128> = sides.filter_map(crossing).collect();
            crossings.sort_unstable();
            for &[left, right] in crossings.as_chunks().0 {
                let strip = SamplingFrame {
                    first_block: first_block + Point::new(left, row),
                    shift,
                    width: (right - left + 1) as usize,
                    height: 1,
                };
                mask.paint(&Cells::filled(strip.area())?, BlendMode::Over)?;
            }
        }
        Ok(Self::of_mask(task::finish(mask.compacted())))
    }

    pub fn mask(&self) -> &Cells {
        &self.mask
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn is_rectangle(&self) -> bool {
        self.is_rectangle
    }

    pub fn contains(&self, cell: Point) -> bool {
        self.mask.state(cell) != 0
    }

    pub(super) fn cells_of(&self, world: &Cells) -> Result<Cells, LimitError> {
        if let Some(lifted) = &self.lifted {
            return Ok(lifted.cells.clone());
        }
        let mut inside = world.clone();
        inside.keep_under(&self.mask)?;
        Ok(inside)
    }

    /// Takes away just the cells that [`Selection::cells_of`] gives.
    pub(super) fn remove_from(&self, world: &mut Cells) -> Result<(), LimitError> {
        let Some(lifted) = &self.lifted else { return world.paint(&self.mask, BlendMode::Erase) };
        world.paint(&lifted.cells, BlendMode::Erase)?;
        world.paint(&lifted.covered, BlendMode::Over)
    }

    /// The selected cells, and the others.
    pub(super) fn split(&self, world: &Cells) -> Result<(Cells, Cells), LimitError> {
        let mut rest = world.clone();
        self.remove_from(&mut rest)?;
        Ok((self.cells_of(world)?, rest))
    }

    /// The indices of the annotations that belong to it: those that are about a cell in it, or all if every cell is.
    pub(super) fn annotations_of(&self, notes: &Notes, generation: u128, world: &Cells) -> Vec<usize> {
        if let Some(lifted) = &self.lifted {
            return lifted.annotations.clone();
        }
        if notes.annotations.is_empty() {
            return Vec::new();
        }
        let holds_all = self.is_rectangle && world.bounds().is_some_and(|bounds| self.bounds.encloses(bounds));
        let is_inside = |annotation: &Annotation| {
            holds_all || self.contains(notes.position_at(annotation, annotation.anchor(), generation).nearest_cell())
        };
        (0..notes.annotations.len()).filter(|&index| is_inside(&notes.annotations[index])).collect()
    }

    /// With `cells` and `annotations` as its own, lying over the `rest` of the world.
    pub(super) fn holding(self, cells: &Cells, annotations: Vec<usize>, rest: &Cells) -> Result<Self, LimitError> {
        let mut covered = rest.clone();
        covered.keep_under(cells)?;
        let lifted = LiftedCells {
            cells: task::finish(cells.compacted()),
            covered: task::finish(covered.compacted()),
            annotations,
        };
        Ok(Self { lifted: Some(lifted), ..self })
    }

    /// The memory that the cells which it holds take.
    pub(super) fn held_bytes(&self) -> usize {
        self.lifted.as_ref().map_or(0, |lifted| lifted.cells.forest().bytes() + lifted.covered.forest().bytes())
    }

    /// Forgets what it has passed over, for when the world changes by other means.
    pub fn set_down(self) -> Self {
        Self { lifted: None, ..self }
    }

    pub(super) fn moved(&self, offset: Point) -> Result<Self, LimitError> {
        Ok(Self {
            mask: self.mask.moved(offset)?,
            bounds: self.bounds.moved(offset),
            pivot: self.pivot + offset,
            lifted: None,
            ..*self
        })
    }

    /// Grown so that these cells are in it too.
    pub(super) fn taking_in(&self, cells: &Cells) -> Result<Self, LimitError> {
        let bounds = cells.bounds().map_or(self.bounds, |new| new.union(self.bounds));
        if self.is_rectangle {
            return Self::rectangle(bounds);
        }
        let mut mask = self.mask.clone();
        mask.paint(&cells.with_states(1, |_| 1), BlendMode::Over)?;
        Ok(Self { mask, bounds, lifted: None, ..*self })
    }

    pub(super) fn placement(&self, rule: &Rule, generation: u128) -> TurnGeometry {
        let alignment = rule.alignment().moved(rule.shift_of_blocks(generation));
        TurnGeometry { area: self.bounds, pivot: self.pivot, alignment }
    }

    pub(super) fn turned(&self, turn: TurnOrFlip, placement: TurnGeometry, rule: &Rule) -> Result<Self, EditError> {
        let (mask, bounds) = turn.apply(&self.mask, placement, rule)?;
        Ok(Self { mask, bounds, is_rectangle: self.is_rectangle && turn.keeps_rectangles(rule), lifted: None, ..*self })
    }
}
