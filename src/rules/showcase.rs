//! A world that shows a rule off, at any size.

use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::geometry::Rect;
use lifescope_core::library;
use lifescope_core::rule::{EdgeTopology, Edges, Rule};
use lifescope_core::soup::Soup;

use self::Start::{Full, FullAndFine, Patch, Preset, Seed};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// A soup all over a world that wraps around.
    Full,
    /// The same, with cells half as large, for a rule whose shapes are large.
    FullAndFine,
    /// A soup in the middle of such a world.
    Patch,
    /// A few cells in the middle, for a rule that grows from anything.
    Seed,
    /// The built-in pattern with this slug.
    Preset(&'static str),
}

/// The rules of the gallery, by name, under their headings.
pub(super) const GROUPS: [(&str, &[(&str, Start)]); 6] = [
    (
        "Favourites",
        &[
            ("Conway's Life", Full),
            ("Cyclic Spirals", FullAndFine),
            ("Brian's Brain", Full),
            ("Falling Sand", Preset("hourglass")),
            ("Critters", Patch),
            ("Life 4644", Full),
        ],
    ),
    (
        "Like Life",
        &[
            ("HighLife", Full),
            ("Day & Night", Full),
            ("Maze", Seed),
            ("Coral", Full),
            ("Anneal", FullAndFine),
            ("Diamoeba", FullAndFine),
            ("Persian Rug", Preset("persian-rug")),
            ("Callahan's Hexagons", Full),
            ("Phoenix", Patch),
        ],
    ),
    (
        "Waves and colours",
        &[
            ("Star Wars", Full),
            ("Belousov-Zhabotinsky", FullAndFine),
            ("Greenberg-Hastings", FullAndFine),
            ("Turbulent Phase", FullAndFine),
            ("Stripes", FullAndFine),
            ("Fireworks", FullAndFine),
            ("Lava", Patch),
            ("RanBrain", Full),
            ("Typhoon", Full),
        ],
    ),
    (
        "These run backwards too",
        &[
            ("Billiard-Ball Machine", Preset("billiard-table")),
            ("Single Rotation", Patch),
            ("HPP Gas", Patch),
            ("Tron", Seed),
            ("String Thing", Patch),
            ("PCA 4", Patch),
        ],
    ),
    (
        "Large and strange",
        &[
            ("Bosco's Rule", FullAndFine),
            ("Majority", FullAndFine),
            ("Gnarl", Seed),
            ("Life 4546", Full),
            ("Fleas", Full),
            ("Fractal Beads", Seed),
        ],
    ),
    (
        "Rows and machines",
        &[
            ("Rule 30", Full),
            ("Rule 110", Full),
            ("Bermuda Triangle", Full),
            ("WireWorld", Preset("wireworld-xor")),
            ("Langton's Ant", Preset("langtons-ant")),
            ("Von Neumann's Constructor", Preset("von-neumann-arm")),
        ],
    ),
];

/// `size` is in cells of the usual size, and its sides are even. Gives the pattern and the area to show.
pub(super) fn world(rule: &Rule, start: Start, size: [u32; 2], seed: u64) -> Option<(Pattern, Rect)> {
    if let Preset(slug) = start {
        let pattern = library::find(slug)?.pattern.clone();
        let bounds = pattern.cells.bounds()?;
        let least = if bounds.width.max(bounds.height) < 8 { size } else { [0, 0] };
        let area = bounds.grown(1).union(Rect::centred(least[0].into(), least[1].into()).moved(bounds.centre()));
        return Some((pattern, area));
    }
    let [width, height] = size.map(|side| if start == FullAndFine { 2 * side } else { side });
    // Triangles need more room than squares to be seen as such, and a row of them is higher.
    let [width, height] =
        if rule.lattice().is_triangular() { [width / 10 * 8, height / 14 * 6] } else { [width, height] };
    let area = Rect::centred(width.into(), height.into());
    let topology = if rule.is_one_dimensional() { EdgeTopology::Plane } else { EdgeTopology::Torus };
    let rule = rule.with_edges(Edges::new(topology, width, height));
    let filled = rule.soup_area(match start {
        Patch => Rect::centred(area.height / 2, area.height / 2),
        Seed => Rect::centred(6, 6),
        _ => area,
    });
    let soup = if start == Seed { Soup { percent: 50, seed } } else { Soup::suiting(&rule, filled, seed) };
    let cells = soup.cells_in(filled, rule.states()).ok()?;
    let description = PatternDescription { name: rule.name().map(str::to_owned), ..PatternDescription::default() };
    Some((Pattern { cells, rule, description, has_position: true, ..Pattern::default() }, area))
}
