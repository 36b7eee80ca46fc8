//! Feeds one of the readers, which `READER` names. What it reads must then run, save and open again.
#![no_main]

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::LazyLock;

use pounce_blocks::text::{self, Scope};
use pounce_blocks::{Level, ProblemKind, Project, tiled};
use pounce_vm::{Budget, Options, Replay, Vm};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));
const MANIFEST: &[u8] =
    b"format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'\n[[level]]\nname = 'l'\nfile = 'l.level.toml'";
const SCRIPT: &[u8] =
    b"when flag clicked\nstart level [l v]\n\nwhen [any v] key pressed\nask [?] and wait\ngo to (mouse-pointer v)";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match READER.as_str() {
    "text" => scripts(bytes),
    "level" => level(bytes),
    "input" => input(bytes),
    "archive" => archive(bytes),
    other => panic!("there is no reader called {other}"),
});

fn project(script: &[u8], level: &[u8]) -> Option<Project> {
    let files = [("project.toml", MANIFEST), ("a.blocks", script), ("l.level.toml", level)];
    Some(pounce_blocks::open_embedded(|name| Some(files.iter().find(|file| file.0 == name)?.1)).ok()?.value)
}

fn run(project: &Project) {
    let mut vm = Vm::new(project, Options::default());
    vm.green_flag();
    for _ in 0..3 {
        if vm.tick(&[], Budget { tick: 2000, slice: 5000 }) == pounce_vm::Progress::Paused {
            break;
        }
        vm.scene(1.0);
    }
}

fn run_and_reopen(project: Project) {
    run(&project);
    if let Ok(saved) = pounce_blocks::to_archive(&project) {
        pounce_blocks::open_archive(saved, "saved").expect("what was saved opens");
    }
}

fn scripts(bytes: &[u8]) {
    let Some(project) = project(bytes, b"rows = ''") else { return };
    let written = text::write(&project.targets[1], Scope::new(&project, 1));
    text::read(&written, Scope::new(&project, 1)).expect("what was written reads");
    run(&project);
}

/// A level file, a Tiled map or a pasted array.
fn level(bytes: &[u8]) {
    project(SCRIPT, bytes).into_iter().for_each(run_and_reopen);
    if let Ok((_, rows)) = Level::read_array(&String::from_utf8_lossy(bytes)) {
        let _ = Level::new("l", 40.0).set_numbers(&rows);
    }
    let map = Path::new("map");
    let read = |file: &Path| if file == map { Ok(bytes.to_vec()) } else { Err(ProblemKind::NotFound.into()) };
    tiled::open_as_project(map, &read).into_iter().for_each(|opened| run(&opened.value));
}

fn input(bytes: &[u8]) {
    let Ok(mut replay) = pounce_blocks::decode_text(bytes).and_then(|text| text.parse::<Replay>()) else {
        return;
    };
    let mut vm = Vm::new(&project(SCRIPT, b"rows = ''").expect("it is a valid project"), Options::default());
    vm.green_flag();
    replay.play(&mut vm, 20);
}

/// Anything but an archive is put into one, as changes would seldom get past its checksums.
fn archive(bytes: &[u8]) {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let name = if bytes.starts_with(b"{") { "project.json" } else { "project.toml" };
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file(name, stored).unwrap();
    zip.write_all(bytes).unwrap();
    let bytes = if bytes.starts_with(b"PK") { bytes.to_vec() } else { zip.finish().unwrap().into_inner() };
    pounce_blocks::open_archive(bytes, "fuzzed").into_iter().for_each(|opened| run_and_reopen(opened.value));
}
