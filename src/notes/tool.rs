//! Adds, drags, changes and deletes labels, arrows and outlines.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use glam::DVec2;
use lifescope_analysis::Kind;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::notes::{Annotation, AnnotationKind, Position, Velocity, ZoomRange};
use lifescope_host::job::{FindNearestObject, WantedObject};
use lifescope_host::owner::DocumentEdit;
use lifescope_world::document::{DocumentCopy, NoteEdit};

use super::actions::AnnotationAction;
use super::dialogs::NoteDialog;
use super::editor::{AnnotationDrag, AnnotationEditor, Grip};
use super::marks::{MOST_HANDLES, ShownNotes};
use crate::FrameStage;
use crate::action::Action;
use crate::editing::{NoteTool, PointerAction, ToolState};
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::notice::Notice;
use crate::preferences::Preferences;
use crate::tab::{ActiveTab, ActiveTabMut, DocumentOpened, LockedTab, OfActiveTab, TabShown};
use crate::view::{GridCamera, Pointer};

/// In points.
const REACH: f32 = 8.0;
const REACH_OF_FINGER: f32 = 20.0;
/// In cells from an annotation.
const FURTHEST_SHIP: i128 = 64;
/// In points a cell. LifeViewer knows no others.
const VIEWER_ZOOMS: ZoomRange = ZoomRange { furthest: 1.0 / 32.0, closest: 64.0 };

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AnnotationEditor>()
        .add_observer(|action: On<PointerAction>, mut handler: AnnotationHandler| handler.point(*action))
        .add_observer(|action: On<AnnotationAction>, mut handler: AnnotationHandler| {
            handler.act(action.event().clone())
        })
        .add_observer(|_: On<DocumentOpened>, mut editor: ResMut<AnnotationEditor>| *editor = default())
        .add_observer(|_: On<TabShown>, mut editor: ResMut<AnnotationEditor>| *editor = default())
        .add_systems(Update, forget_what_is_gone.in_set(FrameStage::React));
}

#[derive(SystemParam)]
struct AnnotationHandler<'w, 's> {
    editor: ResMut<'w, AnnotationEditor>,
    tab: ActiveTabMut<'w, 's>,
    is_locked: OfActiveTab<'w, 's, Has<LockedTab>>,
    tools: Res<'w, ToolState>,
    camera: Res<'w, GridCamera>,
    pointer: Res<'w, Pointer>,
    shown: Res<'w, ShownNotes>,
    dialog: ResMut<'w, NoteDialog>,
    jobs: ResMut<'w, Jobs>,
    preferences: ResMut<'w, Preferences>,
}

impl AnnotationHandler<'_, '_> {
    fn point(&mut self, action: PointerAction) {
        let Some(tool) = self.tools.note_tool().filter(|_| !*self.is_locked) else { return };
        match action {
            PointerAction::Press(cell) => self.press(cell, tool),
            PointerAction::DragTo(cell) => self.drag_to(cell),
            PointerAction::Release => match self.editor.drag.take() {
                Some(AnnotationDrag { grip: Grip::New(NoteTool::Label), from, .. }) => {
                    let label =
                        self.new_annotation(AnnotationKind::Label(String::new()), vec![Position::middle_of(from)]);
                    *self.dialog = NoteDialog::for_label(None, label);
                }
                Some(AnnotationDrag { result: Some(result), .. }) => self.set_chosen(Some(result)),
                _ => {}
            },
            PointerAction::DoubleClick(_) => self.act(AnnotationAction::AskText),
            PointerAction::Tap(_) => {}
        }
    }

    fn press(&mut self, cell: Point, tool: NoteTool) {
        self.preferences.shows_notes = true;
        let view = self.tab.view();
        let notes = &view.description.notes;
        let viewpoint = self.camera.viewpoint;
        let place = viewpoint.offset_of_position(Position::middle_of(cell));
        // Only the cell is known, and not where in it the pointer is.
        let reach = (0.75 * viewpoint.scale() as f32).max(if self.pointer.is_finger { REACH_OF_FINGER } else { REACH });

        let with_handles = self.editor.chosen.iter().filter(|chosen| (2..=MOST_HANDLES).contains(&chosen.points.len()));
        let handle = with_handles.flat_map(|chosen| chosen.points.iter().map(move |&point| (chosen, point))).find(
            |&(chosen, point)| {
                viewpoint.offset_of_position(notes.position_at(chosen, point, view.generation)).distance(place)
                    <= reach.into()
            },
        );
        let distances =
            self.shown.placed.iter().rev().map(|note| (note.index, note.figure.distance_to(place.as_vec2())));
        let nearest =
            distances.filter(|&(_, distance)| distance <= reach).min_by(|one, other| one.1.total_cmp(&other.1));
        let grip = if let Some((_, point)) = handle {
            Grip::Point(point)
        } else if let Some(hit) = nearest.and_then(|(index, _)| notes.annotations.get(index)) {
            self.editor.chosen = Some(hit.clone());
            Grip::Whole
        } else {
            self.editor.chosen = None;
            Grip::New(tool)
        };
        self.editor.drag = Some(AnnotationDrag { from: cell, grip, result: None });
    }

