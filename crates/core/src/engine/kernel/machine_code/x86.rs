//! Encodes a circuit for AVX2 or AVX-512.

use iced_x86::Code::{self, *};
use iced_x86::{Encoder, IcedError, Instruction, MemoryOperand, Register};

use super::SpillSlots;
use super::registers::{Address, MachineStep};
use crate::engine::circuit::ShiftDirection;
use crate::engine::circuit::gate::{self, BinaryOperation, INPUTS};
use crate::engine::kernel::unroll::{TernaryGates, VectorOperation};
use crate::engine::tile::ODD_COLUMNS;

/// On Windows too, where the usual convention would have it save vector registers.
pub(super) type CompiledFunction<V> = unsafe extern "sysv64" fn(*mut V, *mut SpillSlots);

/// The function's two arguments.
const WINDOW: Register = Register::RDI;
const SPILLS: Register = Register::RSI;

pub(super) fn registers(lanes: usize) -> usize {
    4 * lanes
}

pub(super) fn ternary_gates(lanes: usize) -> TernaryGates {
    if lanes == 8 { TernaryGates::Any } else { TernaryGates::None }
}

pub(super) fn encode(steps: &[MachineStep], lanes: usize) -> Vec<u8> {
    let mut assembler = Assembler { encoder: Encoder::new(64), lanes };
    for step in steps {
        match *step {
            MachineStep::Load { register, address } => assembler.load(register, address),
            MachineStep::Store { register, address } => assembler.store(register, address),
            MachineStep::Operate { action, to, from } => assembler.operate(action, to, from),
        }
    }
    assembler.emit(Ok(Instruction::with(Retnq)));
    assembler.encoder.take_buffer()
}

struct Assembler {
    encoder: Encoder,
    lanes: usize,
}

impl Assembler {
    fn emit(&mut self, instruction: Result<Instruction, IcedError>) {
        instruction.and_then(|instruction| self.encoder.encode(&instruction, 0)).expect("the operands fit the code");
    }

    fn either<T>(&self, avx2: T, avx512: T) -> T {
        if self.lanes == 4 { avx2 } else { avx512 }
    }

    fn register(&self, number: usize) -> Register {
        self.either(Register::YMM0, Register::ZMM0) + number as u32
    }

    fn memory(&self, address: Address) -> MemoryOperand {
        let (base, vectors) = match address {
            Address::Window(vectors) => (WINDOW, vectors),
            Address::Spills(vectors) => (SPILLS, vectors),
        };
        MemoryOperand::with_base_displ(base, (8 * self.lanes * vectors) as i64)
    }

    fn load_code(&self) -> Code {
        self.either(VEX_Vmovdqu_ymm_ymmm256, EVEX_Vmovdqu64_zmm_k1z_zmmm512)
    }

    fn load(&mut self, register: usize, address: Address) {
        self.emit(Instruction::with2(self.load_code(), self.register(register), self.memory(address)));
    }

    fn store(&mut self, register: usize, address: Address) {
        let code = self.either(VEX_Vmovdqu_ymmm256_ymm, EVEX_Vmovdqu64_zmmm512_k1z_zmm);
        self.emit(Instruction::with2(code, self.memory(address), self.register(register)));
    }

    fn operate(&mut self, action: VectorOperation, to: usize, from: [usize; 3]) {
        let to = self.register(to);
        let from @ [a, b, _] = from.map(|number| self.register(number));
        let binary = |operation: BinaryOperation| match operation {
            BinaryOperation::And => self.either(VEX_Vpand_ymm_ymm_ymmm256, EVEX_Vpandq_zmm_k1z_zmm_zmmm512b64),
            BinaryOperation::Or => self.either(VEX_Vpor_ymm_ymm_ymmm256, EVEX_Vporq_zmm_k1z_zmm_zmmm512b64),
            BinaryOperation::Xor => self.either(VEX_Vpxor_ymm_ymm_ymmm256, EVEX_Vpxorq_zmm_k1z_zmm_zmmm512b64),
            BinaryOperation::Without => self.either(VEX_Vpandn_ymm_ymm_ymmm256, EVEX_Vpandnq_zmm_k1z_zmm_zmmm512b64),
        };
        let instruction = match action {
            VectorOperation::Given | VectorOperation::Store(_) => return,
            VectorOperation::Zero => Instruction::with3(binary(BinaryOperation::Xor), to, to, to),
            VectorOperation::OddColumns => return self.fill(to, ODD_COLUMNS),
            // It is the first that the instruction inverts.
            VectorOperation::Binary(operation) => Instruction::with3(binary(operation), to, b, a),
            VectorOperation::Shift(ShiftDirection::West) => {
                let code = self.either(VEX_Vpaddq_ymm_ymm_ymmm256, EVEX_Vpaddq_zmm_k1z_zmm_zmmm512b64);
                Instruction::with3(code, to, a, a)
            }
            VectorOperation::Shift(ShiftDirection::East) => {
                let code = self.either(VEX_Vpsrlq_ymm_ymm_imm8, EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8);
                Instruction::with3(code, to, a, 1)
            }
            VectorOperation::Shift(side) if self.lanes == 4 => {
                let order = if side == ShiftDirection::Above { 0b10_01_00_11 } else { 0b00_11_10_01 };
                Instruction::with3(VEX_Vpermq_ymm_ymmm256_imm8, to, a, order)
            }
            VectorOperation::Shift(side) => {
                let lanes = if side == ShiftDirection::Above { 7 } else { 1 };
                Instruction::with4(EVEX_Valignq_zmm_k1z_zmm_zmmm512b64_imm8, to, a, a, lanes)
            }
            VectorOperation::Ternary(table) => return self.ternary(table, to, from),
        };
        self.emit(instruction);
    }

    /// By way of a register that a call need not keep.
    fn fill(&mut self, to: Register, word: u64) {
        self.emit(Instruction::with2(Mov_r64_imm64, Register::RAX, word));
        if self.lanes == 8 {
            return self.emit(Instruction::with2(EVEX_Vpbroadcastq_zmm_k1z_r64, to, Register::RAX));
        }
        let low = Register::XMM0 + (to as u32 - Register::YMM0 as u32);
        self.emit(Instruction::with2(VEX_Vmovq_xmm_rm64, low, Register::RAX));
        self.emit(Instruction::with2(VEX_Vpbroadcastq_ymm_xmmm64, to, low));
    }

    /// The instruction writes over its first input.
    fn ternary(&mut self, table: u8, to: Register, mut from: [Register; 3]) {
        let mut inputs = INPUTS;
        if let Some(place) = from.iter().position(|&register| register == to) {
            from.swap(0, place);
            inputs.swap(0, place);
        } else {
            self.emit(Instruction::with2(self.load_code(), to, from[0]));
        }
        let table = u32::from(gate::compose(table, inputs));
        self.emit(Instruction::with4(EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8, to, from[1], from[2], table));
    }
}
