//! Carries out a command.

use lifescope_analysis::object_at;
use lifescope_core::engine::{Cells, LimitError, Population};
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::rule::{Edges, Rule};
use lifescope_world::document::{
    Document, DocumentId, EditError, EditKind, PlannedRuleChange, SignedGeneration, symmetric_soup,
};

use super::DocumentOwner;
use super::command::{DocumentCommand, DocumentContents, DocumentEdit, DocumentQuestion};
use super::edit::make_edit;
use super::report::{CopyWithPast, DocumentAnswer, OwnerReport, ReportedChange};

impl DocumentOwner {
    pub(super) fn carry_out(&mut self, command: DocumentCommand) -> Result<(), EditError> {
        if command.ends_the_run() {
            self.owed = 0;
            self.stop_at = None;
            self.is_backwards = false;
        }
        let revision = self.document.revision();
        match command {
            DocumentCommand::Run { generations, most_owed, grain } => {
                self.owed = self.owed.saturating_add(generations).min(most_owed);
                self.grain = grain.max(1);
            }
            DocumentCommand::Step => {
                self.owed = self.owed.saturating_add(1);
                self.grain = 1;
            }
            DocumentCommand::TurnBackwards => {
                self.document.cancel_jump();
                self.is_backwards = true;
            }
            DocumentCommand::StopAtFirstOf(stops) => {
                self.stop_at = stops.into_iter().filter(|&stop| self.destination() < stop.into()).min();
            }
            DocumentCommand::StepBy(generations) => self.step_to(self.destination().later_by(generations))?,
            // `ends_the_run` has already done all there is to do.
            DocumentCommand::Pause => {}
            DocumentCommand::GoTo(generation) => {
                self.pending_rule = None;
                self.document.go_to(generation)?;
            }
            DocumentCommand::StepBack => {
                let earliest = (!self.document.rule().is_reversible()).then(|| (*self.document.span().start()).into());
                self.step_to(self.destination().earlier_by(1).max(earliest))?;
            }
            DocumentCommand::CancelJump => self.document.cancel_jump(),

            DocumentCommand::Edit(edit) => {
                self.change(|owner| make_edit(edit, &mut owner.document, &mut owner.stamps))?
            }
            DocumentCommand::Transaction { kind, edits } => self.change(|owner| owner.make_transaction(kind, edits))?,
            DocumentCommand::SetRule(rule) => self.change(|owner| owner.set_rule(rule))?,
            DocumentCommand::AllowCrop => {
                if let Some(planned) = self.pending_rule.take() {
                    self.change(|owner| Ok(Some(owner.change_rule(planned))))?;
                }
            }
            DocumentCommand::RefuseCrop => self.pending_rule = None,
            DocumentCommand::Replace(id, contents) => self.replace(id, contents)?,
            DocumentCommand::Reset => self.reset()?,
            DocumentCommand::Undo => self.undo_or_redo(Document::undo),
            DocumentCommand::Redo => self.undo_or_redo(Document::redo),

            DocumentCommand::Configure(settings) => self.document.set_engine_settings(settings),
            DocumentCommand::Rest => {
                self.document.cancel_jump();
                self.document.rest();
            }
            DocumentCommand::Ask(number, question) => {
                let answer = Box::new(answer(question, &mut self.document));
                self.reports.push(OwnerReport::Answer { question: number, revision, answer });
            }
            DocumentCommand::AddSamples(samples) => self.document.log.add(samples),
            DocumentCommand::NameObject(cell) => {
                let object = object_at(self.document.universe(), cell);
                self.reports.push(OwnerReport::Object { cell, revision, object });
            }
            DocumentCommand::IfStill(wanted, command) if wanted == revision => self.carry_out(*command)?,
            DocumentCommand::IfStill(..) => self.reports.push(OwnerReport::Outdated),
            #[cfg(feature = "testing")]
            DocumentCommand::Panic => panic!("a test has asked for it"),
        }
        // A change of rule that waits for its answer was planned on the old cells.
        if self.document.revision() != revision {
            self.pending_rule = None;
        }
        Ok(())
    }

    /// The generation that a jump is heading for, or else the present one.
    fn destination(&self) -> SignedGeneration {
        self.document.jump().map_or(self.document.signed_generation(), |jump| jump.goal)
    }

    /// `None` is a generation too far to count.
    fn step_to(&mut self, generation: Option<SignedGeneration>) -> Result<(), EditError> {
        self.pending_rule = None;
        self.document.run_or_go_to(generation.ok_or(LimitError::TooLate)?)
    }

    /// Makes a change to the present, which takes the place of any edit in this generation, and reports it.
    fn change(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<Option<ReportedChange>, EditError>,
    ) -> Result<(), EditError> {
        self.change_after(self.document.generation(), make)
    }

