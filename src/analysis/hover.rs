//! Names the object under a resting pointer.

use std::time::Duration;

use bevy::prelude::*;
use lifescope_analysis::IdentifiedObject;
use lifescope_core::geometry::Point;
use lifescope_host::owner::DocumentCommand;
use lifescope_world::document::Revision;

use super::results::AnalysisResults;
use crate::preferences::Preferences;
use crate::tab::{ActiveTab, DocumentOpened, NextViewRequest, ObjectNamed, OfActiveTab, PuzzleTab, Tab, TabShown};
use crate::view::{GridCamera, Pointer};
use crate::{FrameStage, WakeIn};

/// How long the pointer rests before the object under it is named, and how often that is looked at again.
const REST: Duration = Duration::from_millis(450);
const REFRESH: Duration = Duration::from_millis(80);
/// In points. A pointer that moves less is still resting.
const TREMBLE: f32 = 4.0;
/// Further out than this many points a cell, the pointer cannot single out an object.
const SMALLEST_POINTABLE_CELL: f64 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HoveredObject>()
        .add_observer(take_name)
        .add_observer(|_: On<DocumentOpened>, mut hovered: ResMut<HoveredObject>| *hovered = default())
        .add_observer(|_: On<TabShown>, mut hovered: ResMut<HoveredObject>| *hovered = default())
        .add_systems(Update, (ask_for_name.in_set(FrameStage::Ask), wake_to_ask.in_set(FrameStage::React)));
}

#[derive(Resource, Default)]
pub(crate) struct HoveredObject {
    pub(super) object: Option<IdentifiedObject>,
    rest: Option<PointerRest>,
    asked: Option<NameRequest>,
}

#[derive(Clone, Copy)]
struct PointerRest {
    position: Vec2,
    /// When to ask what is there next.
    due: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum NameRequest {
    Pending(Point),
    Answered(Point, Revision),
}

fn ask_for_name(
    time: Res<Time<Real>>,
    camera: Res<GridCamera>,
    pointer: Res<Pointer>,
    preferences: Res<Preferences>,
    wanted: Res<NextViewRequest>,
    active: OfActiveTab<(&mut Tab, &AnalysisResults, Has<PuzzleTab>)>,
    mut hovered: ResMut<HoveredObject>,
) {
    let (mut tab, results, is_puzzle) = active.into_inner();
    let now = time.elapsed();
    let is_free =
        !tab.is_held() && wanted.ghost.is_none() && !results.explains && preferences.names_on_hover && !is_puzzle;
    let position = pointer.over_world.filter(|_| is_free && camera.viewpoint.scale() >= SMALLEST_POINTABLE_CELL);
    let is_unchanged = match (position, hovered.rest) {
        (Some(position), Some(rest)) => position.distance(rest.position) <= TREMBLE,
        (None, None) => true,
        (Some(_), None) | (None, Some(_)) => false,
    };
    if !is_unchanged {
        *hovered =
            HoveredObject { rest: position.map(|position| PointerRest { position, due: now + REST }), ..default() };
    }
    let Some(rest) = hovered.rest else { return };
    let cell = camera.cell_at(rest.position);
    let is_known = hovered.asked == Some(NameRequest::Answered(cell, tab.view().revision));
    if !is_known && now >= rest.due && !matches!(hovered.asked, Some(NameRequest::Pending(_))) {
        hovered.rest = Some(PointerRest { due: now + REFRESH, ..rest });
        hovered.asked = Some(NameRequest::Pending(cell));
        tab.send(DocumentCommand::NameObject(cell));
    }
}

fn wake_to_ask(
    time: Res<Time<Real>>,
    camera: Res<GridCamera>,
    tab: ActiveTab,
    hovered: Res<HoveredObject>,
    mut alarms: MessageWriter<WakeIn>,
) {
    let Some(rest) = hovered.rest else { return };
    let is_to_ask = match hovered.asked {
        Some(NameRequest::Pending(_)) => false,
        asked => asked != Some(NameRequest::Answered(camera.cell_at(rest.position), tab.view().revision)),
    };
    if is_to_ask {
        alarms.write(WakeIn(rest.due.saturating_sub(time.elapsed())));
    }
}

fn take_name(named: On<ObjectNamed>, mut hovered: ResMut<HoveredObject>) {
    if hovered.asked == Some(NameRequest::Pending(named.cell)) {
        hovered.object = named.object.clone();
        hovered.asked = Some(NameRequest::Answered(named.cell, named.revision));
    }
}
