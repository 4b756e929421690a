//! Writes an unrolled circuit as a module with one function, which takes the address of a window.

use wasm_encoder::{
    CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, InstructionSink, MemArg,
    MemArgTarget, MemoryType, Module, TypeSection, ValType,
};

use crate::engine::circuit::ShiftDirection;
use crate::engine::circuit::gate::BinaryOperation;
use crate::engine::kernel::unroll::{VectorInstruction, VectorOperation};
use crate::engine::tile::ODD_COLUMNS;

pub(super) const HOST: &str = "host";
pub(super) const MEMORY: &str = "memory";
pub(super) const FUNCTION: &str = "step";

/// The local that is the function's parameter.
const ADDRESS: u32 = 0;
const SWAPPED_LANES: [u8; 16] = [8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7];

pub(super) fn module(steps: &[VectorInstruction]) -> Vec<u8> {
    let mut types = TypeSection::new();
    types.ty().function([ValType::I32], []);
    let mut imports = ImportSection::new();
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    imports.import(HOST, MEMORY, memory);
    let mut functions = FunctionSection::new();
    functions.function(0);
    let mut exports = ExportSection::new();
    exports.export(FUNCTION, ExportKind::Func, 0);
    let mut code = CodeSection::new();
    code.function(&function(steps));

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
    module.finish()
}

fn function(steps: &[VectorInstruction]) -> Function {
    let mut last_reader = vec![0; steps.len()];
    for (number, (_, inputs)) in steps.iter().enumerate() {
        for &input in inputs {
            last_reader[input] = number;
        }
    }
    let mut writer =
        BodyWriter { bytes: Vec::new(), last_reader, locals: vec![None; steps.len()], free: Vec::new(), count: 0 };
    for (number, (operation, inputs)) in steps.iter().enumerate() {
        writer.write(number, *operation, inputs);
    }
    writer.sink().end();
    let mut function = Function::new([(writer.count, ValType::V128)]);
    function.raw(writer.bytes);
    function
}

/// Locals are used again, since the browser's first, quick compiler gives each a place on the stack.
struct BodyWriter {
    bytes: Vec<u8>,
    /// For each step.
    last_reader: Vec<usize>,
    locals: Vec<Option<u32>>,
    free: Vec<u32>,
    count: u32,
}

impl BodyWriter {
    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    fn write(&mut self, number: usize, operation: VectorOperation, inputs: &[usize]) {
        let operands = Vec::from_iter(inputs.iter().map(|&input| self.local_of(input)));
        match operation {
            // It is loaded when it is first needed.
            VectorOperation::Given => return,
            VectorOperation::Store(vector) => {
                // Unless that would be too late.
                if self.last_reader[vector] > number {
                    self.local_of(vector);
                }
                self.sink().local_get(ADDRESS).local_get(operands[0]).v128_store(place_of(vector));
            }
            VectorOperation::Zero => {
                self.sink().v128_const(0);
            }
            VectorOperation::OddColumns => {
                self.sink().v128_const(i128::from(ODD_COLUMNS) << 64 | i128::from(ODD_COLUMNS));
            }
            VectorOperation::Shift(side) => self.shift(side, operands[0]),
            VectorOperation::Binary(operation) => self.binary(operation, operands[0], operands[1]),
            VectorOperation::Ternary(_) => unreachable!("it was unrolled without them"),
        }
        for &input in inputs {
            if self.last_reader[input] == number {
                self.free.extend(self.locals[input].take());
            }
        }
        if !matches!(operation, VectorOperation::Store(_)) {
            self.keep(number);
        }
    }

    fn shift(&mut self, side: ShiftDirection, value: u32) {
        let mut sink = self.sink();
        sink.local_get(value);
        match side {
            ShiftDirection::West => sink.i32_const(1).i64x2_shl(),
            ShiftDirection::East => sink.i32_const(1).i64x2_shr_u(),
            ShiftDirection::Above | ShiftDirection::Below => sink.local_get(value).i8x16_shuffle(SWAPPED_LANES),
        };
    }

    fn binary(&mut self, operation: BinaryOperation, first: u32, second: u32) {
        let mut sink = self.sink();
        sink.local_get(first).local_get(second);
        match operation {
            BinaryOperation::And => sink.v128_and(),
            BinaryOperation::Or => sink.v128_or(),
            BinaryOperation::Xor => sink.v128_xor(),
            BinaryOperation::Without => sink.v128_andnot(),
        };
    }

    /// A step that has none is one of the window's own vectors, which is then loaded.
    fn local_of(&mut self, step: usize) -> u32 {
        self.locals[step].unwrap_or_else(|| {
            self.sink().local_get(ADDRESS).v128_load(place_of(step));
            self.keep(step)
        })
    }

    /// Takes the step's value off the stack.
    fn keep(&mut self, step: usize) -> u32 {
        let local = self.free.pop().unwrap_or_else(|| {
            self.count += 1;
            ADDRESS + self.count
        });
        self.sink().local_set(local);
        *self.locals[step].insert(local)
    }
}

fn place_of(vector: usize) -> MemArg {
    MemArg { offset: 16 * vector as u64, align: 4, target: MemArgTarget::Memory(0), ordering: None }
}
