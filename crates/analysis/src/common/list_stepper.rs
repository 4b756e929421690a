//! A rule, applied to a sorted list of cells on an endless plane.
//!
//! Under a rule that repeats every two cells, a list is always measured from a cell in an even column and an even row.

use lifescope_core::geometry::Point;
use lifescope_core::rule::{
    Alignment, CENTRE, CellStates, Edges, Margolus, NeighbourhoodBits, Parities, Repetition, Rule, SteppingMethod,
    SumRanges, SurroundedRun,
};

use super::cell_list::{self, LiveCell, PackedCell, members, offset, offset_of_bit, pack, state, sweep, with_state};
use super::symmetry::{self, Isometry};

/// The most cells that an object may have, under a rule that is quick to step.
const LARGEST_OBJECT: usize = 50_000;
/// Very roughly, for each live cell under a rule of two states, and for each cell and neighbour under a rule of sums.
const STEP_NANOSECONDS: usize = 40;
/// Past this many neighbours, no object of any size could be stepped as a list.
const MOST_NEIGHBOURS: usize = 20_000;

/// A cell that counts at some place: its slot in the neighbourhood, and its index in the list.
pub(crate) type CountedNeighbour = (usize, usize);

/// How a cell's next state is found.
#[derive(PartialEq)]
enum NextStateLookup {
    /// By the number of its parities: whether the stored cell is alive next.
    Patches(Box<[[bool; 512]; Parities::COUNT]>),
    Cells,
    Sums {
        /// By slot: for a square or a triangle that points down, and for one that points up.
        weights: [Vec<i32>; 2],
        /// For even generations, and for odd ones.
        ranges: [[SumRanges; 2]; 2],
    },
    Wide,
}

/// Steps small sets of cells, for which the engine would take longer to start than to run.
pub(crate) struct ListStepper {
    /// Without its edges.
    pub rule: Rule,
    transition: NextStateLookup,
    /// The offset of each slot. With a range of 1, a slot is a bit of a patch, and `counted` says which are used.
    offsets: Vec<Point>,
    counted: NeighbourhoodBits,
    /// The slot of the cell itself.
    pub centre: usize,
    /// The turns and mirrors that leave the rule as it is: up to 8 on a square grid, and 12 on the others.
    pub symmetries: Vec<Isometry>,
    /// Very roughly, for each cell.
    pub step_nanoseconds: usize,
    /// In cells. 0 for a rule that cannot be stepped as a list.
    pub largest_object: usize,
    starts_odd: bool,
    repetition: Repetition,
    /// Of the world that the cells come from.
    alignment: Alignment,
}

impl ListStepper {
    /// Time is counted from `generation`. The rule's states are not History's.
    pub(crate) fn new(rule: &Rule, generation: u128) -> Self {
        let mut offsets = Vec::from_iter((0..9).map(offset_of_bit));
        let mut counted = CENTRE;
        let mut centre = 4;
        let (transition, cost) = match rule.stepping() {
            SteppingMethod::Patches(patches) => {
                let tables = std::array::from_fn(|number| {
                    std::array::from_fn(|patch| {
                        patches.is_stored_next(patch as NeighbourhoodBits, Parities::of_number(number))
                    })
                });
                counted |= patches.neighbourhood.neighbours();
                (NextStateLookup::Patches(Box::new(tables)), if rule.states() == CellStates::Two { 1 } else { 3 })
            }
            SteppingMethod::Cells(cells) => {
                counted |= cells.neighbourhood().neighbours();
                (NextStateLookup::Cells, 8)
            }
            SteppingMethod::Sums(sums) => {
                let ways = [1, if sums.is_triangular() { -1 } else { 1 }];
                offsets = offsets_within(sums.reach(), |x, y| ways.iter().any(|way| sums.weight(x, way * y) != 0));
                centre = 0;
                let weights = ways.map(|way| {
                    offsets.iter().map(|offset| sums.weight(offset.x as i32, way * offset.y as i32)).collect()
                });
                (
                    NextStateLookup::Sums { weights, ranges: [false, true].map(|odd| sums.stored_ranges(odd)) },
                    offsets.len(),
                )
            }
            SteppingMethod::Wide(wide) => {
                offsets = offsets_within(wide.reach(), |_, _| true);
                centre = 0;
                (NextStateLookup::Wide, 4 * offsets.len())
            }
        };
        let can_list = cost <= MOST_NEIGHBOURS && !rule.needs_edges();
        let endless = rule.with_edges(Edges::NONE);
        Self {
            symmetries: if can_list { symmetry::of_rule(&endless) } else { vec![Isometry::IDENTITY] },
            rule: endless,
            transition,
            offsets,
            counted,
            centre,
            step_nanoseconds: STEP_NANOSECONDS * cost,
            largest_object: if can_list { LARGEST_OBJECT.min(16 * LARGEST_OBJECT / cost) } else { 0 },
            starts_odd: generation % 2 == 1,
            repetition: rule.repetition(),
            alignment: rule.alignment(),
        }
    }

