//! Makes a game's routines into custom blocks that never yield. One that can wait is cut into numbered parts, which
//! the library runs as a thread.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::build::{call, change, comment, define, equals, script, set, text, value, variable, walk_slots_mut};
use super::hats::{self, Hats};
use super::liveness::{Live, Liveness};
use super::names::{own, tagged};
use super::routines::{Routine, Routines, reachable};
use super::steps::{Loop, Pace, Step, to_blocks};
use crate::block::escape_label;
use crate::{Block, Language, Op, Project, Script, Slot};

/// The plain versions of these set a time to wake at.
const TIMED: [Op; 6] = [Op::Wait, Op::WaitTicks, Op::SayFor, Op::ThinkFor, Op::PlayUntilDone, Op::FadeScreen];

/// A routine, and whether its loops yield.
type Version = (usize, bool);

pub struct Threads<'a> {
    project: &'a Project,
    language: Language,
    routines: &'a Routines,
    hats: &'a Hats,
    /// For each routine: whether it waits even if its loops do not yield, whether it has loops that would, and whether
    /// it can end the script that runs it.
    waits: Vec<bool>,
    has_loops: Vec<bool>,
    can_end: Vec<bool>,
    /// Whether it can end other actors' scripts.
    disturbs: Vec<bool>,
    /// The routines that each one calls or starts at once.
    edges: Vec<Vec<usize>>,
    versions: IndexSet<Version>,
    /// The code of each part's custom block. The hats' scripts come first.
    pub part_codes: Vec<String>,
    /// Whether each hat's script can wait.
    pub script_waits: Vec<bool>,
    /// For each sprite.
    pub scripts: Vec<Vec<Script>>,
}

/// One version, while it is being cut.
struct Cutting {
    version: Version,
    sprite: usize,
    locals: IndexSet<String>,
    parts: Vec<(usize, Vec<Step>)>,
}

fn library(english: &str, inputs: Vec<Slot>) -> Step {
    call(&own(english), inputs).into()
}

fn always_waits(step: &Step) -> bool {
    match step {
        Step::Do(_, origin) => origin.op.is_some_and(|op| TIMED.contains(&op)),
        Step::Loop { kind, .. } => matches!(kind, Loop::Forever | Loop::Until { pace: Pace::Poll, .. }),
        _ => false,
    }
}

fn is_yielding_loop(step: &Step) -> bool {
    matches!(step, Step::Loop { kind: Loop::Repeat(_) | Loop::Until { pace: Pace::Usual, .. }, .. })
}

fn keeper(local: &str) -> [Vec<Step>; 2] {
    let take = vec![library("take back", Vec::new()), set(local, variable(&own("taken"))).into()];
    [vec![library("keep %s", vec![variable(local)])], take]
}

impl<'a> Threads<'a> {
    pub fn make(project: &'a Project, routines: &'a Routines, hats: &'a Hats, language: Language) -> Self {
        let calls = |routine: &Routine, step: &Step, marks: &[bool]| {
            routines.callee(routine.sprite, step).is_some_and(|callee| marks[callee])
        };
        let mut threads = Self {
            project,
            language,
            routines,
            hats,
            waits: routines.marked(|routine, step, marks| always_waits(step) || calls(routine, step, marks)),
            has_loops: routines.marked(|routine, step, marks| {
                !routine.is_warp() && (is_yielding_loop(step) || calls(routine, step, marks))
            }),
            can_end: Vec::new(),
            disturbs: Vec::new(),
            edges: Vec::new(),
            versions: IndexSet::new(),
            part_codes: hats
                .scripts
                .iter()
                .map(|routine| hats::code(project, &routines.all[*routine], *routine, language))
                .collect(),
            script_waits: Vec::new(),
            scripts: vec![Vec::new(); project.targets.len()],
        };
        for routine in &routines.all {
            let mut edges = IndexSet::new();
            routine.walk(&mut |step| edges.extend(threads.entered(routine.sprite, step)));
            threads.edges.push(edges.into_iter().collect());
        }
        threads.disturbs = routines.marked(|routine, step, marks| {
            hats.ends_others(step) || threads.entered(routine.sprite, step).into_iter().any(|entered| marks[entered])
        });
        threads.can_end = routines
            .marked(|routine, step, marks| threads.ends_by_itself(routine.sprite, step) || calls(routine, step, marks));
        for &routine in &hats.scripts {
            let is_at_once = hats::runs_at_once(&routines.all[routine]);
            let version = threads.version(routine, !is_at_once || threads.waits[routine]);
            threads.script_waits.push(threads.is_cut(version) || !is_at_once);
            threads.versions.insert(version);
        }
        let mut next = 0;
        while let Some(version) = threads.versions.get_index(next).copied() {
            threads.write(version, (next < hats.scripts.len()).then_some(next + 1));
            next += 1;
        }
        threads
    }

