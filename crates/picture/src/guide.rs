//! Plays a world's tour from place to place, for the window and for the viewer.

use lifescope_core::notes::{Arrival, CameraView, Place};

use super::{Viewpoint, tour};

/// The world and the view that a tour leads.
pub trait GuidedWorld {
    /// Whether the tour may set out, or has to wait for the world or the view.
    fn is_ready(&self) -> bool;
    /// Whether the person asks for reduced motion.
    fn is_calm(&self) -> bool;

    fn generation(&self) -> u128;
    /// The earliest that can be had.
    fn first_generation(&self) -> u128;
    fn is_jumping(&self) -> bool;
    /// In generations a second.
    fn set_speed(&mut self, speed: f64);
    fn run(&mut self);
    /// Runs, and is sure to show this generation on the way.
    fn run_through(&mut self, goal: u128);
    fn pause(&mut self);
    /// A world that runs goes on running from there.
    fn jump_to(&mut self, goal: u128);

    fn viewpoint(&self) -> Viewpoint;
    fn viewpoint_of(&self, view: CameraView) -> Viewpoint;
    fn move_view(&mut self, viewpoint: Viewpoint);
    /// Keeps this in view, though the screen may change its shape.
    fn rest_at(&mut self, view: CameraView);
}

/// The place that a tour is at, or is going to.
#[derive(Clone, Copy)]
pub struct TourStop {
    pub index: usize,
    /// Whether it goes on to the next place by itself.
    pub plays: bool,
    /// Whether arriving may start the world. It may not once the person has paused on the way.
    pub may_run: bool,
    phase: StopPhase,
}

#[derive(Clone, Copy)]
enum StopPhase {
    SettingOut,
    Flying {
        from: Viewpoint,
        seconds: f64,
    },
    /// The view gets there as the world does.
    Running {
        from: Viewpoint,
        first_generation: u128,
        last_generation: u128,
    },
    Staying {
        seconds: f64,
    },
    /// The person has taken the view over.
    Left,
}

impl TourStop {
    /// Goes to the place with this index, and waits there. `None` if there is no such place.
    pub fn visiting(places: &[Place], index: usize) -> Option<Self> {
        (index < places.len()).then_some(Self { index, plays: false, may_run: true, phase: StopPhase::SettingOut })
    }

    /// The same, and then goes on by itself.
    pub fn playing_from(places: &[Place], index: usize) -> Option<Self> {
        Some(Self { plays: true, ..Self::visiting(places, index)? })
    }

    /// At the last place it stays as it is.
    pub fn next(self, places: &[Place]) -> Self {
        Self::visiting(places, self.index + 1).unwrap_or(self)
    }

    pub fn previous(self, places: &[Place]) -> Option<Self> {
        Self::visiting(places, self.index.saturating_sub(1))
    }

    /// For when the person has taken the view over. One that has yet to set out still does.
    pub fn left(self) -> Self {
        match self.phase {
            StopPhase::SettingOut => self,
            _ => Self { plays: false, phase: StopPhase::Left, ..self },
        }
    }

    /// Whether the passing of time changes it.
    pub fn is_moving(self) -> bool {
        self.plays || matches!(self.phase, StopPhase::SettingOut | StopPhase::Flying { .. })
    }

    /// Where the tour is after so many more seconds. `None` if its place is gone.
    pub fn lead(mut self, places: &[Place], passed: f64, world: &mut impl GuidedWorld) -> Option<Self> {
        let place = places.get(self.index)?;
        let to = world.viewpoint_of(place.view);
        let (from, share) = match &mut self.phase {
            StopPhase::SettingOut => return Some(self.set_out(places, world)),
            StopPhase::Left => return Some(self),
            StopPhase::Flying { from, seconds } => {
                *seconds += passed;
                (*from, *seconds / tour::travel_seconds(place, *from, to).max(1e-9))
            }
            &mut StopPhase::Running { from, first_generation, last_generation } => {
                let run = world.generation().saturating_sub(first_generation);
                (from, run as f64 / (last_generation - first_generation) as f64)
            }
            StopPhase::Staying { seconds } => {
                world.rest_at(place.view);
                if !world.is_jumping() {
                    *seconds += passed;
                }
                if !self.plays || *seconds < tour::stay_seconds(place) {
                    return Some(self);
                }
                return Some(match Self::playing_from(places, self.index + 1) {
                    Some(next) => next.set_out(places, world),
                    None => Self { plays: false, ..self },
                });
            }
        };
        world.move_view(if world.is_calm() { to } else { tour::on_the_way(place, from, to, share) });
        if share >= 1.0 {
            self.arrive(place, world);
        }
        Some(self)
    }

    /// Begins the way to its place, unless it has begun or the world is not ready.
    pub fn set_out(self, places: &[Place], world: &mut impl GuidedWorld) -> Self {
        let is_due = matches!(self.phase, StopPhase::SettingOut) && world.is_ready();
        let Some(place) = places.get(self.index).filter(|_| is_due) else { return self };
        let from = world.viewpoint();
        world.move_view(from);
        if let Some(rate) = place.rate {
            world.set_speed(rate.per_second());
        }
        let now = world.generation();
        match place.generation.filter(|&generation| generation >= world.first_generation()) {
            Some(goal) if place.arrival == Arrival::WithTheRun && self.plays && goal > now => {
                world.run_through(goal);
                let phase = StopPhase::Running { from, first_generation: now, last_generation: goal };
                return Self { phase, ..self };
            }
            Some(goal) => {
                if place.runs == Some(false) {
                    world.pause();
                }
                world.jump_to(goal);
            }
            None => {}
        }
        if matches!(place.arrival, Arrival::AfterPause(_)) {
            world.pause();
        }
        Self { may_run: !world.is_calm(), phase: StopPhase::Flying { from, seconds: 0.0 }, ..self }
    }

    fn arrive(&mut self, place: &Place, world: &mut impl GuidedWorld) {
        self.phase = StopPhase::Staying { seconds: 0.0 };
        world.rest_at(place.view);
        match place.runs {
            Some(true) if self.may_run => world.run(),
            Some(false) => world.pause(),
            Some(true) | None => {}
        }
    }
}
