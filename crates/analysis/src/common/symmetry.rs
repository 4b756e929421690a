//! The turns and mirrors that leave a rule as it is.

use lifescope_core::geometry::Point;
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::{
    CENTRE, Neighbourhood, NeighbourhoodBits, Parities, PatchRule, Repetition, Rule, SteppingMethod, SumRule,
    WHOLE_PATCH,
};

use super::cell_list::offset_of_bit;

/// Those of an endless plane.
const TRIANGLES: Lattice = Lattice::Triangular { origin_points_up: false };

/// A turn or a mirror.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Isometry {
    /// By the images of one step right and one step down, and of the origin. That moves only so that Margolus blocks
    /// stay whole.
    Linear { right: Point, down: Point, origin: Point },
    /// A mirror, if there is one, and then turns.
    OfTriangles { is_mirrored: bool, sixths: u8 },
}

impl Isometry {
    pub(crate) const IDENTITY: Self =
        Self::Linear { right: Point::new(1, 0), down: Point::new(0, 1), origin: Point::new(0, 0) };

    pub(crate) fn apply(self, cell @ Point { x, y }: Point) -> Point {
        match self {
            Self::Linear { right, down, origin } => {
                origin + Point::new(x * right.x + y * down.x, x * right.y + y * down.y)
            }
            Self::OfTriangles { is_mirrored, sixths } => {
                let cell = if is_mirrored { TRIANGLES.mirrored_about(cell, Point::default()) } else { cell };
                (0..sixths).fold(cell, |cell, _| TRIANGLES.turned_about(cell, Point::default()))
            }
        }
    }

    /// Of a step from the origin.
    pub(crate) fn apply_to_step(self, step: Point) -> Point {
        self.apply(step) - self.apply(Point::default())
    }
}

/// The rule has no edges.
pub(crate) fn of_rule(rule: &Rule) -> Vec<Isometry> {
    let is_symmetry = |&isometry: &Isometry| isometry == Isometry::IDENTITY || is_symmetric_under(rule, isometry);
    if rule.is_triangular() {
        let all = (0..12).map(|number| Isometry::OfTriangles { is_mirrored: number >= 6, sixths: number % 6 });
        return all.filter(is_symmetry).collect();
    }
    let linear = |pair: u32| {
        let (right, down) = (offset_of_bit(pair / 9), offset_of_bit(pair % 9));
        // A mirror or a turn about the middle of the block at the origin.
        let origin = Point::new((right.x + down.x < 0).into(), (right.y + down.y < 0).into());
        let origin = if rule.repetition() == Repetition::Blocks { origin } else { Point::default() };
        ((right.x * down.y - right.y * down.x).abs() == 1).then_some(Isometry::Linear { right, down, origin })
    };
    (0..81).filter_map(linear).filter(is_symmetry).collect()
}

fn is_symmetric_under(rule: &Rule, isometry: Isometry) -> bool {
    let keeps_lattice = || rule.lattice().is_symmetric_under(|step| isometry.apply_to_step(step));
    match rule.stepping() {
        SteppingMethod::Patches(patches) => images_of_bits(patches.neighbourhood, isometry)
            .is_some_and(|images| keeps_patches(patches, images, isometry)),
        SteppingMethod::Cells(cells) => images_of_bits(cells.neighbourhood(), isometry)
            .is_some_and(|images| cells.is_symmetric_under(std::array::from_fn(|place| 8 - images[8 - place]))),
        SteppingMethod::Sums(sums) => (rule.is_triangular() || keeps_lattice()) && keeps_weights(sums, isometry),
        SteppingMethod::Wide(wide) => wide.is_isotropic() && keeps_lattice(),
    }
}

/// Where each bit of a patch goes, if the neighbourhood comes to lie on itself.
fn images_of_bits(neighbourhood: Neighbourhood, isometry: Isometry) -> Option<[usize; 9]> {
    let is_counted = |bit: u32| (neighbourhood.neighbours() | CENTRE) >> bit & 1 == 1;
    let mut images = std::array::from_fn(|bit| bit);
    for bit in (0..9).filter(|&bit| is_counted(bit)) {
        let image = isometry.apply_to_step(offset_of_bit(bit));
        images[bit as usize] = (0..9).find(|&other| is_counted(other) && offset_of_bit(other) == image)? as usize;
    }
    Some(images)
}

fn keeps_patches(rule: &PatchRule, images: [usize; 9], isometry: Isometry) -> bool {
    let image_of =
        |patch: NeighbourhoodBits| (0..9).map(|bit| (patch >> bit & 1) << images[bit]).sum::<NeighbourhoodBits>();
    let patches = Vec::from_iter((0..=WHOLE_PATCH).map(|patch| (patch, image_of(patch))));
    (0..Parities::COUNT).map(Parities::of_number).all(|parities| {
        let cell = Point::new(parities.is_odd_column.into(), parities.is_odd_row.into());
        let of_image = parities.moved(isometry.apply(cell) - cell);
        patches
            .iter()
            .all(|&(patch, image)| rule.is_stored_next(patch, parities) == rule.is_stored_next(image, of_image))
    })
}

fn keeps_weights(sums: &dyn SumRule, isometry: Isometry) -> bool {
    let [across, down] = sums.reach();
    let way = if sums.is_triangular() && TRIANGLES.points_up(isometry.apply(Point::default())) { -1 } else { 1 };
    let weight_of_image = |x: i32, y: i32| {
        let Point { x, y } = isometry.apply_to_step(Point::new(x.into(), y.into()));
        if x.abs() <= i128::from(across) && y.abs() <= i128::from(down) {
            sums.weight(x as i32, way * y as i32)
        } else {
            0
        }
    };
    (-down..=down)
        .all(|y| (-across..=across).all(|x| sums.weight(x, y) == 0 || sums.weight(x, y) == weight_of_image(x, y)))
}
