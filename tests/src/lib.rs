//! What the tests and the benchmarks share: projects from text, and runs on a virtual clock.

pub mod runaways;
pub mod scenes;
pub mod window;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pounce::Disk;
use pounce_blocks::{Language, Literal, Opened, Problem, Project};
use pounce_player::{MemoryHost, SharedHost, Storage, files};
use pounce_vm::{Budget, Ending, Options, Replay, Vm};

/// A path inside the `tests` folder.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A project from its files, each a name and its text. It must open with no warnings.
pub fn project_of(files: &[(&str, &str)]) -> Project {
    let opened = open_files(files);
    assert_eq!(opened.warnings, []);
    opened.value
}

pub fn open_files<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Opened {
    pounce_blocks::open_embedded(|name| Some(files.iter().find(|file| file.0 == name)?.1.as_ref())).unwrap()
}

/// A picture of one colour, in the format that a file's ending names.
pub fn bitmap(width: u32, height: u32, color: [u8; 3], ending: &str) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let format = image::ImageFormat::from_extension(ending).unwrap();
    image::RgbImage::from_pixel(width, height, color.into()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A sound from `tests/sounds`. Each is half a second of 440 Hz at half of full volume.
pub fn tone(file: &str) -> Vec<u8> {
    std::fs::read(path("sounds").join(file)).unwrap()
}

/// A project with one sprite, `Cub`, that has these scripts.
pub fn project(scripts: &str) -> Project {
    project_of(&[
        ("project.toml", "format = 1\n[[sprite]]\nname = 'Cub'\nscripts = 'cub.blocks'"),
        ("cub.blocks", scripts),
    ])
}

/// A VM whose flag has been pressed.
pub fn start(project: &Project) -> Vm {
    let mut vm = Vm::new(project, Options { record_says: true, ..Options::default() });
    vm.green_flag();
    vm
}

/// Runs exactly this many ticks with no input.
pub fn tick(vm: &mut Vm, ticks: u64) {
    for _ in 0..ticks {
        vm.tick(&[], Budget::for_rate(vm.project().settings.tick_rate));
        vm.drain_audio().for_each(drop);
    }
}

/// Runs as `pounce run --headless` does, and returns how it ended too.
pub fn play(project: &Project, input: &str, frames: u64) -> (Vm, Ending) {
    let (mut vm, mut replay) = (start(project), input.parse::<Replay>().unwrap());
    let ended = replay.play(&mut vm, frames);
    (vm, ended)
}

pub fn said(vm: &Vm) -> Vec<&str> {
    vm.says().iter().map(|say| say.text.as_str()).collect()
}

/// The number in one of the stage's variables.
pub fn number(vm: &Vm, variable: &str) -> f64 {
    match vm.targets()[0].variables[variable] {
        Literal::Number(number) => number,
        ref other => panic!("{variable} is {other:?}"),
    }
}

pub fn host() -> SharedHost {
    Arc::new(MemoryHost::default())
}

pub fn chinese() -> Language {
    Language::for_locale("zh-CN")
}

pub fn open(path: &Path) -> Result<Opened, Problem> {
    files::open(&Disk, path)
}

pub fn save(project: &Project, path: &Path) -> Result<(), Problem> {
    files::save(&Disk, project, path)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Disk.write(path, bytes)
}

/// A VM's warnings, as the command line words them.
pub fn warned(vm: &Vm) -> Vec<String> {
    vm.warnings().iter().map(|warning| pounce_player::word_warning(vm.project(), warning)).collect()
}
