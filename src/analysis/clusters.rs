//! Groups the cells that are near enough to have a neighbour in common.

use rustc_hash::FxHashMap;

use super::cell_list::Cell;
use super::seams::fold;
use crate::geometry::Point;
use crate::rule::Edges;
use crate::task::Pace;

/// The offsets of a square about the origin.
pub(super) fn within(radius: i128) -> impl Iterator<Item = Point> {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| Point::new(x, y)))
}

/// The first cluster is the first cell's. One that crosses a join goes on past the edge; see [`fold`].
pub(super) async fn clusters(cells: &[Cell], edges: Edges, range: i128) -> Vec<Vec<Cell>> {
    let (mut left, mut pace) = (FxHashMap::default(), Pace::default());
    left.reserve(cells.len());
    for &(cell, state) in cells {
        left.insert(cell, state);
        pace.spend(40).await;
    }
    let mut clusters = Vec::new();
    for &first in cells {
        pace.spend(20).await;
        if left.remove(&first.0).is_none() {
            continue;
        }
        let (mut cluster, mut done) = (vec![first], 0);
        while let Some(&(cell, _)) = cluster.get(done) {
            within(2 * range).for_each(|step| {
                let seen = if edges.wraps() { fold(edges, cell + step) } else { Some(cell + step) };
                cluster.extend(seen.and_then(|seen| left.remove(&seen)).map(|state| (cell + step, state)));
            });
            done += 1;
            pace.spend(400 * (range * range) as usize).await;
        }
        clusters.push(cluster);
    }
    clusters
}
