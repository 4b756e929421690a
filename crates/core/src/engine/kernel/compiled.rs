//! A rule made ready for the kernels.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use std::sync::OnceLock;
use std::sync::{Arc, Mutex, PoisonError};

use super::interpreter::InterpretedCircuit;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::machine_code::MachineCode;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::wasm_code::WasmCode;
use crate::engine::cells::ORIGIN;
use crate::engine::circuit::{self, Circuit, Gate, GateCosts};
use crate::rule::{CENTRE, CellStates, NeighbourhoodBits, Parities, Repetition, Rule, SteppingMethod, WHOLE_PATCH};

/// Very roughly, in times Conway's rule.
const COST_OF_EACH_CELL: usize = 48;
const GATES_FOR_EACH_COST: usize = 10;
/// Optimising takes milliseconds, and analysis makes thousands of worlds under one rule.
const RULES_CACHED: usize = 16;

#[derive(Clone, Debug)]
pub(crate) enum CompiledRule {
    Planes(PlaneRule),
    /// It steps by [`SteppingMethod::Cells`].
    EachCell(Rule),
}

/// A rule that runs on bit planes.
#[derive(Clone, Debug)]
pub(crate) struct PlaneRule {
    /// From even generations, and from odd ones. `None` is Conway's rule, which is built in.
    pub(super) circuits: Option<[Arc<RunnableCircuit>; 2]>,
    /// The cells that a change can cross in a generation, which is at most 8.
    pub range: usize,
    pub repetition: Repetition,
}

struct CachedRule {
    rule: Rule,
    costs: GateCosts,
    compiled: CompiledRule,
}

/// A circuit, ready for each kernel.
#[derive(Debug)]
pub(super) struct RunnableCircuit {
    pub circuit: Circuit,
    pub program: InterpretedCircuit,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    machine_code: [OnceLock<Option<MachineCode>>; 2],
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    wasm_code: OnceLock<Option<WasmCode>>,
}

impl RunnableCircuit {
    fn new(circuit: Circuit) -> Arc<Self> {
        Arc::new(Self {
            program: InterpretedCircuit::new(&circuit),
            circuit,
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            machine_code: Default::default(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            wasm_code: OnceLock::new(),
        })
    }

    /// For vectors of 4 or 8 words, or on Arm of 2.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    pub(super) fn machine_code(&self, lanes: usize) -> Option<&MachineCode> {
        self.machine_code[lanes / 8]
            .get_or_init(|| MachineCode::new(&self.circuit, lanes))
            .as_ref()
            .map(MachineCode::prepared)
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    pub(super) fn wasm_code(&self) -> Option<&WasmCode> {
        self.wasm_code.get_or_init(|| WasmCode::new(&self.circuit, &self.program)).as_ref()
    }
}

impl PlaneRule {
    pub(crate) fn cost(&self) -> usize {
        let is_logic = |gate: &&Gate| matches!(gate, Gate::Logic(..));
        let gates =
            self.circuits.as_ref().map_or(1, |[even, _]| even.circuit.gates.iter().filter(is_logic).count().max(1));
        gates.div_ceil(GATES_FOR_EACH_COST)
    }
}

impl CompiledRule {
    /// Whether [`CompiledRule::new`] gives one.
    pub(crate) fn exists_for(rule: &Rule) -> bool {
        match rule.stepping() {
            SteppingMethod::Patches(_) | SteppingMethod::Cells(_) => true,
            SteppingMethod::Sums(sums) => circuit::can_lower_sums(rule, sums),
            SteppingMethod::Wide(_) => false,
        }
    }

    /// `None` for a rule that is stepped a block of tiles at a time.
    pub(super) fn new(rule: &Rule, costs: GateCosts) -> Option<Self> {
        let conway =
            |patch: NeighbourhoodBits| patch.count_ones() == 3 || patch.count_ones() == 4 && patch & CENTRE != 0;
        let states = rule.states();
        // Every window starts an even number of cells from the origin.
        let by_generation = |lower: &dyn Fn(Parities) -> Circuit| {
            let from = |is_odd: bool| RunnableCircuit::new(lower(rule.alignment().parities(ORIGIN, is_odd)));
            let even = from(false);
            let odd = if rule.alternates() { from(true) } else { even.clone() };
            Some([even, odd])
        };
        match rule.stepping() {
            SteppingMethod::Patches(patches)
                if states == CellStates::Two
                    && !rule.alternates()
                    && rule.repetition() == Repetition::EveryCell
                    && (0..=WHOLE_PATCH)
                        .all(|patch| patches.is_stored_next(patch, Parities::EVEN) == conway(patch)) =>
            {
                Some(Self::Planes(PlaneRule { circuits: None, range: 1, repetition: Repetition::EveryCell }))
            }
            SteppingMethod::Patches(patches) => Some(Self::cached(rule, costs, || {
                by_generation(&|corner| circuit::of_patches(patches, states, corner, costs))
            })),
            SteppingMethod::Sums(sums) if circuit::can_lower_sums(rule, sums) => {
                Some(Self::cached(rule, costs, || {
                    by_generation(&|corner| circuit::of_sums(sums, states, corner, costs))
                }))
            }
            SteppingMethod::Cells(cells) if states.planes() == 2 => Some(Self::cached(rule, costs, || {
                circuit::of_cells(cells, states, costs)
                    .map(RunnableCircuit::new)
                    .map(|circuit| [circuit.clone(), circuit])
            })),
            SteppingMethod::Cells(_) => Some(Self::EachCell(rule.clone())),
            SteppingMethod::Sums(_) | SteppingMethod::Wide(_) => None,
        }
    }

    /// Calls `lower` unless the rule is among those compiled most lately.
    fn cached(rule: &Rule, costs: GateCosts, lower: impl FnOnce() -> Option<[Arc<RunnableCircuit>; 2]>) -> Self {
        static CACHE: Mutex<Vec<CachedRule>> = Mutex::new(Vec::new());
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let compiled = match cache.iter().position(|cached| cached.rule == *rule && cached.costs == costs) {
            Some(place) => cache.remove(place).compiled,
            None => match lower() {
                None => Self::EachCell(rule.clone()),
                circuits => {
                    Self::Planes(PlaneRule { circuits, range: rule.range() as usize, repetition: rule.repetition() })
                }
            },
        };
        cache.truncate(RULES_CACHED - 1);
        cache.insert(0, CachedRule { rule: rule.clone(), costs, compiled: compiled.clone() });
        compiled
    }

    /// Very roughly how many times as long a generation takes as under Conway's rule.
    pub(crate) fn cost(&self) -> usize {
        match self {
            Self::Planes(rule) => rule.cost(),
            Self::EachCell(_) => COST_OF_EACH_CELL,
        }
    }
}
