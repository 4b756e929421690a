//! Whatever is sent between threads or workers comes through bytes whole, and what is wrong is refused.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::*;

fn read_as<T: DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).ok()
}

fn sent<T: Serialize + DeserializeOwned>(value: &T) -> T {
    read_as(value).unwrap()
}

#[track_caller]
fn assert_arrives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&sent(value), value);
}

#[test]
fn what_is_known_of_a_pattern_comes_through_bytes() {
    let glider = life(GLIDER);
    let identity = identified(&glider);
    assert_eq!(sent(&identity).name, Some("Glider"));
    assert_arrives(&identity);
    assert_arrives(&Kind::Unknown { looked_to: u128::MAX, stop: Stop::Memory });
    assert_arrives(&SettlingResult::Emits(Kind::Gun { period: 30 }));
    assert_arrives(&AnalysisError::Walls);
    assert_arrives(&counted(&world("B3/S23:T40,40", &[(GLIDER, 0, 0), (BLOCK, 10, -10)])));
    assert_arrives(
        &task::finish(crate::activity(life(BLINKER), Kind::Oscillator { period: 2 }, DEFAULT_LIMIT)).unwrap(),
    );
    assert_arrives(&task::finish(TrackedShip::of(glider.clone(), identity.kind, DEFAULT_LIMIT)).unwrap());
    let universe = glider.to_universe().unwrap();
    assert_arrives(&object_at(&universe, Point::new(1, 0)).unwrap());
    assert_arrives(&crate::explain(&universe, Rect::centred(4, 4)));
    assert_arrives(&task::finish(character(Rule::default())).unwrap());

    let start = life("2o$o!");
    let origin =
        task::finish(crate::ancestry(std::slice::from_ref(&start), &later(&start, 5), Point::default(), DEFAULT_LIMIT))
            .unwrap()
            .unwrap();
    let arrived = sent(&origin);
    assert_eq!((arrived.generation, arrived.identity, arrived.cells), (1, origin.identity, origin.cells));
}

#[test]
fn an_outcome_that_has_come_through_bytes_can_be_looked_into_further() {
    let target = world("B3/S23", &[(BLOCK, 10, 10)]);
    let cells = life(GLIDER).cells;
    let outcome = task::finish(predict_outcome(target.clone(), cells.clone(), DEFAULT_LIMIT)).unwrap();
    let fit = sent(&UsefulPlacement {
        cells: cells.clone(),
        outcome: outcome.clone(),
        name: "nothing".to_owned(),
        distinction: String::new(),
        turning: None,
    });
    assert!(fit.outcome.is_open() && fit.cells == cells && fit.outcome.trail == outcome.trail);
    let [arrived, kept] = [fit.outcome, outcome]
        .map(|outcome| task::finish(predict_outcome_thoroughly(target.clone(), cells.clone(), outcome, DEFAULT_LIMIT)));
    assert_eq!((arrived.describe(), arrived.details()), (kept.describe(), kept.details()));
}

#[test]
fn a_search_goes_on_from_what_arrives() {
    let mut search = Search::with_symmetry(&Rule::default(), 7, "C2_4".parse().unwrap()).unwrap();
    search.run(10);
    assert_arrives(&search.record());
    let mut arrived = sent(&search);
    search.run(10);
    arrived.run(10);
    assert_eq!(arrived.tally, search.tally);
}

#[test]
fn what_could_not_have_been_sent_is_refused() {
    let identity = Identity { name: Some("No such pattern"), ..identified(&life(BLOCK)) };
    assert_eq!(read_as::<Identity>(&identity), None);
    assert_eq!(read_as::<SoupSymmetry>(&"C5"), None);
    // A seed is a number or a text, and is sent as a `Result` of those would be.
    assert!(read_as::<SoupGenerator>(&(Rule::default(), Ok::<u64, String>(0), "C2_4")).is_some());
    assert!(read_as::<SoupGenerator>(&(Rule::default(), Ok::<u64, String>(0), "C6")).is_none());
    assert_eq!(read_as::<PeriodMap>(&(2_u32, Vec::<u8>::new())), None);
    let far = Find { identity: identified(&life(BLOCK)), count: 1, soup: 0, cells: vec![(Point::new(1 << 125, 0), 1)] };
    assert_eq!(read_as::<Find>(&far), None);
}
