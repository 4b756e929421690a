//! Turns the world on the screen into a puzzle. The world itself stays as it is.

use bevy::prelude::*;
use lifescope_core::geometry::Rect;
use lifescope_host::job::{MadePuzzle, MakePuzzle};
use lifescope_host::owner::{DocumentEdit, SelectionRequest};
use lifescope_puzzle::PuzzleKey;
use lifescope_puzzle::making::Draft;
use lifescope_world::document::{DocumentCopy, DocumentId};
use lifescope_world::store::{PuzzleFile, PuzzleMaking};

use super::actions::{DraftArea, MakerAction, PuzzleAction, PuzzleRead};
use super::progress::{self, Standing};
use crate::FrameStage;
use crate::editing::{EditAction, EditingTool, ToolState};
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::notice::Notice;
use crate::panel::{OpenPanel, Panel, PanelAction};
use crate::storage::{Storage, milliseconds_since_1970};
use crate::tab::{self, ActiveTabMut, DocumentOrigin, OfActiveTab, OpenDocument, PuzzleTab, Tab, TargetTab};

/// Around the world's cells, in the first area for building.
const MARGIN: i128 = 2;
const LARGEST_FIRST_BUDGET: f64 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act)
        .add_observer(keep_made)
        .add_observer(|_: On<EditPuzzle>, mut commands: Commands| commands.queue(edit))
        .add_systems(Update, follow_world.in_set(FrameStage::React));
}

/// On the tab whose world it is made from.
#[derive(Component)]
pub(crate) struct PuzzleMaker {
    pub(super) draft: Draft,
    /// The area that the next selection becomes.
    pub(super) marking: Option<DraftArea>,
    document: DocumentId,
    /// What was last made from this draft.
    made: Option<PuzzleKey>,
    /// The draft as a stored puzzle has it, if it came from one.
    reopened: Option<Draft>,
}

impl PuzzleMaker {
    /// Only words that are stored nowhere else are worth making the world the person's own for.
    fn draft_to_keep(&self) -> Option<&Draft> {
        let Draft { name, story, hints, .. } = &self.draft;
        let has_words = [name, story, hints].iter().any(|words| !words.is_empty());
        (has_words && self.reopened.as_ref() != Some(&self.draft)).then_some(&self.draft)
    }
}

#[derive(Event, Clone)]
struct PuzzleMade {
    tab: Entity,
    made: MadePuzzle,
    draft: Draft,
}

/// Goes from a puzzle of the person's own to its form.
#[derive(Event, Clone, Copy)]
pub(super) struct EditPuzzle;

/// On a tab whose world is still opening.
#[derive(Component)]
struct ReopenedDraft {
    draft: Draft,
    made: PuzzleKey,
}

fn edit(app: &mut World) {
    let active = tab::active(app);
    let Some(PuzzleTab { key: Some(key), puzzle }) = app.get::<PuzzleTab>(active) else { return };
    let (key, puzzle) = (key.clone(), puzzle.clone());
    let own = tab::shown_tab(app);
    let is_form_at_hand = app.get::<PuzzleMaker>(own).is_some_and(|maker| maker.made.as_ref() == Some(&key));
    let kept = app.resource::<Storage>().store.puzzle(&key).and_then(|progress| progress.file.as_ref()?.making.clone());
    app.trigger(PuzzleAction::Leave);
    app.flush();
    if let Some(PuzzleMaking { draft, taken_away }) = kept.filter(|_| !is_form_at_hand).map(|kept| *kept)
        && let Ok(world) = puzzle.world_with(&taken_away, None)
    {
        // Its origin is one that leaves the panel open.
        app.trigger(OpenDocument { place: TargetTab::NewTab, ..OpenDocument::pattern(world, DocumentOrigin::Soup) });
        app.flush();
        let opened = tab::active(app);
        app.entity_mut(opened).insert(ReopenedDraft { draft, made: key });
    }
    app.trigger(PanelAction::Open(Panel::MakePuzzle));
}

fn kept_draft(tab: &Tab, document: DocumentId) -> Option<&Draft> {
    tab.drafts(document)?.puzzle.as_deref()
}

