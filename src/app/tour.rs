//! The guided tour, which is played on the real world while the person's own waits.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::speed::Speed;
use crate::document::Document;
use crate::geometry::Point;
use crate::picture::Viewpoint;

pub(super) struct Page {
    pub title: &'static str,
    pub text: &'static str,
    /// A built-in pattern's name, or RLE.
    pub pattern: &'static str,
    /// The cells to leave in view around the pattern.
    pub margin: i128,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Paused, with the neighbours counted.
    Explain,
    /// At this many generations a second.
    Run(u8),
    Guess,
    /// Running, with buttons that change the rule.
    Rules,
}

const fn page(title: &'static str, pattern: &'static str, margin: i128, mode: Mode, text: &'static str) -> Page {
    Page { title, text, pattern, margin, mode }
}

pub(super) static PAGES: [Page; 9] = [
    page(
        "Too few neighbours",
        "2o!",
        3,
        Mode::Explain,
        "Each square is a cell, and each number counts the live cells among the eight around it. A live cell with fewer than two dies. Press Step.",
    ),
    page(
        "Too many neighbours",
        "bo$3o$bo!",
        2,
        Mode::Explain,
        "A live cell with more than three neighbours dies too. The cross marks the one in the middle, which has four. Press Step.",
    ),
    page(
        "Just enough",
        "block",
        3,
        Mode::Explain,
        "A live cell with two or three neighbours survives. Each cell of this block has three, so it never changes.",
    ),
    page(
        "A birth",
        "2o$o!",
        3,
        Mode::Explain,
        "An empty cell with exactly three neighbours comes alive. The ring marks it. Press Step. Those four rules are all there is.",
    ),
    page(
        "Why a blinker blinks",
        "blinker",
        3,
        Mode::Explain,
        "The two ends have one neighbour each and die, while the cells above and below the middle have three and are born. Step a few times.",
    ),
    page(
        "Your turn",
        "3o$bo!",
        2,
        Mode::Guess,
        "Click every cell that you think will be alive in the next generation, then check.",
    ),
    page(
        "A glider",
        "glider",
        9,
        Mode::Run(3),
        "After four generations these five cells have the same shape again, one cell further on. Nothing moves: cells only die and are born.",
    ),
    page(
        "A gun",
        "gosper-glider-gun",
        12,
        Mode::Run(20),
        "This pattern makes a new glider every 30 generations, for ever. It is under Patterns, with many more.",
    ),
    page(
        "Other rules",
        "r-pentomino",
        50,
        Mode::Rules,
        "Conway's numbers are one choice among many. Try others here; the Rules panel has them all.",
    ),
];

/// The person's own world.
pub(super) struct Parked {
    pub document: Document,
    pub viewpoint: Viewpoint,
    pub explains: bool,
    pub speed: Speed,
}

#[derive(Resource, Default)]
pub(super) struct Tour {
    pub shown: Option<usize>,
    pub parked: Option<Parked>,
    /// The cells marked in the prediction game.
    pub guess: BTreeSet<Point>,
    /// The cells that really are alive next, once the guess has been checked.
    pub answer: Option<BTreeSet<Point>>,
}

impl Tour {
    pub(super) fn page(&self) -> Option<&'static Page> {
        PAGES.get(self.shown?)
    }

    pub(super) fn is_guessing(&self) -> bool {
        self.page().is_some_and(|page| page.mode == Mode::Guess) && self.answer.is_none()
    }

    /// What to say once the guess has been checked.
    pub(super) fn verdict(&self) -> Option<String> {
        let answer = self.answer.as_ref()?;
        let (right, wrong) = (self.guess.intersection(answer).count(), self.guess.difference(answer).count());
        Some(match (answer.len() - right, wrong) {
            (0, 0) => format!("All {right} right. You can now work out any pattern."),
            (_, 0) => {
                format!("You found {right} of the {}. The live cells without a tick are the others.", answer.len())
            }
            _ => format!(
                "You found {right} of the {}. A cross marks a cell that you chose and that is not alive.",
                answer.len()
            ),
        })
    }
}
