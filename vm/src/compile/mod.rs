//! Blocks to bytecode. Compiling never fails: an unknown block does nothing, and an unknown reporter is empty.

mod expressions;
mod procedures;
mod statements;
mod tallies;

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use pounce_blocks::{Block, BlockId, Kind, Op, Project, Script};
use procedures::{Procedures, Source, held_cells};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Key;
use crate::builtins::{Work, work};
use crate::bytecode::{Address, Cell, Instruction, Statement};
use crate::program::{Bearing, Constant, Listeners, Program, Resume, ScriptId, ScriptInfo, SpriteInfo, Trigger};

/// Scripts that are in no sprite, such as a block clicked in the palette, each with the sprite that runs it.
pub type Extras = [(usize, Arc<Script>)];

pub fn compile(project: &Project, extras: &Extras, is_measured: bool) -> Program {
    let own = project
        .targets
        .iter()
        .enumerate()
        .flat_map(|(sprite, target)| target.scripts.iter().map(move |script| (sprite, script)));
    let own_count = own.clone().count();
    let all = own.chain(extras.iter().map(|(sprite, script)| (*sprite, script)));
    let mut sources: Vec<_> = all.map(|(sprite, script)| Source { sprite, script, is_borrowed: false }).collect();
    let procedures = Procedures::gather(project, &mut sources);
    let mut compiler = Compiler {
        program: declare(project, &sources),
        procedures,
        sources: &sources,
        sprite_names: project.targets.iter().map(|target| target.name.as_str()).collect(),
        is_measured,
        is_turbowarp: project.turbowarp.is_some(),
        ..Compiler::default()
    };
    (0..sources.len()).for_each(|id| compiler.script(id as ScriptId));
    let mut program = compiler.program;
    for site in &mut program.calls {
        let callee = &program.scripts[site.callee as usize];
        site.entry = callee.entry;
        site.fuel = callee.fuel;
    }
    for script in 0..own_count {
        program.scripts[script].is_straight = crate::schedule::is_straight(&program, script);
        program.scripts[script].few_builtins = crate::schedule::few_builtins(&program, script);
    }
    (0..own_count).for_each(|script| listen(&mut program, script as ScriptId));
    for script in program.scripts[..own_count].iter().filter(|script| script.hat == Some(Op::WhenReceive)) {
        program.messages.insert(script.choice.to_string(), program.messages[&script.choice.to_uppercase()].clone());
    }
    program.hints.extend(crate::hints::find(project));
    let mut receivers = vec![0; program.sprites.len()];
    program.scripts[..own_count]
        .iter()
        .for_each(|script| receivers[script.sprite] += u32::from(script.hat == Some(Op::WhenReceive)));
    let tickers = program.sprites.iter().map(|sprite| {
        (sprite.tick.len() + sprite.after_tick.len()) as u32
            + u32::from(sprite.states.values().any(|hats| !hats.tick.is_empty()))
    });
    program.tickers = tickers.enumerate().filter(|(_, hats)| *hats > 0).collect();
    program.receivers = receivers.into_iter().enumerate().filter(|(_, hats)| *hats > 0).collect();
    program
}