    /// An origin at or just before the first cell in reading order, and all the cells measured from it. There is at least
    /// one, and they lie close.
    pub(crate) fn pack_all(&self, cells: &[LiveCell]) -> (Point, Vec<PackedCell>) {
        let (first, mut cells) = cell_list::pack_all(cells);
        let before = self.repetition.remainder(first - self.alignment.even_cell());
        for cell in &mut cells {
            *cell += pack(before);
        }
        (first - before, cells)
    }

    /// The same origin for cells that are in a list already.
    #[inline]
    pub(crate) fn origin_of(&self, cells: &[PackedCell]) -> PackedCell {
        cell_list::place(cells[0]) - pack(self.repetition.remainder(offset(cells[0])))
    }

    /// The same cells, measured from [`ListStepper::origin_of`] them.
    pub(crate) fn shape_of(&self, cells: &[PackedCell]) -> Vec<PackedCell> {
        let origin = self.origin_of(cells);
        cells.iter().map(|cell| cell - origin).collect()
    }

    /// Whether the two step every list alike.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let is_patches = matches!(self.transition, NextStateLookup::Patches(_));
        self.rule == other.rule
            || is_patches && (&self.transition, self.rule.states()) == (&other.transition, other.rule.states())
    }

    fn parity(&self, time: u32) -> usize {
        usize::from(self.starts_odd != (time % 2 == 1))
    }

    #[inline]
    fn parities(&self, place: PackedCell, time: u32) -> Parities {
        Parities { is_odd_generation: self.parity(time) == 1, ..Parities::EVEN }.moved(offset(place))
    }

    /// The move after which the stored cells are what a file without a generation would hold, if there is one.
    pub(crate) fn shift_as_loaded(&self, time: u32) -> Option<Point> {
        if self.parity(time) == 0 || !self.rule.alternates() {
            return Some(Point::default());
        }
        let has_one_table = self.rule.as_family::<Margolus>().is_some() && !self.rule.strobes();
        has_one_table.then(|| self.rule.shift_of_blocks(1))
    }

    fn goes_by_patch(&self) -> bool {
        matches!(self.transition, NextStateLookup::Patches(_) | NextStateLookup::Cells)
    }

    /// The steps from a cell to those that it counts, and to itself.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = Point> {
        let is_used = |&slot: &usize| !self.goes_by_patch() || self.counted >> slot & 1 == 1;
        (0..self.offsets.len()).filter(is_used).map(|slot| self.offsets[slot])
    }

    /// By slot.
    fn weights_at<'a>(&self, place: PackedCell, weights: &'a [Vec<i32>; 2]) -> &'a [i32] {
        &weights[self.repetition.remainder(offset(place)).x as usize]
    }

    pub(crate) fn step(&self, cells: &[PackedCell], time: u32) -> Vec<PackedCell> {
        let mut next = Vec::with_capacity(cells.len() + 8);
        match &self.transition {
            NextStateLookup::Patches(tables) if self.rule.states() == CellStates::Two => {
                let table_at = |place| &tables[self.parities(place, time).number()];
                sweep(cells, |place, patch, _| next.extend(table_at(place)[usize::from(patch)].then_some(place)));
            }
            _ => self.visit_places(cells, |place, members| {
                match self.next(place, cells, members.iter().copied(), time) {
                    0 => {}
                    state => next.push(with_state(place, state)),
                }
            }),
        }
        next
    }

    /// Visits, in reading order, every place that has a cell or counts one.
    pub(crate) fn visit_places(&self, cells: &[PackedCell], mut visit: impl FnMut(PackedCell, &[CountedNeighbour])) {
        let mut all = Vec::new();
        if self.goes_by_patch() {
            return sweep(cells, |place, patch, passed| {
                all.clear();
                all.extend(members(patch, passed, self.counted));
                visit(place, &all);
            });
        }
        let mut seen = Vec::with_capacity(cells.len() * self.offsets.len());
        for (slot, step) in self.offsets.iter().map(|&offset| pack(offset)).enumerate() {
            seen.extend(
                cells
                    .iter()
                    .enumerate()
                    .map(|(index, &cell)| (cell_list::place(cell) - step, slot as u32, index as u32)),
            );
        }
        seen.sort_unstable_by_key(|&(place, ..)| place);
        for at_one_place in seen.chunk_by(|one, other| one.0 == other.0) {
            all.clear();
            all.extend(at_one_place.iter().map(|&(_, slot, index)| (slot as usize, index as usize)));
            let place = at_one_place[0].0;
            // A triangle has only some of the slots.
            if let NextStateLookup::Sums { weights, .. } = &self.transition {
                all.retain(|&(slot, _)| slot == self.centre || self.weights_at(place, weights)[slot] != 0);
            }
            visit(place, &all);
        }
    }

    /// The next state of a place at which only these cells count.
    pub(crate) fn next(
        &self,
        place: PackedCell,
        cells: &[PackedCell],
        members: impl Iterator<Item = CountedNeighbour>,
        time: u32,
    ) -> u8 {
        let members = members.map(|(slot, index)| (slot, state(cells[index])));
        let mut own = 0;
        let members = members.inspect(|&(slot, state)| own = if slot == self.centre { state } else { own });
        let lives = match (&self.transition, self.rule.stepping()) {
            (NextStateLookup::Patches(tables), _) => {
                tables[self.parities(place, time).number()]
                    [members.map(|(slot, state)| usize::from(state == 1) << slot).sum::<usize>()]
            }
            (NextStateLookup::Sums { weights, ranges }, SteppingMethod::Sums(sums)) => {
                let weights = self.weights_at(place, weights);
                let sum: i32 = members.map(|(slot, state)| weights[slot] * sums.state_weight(state)).sum();
                ranges[self.parity(time)][usize::from(own != 0)].iter().any(|range| range.contains(&sum))
            }
            (_, SteppingMethod::Wide(wide)) => {
                let reach @ [across, down] = wide.reach();
                let stride = 2 * across as usize + 1;
                let mut states = vec![0; stride * (2 * down as usize + 1)];
                for (slot, state) in members {
                    let Point { x, y } = self.offsets[slot] + Point::new(across.into(), down.into());
                    states[y as usize * stride + x as usize] = state;
                }
                let mut next = [0];
                let parities = self.parities(place, time);
                wide.step(SurroundedRun { states: &states, stride, reach, length: 1, parities }, &mut next);
                return next[0];
            }
            _ => {
                let mut around = [0; 9];
                for (slot, state) in members {
                    around[8 - slot] = state;
                }
                return self.rule.cell_rule().map_or(0, |rule| rule.next(around));
            }
        };
        self.rule.states().after(own, lives)
    }
}

/// The cell itself first, and then those that count.
fn offsets_within([across, down]: [i32; 2], counts: impl Fn(i32, i32) -> bool) -> Vec<Point> {
    let all = (-down..=down).flat_map(|y| (-across..=across).map(move |x| (x, y)));
    let counted = all.filter(|&(x, y)| (x, y) != (0, 0) && counts(x, y)).take(MOST_NEIGHBOURS);
    [(0, 0)].into_iter().chain(counted).map(|(x, y)| Point::new(x.into(), y.into())).collect()
}
