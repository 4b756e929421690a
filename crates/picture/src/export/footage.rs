//! Works out what each frame of a GIF or a film is to show.

use glam::DVec2;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::notes::{Arrival, Place, Position, Velocity};
use lifescope_core::task::YieldTimer;

use super::layout::SideLimits;
use super::repeat::{LoopPeriod, advance_to};
use super::stage::{Stage, usual_area};
use super::{ExportError, Footage, ImageRequest, ImageSize};
use crate::{Tone, Viewpoint, tour};

/// For a pattern that does not repeat.
pub(super) const USUAL_FRAMES: u32 = 120;
const LONGEST_LOOP: u32 = 1000;
/// No age or trail remembers more generations than this.
const LONGEST_AGE: u32 = (Tone::OLDEST - Tone::NEWBORN) as u32 + 1;

/// What a kind of file can hold.
#[derive(Clone, Copy)]
pub(super) struct FootageLimits {
    /// For messages.
    pub kind: &'static str,
    pub most_frames: u32,
    /// In all the frames together.
    pub most_pixels: u64,
    pub sides: SideLimits,
    pub size_of_tour: ImageSize,
}

#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub viewpoint: Viewpoint,
    pub generation: u128,
    /// The index of the place whose words show.
    pub place: Option<usize>,
}

pub(super) struct ShotList {
    pub stage: Stage,
    pub shots: Vec<Shot>,
    /// So many come first and are not seen, so that a loop begins with the ages and trails that it ends with.
    pub warm_up: usize,
    /// Whether it is a loop that follows a spaceship.
    pub follows_ship: bool,
}

impl ShotList {
    pub(super) async fn of(
        request: &ImageRequest,
        limits: FootageLimits,
        pace: &mut YieldTimer,
    ) -> Result<Self, ExportError> {
        let list = match request.footage {
            Footage::Generations(count) => of_generations(request, count, limits, pace).await?,
            Footage::Run { seconds, speed, drift } => of_run(request, seconds, speed, drift, limits, pace).await?,
            Footage::Tour { speed } => of_tour(request, speed, limits)?,
        };
        let pixels_a_frame = (list.stage.width * list.stage.height) as u64;
        let most_frames = (limits.most_pixels / pixels_a_frame).min(limits.most_frames.into()) as u32;
        let frames = list.shots.len() - list.warm_up;
        if frames > most_frames as usize {
            return Err(ExportError::TooManyFrames { kind: limits.kind.to_owned(), most_frames });
        }
        Ok(list)
    }
}

async fn of_generations(
    request: &ImageRequest,
    count: Option<u32>,
    limits: FootageLimits,
    pace: &mut YieldTimer,
) -> Result<ShotList, ExportError> {
    if count.is_some_and(|count| !(1..=limits.most_frames).contains(&count)) {
        return Err(ExportError::BadLength { kind: limits.kind.to_owned(), most_frames: limits.most_frames });
    }
    let period = if count.is_none() { LoopPeriod::of(request, LONGEST_LOOP, pace).await? } else { None };
    let frames = period.map_or(count.unwrap_or(USUAL_FRAMES), |period| period.period);
    let warm_up = period.map_or(0, |period| LONGEST_AGE.next_multiple_of(period.period));
    let shift = period.map_or(Point::default(), |period| period.shift);
    let area = match request.area {
        None if request.screen.is_none() => Some(area_swept(request, frames, shift, pace).await?),
        area => area,
    };
    let mut sides = limits.sides;
    if request.size.is_none() {
        sides.longest = sides.longest.min((limits.most_pixels / u64::from(frames)).isqrt() as u32);
    }
    let (stage, viewpoint) = Stage::of(request, area, sides)?;
    let shot = |index: u32| {
        // The eye glides by pixels, not by cells, so that a spaceship does not lurch.
        let travelled = viewpoint.offset_by(DVec2::new(shift.x as f64, shift.y as f64)) * f64::from(index);
        Shot {
            viewpoint: viewpoint.panned((travelled.round() / f64::from(frames)).floor()),
            generation: request.pattern.generation.saturating_add(index.into()),
            place: None,
        }
    };
    let shots = (0..warm_up + frames).map(shot).collect();
    Ok(ShotList { stage, shots, warm_up: warm_up as usize, follows_ship: shift != Point::default() })
}

