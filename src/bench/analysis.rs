//! How long it takes to find out what is there.

use super::{milliseconds, quantile, soup};
use crate::analysis::{census, identify, object_at, run_until_settled};
use crate::engine::memory::DEFAULT_LIMIT;
use crate::{library, task};

pub(super) fn identifying_and_counting() {
    for slug in ["r-pentomino", "gosper-glider-gun", "acorn"] {
        let pattern = library::find(slug).expect("it is built in").pattern.clone();
        println!(
            "  identifying {slug}: {:.0} ms",
            milliseconds(|| assert!(task::finish(identify(pattern, DEFAULT_LIMIT)).is_ok()))
        );
    }
    let (ash, _) = task::finish(run_until_settled(soup(1024), DEFAULT_LIMIT)).expect("it fits");
    let mut objects = 0;
    let time = milliseconds(|| {
        objects = task::finish(census(ash.clone(), DEFAULT_LIMIT))
            .expect("it fits")
            .rows
            .iter()
            .map(|row| row.places.len())
            .sum()
    });
    println!("  counting the ash of a 1024² soup: {time:.0} ms for {objects} objects");
    let universe = ash.to_universe().expect("it fits");
    let times = ash.live_cells().step_by(29).map(|cell| milliseconds(|| drop(object_at(&universe, cell))));
    println!("  naming an object in it: {:.2} ms at most", quantile(times, 1.0));
}
