//! The tools, the stamp, the selection, and undo.

mod aim;
mod bars;
#[cfg(test)]
mod building_tests;
mod fitting;
mod gestures;
mod held_part;
mod live_outcome;
mod marks;
mod outcome_display;
mod palette;
#[cfg(test)]
mod part_tests;
mod placement_list;
mod preview;
mod route_marks;
#[cfg(test)]
mod tests;
mod tool_state;
mod tool_strip;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::rule::{Edges, Rule};
use lifescope_core::soup::Soup;
use lifescope_host::job::{CopySelection, StampAsPattern};
use lifescope_host::owner::{
    DocumentCommand, DocumentContents, DocumentEdit, DocumentView, ReportedChange, SelectionRequest, StampChange,
};
use lifescope_world::document::{Brush, DrawingSymmetry, PasteMode, SelectionEdit, TurnOrFlip};

pub(super) use self::bars::bar;
pub(crate) use self::fitting::PlacementSearchAction;
pub(super) use self::marks::marks;
pub(super) use self::outcome_display::{card as verdict_card, marks as outcome_marks};
pub(super) use self::route_marks::marks as route_marks;
use self::tool_state::is_too_far_to_draw;
pub(crate) use self::tool_state::{EditingTool, NoteTool, PointerPurpose, ToolState};
pub(super) use self::tool_strip::strip;
use super::jobs::{JobKind, JobStep, Jobs};
use super::notice::{Notice, NoticeAction};
use super::rng::RandomSource;
use super::rules::RuleAction;
use super::tab::{
    ActiveTab, ActiveTabMut, CameraFraming, DocumentChanged, DocumentOpened, DocumentOrigin, OpenDocument, TabShown,
};
use super::view::{GridCamera, ViewAction};

const SCROLL_STEP: f32 = 64.0;
/// In doublings of a point a cell.
const DRAWING_ZOOM: f64 = 3.5;
const FILL_PERCENT: u8 = 35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ToolState>()
        .add_observer(|action: On<EditAction>, mut handler: EditActionHandler| handler.act(action.event().clone()))
        .add_observer(gestures::act)
        .add_observer(offer_rule_again)
        .add_observer(put_down_stamp)
        .add_observer(forget_gesture)
        .add_plugins((fitting::plugin, held_part::plugin, live_outcome::plugin, preview::plugin));
}

#[derive(Event, Clone, Debug)]
pub(crate) enum EditAction {
    ChooseTool(EditingTool),
    ChooseState(u8),
    /// Its axes pass through the middle of the view.
    ChooseSymmetry(DrawingSymmetry),
    ChoosePasteMode(PasteMode),
    /// Ends the first of these that there is: a drag, the stamp, the selection.
    LetGo,
    SelectAll,
    Selection(SelectionEdit),
    /// Moves the stamp, or else the selection, or else the view.
    Nudge(IVec2),
    FillSelection,
    Duplicate,
    PickUp(Arc<Pattern>),
    /// Brings the middle of the stamp to this cell.
    CarryTo(Point),
    /// Lets go of the stamp.
    PutDown,
    /// Turns or flips the stamp, or else the selection.
    Turn(TurnOrFlip),
    /// Runs the stamp, or else the selection, for a generation.
    Advance,
    /// Places the stamp where it is shown.
    Place,
    /// Says why a drawing tool pans, if it does.
    ExplainPanning,
    ZoomToDraw,
    OpenStamp,
    ClearWorld,
    Undo,
    Redo,
}

/// The tool or the stamp goes down on a cell, moves to another, and lifts.
#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum PointerAction {
    Press(Point),
    DragTo(Point),
    Release,
    DoubleClick(Point),
    /// By a finger: it brings the stamp there, or places one that is there.
    Tap(Point),
}

#[derive(SystemParam)]
struct EditActionHandler<'w, 's> {
    tab: ActiveTabMut<'w, 's>,
    tools: ResMut<'w, ToolState>,
    camera: Res<'w, GridCamera>,
    jobs: ResMut<'w, Jobs>,
    random: ResMut<'w, RandomSource>,
    commands: Commands<'w, 's>,
}

