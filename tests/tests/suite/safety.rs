//! Work is never lost: autosave, older versions, files that change or cannot be written, and frozen files.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Modifiers};
use pounce_player::{App, Host, MemoryHost};
use pounce_tests::{path, play, said};

use crate::driver::Driver;

pub fn at_home(home: &Path) -> Driver {
    Driver::keeping_data_in(Some(home))
}

pub fn paste(child: &mut Driver, text: &str) {
    child.send(Event::Paste(text.into()));
}

pub fn save_as(child: &mut Driver, name: &str) {
    child.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    child.type_text(name);
    child.key(Modifiers::NONE, Key::Enter);
}

pub fn copy_folder(from: &Path, to: &Path) {
    for file in from.read_dir().unwrap().map(|entry| entry.unwrap()) {
        pounce_tests::write(&to.join(file.file_name()), &std::fs::read(file.path()).unwrap()).unwrap();
    }
}

#[test]
fn work_that_was_never_saved_is_offered_after_a_crash_and_only_then() {
    let host = Arc::new(MemoryHost::default());
    let mut first = Driver::on(host.clone());
    first.press("New project");
    paste(&mut first, "say [precious]");
    // No frame runs from here on, as when a window has hung.
    let history = || host.storage().list(Path::new("/.data/history")).unwrap_or_default();
    assert!(history().is_empty());
    host.pass_time(Duration::from_secs(3));
    let files = host.storage().list(&history()[0]).unwrap();
    assert_eq!(files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "pounce")).count(), 2);
    assert!(!Driver::on(host.clone()).sees("still here"), "the first editor is still open");
    paste(&mut first, "hide");
    assert!(first.editor.rescue());
    drop(first);
    let mut second = Driver::on(host.clone());
    second.press("Bring it back");
    assert!(second.scripts() == "say [precious] | hide" && second.sees("Unsaved changes"));
    second.editor.ask_to_close();
    second.wait(3);
    second.press("Don't save");
    drop(second);
    assert!(!Driver::on(host.clone()).sees("still here"));
}

#[test]
fn an_older_version_is_restored_as_an_edit_and_the_file_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut child = at_home(home.path());
    child.press("New project");
    paste(&mut child, "show");
    save_as(&mut child, "game");
    let (file, saved) =
        (child.folder.path().join("game.pounce"), std::fs::read(child.folder.path().join("game.pounce")).unwrap());
    paste(&mut child, "hide");
    child.editor.rescue();
    child.press_all(&["File", "Older versions…"]);
    child.click(child.find_part("    Untitled").or(child.find_part("    game")).unwrap());
    child.press("Restore");
    assert!(child.scripts().is_empty() && std::fs::read(file).unwrap() == saved);
    child.press("Undo");
    assert_eq!(child.scripts(), "show | hide");
    drop(child.editor);
    let mut later = at_home(home.path());
    later.press_all(&["No, thanks", "Recent", "game.pounce"]);
    assert_eq!(later.scripts(), "show");
}

#[test]
fn saving_over_a_file_that_changed_elsewhere_asks_and_a_locked_one_keeps_the_work() {
    let mut child = Driver::with("show");
    save_as(&mut child, "game");
    let file = child.folder.path().join("game.pounce");
    pounce_tests::save(&pounce_tests::project("hide"), &file).unwrap();
    let theirs = std::fs::read(&file).unwrap();
    child.key(Modifiers::COMMAND, Key::S);
    assert!(child.sees("The file has changed") && std::fs::read(&file).unwrap() == theirs);
    child.press("Save over it");
    assert!(std::fs::read(&file).unwrap() != theirs);
    let mut locked = file.metadata().unwrap().permissions();
    locked.set_readonly(true);
    std::fs::set_permissions(&file, locked).unwrap();
    paste(&mut child, "hide");
    child.key(Modifiers::COMMAND, Key::S);
    assert!(child.sees("the file is read-only") && child.sees("Unsaved changes") && child.scripts() == "show | hide");
}

#[test]
fn saving_a_folder_keeps_every_file_that_is_not_the_projects() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["cub.blocks", "notes.txt", "art/costume1.svg"] {
        pounce_tests::write(&folder.path().join(file), b"mine").unwrap();
    }
    for text in ["show", "hide"] {
        pounce_tests::save(&pounce_tests::project(text), folder.path()).unwrap();
        assert_eq!(
            pounce_tests::open(folder.path()).unwrap().value.targets[1].scripts,
            pounce_tests::project(text).targets[1].scripts
        );
    }
    assert!(
        ["cub.blocks", "notes.txt", "art/costume1.svg"]
            .iter()
            .all(|file| std::fs::read(folder.path().join(file)).unwrap() == b"mine")
    );
}