/// Begins a draft when the panel opens, keeps it with the world, and takes areas from selections.
fn follow_world(
    active: OfActiveTab<(&mut Tab, Option<&mut PuzzleMaker>, Has<PuzzleTab>)>,
    reopened: OfActiveTab<Option<&ReopenedDraft>>,
    panel: Res<OpenPanel>,
    tools: Res<ToolState>,
    mut commands: Commands,
) {
    let (mut tab, maker, is_puzzle) = active.into_inner();
    if **panel != Some(Panel::MakePuzzle) || is_puzzle {
        return;
    }
    let view = tab.view();
    let document = view.revision.document;
    if let Some(ReopenedDraft { draft, made }) = *reopened {
        if tab.is_current() {
            let reopened = Some(draft.clone());
            let maker =
                PuzzleMaker { draft: draft.clone(), marking: None, document, made: Some(made.clone()), reopened };
            commands.entity(tab.entity).insert(maker).remove::<ReopenedDraft>();
        }
        return;
    }
    let selected = view.selection.as_ref().map(|selection| selection.bounds());
    let Some(mut maker) = maker.filter(|maker| maker.document == document) else {
        let build = selected.or(view.bounds.map(|bounds| bounds.grown(MARGIN))).unwrap_or(Rect::centred(8, 8));
        let mut draft = Draft::new(build);
        // All of its cells are then taken away, and must be within the budget to prove the puzzle.
        if selected.is_none() && view.bounds.is_some() {
            draft.budget = view.population.to_f64().min(LARGEST_FIRST_BUDGET) as u32;
        }
        let draft = kept_draft(&tab, document).cloned().unwrap_or(draft);
        commands.entity(tab.entity).insert(PuzzleMaker { draft, marking: None, document, made: None, reopened: None });
        return;
    };
    if kept_draft(&tab, document) != maker.draft_to_keep() {
        tab.drafts_mut(document).puzzle = maker.draft_to_keep().cloned().map(Box::new);
    }
    if let Some((area, selected)) = maker.marking.zip(selected).filter(|_| tab.is_current() && !tools.is_in_use()) {
        match area {
            DraftArea::Build => {
                maker.draft.build = selected;
                maker.draft.clears_build = true;
            }
            DraftArea::Goal => maker.draft.area = Some(selected),
        }
        maker.marking = None;
        tab.send(DocumentEdit::Select(SelectionRequest::Nothing));
        commands.trigger(EditAction::ChooseTool(EditingTool::Pencil));
    }
}

fn act(
    action: On<MakerAction>,
    mut tab: ActiveTabMut,
    mut maker: OfActiveTab<&mut PuzzleMaker>,
    mut jobs: ResMut<Jobs>,
    mut commands: Commands,
) {
    match *action {
        MakerAction::Mark(area) => {
            maker.marking = Some(area);
            tab.send(DocumentEdit::Select(SelectionRequest::Nothing));
            commands.trigger(EditAction::ChooseTool(EditingTool::Select));
        }
        MakerAction::Prove => {
            let draft = maker.draft.clone();
            let entity = tab.entity;
            jobs.start_on(&mut tab, JobKind::MakePuzzle, move |copy: DocumentCopy| {
                let job = MakePuzzle { world: copy.pattern, draft: draft.clone() };
                JobStep::job(job, move |made| PuzzleMade { tab: entity, made, draft })
            });
        }
    }
}

/// The cells that were taken away are the first attempt. If they solve it, it is proved at once.
fn keep_made(
    event: On<PuzzleMade>,
    mut makers: Query<&mut PuzzleMaker>,
    mut storage: ResMut<Storage>,
    mut commands: Commands,
) {
    let MadePuzzle { keyed, taken_away } = event.made.clone();
    let making = Some(Box::new(PuzzleMaking { draft: event.draft.clone(), taken_away: taken_away.clone() }));
    let file = match PuzzleFile::of(&keyed.puzzle, milliseconds_since_1970()) {
        Ok(file) => PuzzleFile { is_own: true, making, ..file },
        Err(error) => return commands.trigger(Notice::warning(error)),
    };
    let store = &mut storage.store;
    // A version that was never solved makes way for the next.
    if let Ok(mut maker) = makers.get_mut(event.tab)
        && let Some(earlier) = maker.made.replace(keyed.key.clone())
        && earlier != keyed.key
        && Standing::of(&earlier, store) == Standing::New
    {
        store.keep_puzzle(earlier, None);
    }
    progress::update(store, &keyed.key, |progress| {
        progress.file = Some(file);
        if progress.attempt.is_empty() && keyed.puzzle.score(&taken_away).is_ok() {
            progress.attempt = taken_away;
        }
    });
    commands.trigger(PuzzleRead::of(keyed));
}
