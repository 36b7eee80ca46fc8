//! Runs each case under `tests/programs`: a `.blocks` file or a project folder whose comments say what to expect.
//!
//! `// expect: TEXT` is the next thing said, and `// expect at 31: TEXT` gives its tick too. `// warning: WORDS` is
//! part of the next warning. `// frames:`, `// input:`, `// ended:` and `// clones:` are as on the command line.

use std::path::{Path, PathBuf};

use pounce_tests::{path, play};

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

pub fn text_of(case: &Path) -> String {
    let files = if case.is_dir() { entries(case) } else { vec![case.to_owned()] };
    let scripts = files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "blocks"));
    scripts.map(|file| std::fs::read_to_string(file).unwrap() + "\n").collect()
}

fn check(case: &Path) -> Result<(), String> {
    let text = text_of(case);
    let notes: Vec<_> = text
        .lines()
        .filter_map(|line| line.split_once("// ")?.1.split_once(':'))
        .map(|(key, value)| (key, value.strip_prefix(' ').unwrap_or(value)))
        .collect();
    let all = |wanted: &'static str| notes.iter().filter(move |(key, _)| *key == wanted).map(|(_, value)| *value);
    let expected: Vec<_> = notes.iter().filter(|(key, _)| *key == "expect" || key.starts_with("expect at ")).collect();
    assert!(
        !expected.is_empty() || ["warning", "ended", "clones"].iter().any(|key| all(key).next().is_some()),
        "{case:?} expects nothing"
    );

    let opened = pounce_tests::open(case).map_err(|error| pounce_ui::say(&error))?;
    let (vm, ended) = play(
        &opened.value,
        &all("input").collect::<Vec<_>>().join("\n"),
        all("frames").next().map_or(600, |frames| frames.parse().unwrap()),
    );
    let mut eager = pounce_tests::start(&opened.value);
    eager.set_tier(pounce_vm::Tier::Eager);
    eager.set_measuring(true);
    all("input").collect::<Vec<_>>().join("\n").parse::<pounce_vm::Replay>().unwrap().play(&mut eager, vm.frames());
    assert_eq!((eager.state_hash(), eager.says()), (vm.state_hash(), vm.says()), "{case:?} as measured machine code");
    let is_as_expected = |(say, (key, text)): (&pounce_vm::Say, &&(&str, &str))| {
        say.text == *text && key.strip_prefix("expect at ").is_none_or(|tick| tick == say.frame.to_string())
    };
    if vm.says().len() != expected.len() || !vm.says().iter().zip(&expected).all(is_as_expected) {
        return Err(format!("said {:?}", vm.says().iter().map(|say| (say.frame, &say.text)).collect::<Vec<_>>()));
    }
    let warnings: Vec<_> = opened.warnings.iter().map(pounce_ui::say).chain(pounce_tests::warned(&vm)).collect();
    if warnings.len() != all("warning").count()
        || !warnings.iter().zip(all("warning")).all(|(warning, words)| warning.contains(words))
    {
        return Err(format!("warned {warnings:?}"));
    }
    let ended = format!("{ended:?}").to_lowercase();
    let clones = vm.world().copies().to_string();
    let ends_well = all("ended").all(|wanted| wanted == ended) && all("clones").all(|wanted| wanted == clones);
    if ends_well { Ok(()) } else { Err(format!("ended {ended} with {clones} clones")) }
}

fn check_all(folder: &str) {
    let cases = entries(&path(folder));
    let failures: Vec<_> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case.display(), check(case).err()?))).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn scratch_programs_do_what_they_say() {
    check_all("programs/scratch");
}

#[test]
fn engine_programs_do_what_they_say() {
    check_all("programs/engine");
}

#[test]
fn action_programs_do_what_they_say() {
    check_all("programs/action");
}