    /// The routines that a step calls or starts at once.
    fn entered(&self, sprite: usize, step: &Step) -> Vec<usize> {
        self.routines
            .callee(sprite, step)
            .into_iter()
            .chain(self.hats.started_by(self.project, self.routines, sprite, step))
            .collect()
    }

    fn ends_by_itself(&self, sprite: usize, step: &Step) -> bool {
        let Step::Do(_, origin) = step else { return false };
        let ends_caller =
            matches!(origin.op, Some(Op::Despawn | Op::DespawnForGood | Op::DeleteClone | Op::GoToState | Op::Tell));
        let started = self.hats.started_by(self.project, self.routines, sprite, step);
        ends_caller || self.hats.ends_others(step) || started.into_iter().any(|routine| self.disturbs[routine])
    }

    fn version(&self, routine: usize, yields: bool) -> Version {
        (routine, yields && self.has_loops[routine])
    }

    fn is_cut(&self, (routine, yields): Version) -> bool {
        yields || self.waits[routine]
    }

    fn code(&self, version @ (routine, _): Version) -> String {
        let Routine { sprite, .. } = self.routines.all[routine];
        let label = self.routines.all[routine].signature().map_or("", |signature| &signature.code);
        tagged(&format!("{}: {label}", escape_label(&self.project.targets[sprite].name)), format!("{version:?}"))
    }

    /// Whether a step must end a part, in a version whose loops yield or not.
    fn cuts(&self, sprite: usize, yields: bool, step: &Step) -> bool {
        step.any(&|step| {
            let callee = self.routines.callee(sprite, step).map(|callee| self.version(callee, yields));
            always_waits(step) || (yields && is_yielding_loop(step)) || callee.is_some_and(|callee| self.is_cut(callee))
        })
    }

    fn reserve_part(&mut self, cutting: &Cutting) -> usize {
        let number = self.part_codes.len() + 1;
        let sprite = escape_label(&self.project.targets[cutting.sprite].name);
        self.part_codes.push(tagged(&format!("{sprite}: part {number}"), "part"));
        number
    }

    /// A part that does these steps. If they are only a jump, it is the part that they jump to.
    fn part(&mut self, cutting: &mut Cutting, steps: Vec<Step>) -> usize {
        if let [Step::Jump(part), ..] = steps[..] {
            return part;
        }
        let number = self.reserve_part(cutting);
        let steps = self.cut(cutting, steps, false);
        cutting.parts.push((number, steps));
        number
    }

    /// The steps end in a `Stop` or a `Jump`. Until something waits, loops that are run `at_once` do not yield.
    fn cut(&mut self, cutting: &mut Cutting, mut steps: Vec<Step>, at_once: bool) -> Vec<Step> {
        let (sprite, yields) = (cutting.sprite, cutting.version.1);
        let is_end = |step: &Step| matches!(step, Step::Stop | Step::Jump(_));
        steps.truncate(steps.iter().position(is_end).map_or(steps.len(), |end| end + 1));
        let Some(at) = steps.iter().position(|step| self.cuts(sprite, yields && !at_once, step)) else {
            steps.iter_mut().for_each(|step| self.link(sprite, false, step));
            return steps;
        };
        let rest = steps.split_off(at + 1);
        let Some(mut step) = steps.pop() else { return steps };
        steps.iter_mut().for_each(|step| self.link(sprite, false, step));
        let is_call = self.routines.callee(sprite, &step).is_some();
        if is_call {
            self.link(sprite, yields, &mut step);
        }
        match step {
            Step::Do(block, _) if is_call => steps.push(Step::CallThen(block, self.part(cutting, rest))),
            Step::If { test, yes, no, comment } => {
                let after = if rest.len() == 1 { rest } else { vec![Step::Jump(self.part(cutting, rest))] };
                let [yes, no] = [yes, no].map(|branch| self.cut(cutting, [branch, after.clone()].concat(), at_once));
                steps.push(Step::If { test, yes, no, comment });
            }
            Step::Loop { kind, body, comment } => steps.extend(self.cut_loop(cutting, kind, body, comment, rest)),
            timed => steps.extend([timed, Step::Jump(self.part(cutting, rest))]),
        }
        steps
    }

