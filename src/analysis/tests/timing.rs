//! The figures in `docs/analysis.md`.

use std::time::{Duration, Instant};

use super::*;
use crate::analysis;

/// Does the work as the window does, and prints how long it took and its longest slice.
fn timed<T>(label: &str, work: impl Future<Output = T> + Send + 'static) -> T {
    let (mut task, start, mut slices) = (task::Task::new(work), Instant::now(), Vec::new());
    loop {
        let now = Instant::now();
        let result = task.work_until(Some(now));
        slices.push(now.elapsed());
        if let Some(result) = result {
            println!("{label}: {:.1?}; slices: {}", start.elapsed(), spread(slices));
            return result;
        }
    }
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let [median, high, longest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("median {median:.1?}, 99% {high:.1?}, longest {longest:.1?}")
}

fn time_each<T>(label: &str, cells: impl Iterator<Item = Point>, work: impl Fn(Point) -> T) {
    let time = |cell| {
        let start = Instant::now();
        std::hint::black_box(work(cell));
        start.elapsed()
    };
    println!("{label}: {}", spread(cells.map(time).collect()));
}

#[test]
#[ignore = "a measurement, for a release build"]
fn measure() {
    for slug in ["glider", "r-pentomino", "acorn", "gosper-glider-gun", "lidka", "puffer-train", "space-rake"] {
        println!("  {}", timed(slug, analysis::identify(preset(slug))).unwrap().describe());
    }
    let start = soup("B3/S23", 1024, 1);
    let (ash, ending) = timed("settle a soup", run_until_settled(start.clone())).unwrap();
    println!("  {ending:?} by generation {}, {} cells", ash.generation, ash.cells.population());
    for (label, world) in [("ash", ash), ("generation 100", later(&start, 100))] {
        let Census { rows, unidentified } =
            timed(&format!("census, {label}"), analysis::census(world.clone())).unwrap();
        let objects: usize = rows.iter().map(|row| row.places.len()).sum();
        println!("  {objects} objects of {} kinds, {} unidentified", rows.len(), unidentified.len());
        let (universe, cells) = (later(&world, 2).to_universe().unwrap(), || world.live_cells().step_by(29).take(1000));
        time_each("  object_at", cells(), |cell| object_at(&universe, cell));
        time_each("  explain", cells(), |cell| explain(&universe, Rect::centred(100, 60).moved(cell)));
    }
}
