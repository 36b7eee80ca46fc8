//! Turns a script's stacks into steps. What a slot cannot hold in Scratch is worked out in steps before it.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::Obstacle;
use super::build::{block, call, change, constant, equals, item, replace, set, text, value, variable};
use super::layout::{Home, Layout, me};
use super::library::{LANGUAGE, LIBRARY};
use super::names::{own, tagged};
use super::routines::{Findings, Routine};
use super::steps::{Loop, Origin, Pace, Step, before_each_stop};
use crate::{Block, Category, Kind, Menu, Op, ProblemKind, Script, Shape, Slot};

/// These are left out of a game, and the export says so.
pub const LEFT_OUT: [Op; 4] = [Op::SetSoundEffect, Op::ChangeSoundEffect, Op::ClearSoundEffects, Op::StopSound];
const CHANGES_LIST: [Op; 6] = [Op::ListAdd, Op::ListDelete, Op::ListClear, Op::ListInsert, Op::ListReplace, Op::Split];

pub struct Flattener<'a, 'b> {
    pub findings: &'b mut Findings<'a>,
    pub sprite: usize,
    /// The routine's number, which tags its locals.
    number: usize,
    /// The marked name of each `let` so far.
    lets: HashMap<String, String>,
    pub locals: IndexSet<String>,
    script: &'b Script,
}

/// The library's reporter that says when a block has finished, and whether it takes the block's inputs.
fn awaited(op: Op) -> Option<(&'static str, bool)> {
    match op {
        Op::GlideTo | Op::GlideToXy => Some(("glide on, and see if it is over", false)),
        Op::Ask => Some(("my question has been answered", false)),
        Op::Talk | Op::Choose => Some(("my line has been heard", false)),
        Op::BroadcastAndWait => Some(("everyone has heard %s", true)),
        _ => None,
    }
}

pub fn result() -> Slot {
    variable(&own("result"))
}

impl<'a, 'b> Flattener<'a, 'b> {
    pub fn routine(findings: &'b mut Findings<'a>, sprite: usize, number: usize, script: &'b Script) -> Routine {
        let mut this = Self { findings, sprite, number, lets: HashMap::new(), locals: IndexSet::new(), script };
        let top = Some(&script.blocks[0]).filter(|top| top.shape() == Shape::Hat);
        let mut steps = Vec::new();
        let is_due = top.filter(|top| top.op() == Some(Op::EveryTicks)).map(|top| this.is_due(top, &mut steps));
        let body = this.stack(&script.blocks[usize::from(top.is_some())..]);
        match is_due {
            Some(test) => steps.push(Step::when(test, body)),
            None => steps = body,
        }
        if script.signature().is_some()
            && script.returned_shape().is_some()
            && !matches!(steps.last(), Some(Step::Stop))
        {
            steps.push(set(&own("result"), text("")).into());
        }
        Routine { sprite, top: top.cloned(), position: script.position, steps, locals: this.locals }
    }

    fn is_due(&mut self, hat: &Block, out: &mut Vec<Step>) -> Slot {
        let ticks = match constant(&hat.slots[0]).and_then(|text| text.parse::<u64>().ok()) {
            Some(ticks) => text(ticks.max(1)),
            None => value(Op::Max, [value(Op::Round, [hat.slots[0].clone()]), text(1)]),
        };
        self.value(&equals(value(Op::Mod, [value(Op::TickNumber, []), ticks]), 0), true, out)
    }

    pub fn refuse(&mut self, block: &Block) {
        // A shared block lies on the stage.
        let owner = if self.script.is_shared() { 0 } else { self.sprite };
        self.findings.obstacles.push(Obstacle::block(block, owner, self.findings.language));
    }

    pub fn local(&mut self, wanted: &str) -> String {
        let name = tagged(wanted, format!("{} {}", self.number, self.locals.len()));
        self.locals.insert(name.clone());
        name
    }

    fn declare(&mut self, name: &str) -> String {
        if !self.lets.contains_key(name) {
            let marked = self.local(name);
            self.lets.insert(name.to_owned(), marked);
        }
        self.lets[name].clone()
    }

