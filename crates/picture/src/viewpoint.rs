//! Where the eye is. Lengths on screen are in points, measured from the middle of the view.

use std::fmt;
use std::str::FromStr;

use glam::DVec2;
use lifescope_core::engine::SamplingFrame;
use lifescope_core::geometry::{COORDINATE_LIMIT, Point, Rect};
use lifescope_core::lattice::Lattice;
use lifescope_core::notes::{CameraView, Position};
use serde::{Deserialize, Serialize};

/// A distance on screen, in points.
pub type ScreenOffset = DVec2;

/// The base-2 logarithm of points per cell: from the whole coordinate range in one screen, to large cells.
const FURTHEST_ZOOM: f64 = -113.0;
const CLOSEST_ZOOM: f64 = 8.0;
/// Fitting a tiny pattern stops here, so that there is room to see it move.
const CLOSEST_FIT: f64 = 5.0;

/// The middle of the view is a whole cell plus a fraction, so it is as exact at 2^100 as at the origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "ViewpointParts", try_from = "ViewpointParts")]
pub struct Viewpoint {
    cell: Point,
    /// From 0 up to 1.
    fraction: DVec2,
    zoom: f64,
    /// The world's, and so not saved with a view.
    pub lattice: Lattice,
}

/// What is sent of a [`Viewpoint`], which is checked on arrival.
#[derive(Serialize, Deserialize)]
struct ViewpointParts {
    cell: Point,
    fraction: [f64; 2],
    zoom: f64,
    lattice: Lattice,
}

impl From<Viewpoint> for ViewpointParts {
    fn from(Viewpoint { cell, fraction, zoom, lattice }: Viewpoint) -> Self {
        Self { cell, fraction: fraction.to_array(), zoom, lattice }
    }
}

impl TryFrom<ViewpointParts> for Viewpoint {
    type Error = &'static str;

    fn try_from(ViewpointParts { cell, fraction, zoom, lattice }: ViewpointParts) -> Result<Self, Self::Error> {
        // The eye is kept within the limit of the coordinates here as it is when it pans.
        let at_origin =
            Self::from_parts(Point::default(), fraction.into(), zoom).ok_or("the viewpoint is out of range")?;
        Ok(Self { lattice, ..at_origin.at(cell) })
    }
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { cell: Point::default(), fraction: DVec2::ZERO, zoom: 4.0, lattice: Lattice::Square }
    }
}

impl Viewpoint {
    /// Shows all of `area` in a view of this size.
    pub fn fitting(area: Rect, size: ScreenOffset, lattice: Lattice) -> Self {
        let cells = lattice.size_of(area);
        let zoom = (size.max(DVec2::ONE) / cells).min_element().log2().clamp(FURTHEST_ZOOM, CLOSEST_FIT);
        Self { zoom, ..Self::about(area, 1.0, lattice) }
    }

    /// On the middle of `area`, at a scale that may be closer than a window allows.
    pub(crate) fn about(area: Rect, scale: f64, lattice: Lattice) -> Self {
        let fraction = DVec2::new((area.width % 2) as f64, (area.height % 2) as f64) / 2.0;
        Self { cell: area.centre(), fraction, zoom: scale.log2().max(FURTHEST_ZOOM), lattice }
    }

    /// Shows all of a place in a view of this size. That may be closer than a window allows.
    pub(crate) fn showing(view: CameraView, size: ScreenOffset, lattice: Lattice) -> Self {
        let zoom = (size.max(DVec2::ONE) / view.size()).min_element().log2().max(FURTHEST_ZOOM);
        let at_corner = Self { zoom, lattice, ..Self::default() }.at(view.centre.cell());
        at_corner.panned(at_corner.offset_by(view.centre.fraction() + 0.5))
    }

    /// Shows all of a place in a window's view of this size.
    pub fn of_camera_view(view: CameraView, size: ScreenOffset, lattice: Lattice) -> Self {
        Self::showing(view, size, lattice).zoomed(0.0, ScreenOffset::ZERO)
    }

    /// What a view of this size shows.
    pub fn camera_view(self, size: ScreenOffset) -> CameraView {
        CameraView {
            centre: self.position_at(ScreenOffset::ZERO),
            zoom: to_four_figures(self.scale() * CameraView::SIDE / size.max_element()),
            aspect: to_four_figures((size.x / size.y).clamp(0.01, 100.0)),
        }
    }

    /// [`Viewpoint::scale`], as it is worth writing in a file.
    pub fn rounded_scale(self) -> f64 {
        to_four_figures(self.scale())
    }