    fn drag_to(&mut self, cell: Point) {
        let Some(&AnnotationDrag { from, grip, .. }) = self.editor.drag.as_ref() else { return };
        let chosen = self.editor.chosen.as_ref();
        let result = match grip {
            _ if cell == from => None,
            Grip::New(NoteTool::Label) => None,
            Grip::New(NoteTool::Arrow) => {
                Some(self.new_annotation(AnnotationKind::Arrow, [from, cell].map(Position::middle_of).into()))
            }
            Grip::New(NoteTool::Outline) => {
                Some(self.new_annotation(AnnotationKind::Outline, corners(Rect::spanning(from, cell))))
            }
            Grip::Whole => chosen.map(|chosen| chosen.with_points(|point| point.moved(cell - from))),
            Grip::Point(held) => chosen
                .map(|chosen| chosen.with_points(|point| if point == held { point.moved(cell - from) } else { point })),
        };
        self.editor.drag = Some(AnnotationDrag { from, grip, result });
    }

    /// It shows from well out to well in from the present zoom.
    fn new_annotation(&self, kind: AnnotationKind, points: Vec<Position>) -> Annotation {
        let zoom = self.camera.viewpoint.rounded_scale().min(VIEWER_ZOOMS.closest);
        let mut range = ZoomRange { furthest: zoom / 16.0, closest: zoom * 16.0 };
        if (2.0 * VIEWER_ZOOMS.furthest..=VIEWER_ZOOMS.closest / 2.0).contains(&zoom) {
            range.furthest = range.furthest.max(VIEWER_ZOOMS.furthest);
            range.closest = range.closest.min(VIEWER_ZOOMS.closest);
        }
        let mut annotation = Annotation::new(kind, points, zoom);
        annotation.style.zoom_range = Some(range);
        annotation
    }

    fn act(&mut self, action: AnnotationAction) {
        let chosen = self.editor.chosen.clone();
        match (action, chosen) {
            (AnnotationAction::Set { old, new }, _) => {
                self.editor.chosen = old.map(|old| *old);
                self.set_chosen(Some(*new));
            }
            (AnnotationAction::LetGo, _) => *self.editor = default(),
            (_, None) => {}
            (AnnotationAction::AskText, Some(chosen)) => {
                *self.dialog = NoteDialog::for_label(Some(chosen.clone()), chosen)
            }
            (AnnotationAction::SetColour(colour), Some(mut chosen)) => {
                chosen.style.colour = colour;
                self.set_chosen(Some(chosen));
            }
            (AnnotationAction::Nudge(way), Some(chosen)) => {
                let step = way.as_dvec2() * (4.0 / self.camera.viewpoint.scale()).max(1.0).round();
                self.set_chosen(Some(chosen.with_points(|point| point.plus(step))));
            }
            (AnnotationAction::Follow, Some(chosen)) if chosen.style.velocity != Velocity::STILL => {
                self.act(AnnotationAction::SetVelocity(Velocity::STILL));
            }
            (AnnotationAction::Follow, Some(chosen)) => self.look_for_ship(chosen),
            (AnnotationAction::SetVelocity(velocity), Some(chosen)) => {
                let view = self.tab.view();
                let mut seen = view.description.notes.seen_at(&chosen, view.generation);
                seen.style.velocity = velocity;
                let kept = view.description.notes.as_kept(&seen, view.generation);
                self.set_chosen(Some(kept));
            }
            (AnnotationAction::Delete, Some(_)) => self.set_chosen(None),
        }
    }

    fn look_for_ship(&mut self, chosen: Annotation) {
        self.jobs.start_on(&mut self.tab, JobKind::Follow, move |copy: DocumentCopy| {
            let pattern = copy.pattern;
            let cell =
                pattern.description.notes.position_at(&chosen, chosen.anchor(), pattern.generation).nearest_cell();
            let area = Rect::spanning(cell, cell).grown(FURTHEST_SHIP);
            JobStep::job(FindNearestObject { pattern, area, wanted: WantedObject::Spaceship }, |object| -> Action {
                match object.map(|object| object.identity.kind) {
                    Some(Kind::Spaceship { period, dx, dy }) => {
                        AnnotationAction::SetVelocity(Velocity::new(Point::new(dx, dy), period.into())).into()
                    }
                    _ => Notice::warning("there is no spaceship near it to follow; move it closer to one").into(),
                }
            })
        });
    }

    /// Adds it if none is chosen. With `None`, deletes the chosen one.
    fn set_chosen(&mut self, new: Option<Annotation>) {
        let old = std::mem::replace(&mut self.editor.chosen, new.clone());
        self.tab.send(DocumentEdit::EditNotes(Box::new(NoteEdit::Annotation { old, new })));
    }
}

/// Along the outer sides of its cells, and back to the first.
fn corners(area: Rect) -> Vec<Position> {
    let first = area.corner();
    let end = area.end();
    let cells = [first, Point::new(end.x, first.y), end, Point::new(first.x, end.y), first];
    cells.map(|cell| Position::middle_of(cell).plus(DVec2::splat(-0.5))).into()
}

/// Undo may take the chosen annotation away, and another tool ends the work on it.
fn forget_what_is_gone(tab: ActiveTab, tools: Res<ToolState>, mut editor: ResMut<AnnotationEditor>) {
    let is_gone = |chosen: &Annotation| tab.is_current() && !tab.view().description.notes.annotations.contains(chosen);
    if editor.is_in_use() && (tools.note_tool().is_none() || editor.chosen.as_ref().is_some_and(is_gone)) {
        *editor = default();
    }
}