    pub fn home(&self, name: &str) -> Home {
        match (self.lets.get(name), self.findings.layout) {
            (Some(local), _) => Home::Variable(local.clone()),
            (None, Some(layout)) => layout.variable(self.findings.project, self.sprite, name),
            (None, None) => Home::Variable(name.to_owned()),
        }
    }

    /// The name that a block's list has after lowering.
    pub fn list(&mut self, block: &Block, name: &str) -> String {
        let Some(layout) = self.findings.layout else { return name.to_owned() };
        let list = Layout::list(self.findings.project, self.sprite, name);
        if list != name && layout.is_copied[self.sprite] && block.op().is_some_and(|op| CHANGES_LIST.contains(&op)) {
            let sprite = self.findings.project.targets[self.sprite].name.clone();
            let problem = ProblemKind::OwnListInScratch { sprite, name: name.to_owned() }.into();
            self.findings.obstacles.push(Obstacle { problem, place: Some((self.sprite, block.id)) });
        }
        list
    }

    /// Whether a block stays as it is, but for its inputs.
    pub fn is_plain(&self, op: Op) -> bool {
        use Op::*;
        let Some(layout) = self.findings.layout else { return !op.is_pounce_only() };
        let category = op.spec().category;
        let has_no_actor = matches!(category, Category::Operators | Category::Variables | Category::Lists);
        let is_shared = matches!(op, MouseDown | Current | DaysSince2000 | Username | Loudness | StopSounds)
            || (op == KeyPressed && !layout.has_dialogue);
        let is_pen_color = matches!(op, SetPenColor | SetPenParameter | ChangePenParameter);
        (has_no_actor && !op.is_pounce_only()) || is_shared || is_pen_color || op.is_name()
    }

    fn stack(&mut self, blocks: &[Block]) -> Vec<Step> {
        let mut steps = Vec::new();
        blocks.iter().for_each(|block| self.statement(block, &mut steps));
        steps
    }

    fn repeat(&mut self, block: &Block, kind: Loop, first: Vec<Step>) -> Step {
        let body = first.into_iter().chain(self.stack(&block.bodies[0])).collect();
        Step::Loop { kind, body, comment: block.comment.clone() }
    }

    fn until(&mut self, test: &Slot, pace: Pace) -> Loop {
        let mut before = Vec::new();
        let test = self.value(test, true, &mut before);
        Loop::Until { before, test, pace }
    }

    fn statement(&mut self, block: &Block, out: &mut Vec<Step>) {
        let (slots, comment) = (&block.slots, block.comment.clone());
        let Some(op) = block.op() else { return self.custom(block, out) };
        let step = match op {
            Op::If | Op::IfElse => {
                let (test, yes) = (self.value(&slots[0], true, out), self.stack(&block.bodies[0]));
                Step::If { test, yes, no: block.bodies.get(1).map(|no| self.stack(no)).unwrap_or_default(), comment }
            }
            Op::Repeat => {
                let times = self.value(&slots[0], false, out);
                self.repeat(block, Loop::Repeat(times), Vec::new())
            }
            Op::Forever => self.repeat(block, Loop::Forever, Vec::new()),
            Op::RepeatUntil | Op::While => {
                let test = if op == Op::While { value(Op::Not, [slots[0].clone()]) } else { slots[0].clone() };
                let kind = self.until(&test, Pace::Usual);
                self.repeat(block, kind, Vec::new())
            }
            Op::WaitUntil => Step::Loop { kind: self.until(&slots[0], Pace::Poll), body: Vec::new(), comment },
            Op::AllAtOnce => return out.extend(self.stack(&block.bodies[0])),
            Op::Count => self.count(block, out),
            Op::CountUp => self.count_up(block, out),
            Op::ForEach => return self.for_each(block, out),
            Op::Stop if slots[0].text == "this script" => Step::Stop,
            Op::Return => {
                let returned = self.value(&slots[0], false, out);
                if returned != result() {
                    out.push(Block { comment, ..set(&own("result"), returned) }.into());
                }
                Step::Stop
            }
            Op::Let => {
                let first = self.value(&slots[1], false, out);
                Block { comment, ..set(&self.declare(&slots[0].text), first) }.into()
            }
            Op::SetVariable | Op::ChangeVariable => {
                let new = self.value(&slots[1], false, out);
                Block { comment, ..self.assign(&slots[0].text, new, op == Op::ChangeVariable) }.into()
            }
            Op::Log => return self.leave_out(block, out),
            _ if self.findings.layout.is_some() && LEFT_OUT.contains(&op) => return self.leave_out(block, out),
            _ if self.is_plain(op) => Step::Do(self.plain(block, out), Origin { op: Some(op), ..Origin::default() }),
            _ => return self.command(block, op, out),
        };
        out.push(step);
    }

