//! Hensel's letters: the shapes that some number of neighbours can form, apart from turns and mirrors.

use std::sync::LazyLock;

use super::neighbourhood::{Neighbourhood, Patch};

const NEIGHBOURS: Patch = Neighbourhood::Moore.neighbours();

/// For 0 to 4 neighbours, in alphabetical order. Those for 5 to 8 are their inverses.
const SHAPES: [&[(char, Patch)]; 5] = [
    &[(' ', 0)],
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000),
        ('c', 0b101_000_000),
        ('e', 0b010_100_000),
        ('i', 0b000_101_000),
        ('k', 0b100_001_000),
        ('n', 0b001_000_100),
    ],
    &[
        ('a', 0b110_100_000),
        ('c', 0b101_000_100),
        ('e', 0b010_101_000),
        ('i', 0b111_000_000),
        ('j', 0b011_100_000),
        ('k', 0b010_001_100),
        ('n', 0b101_100_000),
        ('q', 0b011_000_100),
        ('r', 0b100_101_000),
        ('y', 0b100_001_100),
    ],
    &[
        ('a', 0b111_100_000),
        ('c', 0b101_000_101),
        ('e', 0b010_101_010),
        ('i', 0b101_101_000),
        ('j', 0b010_101_100),
        ('k', 0b110_001_100),
        ('n', 0b111_000_100),
        ('q', 0b011_001_100),
        ('r', 0b110_101_000),
        ('t', 0b100_101_100),
        ('w', 0b011_100_100),
        ('y', 0b101_001_100),
        ('z', 0b001_101_100),
    ],
];

const fn listed(count: u8) -> &'static [(char, Patch)] {
    SHAPES[if count <= 4 { count } else { 8 - count } as usize]
}

pub(super) const fn number_of_shapes(count: u8) -> usize {
    listed(count).len()
}

/// Each shape of `count` neighbours, as its letter and one way that it can lie.
pub(crate) fn shapes(count: u8) -> impl Iterator<Item = (char, Patch)> {
    listed(count).iter().map(move |&(letter, patch)| (letter, if count <= 4 { patch } else { patch ^ NEIGHBOURS }))
}

/// Which of [`shapes`] the neighbours in a patch form.
pub(super) fn shape_of(patch: Patch) -> usize {
    static INDEX: LazyLock<[u8; 512]> = LazyLock::new(|| {
        let mut index = [0; 512];
        for (shape, (_, mut patch)) in (0..=8).flat_map(|count| shapes(count).enumerate()) {
            // Two mirrors at 45 degrees, taken in turn, visit all eight orientations.
            for mirror in [[6, 7, 8, 3, 4, 5, 0, 1, 2], [0, 3, 6, 1, 4, 7, 2, 5, 8]].repeat(4) {
                patch = (0..9).map(|bit| (patch >> mirror[bit] & 1) << bit).sum();
                index[usize::from(patch)] = shape as u8;
            }
        }
        index
    });
    INDEX[usize::from(patch & NEIGHBOURS)].into()
}
