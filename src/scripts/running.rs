//! The one script that runs: its start, and its exchange with the window in each frame.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use lifescope_core::geometry::Point;
use lifescope_core::quote::quoted;
use lifescope_host::owner::{CopyWithPast, DocumentCommand};
use lifescope_host::script::{ScriptHandle, ScriptInput, ScriptNews, ScriptRequest, keep_last_printed};
use lifescope_script::{Question, QuestionKind, ScriptCamera, ScriptError, ScriptOutcome, ScriptStart};
use lifescope_world::document::Revision;
use lifescope_world::store::KeptScript;

use super::ending::{self, ScriptOutput, UnkeptOutcome};
use super::stage::Stage;
use super::{ScriptAction, ScriptRights};
use crate::StayAwake;
use crate::action::Actions;
use crate::budget::FrameBudget;
use crate::commands::Command;
use crate::editing::PointerAction;
use crate::notice::{Notice, NoticeAction};
use crate::preferences::Preferences;
use crate::rng::RandomSource;
use crate::storage::Storage;
use crate::tab::{self, OfActiveTab, PreviewTab, PuzzleTab, Tab, Tabs};
use crate::view::{GridCamera, Pointer};

const TIME_TO_TIDY_UP: Duration = Duration::from_secs(5);
/// A script that wants keys and clicks usually asks for them within this time of its start, or of an answer.
const TIME_TO_START: Duration = Duration::from_secs(1);

/// What a script may hand back for the window to do. The rest would change a world that is the script's for now.
const VIEW_COMMANDS: [Command; 8] = {
    use Command::{Down, Fit, GridLines, Left, Right, Up, ZoomIn, ZoomOut};
    [ZoomIn, ZoomOut, Fit, GridLines, Left, Right, Up, Down]
};

#[derive(Resource, Default)]
pub(crate) struct ScriptRunner {
    run: Option<ScriptRun>,
    /// Of the script that runs, or else of the last.
    pub(super) output: ScriptOutput,
}

struct ScriptRun {
    progress: Progress,
    stage: Stage,
    /// Which the script waits to have answered.
    question: Option<Question>,
    wants_events: bool,
    /// When it began, or last waited for an answer.
    went_on_at: Duration,
    /// When it is stopped for good, once it has been asked to end.
    stop_due: Option<Duration>,
    /// As the script last heard.
    pointer: Option<Point>,
    /// The last key that it was given, if that is one of the view's.
    view_key: Option<(String, Command)>,
}

enum Progress {
    AwaitingWorld(SyncCell<Receiver<(CopyWithPast, Revision)>>),
    /// With the revision of the world that it began with.
    Running(ScriptHandle, Revision),
}

impl ScriptRunner {
    pub(crate) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Whether the keys and clicks on the world are the script's.
    pub(crate) fn is_listening(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.wants_events && run.stage.is_in_sight)
    }

    /// Whether it may be about to ask for them.
    pub(crate) fn is_starting(&self, now: Duration) -> bool {
        let is_undecided = |run: &&ScriptRun| !run.wants_events && run.question.is_none() && run.stage.is_in_sight;
        self.run.as_ref().filter(is_undecided).is_some_and(|run| now < run.went_on_at + TIME_TO_START)
    }

    pub(super) fn has_refused_a_change(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.stage.has_refused_a_change)
    }

    pub(super) fn question(&self) -> Option<&Question> {
        self.run.as_ref()?.question.as_ref()
    }

    pub(super) fn answer(&mut self, answer: Option<String>) {
        if let Some(run) = &mut self.run
            && run.question.take().is_some()
        {
            run.send(ScriptInput::Answer(answer));
        }
    }

    /// The dialog may have outlived the script that opened it.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn take_picked(&mut self, path: Option<String>) {
        if self.question().is_some_and(is_for_file_dialog) {
            self.answer(path);
        }
    }

    pub(super) fn pass_on(&mut self, event: String, command: Option<Command>) {
        let Some(run) = &mut self.run else { return };
        if let Some(command) = command.filter(|command| VIEW_COMMANDS.contains(command)) {
            run.view_key = Some((event.clone(), command));
        }
        run.send(ScriptInput::Event(event));
    }
}

