//! Compiles a circuit to AVX2, AVX-512 or NEON at run time, so that its gates stay in registers.

#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
mod processor;
mod registers;

use std::mem::MaybeUninit;

use memmap2::{Mmap, MmapMut};

use super::automaton::CircuitStep;
use super::lanes::SimdVector;
use super::unroll::unroll;
use crate::engine::circuit::Circuit;
use crate::engine::tile::WINDOW_SIDE;

/// Room for the values that do not fit in registers.
#[repr(align(64))]
struct SpillSlots {
    _bytes: [u8; 16 << 10],
}

#[derive(Debug)]
pub(super) struct MachineCode {
    code: Mmap,
    lanes: usize,
    planes: usize,
}

impl MachineCode {
    /// For vectors of 4 or 8 words, or on Arm of 2. `None` if the system lets no code be made.
    pub(super) fn new(circuit: &Circuit, lanes: usize) -> Option<Self> {
        // The assembler's way of flushing the caches reads a register that Windows may not let a program read.
        if cfg!(all(windows, target_arch = "aarch64")) {
            return None;
        }
        let planes = circuit.outputs.len();
        let steps = unroll(circuit, lanes, processor::ternary_gates(lanes));
        let spills = size_of::<SpillSlots>() / (8 * lanes);
        let bytes = processor::encode(&registers::allocate(&steps, processor::registers(lanes), spills)?, lanes);
        let mut code = MmapMut::map_anon(bytes.len()).ok()?;
        code.copy_from_slice(&bytes);
        let code = code.make_exec().ok()?;
        #[cfg(target_arch = "aarch64")]
        dynasmrt::cache_control::synchronize_icache(&code);
        Some(Self { code, lanes, planes })
    }

    /// Call it on the thread that is about to run the code, which another may have made.
    #[inline(always)]
    pub(super) fn prepared(&self) -> &Self {
        #[cfg(target_arch = "aarch64")]
        dynasmrt::cache_control::prepare_for_execution(&self.code);
        self
    }
}

impl CircuitStep for MachineCode {
    #[inline(always)]
    fn step<V: SimdVector, const N: usize>(&self, cells: &mut [[V; N]]) {
        assert!(V::COUNT == self.lanes && V::COUNT * N == WINDOW_SIDE && cells.len() == self.planes);
        let mut spills = MaybeUninit::uninit();
        // SAFETY: the code is straight, and touches only these planes, the spills that it has written, a scratch
        // register, and vector registers, of which it saves any that a call must keep. It uses the instructions of `V`, so the processor has
        // them.
        unsafe {
            let function = std::mem::transmute::<*const u8, processor::CompiledFunction<V>>(self.code.as_ptr());
            function(cells.as_mut_ptr().cast(), spills.as_mut_ptr());
        }
    }
}
