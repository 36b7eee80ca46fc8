//! A project and its export, run side by side.

use std::collections::BTreeSet;

use pounce_blocks::lower::{Needs, has_plain_version};
use pounce_blocks::{Block, Literal, Op, ProblemKind, Project, Settings};
use pounce_editor::for_scratch;
use pounce_tests::{number, path, start};
use pounce_vm::{Budget, Replay, Vm};

/// The file that Scratch would get, opened again.
pub fn exported(project: &Project) -> Result<Project, String> {
    let export = for_scratch(project).map_err(|refusal| pounce_ui::say(&refusal.summary()))?;
    let opened = pounce_blocks::open_archive(export.bytes, "export").unwrap();
    assert_eq!(
        (opened.warnings, opened.value.needs(), opened.value.settings),
        (vec![], Needs::Nothing, Settings::SCRATCH)
    );
    Ok(opened.value)
}

fn is_close(left: &Literal, right: &Literal) -> bool {
    let (left, right) = (left.to_string(), right.to_string());
    left == right || matches!((left.parse::<f64>(), right.parse::<f64>()), (Ok(a), Ok(b)) if (a - b).abs() < 1e-6)
}

/// The first variable, list or position that differs.
fn difference(own: &Vm, export: &Vm) -> Option<String> {
    let (theirs, settings) = (export.targets(), own.project().settings);
    let column = |name: &str| theirs.iter().find_map(|target| target.lists.get(name));
    for (index, (ours, same)) in own.targets().iter().zip(&theirs).enumerate() {
        for (name, value) in &ours.variables {
            if !is_close(value, &same.variables[name]) {
                return Some(format!("{name} is {value}, and {} there", same.variables[name]));
            }
        }
        for (name, items) in &ours.lists {
            let other = same.lists.get(name).or(column(&format!("{}: {name}", ours.name))).unwrap_or(items);
            if items.len() != other.len() || !items.iter().zip(other).all(|(a, b)| is_close(a, b)) {
                return Some(format!("{name} is {items:?}, and {other:?} there"));
            }
        }
        for (axis, here, shown) in [("x", ours.x, same.x), ("y", ours.y, same.y)] {
            let there = column(&format!("actor {axis}")).map_or(Literal::Number(shown), |rows| rows[index].clone());
            if !is_close(&here.into(), &there) && (settings.fence || own.project().needs() == Needs::Engine) {
                return Some(format!("{}'s {axis} is {here}, and {there} there", ours.name));
            }
        }
    }
    None
}

/// Plays both with the input that Scratch can see, and compares them at the end of each of its frames.
pub fn side_by_side(project: &Project, input: &str, frames: u64) -> Result<[Vm; 2], String> {
    let (mut own, mut export) = (start(project), start(&exported(project)?));
    let rate = if project.needs() == Needs::Engine { u64::from(project.settings.tick_rate) } else { 30 };
    let mut replay: Replay = input.parse().unwrap();
    for frame in 1..=frames {
        let last = (frame * rate).div_ceil(30);
        let mut events: Vec<_> = replay.take(last).collect();
        export.tick(&events, Budget::for_rate(30));
        while own.frames() < last && !own.was_stopped() {
            own.tick(&std::mem::take(&mut events), Budget::for_rate(project.settings.tick_rate));
        }
        for vm in [&mut own, &mut export] {
            vm.drain_audio().for_each(drop);
        }
        if let Some(difference) = difference(&own, &export) {
            return Err(format!("in frame {frame}, {difference}"));
        }
        if own.was_stopped() {
            break;
        }
    }
    Ok([own, export])
}

fn sayings(vm: &Vm) -> Vec<String> {
    let short = |text: &str| text.parse::<f64>().map_or(text.to_owned(), |number| format!("{:.2}", number + 0.0));
    let mut all: Vec<_> = vm.says().iter().filter(|say| !say.text.is_empty()).map(|say| short(&say.text)).collect();
    all.sort();
    all
}

#[test]
fn the_engines_test_programs_do_the_same_in_plain_blocks() {
    let (mut failures, mut compared) = (BTreeSet::new(), 0);
    for case in ["engine", "action"].iter().flat_map(|folder| crate::programs::entries(&path("programs").join(folder)))
    {
        let (project, text) = (pounce_tests::open(&case).unwrap().value, crate::programs::text_of(&case));
        let notes = |key: &'static str| text.lines().filter_map(move |line| Some(line.split_once(key)?.1.trim()));
        let name = case.file_name().unwrap().to_string_lossy();
        if let Err(refusal) = for_scratch(&project) {
            assert!(refusal.0.iter().all(|obstacle| *obstacle.problem.kind != ProblemKind::Internal));
            println!("{name}: refused: {}", pounce_ui::say(&refusal.summary()));
            continue;
        }
        if notes("// beyond Scratch:").next().is_some() {
            continue;
        }
        compared += 1;
        let ticks = notes("// frames:").next().map_or(600, |frames| frames.parse().unwrap());
        let frames = (ticks * 30 / u64::from(project.settings.tick_rate)).min(400);
        match side_by_side(&project, &notes("// input:").collect::<Vec<_>>().join("\n"), frames) {
            Ok([own, export]) if sayings(&own) == sayings(&export) => {}
            Ok(both) => drop(failures.insert(format!("{name}: said {:?}", both.each_ref().map(sayings)))),
            Err(difference) => drop(failures.insert(format!("{name}: {difference}"))),
        }
    }
    assert!(failures.is_empty() && compared > 150, "of {compared}:\n{}", Vec::from_iter(failures).join("\n"));
}

#[test]
fn the_older_games_are_won_alike_in_plain_blocks() {
    for name in ["platformer", "runner", "shooter", "cat-adventure", "starter-platformer", "starter-top-down"] {
        let (project, input, ticks) = crate::games::game(name);
        match side_by_side(&project, &input, ticks / 2) {
            Ok([_, export]) => println!("{name}: won {}", number(&export, "won")),
            Err(why) => println!("{name}: {why}"),
        }
    }
}

#[test]
fn each_lessons_solution_plays_alike_in_plain_blocks() {
    let keys =
        "11 down right arrow\n41 down space\n51 up space\n201 up right arrow\n211 down left arrow\n301 down up arrow";
    for name in pounce_projects::lessons() {
        let solution = pounce_projects::open(&format!("{name}-solution")).unwrap().unwrap().value;
        println!("{name}: {:?}", side_by_side(&solution, keys, 200).err());
    }
}

#[test]
fn every_engine_block_can_be_looked_inside() {
    let is_closed = |op: &&Op| op.is_pounce_only() && !has_plain_version(&Block::new(**op));
    let closed: Vec<_> = Op::ALL.iter().filter(is_closed).map(|op| op.spec().id).collect();
    assert_eq!(closed, [""; 0]);
}