    fn cut_loop(
        &mut self,
        cutting: &mut Cutting,
        kind: Loop,
        mut body: Vec<Step>,
        comment: Option<Box<crate::Comment>>,
        rest: Vec<Step>,
    ) -> Vec<Step> {
        let (head, mut entry) = (self.reserve_part(cutting), Vec::new());
        let end_of_turn = match &kind {
            Loop::Forever => Some("end the turn of \"forever\""),
            Loop::Until { pace: Pace::Poll, .. } => Some("wait for the next turn"),
            Loop::Until { pace: Pace::NeverYields, .. } => None,
            Loop::Repeat(_) | Loop::Until { .. } => cutting.version.1.then_some("end the loop's turn"),
        };
        body.extend(end_of_turn.map(|code| library(code, Vec::new())));
        body.push(Step::Jump(head));
        let turn = match kind {
            Loop::Forever => body,
            Loop::Repeat(times) => {
                let left = tagged("turns left", format!("part {head}"));
                cutting.locals.insert(left.clone());
                entry.push(set(&left, value(Op::Round, [times])).into());
                body.insert(0, change(&left, text(-1)).into());
                vec![Step::If { test: value(Op::Greater, [variable(&left), text(0)]), yes: body, no: rest, comment }]
            }
            Loop::Until { mut before, test, .. } => {
                before.push(Step::If { test, yes: rest, no: body, comment });
                before
            }
        };
        let turn = self.cut(cutting, [turn, vec![Step::Stop]].concat(), false);
        cutting.parts.push((head, turn));
        entry.push(Step::Jump(head));
        entry
    }

    /// Points the calls in a step at the versions that they need.
    fn link(&mut self, sprite: usize, yields: bool, step: &mut Step) {
        step.walk_mut(&mut |step| {
            let Some(callee) = self.routines.callee(sprite, step) else { return };
            let version = self.version(callee, yields);
            self.versions.insert(version);
            if let Step::Do(block, origin) = step {
                block.kind = call(&self.code(version), Vec::new()).kind;
                origin.routine = Some(callee);
            }
        });
    }

    /// After a step that can end the script, the script looks whether it has.
    fn add_checks(&self, sprite: usize, steps: &mut Vec<Step>, is_last: bool) {
        let mut old = std::mem::take(steps).into_iter().peekable();
        while let Some(mut step) = old.next() {
            let is_last = old.peek().map_or(is_last, |next| matches!(next, Step::Stop | Step::Jump(_)));
            let in_loop = matches!(step, Step::Loop { .. });
            step.lists_mut().into_iter().for_each(|inner| self.add_checks(sprite, inner, is_last && !in_loop));
            let calls_one =
                matches!(&step, Step::Do(_, origin) if origin.routine.is_some_and(|callee| self.can_end[callee]));
            let needs_check = !is_last && (calls_one || self.ends_by_itself(sprite, &step));
            steps.push(step);
            if needs_check {
                steps.push(Step::Check);
            }
        }
    }

    /// A part has no inputs, so a custom block that is cut first copies its own into variables.
    fn copy_parameters(routine: &Routine, cutting: &mut Cutting, steps: &mut Vec<Step>) {
        let inputs =
            routine.signature().into_iter().flat_map(|signature| signature.parts()).filter_map(|part| part.reporter());
        for (index, input) in inputs.enumerate() {
            let name = input.slots[0].text.clone();
            let local = tagged(&name, format!("input {:?}", cutting.version));
            let mut swap = |slot: &mut Slot| match slot
                .block
                .as_ref()
                .filter(|block| block.slots.first().is_some_and(|slot| slot.text == name))
                .and_then(|block| block.op())
            {
                Some(Op::Argument) => *slot = variable(&local),
                Some(Op::BooleanArgument) => *slot = equals(variable(&local), true),
                _ => {}
            };
            for step in &mut steps[index..] {
                step.walk_mut(&mut |step| {
                    for slot in step.slots_mut() {
                        slot.block.iter_mut().for_each(|block| walk_slots_mut(block, &mut swap));
                        swap(slot);
                    }
                });
            }
            steps.insert(index, set(&local, input.into()).into());
            cutting.locals.insert(local);
        }
    }

