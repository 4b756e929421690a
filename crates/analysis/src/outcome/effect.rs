//! An outcome, and the words for it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use glam::DVec2;
use lifescope_core::count::grouped;
use lifescope_core::engine::Cells;
use lifescope_core::lattice::Lattice;
use serde::{Deserialize, Serialize};

use super::turning::Turning;
use crate::Kind;
use crate::common::finder::PlacedObject;

/// What comes of adding a piece to a world, as far as was looked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacementOutcome {
    pub effect: PlacementEffect,
    /// The objects that would be there but for the meeting.
    pub lost: ObjectCounts,
    /// Whether more objects than those will be lost, for ever.
    pub(super) keeps_taking: bool,
    /// Which ways the new spaceships go, such as `up left`. Empty if there are none.
    pub(super) ships_go: String,
    /// The generation at which the runs were compared.
    pub looked_to: u128,
    pub(super) certainty: OutcomeCertainty,
    /// What only the meeting makes: as it is once it has settled, or else at the last look.
    pub products: Cells,
    /// Where there are new cells, now and then on the way.
    pub trail: Cells,
}

/// What is known of the generations after the last that was looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum OutcomeCertainty {
    Proved,
    /// Nothing yet, after so many looks beyond the first.
    Open {
        further_looks: usize,
    },
    /// Nothing, and the limits allow no further look.
    Unproved,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlacementEffect {
    /// All is as if each had run alone.
    Misses,
    /// The spaceships of one side are gone, and all else is as it would have been.
    Eats,
    /// Both sides lose several spaceships, and all else is as it would have been.
    Cancels,
    /// As those, but only some spaceships of a stream are lost.
    Thins,
    /// The piece turns, shifts or copies the gliders of a lane. It recovers, and nothing else is harmed.
    Turns(Turning),
    /// Periodic objects, or nothing. The generation is that from which nothing else is left.
    Leaves(ObjectCounts, Option<u128>),
    DestroysGun,
    /// Something new is not periodic at the last look. It is never proved.
    Unsettled,
    /// New objects keep coming for ever, as when two streams meet and make a third.
    Grows,
    /// All is proved to repeat, but what is new is no fixed set of objects.
    Repeats,
}

impl PlacementEffect {
    /// Whether the piece does what an eater, a second gun or a reflector is for.
    pub fn does_a_job(&self) -> bool {
        matches!(self, Self::Eats | Self::Cancels | Self::Turns(_))
    }
}

/// Objects by name, the commonest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectCounts(Vec<(String, usize)>);

impl ObjectCounts {
    pub(super) fn of<'a>(objects: impl IntoIterator<Item = &'a PlacedObject>) -> Self {
        let mut names = Vec::from_iter(objects.into_iter().map(noun));
        names.sort_unstable();
        let mut counts = Vec::from_iter(names.chunk_by(String::eq).map(|same| (same[0].clone(), same.len())));
        counts.sort_by_key(|&(_, count)| Reverse(count));
        Self(counts)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|(_, count)| count).sum()
    }

    /// Such as `2 blocks and a glider`.
    pub fn describe(&self) -> String {
        let several = |(noun, count): &(String, usize)| match count {
            1 => format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }),
            _ => format!("{} {}", grouped(count), plural(noun)),
        };
        match &self.0[..] {
            [] => "nothing".to_owned(),
            [only] => several(only),
            [first, second] => format!("{} and {}", several(first), several(second)),
            [first, second, third] => format!("{}, {} and {}", several(first), several(second), several(third)),
            _ => format!("{} objects", grouped(self.count())),
        }
    }
}

fn noun(object: &PlacedObject) -> String {
    match (object.shape.identity.name, object.shape.identity.kind) {
        // A person's name keeps its capital.
        (Some(name), _) if name.contains('\'') || name.chars().skip(1).any(char::is_uppercase) => name.to_owned(),
        (Some(name), _) => name.to_lowercase(),
        (None, Kind::StillLife) => "still life".to_owned(),
        (None, Kind::Spaceship { .. }) => "spaceship".to_owned(),
        (None, _) => "oscillator".to_owned(),
    }
}

