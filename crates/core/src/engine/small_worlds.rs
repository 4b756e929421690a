//! Steps several small worlds at once, as a soup search needs.
//!
//! What is active in a small soup is a patch or two some twenty cells wide, so the tile engine's windows would be mostly
//! empty. Here a tile is 24 x 24, and the awake tiles of all the worlds are packed together, four to a window.

use rustc_hash::FxHashMap;

use super::kernel::{
    ChangedColumns, CompiledRule, Kernel, PlaneRule, SQUARE_HALO as HALO, SQUARE_SIDE, SmallSquaresJob, SquarePlane,
    top_bits,
};
use crate::rule::Rule;

const SIDE: usize = SQUARE_SIDE - 2 * HALO;
/// A tile's columns stand where they do in its square.
const COLUMNS: u32 = ((1 << SIDE) - 1) << HALO;
const WEST_EDGE: u32 = ((1 << HALO) - 1) << HALO;
const EAST_EDGE: u32 = WEST_EDGE << (SIDE - HALO);
/// Stands for every tile that has not been made. It stays empty.
const NOWHERE: u32 = 0;
const AWAKE: u8 = u8::MAX;
/// Tiles whose waking is looked at together.
const GROUP: usize = 64;
/// A world of fewer tiles keeps those that are empty.
const FEWEST_TILES_TO_SWEEP: usize = 512;

/// One bit plane of a tile.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct TileRows([u32; SIDE]);

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct SmallTile {
    /// In tiles.
    place: [i32; 2],
    /// In reading order, with the tile itself in the middle.
    around: [u32; 9],
    /// A bit for each of those that is [`NOWHERE`].
    missing: u32,
    population: u32,
}

/// On an endless plane, at a generation that is a multiple of four.
pub struct SmallWorld {
    planes: usize,
    tiles: Vec<SmallTile>,
    rows: Vec<TileRows>,
    ids: FxHashMap<[i32; 2], u32>,
    /// A tile sleeps while it and its halo are as they were two generations ago.
    /// Each tile has [`AWAKE`] or 0 here, and there is a whole number of groups.
    awake: Vec<u8>,
    population: u32,
    /// The number of tiles at which the empty ones are next dropped.
    next_sweep: usize,
}

impl SmallWorld {
    fn new(planes: usize) -> Self {
        let tiles = vec![SmallTile::default()];
        let rows = vec![TileRows::default(); planes];
        Self {
            planes,
            tiles,
            rows,
            ids: FxHashMap::default(),
            awake: vec![0; GROUP],
            population: 0,
            next_sweep: FEWEST_TILES_TO_SWEEP,
        }
    }

    fn bytes(&self) -> usize {
        let lists = size_of::<SmallTile>() + size_of::<u8>() + self.planes * size_of::<TileRows>();
        self.tiles.capacity() * lists + self.ids.capacity() * 16
    }

    /// Drops the tiles that are empty and asleep, of which each spaceship leaves a trail. Populations must be up to date.
    fn sweep(&mut self) {
        let old = std::mem::replace(self, Self::new(self.planes));
        let tiles = old.tiles.iter().zip(old.rows.chunks_exact(old.planes));
        for ((tile, rows), &awake) in tiles.zip(&old.awake).skip(1) {
            if tile.population == 0 && awake != AWAKE {
                continue;
            }
            let id = self.add(tile.place) as usize;
            self.rows[id * old.planes..].copy_from_slice(rows);
            self.set_population(id, tile.population);
            self.awake[id] = awake;
        }
        self.next_sweep = FEWEST_TILES_TO_SWEEP.max(2 * self.tiles.len());
    }

    pub fn clear(&mut self) {
        // One large soup must not leave its memory taken for good.
        if self.tiles.len() > FEWEST_TILES_TO_SWEEP {
            *self = Self::new(self.planes);
        }
        self.next_sweep = FEWEST_TILES_TO_SWEEP;
        self.tiles.truncate(1);
        self.rows.truncate(self.planes);
        self.ids.clear();
        self.awake.clear();
        self.awake.resize(GROUP, 0);
        self.population = 0;
    }

    /// Becomes a rectangle of states, given in reading order.
    pub fn fill(&mut self, width: usize, states: &[u8]) {
        self.clear();
        // A soup of 16 x 16 then lies in the middle of one tile.
        for (y, row) in (HALO..).zip(states.chunks(width)) {
            let (first, rest) = row.split_at(width.min(SIDE - HALO));
            for (x, part) in [first].into_iter().chain(rest.chunks(SIDE)).enumerate() {
                let place = [x as i32, (y / SIDE) as i32];
                let id = self.ids.get(&place).copied().unwrap_or_else(|| self.add(place)) as usize;
                for plane in 0..self.planes {
                    let bits = part.iter().rev().fold(0, |bits, state| bits << 1 | u32::from(state >> plane & 1));
                    self.rows[id * self.planes + plane].0[y % SIDE] = bits << if x == 0 { 2 * HALO } else { HALO };
                }
            }
        }
        for id in 1..self.tiles.len() {
            let mut changes = ChangedColumns::default();
            let rows = occupied(&self.rows[id * self.planes..][..self.planes]);
            for (row, bits) in rows.iter().enumerate() {
                changes[1 + row / HALO] |= bits;
            }
            self.set_population(id, population_of(&rows));
            self.wake(id, sides_reached(&changes));
        }
    }

