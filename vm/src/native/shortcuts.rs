//! A small custom block needs no frame, and nor does a call that ends just after its first test, as most calls of a
//! recursive block do. The caller does that work itself.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};

use super::emit::Emitter;
use super::plan::{Call, Script};
use crate::bytecode::{Address, Cell, Instruction as I};

/// In instructions.
const LONGEST: usize = 12;

/// A way through a custom block that takes no turn, makes no call and changes no local.
struct Shortcut {
    /// It is taken only if these two cells hold numbers that compare in this way.
    test: Option<(FloatCC, [Cell; 2])>,
    work: Vec<I>,
}

/// The instructions from an address to a return, if they are few and none of them can stop half way.
fn work_from(script: &Script, mut address: Address, locals: Cell) -> Option<Vec<I>> {
    let mut work = Vec::new();
    for _ in 0..LONGEST {
        let instruction = *script.code.get((address - script.start) as usize)?;
        address += 1;
        match instruction {
            I::Return { .. } => return Some(work),
            I::Jump { target } => address = target,
            I::Replace { .. } => work.push(instruction),
            I::Move { to, .. }
            | I::Add { to, .. }
            | I::Subtract { to, .. }
            | I::Multiply { to, .. }
            | I::Divide { to, .. }
            | I::Modulo { to, .. }
            | I::Maths { to, .. }
            | I::Item { to, .. }
            | I::Count { to, .. }
                if to >= locals =>
            {
                work.push(instruction)
            }
            _ => return None,
        }
    }
    None
}

impl Shortcut {
    fn through(script: &Script, locals: Cell) -> Option<Self> {
        let way = |address: Address, test: Option<(FloatCC, [Cell; 2])>| {
            Some(Self { test, work: work_from(script, address, locals)? })
        };
        let next_if = |holds: bool, when: bool, target: Address| if holds == when { target } else { script.start + 1 };
        match *script.code.first()? {
            I::JumpIfLess { when, a, b, target } => way(next_if(true, when, target), Some((FloatCC::LessThan, [a, b])))
                .or_else(|| way(next_if(false, when, target), Some((FloatCC::GreaterThanOrEqual, [a, b])))),
            I::JumpIfEqual { when, a, b, target } => way(next_if(true, when, target), Some((FloatCC::Equal, [a, b]))),
            _ => way(script.start, None),
        }
    }
}

impl Emitter<'_, '_> {
    /// Emits the callee's shortcut, if it has one. What is emitted next runs when that cannot be taken.
    pub fn shortcut(&mut self, call: &Call) {
        let callee = self.plan.scripts.iter().find(|script| script.id == call.site.callee);
        let Some(shortcut) = callee.and_then(|script| Shortcut::through(script, self.plan.locals)) else { return };
        let arguments: Vec<_> = call.arguments.iter().map(|cell| self.read(*cell)).collect();
        let (known_before, long_way) = (self.known.clone(), self.b.create_block());
        self.known.extend((0..).zip(arguments));
        if let Some((condition, cells)) = shortcut.test {
            let [a, b] = cells.map(|cell| self.read(cell).value);
            let holds = self.b.ins().fcmp(condition, a, b);
            self.require(holds, long_way);
        }
        let (fuel, price) = (self.b.use_var(self.fuel), self.int(call.site.fuel.into()));
        let can_pay = self.b.ins().icmp(IntCC::SignedGreaterThan, fuel, price);
        self.require(can_pay, long_way);
        self.burn(price);
        let mut rest = &shortcut.work[..];
        while let Some(&instruction) = rest.first() {
            let length = self.sum(rest).unwrap_or_else(|| {
                self.work(instruction);
                1
            });
            rest = &rest[length..];
        }
        let back = self.label(call.site.returns_to);
        self.b.ins().jump(back, &[]);
        self.b.switch_to_block(long_way);
        self.known = known_before;
    }
}
