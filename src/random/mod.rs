//! Random worlds.

mod panel;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use lifescope_core::geometry::Rect;
use lifescope_core::rule::Edges;
use lifescope_core::soup::Soup;
use lifescope_host::owner::DocumentContents;
use lifescope_world::document::{DrawingSymmetry, LARGEST_SOUP};

pub(super) use self::panel::panel;
use super::playback::PlaybackAction;
use super::rng::RandomSource;
use super::tab::{ActiveTab, CameraFraming, OpenDocument};
use super::view::GridCamera;

const SIDE_FOR_TRYING: u32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum RandomAction {
    /// A square of this side, or with `None` the bounded world or else the view.
    Fill { soup: Soup, side: Option<u32>, symmetry: DrawingSymmetry },
    /// Runs the rule on a fresh soup that suits it.
    TryRule,
}

fn act(
    action: On<RandomAction>,
    tab: ActiveTab,
    camera: Res<GridCamera>,
    mut random: ResMut<RandomSource>,
    mut commands: Commands,
) {
    let rule = &tab.view().rule;
    let in_view = camera.visible_cells();
    let (soup, area, symmetry) = match *action {
        RandomAction::Fill { soup, side, symmetry } => (soup, area_to_fill(side, rule.edges(), in_view), symmetry),
        RandomAction::TryRule => {
            let side = rule.edges().finite_area().is_none().then_some(SIDE_FOR_TRYING);
            let area = rule.soup_area(area_to_fill(side, rule.edges(), in_view));
            (Soup::suiting(rule, area, random.seed()), area, DrawingSymmetry::None)
        }
    };
    commands.trigger(OpenDocument::made(
        DocumentContents::Soup(soup, area, symmetry),
        if area == in_view { CameraFraming::Stay } else { CameraFraming::Fit },
    ));
    if matches!(*action, RandomAction::TryRule) {
        commands.trigger(PlaybackAction::Run);
    }
}

fn area_to_fill(side: Option<u32>, edges: Edges, in_view: Rect) -> Rect {
    let square = |side: u32| Rect::centred(side.into(), side.into());
    let wanted = side.map(square).or(edges.finite_area()).unwrap_or(in_view);
    let inside = wanted.intersection(edges.area()).unwrap_or(edges.area());
    inside.intersection(square(LARGEST_SOUP).moved(inside.centre())).unwrap_or(inside)
}