    fn assign(&mut self, name: &str, new: Slot, adds: bool) -> Block {
        match self.home(name) {
            Home::Variable(name) if adds => change(&name, new),
            Home::Variable(name) => set(&name, new),
            Home::Column(list) if adds => replace(me(), &list, value(Op::Add, [item(me(), &list), new])),
            Home::Column(list) => replace(me(), &list, new),
        }
    }

    fn custom(&mut self, block: &Block, out: &mut Vec<Step>) {
        match &block.kind {
            Kind::Call(code, _) => {
                let inputs = self.inputs(block, out);
                out.push(Block { comment: block.comment.clone(), ..call(code, inputs) }.into());
            }
            _ if self.findings.layout.is_some() => self.refuse(block),
            _ => {
                let slots = self.inputs(block, out);
                out.push(Block { slots, ..block.clone() }.into());
            }
        }
    }

    /// A block that the library does.
    fn command(&mut self, block: &Block, op: Op, out: &mut Vec<Step>) {
        let mut with_inputs = Block { slots: self.inputs(block, out), ..block.clone() };
        let awaited = awaited(op);
        if awaited.is_some_and(|(_, takes_inputs)| takes_inputs) {
            with_inputs.slots[0] = self.held(with_inputs.slots[0].clone(), out);
        }
        self.library_call(&with_inputs, out);
        if let Some((code, takes_inputs)) = awaited {
            let before = vec![call(&own(code), if takes_inputs { with_inputs.slots } else { Vec::new() }).into()];
            let kind = Loop::Until { before, test: equals(result(), true), pace: Pace::Poll };
            out.push(Step::Loop { kind, body: Vec::new(), comment: None });
        }
    }

    /// Calls the plain version of a block whose inputs are plain already.
    pub fn library_call(&mut self, block: &Block, out: &mut Vec<Step>) {
        let Some((entry, chosen)) = LIBRARY.version_of(block) else { return self.each_choice(block, out) };
        if self.findings.layout.is_none() && entry.part != LANGUAGE {
            return self.refuse(block);
        }
        self.findings.parts.insert(entry.part);
        let inputs = block.slots.iter().enumerate().filter(|(index, _)| Some(*index) != chosen);
        let code = self.instance(block, entry, chosen);
        let made =
            Block { comment: block.comment.clone(), ..call(&code, inputs.map(|(_, slot)| slot.clone()).collect()) };
        let menus = block.label().1.into_iter().zip(&block.slots).find(|(kind, _)| kind.menu().is_some());
        out.push(Step::Do(
            made,
            Origin {
                op: block.op(),
                choice: menus.and_then(|(_, slot)| constant(slot)).map(str::to_owned),
                routine: None,
            },
        ));
    }

    /// A menu that holds a reporter becomes an `if` for each of its choices.
    fn each_choice(&mut self, block: &Block, out: &mut Vec<Step>) {
        let kinds = block.label().1;
        let is_open = |index: &usize| {
            block.slots[*index].block.is_some() && kinds[*index].menu().is_some_and(|menu| !menu.lists_sprites())
        };
        let Some((index, menu)) = (0..kinds.len()).find(is_open).and_then(|index| Some((index, kinds[index].menu()?)))
        else {
            return self.refuse(block);
        };
        let mut held = block.clone();
        held.slots = block.slots.iter().map(|slot| self.held(slot.clone(), out)).collect();
        let mut choices: IndexSet<String> = menu.options().map(|option| option.0.to_owned()).collect();
        if let (Menu::ActorProperty, Some(layout)) = (menu, self.findings.layout) {
            choices.extend(layout.own_variables.iter().cloned());
        }
        if block.shape().is_value() {
            out.push(set(&own("result"), text(0)).into());
        }
        let before = out.len();
        for choice in choices {
            let (mut chosen, mut steps) = (held.clone(), Vec::new());
            let test = equals(std::mem::replace(&mut chosen.slots[index], text(&choice)), &choice);
            if LIBRARY.version_of(&chosen).is_some() {
                self.library_call(&chosen, &mut steps);
                out.push(Step::when(test, steps));
            }
        }
        if out.len() == before {
            self.refuse(block);
        }
    }