    /// Also reports how many of the edits after a generation have gone from the timeline.
    fn change_after(
        &mut self,
        generation: u128,
        make: impl FnOnce(&mut Self) -> Result<Option<ReportedChange>, EditError>,
    ) -> Result<(), EditError> {
        let later_edits = |document: &Document| document.edited_generations().filter(|&edit| edit > generation).count();
        let edits_before = later_edits(&self.document);
        let revision = self.document.revision();
        let Some(change) = make(self)? else { return Ok(()) };

        let has_changed = self.document.revision() != revision;
        let has_missed_the_world = matches!(change, ReportedChange::Placed { outside } if outside != 0);
        if has_changed || has_missed_the_world {
            self.reports.push(OwnerReport::Changed(change));
        }
        let dropped = edits_before.saturating_sub(later_edits(&self.document));
        if has_changed && dropped > 0 {
            self.reports.push(OwnerReport::Dropped(dropped));
        }
        Ok(())
    }

    fn make_transaction(
        &mut self,
        kind: EditKind,
        edits: Vec<DocumentEdit>,
    ) -> Result<Option<ReportedChange>, EditError> {
        self.document.transaction(kind, |document| {
            let mut all_outside: Vec<Population> = Vec::new();
            for edit in edits {
                let change = make_edit(edit, document, &mut self.stamps)?;
                if let Some(ReportedChange::Edited { outside } | ReportedChange::Placed { outside }) = change {
                    all_outside.push(outside);
                }
            }
            Ok(Some(ReportedChange::Edited { outside: all_outside.into_iter().sum() }))
        })
    }

    fn set_rule(&mut self, rule: Rule) -> Result<Option<ReportedChange>, EditError> {
        let planned = self.document.plan_rule(rule)?;
        if planned.cropped == 0 {
            return Ok(Some(self.change_rule(planned)));
        }
        self.pending_rule = Some(planned);
        Ok(None)
    }

    fn change_rule(&mut self, planned: PlannedRuleChange) -> ReportedChange {
        let old = self.document.rule().edges();
        let PlannedRuleChange { offset, emptied, .. } = planned;
        self.document.change_rule(planned);
        let new = self.document.rule().edges();
        ReportedChange::Rule { offset, has_new_grid: new.sides() != old.sides() && new != Edges::NONE, emptied }
    }

    /// A reset that begins a new run keeps no edit.
    fn reset(&mut self) -> Result<(), EditError> {
        self.change_after(0, |owner| {
            let edges = owner.document.rule().edges();
            owner.document.reset()?;
            Ok(Some(ReportedChange::Reset { has_old_edges: owner.document.rule().edges() != edges }))
        })
    }

    fn replace(&mut self, id: DocumentId, contents: DocumentContents) -> Result<(), LimitError> {
        let kind = contents.kind();
        let closed = self.closing_report();
        let rule = self.document.rule();
        let under_the_rule = |cells| Pattern { cells, rule: rule.clone(), ..Pattern::default() };
        let (pattern, history) = match contents {
            DocumentContents::Pattern(pattern) => (*pattern, None),
            DocumentContents::History(history) => {
                (history.present.pattern(history.description.clone()), Some(*history))
            }
            DocumentContents::Empty => (under_the_rule(Cells::default()), None),
            DocumentContents::Soup(soup, area, symmetry) => {
                (under_the_rule(symmetric_soup(soup, area, rule, symmetry)?), None)
            }
        };
        self.document.replace(kind, id, pattern)?;
        if let Some(history) = history {
            self.document.restore_history(history);
        }
        self.note_opening(closed);
        Ok(())
    }

    /// Undo or redo may lead to another document.
    fn undo_or_redo(&mut self, step: fn(&mut Document)) {
        let before = self.document.revision();
        let closed = self.closing_report();
        step(&mut self.document);
        let after = self.document.revision();
        if after.document != before.document {
            self.note_opening(closed);
        } else if after != before {
            self.reports.push(OwnerReport::Changed(ReportedChange::Retraced));
        }
    }

    /// What to report if the document is now left.
    fn closing_report(&mut self) -> OwnerReport {
        OwnerReport::Closed(Box::new(self.document.history()), self.document.edit_status())
    }

    fn note_opening(&mut self, closed: OwnerReport) {
        self.reports.extend([closed, OwnerReport::Opened(self.document.revision())]);
    }
}

fn answer(question: DocumentQuestion, document: &mut Document) -> DocumentAnswer {
    match question {
        DocumentQuestion::Copy => DocumentAnswer::Copy(document.copy()),
        DocumentQuestion::CopyWithPast => {
            let edits = document.history().edits;
            // After a paste, or off the timeline, no edit leads to the present by the rule alone.
            let since = document.last_edit_or_paste();
            let last_edit = edits.iter().find(|edit| edit.generation == since && document.is_on_timeline());
            let past = last_edit.map(|edit| Box::new(edit.pattern(PatternDescription::default())));
            DocumentAnswer::CopyWithPast(CopyWithPast { copy: document.copy(), past })
        }
        DocumentQuestion::DocumentHistory => DocumentAnswer::DocumentHistory(document.history()),
        DocumentQuestion::HistoryToSave(stored) => {
            DocumentAnswer::DocumentHistory(document.history().without_cells_of(&stored))
        }
        DocumentQuestion::PopulationReplay => DocumentAnswer::PopulationReplay(document.replay()),
    }
}