/// The tools do nothing on a script's picture.
pub(super) fn note_press(
    action: On<PointerAction>,
    is_picture: OfActiveTab<Has<PreviewTab>>,
    mut runner: ResMut<ScriptRunner>,
) {
    if let Some(run) = &mut runner.run {
        run.stage.has_refused_a_change |= *is_picture && matches!(*action, PointerAction::Press(_));
    }
}

pub(super) fn is_for_file_dialog(question: &Question) -> bool {
    !matches!(question.kind, QuestionKind::Text | QuestionKind::Message)
}

pub(super) fn start(app: &mut World, script: KeptScript) {
    let active = tab::active(app);
    let runner = app.resource::<ScriptRunner>();
    if runner.is_running() {
        app.trigger(Notice::warning(format!("{} is still running", quoted(&runner.output.script.name))));
        return;
    } else if app.get::<PuzzleTab>(active).is_some() {
        app.trigger(Notice::done("Scripts are for the sandbox."));
        return;
    }
    let own = tab::shown_tab(app);
    tab::show(app, own);
    app.trigger(NoticeAction::Dismiss);
    let now = app.resource::<Time<Real>>().elapsed();
    let mut tab = app.get_mut::<Tab>(own).expect("it is a tab");
    tab.send(DocumentCommand::Pause);
    tab.send(DocumentCommand::CancelJump);
    let run = ScriptRun {
        progress: Progress::AwaitingWorld(SyncCell::new(tab.ask())),
        stage: Stage::over(own),
        question: None,
        wants_events: false,
        went_on_at: now,
        stop_due: None,
        pointer: None,
        view_key: None,
    };
    let id = app.resource::<Storage>().store.id_of_script(&script);
    let output = ScriptOutput { script, id, ..default() };
    app.insert_resource(ScriptRunner { run: Some(run), output });
}

/// A script that takes events gets a moment to tidy up.
pub(super) fn stop(app: &mut World) {
    let now = app.resource::<Time<Real>>().elapsed();
    app.resource_scope(|app, mut runner: Mut<ScriptRunner>| match &mut runner.run {
        Some(run) if run.wants_events && run.question.is_none() && run.stop_due.is_none() => {
            run.stop_due = Some(now + TIME_TO_TIDY_UP);
            run.send(ScriptInput::Interrupt);
        }
        _ => runner.end(app, Err(ScriptError::Stopped)),
    });
}

pub(super) fn keep_what_was_stopped(app: &mut World) {
    app.resource_scope(|app, mut runner: Mut<ScriptRunner>| {
        let Some(UnkeptOutcome { outcome, tab, began_at }) = runner.output.unkept.take() else { return };
        if app.resource::<Tabs>().contains(&tab) {
            tab::show(app, tab);
            runner.output.notice = ending::take_outcome(app, Stage::over(tab), outcome, began_at, &runner.output);
        }
    });
}

pub(super) fn attend(app: &mut World) {
    let runner = app.resource::<ScriptRunner>();
    if !runner.is_running() && runner.output.notice.is_none() {
        return;
    }
    app.resource_scope(|app, mut runner: Mut<ScriptRunner>| {
        let ScriptRunner { run, output } = &mut *runner;
        let Some(run) = run else { return ending::tell_when_settled(output, app) };
        if let Some(ending) = run.exchange(app, output) {
            runner.end(app, ending);
        }
        if runner.question().is_none() {
            app.write_message(StayAwake);
        }
    });
}

impl ScriptRunner {
    fn end(&mut self, app: &mut World, ending: Result<ScriptOutcome, ScriptError>) {
        let Some(ScriptRun { progress, stage, .. }) = self.run.take() else { return };
        let notice = match (ending, progress) {
            (Ok(outcome), Progress::Running(_, began_at)) if outcome.was_stopped => {
                let notice = self.output.note_failure(ScriptError::Stopped);
                let has_changes = outcome.layers.iter().any(|layer| layer.is_changed);
                self.output.status.clear();
                self.output.unkept = Some(UnkeptOutcome { outcome, tab: stage.own_tab, began_at });
                stage.close(app);
                Some(if has_changes { notice.offering("Keep what it did", ScriptAction::KeepResult) } else { notice })
            }
            (Ok(outcome), Progress::Running(_, began_at)) => {
                ending::take_outcome(app, stage, outcome, began_at, &self.output)
            }
            (ending, _) => {
                stage.close(app);
                let notice = self.output.note_failure(ending.err().unwrap_or(ScriptError::Stopped));
                (self.output.error.is_none() || !ending::is_editor_open(app)).then_some(notice)
            }
        };
        self.output.notice = notice;
    }
}

