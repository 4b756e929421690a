//! The rules of LifeViewer and MCell, a cell at a time. Each is made at random, with its spelling.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::super::{CellMap, Random};
use crate::geometry::{Point, Rect};

#[derive(Clone, Copy, PartialEq)]
pub enum Beyond {
    Nothing,
    OtherSide,
    Itself,
}

/// A cell at one generation. Its column and row are counted from the board's top left.
pub struct Site<'a> {
    x: i128,
    y: i128,
    generation: u128,
    /// The state of the cell at an offset, if there is one.
    look: &'a dyn Fn(i128, i128) -> Option<u8>,
}

impl Site<'_> {
    fn at(&self, x: i128, y: i128) -> u8 {
        (self.look)(x, y).unwrap_or(0)
    }

    fn is_alive(&self, x: i128, y: i128) -> bool {
        self.at(x, y) == 1
    }

    /// As in Generations.
    fn aged(state: u8, states: u8, is_born: bool, survives: bool) -> u8 {
        match state {
            0 => is_born.into(),
            1 if survives => 1,
            _ => (state + 1) % states,
        }
    }
}

pub struct FamilyReference {
    pub spelling: String,
    pub states: u8,
    /// How far a change can spread in a generation.
    pub speed: i128,
    next: Box<dyn Fn(&Site) -> u8>,
}

impl FamilyReference {
    fn new(spelling: String, states: u8, speed: i128, next: impl Fn(&Site) -> u8 + 'static) -> Self {
        Self { spelling, states, speed, next: Box::new(next) }
    }

    pub fn step(&self, cells: &CellMap, board: Rect, beyond: Beyond, generation: u128) -> CellMap {
        let Rect { width, height, .. } = board;
        let mut states = vec![0; (width * height) as usize];
        for (cell, &state) in cells {
            states[((cell.y - board.y) * width + cell.x - board.x) as usize] = state;
        }
        let next = |x: i128, y: i128| {
            let look = |across: i128, down: i128| {
                let (column, row) = match beyond {
                    Beyond::Nothing => (x + across, y + down),
                    Beyond::OtherSide => ((x + across).rem_euclid(width), (y + down).rem_euclid(height)),
                    Beyond::Itself => ((x + across).clamp(0, width - 1), (y + down).clamp(0, height - 1)),
                };
                ((0..width).contains(&column) && (0..height).contains(&row))
                    .then(|| states[(row * width + column) as usize])
            };
            (board.corner() + Point::new(x, y), (self.next)(&Site { x, y, generation, look: &look }))
        };
        (0..width * height).map(|index| next(index % width, index / width)).filter(|&(_, state)| state != 0).collect()
    }
}

