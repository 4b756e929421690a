//! Gives each visible block a tone: one byte, which a theme turns into a colour.
//!
//! Age and trails come from comparing each picture with the one before, so the engine pays nothing for them. They
//! are exact while every generation is shown; at higher speeds a cell alive in two pictures counts as alive between.

use crate::engine::{Frame, Raster, Universe};
use crate::geometry::Point;
use crate::rule::States;

/// The meaning of each range of bytes.
pub(crate) struct Tone;

impl Tone {
    pub(crate) const EMPTY: u8 = 0;
    /// A cell that has just died. Its trail fades down to `EMPTY`.
    pub(crate) const FRESH_TRAIL: u8 = 24;
    /// A live cell that is not coloured by age.
    pub(crate) const ALIVE: u8 = 32;
    /// A cell of a pattern that is about to be placed.
    pub(crate) const GHOST: u8 = 33;
    /// The cell that a click would draw.
    pub(crate) const POINTED_AT: u8 = 34;
    /// History's states 2 to 6, in order.
    pub(crate) const ONCE_ALIVE: u8 = 35;
    pub(crate) const MARKED_ALIVE: u8 = 36;
    pub(crate) const MARKED_DEAD: u8 = 37;
    pub(crate) const FROM_THE_START: u8 = 38;
    pub(crate) const WALL: u8 = 39;
    /// The first and the last of a Generations rule's dying states.
    pub(crate) const JUST_DYING: u8 = 40;
    pub(crate) const NEARLY_DEAD: u8 = 63;
    pub(crate) const NEWBORN: u8 = 64;
    pub(crate) const OLDEST: u8 = 127;
    /// A block of many cells with hardly any alive. Fuller ones go up to 255.
    pub(crate) const SPARSEST: u8 = 128;