/// Lays out the scripts' locals and the variables.
fn declare(project: &Project, sources: &[Source<'_>]) -> Program {
    let mut program = Program::default();
    for &Source { sprite, script, is_borrowed } in sources {
        let (top, parameters) =
            (&script.blocks[0], script.signature().map(|signature| signature.parameters.clone()).unwrap_or_default());
        let hat = if top.shape() == pounce_blocks::Shape::Hat && !top.is_off { top.op() } else { None };
        let choice = top.slots.first().map_or("", |slot| &slot.text).into();
        let mut lets = IndexSet::default();
        script.walk(&mut |block| {
            lets.extend(block.local_made().map(str::to_owned));
            program.shared_blocks.extend(is_borrowed.then_some(block.id));
        });
        let locals = (parameters.len() + lets.len()) as u32 + loop_cells(&script.blocks);
        program.scripts.push(ScriptInfo {
            top: top.id,
            sprite,
            hat,
            choice,
            parameters,
            lets,
            is_borrowed,
            entry: 0,
            body: 0,
            locals,
            warp: script.signature().is_some_and(|signature| signature.warp),
            fuel: fuel(&script.blocks),
            bearing: bearing_on_pause(script),
            is_straight: false,
            few_builtins: Vec::new(),
        });
    }
    let (mut first_variable, mut first_list) =
        (program.scripts.iter().map(|script| script.locals).max().unwrap_or(0) as usize, 0);
    for target in &project.targets {
        let (variables, lists) = (target.variables.keys().cloned().collect(), target.lists.keys().cloned().collect());
        program.sprites.push(SpriteInfo { variables, lists, first_variable, first_list, ..SpriteInfo::default() });
        first_variable += target.variables.len();
        first_list += target.lists.len();
    }
    program.cell_count = first_variable as u32;
    program
}

fn bearing_on_pause(script: &Script) -> Bearing {
    use Op::*;
    let mut bearing = Bearing::None;
    script.walk(&mut |block| {
        bearing = bearing.max(match &block.kind {
            Kind::Builtin(ResumeGame) => Bearing::Resumes,
            Kind::Builtin(RestartGame | Broadcast | BroadcastAndWait | GoToState | Spawn | CreateClone) => {
                Bearing::MayLeadToEnd
            }
            Kind::Builtin(StartLevel | StartNextLevel | SwitchBackdrop | SwitchBackdropAndWait | NextBackdrop) => {
                Bearing::MayLeadToEnd
            }
            Kind::Call(..) | Kind::Builtin(Tell | StartLevelAt | LoadGame) => Bearing::MayLeadToEnd,
            _ => Bearing::None,
        });
    });
    bearing
}

/// The cells that a loop keeps across its turns. `None` for other blocks.
fn own_cells(block: &Block) -> Option<u32> {
    let Work::Statement(Statement::Loop(kind)) = work(block.op()?) else { return None };
    Some(kind.cells())
}

fn loop_cells(blocks: &[Block]) -> u32 {
    let cells = |block: &Block| {
        let inside = block.bodies.iter().map(|body| loop_cells(body));
        own_cells(block).unwrap_or(0) + inside.fold(held_cells(block), u32::max)
    };
    blocks.iter().map(cells).max().unwrap_or(0)
}

/// Fuel is counted from source blocks, one each, so that it does not depend on how they are compiled.
/// Loops pay for their own bodies, turn by turn.
fn fuel(blocks: &[Block]) -> u32 {
    let bodies = |block: &Block| {
        if own_cells(block).is_some() { 0 } else { block.bodies.iter().map(|body| fuel(body)).sum::<u32>() }
    };
    blocks.iter().map(|block| head_fuel(block) + bodies(block)).sum()
}

fn head_fuel(block: &Block) -> u32 {
    1 + block.slots.iter().filter_map(|slot| slot.block.as_deref()).map(head_fuel).sum::<u32>()
}

/// Files a script under its hat.
fn listen(program: &mut Program, id: ScriptId) {
    let ScriptInfo { sprite, hat: Some(hat), choice, .. } = &program.scripts[id as usize] else { return };
    let own = &mut program.sprites[*sprite];
    fn among(listeners: &mut Listeners, sprite: usize) -> &mut Vec<ScriptId> {
        if listeners.last().is_none_or(|last| last.0 != sprite) {
            listeners.push((sprite, Vec::new()));
        }
        let last = listeners.len() - 1;
        &mut listeners[last].1
    }
    let (Work::Hat(trigger) | Work::TestedHat(trigger, _)) = work(*hat) else { return };
    let scripts = match trigger {
        Trigger::Flag => among(&mut program.flag, *sprite),
        Trigger::Edge => among(&mut program.edges, *sprite),
        Trigger::Key => {
            let key = Key::named(choice).unwrap_or_else(|| Key::loosely(choice));
            among(program.keys.entry(key).or_default(), *sprite)
        }
        Trigger::Message => among(program.messages.entry(choice.to_uppercase()).or_default(), *sprite),
        Trigger::Backdrop => among(program.backdrops.entry(choice.to_uppercase()).or_default(), *sprite),
        Trigger::Click => &mut own.clicked,
        Trigger::Clone => &mut own.cloned,
        Trigger::Spawn => &mut own.spawned,
        Trigger::Level => &mut own.level,
        Trigger::Tick => &mut own.tick,
        Trigger::AfterTick => &mut own.after_tick,
        Trigger::Overlap => &mut own.overlap,
        Trigger::EnterState => &mut own.states.entry(choice.clone()).or_default().enter,
        Trigger::TickInState => &mut own.states.entry(choice.clone()).or_default().tick,
        Trigger::LeaveState => &mut own.states.entry(choice.clone()).or_default().leave,
        // A check is started by its hat's id, not by an event.
        Trigger::Check => return,
    };
    scripts.push(id);
    program.has_engine_hats |= hat.spec().category.is_engine();
}

#[derive(Default)]
struct Compiler<'a> {
    program: Program,
    procedures: Procedures<'a>,
    sources: &'a [Source<'a>],
    sprite_names: Vec<&'a str>,
    constants: FxHashMap<Constant, Cell>,
    /// No temporary is in use across a yield or a call, so all scripts share them.
    temporaries: Vec<Cell>,
    temporaries_in_use: usize,
    script: ScriptId,
    loops: Vec<(BlockId, Range<Cell>)>,
    /// The first cell of the outermost `for each` around what is being compiled.
    outer_each: Option<Cell>,
    /// How many of the script's own variables have been made above it.
    lets_made: usize,
    /// Whether the script is a custom block whose value is wanted, and the cell through which all of them give theirs.
    gives_value: bool,
    result: Option<Cell>,
    is_turbowarp: bool,
    /// The C blocks around what is being compiled.
    nesting: u32,
    is_measured: bool,
}

