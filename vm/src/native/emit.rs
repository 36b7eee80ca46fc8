//! The shape of a unit's function: its entries, jumps, loops and ways out.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, JumpTableData, MemFlagsData, SigRef};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::FxHashMap;

use super::context::Leave;
use super::loops::Loop;
use super::operand::{Kind, Operand};
use super::plan::{self, Plan, Script};
use crate::bytecode::{Address, Cell, Instruction as I, Pace};

/// In instructions.
const LONGEST_SUM: usize = 12;

/// Where a field lies in the context.
macro_rules! field {
    ($($path:tt)*) => { std::mem::offset_of!(super::context::Context<'_>, $($path)*) as i32 };
}
use cranelift_codegen::ir::{AbiParam, Signature, types};
pub(super) use field;

pub struct Emitter<'a, 'f> {
    pub b: &'a mut FunctionBuilder<'f>,
    pub plan: &'a Plan,
    pub context: ir::Value,
    pub cells: ir::Value,
    pub lists: ir::Value,
    pub fuel: Variable,
    /// The tops of the thread's frames and values, if the unit makes calls.
    pub tops: [Variable; 2],
    /// How helpers are called, and if there is a relay, how that is and where.
    pub helper: SigRef,
    pub relay: Option<(SigRef, usize)>,
    /// The instruction being emitted.
    pub address: Address,
    /// What cells hold, since the last place that a jump can land.
    pub known: FxHashMap<Cell, Operand>,
    pub registers: FxHashMap<Cell, Variable>,
    pub counters: FxHashMap<Cell, Variable>,
    labels: FxHashMap<Address, Block>,
    /// Blocks that load a tight loop's registers, on the way to a label in it.
    landings: Vec<(Address, Block)>,
    exits: Vec<(Leave, Address, Block)>,
}

impl<'a, 'f> Emitter<'a, 'f> {
    pub fn emit(b: &'a mut FunctionBuilder<'f>, plan: &'a Plan, convention: CallConv, relay: Option<usize>) {
        let Some(&[context, entry]) = b.current_block().map(|start| b.block_params(start)) else { return };
        let [cells, lists] =
            [field!(cells), field!(lists)].map(|field| b.ins().load(I64, MemFlagsData::trusted(), context, field));
        let counters = plan.counters.iter().map(|cell| (*cell, b.declare_var(I64))).collect();
        let (fuel, helper) = (b.declare_var(I64), b.import_signature(signature(convention, 3, Some(I64))));
        let relay = relay.map(|relay| (b.import_signature(signature(CallConv::PreserveAll, 4, None)), relay));
        let tops = [I64; 2].map(|kind| b.declare_var(kind));
        let (known, registers, labels, landings, exits) = Default::default();
        let mut emitter = Self {
            b,
            plan,
            context,
            cells,
            lists,
            fuel,
            tops,
            helper,
            relay,
            address: Address::MAX,
            known,
            registers,
            counters,
            labels,
            landings,
            exits,
        };
        emitter.begin(entry);
        plan.scripts.iter().for_each(|script| emitter.script(script));
        emitter.finish();
    }

    fn begin(&mut self, entry: ir::Value) {
        let jumps = self.plan.code().filter_map(|code| code.clone().target_mut().copied());
        for address in jumps.chain(self.plan.entries.iter().copied()) {
            self.labels.entry(address).or_insert_with(|| self.b.create_block());
        }
        for cell in self.plan.loops.iter().flat_map(|tight| &tight.cells) {
            self.registers.entry(*cell).or_insert_with(|| self.b.declare_var(F64));
        }
        for (variable, field) in self.held() {
            let value = self.get(I64, field);
            self.b.def_var(variable, value);
        }
        for &cell in &self.plan.counters {
            let value = self.read(cell);
            self.recount(cell, value);
        }
        let blocks: Vec<_> = self.plan.entries.iter().map(|address| self.label(*address)).collect();
        let calls: Vec<_> = blocks.into_iter().map(|block| self.b.func.dfg.block_call(block, &[])).collect();
        let first = self.label(self.plan.entries[0]);
        let otherwise = self.b.func.dfg.block_call(first, &[]);
        let table = self.b.create_jump_table(JumpTableData::new(otherwise, &calls));
        self.b.ins().br_table(entry, table);
    }

    /// The fields of the context that are kept in registers from the entry to the exit.
    fn held(&self) -> Vec<(Variable, i32)> {
        let tops = self.tops.into_iter().zip([field!(frames.top), field!(values.top)]);
        tops.filter(|_| !self.plan.calls.is_empty()).chain([(self.fuel, field!(fuel))]).collect()
    }

    fn finish(&mut self) {
        for (address, landing) in std::mem::take(&mut self.landings) {
            self.b.switch_to_block(landing);
            for cell in self.loop_at(address).into_iter().flat_map(|tight| &tight.cells) {
                let value = self.load(F64, self.cells, 8 * *cell as i32);
                self.b.def_var(self.registers[cell], value);
            }
            self.b.ins().jump(self.labels[&address], &[]);
        }
        let out = self.b.create_block();
        let [leave, address] = [I32; 2].map(|kind| self.b.append_block_param(out, kind));
        for (leave, address, block) in std::mem::take(&mut self.exits) {
            self.b.switch_to_block(block);
            let arguments = [leave as u32, address].map(|number| self.b.ins().iconst(I32, i64::from(number)).into());
            self.b.ins().jump(out, &arguments);
        }
        self.b.switch_to_block(out);
        for (variable, field) in self.held() {
            let value = self.b.use_var(variable);
            self.set(field, value);
        }
        self.set(field!(address), address);
        self.b.ins().return_(&[leave]);
    }

    pub fn load(&mut self, kind: ir::Type, base: ir::Value, offset: i32) -> ir::Value {
        self.b.ins().load(kind, MemFlagsData::trusted(), base, offset)
    }

    pub fn store(&mut self, base: ir::Value, offset: i32, value: ir::Value) {
        self.b.ins().store(MemFlagsData::trusted(), value, base, offset);
    }

    /// Reads a field of the context.
    pub fn get(&mut self, kind: ir::Type, field: i32) -> ir::Value {
        self.load(kind, self.context, field)
    }

    pub fn set(&mut self, field: i32, value: ir::Value) {
        self.store(self.context, field, value);
    }

    pub fn set_flag(&mut self, field: i32, on: bool) {
        let flag = self.b.ins().iconst(I8, i64::from(on));
        self.set(field, flag);
    }

    pub fn int(&mut self, number: i64) -> ir::Value {
        self.b.ins().iconst(I64, number)
    }

    pub fn loop_at(&self, address: Address) -> Option<&'a Loop> {
        self.plan.loops.iter().find(|tight| tight.addresses.contains(&address))
    }

    /// The block to jump to, from the present instruction, to get to an address.
    pub fn label(&mut self, address: Address) -> Block {
        if self.loop_at(address).is_none_or(|tight| tight.addresses.contains(&self.address)) {
            return self.labels[&address];
        }
        self.landings.iter().find(|landing| landing.0 == address).map(|landing| landing.1).unwrap_or_else(|| {
            let landing = self.b.create_block();
            self.landings.push((address, landing));
            landing
        })
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.b.create_block();
        self.b.set_cold_block(block);
        block
    }

    /// A block that returns, with the thread standing at an address.
    pub fn exit(&mut self, leave: Leave, address: Address) -> Block {
        self.exits.iter().find(|exit| (exit.0, exit.1) == (leave, address)).map(|exit| exit.2).unwrap_or_else(|| {
            let block = self.cold_block();
            self.exits.push((leave, address, block));
            block
        })
    }

    /// Goes on only if the test holds.
    pub fn require(&mut self, test: ir::Value, otherwise: Block) {
        let next = self.b.create_block();
        self.b.ins().brif(test, next, &[], otherwise, &[]);
        self.b.switch_to_block(next);
    }

    /// The same, and otherwise leaves this instruction to the interpreter.
    pub fn require_or_step(&mut self, test: ir::Value) {
        let step = self.exit(Leave::Step, self.address);
        self.require(test, step);
    }

    pub fn burn(&mut self, amount: ir::Value) -> ir::Value {
        let fuel = self.b.use_var(self.fuel);
        let left = self.b.ins().isub(fuel, amount);
        self.b.def_var(self.fuel, left);
        left
    }

    /// Burns fuel, and stops at an address if none is left.
    pub fn pay(&mut self, fuel: u32, stands_at: Address) {
        let amount = self.int(fuel.into());
        self.burn(amount);
        self.require_fuel(stands_at);
    }

    fn require_fuel(&mut self, stands_at: Address) {
        let (left, empty) = (self.b.use_var(self.fuel), self.exit(Leave::OutOfFuel, stands_at));
        let has_more = self.b.ins().icmp_imm_s(IntCC::SignedGreaterThan, left, 0);
        self.require(has_more, empty);
    }

    /// Whether the thread is in warp, or under an engine hat.
    pub fn is_hurried(&mut self) -> ir::Value {
        let [warp, at_once] = [field!(warp), field!(at_once)].map(|flag| self.get(I8, flag));
        self.b.ins().bor(warp, at_once)
    }

    /// Ends a turn of a loop.
    fn turn(&mut self, script: &Script, pace: Pace, fuel: u32) {
        let (amount, next) = (self.int(fuel.into()), self.address + 1);
        self.burn(amount);
        let test = match pace {
            Pace::Ordinary if !script.warp => Some((self.is_hurried(), Leave::Yield)),
            Pace::Forever if !script.warp => Some((self.get(I8, field!(warp)), Leave::YieldForever)),
            _ => None,
        };
        if let Some((goes_on, leave)) = test {
            let exit = self.exit(leave, next);
            self.require(goes_on, exit);
        }
        self.require_fuel(next);
    }

    fn script(&mut self, script: &Script) {
        let mut is_open = false;
        let mut fused_until = 0;
        for (address, instruction) in (script.start..).zip(&script.code) {
            if let Some(&block) = self.labels.get(&address) {
                if is_open {
                    let next = self.label(address);
                    self.b.ins().jump(next, &[]);
                }
                self.b.switch_to_block(block);
                self.known.clear();
            } else if !is_open || address < fused_until {
                continue;
            }
            self.address = address;
            let rest = &script.code[(address - script.start) as usize..];
            let unlabelled = (1..rest.len().min(LONGEST_SUM))
                .take_while(|ahead| !self.labels.contains_key(&(address + *ahead as Address)))
                .count();
            if let Some(length) = self.sum(&rest[..unlabelled + 1]) {
                fused_until = address + length as Address;
                is_open = true;
                continue;
            }
            let end = self.instruction(script, *instruction);
            is_open = end.is_none();
            if let Some(end) = end {
                self.b.ins().jump(end, &[]);
            }
        }
    }

    /// Returns the block that always follows, if it is not the next instruction's.
    fn instruction(&mut self, script: &Script, instruction: I) -> Option<Block> {
        let next = self.address + 1;
        match instruction {
            _ if plan::is_outside(&instruction) => return Some(self.exit(Leave::Outside, next)),
            I::Yield => return Some(self.exit(Leave::Yield, next)),
            // A list that machine code resizes has its true length only in its view.
            I::Find { list, .. } if !self.plan.resizes(list) => self.work(instruction),
            _ if plan::leaves(&instruction) => return Some(self.exit(Leave::Step, self.address)),
            I::Jump { target } => return Some(self.label(target)),
            I::Builtin(call) => self.builtin(call),
            I::Call { site } => return Some(self.call(site)),
            I::Return { .. } => return Some(self.go_back(script.id)),
            I::JumpIf { when, target, .. }
            | I::JumpIfLess { when, target, .. }
            | I::JumpIfEqual { when, target, .. } => {
                let (taken, passed) = (self.label(target), self.b.create_block());
                self.test(instruction, if when { [taken, passed] } else { [passed, taken] });
                self.b.switch_to_block(passed);
            }
            I::Countdown { counter, target } => self.count_down(counter, target),
            I::Repeat { counter, target, fuel } => {
                self.turn(script, Pace::Ordinary, fuel);
                self.count_down(counter, target);
            }
            I::Turn { pace, fuel } => self.turn(script, pace, fuel),
            I::Tally { stretch } => {
                let tallies = self.get(I64, field!(tallies));
                let runs = self.load(I64, tallies, 8 * stretch as i32);
                let runs = self.b.ins().iadd_imm_s(runs, 1);
                self.store(tallies, 8 * stretch as i32, runs);
            }
            _ => self.work(instruction),
        }
        None
    }

    fn count_down(&mut self, counter: Cell, target: Address) {
        let (left, done, known) = (self.read(counter).value, self.b.create_block(), self.known.clone());
        let [zero, one] = [0.0, 1.0].map(|number| self.b.ins().f64const(number));
        let goes_on = self.b.ins().fcmp(FloatCC::GreaterThan, left, zero);
        self.require(goes_on, done);
        let (left, again) = (self.b.ins().fsub(left, one), self.label(target));
        self.write(counter, left, Kind::Number);
        self.b.ins().jump(again, &[]);
        self.b.switch_to_block(done);
        self.known = known;
    }
}

pub fn signature(convention: CallConv, inputs: usize, output: Option<types::Type>) -> Signature {
    let (params, returns) = (vec![AbiParam::new(types::I64); inputs], output.into_iter().map(AbiParam::new).collect());
    Signature { params, returns, call_conv: convention }
}

/// It takes the context and the number of an entry, and returns why it left.
pub fn unit_signature(convention: CallConv) -> Signature {
    let mut unit = signature(convention, 1, Some(I32));
    unit.params.push(AbiParam::new(I32));
    unit
}

/// Has `body` fill in a function, from a first block that holds its parameters.
pub fn build(function: &mut ir::Function, target: TargetFrontendConfig, body: impl FnOnce(&mut FunctionBuilder<'_>)) {
    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(function, &mut scratch);
    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    body(&mut builder);
    builder.seal_all_blocks();
    builder.finalize(target);
}