    /// From the middle cell, the place within it, and the zoom. `None` if any is out of range.
    pub fn from_parts(cell: Point, fraction: DVec2, zoom: f64) -> Option<Self> {
        let is_fraction = |part: f64| (0.0..=1.0).contains(&part);
        let is_valid = cell.is_within_limit() && is_fraction(fraction.x) && is_fraction(fraction.y);
        (is_valid && (FURTHEST_ZOOM..=CLOSEST_ZOOM).contains(&zoom)).then_some(Self {
            cell,
            fraction,
            zoom,
            ..Self::default()
        })
    }

    /// The base-2 logarithm of [`Viewpoint::scale`].
    pub fn zoom(self) -> f64 {
        self.zoom
    }

    /// Points per cell.
    pub fn scale(self) -> f64 {
        self.zoom.exp2()
    }

    /// Moves the eye, so the world slides the other way.
    pub fn panned(self, offset: ScreenOffset) -> Self {
        if !offset.is_finite() {
            return self;
        }
        let limit = COORDINATE_LIMIT as f64;
        let cells = (self.fraction + self.lattice.cells_from_screen(offset) / self.scale())
            .clamp(DVec2::splat(-2.0 * limit), DVec2::splat(2.0 * limit));
        let whole = cells.floor();
        let cell = self.cell + Point::new(whole.x as i128, whole.y as i128);
        Self { fraction: cells - whole, ..self.at(cell) }
    }

    /// Follows cells that have been moved.
    pub fn shifted(self, cells: Point) -> Self {
        self.at(self.cell + cells)
    }

    fn at(self, cell: Point) -> Self {
        let within = |coordinate: i128| coordinate.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        Self { cell: Point::new(within(cell.x), within(cell.y)), ..self }
    }

    /// Doubles the scale this many times, keeping what is at `anchor` in place.
    pub fn zoomed(self, doublings: f64, anchor: ScreenOffset) -> Self {
        if !doublings.is_finite() {
            return self;
        }
        Self { zoom: (self.zoom + doublings).clamp(FURTHEST_ZOOM, CLOSEST_ZOOM), ..self.panned(anchor) }.panned(-anchor)
    }

    /// The same middle at so many times the scale, which may be closer than a window allows.
    pub(crate) fn scaled_by(self, factor: f64) -> Self {
        Self { zoom: (self.zoom + factor.log2()).max(FURTHEST_ZOOM), ..self }
    }

    /// From this middle to the other's, were a cell one point wide.
    pub(crate) fn way_to(self, other: Self) -> ScreenOffset {
        let Point { x, y } = other.cell - self.cell;
        self.lattice.screen_from_cells(DVec2::new(x as f64, y as f64) + other.fraction - self.fraction)
    }

    pub fn position_at(self, offset: ScreenOffset) -> Position {
        let Self { cell, fraction, .. } = self.panned(offset);
        Position::middle_of(cell).plus(fraction - 0.5)
    }

    pub fn offset_of_position(self, position: Position) -> ScreenOffset {
        self.offset_of(position.cell()) + self.offset_by(position.fraction() + 0.5)
    }

    /// This share of the way to `target`. `None` when it is reached, or is too far off for a glide to help the eye.
    pub fn toward(self, target: Self, share: f64) -> Option<Self> {
        let doublings = target.zoom - self.zoom;
        let offset = self.offset_of(target.cell) + self.offset_by(target.fraction);
        let distance = offset.length() * doublings.exp2().max(1.0);
        let has_arrived = doublings.abs() < 0.002 && distance < 0.5;
        let is_far = doublings.abs() > 8.0 || offset.length() * doublings.exp2().min(1.0) > 4000.0;
        // Scaling about the one point that both views show in the same place is the straightest way.
        let pan_share = if doublings.abs() < 1e-6 {
            share
        } else {
            (1.0 - (-doublings * share).exp2()) / (1.0 - (-doublings).exp2())
        };
        (!has_arrived && !is_far).then(|| self.panned(offset * pan_share).zoomed(doublings * share, ScreenOffset::ZERO))
    }

    pub fn cell_at(self, offset: ScreenOffset) -> Point {
        let Self { cell, fraction, lattice, .. } = self.panned(offset);
        cell + lattice.counted_from(cell).cell_at(fraction)
    }

    /// Where a cell's top left corner is. For hexagons it is that of a parallelogram about the same centre, and
    /// for triangles that of its column and row.
    pub fn offset_of(self, cell: Point) -> ScreenOffset {
        let cells = cell - self.cell;
        self.offset_by(DVec2::new(cells.x as f64, cells.y as f64) - self.fraction)
    }

