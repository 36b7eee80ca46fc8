//! A list as a file of text, with an item on each line.

use std::path::Path;
use std::sync::Arc;

use pounce_blocks::{Literal, Problem, ProblemKind};
use pounce_player::files;
use pounce_vm::MAX_ITEMS;

use crate::desk::Desk;
use crate::requests::Purpose;

/// A table of one column loses its quotes. Any other file keeps each line whole.
fn items(text: &str, is_table: bool) -> Vec<String> {
    let rows = || csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
    if is_table && rows().all(|row| row.is_ok_and(|row| row.len() == 1)) {
        return rows().flatten().map(|row| row[0].to_owned()).collect();
    }
    text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(str::to_owned).collect()
}

/// Replaces a list's items.
pub fn import(desk: &mut Desk, owner: usize, name: &str, path: &Path) -> Result<(), Problem> {
    let text = files::read_text(desk.host().storage(), path)?;
    let items = items(&text, files::has_ending(path, &["csv"]));
    if items.len() > MAX_ITEMS {
        return Err(ProblemKind::TooManyLines { most: MAX_ITEMS }.in_file(path));
    }
    let items = Arc::new(items.into_iter().map(Literal::Text).collect());
    desk.edit(|project| project.target_mut(owner).lists.extend([(name.to_owned(), items)]));
    // The run may have changed a list that these same items were imported into before.
    desk.session.catch_up();
    desk.session.vm.reset_list(owner, name);
    Ok(())
}

/// The items are those that the run has left.
pub fn export(desk: &mut Desk, owner: usize, name: &str) -> Purpose {
    desk.session.catch_up();
    let targets = desk.session.vm.targets();
    let items = targets.get(owner).and_then(|target| target.lists.get(name)).into_iter().flat_map(|items| items.iter());
    let text: String = items.map(|item| format!("{item}\n")).collect();
    Purpose::Write(pounce_ui::own(name), "txt", text.as_bytes().into())
}