fn plural(noun: &str) -> String {
    match noun.strip_suffix("loaf") {
        Some(start) => format!("{start}loaves"),
        None if noun.ends_with(|last: char| !last.is_lowercase() || "sxyh".contains(last)) => format!("× {noun}"),
        None => format!("{noun}s"),
    }
}

/// As they are seen on the screen. Such as `up left and down`.
pub(super) fn directions_of_ships(objects: &[PlacedObject], lattice: Lattice) -> String {
    const CLOCKWISE: [&str; 8] = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];
    let ships = objects.iter().map(|object| object.shape.cycle).filter(|cycle| cycle.moves());
    let angles = ships.map(|cycle| lattice.screen_from_cells(DVec2::from(cycle.velocity())).to_angle());
    let eighths = angles.map(|angle| (angle / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize);
    Vec::from_iter(BTreeSet::from_iter(eighths).into_iter().map(|eighth| CLOCKWISE[eighth])).join(" and ")
}

impl PlacementOutcome {
    /// Whether another look could tell more.
    pub fn is_open(&self) -> bool {
        matches!(self.certainty, OutcomeCertainty::Open { .. })
    }

    /// The headline, which says "so far" unless it is proved.
    pub fn describe(&self) -> String {
        let words = self.effect_in_words();
        match self.effect {
            _ if self.certainty == OutcomeCertainty::Proved => words,
            PlacementEffect::Misses | PlacementEffect::Unsettled => format!("{words} so far"),
            _ => format!("{words}, so far"),
        }
    }

    fn effect_in_words(&self) -> String {
        match (&self.effect, &self.lost.0[..]) {
            (PlacementEffect::Misses, _) => "Misses".to_owned(),
            (PlacementEffect::Eats, [(ship, 1)]) => format!("The {ship} is eaten and the eater recovers"),
            (PlacementEffect::Eats, [(ship, _)]) if !plural(ship).starts_with('×') => {
                format!("The {} are eaten and the eater recovers", plural(ship))
            }
            (PlacementEffect::Eats, _) => "The spaceships are eaten and the eater recovers".to_owned(),
            (PlacementEffect::Thins, _) => "Thins the stream, but does not stop it".to_owned(),
            (PlacementEffect::Cancels, _) => "The streams cancel".to_owned(),
            (PlacementEffect::Turns(turning), _) => turning.describe(),
            (PlacementEffect::Leaves(left, None), _) => format!("Leaves {}", left.describe()),
            (PlacementEffect::Leaves(left, Some(generation)), _) => {
                format!("Leaves {} at generation {}", left.describe(), grouped(generation))
            }
            (PlacementEffect::DestroysGun, _) => "Destroys the gun".to_owned(),
            (PlacementEffect::Unsettled, _) => "Collides, and has not settled".to_owned(),
            (PlacementEffect::Grows, _) => "Collides, and makes new objects for ever".to_owned(),
            (PlacementEffect::Repeats, _) => "Collides, and ends in a repeating pattern".to_owned(),
        }
    }

    /// What is lost, and how far was looked.
    pub fn details(&self) -> String {
        let generation = grouped(self.looked_to);
        let looked = match self.certainty {
            OutcomeCertainty::Proved => "Proved for all later generations.".to_owned(),
            OutcomeCertainty::Open { .. } => format!("Looked ahead to generation {generation}."),
            OutcomeCertainty::Unproved => format!("Looked ahead to generation {generation}, and could prove no more."),
        };
        let more = if self.keeps_taking { ", and more for ever" } else { "" };
        match &self.effect {
            PlacementEffect::Turns(turning) => format!("{} {looked}", turning.details()),
            PlacementEffect::Leaves(..) if self.lost.count() > 0 => {
                format!("Uses up {}{more}. {looked}", self.lost.describe())
            }
            _ => looked,
        }
    }
}
