//! Groups the cells that are near enough to have a neighbour in common.

use rustc_hash::FxHashSet;

use super::seams::fold;
use crate::geometry::Point;
use crate::rule::Edges;
use crate::task::Pace;

/// The offsets of a square about the origin.
pub(super) fn within(radius: i128) -> impl Iterator<Item = Point> {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| Point::new(x, y)))
}

/// The first cluster is the first cell's. One that crosses a join goes on past the edge; see [`fold`].
pub(super) async fn clusters(cells: &[Point], edges: Edges) -> Vec<Vec<Point>> {
    let (mut left, mut pace) = (FxHashSet::default(), Pace::default());
    left.reserve(cells.len());
    for &cell in cells {
        left.insert(cell);
        pace.spend(40).await;
    }
    let (mut clusters, near) = (Vec::new(), within(2).collect::<Vec<_>>());
    for &first in cells {
        pace.spend(20).await;
        if !left.remove(&first) {
            continue;
        }
        let (mut cluster, mut done) = (vec![first], 0);
        while let Some(&cell) = cluster.get(done) {
            for &step in &near {
                let seen = if edges.wraps() { fold(edges, cell + step) } else { Some(cell + step) };
                if seen.is_some_and(|seen| left.remove(&seen)) {
                    cluster.push(cell + step);
                }
            }
            done += 1;
            pace.spend(400).await;
        }
        clusters.push(cluster);
    }
    clusters
}
