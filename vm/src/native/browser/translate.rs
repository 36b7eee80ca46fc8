//! Writes a function of Cranelift's as a WebAssembly module. It knows only the instructions that the emitter uses.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, BlockCall, Inst, InstructionData, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::{self as wasm, BlockType, Instruction as W, MemArg, ValType};

use super::flow::Flow;

/// The names of what a module imports and exports.
pub const PAGE: &str = "page";
pub const MEMORY: &str = "memory";
pub const TABLE: &str = "table";
pub const UNIT: &str = "unit";

const KINDS: [ValType; 3] = [ValType::I32, ValType::I64, ValType::F64];
const MOST_LOCALS: u32 = 20_000;
const HELPER_TYPE: u32 = 1;
/// After the two parameters: the place that a jump into the middle of a loop is bound for, or 0.
const BOUND_FOR: u32 = 2;

/// What a branch can go to.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Before(usize),
    Top(usize),
    Other,
}

fn kind_of(function: &ir::Function, value: Value) -> usize {
    [I64, F64].iter().position(|kind| *kind == function.dfg.value_type(value)).map_or(0, |index| index + 1)
}

fn constant(function: &ir::Function, value: Value) -> Option<W<'static>> {
    match function.dfg.insts[function.dfg.value_def(value).inst()?] {
        InstructionData::UnaryImm { imm, .. } if function.dfg.value_type(value) == I64 => Some(W::I64Const(imm.bits())),
        InstructionData::UnaryImm { imm, .. } => Some(W::I32Const(imm.bits() as i32)),
        InstructionData::UnaryIeee64 { imm, .. } => Some(W::F64Const(wasm::Ieee64::new(imm.bits()))),
        _ => None,
    }
}

/// Gives each value a local, and returns how many there are of each kind. Those that stay in one block share theirs.
fn choose_locals(function: &ir::Function, flow: &Flow) -> (FxHashMap<Value, u32>, [u32; 3]) {
    let (dfg, layout) = (&function.dfg, &function.layout);
    let mut lasting = FxHashSet::default();
    for &block in &flow.blocks {
        lasting.extend(dfg.block_params(block).iter().copied());
        let used =
            layout.block_insts(block).flat_map(|inst| dfg.inst_values(inst)).map(|value| dfg.resolve_aliases(value));
        lasting.extend(
            used.filter(|value| {
                dfg.value_def(*value).inst().is_some_and(|inst| layout.inst_block(inst) != Some(block))
            }),
        );
    }
    let (mut numbers, mut lasting_counts, mut brief_counts) = (Vec::new(), [0; 3], [0; 3]);
    for &block in &flow.blocks {
        let (results, mut counts) = (layout.block_insts(block).flat_map(|inst| dfg.inst_results(inst)), [0; 3]);
        for &value in
            dfg.block_params(block).iter().chain(results).filter(|value| constant(function, **value).is_none())
        {
            let count =
                &mut if lasting.contains(&value) { &mut lasting_counts } else { &mut counts }[kind_of(function, value)];
            numbers.push((value, *count));
            *count += 1;
        }
        brief_counts = [0, 1, 2].map(|kind| counts[kind].max(brief_counts[kind]));
    }
    let counts = [0, 1, 2].map(|kind| lasting_counts[kind] + brief_counts[kind]);
    let local = |(value, number): (Value, u32)| {
        let kind = kind_of(function, value);
        let first = BOUND_FOR + 1 + counts[..kind].iter().sum::<u32>();
        (value, first + number + if lasting.contains(&value) { 0 } else { lasting_counts[kind] })
    };
    (numbers.into_iter().map(local).collect(), counts)
}

struct Writer<'a> {
    function: &'a ir::Function,
    flow: &'a Flow,
    locals: FxHashMap<Value, u32>,
    body: wasm::Function,
    labels: Vec<Label>,
    /// The `if`s that are seldom taken.
    hints: Vec<wasm::BranchHint>,
}

