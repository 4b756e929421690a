//! Which of the cells around a cell count.

/// The 3 x 3 cells about one, a bit each in reading order: the north-west is bit 8 and the south-east is bit 0.
pub(crate) type Patch = u16;

pub(crate) const CENTRE: Patch = 0b000_010_000;
pub(crate) const WHOLE_PATCH: Patch = 0b111_111_111;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    Moore,
    /// All but the north-east and the south-west: a hexagonal grid, sheared to fit a square one.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub(crate) const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    pub(crate) const fn neighbours(self) -> Patch {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub(crate) const fn size(self) -> u8 {
        self.neighbours().count_ones() as u8
    }

    pub(super) const fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}