    /// How long a step of some columns and rows is.
    pub fn offset_by(self, cells: DVec2) -> ScreenOffset {
        self.lattice.screen_from_cells(cells) * self.scale()
    }

    /// The blocks that cover a view of this size. A block is one cell or, when far, between one and two points wide.
    pub fn frame(self, size: ScreenOffset) -> SamplingFrame {
        let shift = (-self.zoom).ceil().max(0.0) as u32;
        let block_size = (self.zoom + f64::from(shift)).exp2();
        // Counted outward from the middle, so the count stays the same as the view pans.
        let reach = (self.lattice.cells_from_screen(size) / 2.0 / block_size).ceil() + 1.0;
        let first_block = SamplingFrame::block_at(self.cell, shift) - Point::new(reach.x as i128, reach.y as i128);
        SamplingFrame { first_block, shift, width: 2 * reach.x as usize + 1, height: 2 * reach.y as usize + 1 }
    }
}

fn to_four_figures(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

/// A viewpoint with the size of the view that it was seen in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedView {
    pub viewpoint: Viewpoint,
    #[serde(with = "OffsetParts")]
    pub size: ScreenOffset,
}

/// Lets serde carry a [`ScreenOffset`], which is another crate's type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "DVec2")]
struct OffsetParts {
    x: f64,
    y: f64,
}

impl SavedView {
    /// Shows at least the same cells in a view of another size.
    pub fn seen_in(self, size: ScreenOffset) -> Viewpoint {
        self.viewpoint.zoomed((size / self.size).min_element().log2(), ScreenOffset::ZERO)
    }
}

/// One line, as links and stored worlds hold it: `x y fraction_x fraction_y zoom width height`.
impl fmt::Display for SavedView {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Viewpoint { cell, fraction, zoom, .. } = self.viewpoint;
        let fraction = fraction.as_vec2();
        let size = self.size.as_vec2();
        write!(formatter, "{} {} {} {} {} {} {}", cell.x, cell.y, fraction.x, fraction.y, zoom as f32, size.x, size.y)
    }
}

impl FromStr for SavedView {
    type Err = ();

    fn from_str(line: &str) -> Result<Self, ()> {
        let read = || {
            let [x, y, fraction_x, fraction_y, zoom, width, height] = line.split(' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let pair = |x: &str, y: &str| Some(ScreenOffset::new(x.parse().ok()?, y.parse().ok()?));
            let cell = Point::new(x.parse().ok()?, y.parse().ok()?);
            let size = pair(width, height).filter(|size| size.is_finite() && size.min_element() >= 1.0)?;
            Some(Self {
                viewpoint: Viewpoint::from_parts(cell, pair(fraction_x, fraction_y)?, zoom.parse().ok()?)?,
                size,
            })
        };
        read().ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: ScreenOffset = ScreenOffset::new(1280.0, 720.0);

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_however_far_out_it_lies() {
        let pointer = ScreenOffset::new(333.0, -201.0);
        let mut view = Viewpoint::default().shifted(Point::new(1 << 100, -(1 << 90)));
        let cell = view.cell_at(pointer);
        for doublings in [0.3, -7.1, -20.0, 25.5, 99.0] {
            view = view.zoomed(doublings, pointer);
            assert_eq!(view.cell_at(pointer), cell);
        }
    }

    #[test]
    fn a_fitted_area_is_in_view_and_in_the_frame() {
        for width in [1, 37, 5000, 1 << 70, 1 << 121] {
            let area = Rect::centred(width, width / 3 + 1);
            let view = Viewpoint::fitting(area, SIZE, Lattice::Square);
            assert!(view.offset_of(area.end()).cmple(SIZE / 2.0 + 0.01).all(), "{width}");
            assert!((view.offset_of(area.corner()) + view.offset_of(area.end())).length() < 0.01);
            let frame = view.frame(SIZE);
            assert!(frame.area().encloses(area) && frame.width <= 1284, "{width}");
        }
    }

    #[test]
    fn no_movement_overflows() {
        let mut view = Viewpoint::default().zoomed(-1e9, SIZE);
        for offset in [1e30, 1e30, -1e300, f64::NAN, f64::INFINITY] {
            view = view.panned(ScreenOffset::splat(offset)).zoomed(-offset.abs(), ScreenOffset::ZERO);
            assert!(view.frame(SIZE * 6.0).area().contains(view.cell_at(ScreenOffset::ZERO)));
        }
    }
}