    fn count(&mut self, block: &Block, out: &mut Vec<Step>) -> Step {
        let name = &block.slots[0].text;
        let mut ends = self.inputs(block, out);
        let mut last = ends.remove(2);
        if self.lets.contains_key(name) {
            last = self.held(last, out);
        }
        let first = match constant(&ends[1]).and_then(|text| text.parse::<i64>().ok()) {
            Some(_) => ends.remove(1),
            None => value(Op::Add, [ends.remove(1), text(0)]),
        };
        let local = self.declare(name);
        out.push(set(&local, first).into());
        let span = value(Op::Maths, [text("floor"), value(Op::Subtract, [last, variable(&local)])]);
        let turns = Loop::Repeat(value(Op::Add, [span, text(1)]));
        // If only this loop's body knows the variable, and leaves it alone, the variable itself can do the counting.
        let names = |other: &Block| other.variable_used().or(other.local_made()) == Some(name);
        let (mut everywhere, mut reads_inside) = (0, 0);
        self.script.walk(&mut |other| everywhere += usize::from(names(other)));
        for inner in &block.bodies[0] {
            inner.walk(&mut |other| reads_inside += usize::from(names(other) && other.op() == Some(Op::Variable)));
        }
        if everywhere == reads_inside + 1 {
            let mut step = self.repeat(block, turns, Vec::new());
            step.lists_mut()[0].push(change(&local, text(1)).into());
            return step;
        }
        let next = self.local(&format!("next {name}"));
        out.push(set(&next, variable(&local)).into());
        self.repeat(block, turns, vec![set(&local, variable(&next)).into(), change(&next, text(1)).into()])
    }

    /// Scratch's hidden `for each` block, which reads its end anew on each turn.
    fn count_up(&mut self, block: &Block, out: &mut Vec<Step>) -> Step {
        let (turns, mut before) = (self.local("turns"), Vec::new());
        out.push(set(&turns, text(0)).into());
        let end = value(Op::Add, [self.value(&block.slots[1], false, &mut before), text(0)]);
        let test = value(Op::Not, [value(Op::Less, [variable(&turns), end])]);
        let first =
            vec![change(&turns, text(1)).into(), self.assign(&block.slots[0].text, variable(&turns), false).into()];
        self.repeat(block, Loop::Until { before, test, pace: Pace::Usual }, first)
    }

    fn for_each(&mut self, each: &Block, out: &mut Vec<Step>) {
        let group = self.value(&each.slots[0], false, out);
        let (group, other) = (self.held(group, out), own("other id"));
        let [outer, limit, current] = ["other before", "first new id", "this id"].map(|name| self.local(name));
        out.extend(
            [set(&outer, variable(&other)), set(&limit, variable(&own("next id"))), set(&current, text(0))]
                .map(Step::from),
        );
        let next = call(
            &own("for each %s the next id after %s and before %s"),
            vec![group, variable(&current), variable(&limit)],
        );
        let kind = Loop::Until { before: vec![next.into()], test: equals(result(), 0), pace: Pace::NeverYields };
        let first = [set(&current, result()), block(Op::SetVariable, [text(&other), result()])];
        let (mut step, restore) =
            (self.repeat(each, kind, first.map(Step::from).into()), Step::from(set(&other, variable(&outer))));
        before_each_stop(step.lists_mut()[1], std::slice::from_ref(&restore));
        out.extend([step, restore]);
    }
}
