//! Draws the ways in and out of the part in hand: a lane for each glider, and an outline for each Herschel.

use bevy::prelude::{InRef, Res};
use bevy_egui::egui::{Align, Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use lifescope_analysis::{Glider, Heading, Route, Signal};
use lifescope_core::geometry::Point;

use super::held_part::HeldPart;
use super::tool_state::ToolState;
use crate::view::CellMarkPainter;
use crate::widgets::style;

const MOST_ROUTES: usize = 4;
/// In cells along a diagonal.
const LANE_LENGTH: i128 = 20;
/// In points. From further out, they would bury the part.
const SMALLEST_CELL_WITH_ARROWS: f64 = 0.9;
const SMALLEST_CELL_WITH_WORDS: f64 = 1.9;
const LINE: f32 = 1.5;

pub(crate) fn marks(InRef(marks): InRef<CellMarkPainter>, tools: Res<ToolState>, held: Res<HeldPart>) {
    let scale = marks.camera.viewpoint.scale();
    let Some(aim) = tools.aim.cell().filter(|_| tools.stamp.is_some() && scale >= SMALLEST_CELL_WITH_ARROWS) else {
        return;
    };
    let painter = RoutePainter { marks, aim };
    for (index, route) in held.routes().iter().take(MOST_ROUTES).enumerate() {
        painter.route(route, index == 0 && scale >= SMALLEST_CELL_WITH_WORDS);
    }
}

/// Of length 1.
pub(super) fn direction(heading: Heading) -> Vec2 {
    let step = heading.step();
    vec2(step.x as f32, step.y as f32).normalized()
}

pub(super) fn arrowhead(tip: Pos2, direction: Vec2, ink: Color32) -> Shape {
    let base = tip - 9.0 * direction;
    let side = 4.5 * direction.rot90();
    Shape::convex_polygon(vec![tip, base - side, base + side], ink, Stroke::NONE)
}

struct RoutePainter<'a> {
    marks: &'a CellMarkPainter,
    aim: Point,
}

/// Where the words for a way go: beyond a point, in some direction.
struct CaptionPlace {
    point: Pos2,
    away: Vec2,
}

impl RoutePainter<'_> {
    fn route(&self, route: &Route, has_words: bool) {
        let ink_in = self.marks.accent();
        let ink_out = style::colour(self.marks.theme.mark);
        let place = match &route.way_in {
            Signal::Glider(glider) => self.lane(*glider, -LANE_LENGTH, ink_in),
            Signal::Herschel(cells) => self.outline(cells, ink_in),
        };
        let words = match route.recovery {
            Some(recovery) => format!("In, at least {recovery} generations apart"),
            None => "In".to_owned(),
        };
        let mut captions = vec![(place, words, ink_in)];
        // A conduit's gliders are by-products, and are drawn faintly.
        let is_conduit = route.ways_out.iter().any(|way| way.signal.glider().is_none());
        for way in &route.ways_out {
            let place = match &way.signal {
                Signal::Glider(glider) if is_conduit => {
                    self.lane(*glider, LANE_LENGTH, ink_out.gamma_multiply(0.4));
                    continue;
                }
                Signal::Glider(glider) => self.lane(*glider, LANE_LENGTH, ink_out),
                Signal::Herschel(cells) => self.outline(cells, ink_out),
            };
            captions.push((place, format!("Out, {} later", way.delay), ink_out));
        }
        if has_words {
            let mut covered = Vec::new();
            for (place, words, ink) in captions {
                covered.push(self.caption(&place, words, ink, &covered));
            }
        }
    }

    /// From a glider, so many cells ahead, or back if that is negative.
    fn lane(&self, glider: Glider, length: i128, ink: Color32) -> CaptionPlace {
        let forward = direction(glider.heading);
        let near = self.middle_of_lane(glider);
        let far = self.middle_of_lane(glider.after(4 * length));
        let (start, tip) = if length < 0 { (far, near) } else { (near, far) };
        self.marks.painter.extend(Shape::dashed_line(&[tip - 6.0 * forward, start], (LINE, ink), 6.0, 4.0));
        self.marks.painter.add(arrowhead(tip, forward, ink));
        CaptionPlace { point: far, away: length.signum() as f32 * forward }
    }

    /// A glider wobbles as it flies, so this is the middle of all of its phases.
    fn middle_of_lane(&self, glider: Glider) -> Pos2 {
        let cells = Vec::from_iter((-2..2).flat_map(|age| glider.after(age).cells()));
        let sum = cells.iter().fold(Vec2::ZERO, |sum, &cell| sum + self.marks.cell(self.aim + cell).center().to_vec2());
        (sum / cells.len() as f32).to_pos2()
    }

    fn outline(&self, cells: &[Point], ink: Color32) -> CaptionPlace {
        let mut bounds = Rect::NOTHING;
        for square in cells.iter().map(|&cell| self.marks.cell(self.aim + cell)) {
            let fill = ink.gamma_multiply(0.25);
            self.marks.painter.rect(square.shrink(0.1 * square.width()), 2, fill, (1.0, ink), StrokeKind::Inside);
            bounds |= square;
        }
        let is_left = bounds.center().x < self.marks.cell(self.aim).center().x;
        let (point, away) =
            if is_left { (bounds.left_center(), Vec2::LEFT) } else { (bounds.right_center(), Vec2::RIGHT) };
        CaptionPlace { point, away }
    }

    /// Gives the room that it takes, which is on the screen and clear of what is `covered`.
    fn caption(&self, place: &CaptionPlace, words: String, ink: Color32, covered: &[Rect]) -> Rect {
        let CellMarkPainter { painter, visuals, camera, .. } = self.marks;
        let galley = painter.layout_no_wrap(words, FontId::proportional(12.0), visuals.text_color());
        let size = galley.size() + vec2(12.0, 6.0);
        // Beside the end of a lane, since a glider may be on it further out.
        let beside = vec2(place.away.x, -place.away.y);
        let across = if beside.x < 0.0 { Align::Max } else { Align::Min };
        let down = match beside.y {
            0.0 => Align::Center,
            y if y < 0.0 => Align::Max,
            _ => Align::Min,
        };
        let mut plate = Align2([across, down]).anchor_size(place.point + 6.0 * beside, size);
        // The bars, the tools and the panel lie over the marks.
        let free = camera.free_area.map(|free| Rect::from_x_y_ranges(free.min.x..=free.max.x, free.min.y..=free.max.y));
        let room = free.unwrap_or(painter.clip_rect());
        let inward = (room.min - plate.min).max(Vec2::ZERO) + (room.max - plate.max).min(Vec2::ZERO);
        plate = plate.translate(inward);
        let way_out = if inward.y == 0.0 { beside.y } else { inward.y };
        while covered.iter().any(|other| other.intersects(plate)) {
            plate = plate.translate(vec2(0.0, size.y.copysign(way_out) / 4.0));
        }
        painter.rect(plate, 6, visuals.window_fill, (1.0, ink.gamma_multiply(0.7)), StrokeKind::Inside);
        painter.galley(plate.min + vec2(6.0, 3.0), galley, Color32::PLACEHOLDER);
        plate
    }
}