impl EditActionHandler<'_, '_> {
    fn act(&mut self, action: EditAction) {
        let tab = &mut self.tab;
        let tools = &mut self.tools;
        match action {
            EditAction::ChooseTool(tool) => {
                tools.tool = tool;
                tools.stamp = None;
                tools.gesture = None;
                if !matches!(tool, EditingTool::Select | EditingTool::Lasso | EditingTool::Pan) {
                    tab.send(DocumentEdit::Select(SelectionRequest::Nothing));
                }
            }
            EditAction::ChooseState(state) => {
                tools.brush.state = state;
                if matches!(tools.tool, EditingTool::Eraser | EditingTool::Picker) {
                    tools.tool = EditingTool::Pencil;
                }
            }
            EditAction::ChooseSymmetry(symmetry) => {
                tools.brush = Brush { symmetry, centre: self.camera.middle_cell(), ..tools.brush };
            }
            EditAction::ChoosePasteMode(mode) => tools.paste_mode = mode,
            EditAction::LetGo => {
                if tools.gesture.is_some() {
                    tools.gesture = None;
                } else if tools.stamp.is_some() {
                    tools.stamp = None;
                } else {
                    tab.send(DocumentEdit::Select(SelectionRequest::Nothing));
                }
            }
            EditAction::SelectAll => {
                tools.tool = EditingTool::Select;
                tools.stamp = None;
                tab.send(DocumentEdit::Select(SelectionRequest::All));
            }
            EditAction::Selection(edit) => tab.send(DocumentEdit::ChangeSelected(edit)),
            EditAction::Nudge(way) if tab.view().selection.is_none() && tools.stamp.is_none() => {
                self.commands.trigger(ViewAction::Scroll(SCROLL_STEP * way.as_vec2()));
            }
            // By a cell, or from afar by a point.
            EditAction::Nudge(way) => {
                let step = (way.as_dvec2() * (1.0 / self.camera.viewpoint.scale()).max(1.0)).round();
                let step = tab.view().rule.nearest_move(Point::new(step.x as i128, step.y as i128));
                if tools.stamp.is_some() {
                    let cell = tools.aim.cell().map_or(self.camera.middle_cell(), |cell| cell + step);
                    tools.carry_to(cell);
                    if !self.camera.is_free(cell) {
                        self.commands.trigger(ViewAction::CentreOn(cell));
                    }
                } else {
                    tab.send(DocumentEdit::ChangeSelected(SelectionEdit::Move(step)));
                }
            }
            EditAction::FillSelection => {
                let soup = Soup { percent: FILL_PERCENT, seed: self.random.seed() };
                tab.send(DocumentEdit::ChangeSelected(SelectionEdit::Fill(soup)));
            }
            EditAction::Duplicate => self.jobs.start_on(tab, JobKind::Duplicate, |copy| {
                JobStep::job(CopySelection { copy }, |pattern| EditAction::PickUp(Arc::new(pattern)))
            }),
            EditAction::PickUp(pattern) => {
                tab.send(DocumentEdit::Select(SelectionRequest::Nothing));
                self.commands.trigger(NoticeAction::Dismiss);
                offer_rule(&pattern.rule, tab.view(), &mut self.commands);
                tools.pick_up(pattern);
                tools.gesture = None;
                tools.choices = None;
                tools.aim = default();
            }
            EditAction::CarryTo(cell) => tools.carry_to(cell),
            EditAction::PutDown => {
                tools.stamp = None;
                tools.gesture = None;
            }
            EditAction::Turn(turn) => self.change(StampChange::Turn(turn), SelectionEdit::Turn(turn)),
            EditAction::Advance => self.change(StampChange::Advance, SelectionEdit::AdvanceInside),
            EditAction::Place => {
                if let Some(cell) = tools.aim.cell() {
                    tools.place(tab, cell);
                }
            }
            EditAction::ExplainPanning if tools.tool == EditingTool::Pan || tools.knows_why_it_pans => {}
            EditAction::ExplainPanning => {
                tools.knows_why_it_pans = true;
                let notice = Notice::done("From this far out, dragging moves the view.")
                    .offering("Zoom in", EditAction::ZoomToDraw);
                self.commands.trigger(notice.lasting_while(|app| is_too_far_to_draw(app.resource())));
            }
            EditAction::ZoomToDraw if is_too_far_to_draw(&self.camera) => {
                let doublings = (DRAWING_ZOOM - self.camera.viewpoint.zoom()) as f32;
                self.commands.trigger(ViewAction::Zoom { doublings, about: None });
            }
            EditAction::ZoomToDraw => {}
            EditAction::OpenStamp => {
                if let Some(held) = tools.stamp.clone() {
                    let job = StampAsPattern { held, rule: tab.view().rule.clone() };
                    self.jobs.start(
                        JobKind::Open,
                        JobStep::job(job, |pattern| OpenDocument::pattern(pattern, DocumentOrigin::Copy)),
                    );
                }
            }
            EditAction::ClearWorld => {
                self.commands.trigger(OpenDocument::made(DocumentContents::Empty, CameraFraming::Stay));
                self.act(EditAction::ZoomToDraw);
            }
            EditAction::Undo => tab.send(DocumentCommand::Undo),
            EditAction::Redo => tab.send(DocumentCommand::Redo),
        }
    }

    fn change(&mut self, of_stamp: StampChange, of_selection: SelectionEdit) {
        self.tools.choices = None;
        self.tools.aim.is_placed = false;
        match &mut self.tools.stamp {
            Some(stamp) => stamp.changes.push(of_stamp),
            None => self.tab.send(DocumentEdit::ChangeSelected(of_selection)),
        }
    }
}

fn offer_rule(of_stamp: &Rule, view: &DocumentView, commands: &mut Commands) {
    let rule = of_stamp.with_edges(view.rule.edges());
    if rule != view.rule {
        let name = rule.name().map_or_else(|| rule.with_edges(Edges::NONE).to_string(), str::to_owned);
        let notice = Notice::done(format!("This pattern is made for another rule: {name:.40}."));
        let is_in_hand = |app: &World| app.resource::<ToolState>().stamp.is_some();
        // Another rule may wreck what the world holds.
        let notice = if view.bounds.is_some() {
            notice.offering("Open it", EditAction::OpenStamp).also_offering("Switch", RuleAction::Set(rule))
        } else {
            notice.offering("Switch", RuleAction::Set(rule))
        };
        commands.trigger(notice.lasting_while(is_in_hand));
    }
}

fn offer_rule_again(changed: On<DocumentChanged>, tab: ActiveTab, tools: Res<ToolState>, mut commands: Commands) {
    if changed.entity == tab.entity
        && matches!(changed.change, ReportedChange::Placed { .. })
        && let Some(stamp) = &tools.stamp
    {
        offer_rule(&stamp.pattern.rule, tab.view(), &mut commands);
    }
}

fn forget_gesture(_: On<TabShown>, mut tools: ResMut<ToolState>) {
    tools.gesture = None;
    tools.pending_cells.clear();
}

fn put_down_stamp(opened: On<DocumentOpened>, mut tools: ResMut<ToolState>) {
    if !matches!(opened.origin, DocumentOrigin::Empty | DocumentOrigin::Soup | DocumentOrigin::Retraced) {
        tools.stamp = None;
    }
}
