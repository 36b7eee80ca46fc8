//! A project and its export, run side by side.

use std::collections::BTreeSet;

use pounce_blocks::lower::{Needs, has_plain_version, plain_part};
use pounce_blocks::{Block, Language, Literal, Op, ProblemKind, Project, Settings};
use pounce_editor::for_scratch;
use pounce_tests::{number, path, start};
use pounce_vm::{Budget, Replay, Vm};

use crate::driver::{CANVAS, Driver};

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
    let (ids, world) = (column("actor id")?, own.world());
    for (row, id) in ids.iter().enumerate().filter(|(_, id)| id.to_string() != "0") {
        let Some(actor) = world.find(id.to_string().parse().ok()?).map(|key| world.position(key)) else {
            return (!own.was_stopped()).then(|| format!("actor {id} is only there"));
        };
        let there = [&column("actor x")?[row], &column("actor y")?[row]];
        if !is_close(&actor.x.into(), there[0]) || !is_close(&actor.y.into(), there[1]) {
            return Some(format!(
                "actor {id} of sprite {} is at {actor:?}, and at {there:?} there",
                column("actor sprite")?[row]
            ));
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
        // Reading every list takes longer than a frame does, so a long game is compared now and then.
        let is_due = frames <= 400 || frame % 20 == 0 || own.was_stopped();
        if is_due && let Some(difference) = difference(&own, &export) {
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
    assert!(failures.is_empty() && compared > 135, "of {compared}:\n{}", Vec::from_iter(failures).join("\n"));
}

#[test]
fn each_game_is_won_alike_in_plain_blocks() {
    for name in pounce_projects::names().chain(["starter-platformer", "starter-top-down"]) {
        let (project, input, ticks) = crate::games::game(name);
        let [_, export] = side_by_side(&project, &input, ticks * 30 / u64::from(project.settings.tick_rate))
            .unwrap_or_else(|why| panic!("{name}: {why}"));
        assert_eq!((number(&export, "won"), export.warnings()), (1.0, &[][..]), "{name}");
    }
}

#[test]
fn each_lessons_solution_plays_alike_in_plain_blocks() {
    let keys =
        "11 down right arrow\n41 down space\n51 up space\n201 up right arrow\n211 down left arrow\n301 down up arrow";
    for name in pounce_projects::lessons() {
        let solution = pounce_projects::open(&format!("{name}-solution")).unwrap().unwrap().value;
        assert_eq!(side_by_side(&solution, keys, 200).err(), None, "{name}");
    }
}

#[test]
fn random_programs_do_the_same_in_plain_blocks() {
    let seeds = std::env::var("POUNCE_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let run = |seed: u64| {
        let scripts = crate::random_scripts::scripts(seed);
        let difference = side_by_side(&pounce_tests::project(&scripts), "5 down space\n9 up space", 12).err()?;
        Some(format!("seed {seed}: {difference}\n{scripts}"))
    };
    let failures: Vec<_> = (0..seeds).filter_map(run).collect();
    assert!(
        failures.is_empty(),
        "{} differ. {}",
        failures.len(),
        failures.iter().min_by_key(|text| text.len()).unwrap()
    );
}

#[test]
fn what_would_change_the_play_is_refused_with_its_block() {
    let project = pounce_tests::project("every tick\nif <touching color [#ff0000]?> then\nmove and slide\nend");
    let refusal = for_scratch(&project).err().unwrap();
    let (sprite, block) = refusal.0[0].place.unwrap();
    assert_eq!(project.targets[sprite].find(block).unwrap().op(), Some(Op::TouchingColor));
    assert!(refusal.0.len() == 1 && pounce_ui::say(&refusal.summary()).contains("touching color"));
}

#[test]
fn an_export_takes_only_the_parts_that_it_uses_and_tells_what_differs() {
    let defines = |scripts: &str, words: &str| {
        let export = exported(&pounce_tests::project(scripts)).unwrap();
        export.targets.iter().flat_map(|sprite| sprite.signatures()).any(|signature| signature.code.contains(words))
    };
    assert!(defines("every tick\nmove and slide", "gravity") && !defines("every tick\nmove (1) steps", "gravity"));
    assert!(!defines("every tick\nmove and slide", "slope") && !defines("every tick\nmove and slide", "grid"));
    let sparks =
        for_scratch(&pounce_tests::project("every tick\nburst (5) [sparks v] at x: (0) y: (0)\nsave (1) as [best]"));
    let told = sparks.unwrap().differences.iter().map(pounce_ui::say).collect::<Vec<_>>().join("\n");
    assert!(told.contains("particles") && told.contains("saved values") && !told.contains("music"), "{told}");
}

#[test]
fn the_library_is_plain_and_whole_in_every_language() {
    for file in crate::programs::entries(&path("../blocks/plain")) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        for language in Language::all() {
            let inside = plain_part(name, language).unwrap_or_else(|| panic!("{name} is no part"));
            let mut words = vec![inside.heading.clone()];
            inside.project.stage().walk(&mut |block| {
                assert!(block.category().is_some() && !block.op().is_some_and(Op::is_pounce_only), "{name}: {block:?}");
                words.extend(block.comment.iter().map(|comment| comment.text.clone()));
            });
            let stage = inside.project.stage();
            words.extend(stage.variables.keys().chain(stage.lists.keys()).cloned());
            words.extend(stage.signatures().map(|signature| signature.code.to_string()));
            words.extend(stage.signatures().flat_map(|signature| signature.parameters.clone()));
            let is_english =
                |text: &&String| text.is_ascii() && text.chars().filter(char::is_ascii_alphabetic).count() > 2;
            let english: Vec<_> = words.iter().filter(is_english).collect();
            assert!(language == Language::ENGLISH || english.is_empty(), "{name}: {english:?}");
        }
    }
}

#[test]
fn a_pupil_looks_inside_a_block_follows_a_call_and_copies_it() {
    let mut child = Driver::with("every tick\nmove and slide");
    child.right_click(child.find("move and slide", CANVAS));
    child.press("Look inside");
    assert!(child.sees("A body has a velocity") && child.sees("A side that was blocked"));
    child.press("apply gravity and friction");
    assert!(child.sees("Seen from above"));
    child.press("Copy into my sprite");
    assert!(child.scripts().contains("define apply gravity and friction"));
    child.press("Undo");
    assert_eq!(child.scripts(), "every tick; move and slide");
    child.press_all(&["File", "Open my game as plain blocks", "Don't save"]);
    assert!(child.editor.project().needs() == Needs::Nothing && child.editor.project().sprite_named("Game").is_some());
}

#[test]
fn every_engine_block_can_be_looked_inside() {
    let is_closed = |op: &&Op| {
        op.is_pounce_only()
            && op.spec().category != pounce_blocks::Category::Checks
            && !has_plain_version(&Block::new(**op))
    };
    let closed: Vec<_> = Op::ALL.iter().filter(is_closed).map(|op| op.spec().id).collect();
    assert_eq!(closed, [""; 0]);
}
