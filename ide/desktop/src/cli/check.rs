//! `pounce check`: a line for each pupil as the marking goes, and the table at the end.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pounce_editor::class::{self, Class, Lessons, Row};
use pounce_player::{SharedHost, Storage};
use pounce_ui::{self as ui, msg};
use pounce_vm::Verdict;

use super::console::{self, print};
use crate::disk::Disk;
use crate::failure::Failure;

/// In place of a lesson, this marks each hand-in by its own.
const ANY: &str = "any";

fn lessons(path: &Path) -> Result<Lessons, Failure> {
    if path == Path::new(ANY) && !pounce_editor::is_stored(&Disk, path) {
        return Ok(Lessons::new(&Disk, None, true));
    }
    let mut lesson = console::open(path)?.value;
    if !pounce_editor::is_stored(&Disk, path) {
        lesson.lesson = path.to_str().and_then(pounce_projects::lesson_named).unwrap_or_default().to_owned();
    }
    ui::speak(ui::language(), lesson.phrases_file(ui::language()));
    if lesson.check_names().is_empty() {
        return Err(Failure::NoChecks { file: path.display().to_string() });
    }
    Ok(Lessons::new(&Disk, Some((&lesson, Some(path))), false))
}

pub fn run(host: &SharedHost, lesson: &Path, paths: &[PathBuf], csv: Option<&Path>) -> Result<(), Failure> {
    let (mut class, mut printed) = (Class::start(host, lessons(lesson)?, paths), 0);
    if class.files == 0 {
        return Err(Failure::NothingHandedIn { file: paths[0].display().to_string() });
    }
    while !class.is_over() {
        class.follow(Duration::from_secs(1));
        for row in &class.rows[printed..] {
            let score = msg::pupil_score(row.checks.len(), row.passed(), &row.pupil);
            print(&format!("[{}/{}] {score}\n", class.files_done() + 1, class.files));
            print_marks(row);
        }
        printed = class.rows.len();
    }
    if let Some(csv) = csv {
        Disk.write(csv, &class::to_csv(&class.rows))?;
    }
    let failed: Vec<_> = class.rows.iter().filter(|row| !row.is_full()).collect();
    let Some(first) = failed.first() else { return Ok(()) };
    let file = first.file.clone();
    Err(match (&first.marks, first.failures().next()) {
        (Err(problem), _) if failed.len() == 1 => problem.clone().in_file(file).into(),
        (_, Some(cause)) if failed.len() == 1 => Failure::CheckFailed { file, cause: cause.clone() },
        _ => Failure::ChecksFailed { file, others: failed.len() - 1, projects: class.rows.len() },
    })
}

fn print_marks(row: &Row) {
    let marks = row.counted_marks().iter().map(|(name, verdict)| match verdict {
        Verdict::Passed => msg::check_passed(name),
        Verdict::Failed(hint) => msg::check_not_passed(name, hint),
    });
    for line in row.marks.as_ref().err().map(ui::say).into_iter().chain(row.notes()).chain(marks) {
        print(&format!("    {line}\n"));
    }
}
