//! Bytecode as text, beside the blocks that it came from.

use std::fmt::Write;

use pounce_blocks::{Block, BlockId, Project, number_to_text, text};
use rustc_hash::FxHashMap;

use crate::builtins::{Work, work};
use crate::bytecode::{BuiltinCall, Cell, Instruction as I, List};
use crate::compile::compile;
use crate::program::{Constant, Program, ScriptInfo};

/// An instruction, and the stack block or hat that it is part of.
#[derive(Clone, Debug)]
pub struct Line {
    pub address: u32,
    pub text: String,
    pub block: BlockId,
}

pub fn disassemble(project: &Project) -> String {
    let (program, mut out) = (compile(project, &[], false), String::new());
    let lister = Lister::new(project, &program);
    for (index, script) in program.scripts.iter().enumerate() {
        let (mut shown, heading) = (script.top, |block: BlockId| text::write_heading(lister.lines[&block]));
        let _ = writeln!(
            out,
            "{}{}: {}",
            if index > 0 { "\n" } else { "" },
            project.targets[script.sprite].name,
            heading(script.top)
        );
        for Line { address, text, block } in lister.script(index) {
            let is_new = std::mem::replace(&mut shown, block) != block && block != script.top;
            let beside = if is_new { format!("; {}", heading(block)) } else { String::new() };
            let _ = writeln!(out, "{}", format!("{address:>6}  {text:<48}{beside}").trim_end());
        }
    }
    out
}

impl crate::Vm {
    /// The code that is running for the script with this top block.
    pub fn bytecode(&self, top: BlockId) -> Vec<Line> {
        let index = self.program.scripts.iter().position(|script| script.top == top);
        index.map(|index| Lister::new(&self.project, &self.program).script(index)).unwrap_or_default()
    }
}

struct Lister<'a> {
    program: &'a Program,
    constants: FxHashMap<Cell, &'a Constant>,
    /// Reporters are shown with the line that they are on.
    lines: FxHashMap<BlockId, &'a Block>,
}

impl<'a> Lister<'a> {
    fn new(project: &'a Project, program: &'a Program) -> Self {
        let mut lines: FxHashMap<BlockId, &Block> = FxHashMap::default();
        for target in &project.targets {
            target.walk(&mut |block| {
                let line = *lines.entry(block.id).or_insert(block);
                lines.extend(block.slots.iter().filter_map(|slot| Some((slot.block.as_ref()?.id, line))));
            });
        }
        Self { program, lines, constants: program.constants.iter().map(|(cell, constant)| (*cell, constant)).collect() }
    }

    fn script(&self, index: usize) -> Vec<Line> {
        let program = self.program;
        let names = Names { program, constants: &self.constants, script: &program.scripts[index] };
        let line = |address: u32| {
            let code = Some(program.code[address as usize])
                .filter(|code| !matches!(code, I::Tally { .. } | I::TallySearch { .. }))?;
            Some(Line {
                address,
                text: names.instruction(code),
                block: self.lines.get(&program.origins[address as usize])?.id,
            })
        };
        program.addresses(index).filter_map(line).collect()
    }
}

struct Names<'a> {
    program: &'a Program,
    constants: &'a FxHashMap<Cell, &'a Constant>,
    script: &'a ScriptInfo,
}

impl Names<'_> {
    fn cell(&self, cell: Cell) -> String {
        let index = cell as usize;
        let variable = self
            .program
            .sprites
            .iter()
            .find_map(|sprite| sprite.variables.get_index(index.checked_sub(sprite.first_variable)?));
        match (
            self.constants.get(&cell),
            variable.or(self.script.parameters.iter().chain(&self.script.lets).nth(index)),
        ) {
            (Some(Constant::Number(bits)), _) => number_to_text(f64::from_bits(*bits)),
            (Some(Constant::Bool(flag)), _) => flag.to_string(),
            (Some(Constant::Text(text)), _) => format!("{text:?}"),
            (None, Some(name)) => format!("({name})"),
            (None, None) if cell < self.script.locals => format!("local{cell}"),
            (None, None) => format!("temp{cell}"),
        }
    }

    fn list(&self, list: List) -> String {
        let name = self
            .program
            .sprites
            .iter()
            .find_map(|sprite| sprite.lists.get_index((list as usize).checked_sub(sprite.first_list)?));
        format!("[{}]", name.map_or("?", String::as_str))
    }

    fn operands(&self, start: u32, count: u32) -> Vec<String> {
        self.program.operands[start as usize..][..count as usize].iter().map(|cell| self.cell(*cell)).collect()
    }

    fn instruction(&self, mut instruction: I) -> String {
        let (c, l) = (|cell: Cell| self.cell(cell), |list: List| self.list(list));
        let test = |when: bool, name: &str| {
            format!("jump {} {name}", if when { "if" } else { "unless" }).trim_end().to_owned()
        };
        let mut name = format!("{instruction:?}").split(' ').next().unwrap_or_default().to_lowercase();
        let (to, operands) = match instruction {
            I::Add { to, a, b }
            | I::Subtract { to, a, b }
            | I::Multiply { to, a, b }
            | I::Divide { to, a, b }
            | I::Modulo { to, a, b }
            | I::Join { to, a, b }
            | I::Letter { to, position: a, text: b }
            | I::Contains { to, whole: a, part: b } => (Some(to), vec![c(a), c(b)]),
            I::Move { to, from: a } | I::Length { to, text: a } => (Some(to), vec![c(a)]),
            I::Maths { to, function, a } => {
                name = format!("{function:?}").to_lowercase();
                (Some(to), vec![c(a)])
            }
            I::Item { to, list, index: a } | I::Find { to, list, item: a } => (Some(to), vec![l(list), c(a)]),
            I::Count { to, list } | I::Contents { to, list } => (Some(to), vec![l(list)]),
            I::Replace { list, index, item } | I::Insert { list, index, item } => {
                (None, vec![l(list), c(index), c(item)])
            }
            I::Append { list, item: a } | I::Delete { list, index: a } => (None, vec![l(list), c(a)]),
            I::Clear { list } => (None, vec![l(list)]),
            I::JumpIf { when, test: a, .. } => {
                name = test(when, "");
                (None, vec![c(a)])
            }
            I::JumpIfLess { when, a, b, .. } | I::JumpIfEqual { when, a, b, .. } => {
                name = test(when, name.trim_start_matches("jumpif"));
                (None, vec![c(a), c(b)])
            }
            I::Countdown { counter: a, .. }
            | I::Edge { test: a }
            | I::NextActor { state: a, .. }
            | I::RestoreOther { from: a }
            | I::Report { value: a } => (None, vec![c(a)]),
            I::Turn { fuel, .. } => (None, vec![format!("fuel {fuel}")]),
            I::Repeat { counter, fuel, .. } => (None, vec![c(counter), format!("fuel {fuel}")]),
            I::Call { site } => {
                let site = &self.program.calls[site as usize];
                name = format!("call {}", site.entry);
                (None, self.operands(site.arguments, site.argument_count))
            }
            I::Builtin(BuiltinCall { op, count, to, arguments, .. }) => {
                name = op.spec().id.to_owned();
                ((!matches!(work(op), Work::Command(_))).then_some(to), self.operands(arguments, count.into()))
            }
            I::Jump { .. } | I::Yield | I::Return { .. } | I::Tally { .. } | I::TallySearch { .. } => {
                (None, Vec::new())
            }
        };
        let (to, target) =
            (to.map(|to| format!("{} =", c(to))), instruction.target_mut().map(|target| format!("-> {target}")));
        to.into_iter()
            .chain([name, operands.join(", ")])
            .chain(target)
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
