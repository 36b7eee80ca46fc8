//! Puts Pounce in a Linux desktop's menu, with its icon and its kinds of file.

use pounce_blocks::{Problem, ProblemKind};
use pounce_player::Storage;
use pounce_ui::msg;

use crate::disk::Disk;
use crate::failure::Failure;

const ENTRY: &str = include_str!("../../pounce.desktop");
const KINDS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pounce"><comment>Pounce project</comment><icon name="pounce"/><glob pattern="*.pounce"/></mime-type>
  <mime-type type="application/x.scratch.sb3"><comment>Scratch project</comment><glob pattern="*.sb3"/></mime-type>
</mime-info>
"#;

/// A desktop entry unescapes a line twice: as a string, and then as a command.
fn quoted(program: &str) -> String {
    let escape = |c: char| match c {
        '\\' => r"\\\\".into(),
        '"' | '`' | '$' => format!(r"\\{c}"),
        '%' => "%%".into(),
        '\n' => r"\n".into(),
        c => c.to_string(),
    };
    format!("\"{}\"", program.chars().map(escape).collect::<String>())
}

pub fn add() -> Result<(), Failure> {
    if !cfg!(target_os = "linux") {
        return Err(Failure::MenuNeedsLinux);
    }
    let folders = directories::BaseDirs::new().ok_or(Failure::NoHomeFolder)?;
    let program =
        std::env::current_exe().map_err(|error| Problem::from(ProblemKind::System { detail: error.to_string() }))?;
    let entry = ENTRY.replace("Exec=pounce", &format!("Exec={}", quoted(&program.to_string_lossy())));
    for (file, bytes) in [
        ("applications/pounce.desktop", entry.as_bytes()),
        ("icons/hicolor/scalable/apps/pounce.svg", &pounce_projects::logo().bytes),
        ("mime/packages/pounce.xml", KINDS.as_bytes()),
    ] {
        let path = folders.data_dir().join(file);
        Disk.write(&path, bytes)?;
        eprintln!("{}", msg::wrote_file(path.display().to_string()));
    }
    // Without this tool the menu still works, but double-clicking a project does not.
    let _ = std::process::Command::new("update-mime-database").arg(folders.data_dir().join("mime")).output();
    Ok(())
}