    pub fn population(&self) -> u32 {
        self.population
    }

    /// Whether all of it has a period of 1 or 2.
    pub fn is_asleep(&self) -> bool {
        self.awake[1..].iter().fold(0, |any, awake| any | awake) == 0
    }

    /// Each cell that is not in state 0, as its column, row and state.
    pub fn visit_cells(&self, mut visit: impl FnMut(i32, i32, u8)) {
        let tiles = self.tiles.iter().zip(self.rows.chunks_exact(self.planes));
        for (tile, planes) in tiles.filter(|(tile, _)| tile.population > 0) {
            let [left, top] = tile.place.map(|place| place * SIDE as i32 - HALO as i32);
            for (row, mut bits) in occupied(planes).into_iter().enumerate() {
                while bits != 0 {
                    let bit = bits.trailing_zeros();
                    bits &= bits - 1;
                    let state =
                        planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.0[row] >> bit & 1) as u8);
                    visit(left + bit as i32 - HALO as i32, top + row as i32, state);
                }
            }
        }
    }

    #[inline(never)]
    fn add(&mut self, place @ [x, y]: [i32; 2]) -> u32 {
        let id = self.tiles.len() as u32;
        let mut around = [NOWHERE; 9];
        let mut missing = 0;
        for (side, neighbour) in around.iter_mut().enumerate() {
            if let Some(&known) = self.ids.get(&[x + side as i32 % 3 - 1, y + side as i32 / 3 - 1]) {
                *neighbour = known;
                self.tiles[known as usize].around[8 - side] = id;
                self.tiles[known as usize].missing &= !(1 << (8 - side));
            } else if side != 4 {
                missing |= 1 << side;
            }
        }
        around[4] = id;
        self.ids.insert(place, id);
        self.tiles.push(SmallTile { place, around, missing, population: 0 });
        self.awake.resize(self.tiles.len().next_multiple_of(GROUP), 0);
        self.rows.resize(self.rows.len() + self.planes, TileRows::default());
        id
    }

    #[inline(always)]
    fn set_population(&mut self, id: usize, population: u32) {
        self.population += population;
        self.population -= std::mem::replace(&mut self.tiles[id].population, population);
    }

    /// `sides` has a bit for each of the tiles around.
    #[inline(always)]
    fn wake(&mut self, id: usize, sides: u32) {
        while let missing @ 1.. = self.tiles[id].missing & sides {
            let side = missing.trailing_zeros() as i32;
            let [x, y] = self.tiles[id].place;
            self.add([x + side % 3 - 1, y + side / 3 - 1]);
        }
        let awake = &mut self.awake[..];
        for (side, neighbour) in self.tiles[id].around.into_iter().enumerate() {
            // Which sides are reached cannot be predicted, so the others wake the tile that is never stepped.
            awake[std::hint::select_unpredictable(sides >> side & 1 == 1, neighbour, NOWHERE) as usize] = AWAKE;
        }
    }

    /// Lists the tiles that are awake, and puts them to sleep.
    #[inline(always)]
    fn take_awake(&mut self, mut list: impl FnMut(u32)) {
        self.awake[NOWHERE as usize] = 0;
        for (first, group) in (0..).step_by(GROUP).zip(self.awake.as_chunks_mut::<GROUP>().0) {
            let parts = group.as_chunks().0.iter().rev();
            let mut bits = parts.fold(0, |bits, part| bits << 16 | u64::from(top_bits(part)));
            *group = [0; GROUP];
            while bits != 0 {
                list(first + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }
}

#[inline(always)]
fn population_of(rows: &[u32; SIDE]) -> u32 {
    let pairs = rows.as_chunks().0.iter().map(|&[one, next]| u64::from(one) | u64::from(next) << 32);
    pairs.map(u64::count_ones).sum()
}

/// The tiles around whose halos hold a change, as a bit for each.
#[inline(always)]
fn sides_reached(&[_, top, b, c, d, e, bottom, _]: &ChangedColumns) -> u32 {
    let sides_of = |columns: u32| {
        // Adding carries out of a group of bits if any is set.
        let edges = (columns & (WEST_EDGE | EAST_EDGE)) + (WEST_EDGE | EAST_EDGE);
        let any = (columns & COLUMNS) + COLUMNS;
        edges >> (2 * HALO) & 1 | any >> (SIDE + HALO - 1) & 2 | edges >> (SIDE + HALO - 2) & 4
    };
    sides_of(top) | sides_of(top | b | c | d | e | bottom) << 3 | sides_of(bottom) << 6
}

/// All is read before any is written. Otherwise the compiler fears an overlap, and makes no vectors.
#[inline(always)]
fn join_rows<const ROWS: usize>(square: &mut [u32], [west, middle, east]: [&TileRows; 3], first_row: usize) {
    let mut joined = [0; ROWS];
    for (row, joined) in (first_row..).zip(&mut joined) {
        *joined = west.0[row] >> SIDE | middle.0[row] | east.0[row] << SIDE;
    }
    square[..ROWS].copy_from_slice(&joined);
}

#[inline(always)]
fn occupied(planes: &[TileRows]) -> [u32; SIDE] {
    let mut all = planes[0].0;
    for plane in &planes[1..] {
        for (all, row) in all.iter_mut().zip(plane.0) {
            *all |= row;
        }
    }
    all
}

pub struct SmallWorlds {
    pub worlds: Vec<SmallWorld>,
    rule: PlaneRule,
    kernel: Kernel,
    /// The world and the tile of each square.
    visits: Vec<(u32, u32)>,
    squares: Vec<SquarePlane>,
    changes: Vec<ChangedColumns>,
}

impl SmallWorlds {
    /// `None` unless the rule runs on bit planes, and sees only 3 x 3 cells. Its edges are ignored.
    pub fn new(rule: &Rule, count: usize) -> Option<Self> {
        Self::with_kernel(rule, count, Kernel::preferred())
    }

    pub(super) fn with_kernel(rule: &Rule, count: usize, kernel: Kernel) -> Option<Self> {
        let worlds = (0..count).map(|_| SmallWorld::new(rule.states().planes())).collect();
        let CompiledRule::Planes(rule) = kernel.compile(rule).filter(|_| rule.range() == 1)? else { return None };
        Some(Self { worlds, rule, kernel, visits: Vec::new(), squares: Vec::new(), changes: Vec::new() })
    }

    /// Steps every world by a multiple of four generations. Gives very roughly the nanoseconds that it took.
    pub fn advance(&mut self, generations: u32) -> usize {
        let kernel = self.kernel;
        let planes = self.worlds[0].planes;
        let pass = |passes_left: u32| match planes {
            // Knowing the number halves the work around the kernel.
            1 => kernel.with_wide_vectors(
                #[inline(always)]
                || self.pass(1, passes_left),
            ),
            _ => kernel.with_wide_vectors(
                #[inline(always)]
                || self.pass(planes, passes_left),
            ),
        };
        let visits: usize = (0..generations / HALO as u32).rev().map(pass).sum();
        for world in self.worlds.iter_mut().filter(|world| world.tiles.len() >= world.next_sweep) {
            world.sweep();
        }
        100 + visits * (25 + 15 * self.rule.cost())
    }

    pub fn bytes(&self) -> usize {
        let shared = size_of_val(&self.squares[..]) + size_of_val(&self.changes[..]) + size_of_val(&self.visits[..]);
        shared + self.worlds.iter().map(SmallWorld::bytes).sum::<usize>()
    }

    /// Gives the number of tiles that were stepped.
    #[inline(always)]
    fn pass(&mut self, planes: usize, passes_left: u32) -> usize {
        self.visits.clear();
        for (index, world) in (0..).zip(&mut self.worlds) {
            world.take_awake(|id| self.visits.push((index, id)));
        }
        let count = self.visits.len().next_multiple_of(4);
        if self.changes.len() < count {
            self.squares.resize(count * planes, SquarePlane([0; SQUARE_SIDE]));
            self.changes.resize(count, ChangedColumns::default());
        }
        self.gather(planes);
        self.kernel
            .squares(&self.rule, SmallSquaresJob { squares: &mut self.squares, changes: &mut self.changes[..count] });
        let results = self.squares.chunks_exact(planes).zip(&self.changes);
        for (&(world, id), (squares, changes)) in self.visits.iter().zip(results) {
            let world = &mut self.worlds[world as usize];
            let id = id as usize;
            let sides = sides_reached(changes);
            let mut occupied = [0; SIDE];
            for (rows, square) in world.rows[id * planes..][..planes].iter_mut().zip(squares) {
                // As in `join_rows`, all is read before any is written.
                let mut stepped = [0; SIDE];
                for row in 0..SIDE {
                    stepped[row] = square.0[HALO + row] & COLUMNS;
                    occupied[row] |= stepped[row];
                }
                rows.0 = stepped;
            }
            // One that has changed will be stepped again before anyone asks.
            if passes_left == 0 || sides == 0 {
                world.set_population(id, population_of(&occupied));
            }
            world.wake(id, sides);
        }
        count
    }

    #[inline(always)]
    fn gather(&mut self, planes: usize) {
        for (&(world, id), squares) in self.visits.iter().zip(self.squares.chunks_exact_mut(planes)) {
            let world = &self.worlds[world as usize];
            let rows = &world.rows[..];
            let around = &world.tiles[id as usize].around;
            for (plane, SquarePlane(square)) in squares.iter_mut().enumerate() {
                let at = |side: usize| &rows[around[side] as usize * planes + plane];
                join_rows::<HALO>(square, [at(0), at(1), at(2)], SIDE - HALO);
                join_rows::<SIDE>(&mut square[HALO..], [at(3), at(4), at(5)], 0);
                join_rows::<HALO>(&mut square[HALO + SIDE..], [at(6), at(7), at(8)], 0);
            }
        }
    }
}
