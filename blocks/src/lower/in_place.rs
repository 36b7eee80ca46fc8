//! Lowers a project that needs no engine. Every script stays in its sprite.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::Refusal;
use super::build::{block, call, define, equals, item, script, set, text, value, variable};
use super::library::{LANGUAGE, LIBRARY, Parts};
use super::liveness::{Live, Liveness};
use super::names::{self, Data, Named, Sharing, own, tagged};
use super::routines::{Findings, Routine, Routines, reachable};
use super::steps::{Loop, Pace, Step, before_each_stop, to_blocks};
use crate::{Block, Category, Language, Op, Project, Script, Signature, Slot};

/// Whether a step can let other scripts run, even without screen refresh.
fn waits(step: &Step) -> bool {
    use Op::*;
    match step {
        Step::Do(block, _) => match block.op() {
            Some(Wait | SayFor | ThinkFor | GlideTo | GlideToXy | BroadcastAndWait | SwitchBackdropAndWait | Ask) => {
                true
            }
            Some(op) => matches!(op.spec().category, Category::Sound | Category::Music | Category::TurboWarp),
            None => block.category().is_none(),
        },
        Step::Loop { kind: Loop::Until { pace, .. }, .. } => *pace == Pace::Poll,
        _ => false,
    }
}

/// Keeps a recursive routine's locals on a list of its own.
fn protect_recursion(routines: &mut Routines, edges: &[Vec<usize>]) {
    for index in 0..routines.all.len() {
        if routines.all[index].locals.is_empty() || !reachable(edges[index].clone(), edges).contains(&index) {
            continue;
        }
        let (mut steps, pile) = (std::mem::take(&mut routines.all[index].steps), tagged("kept values", index));
        let Routine { sprite, locals, .. } = &routines.all[index];
        let last = || value(Op::ListLength, [text(&pile)]);
        let keeper = |local: &str| {
            let take =
                vec![set(local, item(last(), &pile)).into(), block(Op::ListDelete, [last(), text(&pile)]).into()];
            [vec![block(Op::ListAdd, [variable(local), text(&pile)]).into()], take]
        };
        let reenters = |step: &Step| reachable(routines.callee(*sprite, step), edges).contains(&index);
        Liveness { locals, parts: &|_| Live::new(), reenters: &reenters, keeper: &keeper }
            .protect(&mut steps, Live::new());
        routines.all[index].steps = steps;
        routines.all[index].locals.insert(pile);
    }
}

/// Scratch yields at the end of a turn, and a test that needs steps must come after that. So such a loop becomes a
/// `forever` in a custom block of its own, which it leaves by stopping.
struct Loops<'a> {
    routine: usize,
    signature: Option<&'a Signature>,
    made: Vec<Script>,
    flag: &'a str,
}

impl Loops<'_> {
    fn extract(&mut self, steps: &mut Vec<Step>) {
        for mut step in std::mem::take(steps) {
            step.lists_mut().into_iter().for_each(|inner| self.extract(inner));
            let (mut turn, test, mut body, comment) = match step {
                Step::Loop { kind: Loop::Until { before, test, pace: Pace::Usual | Pace::Poll }, body, comment }
                    if !before.is_empty() =>
                {
                    (before, test, body, comment)
                }
                other => {
                    steps.push(other);
                    continue;
                }
            };
            let leaves = body.iter().any(|step| step.any(&|step| matches!(step, Step::Stop)));
            before_each_stop(&mut body, &[set(self.flag, text(1)).into()]);
            let ends = leaves.then(|| set(self.flag, text(0)).into());
            turn.push(Step::when(test, ends.into_iter().chain([Step::Stop]).collect()));
            turn.extend(body);
            let inputs: Vec<Block> = self
                .signature
                .iter()
                .flat_map(|signature| signature.parts())
                .filter_map(|part| part.reporter())
                .collect();
            let marks: String =
                inputs.iter().map(|input| if input.op() == Some(Op::Argument) { " %s" } else { " %b" }).collect();
            let code = tagged(&format!("repeat until done{marks}"), format!("{} {}", self.routine, self.made.len()));
            let parameters = self.signature.map(|signature| signature.parameters.clone()).unwrap_or_default();
            let forever = Step::Loop { kind: Loop::Forever, body: turn, comment: None };
            self.made.push(script(define(&code, parameters, false), to_blocks(&[forever], true)));
            steps.push(Block { comment, ..call(&code, inputs.into_iter().map(Slot::from).collect()) }.into());
            if leaves {
                steps.push(Step::when(equals(variable(self.flag), 1), vec![Step::Stop]));
            }
        }
    }
}