/// Never change the files in `tests/frozen`: they stand for what users have stored.
#[test]
fn frozen_files_of_format_1_open_whole_and_run_alike() {
    let input = std::fs::read_to_string(path("frozen/format-1/play.input")).unwrap();
    for file in ["folder", "archive.pounce"] {
        let opened = pounce_tests::open(&path("frozen/format-1").join(file)).unwrap();
        let (project, (vm, _)) = (&opened.value, play(&opened.value, &input, 120));
        assert!(opened.warnings.is_empty() && vm.warnings().is_empty());
        assert_eq!(said(&vm), ["第一关 ice -100", "3 true 猫 Infinity", "side 200", "Ada"]);
        let hero = &project.targets[1];
        assert_eq!(
            (
                project.settings.width,
                project.settings.tick_rate,
                project.monitors.len(),
                project.palette.len(),
                project.pages.len()
            ),
            (640, 30, 2, 2, 2)
        );
        assert_eq!(
            (hero.costumes[1].center, hero.sounds[0].name.as_str(), hero.comments.len(), hero.scripts[0].position),
            (Some([1.0, 2.0]), "hush", 1, Some([40, 60]))
        );
    }
    let every = pounce_tests::open(&path("frozen/format-1/every-block.blocks")).unwrap();
    let ids = std::fs::read_to_string(path("frozen/format-1/every-block.ids")).unwrap();
    assert!(
        every.warnings.is_empty()
            && every.value.targets[1]
                .scripts
                .iter()
                .map(|script| script.blocks[0].op().unwrap().spec().id)
                .eq(ids.lines())
    );
}

#[test]
fn frozen_preferences_and_autosaves_are_read() {
    let home = tempfile::tempdir().unwrap();
    for (from, to) in [
        ("preferences.json", "preferences.json"),
        ("about.json", "history/a/about.json"),
        ("about.json", "history/a/unsaved"),
        ("archive.pounce", "history/a/1798200000000.pounce"),
    ] {
        pounce_tests::write(&home.path().join(to), &std::fs::read(path("frozen/format-1").join(from)).unwrap())
            .unwrap();
    }
    let mut child = at_home(home.path());
    assert!(child.sees("运动") || child.sees("English"));
    child.key(Modifiers::NONE, Key::Enter);
    assert_eq!(child.editor.project().name, "Frozen");
}

#[test]
fn a_frozen_sitting_is_offered_and_a_frozen_export_opens() {
    let home = tempfile::tempdir().unwrap();
    copy_folder(&path("frozen/format-1/history/sitting"), &home.path().join("history/sitting"));
    let mut child = at_home(home.path());
    child.press("Bring it back");
    assert!(child.editor.project().name == "plain" && child.scripts().contains("hide"));
    let export = pounce_tests::open(&path("frozen/format-1/export.sb3")).unwrap();
    assert_eq!((export.warnings.len(), said(&play(&export.value, "", 2).0)), (0, vec!["3猫"]));
}

#[test]
fn frozen_pages_and_pictures_in_gbk_become_utf_8() {
    let opened = pounce_tests::open(&path("frozen/format-1/gbk-pages.pounce")).unwrap();
    let (project, (vm, _)) = (&opened.value, play(&opened.value, "", 2));
    let text = |asset: &pounce_blocks::Asset| pounce_blocks::decode_text(&asset.bytes).unwrap();
    assert!(
        opened.warnings.len() == 3
            && opened.warnings.iter().all(|warning| *warning.kind == pounce_blocks::ProblemKind::WasGbk)
    );
    assert!(vm.warnings().is_empty() && said(&vm) == ["你好"]);
    assert!(
        text(&project.pages[0]).contains("点击绿旗") && text(&project.targets[1].costumes[0].asset).contains(">猫<")
    );
    assert_eq!(project.phrases(pounce_tests::chinese()).unwrap().exact("Hello"), Some("你好"));
}

#[test]
#[cfg(unix)]
fn saving_through_links_changes_what_they_lead_to() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let [old, new] = ["show", "hide"].map(pounce_tests::project);
    for name in ["real.pounce", "game"] {
        pounce_tests::save(&old, &at(name)).unwrap();
    }
    std::fs::rename(at("game/cub.blocks"), at("game/shared.blocks")).unwrap();
    let links =
        [("link.pounce", "real.pounce"), ("early.pounce", "later.pounce"), ("game/cub.blocks", "shared.blocks")];
    links.iter().for_each(|(link, target)| symlink(target, at(link)).unwrap());
    for (saved, opened) in [("link.pounce", "real.pounce"), ("early.pounce", "later.pounce"), ("game", "game")] {
        pounce_tests::save(&new, &at(saved)).unwrap();
        assert_eq!(pounce_tests::open(&at(opened)).unwrap().value.targets[1].scripts, new.targets[1].scripts);
    }
    assert!(links.iter().all(|(link, _)| at(link).is_symlink()));
}