/// All that an eye must see which moves by `shift` during the frames.
async fn area_swept(
    request: &ImageRequest,
    frames: u32,
    shift: Point,
    pace: &mut YieldTimer,
) -> Result<Rect, ExportError> {
    let moved_by = |frame: u32| {
        let along = |length: i128| (length * i128::from(frame)).div_euclid(frames.into());
        Point::new(along(shift.x), along(shift.y))
    };
    let mut swept = request.pattern.cells.bounds().ok_or(ExportError::Empty)?;
    let mut universe = request.universe(0)?;
    for frame in 1..frames {
        advance_to(&mut universe, request.pattern.generation.saturating_add(frame.into()), pace).await?;
        let seen = universe.bounds().map(|bounds| bounds.moved(-moved_by(frame)));
        swept = seen.map_or(swept, |seen| swept.union(seen));
    }
    // Room behind a spaceship for its trail, all but the faintest end.
    let trail = if request.colouring.trails { Tone::FRESH_TRAIL * 2 / 3 } else { 0 };
    Ok(usual_area(request, swept.union(swept.moved(-moved_by(trail.into())))))
}

fn whole_pattern(request: &ImageRequest) -> Option<Rect> {
    request.area.or_else(|| request.pattern.cells.bounds().map(|bounds| usual_area(request, bounds)))
}

async fn of_run(
    request: &ImageRequest,
    seconds: f64,
    speed: f64,
    mut drift: Velocity,
    limits: FootageLimits,
    pace: &mut YieldTimer,
) -> Result<ShotList, ExportError> {
    let (stage, viewpoint) = Stage::of(request, whole_pattern(request), limits.sides)?;
    let mut recorder = ShotRecorder::new(request, viewpoint, limits);
    recorder.record(seconds, speed, None, |_| viewpoint);
    if drift == Velocity::STILL {
        drift = drift_to_keep_ship(request, viewpoint, stage, recorder.generation, pace).await?;
    }
    for shot in &mut recorder.shots {
        let drifted = drift.carry(Position::default(), request.pattern.generation, shot.generation);
        shot.viewpoint = viewpoint.shifted(drifted.cell()).panned(viewpoint.offset_by(drifted.fraction()));
    }
    Ok(ShotList { stage, shots: recorder.shots, warm_up: 0, follows_ship: false })
}

/// The velocity of a world that is one spaceship, if it would fly out of the picture and leave that empty.
async fn drift_to_keep_ship(
    request: &ImageRequest,
    viewpoint: Viewpoint,
    stage: Stage,
    last_generation: u128,
    pace: &mut YieldTimer,
) -> Result<Velocity, ExportError> {
    let pattern = &request.pattern;
    let notes = &pattern.description.notes;
    // Labels would be left behind, and what is pasted later makes it more than a ship.
    let is_bare = (!request.has_notes || notes.annotations.is_empty()) && notes.pastes.is_empty();
    let Some(bounds) = pattern.cells.bounds().filter(|_| is_bare) else { return Ok(Velocity::STILL) };
    let Some(period) = LoopPeriod::of(request, LONGEST_LOOP, pace).await? else { return Ok(Velocity::STILL) };
    let velocity = Velocity::new(period.shift, period.period.into());
    let is_in_picture = |generation: u128| {
        let flown = velocity.carry(Position::default(), pattern.generation, generation);
        let offset = viewpoint.offset_of_position(flown.moved(bounds.centre()));
        offset.abs().cmple(stage.size() / 2.0).all()
    };
    let leaves = is_in_picture(pattern.generation) && !is_in_picture(last_generation);
    Ok(if leaves { velocity } else { Velocity::STILL })
}