impl Writer<'_> {
    fn put(&mut self, code: &[W<'_>]) {
        for instruction in code {
            self.body.instruction(instruction);
        }
    }

    fn get(&mut self, value: Value) {
        let value = self.function.dfg.resolve_aliases(value);
        self.put(&[constant(self.function, value).unwrap_or_else(|| W::LocalGet(self.locals[&value]))]);
    }

    /// An address, or a place in the table, has only 32 bits here.
    fn get_short(&mut self, value: Value) {
        self.get(value);
        self.put(&[W::I32WrapI64]);
    }

    fn is_long(&self, value: Value) -> bool {
        self.function.dfg.value_type(value) == I64
    }

    fn open(&mut self, instruction: W<'_>, label: Label) {
        self.put(&[instruction]);
        self.labels.push(label);
    }

    fn close(&mut self) {
        self.put(&[W::End]);
        self.labels.pop();
    }

    fn open_if(&mut self, is_rare: bool) {
        if is_rare {
            self.hints.push(wasm::BranchHint { branch_func_offset: self.body.byte_len() as u32, branch_hint_value: 0 });
        }
        self.open(W::If(BlockType::Empty), Label::Other);
    }

    fn stretch(&mut self, first: usize, last: usize) -> Option<()> {
        let parts = self.flow.parts(first, last);
        parts[1..].iter().rev().for_each(|part| self.open(W::Block(BlockType::Empty), Label::Before(*part)));
        self.send_on(first)?;
        self.block(first)?;
        for &part in &parts[1..] {
            self.close();
            match self.flow.loop_ends[part] {
                Some(end) => {
                    self.open(W::Loop(BlockType::Empty), Label::Top(part));
                    self.stretch(part, end)?;
                    self.close();
                }
                None => self.block(part)?,
            }
        }
        Some(())
    }

    /// At the top of a loop, passes on the jumps that are bound for its middle.
    fn send_on(&mut self, top: usize) -> Option<()> {
        if self.flow.side_doors[top].is_empty() {
            return Some(());
        }
        self.put(&[W::LocalGet(BOUND_FOR)]);
        self.open_if(true);
        for &door in &self.flow.side_doors[top] {
            self.put(&[W::LocalGet(BOUND_FOR), W::I32Const(door as i32), W::I32Eq]);
            self.open_if(false);
            self.put(&[W::I32Const(0), W::LocalSet(BOUND_FOR)]);
            self.go_to(door)?;
            self.close();
        }
        self.put(&[W::Unreachable]);
        self.close();
        Some(())
    }

    fn go_to(&mut self, place: usize) -> Option<()> {
        let leads_there = |label: &Label| match *label {
            Label::Before(part) => (part..=self.flow.loop_ends[part].unwrap_or(part)).contains(&place),
            Label::Top(top) => top == place,
            Label::Other => false,
        };
        let (depth, label) = self.labels.iter().rev().enumerate().find(|(_, label)| leads_there(label))?;
        if matches!(*label, Label::Before(part) if part != place) {
            self.put(&[W::I32Const(place as i32), W::LocalSet(BOUND_FOR)]);
        }
        self.put(&[W::Br(depth as u32)]);
        Some(())
    }

    fn jump(&mut self, call: BlockCall) -> Option<()> {
        let dfg = &self.function.dfg;
        let block = call.block(&dfg.value_lists);
        for argument in call.args(&dfg.value_lists) {
            self.get(argument.as_value()?);
        }
        dfg.block_params(block).iter().rev().for_each(|parameter| self.put(&[W::LocalSet(self.locals[parameter])]));
        self.go_to(self.flow.places[&block])
    }

    fn branch(&mut self, test: Value, mut calls: [BlockCall; 2]) -> Option<()> {
        let [yes_is_rare, no_is_rare] =
            calls.map(|call| self.function.layout.is_cold(call.block(&self.function.dfg.value_lists)));
        self.get(test);
        if self.is_long(test) {
            self.put(&[W::I64Const(0), W::I64Ne]);
        }
        if no_is_rare {
            self.put(&[W::I32Eqz]);
            calls.reverse();
        }
        self.open_if(yes_is_rare != no_is_rare);
        self.jump(calls[0])?;
        self.close();
        self.jump(calls[1])
    }

    fn switch(&mut self, index: Value, table: &ir::JumpTableData) -> Option<()> {
        let cases = table.as_slice().len() as u32;
        (0..=cases).for_each(|_| self.open(W::Block(BlockType::Empty), Label::Other));
        self.get(index);
        self.put(&[W::BrTable((0..cases).collect(), cases)]);
        for call in table.as_slice().iter().copied().chain([table.default_block()]) {
            self.close();
            self.jump(call)?;
        }
        Some(())
    }

    fn block(&mut self, place: usize) -> Option<()> {
        let dfg = &self.function.dfg;
        for inst in self.function.layout.block_insts(self.flow.blocks[place]) {
            match dfg.insts[inst] {
                InstructionData::UnaryImm { .. } | InstructionData::UnaryIeee64 { .. } => continue,
                InstructionData::Jump { destination, .. } => self.jump(destination)?,
                InstructionData::Brif { arg, blocks, .. } => self.branch(arg, blocks)?,
                InstructionData::BranchTable { arg, table, .. } => self.switch(arg, &dfg.jump_tables[table])?,
                _ => self.work(inst)?,
            }
            dfg.inst_results(inst).iter().for_each(|result| self.put(&[W::LocalSet(self.locals[result])]));
        }
        Some(())
    }

    /// Leaves an instruction's result on the stack.
    fn work(&mut self, inst: Inst) -> Option<()> {
        let (dfg, data) = (&self.function.dfg, self.function.dfg.insts[inst]);
        let at = MemArg { offset: data.load_store_offset().unwrap_or(0).try_into().ok()?, align: 0, memory_index: 0 };
        match (data.opcode(), dfg.inst_args(inst)) {
            (Opcode::Load, &[address]) => {
                self.get_short(address);
                self.put(&[match dfg.ctrl_typevar(inst) {
                    F64 => W::F64Load(at),
                    I64 => W::I64Load(at),
                    I8 => W::I32Load8U(at),
                    _ => W::I32Load(at),
                }]);
            }
            (Opcode::Store, &[value, address]) => {
                self.get_short(address);
                self.get(value);
                self.put(&[match dfg.value_type(value) {
                    F64 => W::F64Store(at),
                    I64 => W::I64Store(at),
                    I8 => W::I32Store8(at),
                    _ => W::I32Store(at),
                }]);
            }
            (Opcode::CallIndirect, &[helper, context, a, b]) => {
                self.get_short(context);
                self.get(a);
                self.get(b);
                self.get_short(helper);
                self.put(&[W::CallIndirect { type_index: HELPER_TYPE, table_index: 0 }]);
            }
            (Opcode::Select, &[test, yes, no]) => {
                [yes, no, test].into_iter().for_each(|value| self.get(value));
                self.put(&[W::Select]);
            }
            (Opcode::Umax, &[a, b]) => {
                [a, b, a, b].into_iter().for_each(|value| self.get(value));
                self.put(&[W::I64GtU, W::Select]);
            }
            (Opcode::Fcmp, &[a, b]) if data.fp_cond_code() == Some(FloatCC::Ordered) => {
                for value in [a, b] {
                    self.get(value);
                    self.get(value);
                    self.put(&[W::F64Eq]);
                }
                self.put(&[W::I32And]);
            }
            (Opcode::Ishl | Opcode::Ushr, &[value, by]) if !self.is_long(by) => {
                self.get(value);
                self.get(by);
                self.put(&[W::I64ExtendI32U, counterpart(&data, true)?]);
            }
            (_, arguments) => {
                arguments.iter().for_each(|value| self.get(*value));
                self.put(&[counterpart(&data, self.is_long(*arguments.first()?))?]);
            }
        }
        Some(())
    }
}