    /// `script` is the number of a hat's script.
    fn write(&mut self, version @ (index, _): Version, script_number: Option<usize>) {
        let routine = &self.routines.all[index];
        let mut cutting =
            Cutting { version, sprite: routine.sprite, locals: routine.locals.clone(), parts: Vec::new() };
        let (mut steps, is_cut) = (routine.steps.clone(), self.is_cut(version));
        if is_cut {
            Self::copy_parameters(routine, &mut cutting, &mut steps);
        }
        steps.push(Step::Stop);
        let first = self.cut(&mut cutting, steps, hats::runs_at_once(routine));
        let Cutting { sprite, locals, mut parts, .. } = cutting;
        parts.sort_by_key(|(number, _)| *number);
        parts.insert(0, (0, first));
        parts.iter_mut().for_each(|(_, steps)| self.add_checks(sprite, steps, true));

        let needs = needs_of_parts(&locals, &mut parts);
        let is_reentered = !locals.is_empty() && reachable(self.edges[index].clone(), &self.edges).contains(&index);
        let reenters = |step: &Step| {
            let Step::Do(_, origin) = step else { return false };
            is_reentered
                && reachable(origin.routine.into_iter().chain(self.entered(sprite, step)), &self.edges).contains(&index)
        };
        let liveness =
            Liveness { locals: &locals, parts: &|part| needs[&part].clone(), reenters: &reenters, keeper: &keeper };
        let first_code = script_number.map_or_else(|| self.code(version), |number| self.part_codes[number - 1].clone());
        let mut made = Vec::new();
        for (number, mut steps) in parts {
            liveness.protect(&mut steps, Live::new());
            end_parts(&mut steps, &liveness, is_cut && script_number.is_none());
            let top = if number == 0 {
                let parameters = routine.signature().map(|signature| signature.parameters.clone()).unwrap_or_default();
                Block {
                    comment: routine.top.as_ref().and_then(|top| top.comment.clone()),
                    ..define(&first_code, parameters, true)
                }
            } else {
                steps.splice(..0, std::mem::take(&mut liveness.keeping(&needs[&number])[1]));
                let name =
                    super::names::wanted(&first_code).unwrap_or_default().replace("%s", "()").replace("%b", "<>");
                let name = super::names::phrases(self.language).translate(&name).into_owned();
                Block {
                    comment: comment(own(&format!("This goes on with \"{name}\"."))),
                    ..define(&self.part_codes[number - 1], Vec::new(), true)
                }
            };
            made.push(script(top, to_blocks(&steps, true)));
        }
        self.scripts[sprite].extend(made);
    }

    /// The body of the library's `do part`, which halves the numbers until one is left.
    pub fn dispatch(&self, first: usize, end: usize) -> Vec<Step> {
        if end - first <= 1 {
            return self.part_codes.get(first - 1).map(|code| call(code, Vec::new()).into()).into_iter().collect();
        }
        let middle = (first + end) / 2;
        let test = value(Op::Less, [super::build::argument(&own("part")), text(middle)]);
        vec![Step::If { test, yes: self.dispatch(first, middle), no: self.dispatch(middle, end), comment: None }]
    }
}

/// The locals that each part needs as it begins.
fn needs_of_parts(locals: &IndexSet<String>, parts: &mut [(usize, Vec<Step>)]) -> HashMap<usize, Live> {
    let mut needs: HashMap<usize, Live> = parts.iter().map(|(number, _)| (*number, Live::new())).collect();
    loop {
        let liveness = Liveness { locals, parts: &|part| needs[&part].clone(), reenters: &|_| false, keeper: &keeper };
        let found = parts.iter_mut().map(|(number, steps)| (*number, liveness.protect(steps, Live::new()))).collect();
        if needs == found {
            return needs;
        }
        needs = found;
    }
}

/// Writes out the jumps. A custom block that was cut `returns` to the part that its caller kept.
fn end_parts(steps: &mut Vec<Step>, liveness: &Liveness<'_>, returns: bool) {
    let mut has_ended = false;
    for mut step in std::mem::take(steps) {
        let ends = step.always_leaves();
        step.lists_mut().into_iter().for_each(|inner| end_parts(inner, liveness, returns));
        let keep_for = |part: usize| std::mem::take(&mut liveness.keeping(&(liveness.parts)(part))[0]);
        match step {
            _ if has_ended => {}
            Step::Jump(part) => steps
                .extend(keep_for(part).into_iter().chain([library("then do part %s", vec![text(part)]), Step::Stop])),
            Step::CallThen(block, part) => steps.extend(keep_for(part).into_iter().chain([
                library("keep %s", vec![text(part)]),
                block.into(),
                Step::Stop,
            ])),
            Step::Stop if returns => steps.extend([library("go back to the caller", Vec::new()), Step::Stop]),
            Step::Check => steps.push(Step::when(equals(variable(&own("script ended")), 1), vec![Step::Stop])),
            other => steps.push(other),
        }
        has_ended |= ends;
    }
}