fn of_tour(request: &ImageRequest, mut speed: f64, limits: FootageLimits) -> Result<ShotList, ExportError> {
    let notes = &request.pattern.description.notes;
    if notes.places.is_empty() {
        return Err(ExportError::NoTour);
    }
    let sized = ImageRequest { size: request.size.or(Some(limits.size_of_tour)), screen: None, ..request.clone() };
    let (stage, fitted) = Stage::of(&sized, whole_pattern(request).or(Some(Rect::centred(1, 1))), limits.sides)?;
    let viewpoint_of = |view| Viewpoint::showing(view, stage.size(), fitted.lattice);
    let mut recorder = ShotRecorder::new(request, notes.opening_view.map_or(fitted, viewpoint_of), limits);
    let mut runs = true;
    for (index, place) in notes.places.iter().enumerate() {
        speed = place.rate.map_or(speed, |rate| rate.per_second());
        let to = viewpoint_of(place.view);
        recorder.travel(index, place, to, if runs { speed } else { 0.0 }, speed);
        runs = place.runs.unwrap_or(runs || place.arrival == Arrival::WithTheRun);
        recorder.record(tour::stay_seconds(place), if runs { speed } else { 0.0 }, Some(index), |_| to);
        recorder.viewpoint = to;
    }
    if recorder.shots.is_empty() {
        recorder.record(1.0, 0.0, Some(notes.places.len() - 1), |_| fitted);
    }
    Ok(ShotList { stage, shots: recorder.shots, warm_up: 0, follows_ship: false })
}

struct ShotRecorder {
    shots: Vec<Shot>,
    viewpoint: Viewpoint,
    generation: u128,
    first_generation: u128,
    frame_seconds: f64,
    /// One more is enough to tell that it is too long.
    most_shots: usize,
}

impl ShotRecorder {
    fn new(request: &ImageRequest, viewpoint: Viewpoint, limits: FootageLimits) -> Self {
        Self {
            shots: Vec::new(),
            viewpoint,
            generation: request.pattern.generation,
            first_generation: request.pattern.generation,
            frame_seconds: request.frame_time.as_secs_f64(),
            most_shots: limits.most_frames as usize + 1,
        }
    }

    /// `speed_before` is that of the world as the travel begins, and `speed` that of a run to a waypoint.
    fn travel(&mut self, index: usize, place: &Place, to: Viewpoint, speed_before: f64, speed: f64) {
        let from = self.viewpoint;
        let on_the_way = |share: f64| tour::on_the_way(place, from, to, share);
        let goal = place.generation.filter(|&goal| goal >= self.first_generation);
        match (place.arrival, goal) {
            (Arrival::WithTheRun, Some(goal)) if goal >= self.generation => {
                self.record((goal - self.generation) as f64 / speed, speed, Some(index), on_the_way);
                self.generation = goal;
            }
            (arrival, goal) => {
                self.generation = goal.unwrap_or(self.generation);
                let is_pause = matches!(arrival, Arrival::AfterPause(_));
                let holds_still = is_pause || goal.is_some() && place.runs == Some(false);
                // A film opens at its first place.
                if index > 0 || is_pause {
                    let speed = if holds_still { 0.0 } else { speed_before };
                    self.record(tour::travel_seconds(place, from, to), speed, Some(index), on_the_way);
                }
            }
        }
    }

    /// `viewpoint_at` is given the share of the seconds that has passed.
    fn record(&mut self, seconds: f64, speed: f64, place: Option<usize>, viewpoint_at: impl Fn(f64) -> Viewpoint) {
        let frames = (seconds / self.frame_seconds).round() as usize;
        let start = self.generation;
        let generations_a_frame = speed * self.frame_seconds;
        // HashLife is quickest when all steps are of one length.
        let generations_a_frame =
            if generations_a_frame > 8.0 { generations_a_frame.round() } else { generations_a_frame };
        let generation_at = |frame: usize| start.saturating_add((generations_a_frame * frame as f64 + 1e-6) as u128);
        for frame in (0..frames).take(self.most_shots - self.shots.len()) {
            let viewpoint = viewpoint_at(frame as f64 / frames as f64);
            self.shots.push(Shot { viewpoint, generation: generation_at(frame), place });
        }
        self.generation = generation_at(frames);
    }
}