/// The one instruction that does the same. `is_long` is whether the first argument is an integer of 64 bits.
fn counterpart(data: &InstructionData, is_long: bool) -> Option<W<'static>> {
    Some(match (data.opcode(), is_long) {
        (Opcode::Return, _) => W::Return,
        (Opcode::Iadd, true) => W::I64Add,
        (Opcode::Isub, true) => W::I64Sub,
        (Opcode::Urem, true) => W::I64RemU,
        (Opcode::Ishl, true) => W::I64Shl,
        (Opcode::Ushr, true) => W::I64ShrU,
        (Opcode::Bor, true) => W::I64Or,
        (Opcode::Bor, false) => W::I32Or,
        (Opcode::Band, false) => W::I32And,
        (Opcode::Uextend, false) => W::I64ExtendI32U,
        (Opcode::Ireduce, true) => W::I32WrapI64,
        (Opcode::Bitcast, true) => W::F64ReinterpretI64,
        (Opcode::Bitcast, false) => W::I64ReinterpretF64,
        (Opcode::FcvtFromSint, true) => W::F64ConvertI64S,
        (Opcode::FcvtFromSint, false) => W::F64ConvertI32S,
        (Opcode::FcvtToSintSat, _) => W::I64TruncSatF64S,
        (Opcode::Fadd, _) => W::F64Add,
        (Opcode::Fsub, _) => W::F64Sub,
        (Opcode::Fmul, _) => W::F64Mul,
        (Opcode::Fdiv, _) => W::F64Div,
        (Opcode::Fabs, _) => W::F64Abs,
        (Opcode::Floor, _) => W::F64Floor,
        (Opcode::Ceil, _) => W::F64Ceil,
        (Opcode::Sqrt, _) => W::F64Sqrt,
        (Opcode::Fcopysign, _) => W::F64Copysign,
        (Opcode::Fcmp, _) => match data.fp_cond_code()? {
            FloatCC::Equal => W::F64Eq,
            FloatCC::LessThan => W::F64Lt,
            FloatCC::GreaterThan => W::F64Gt,
            FloatCC::GreaterThanOrEqual => W::F64Ge,
            _ => return None,
        },
        (Opcode::Icmp, _) => match (data.cond_code()?, is_long) {
            (IntCC::Equal, false) => W::I32Eq,
            (IntCC::Equal, true) => W::I64Eq,
            (IntCC::NotEqual, true) => W::I64Ne,
            (IntCC::UnsignedLessThan, true) => W::I64LtU,
            (IntCC::UnsignedLessThanOrEqual, true) => W::I64LeU,
            (IntCC::SignedGreaterThan, true) => W::I64GtS,
            (IntCC::SignedGreaterThanOrEqual, true) => W::I64GeS,
            _ => return None,
        },
        _ => return None,
    })
}