impl ScriptRun {
    fn send(&mut self, input: ScriptInput) {
        if let Progress::Running(handle, _) = &mut self.progress {
            handle.send(input);
        }
    }

    /// Gives the script's ending, if it has come to one.
    fn exchange(&mut self, app: &mut World, output: &mut ScriptOutput) -> Option<Result<ScriptOutcome, ScriptError>> {
        let now = app.resource::<Time<Real>>().elapsed();
        if self.question.is_some() {
            self.went_on_at = now;
        }
        let is_overdue = self.stop_due.is_some_and(|due| now > due);
        if is_overdue || !app.resource::<Tabs>().contains(&self.stage.own_tab) {
            return Some(Err(ScriptError::Stopped));
        }
        let news = match &mut self.progress {
            Progress::Running(handle, _) => handle.take_news(),
            Progress::AwaitingWorld(answer) => match answer.get().try_recv() {
                Ok((world, revision)) => {
                    let request = request_for(app, &output.script, world);
                    let handle = ScriptHandle::new(app.resource::<FrameBudget>().threading, request);
                    self.progress = Progress::Running(handle, revision);
                    ScriptNews::default()
                }
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return Some(Err(ScriptError::Stopped)),
            },
        };
        keep_last_printed(&mut output.printed, &news.printed);
        if let Some(status) = news.status {
            output.status = status;
            output.is_complaint = news.is_complaint;
        }
        if news.ending.is_some() {
            return news.ending;
        }
        self.stage.show(app, news.picture);
        self.wants_events = news.is_listening.unwrap_or(self.wants_events);
        if let Some((_, command)) = self.view_key.take_if(|(event, _)| news.handed_back.as_ref() == Some(event)) {
            app.resource::<Actions>().send(command);
        }
        if let Some(question) = news.question {
            #[cfg(not(target_arch = "wasm32"))]
            if is_for_file_dialog(&question) {
                app.write_message(crate::files::PlatformRequest::PickForScript(question.clone()));
            }
            self.question = Some(question);
        }
        let over_world = app.resource::<Pointer>().over_world.filter(|_| self.stage.is_in_sight);
        let pointer = over_world.map(|position| app.resource::<GridCamera>().cell_at(position));
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            self.send(ScriptInput::Pointer(pointer));
        }
        None
    }
}

fn request_for(app: &mut World, script: &KeptScript, CopyWithPast { copy, past }: CopyWithPast) -> ScriptRequest {
    let seed = app.resource_mut::<RandomSource>().number().into();
    let clipboard = app.get_resource_mut::<EguiClipboard>().and_then(|mut clipboard| clipboard.get_text());
    let preferences = app.resource::<Preferences>();
    let view = app.resource::<GridCamera>();
    let size = view.free_area.map_or(view.size, |free| free.size());
    let magnification = (view.viewpoint.zoom().round() as i32).clamp(ScriptCamera::FURTHEST, ScriptCamera::CLOSEST);
    let start = ScriptStart {
        name: script.name.clone(),
        folder: script.folder.as_ref().map(Into::into),
        lasting_folder: None,
        rights: app.resource::<ScriptRights>().0.clone(),
        reset_point: past.map(|past| *past).filter(|past| past.generation < copy.pattern.generation),
        selection: copy.selection.as_ref().map(|selection| selection.bounds()),
        world: copy.pattern,
        camera: ScriptCamera { centre: view.middle_cell(), magnification, size: size.as_uvec2().into() },
        clipboard: clipboard.unwrap_or_default(),
        resolver: app.resource::<Storage>().resolver(preferences),
        memory: preferences.engine_settings().memory,
        seed,
    };
    ScriptRequest { start, source: script.text.clone() }
}
