//! Encodes a circuit for NEON.

// The assembler's macro converts each operand, whatever its type.
#![allow(clippy::useless_conversion)]

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, VecAssembler, dynasm};

use super::SpillSlots;
use super::registers::{Address, MachineStep};
use crate::engine::circuit::ShiftDirection;
use crate::engine::circuit::gate::{self, BinaryOperation};
use crate::engine::kernel::unroll::{TernaryGates, VectorOperation};

pub(super) type CompiledFunction<V> = unsafe extern "C" fn(*mut V, *mut SpillSlots);

type Assembler = VecAssembler<Aarch64Relocation>;

/// The registers of the function's two arguments.
const WINDOW: u8 = 0;
const SPILLS: u8 = 1;

pub(super) fn registers(_lanes: usize) -> usize {
    32
}

pub(super) fn ternary_gates(_lanes: usize) -> TernaryGates {
    TernaryGates::Select
}

pub(super) fn encode(steps: &[MachineStep], _lanes: usize) -> Vec<u8> {
    let mut code = Assembler::new(0);
    // The caller's halves of eight vector registers must be kept.
    dynasm!(code ; .arch aarch64
        ; stp d8, d9, [sp, #-64]!
        ; stp d10, d11, [sp, #16]
        ; stp d12, d13, [sp, #32]
        ; stp d14, d15, [sp, #48]
    );
    for step in steps {
        match *step {
            MachineStep::Load { register, address } => {
                let (base, offset) = base_and_offset(address);
                dynasm!(code ; .arch aarch64 ; ldr Q(register as u8), [XSP(base), #offset]);
            }
            MachineStep::Store { register, address } => {
                let (base, offset) = base_and_offset(address);
                dynasm!(code ; .arch aarch64 ; str Q(register as u8), [XSP(base), #offset]);
            }
            MachineStep::Operate { action, to, from } => {
                operate(&mut code, action, to as u8, from.map(|register| register as u8));
            }
        }
    }
    dynasm!(code ; .arch aarch64
        ; ldp d14, d15, [sp, #48]
        ; ldp d12, d13, [sp, #32]
        ; ldp d10, d11, [sp, #16]
        ; ldp d8, d9, [sp], #64
        ; ret
    );
    code.finalize().expect("the code has no labels")
}

fn base_and_offset(address: Address) -> (u8, u32) {
    match address {
        Address::Window(vectors) => (WINDOW, 16 * vectors as u32),
        Address::Spills(vectors) => (SPILLS, 16 * vectors as u32),
    }
}

fn operate(code: &mut Assembler, action: VectorOperation, to: u8, [a, b, c]: [u8; 3]) {
    use BinaryOperation::{And, Or, Without, Xor};
    use ShiftDirection::{Above, Below, East, West};
    match action {
        VectorOperation::Given | VectorOperation::Store(_) => {}
        VectorOperation::Zero => dynasm!(code ; .arch aarch64 ; movi V(to).B16, #0),
        VectorOperation::OddColumns => dynasm!(code ; .arch aarch64 ; movi V(to).B16, #0xaa),
        VectorOperation::Binary(And) => dynasm!(code ; .arch aarch64 ; and V(to).B16, V(a).B16, V(b).B16),
        VectorOperation::Binary(Or) => dynasm!(code ; .arch aarch64 ; orr V(to).B16, V(a).B16, V(b).B16),
        VectorOperation::Binary(Xor) => dynasm!(code ; .arch aarch64 ; eor V(to).B16, V(a).B16, V(b).B16),
        VectorOperation::Binary(Without) => dynasm!(code ; .arch aarch64 ; bic V(to).B16, V(a).B16, V(b).B16),
        VectorOperation::Shift(West) => dynasm!(code ; .arch aarch64 ; add V(to).D2, V(a).D2, V(a).D2),
        VectorOperation::Shift(East) => dynasm!(code ; .arch aarch64 ; ushr V(to).D2, V(a).D2, #1),
        // With two lanes, a shift either way is a swap.
        VectorOperation::Shift(Above | Below) => dynasm!(code ; .arch aarch64 ; ext V(to).B16, V(a).B16, V(a).B16, #8),
        VectorOperation::Ternary(gate::SELECT) => select(code, to, [a, b, c]),
        VectorOperation::Ternary(_) => unreachable!("NEON has no other gate of three inputs"),
    }
}

/// There is an instruction for writing over each of the three inputs.
fn select(code: &mut Assembler, to: u8, [by, if_set, if_clear]: [u8; 3]) {
    if to == if_clear {
        dynasm!(code ; .arch aarch64 ; bit V(to).B16, V(if_set).B16, V(by).B16);
    } else if to == if_set {
        dynasm!(code ; .arch aarch64 ; bif V(to).B16, V(if_clear).B16, V(by).B16);
    } else {
        if to != by {
            dynasm!(code ; .arch aarch64 ; mov V(to).B16, V(by).B16);
        }
        dynasm!(code ; .arch aarch64 ; bsl V(to).B16, V(if_set).B16, V(if_clear).B16);
    }
}
