//! What a script leaves: worlds, words, or an error.

use std::sync::Arc;

use bevy::prelude::*;
use lifescope_core::format::Pattern;
use lifescope_core::quote::{printable, quoted};
use lifescope_host::owner::{DocumentCommand, DocumentEdit};
use lifescope_script::{LayerCopy, ScriptError, ScriptOutcome};
use lifescope_world::document::{EditKind, Revision};
use lifescope_world::store::{EntryId, KeptScript};

use super::ScriptAction;
use super::editor::ScriptEditor;
use super::stage::{Stage, keeping_the_view, selecting};
use crate::StayAwake;
use crate::files::FileAction;
use crate::notice::{Notice, NoticeKind};
use crate::panel::{OpenPanel, Panel};
use crate::tab::{self, CameraFraming, DocumentOrigin, OpenDocument, Tab, TargetTab};
use crate::view::ViewAction;

/// In characters, for a notice.
const LONGEST_MESSAGE: usize = 400;

#[derive(Default)]
pub(super) struct ScriptOutput {
    pub script: KeptScript,
    /// Where it is kept, if it is. It may have been changed there since.
    pub id: Option<EntryId>,
    pub printed: String,
    pub status: String,
    pub is_complaint: bool,
    pub error: Option<String>,
    /// What a script that was stopped had made, for the person to keep if they wish.
    pub unkept: Option<UnkeptOutcome>,
    /// It waits until the world has changed, since a change dismisses notices.
    pub notice: Option<Notice>,
}

pub(super) struct UnkeptOutcome {
    pub outcome: ScriptOutcome,
    pub tab: Entity,
    pub began_at: Revision,
}

impl ScriptOutput {
    /// From a message such as `name:12: cause`.
    pub(super) fn bad_line(&self) -> Option<usize> {
        Some(self.line_and_cause()?.0)
    }

    fn line_and_cause(&self) -> Option<(usize, &str)> {
        let (_, rest) = self.error.as_ref()?.split_once(&format!("{}:", self.script.name))?;
        let (line, cause) = rest.split_once(": ")?;
        Some((line.parse().ok()?, cause))
    }

    pub(super) fn error_in_words(&self) -> Option<String> {
        let words = match self.line_and_cause() {
            Some((line, cause)) => format!("Line {line}: {cause}"),
            None => self.error.clone()?,
        };
        Some(shortened(&words))
    }

    pub(super) fn note_failure(&mut self, error: ScriptError) -> Notice {
        let name = quoted(&self.script.name);
        let ScriptError::Refused(cause) = error else {
            return Notice::done(format!("Stopped {name}. The world is as it was."));
        };
        self.error = Some(cause);
        let words =
            format!("{name} has failed, and the world is as it was. {}", self.error_in_words().unwrap_or_default());
        Notice::in_own_words(NoticeKind::Warning, words).offering("Show the line", ScriptAction::EditLastRun)
    }

    /// The script's last words.
    fn notice_of_success(&self) -> Option<Notice> {
        let last_line = self.printed.lines().next_back();
        let words = Some(self.status.trim()).filter(|status| !status.is_empty()).or(last_line)?;
        let kind = if self.is_complaint { NoticeKind::Warning } else { NoticeKind::Done };
        // With a button it stays until it has been read.
        Some(Notice::in_own_words(kind, shortened(words)).offering("See the script", ScriptAction::EditLastRun))
    }
}

/// The output is then in sight, and needs no notice.
pub(super) fn is_editor_open(app: &World) -> bool {
    **app.resource::<OpenPanel>() == Some(Panel::Scripts) && app.resource::<ScriptEditor>().is_editing()
}

pub(super) fn shortened(words: &str) -> String {
    printable(&format!("{words:.LONGEST_MESSAGE$}").replace(['\n', '\t'], " "))
}

/// The person's world takes its changes as one step of undo. Any other layer is opened as a file would be.
pub(super) fn take_outcome(
    app: &mut World,
    stage: Stage,
    outcome: ScriptOutcome,
    began_at: Revision,
    output: &ScriptOutput,
) -> Option<Notice> {
    let own_tab = stage.own_tab;
    let is_in_sight = stage.is_in_sight;
    let tab = app.get::<Tab>(own_tab).expect("the tab is still open");
    let is_unchanged = tab.view().revision == began_at && !tab.has_unanswered_edit() && !tab.is_running();
    let has_original = outcome.layers.iter().any(|layer| layer.is_original);
    if has_original && is_unchanged {
        keeping_the_view(app, |app| stage.close(app));
    } else {
        stage.close(app);
    }

    let mut may_take_own_tab = is_in_sight && !has_original;
    let mut notice = output.notice_of_success().filter(|_| !is_editor_open(app));
    let count = outcome.layers.len();
    for (number, layer) in (1..).zip(outcome.layers) {
        let is_current = number == count;
        let is_worth_a_tab =
            if layer.is_original { layer.is_changed } else { is_current || !layer.pattern.cells.is_empty() };
        if layer.is_original && is_unchanged {
            if is_in_sight {
                tab::show(app, own_tab);
            }
            if let Some(camera) = layer.camera.filter(|_| is_in_sight) {
                app.trigger(ViewAction::Frame(camera.visible_cells()));
            }
            adopt(app, own_tab, layer);
        } else if is_worth_a_tab {
            if layer.is_original {
                notice = Some(Notice::done("The world was changed while the script ran, so its result has a new tab."));
            }
            open(app, layer, if std::mem::take(&mut may_take_own_tab) { TargetTab::Spare } else { TargetTab::NewTab });
        }
    }
    if let Some(text) = outcome.clipboard {
        app.trigger(FileAction::CopyText(Arc::new(text)));
    }
    notice
}

fn adopt(app: &mut World, entity: Entity, layer: LayerCopy) {
    let mut tab = app.get_mut::<Tab>(entity).expect("it is a tab");
    // A lasso's selection stays one, unless the script has selected something else.
    let is_same_selection = tab.view().selection.as_ref().map(|selection| selection.bounds()) == layer.selection;
    let select = (!is_same_selection || !layer.is_original).then(|| selecting(&layer));
    let start = layer.before_run.map(|pattern| DocumentEdit::Adopt(Box::new(pattern)));
    let end = if layer.is_only_run { DocumentEdit::AdoptRun } else { DocumentEdit::Adopt }(Box::new(layer.pattern));
    let edits = start.into_iter().chain([end]).chain(select).collect();
    tab.send(DocumentCommand::Transaction { kind: EditKind::Script, edits });
}

/// It opens as it was before it was run, so that Reset goes back there.
fn open(app: &mut World, mut layer: LayerCopy, place: TargetTab) {
    let first: Pattern = layer.before_run.take().unwrap_or_else(|| layer.pattern.clone());
    let framing = layer.camera.map_or(CameraFraming::Fit, |camera| CameraFraming::Area(camera.visible_cells()));
    app.trigger(OpenDocument { place, framing, ..OpenDocument::pattern(first, DocumentOrigin::Copy) });
    app.flush();
    let opened = tab::active(app);
    adopt(app, opened, LayerCopy { is_original: false, ..layer });
}

pub(super) fn tell_when_settled(output: &mut ScriptOutput, app: &mut World) {
    if app.query::<&Tab>().iter(app).any(|tab| !tab.is_current()) {
        app.write_message(StayAwake);
    } else if let Some(notice) = output.notice.take() {
        app.trigger(notice);
    }
}