    /// With no regard to age.
    pub(crate) fn of_state(state: u8, states: States) -> u8 {
        match (state, states) {
            (0, _) => Self::EMPTY,
            (1, States::Generations { .. }) => Self::NEWBORN,
            (1, _) | (_, States::Two) => Self::ALIVE,
            (_, States::History) => Self::ONCE_ALIVE + state.min(6) - 2,
            (_, States::Generations { last }) => {
                let range = u32::from(Self::NEARLY_DEAD - Self::JUST_DYING);
                Self::JUST_DYING + (range * (2 * u32::from(state.min(last)) - 3) / (2 * u32::from(last) - 2)) as u8
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colouring {
    pub by_age: bool,
    pub trails: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Tones {
    frame: Frame,
    tones: Vec<u8>,
    /// The generation that `tones` shows, if the next picture may build on it.
    generation: Option<u128>,
    raster: Raster,
    spare: Vec<u8>,
}

impl Tones {
    #[cfg(feature = "app")]
    pub(crate) fn frame(&self) -> Frame {
        self.frame
    }

    /// The most memory that showing this frame takes.
    pub(crate) fn bytes_for(frame: Frame) -> usize {
        // Only single cells have ages, which need the spare.
        Raster::bytes_for(frame) + frame.width * frame.height * if frame.shift == 0 { 2 } else { 1 }
    }

    /// Row by row.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.tones
    }

    /// For when the next picture is of another world, or in other colours.
    #[cfg(feature = "app")]
    pub(crate) fn forget_history(&mut self) {
        self.generation = None;
    }

    pub(crate) fn update(&mut self, universe: &Universe, frame: Frame, colouring: Colouring) {
        let mut raster = std::mem::take(&mut self.raster);
        universe.sample(frame, &mut raster);
        self.shade(&raster, universe.rule().states(), universe.generation(), colouring);
        self.raster = raster;
    }

    /// As [`Tones::update`], for a world that has been sampled elsewhere.
    pub(crate) fn shade(&mut self, raster: &Raster, states: States, generation: u128, colouring: Colouring) {
        let (frame, elapsed) = (raster.frame(), self.generation.and_then(|shown| generation.checked_sub(shown)));
        if frame.shift > 0 {
            self.tones.clear();
            let shade = |&density: &u8| if density == 0 { Tone::EMPTY } else { Tone::SPARSEST + density / 2 };
            self.tones.extend(raster.values().iter().map(shade));
        } else if states != States::Two {
            // The states themselves tell the age.
            let of_states: [u8; 256] = std::array::from_fn(|state| Tone::of_state(state as u8, states));
            self.tones.clear();
            self.tones.extend(raster.values().iter().map(|&state| of_states[usize::from(state)]));
        } else {
            if elapsed.is_none() || frame != self.frame {
                self.carry_over(raster, elapsed.is_some());
            }
            self.age(raster, elapsed.unwrap_or(0).min(Tone::OLDEST.into()) as u8, colouring);
        }
        self.frame = frame;
        self.generation = (frame.shift == 0 && states == States::Two).then_some(generation);
    }

    /// Lines the old tones up with a new frame. Live cells that were not seen before are taken to be old.
    fn carry_over(&mut self, raster: &Raster, has_history: bool) {
        let frame = raster.frame();
        std::mem::swap(&mut self.tones, &mut self.spare);
        self.tones.clear();
        self.tones.extend(raster.values().iter().map(|&state| if state == 0 { Tone::EMPTY } else { Tone::OLDEST }));
        let Some(shared) = frame.area().intersection(self.frame.area()).filter(|_| has_history) else { return };
        let index = |frame: Frame, y: i128| {
            let offset = Point::new(shared.x, y) - frame.area().corner();
            offset.y as usize * frame.width + offset.x as usize
        };
        let width = shared.width as usize;
        for y in shared.y..shared.end().y {
            self.tones[index(frame, y)..][..width].copy_from_slice(&self.spare[index(self.frame, y)..][..width]);
        }
    }

    fn age(&mut self, raster: &Raster, elapsed: u8, colouring: Colouring) {
        // An erased cell leaves no trail: no generation has passed.
        let just_died =
            if colouring.trails && elapsed > 0 { (Tone::FRESH_TRAIL + 1).saturating_sub(elapsed) } else { 0 };
        let (youngest, oldest) =
            if colouring.by_age { (Tone::NEWBORN, Tone::OLDEST) } else { (Tone::ALIVE, Tone::ALIVE) };
        for (tone, &density) in self.tones.iter_mut().zip(raster.values()) {
            let was_alive = *tone >= Tone::ALIVE;
            let if_alive = if was_alive { tone.saturating_add(elapsed).min(oldest) } else { youngest };
            let if_dead = if was_alive { just_died } else { tone.saturating_sub(elapsed) };
            *tone = if density != 0 { if_alive } else { if_dead };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Pattern;

    const ALL_ON: Colouring = Colouring { by_age: true, trails: true };

    fn row_after_a_step_and_a_pan(colouring: Colouring) -> (Vec<u8>, u8) {
        let mut blinker = Pattern::read(b"3o!").unwrap().to_universe().unwrap();
        let frame = Frame { first_block: Point::new(-1, -2), shift: 0, width: 5, height: 3 };
        let mut tones = Tones::default();
        tones.update(&blinker, frame, colouring);
        blinker.advance(1).unwrap();
        tones.update(&blinker, frame, colouring);
        tones.update(&blinker, Frame { first_block: Point::new(0, -2), ..frame }, colouring);
        (tones.bytes()[5..9].to_vec(), tones.bytes()[1])
    }

    #[test]
    fn age_and_trails_follow_the_cells() {
        let expected = vec![Tone::FRESH_TRAIL, Tone::OLDEST, Tone::FRESH_TRAIL, Tone::EMPTY];
        assert_eq!(row_after_a_step_and_a_pan(ALL_ON), (expected, Tone::NEWBORN));
        let plain = row_after_a_step_and_a_pan(Colouring { by_age: false, trails: false });
        assert_eq!(plain, (vec![Tone::EMPTY, Tone::ALIVE, Tone::EMPTY, Tone::EMPTY], Tone::ALIVE));
    }

    #[test]
    fn a_lone_glider_shows_from_any_distance() {
        let glider = Pattern::read(b"bo$2bo$3o!").unwrap().to_universe().unwrap();
        for shift in [2, 9, 60] {
            let mut tones = Tones::default();
            tones.update(&glider, Frame { first_block: Point::default(), shift, width: 2, height: 1 }, ALL_ON);
            assert!(matches!(tones.bytes(), [Tone::SPARSEST..=255, Tone::EMPTY]));
        }
    }
}
