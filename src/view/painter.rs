//! Draws marks on the world itself, under the cards, in terms of cells. None of it takes any input.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Visuals, pos2, vec2};
use lifescope_core::geometry::{self, Point};
use lifescope_core::lattice::Lattice;
use lifescope_picture::Theme;

use super::camera::GridCamera;
use crate::widgets::style;

pub(crate) struct CellMarkPainter {
    pub painter: Painter,
    pub camera: GridCamera,
    pub theme: Theme,
    pub visuals: Visuals,
}

impl CellMarkPainter {
    pub(crate) fn new(context: &egui::Context, camera: GridCamera, theme: Theme) -> Self {
        let painter = context.layer_painter(egui::LayerId::background());
        let visuals = context.global_style().visuals.clone();
        Self { painter, camera, theme, visuals }
    }

    /// Of a cell's top left corner. What is far off the screen is brought near it, where `f32` is exact enough.
    pub(crate) fn position(&self, cell: Point) -> Pos2 {
        let position = self.camera.position_of(cell).clamp([-1e4; 2].into(), [2e4; 2].into());
        pos2(position.x as f32, position.y as f32)
    }

    /// Clockwise from the top left. An area that reaches far off the screen is cut short, so that its sides keep their slant.
    fn corners(&self, area: geometry::Rect) -> [Pos2; 4] {
        let in_view = self.camera.visible_cells();
        let area = area.intersection(in_view.grown(in_view.height / 8 + 2)).unwrap_or(area);
        let (first, end) = (area.corner(), area.end());
        [first, Point::new(end.x, first.y), end, Point::new(first.x, end.y)].map(|corner| self.position(corner))
    }

    /// The upright rectangle around an area.
    pub(crate) fn rect(&self, area: geometry::Rect) -> Rect {
        Rect::from_points(&self.corners(area))
    }

    /// A square as wide as a column, about the cell's centre.
    pub(crate) fn cell(&self, cell: Point) -> Rect {
        let lattice = self.camera.viewpoint.lattice;
        let column_and_row = Rect::from_min_max(self.position(cell), self.position(cell + Point::new(1, 1)));
        // A triangle's centre is a third of the way from its base.
        let thirds = if lattice.points_up(cell) { 2.0 } else { 1.0 };
        let centre = column_and_row.lerp_inside([0.5, if lattice.is_triangular() { thirds / 3.0 } else { 0.5 }]);
        Rect::from_center_size(centre, egui::Vec2::splat(self.camera.viewpoint.scale() as f32))
    }

    /// Among hexagons, an area is a parallelogram. Among triangles its sides zigzag.
    pub(crate) fn outline(&self, area: geometry::Rect, fill: Color32, stroke: egui::Stroke) {
        let viewpoint = self.camera.viewpoint;
        if viewpoint.lattice.is_triangular() && viewpoint.scale() >= 3.0 {
            return self.outline_triangles(area, fill, stroke);
        }
        match viewpoint.lattice {
            Lattice::Square | Lattice::Triangular { .. } => {
                self.painter.rect(self.rect(area), 1, fill, stroke, egui::StrokeKind::Outside)
            }
            Lattice::Hexagonal => {
                self.painter.add(egui::Shape::convex_polygon(self.corners(area).to_vec(), fill, stroke))
            }
        };
    }

    fn outline_triangles(&self, area: geometry::Rect, fill: Color32, stroke: egui::Stroke) {
        let Some(area) = area.intersection(self.camera.visible_cells().grown(2)) else { return };
        let lattice = self.camera.viewpoint.lattice;
        let column = self.camera.viewpoint.scale() as f32;
        // Where the line above a row meets the outer side of a column's triangles. `outward` is -1 or 1.
        let corner = |cell: Point, outward: f32| {
            self.position(cell) + vec2(0.5 + if lattice.points_up(cell) { 0.0 } else { outward }, 0.0) * column
        };
        let lines = area.y..=area.end().y;
        let left = Vec::from_iter(lines.clone().map(|y| corner(Point::new(area.x, y), -1.0)));
        let right = Vec::from_iter(lines.map(|y| corner(Point::new(area.last().x, y), 1.0)));
        let mut mesh = egui::Mesh::default();
        for (line, (&left, &right)) in (0..).zip(left.iter().zip(&right)) {
            mesh.colored_vertex(left, fill);
            mesh.colored_vertex(right, fill);
            if line > 0 {
                mesh.add_triangle(2 * line - 2, 2 * line - 1, 2 * line);
                mesh.add_triangle(2 * line - 1, 2 * line, 2 * line + 1);
            }
        }
        self.painter.add(mesh);
        let mut outline = Vec::from_iter(right.into_iter().chain(left.into_iter().rev()));
        outline.dedup();
        self.painter.add(egui::Shape::closed_line(outline, stroke));
    }

    pub(crate) fn accent(&self) -> Color32 {
        style::colour(self.theme.accent)
    }

    /// A small card of text above `area`, or below it where there is no room.
    pub(crate) fn label(&self, area: Rect, text: String) {
        // The cards lie over the marks.
        let free = self
            .camera
            .free_area
            .map(|free| Rect::from_min_max(pos2(free.min.x, free.min.y), pos2(free.max.x, free.max.y)));
        let room = free.unwrap_or(self.painter.clip_rect());
        let galley = self.painter.layout(
            text,
            FontId::proportional(13.0),
            self.visuals.text_color(),
            (room.width() - 16.0).clamp(120.0, 300.0),
        );
        let size = galley.size() + vec2(16.0, 10.0);
        let above = Align2::CENTER_BOTTOM.anchor_size(area.center_top() - vec2(0.0, 6.0), size);
        let below = Align2::CENTER_TOP.anchor_size(area.center_bottom() + vec2(0.0, 6.0), size);
        let wanted = if above.top() >= room.top() { above } else { below };
        let card = Rect::from_min_size(wanted.min.min(room.max - size).max(room.min), size);
        self.painter.rect(card, 7, self.visuals.window_fill, self.visuals.window_stroke, egui::StrokeKind::Inside);
        self.painter.galley(card.min + vec2(8.0, 5.0), galley, Color32::PLACEHOLDER);
    }

    pub(crate) fn cross(&self, cell: Rect, colour: Color32) {
        let arms = cell.shrink(0.28 * cell.width());
        let stroke = ((0.07 * cell.width()).max(1.5), colour);
        self.painter.line_segment([arms.left_top(), arms.right_bottom()], stroke);
        self.painter.line_segment([arms.right_top(), arms.left_bottom()], stroke);
    }
}
