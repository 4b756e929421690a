//! A rule as a decision tree: each level asks for the state of one cell, and the last gives the new state.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::flat_tables::FlatTables;
use super::stepping::STEPS_AROUND;
use super::{NeighbourhoodStates, StateWindow};

/// Places in a [`NeighbourhoodStates`], the centre first.
pub(super) const SIDES: [usize; 5] = [4, 1, 5, 7, 3];
pub(super) const SQUARE: [usize; 9] = [4, 1, 5, 7, 3, 2, 8, 6, 0];

#[derive(Debug)]
pub(super) struct RuleTree {
    /// The place that each level asks about: five or nine of them.
    order: &'static [usize],
    /// A node is an entry for each state: where the next node starts or, at the last level, a state.
    entries: Vec<u32>,
    root: u32,
    states: usize,
    /// Made when they are first needed.
    flat_tables: OnceLock<Option<FlatTables>>,
}

impl RuleTree {
    /// Every entry above the last level must be the start of a node one level further down.
    pub(super) fn new(order: &'static [usize], entries: Vec<u32>, root: u32, states: usize) -> Self {
        Self { order, entries, root, states, flat_tables: OnceLock::new() }
    }

    /// Asks `next` about only one state of each class. `class` tells the class of the state at a place, and may look at
    /// the places earlier in the order.
    pub(super) fn of_function(
        order: &'static [usize],
        last_state: u8,
        class: &dyn Fn(NeighbourhoodStates, usize) -> u32,
        next: &dyn Fn(NeighbourhoodStates) -> u8,
    ) -> Self {
        let mut tabulator = RuleTreeTabulator { nodes: RuleTreeNodes::default(), last_state, class, next };
        let root = tabulator.node([0; 9], order);
        tabulator.nodes.into_tree(order, root)
    }

    /// Of a rule that goes by the cell's own state, and by the total of what each place's state is worth. `None` if it
    /// would be too large.
    pub(super) fn of_totals(
        order: &'static [usize],
        last_state: u8,
        worth: &dyn Fn(usize, u8) -> i32,
        next: &dyn Fn(u8, i32) -> u8,
    ) -> Option<Self> {
        let mut tabulator =
            TotalsTabulator { nodes: RuleTreeNodes::default(), known: FxHashMap::default(), last_state, worth, next };
        let root = (0..=last_state).map(|own| tabulator.node(own, worth(order[0], own), &order[1..]));
        let root = root.collect::<Option<_>>()?;
        let root = tabulator.nodes.add(root);
        Some(tabulator.nodes.into_tree(order, root))
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    pub(super) fn next(&self, around: NeighbourhoodStates) -> u8 {
        self.order.iter().fold(self.root, |node, &place| self.entries[node as usize + usize::from(around[place])]) as u8
    }

    pub(super) fn flat_tables(&self) -> Option<&FlatTables> {
        self.flat_tables.get_or_init(|| FlatTables::of_tree(self.order, &self.entries, self.root, self.states)).as_ref()
    }

    pub(super) fn next_at(&self, window: &StateWindow, places: &[u16], next: &mut [u8]) {
        match self.order.len() {
            5 => self.walk::<5>(window, places, next),
            _ => self.walk::<9>(window, places, next),
        }
    }

    fn walk<const LEVELS: usize>(&self, window: &StateWindow, places: &[u16], next: &mut [u8]) {
        let steps: [isize; LEVELS] = std::array::from_fn(|level| STEPS_AROUND[self.order[level]]);
        for (&place, next) in places.iter().zip(next) {
            let mut node = self.root;
            for step in steps {
                let state = window[usize::from(place).wrapping_add_signed(step) % 4096];
                node = self.entries[node as usize + usize::from(state)];
            }
            *next = node as u8;
        }
    }
}

/// A tree's nodes while it is built. Each distinct one is stored once.
#[derive(Default)]
pub(super) struct RuleTreeNodes {
    entries: Vec<u32>,
    starts: FxHashMap<Vec<u32>, u32>,
}

impl RuleTreeNodes {
    pub(super) fn add(&mut self, node: Vec<u32>) -> u32 {
        *self.starts.entry(node).or_insert_with_key(|node| {
            self.entries.extend(node);
            (self.entries.len() - node.len()) as u32
        })
    }

    pub(super) fn into_tree(self, order: &'static [usize], root: u32) -> RuleTree {
        let states = self.entries.len() / self.starts.len();
        RuleTree::new(order, self.entries, root, states)
    }
}

struct RuleTreeTabulator<'a> {
    nodes: RuleTreeNodes,
    last_state: u8,
    class: &'a dyn Fn(NeighbourhoodStates, usize) -> u32,
    next: &'a dyn Fn(NeighbourhoodStates) -> u8,
}

impl RuleTreeTabulator<'_> {
    fn node(&mut self, mut around: NeighbourhoodStates, unknown: &[usize]) -> u32 {
        let Some((&place, rest)) = unknown.split_first() else { return (self.next)(around).into() };
        let mut entry_of_class = Vec::<(u32, u32)>::new();
        let mut node = Vec::with_capacity(usize::from(self.last_state) + 1);
        for state in 0..=self.last_state {
            around[place] = state;
            let class = (self.class)(around, place);
            let known = entry_of_class.iter().find(|&&(other, _)| other == class).map(|&(_, entry)| entry);
            node.push(known.unwrap_or_else(|| {
                let entry = self.node(around, rest);
                entry_of_class.push((class, entry));
                entry
            }));
        }
        self.nodes.add(node)
    }
}

struct TotalsTabulator<'a> {
    nodes: RuleTreeNodes,
    /// By the cell's own state, the total so far, and the number of places left.
    known: FxHashMap<(u8, i32, usize), u32>,
    last_state: u8,
    worth: &'a dyn Fn(usize, u8) -> i32,
    next: &'a dyn Fn(u8, i32) -> u8,
}

impl TotalsTabulator<'_> {
    /// Some tens of milliseconds of work.
    const MOST_ENTRIES: usize = 1 << 20;

    fn node(&mut self, own: u8, total: i32, unknown: &[usize]) -> Option<u32> {
        let Some((&place, rest)) = unknown.split_first() else { return Some((self.next)(own, total).into()) };
        if let Some(&node) = self.known.get(&(own, total, unknown.len())) {
            return Some(node);
        }
        if self.known.len() * usize::from(self.last_state) > Self::MOST_ENTRIES {
            return None;
        }
        let node = (0..=self.last_state).map(|state| self.node(own, total + (self.worth)(place, state), rest));
        let node = node.collect::<Option<_>>()?;
        let node = self.nodes.add(node);
        self.known.insert((own, total, unknown.len()), node);
        Some(node)
    }
}
