//! What a pattern is, and how to say it.

use super::limits::Stop;
use crate::count::grouped;
use crate::geometry::Point;
use crate::lattice::Lattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    StillLife,
    Oscillator {
        period: u32,
    },
    /// Moves by `dx` and `dy` in each period.
    Spaceship {
        period: u32,
        dx: i128,
        dy: i128,
    },
    /// Is, or becomes, something that stays put and sends out spaceships for ever.
    Gun {
        period: u32,
    },
    /// From this generation on there are only periodic objects, which never meet.
    Settles {
        generation: u128,
    },
    /// The first generation with no cells.
    Dies {
        generation: u128,
    },
    /// None of the others was proved by this generation.
    Unknown {
        looked_to: u128,
        stop: Stop,
    },
}

impl Kind {
    /// What JSON calls it.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Gun { .. } => "gun",
            Self::Settles { .. } => "settles",
            Self::Dies { .. } => "dies",
            Self::Unknown { .. } => "unknown",
        }
    }

    pub(crate) fn period(self) -> Option<u32> {
        match self {
            Self::StillLife => Some(1),
            Self::Oscillator { period } | Self::Spaceship { period, .. } | Self::Gun { period } => Some(period),
            _ => None,
        }
    }

    pub(super) fn speed(self, lattice: Lattice) -> Option<String> {
        let Self::Spaceship { period, dx, dy } = self else { return None };
        let [long, short] = lattice.steps_of(Point::new(dx, dy));
        let common = gcd(gcd(long, short), period.into()).max(1);
        let (long, short, time) = (long / common, short / common, u128::from(period) / common);
        let c = if time == 1 { "c".to_owned() } else { format!("c/{time}") };
        let distance = if long == 1 { String::new() } else { long.to_string() };
        Some(match short {
            0 => format!("{distance}{c} orthogonal"),
            _ if short == long => format!("{distance}{c} diagonal"),
            _ => format!("({long},{short}){c}"),
        })
    }
}

pub(super) fn gcd(one: u128, other: u128) -> u128 {
    if other == 0 { one } else { gcd(other, one % other) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub kind: Kind,
    pub(super) lattice: Lattice,
    /// Only of a still life, oscillator or spaceship that would be the same on an endless plane.
    pub apgcode: Option<String>,
    /// The library's.
    pub name: Option<&'static str>,
}

impl Identity {
    pub(super) fn nameless(kind: Kind, lattice: Lattice) -> Self {
        Self { kind, lattice, apgcode: None, name: None }
    }

    /// Of a spaceship: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`. Among hexagons, orthogonal is across a side.
    pub(crate) fn speed(&self) -> Option<String> {
        self.kind.speed(self.lattice)
    }

    /// A phrase such as `Spaceship, period 4, c/4 diagonal`.
    pub(crate) fn describe(&self) -> String {
        match self.kind {
            Kind::StillLife => "Still life".to_owned(),
            Kind::Oscillator { period } => format!("Oscillator, period {}", grouped(period)),
            Kind::Spaceship { period, .. } => {
                format!("Spaceship, period {}, {}", grouped(period), self.speed().unwrap_or_default())
            }
            Kind::Gun { period } => format!("Gun, period {}", grouped(period)),
            Kind::Settles { generation } => format!("Settles at generation {}", grouped(generation)),
            Kind::Dies { generation: 0 } => "Empty".to_owned(),
            Kind::Dies { generation } => format!("Dies at generation {}", grouped(generation)),
            Kind::Unknown { looked_to, stop } => {
                format!("Unknown: looked as far as generation {}, {}", grouped(looked_to), stop.reason())
            }
        }
    }
}
