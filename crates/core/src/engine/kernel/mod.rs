//! Steps a 64 x 64 window of cells, with the widest vectors that the processor has.
//!
//! The kernels are written once, for vectors of any width, and inlined into a function that enables an instruction
//! set. They avoid closures, which would not inherit it.

mod automaton;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod byte_leap;
mod bytes;
mod cell_stepper;
mod cell_visit;
mod compiled;
mod conway;
mod interpreter;
mod lanes;
mod leap;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod machine_code;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod squares;
#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod unroll;
mod visit;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm_code;
mod window;

use std::sync::LazyLock;

use automaton::{BitPlaneAutomaton, CircuitAutomaton};
pub(crate) use bytes::top_bits;
use compiled::RunnableCircuit;
pub(crate) use compiled::{CompiledRule, PlaneRule};
use conway::Conway;
use lanes::SimdVector;
pub(crate) use leap::{LeafStepJob, LeafStepOutput, window_of_leaves};
pub(crate) use squares::{ChangedColumns, SQUARE_HALO, SQUARE_SIDE, SmallSquaresJob, SquarePlane};
pub(crate) use visit::{EdgeClip, NextVisit, TileVisit, VisitInput, VisitResult};

use super::cells::ByteLeaf;
use super::circuit::GateCosts;
use crate::rule::{CellRule, MAX_PLANES, Rule};

/// Work for a kernel: `N` vectors hold one bit plane of the window, and there is room for `P` planes.
trait KernelJob {
    type Output;

    fn run<V: SimdVector, const N: usize, const P: usize>(self, automaton: &impl BitPlaneAutomaton<P>) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    Portable,
}

/// A kernel that this processor can run: there is no way to get one that it cannot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    pub name: &'static str,
    instructions: InstructionSet,
}

impl Kernel {
    const PORTABLE: Self = Self { name: "portable", instructions: InstructionSet::Portable };

    /// Fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f")
                .then_some(Self { name: "avx512", instructions: InstructionSet::Avx512 }),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Self { name: "avx2", instructions: InstructionSet::Avx2 }),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self { name: "neon", instructions: InstructionSet::Neon }),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self { name: "simd128", instructions: InstructionSet::Simd128 }),
            Some(Self::PORTABLE),
        ]
        .into_iter()
        .flatten()
    }

    /// The fastest, unless `LIFESCOPE_KERNEL` names another available one, as benchmarks do.
    pub(crate) fn preferred() -> Self {
        static PREFERRED: LazyLock<Kernel> = LazyLock::new(|| {
            let wanted = std::env::var("LIFESCOPE_KERNEL").unwrap_or_default();
            let named = Kernel::available().find(|kernel| kernel.name == wanted);
            named.or_else(|| Kernel::available().next()).unwrap_or(Kernel::PORTABLE)
        });
        *PREFERRED
    }

    /// Any kernel can run it, and this one runs it best. `None` for a rule that no kernel can run.
    pub(crate) fn compile(self, rule: &Rule) -> Option<CompiledRule> {
        let costs = match self.instructions {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => GateCosts::Binary,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon => GateCosts::Binary,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Simd128 => GateCosts::Binary,
            // AVX-512 has one instruction for any gate, and an interpreter pays for loads and stores, whatever the
            // table.
            _ => GateCosts::Ternary,
        };
        CompiledRule::new(rule, costs)
    }

    #[inline(always)]
    pub(super) fn visit(self, rule: &CompiledRule, visit: &mut TileVisit<'_>) -> VisitResult {
        match rule {
            CompiledRule::Planes(rule) => self.run(rule, visit),
            CompiledRule::EachCell(rule) => self.visit_cells(rule, visit),
        }
    }

    #[inline(never)]
    fn visit_cells(self, rule: &Rule, visit: &mut TileVisit<'_>) -> VisitResult {
        self.with_wide_vectors(
            #[inline(always)]
            || cell_visit::visit(cell_rule(rule), visit),
        )
    }

    pub(crate) fn leap(self, rule: &PlaneRule, leap: LeafStepJob<'_>) {
        self.run(rule, leap);
    }

    /// The middle of four leaves, given in reading order, up to four generations on.
    pub(crate) fn leap_bytes(self, rule: &Rule, leaves: [&ByteLeaf; 4], generations: usize) -> ByteLeaf {
        self.with_wide_vectors(
            #[inline(always)]
            || byte_leap::leap(cell_rule(rule), leaves, generations),
        )
    }

    pub(super) fn squares(self, rule: &PlaneRule, squares: SmallSquaresJob<'_>) {
        self.run(rule, squares);
    }

    /// Lets the compiler use AVX2 and the instructions for bits in the plain loops that are inlined into `work`.
    #[inline(always)]
    pub(crate) fn with_wide_vectors<R>(self, work: impl FnOnce() -> R) -> R {
        match self.instructions {
            // SAFETY: the guard has seen that the processor has these instructions.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 | InstructionSet::Avx2 if avx2::has_companions() => unsafe { avx2::enabled(work) },
            _ => work(),
        }
    }

    #[inline]
    fn run<J: KernelJob>(self, rule: &PlaneRule, job: J) -> J::Output {
        let Some([even, odd]) = &rule.circuits else { return self.run_conway(job) };
        match even.circuit.outputs.len() {
            1 => self.run_circuits::<J, 1>([even, odd], job),
            2 => self.run_circuits::<J, 2>([even, odd], job),
            _ => self.run_circuits::<J, MAX_PLANES>([even, odd], job),
        }
    }

    #[inline]
    fn run_circuits<J: KernelJob, const P: usize>(self, [even, odd]: [&RunnableCircuit; 2], job: J) -> J::Output {
        let planes = even.circuit.outputs.len();
        let interpreted = &CircuitAutomaton { by_parity: [&even.program, &odd.program], planes };
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let compiled =
            |lanes| Some(CircuitAutomaton { by_parity: [even.machine_code(lanes)?, odd.machine_code(lanes)?], planes });
        match self.instructions {
            // SAFETY: `available` has seen that the processor has these instructions.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 if let Some(code) = compiled(8) => unsafe { avx512::run::<J, P>(&code, job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 if let Some(code) = compiled(4) => unsafe { avx2::run::<J, P>(&code, job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon if let Some(code) = compiled(2) => neon::run::<J, P>(&code, job),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Simd128 => match even.wasm_code().zip(odd.wasm_code()) {
                Some((even, odd)) => simd128::run::<J, P>(&CircuitAutomaton { by_parity: [even, odd], planes }, job),
                None => simd128::run::<J, P>(interpreted, job),
            },
            _ => portable::run::<J, P>(interpreted, job),
        }
    }

    #[inline]
    fn run_conway<J: KernelJob>(self, job: J) -> J::Output {
        let automaton = &Conway;
        match self.instructions {
            // SAFETY: `available` has seen that the processor has these instructions.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { avx512::run(automaton, job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { avx2::run(automaton, job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            InstructionSet::Neon => neon::run(automaton, job),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Simd128 => simd128::run(automaton, job),
            InstructionSet::Portable => portable::run(automaton, job),
        }
    }
}

fn cell_rule(rule: &Rule) -> &dyn CellRule {
    rule.cell_rule().expect("only a rule of cells is compiled so")
}
