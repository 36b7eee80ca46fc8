//! `pounce check`: a line for each pupil as the marking goes, and the table at the end.

use std::path::{Path, PathBuf};

use pounce_editor::class::{self, Row};
use pounce_player::{SharedHost, Storage};
use pounce_ui::{self as ui, msg};
use pounce_vm::Verdict;

use super::console::{self, print};
use crate::disk::Disk;
use crate::failure::Failure;

pub fn run(host: &SharedHost, lesson_path: &Path, paths: &[PathBuf], csv: Option<&Path>) -> Result<(), Failure> {
    let lesson = console::open(lesson_path)?.value;
    ui::speak(ui::language(), lesson.phrases_file(ui::language()));
    let checks = pounce_vm::check_names(&lesson);
    if checks.is_empty() {
        return Err(Failure::NoChecks { file: lesson_path.display().to_string() });
    }
    let mut projects = Vec::new();
    for folder in paths {
        projects.extend(class::handed_in(&Disk, folder).into_iter().map(|path| (path, folder)));
    }
    if projects.is_empty() {
        return Err(Failure::NothingHandedIn { file: paths[0].display().to_string() });
    }
    let mut rows = Vec::new();
    for (index, (path, folder)) in projects.iter().enumerate() {
        let Some(row) = class::mark_file(host, &lesson, path, folder).flatten().next() else { continue };
        let score = msg::pupil_score(checks.len(), row.passed(), &row.pupil);
        print(&format!("[{}/{}] {score}\n", index + 1, projects.len()));
        print_marks(&row);
        rows.push(row);
    }
    if let Some(csv) = csv {
        Disk.write(csv, &class::to_csv(&checks, &rows))?;
    }
    let failed: Vec<_> = rows.iter().filter(|row| row.passed() < checks.len()).collect();
    let Some(first) = failed.first() else { return Ok(()) };
    let file = first.file.clone();
    Err(match (&first.marks, first.failures().next()) {
        (Err(problem), _) if failed.len() == 1 => problem.clone().in_file(file).into(),
        (_, Some(cause)) if failed.len() == 1 => Failure::CheckFailed { file, cause: cause.clone() },
        _ => Failure::ChecksFailed { file, others: failed.len() - 1, projects: rows.len() },
    })
}

fn print_marks(row: &Row) {
    if let Err(problem) = &row.marks {
        print(&format!("    {}\n", ui::say(problem)));
    }
    for (name, verdict) in row.marks.iter().flatten() {
        let line = match verdict {
            Verdict::Passed => msg::check_passed(name),
            Verdict::Failed(hint) => msg::check_not_passed(name, hint),
        };
        print(&format!("    {line}\n"));
    }
}
