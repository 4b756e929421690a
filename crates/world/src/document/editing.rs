//! Changes to the whole world.

use lifescope_core::engine::{BlendMode, Cells, LimitError, Population};
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::geometry::Point;
use lifescope_core::rule::Edges;
use lifescope_core::task;

use super::timeline::Timeline;
use super::{Document, DocumentId, EditError, EditKind, PasteMode, Stamp};

impl Document {
    /// Changes the cells as one step of undo, unless they come out the same. Returns how many fell outside the edges.
    pub(super) fn edit(
        &mut self,
        kind: EditKind,
        change: impl FnOnce(&mut Cells) -> Result<(), EditError>,
    ) -> Result<Population, EditError> {
        let before = self.snapshot();
        let mut cells = before.cells.converted(before.rule.states(), before.rule.states());
        cells.forest_mut().limit = self.settings.memory / 2;
        change(&mut cells)?;
        let edges = before.rule.edges();
        let outside = if edges == Edges::NONE { 0.into() } else { cells.crop(edges.area())? };
        if cells != before.cells {
            let cells = task::finish(cells.compacted());
            self.change(kind, |document| document.branch(cells, before.rule.clone()));
        }
        self.cancel_jump();
        Ok(outside)
    }

    /// Becomes another document, and undo leads back unless this one is blank. Cells outside the edges are left out.
    pub fn replace(&mut self, kind: EditKind, id: DocumentId, pattern: Pattern) -> Result<(), LimitError> {
        let is_blank = self.universe.bounds().is_none()
            && self.to_undo().is_none()
            && self.to_redo().is_none()
            && !self.edit_status().has_run;
        if is_blank {
            let settings = self.settings;
            *self = Self { revision: self.revision, ..Self::new(id, pattern)? };
            self.set_engine_settings(settings);
        } else {
            self.restart(kind, pattern)?;
        }
        self.revision = self.revision.after_opening(id);
        Ok(())
    }

    /// Begins a new run from these cells, at generation 0.
    pub fn start_over(&mut self, cells: Cells) -> Result<(), LimitError> {
        let description = self.description.clone();
        self.restart(EditKind::Reset, Pattern { cells, rule: self.rule().clone(), description, ..Pattern::default() })
    }

    /// Becomes what a script has made of it, at whatever generation. The timeline before that is kept.
    pub fn adopt(&mut self, pattern: Pattern) -> Result<(), LimitError> {
        let now = self.snapshot();
        if pattern.generation < *self.span().start() && pattern.generation != now.generation {
            return self.restart(EditKind::Script, pattern);
        }
        let Pattern { cells, rule, generation, description, .. } = pattern;
        self.change(EditKind::Script, |document| {
            if generation > now.generation {
                document.drop_other_future();
            }
            if generation != now.generation {
                let snapshot = document.snapshots.take(cells, rule, generation);
                document.show(snapshot.clone());
                document.note_edit(snapshot);
            } else if cells != now.cells || rule != now.rule {
                document.branch(cells, rule);
            }
            if description != document.description {
                document.description = description;
                document.revision = document.revision.after_change();
            }
        });
        Ok(())
    }

    /// Goes to a later generation, which a script has worked out from the present by the rule alone.
    pub fn adopt_run(&mut self, Pattern { cells, rule, generation, .. }: Pattern) {
        self.change(EditKind::Script, |document| {
            document.drop_other_future();
            let snapshot = document.snapshots.take(cells, rule, generation);
            document.show(snapshot.clone());
            document.timeline.reach(generation);
            document.timeline.add_checkpoint(snapshot);
        });
    }

    /// A script knows nothing of the edits that lie ahead on the timeline.
    fn drop_other_future(&mut self) {
        let now = self.snapshot();
        if !self.is_on_timeline() || self.edited_generations().any(|edit| edit > now.generation) {
            self.branch(now.cells.clone(), now.rule.clone());
        }
    }

    /// Begins a new timeline.
    pub fn restart(&mut self, kind: EditKind, mut pattern: Pattern) -> Result<(), LimitError> {
        pattern.crop_to_edges()?;
        self.change(kind, |document| {
            let start = document.snapshots.take(pattern.cells, pattern.rule, pattern.generation);
            document.timeline = Timeline::new(start.clone());
            document.description = pattern.description;
            document.selection = None;
            document.log.forget_from(0);
            document.show(start);
        });
        Ok(())
    }

    /// Puts a stamp down with its middle aimed at `centre`, and returns how many of its cells fell outside the edges.
    pub fn place(&mut self, stamp: &Stamp, centre: Point, mode: PasteMode) -> Result<Population, EditError> {
        let stamp = stamp.at_generation(self.rule(), self.universe.generation());
        let brush = stamp.brush(self.rule(), centre)?;
        let area = stamp.area(self.rule(), centre);
        let put_down = |cells: &mut Cells| {
            match mode {
                PasteMode::Or => cells.paint(&brush, BlendMode::Over)?,
                PasteMode::Xor => toggle(cells, &brush)?,
                PasteMode::Copy => {
                    cells.paint(&Cells::filled(area)?, BlendMode::Erase)?;
                    cells.paint(&brush, BlendMode::Over)?;
                }
            }
            Ok(())
        };
        let revision = self.revision;
        self.transaction(EditKind::Placing, |document| {
            let outside = document.edit(EditKind::Placing, put_down)?;
            // The same stamp in the same place again adds no second set of labels.
            if document.revision != revision {
                document.add_annotations(EditKind::Placing, &stamp.annotations(document.rule(), centre))?;
            }
            Ok(outside)
        })
    }

    /// The notes stay as they are.
    pub fn describe(&mut self, description: PatternDescription) {
        let description = PatternDescription { notes: self.description.notes.clone(), ..description };
        if description == self.description {
            return;
        }
        let rewrite = |document: &mut Self| {
            document.description = description;
            document.revision = document.revision.after_change();
        };
        // A run of typing is one step.
        if self.to_undo() == Some(EditKind::Description) && self.to_redo().is_none() {
            rewrite(self);
        } else {
            self.change(EditKind::Description, rewrite);
        }
    }
}

/// Where the brush has a cell, an empty place takes it and a taken one is emptied.
pub(super) fn toggle(cells: &mut Cells, brush: &Cells) -> Result<(), LimitError> {
    let mut shared = cells.clone();
    shared.keep_under(brush)?;
    cells.paint(brush, BlendMode::Over)?;
    cells.paint(&shared, BlendMode::Erase)
}
