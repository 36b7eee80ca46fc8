//! Marking a class: finding the projects that were handed in, and a row of marks for each.

mod sheet;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use pounce_blocks::{Problem, ProblemKind, Project};
use pounce_player::files::has_ending;
use pounce_player::{SharedHost, Storage};
use pounce_vm::Marking;
pub use sheet::{Row, to_csv};

const ENDINGS: [&str; 5] = ["pounce", "sb3", "sb2", "blocks", "zip"];
const DEEPEST: usize = 4;

/// The projects at a path: itself if it is one, and otherwise those in it and in its folders, by name.
pub fn handed_in(storage: &dyn Storage, path: &Path) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), vec![(path.to_owned(), 0)]);
    while let Some((path, depth)) = waiting.pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if depth > 0 && (name.starts_with(['.', '~']) || name == "__macosx") {
            continue;
        }
        let is_folder = storage.is_folder(&path);
        if storage.is_project_folder(&path) || (!is_folder && (depth == 0 || has_ending(&path, &ENDINGS))) {
            found.push(path);
        } else if is_folder && depth < DEEPEST {
            waiting.extend(storage.list(&path).into_iter().flatten().map(|inner| (inner, depth + 1)));
        }
    }
    found.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    found
}

/// Marks one project, in short steps of which the last gives its row. Whatever goes wrong with it stays in that row.
pub fn mark_file(
    host: &SharedHost,
    lesson: &Project,
    path: &Path,
    within: &Path,
) -> impl Iterator<Item = Option<Row>> + use<> {
    let own = match path.strip_prefix(within) {
        Ok(inner) if inner.file_name().is_some() => inner,
        _ => path.file_name().map_or(path, Path::new),
    };
    let pupil = if host.storage().is_folder(path) { own.to_owned() } else { own.with_extension("") };
    let (pupil, file) = (pupil.to_string_lossy().into_owned(), path.display().to_string());
    let open = || {
        let opened = crate::opening::open(host.storage(), path).map_err(|problem| problem.within(path))?;
        Ok(Marking::new(lesson, &opened.value))
    };
    let (host, mut marking) = (host.clone(), Some(guarded(open)));
    std::iter::from_fn(move || {
        let marks = match marking.as_mut()? {
            Ok(marking) => guarded(|| Ok(marking.step(&|| host.elapsed()))).transpose(),
            Err(problem) => Some(Err(problem.clone())),
        };
        if marks.is_some() {
            marking = None;
        }
        Some(marks.map(|marks| Row { pupil: pupil.clone(), file: file.clone(), marks }))
    })
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(ProblemKind::Internal.into()))
}
