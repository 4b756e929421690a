//! One finger uses the tool; two pan and pinch.
//!
//! Two fingers never land at the same instant, so the first does nothing until it has moved or lifted. Otherwise
//! every pinch would leave a stray cell.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy::prelude::*;

use super::{Button, WorldInput};

/// How far a finger may wander, in points, before it counts as dragging.
const SLOP: f32 = 10.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Touching {
    Undecided {
        start: Vec2,
    },
    Tool,
    /// Lasts until every finger has lifted.
    #[default]
    Navigate,
}

#[derive(Default)]
pub(super) struct Fingers {
    /// Those that landed on the world, in order.
    down: Vec<(u64, Vec2)>,
    gesture: Touching,
}

const PRIMARY_UP: WorldInput = WorldInput::Release { button: Button::Primary };

impl Fingers {
    pub(super) fn pointing_at(&self) -> Option<Vec2> {
        self.down.first().map(|&(_, position)| position).filter(|_| self.gesture != Touching::Navigate)
    }

    /// With `acts_on_lift`, as for a stamp, a dragging finger only aims.
    pub(super) fn follow(&mut self, touch: &TouchInput, is_on_world: bool, acts_on_lift: bool) -> Vec<WorldInput> {
        let at = touch.position;
        if touch.phase == TouchPhase::Started {
            return if is_on_world { self.land(touch.id, at) } else { Vec::new() };
        }
        let Some(index) = self.down.iter().position(|&(id, _)| id == touch.id) else { return Vec::new() };
        let before = self.grip();
        if touch.phase == TouchPhase::Moved {
            self.down[index].1 = at;
        } else {
            self.down.remove(index);
        }
        let press = |at: Vec2| WorldInput::Press { button: Button::Primary, at };
        match (touch.phase, self.gesture) {
            (TouchPhase::Moved, Touching::Undecided { start }) if !acts_on_lift && start.distance(at) > SLOP => {
                self.gesture = Touching::Tool;
                vec![press(start), WorldInput::Move { to: at }]
            }
            (TouchPhase::Moved, Touching::Tool) => vec![WorldInput::Move { to: at }],
            (TouchPhase::Moved, Touching::Navigate) => {
                let ((from, old_spread), (to, spread)) = (before, self.grip());
                vec![
                    WorldInput::Slide { by: to - from },
                    WorldInput::Magnify { doublings: (spread / old_spread).log2(), at: to },
                ]
            }
            (TouchPhase::Ended, Touching::Undecided { start }) if is_on_world => {
                vec![press(if acts_on_lift { at } else { start }), PRIMARY_UP]
            }
            (_, Touching::Tool) => vec![PRIMARY_UP],
            _ => Vec::new(),
        }
    }

    fn land(&mut self, id: u64, at: Vec2) -> Vec<WorldInput> {
        // A finger whose lifting was never reported.
        self.down.retain(|&(known, _)| known != id);
        self.down.push((id, at));
        self.gesture = if self.down.len() == 1 { Touching::Undecided { start: at } } else { Touching::Navigate };
        vec![PRIMARY_UP]
    }

    /// The point between the first two fingers, and how far apart they are.
    fn grip(&self) -> (Vec2, f32) {
        match self.down[..] {
            [(_, a), (_, b), ..] => (a.midpoint(b), a.distance(b).max(SLOP)),
            [(_, only)] => (only, SLOP),
            [] => (Vec2::ZERO, SLOP),
        }
    }
}
