//! `pounce check`: a line for each pupil as the marking goes, and the table at the end.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use pounce_vm::Verdict;

use crate::marking;

pub(super) fn run(lesson_path: &Path, paths: &[PathBuf], csv: Option<&Path>) -> Result<()> {
    let lesson = super::open(lesson_path)?.value;
    let (checks, mut rows) = (marking::check_names(&lesson), Vec::new());
    if checks.is_empty() {
        bail!("{}: it has no `when checking` script, so there is nothing to check", lesson_path.display());
    }
    let in_folder = |folder: &PathBuf| {
        marking::handed_in(folder).into_iter().map(|path| (path, folder.clone())).collect::<Vec<_>>()
    };
    let projects: Vec<_> = paths.iter().flat_map(in_folder).collect();
    if projects.is_empty() {
        bail!("{}: there is no project in it", paths[0].display());
    }
    for (index, (path, folder)) in projects.iter().enumerate() {
        let row = marking::mark_file(&lesson, path, folder, &Default::default());
        super::print(&format!(
            "[{}/{}] {}: {} of {} passed\n",
            index + 1,
            projects.len(),
            row.pupil,
            row.passed(),
            checks.len()
        ));
        row.marks.as_ref().err().into_iter().for_each(|cause| super::print(&format!("    {cause}\n")));
        for (name, verdict) in row.marks.iter().flatten() {
            super::print(&match verdict {
                Verdict::Passed => format!("    pass  {name}\n"),
                Verdict::Failed(hint) => format!("    FAIL  {name}: {hint}\n"),
            });
        }
        rows.push(row);
    }
    csv.map_or(Ok(()), |csv| marking::write_csv(csv, &checks, &rows, str::to_owned))?;
    let failed: Vec<_> = rows.iter().filter(|row| row.passed() < checks.len()).collect();
    match failed[..] {
        [] => Ok(()),
        [only] if only.marks.is_err() => bail!("{}", only.hints()[0]),
        [only] => bail!("{}: a check failed: {}", only.file, only.hints()[0]),
        [first, ..] => bail!(
            "{} and {} more of the {} projects did not pass every check",
            first.file,
            failed.len() - 1,
            rows.len()
        ),
    }
}