/// A routine's script, and then those of its loops.
fn scripts_of(routine: &Routine, index: usize) -> Vec<Script> {
    let (mut steps, flag) = (routine.steps.clone(), own("left the loop"));
    let mut loops =
        Loops { routine: index, signature: routine.signature().map(Arc::as_ref), made: Vec::new(), flag: &flag };
    if !routine.is_warp() {
        loops.extract(&mut steps);
    }
    let mut top = routine.top.clone();
    if let (Some(top), Some(signature)) = (&mut top, routine.signature()) {
        top.kind = Block::define(Signature { shared: false, ..Signature::clone(signature) }).kind;
    }
    let blocks: Vec<Block> = top.into_iter().chain(to_blocks(&steps, true)).collect();
    let position = routine.position.filter(|_| routine.signature().is_none_or(|signature| !signature.shared));
    let own = (!blocks.is_empty()).then_some(Script { position, blocks });
    own.into_iter().chain(loops.made).collect()
}

/// Gives some scripts other names for these custom blocks and variables.
fn retag(scripts: &mut [Script], names: &HashSet<String>, tag: usize) {
    for block in scripts.iter_mut().flat_map(|script| &mut script.blocks) {
        *block = block.duplicate();
        block.walk_mut(&mut |block| {
            names::visit(block, &mut |kind, name| {
                if matches!(kind, Named::Code | Named::Data(_)) && names.contains(name) {
                    *name = tagged(
                        names::wanted(name).unwrap_or(name),
                        format!("{tag} {}", md5::compute(&name).0.map(|byte| format!("{byte:x}")).concat()),
                    );
                }
            })
        });
    }
}

/// Two scripts can be inside one custom block at once, if it yields. Where it has locals, each script after the first
/// gets a copy of it, with variables of its own.
fn separate_callers(routines: &Routines, edges: &[Vec<usize>], scripts: &mut [Vec<Script>]) {
    let calls = |routine: &Routine, step: &Step, marks: &[bool]| {
        routines.callee(routine.sprite, step).filter(|callee| marks[*callee])
    };
    let can_wait = routines.marked(|routine, step, marks| waits(step) || calls(routine, step, marks).is_some());
    let can_yield = routines.marked(|routine, step, marks| {
        let recurses = || {
            routines
                .callee(routine.sprite, step)
                .is_some_and(|callee| reachable(edges[callee].clone(), edges).contains(&callee))
        };
        !routine.is_warp() && (matches!(step, Step::Loop { .. }) || calls(routine, step, marks).is_some() || recurses())
    });
    let is_unsafe = |index: &usize| (can_wait[*index] || can_yield[*index]) && !routines.all[*index].locals.is_empty();
    let needs_copy: Vec<bool> = (0..edges.len()).map(|index| reachable([index], edges).iter().any(is_unsafe)).collect();
    let (originals, mut claimed) = (scripts.to_vec(), HashSet::new());
    for hat in (0..edges.len()).filter(|index| routines.all[*index].signature().is_none()) {
        let wanted: IndexSet<usize> =
            reachable(edges[hat].clone(), edges).into_iter().filter(|index| needs_copy[*index]).collect();
        if wanted.iter().all(|index| !claimed.contains(index)) {
            claimed.extend(wanted);
            continue;
        }
        let copies: Vec<Script> = wanted.iter().flat_map(|index| originals[*index].clone()).collect();
        let mut names: HashSet<String> = wanted.iter().flat_map(|index| routines.all[*index].locals.clone()).collect();
        names.extend(copies.iter().filter_map(|script| Some(script.signature()?.code.to_string())));
        scripts[hat].extend(copies.into_iter().map(|script| Script { position: None, ..script }));
        retag(&mut scripts[hat], &names, hat);
    }
}

pub fn lower(project: &Project, language: Language) -> Result<Project, Refusal> {
    let mut findings = Findings::new(project, None, language);
    let mut routines = Routines::of(&mut findings);
    findings.refuse_if_blocked()?;
    let edges: Vec<_> = (0..routines.all.len()).map(|index| routines.callees(index)).collect();
    protect_recursion(&mut routines, &edges);
    let mut scripts: Vec<_> =
        routines.all.iter().enumerate().map(|(index, routine)| scripts_of(routine, index)).collect();
    separate_callers(&routines, &edges, &mut scripts);

    let mut by_sprite = vec![Vec::new(); project.targets.len()];
    routines.all.iter().zip(scripts).for_each(|(routine, scripts)| by_sprite[routine.sprite].extend(scripts));
    findings.made.into_iter().for_each(|((sprite, _), script)| by_sprite[sprite].push(script));
    let mut lowered = project.clone();
    for (index, mut scripts) in by_sprite.into_iter().enumerate() {
        let needed = LIBRARY.needed_by(&scripts, &Parts::from([LANGUAGE]));
        scripts.extend(needed.into_iter().map(|(_, script)| script));
        super::arrange::beside_the_placed(&mut scripts);
        lowered.target_mut(index).scripts = scripts.into_iter().map(Arc::new).collect();
    }
    let shared = HashSet::from([own("saved names"), own("saved values")]);
    names::settle(&mut lowered, &Data { shared, ..Data::default() }, Sharing::EachSprite, language);
    lowered.declare_used_names();
    Ok(lowered)
}
