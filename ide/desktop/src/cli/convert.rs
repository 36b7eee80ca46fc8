//! `pounce convert` and `pounce web-editor`.

use std::path::Path;

use pounce_player::files::{self, Form};
use pounce_player::{Host, Storage};

use super::console;
use crate::disk::Disk;
use crate::failure::Failure;

/// Whether a path is a project in one of Pounce's own forms. A project that is made from anything else is a new one.
fn is_own_file(path: &Path) -> bool {
    Disk.is_project_folder(path) || (path.is_file() && files::has_ending(path, &["pounce", "toml", "zip"]))
}

fn is_page(path: &Path) -> bool {
    files::has_ending(path, &["html", "htm"])
}

fn check_free(output: &Path, force: bool) -> Result<(), Failure> {
    if !force && output.symlink_metadata().is_ok() {
        return Err(Failure::OutputExists { file: output.display().to_string() });
    }
    Ok(())
}

pub fn write_editor(host: &dyn Host, output: &Path, force: bool) -> Result<(), Failure> {
    if !is_page(output) {
        return Err(Failure::NotAPageName { file: output.display().to_string() });
    }
    check_free(output, force)?;
    Ok(Disk.write(output, &pounce_editor::editor_page(host).map_err(|problem| problem.in_file(output))?)?)
}

pub fn run(host: &dyn Host, input: &Path, output: &Path, force: bool) -> Result<(), Failure> {
    if is_page(output) {
        check_free(output, force)?;
        let page = pounce_editor::game_page(host, &console::open_and_warn(input)?);
        return Ok(Disk.write(output, &page.map_err(|problem| problem.in_file(output))?)?);
    }
    let form = Form::of(&Disk, output)?;
    check_free(output, force)?;
    let mut project = console::open_and_warn(input)?;
    if form == Form::Scratch {
        let export = pounce_editor::for_scratch(&project).map_err(|refusal| refusal.summary().in_file(output))?;
        export.differences.iter().for_each(|difference| console::warn(&pounce_ui::say(difference)));
        return Ok(Disk.write(output, &export.bytes)?);
    }
    if !is_own_file(input) {
        project.id = pounce_editor::fresh_id(host);
    }
    Ok(files::save(&Disk, &project, output)?)
}
