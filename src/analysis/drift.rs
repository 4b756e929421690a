//! Shows that objects will never meet.

use super::finder::Found;
use super::identity::gcd;
use super::runner::Runner;
use super::shape::Cycle;
use crate::engine::{Canvas, memory};
use crate::geometry::{Point, Rect};
use crate::task::Pace;

/// The longest that a world is run to see it come round.
const LONGEST_ROUND: u32 = 1 << 20;
/// Past this many pairs of objects, it is not known whether they meet.
const MOST_PAIRS: usize = 200_000_000;

/// A time in which all of these periods come round.
pub(super) fn common_period(periods: impl IntoIterator<Item = u128>) -> Option<u32> {
    periods.into_iter().try_fold(1, |all: u32, period| {
        let multiple = (u128::from(all) / gcd(all.into(), period)).checked_mul(period)?;
        u32::try_from(multiple).ok().filter(|&multiple| multiple <= LONGEST_ROUND)
    })
}

/// A box that glides at a steady speed, and always holds some cells and their neighbours.
#[derive(Clone, Copy)]
pub(super) struct Course {
    area: Rect,
    /// In cells a generation.
    velocity: [f64; 2],
}

impl Course {
    pub(super) fn still(area: Rect) -> Self {
        Self { area, velocity: [0.0; 2] }
    }

    pub(super) fn of(object: &Found) -> Self {
        let (cycle, envelope) = (object.shape.cycle, object.envelope());
        // The object moves in jerks, so it lags the box by up to a period's travel.
        let area = envelope.union(envelope.moved(-cycle.shift)).grown(1);
        Self { area, velocity: cycle.velocity() }
    }

    pub(super) fn may_meet(self, other: Self) -> bool {
        let (near, far) = (other.area.corner() - self.area.end(), other.area.end() - self.area.corner());
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (axis, (near, far)) in [(near.x, far.x), (near.y, far.y)].into_iter().enumerate() {
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                let (near, far) = (near as f64 / speed, far as f64 / speed);
                (from, until) = (near.min(far).max(from), near.max(far).min(until));
            } else if near > 0 || far < 0 {
                return false;
            }
        }
        // Rounding must only ever err towards a meeting.
        from <= until * (1.0 + 1e-9)
    }
}

/// Objects of one velocity.
struct Fleet<'a> {
    whole: Course,
    members: Vec<&'a Found>,
    courses: Vec<Course>,
}

/// On an endless plane. `false` means only that it could not be shown.
pub(super) async fn stay_apart(objects: &[Found], generation: u128, runner: &mut Runner) -> bool {
    let (mut fleets, mut pace, mut pairs) = (Vec::<Fleet>::new(), Pace::default(), 0);
    for object in objects {
        let course = Course::of(object);
        match fleets.iter_mut().find(|fleet| fleet.whole.velocity == course.velocity) {
            Some(fleet) => {
                fleet.whole.area = fleet.whole.area.union(course.area);
                fleet.members.push(object);
                fleet.courses.push(course);
            }
            None => fleets.push(Fleet { whole: course, members: vec![object], courses: vec![course] }),
        }
        pace.spend(100).await;
    }
    for (index, fleet) in fleets.iter().enumerate() {
        for other in &fleets[..index] {
            for &course in &fleet.courses {
                let rivals = if course.may_meet(other.whole) { &other.courses[..] } else { &[] };
                pairs += rivals.len();
                if pairs > MOST_PAIRS || rivals.iter().any(|&rival| course.may_meet(rival)) {
                    return false;
                }
                pace.spend(30 + 30 * rivals.len()).await;
            }
        }
    }
    for fleet in &fleets {
        if keeps_formation(&fleet.members, generation, runner).await != Some(true) {
            return false;
        }
    }
    true
}

/// Objects of one velocity may lie too close for boxes to tell, so they are run together.
async fn keeps_formation(fleet: &[&Found], generation: u128, runner: &mut Runner) -> Option<bool> {
    let round = common_period(fleet.iter().map(|object| object.shape.cycle.period.into()))?;
    let (mut canvas, mut pace) = (Canvas::new(1, memory::DEFAULT_LIMIT), Pace::default());
    for object in fleet {
        object.cells().try_for_each(|cell| canvas.set(cell, 1)).ok()?;
        pace.spend(50 * object.shape.cells.len()).await;
    }
    let (cells, Cycle { period, shift }) = (canvas.into_cells().await.ok()?, fleet[0].shape.cycle);
    let periods = i128::from(round / period);
    let expected = cells.moved(Point::new(shift.x * periods, shift.y * periods)).ok()?;
    Some(runner.later(&cells, generation, round).await? == expected)
}