const AROUND: [(i128, i128); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const SIDES: [(i128, i128); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

fn listed<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

fn some_of(random: &mut Random, numbers: std::ops::RangeInclusive<i32>, chance: f64) -> Vec<i32> {
    numbers.filter(|_| random.random_bool(chance)).collect()
}

/// Its first entry is 0.
fn table_of_16(random: &mut Random, is_reversible: bool) -> Vec<u8> {
    let mut table = Vec::from_iter((0..16).map(|entry| if is_reversible { entry } else { random.random_range(0..16) }));
    table[1..].shuffle(random);
    table[0] = 0;
    table
}

pub fn margolus(random: &mut Random, is_reversible: bool, flashes: bool, states: u8) -> FamilyReference {
    let mut table = table_of_16(random, is_reversible);
    if flashes {
        let full = table.iter().position(|&entry| entry == 15).unwrap_or(15);
        table[full] = table[15];
        (table[0], table[15]) = (15, 0);
    }
    let spelling = format!("M{}{}", listed(&table, ","), if states > 2 { "/3" } else { "" });
    FamilyReference::new(spelling, states, 1, move |site| {
        let [column, row] = [site.x, site.y].map(|along| (along + site.generation as i128) % 2);
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| site.at(x - column, y - row));
        if block.contains(&2) {
            return site.at(0, 0);
        }
        let number = usize::from(block[0] + 2 * block[1] + 4 * block[2] + 8 * block[3]);
        let result = match (flashes, site.generation % 2) {
            (false, _) => table[number],
            (true, 0) => 15 - table[number],
            (true, _) => table[15 - number],
        };
        result >> (column + 2 * row) & 1
    })
}

pub fn partitioned(random: &mut Random, is_reversible: bool) -> FamilyReference {
    let table = table_of_16(random, is_reversible);
    FamilyReference::new(format!("2PCA4,{}", listed(&table, ",")), 16, 1, move |site| {
        let arrivals = [site.at(0, 1) & 4, site.at(-1, 0) & 8, site.at(0, -1) & 1, site.at(1, 0) & 2];
        table[(0..4).filter(|&bit| arrivals[bit] != 0).map(|bit| 1 << bit).sum::<usize>()]
    })
}

fn by_count(
    spelling: String,
    states: u8,
    [birth, survival]: [Vec<i32>; 2],
    count: impl Fn(&Site) -> i32 + 'static,
) -> FamilyReference {
    FamilyReference::new(spelling, states, 2, move |site| {
        let count = count(site);
        Site::aged(site.at(0, 0), states, birth.contains(&count), survival.contains(&count))
    })
}

/// The offsets of the neighbours above a triangle that points down, beside it, and below it.
pub const TRIANGLES: [(&str, [&[i128]; 3]); 7] = [
    ("L", [&[-2, -1, 0, 1, 2], &[-2, -1, 1, 2], &[-1, 0, 1]]),
    ("LE", [&[0], &[-1, 1], &[]]),
    ("LV", [&[-2, -1, 1, 2], &[-2, 2], &[-1, 0, 1]]),
    ("LI", [&[-2, 0, 2], &[-1, 1], &[0]]),
    ("LO", [&[-1, 1], &[-2, 2], &[-1, 1]]),
    ("LB", [&[-1, 0, 1], &[-2, -1, 1, 2], &[-1, 1]]),
    ("LR", [&[-2, 2], &[], &[0]]),
];

pub fn triangular(random: &mut Random, shape: usize, states: u8) -> FamilyReference {
    let (suffix, rows) = TRIANGLES[shape];
    let most = rows.concat().len() as i32;
    let mut counts = [some_of(random, 1..=most, 0.3), some_of(random, 0..=most, 0.5)];
    counts[0].retain(|&count| count != most / 2);
    counts[0].push(most / 2);
    let [birth, survival] = counts
        .clone()
        .map(|counts| String::from_iter(counts.iter().map(|&count| char::from(b"0123456789XYZ"[count as usize]))));
    let spelling = if states == 2 {
        format!("B{birth}/S{survival}{suffix}")
    } else {
        format!("{survival}/{birth}/{states}{suffix}")
    };
    by_count(spelling, states, counts, move |site| {
        let way = if (site.x + site.y) % 2 == 0 { 1 } else { -1 };
        (-1..=1).zip(rows).map(|(y, row)| row.iter().filter(|&&x| site.is_alive(x, way * y)).count() as i32).sum()
    })
}

pub fn life_like(random: &mut Random, states: u8) -> FamilyReference {
    let counts = [[vec![3], some_of(random, 4..=8, 0.3)].concat(), some_of(random, 0..=8, 0.5)];
    let spelling = format!("{}/{}/{states}", listed(&counts[1], ""), listed(&counts[0], ""));
    by_count(spelling, states, counts, |site| AROUND.iter().filter(|&&(x, y)| site.is_alive(x, y)).count() as i32)
}

pub fn of_range_two(random: &mut Random) -> FamilyReference {
    let counts = [[vec![7], some_of(random, 8..=24, 0.3)].concat(), [vec![5], some_of(random, 6..=24, 0.5)].concat()];
    let spelling = format!("R2,C2,S{},B{}", listed(&counts[1], ","), listed(&counts[0], ","));
    let count = |site: &Site| (0..25).filter(|&at| at != 12 && site.is_alive(at % 5 - 2, at / 5 - 2)).count() as i32;
    by_count(spelling, 2, counts, count)
}

pub fn alternating(turns: [FamilyReference; 2]) -> FamilyReference {
    let spelling = format!("{}|{}", turns[0].spelling, turns[1].spelling);
    let FamilyReference { states, speed, .. } = turns[0];
    FamilyReference::new(spelling, states, speed, move |site| (turns[site.generation as usize % 2].next)(site))
}

pub fn weighted_life(random: &mut Random, states: u8) -> FamilyReference {
    let weights: [i32; 9] = std::array::from_fn(|_| random.random_range(-6..=20));
    let counts = [some_of(random, 1..=90, 0.3), some_of(random, 0..=90, 0.5)];
    let places = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"].into_iter().zip(weights);
    let spelling = format!(
        "{},HI{states},RS{},RB{}",
        listed(places.map(|(place, weight)| format!("{place}{weight}")), ","),
        listed(&counts[1], ",RS"),
        listed(&counts[0], ",RB"),
    );
    by_count(spelling, states, counts, move |site| {
        (0..9).filter(|&at| site.is_alive(at % 3 - 1, at / 3 - 1)).map(|at| weights[at as usize]).sum::<i32>().max(0)
    })
}

pub fn weighted_generations(random: &mut Random, states: u8) -> FamilyReference {
    let of_states = Vec::from_iter(
        (0..states).map(|state| if state < 2 { 2 * i32::from(state) } else { random.random_range(0..4) }),
    );
    let of_places: [i32; 8] = std::array::from_fn(|_| random.random_range(1..=3));
    let counts = [some_of(random, 1..=40, 0.4), some_of(random, 0..=40, 0.5)];
    let spelling = format!(
        "WeightedGen,C{states},SW{},PW{},RS{},RB{}",
        listed(&of_states, ";"),
        listed(of_places, ";"),
        listed(&counts[1], ";"),
        listed(&counts[0], ";"),
    );
    by_count(spelling, states, counts, move |site| {
        AROUND.iter().zip(of_places).map(|(&(x, y), weight)| weight * of_states[usize::from(site.at(x, y))]).sum()
    })
}

pub fn rules_table(random: &mut Random, states: u8) -> FamilyReference {
    let [has_four, counts_itself, odd_ones_count] = [0; 3].map(|_| random.random_bool(0.5));
    let mut table = Vec::from_iter((0..10 * states).map(|_| random.random_range(0..states)));
    table[0] = 0;
    let settings = listed([1 + u8::from(has_four), counts_itself.into(), odd_ones_count.into()], ",");
    FamilyReference::new(format!("Table,{settings},{}", listed(&table, ",")), states, 1, move |site| {
        let places = if has_four { &SIDES[..] } else { &AROUND }.iter().chain(counts_itself.then_some(&(0, 0)));
        let count =
            places.map(|&(x, y)| site.at(x, y)).filter(|state| *state == 1 || odd_ones_count && state % 2 == 1).count();
        table[10 * usize::from(site.at(0, 0)) + count]
    })
}

pub fn general_binary(random: &mut Random, has_four: bool, states: u8) -> FamilyReference {
    const CLOCKWISE: [(i128, i128); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let places = if has_four { &SIDES[..] } else { &CLOCKWISE };
    let last = (1 << places.len()) - 1;
    let counts = [some_of(random, 1..=last, 0.4), some_of(random, 0..=last, 0.5)];
    let letters = |on: &[i32]| String::from_iter((0..=last).map(|index| if on.contains(&index) { 'b' } else { 'a' }));
    let shape = if has_four { "NN" } else { "NM" };
    let spelling = format!("C{states},{shape},S{},B{}", letters(&counts[1]), letters(&counts[0]));
    by_count(spelling, states, counts, move |site| {
        places.iter().enumerate().map(|(bit, &(x, y))| i32::from(site.is_alive(x, y)) << bit).sum()
    })
}

pub fn neumann_binary(random: &mut Random, states: u8) -> FamilyReference {
    let mut table = Vec::from_iter((0..states.pow(5)).map(|_| random.random_range(0..states)));
    table[0] = 0;
    FamilyReference::new(format!("{states}{}", listed(&table, "")), states, 1, move |site| {
        let digits = [(0, 0)].iter().chain(&SIDES).map(|&(x, y)| usize::from(site.at(x, y)));
        table[digits.fold(0, |index, digit| index * usize::from(states) + digit)]
    })
}

pub fn cyclic(random: &mut Random, range: i128, is_diamond: bool, is_excitable: bool) -> FamilyReference {
    let states = random.random_range(3..=5);
    let offsets = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
    let offsets = Vec::from_iter(offsets.filter(|&(x, y)| !is_diamond || x.abs() + y.abs() <= range));
    let threshold = 1 + offsets.len() / 8;
    let shape = if is_diamond { "NN" } else { "NM" };
    let spelling = format!("R{range}/T{threshold}/C{states}/{shape}{}", if is_excitable { "/GH" } else { "" });
    FamilyReference::new(spelling, states, range, move |site| {
        let own = site.at(0, 0);
        let next = (own + 1) % states;
        let count = offsets.iter().filter(|&&(x, y)| (site.look)(x, y) == Some(next)).count();
        if count >= threshold || is_excitable && own != 0 { next } else { own }
    })
}

/// Only for a soup in the top row: row n + 1 is written by generation n's step.
fn of_rows(spelling: String, states: u8, range: i128, below: impl Fn(&Site) -> u8 + 'static) -> FamilyReference {
    FamilyReference::new(spelling, states, range, move |site| {
        if site.y == site.generation as i128 + 1 { below(site) } else { site.at(0, 0) }
    })
}

pub fn binary_rows(random: &mut Random, range: i128, fills_empty_rows: bool) -> FamilyReference {
    let mut digits = Vec::from_iter((0..1 << (2 * range - 1)).map(|_| random.random_range(0..16_u8)));
    digits[0] = digits[0] & 14 | u8::from(fills_empty_rows);
    let spelling = format!("R{range},W{}", String::from_iter(digits.iter().rev().map(|digit| format!("{digit:X}"))));
    of_rows(spelling, 2, range, move |site| {
        let number = (-range..=range).fold(0, |number, x| 2 * number + usize::from(site.at(x, -1)));
        digits[number / 4] >> (number % 4) & 1
    })
}

pub fn totalistic_rows(random: &mut Random, range: i128, states: u8) -> FamilyReference {
    let counts_middle = random.random_bool(0.5);
    let [birth, survival] = [1, 0].map(|least| [vec![least], some_of(random, 2..=2 * range as i32, 0.5)].concat());
    let lists = format!("S{},B{}", listed(&survival, ",S"), listed(&birth, ",B"));
    of_rows(format!("1D,R{range},C{states},M{},{lists}", u8::from(counts_middle)), states, range, move |site| {
        let count = (-range..=range).filter(|&x| (counts_middle || x != 0) && site.is_alive(x, -1)).count() as i32;
        Site::aged(site.at(0, -1), states, birth.contains(&count), survival.contains(&count))
    })
}
