//! Marking: a lesson's checks, run against pupils' projects.

mod merge;
mod sheet;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use merge::check_names;
use pounce_blocks::{BlockId, Project};
use pounce_vm::{Budget, Options, Progress, Verdict, Vm};
pub use sheet::{Row, write_csv};

/// A check fails if it has not ended after this many ticks, or this much real time.
const MOST_TICKS: u64 = 3600;
const MOST_TIME: Duration = Duration::from_secs(10);

/// A check's name, and how it went.
pub type Mark = (String, Verdict);

/// Runs each of the lesson's checks on a fresh start of the pupil's project. Setting `cancel` ends it early.
pub fn mark(lesson: &Project, pupil: &Project, cancel: &AtomicBool) -> Vec<Mark> {
    let (project, checks) = merge::merge(lesson, pupil);
    let mut patience = MOST_TIME;
    let mut run = |hat: Result<BlockId, String>| {
        let started = Instant::now();
        let verdict = hat.map_or_else(Verdict::Failed, |hat| run_check(&project, hat, started + patience, cancel));
        // A project that has hung once is given less time for the other checks.
        patience = if started.elapsed() >= patience { MOST_TIME / 5 } else { patience };
        verdict
    };
    checks.into_iter().map(|(name, hat)| (name, run(hat))).collect()
}

fn run_check(project: &Project, hat: BlockId, deadline: Instant, cancel: &AtomicBool) -> Verdict {
    let mut vm = Vm::new(project, Options::default());
    let (budget, mut progress) =
        (Budget { slice: 50_000, ..Budget::for_rate(project.settings.tick_rate) }, Progress::Done);
    vm.begin_check(hat);
    loop {
        if let Some(verdict) = vm.verdict() {
            return verdict.clone();
        } else if Instant::now() > deadline || cancel.load(Ordering::Relaxed) {
            return Verdict::Failed(
                "The project ran too slowly to be checked. Look for a loop that never ends.".into(),
            );
        } else if vm.frames() >= MOST_TICKS && progress == Progress::Done {
            return Verdict::Failed(format!("The check was still waiting after {MOST_TICKS} ticks."));
        }
        progress = if progress == Progress::Done { vm.tick(&[], budget) } else { vm.resume(budget) };
        vm.drain_audio().for_each(drop);
    }
}

/// The projects at a path: itself if it is one, and otherwise those in it and in its folders, by name.
pub fn handed_in(path: &Path) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), vec![(path.to_owned(), 0)]);
    while let Some((path, depth)) = waiting.pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_project = [".pounce", ".sb3", ".sb2", ".blocks", ".zip"].iter().any(|ending| name.ends_with(ending));
        if depth > 0 && (name.starts_with(['.', '~']) || name == "__macosx") {
            continue;
        } else if !path.is_dir() || pounce_blocks::is_project_folder(&path) {
            found.extend((depth == 0 || is_project || path.is_dir()).then_some(path));
        } else if depth < 4 {
            waiting.extend(path.read_dir().into_iter().flatten().flatten().map(|entry| (entry.path(), depth + 1)));
        }
    }
    found.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    found
}

/// Marks one project. Whatever goes wrong with it stays in its own row.
pub fn mark_file(lesson: &Project, path: &Path, within: &Path, cancel: &AtomicBool) -> Row {
    let attempt = || {
        // The row names the file already.
        let cause = |error: anyhow::Error| format!("{error:#}").replacen(&format!("{}: ", path.display()), "", 1);
        crate::cli::open(path).map(|opened| mark(lesson, &opened.value, cancel)).map_err(cause)
    };
    let marks = std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt));
    let own = path
        .strip_prefix(within)
        .ok()
        .filter(|inner| inner.file_name().is_some())
        .or(path.file_name().map(Path::new))
        .unwrap_or(path);
    let pupil = if path.is_dir() { own.to_owned() } else { own.with_extension("") };
    Row {
        pupil: pupil.to_string_lossy().into_owned(),
        file: path.display().to_string(),
        marks: marks.unwrap_or_else(|_| Err("Pounce could not run this project.".into())),
    }
}