fn around(body: &wasm::Function, hints: Vec<wasm::BranchHint>) -> Vec<u8> {
    let mut types = wasm::TypeSection::new();
    types.ty().function([ValType::I32, ValType::I32], [ValType::I32]);
    types.ty().function([ValType::I32, ValType::I64, ValType::I64], [ValType::I64]);
    let memory = wasm::MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let table = wasm::TableType {
        element_type: wasm::RefType::FUNCREF,
        table64: false,
        minimum: 0,
        maximum: None,
        shared: false,
    };
    let mut rare = wasm::BranchHints::new();
    rare.function_hints(0, hints);
    let mut module = wasm::Module::new();
    module.section(&types);
    module.section(wasm::ImportSection::new().import(PAGE, MEMORY, memory).import(PAGE, TABLE, table));
    module.section(wasm::FunctionSection::new().function(0));
    module.section(wasm::ExportSection::new().export(UNIT, wasm::ExportKind::Func, 0));
    module.section(&rare);
    module.section(wasm::CodeSection::new().function(body));
    module.finish()
}

/// `None` if it is too large, or has an instruction that is not known here.
pub fn module(function: &ir::Function) -> Option<Vec<u8>> {
    let flow = Flow::of(function);
    let (locals, counts) = choose_locals(function, &flow);
    let &[context, entry] = function.dfg.block_params(*flow.blocks.first()?) else { return None };
    if counts.iter().sum::<u32>() > MOST_LOCALS {
        return None;
    }
    let start =
        [W::LocalGet(0), W::I64ExtendI32U, W::LocalSet(locals[&context]), W::LocalGet(1), W::LocalSet(locals[&entry])];
    let body =
        wasm::Function::new([(1, ValType::I32)].into_iter().chain(counts.into_iter().zip(KINDS)).collect::<Vec<_>>());
    let mut writer = Writer { function, flow: &flow, locals, body, labels: Vec::new(), hints: Vec::new() };
    writer.put(&start);
    writer.stretch(0, flow.blocks.len() - 1)?;
    writer.put(&[W::Unreachable, W::End]);
    Some(around(&writer.body, writer.hints))
}
