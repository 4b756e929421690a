//! The pace of a guided tour, which the window, the viewer and films share.

use lifescope_core::notes::{Arrival, Place};

use super::Viewpoint;
use super::flight::Flight;

const LEAST_STAY_SECONDS: f64 = 2.5;
const LONGEST_STAY_SECONDS: f64 = 20.0;
const CHARACTERS_READ_A_SECOND: f64 = 22.0;

/// How long the view takes to get to a place. For a place that it gets to with the run, that decides instead.
pub fn travel_seconds(place: &Place, from: Viewpoint, to: Viewpoint) -> f64 {
    match place.arrival {
        Arrival::Flight | Arrival::WithTheRun => Flight::new(from, to).seconds(),
        Arrival::AtOnce => 0.0,
        Arrival::AfterPause(seconds) => seconds,
    }
}

/// Where the view is when this share of the travel has passed.
pub fn on_the_way(place: &Place, from: Viewpoint, to: Viewpoint, share: f64) -> Viewpoint {
    let share = share.clamp(0.0, 1.0);
    let eased = share * share * (3.0 - 2.0 * share);
    let flight = Flight::new(from, to);
    match place.arrival {
        Arrival::Flight | Arrival::AtOnce => flight.at(eased),
        Arrival::WithTheRun | Arrival::AfterPause(_) => flight.straight_at(if place.is_steady { share } else { eased }),
    }
}

/// Long enough to read what it says. A waypoint says that on the way.
pub fn stay_seconds(place: &Place) -> f64 {
    let characters = place.name.chars().count() + place.caption.chars().count();
    match place.arrival {
        Arrival::WithTheRun | Arrival::AfterPause(_) => 0.0,
        Arrival::Flight | Arrival::AtOnce => {
            (LEAST_STAY_SECONDS + characters as f64 / CHARACTERS_READ_A_SECOND).min(LONGEST_STAY_SECONDS)
        }
    }
}