/// Jumps whose target is not yet known.
type Holes = Vec<usize>;

impl<'a> Compiler<'a> {
    fn script(&mut self, id: ScriptId) {
        let script = self.sources[id as usize].script;
        let top = &script.blocks[0];
        self.lets_made = 0;
        self.gives_value =
            script.signature().is_some_and(|signature| self.procedures.asked_for_values.contains(&*signature.code));
        self.script = id;
        self.temporaries_in_use = 0;
        self.program.scripts[id as usize].entry = self.here();
        let skipped = self.hat_test(top);
        self.program.scripts[id as usize].body = self.here();
        self.resume_point(top);
        if top.shape().is_value() {
            let value = self.reporter(top, None);
            self.emit(top, Instruction::Report { value });
        } else {
            self.clear_lets(script);
            self.stack(&script.blocks, None);
        }
        self.land(skipped);
        self.give_nothing(top);
        self.emit(top, Instruction::Return { early: false });
    }

    /// Sets to 0 each variable that could be read without its `let` having run.
    fn clear_lets(&mut self, script: &Script) {
        let (mut made, mut unsure) = (FxHashSet::default(), Vec::new());
        for block in script.blocks.iter().filter(|_| !self.info().lets.is_empty()) {
            made.extend(block.local_made());
            block.walk(&mut |inner| unsure.extend(inner.local_made().filter(|name| made.insert(name))));
        }
        for name in unsure {
            let (to, from) = (self.let_cell(name), self.number(0.0));
            self.emit(&script.blocks[0], Instruction::Move { to, from });
        }
    }

    fn let_cell(&self, name: &str) -> Cell {
        (self.info().parameters.len() + self.info().lets.get_index_of(name).unwrap_or(0)) as Cell
    }

    fn result(&mut self) -> Cell {
        let cell = self.result.unwrap_or_else(|| self.new_cell());
        *self.result.insert(cell)
    }

    /// What a custom block gives when it ends without a `return`.
    fn give_nothing(&mut self, block: &Block) {
        if self.gives_value {
            let (to, from) = (self.result(), self.constant(Constant::Text(String::new())));
            self.emit(block, Instruction::Move { to, from });
        }
    }

    /// The test that a hat makes before its script runs.
    fn hat_test(&mut self, hat: &'a Block) -> Holes {
        let Some(op) = hat.op() else { return Holes::new() };
        let Work::TestedHat(trigger, _) = work(op) else { return Holes::new() };
        let test = self.builtin(hat, op, None);
        if trigger != Trigger::Edge {
            return vec![self.emit(hat, Instruction::JumpIf { when: false, test, target: 0 })];
        }
        self.emit(hat, Instruction::Edge { test });
        Holes::new()
    }

    fn info(&self) -> &ScriptInfo {
        self.program.script(self.script)
    }

    fn here(&self) -> Address {
        self.program.code.len() as Address
    }

    fn emit(&mut self, block: &Block, instruction: Instruction) -> usize {
        self.program.code.push(instruction);
        self.program.origins.push(block.id);
        self.program.code.len() - 1
    }

    fn aim(&mut self, holes: Holes, target: Address) {
        for hole in holes {
            self.program.code[hole].target_mut().into_iter().for_each(|unknown| *unknown = target);
        }
    }

    /// Makes jumps land on the next instruction.
    fn land(&mut self, holes: Holes) {
        self.aim(holes, self.here());
    }

    fn resume_point(&mut self, block: &Block) {
        self.program.resumes.push(Resume {
            address: self.here(),
            script: self.script,
            block: block.id,
            loops: self.loops.clone(),
        });
    }

    /// The first cell that no parameter, variable of the script or enclosing block uses.
    fn free_local(&self) -> Cell {
        self.loops
            .last()
            .map_or((self.info().parameters.len() + self.info().lets.len()) as Cell, |(_, cells)| cells.end)
    }

    fn new_cell(&mut self) -> Cell {
        self.program.cell_count += 1;
        self.program.cell_count - 1
    }

    fn temporary(&mut self) -> Cell {
        if self.temporaries_in_use == self.temporaries.len() {
            let cell = self.new_cell();
            self.temporaries.push(cell);
        }
        self.temporaries_in_use += 1;
        self.temporaries[self.temporaries_in_use - 1]
    }

    fn constant(&mut self, constant: Constant) -> Cell {
        self.constants.get(&constant).copied().unwrap_or_else(|| {
            let cell = self.new_cell();
            self.program.constants.push((cell, constant.clone()));
            self.constants.insert(constant, cell);
            cell
        })
    }
}
