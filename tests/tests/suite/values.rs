//! Variables, lists and saved values outlive saving, crashes and new versions.

use std::path::Path;

use egui::{Key, Modifiers};
use pounce_blocks::{Literal, Project};
use pounce_player::{App, MemoryHost, Session, SharedHost};
use pounce_tests::{path, play, project, said};
use pounce_vm::Options;

use crate::driver::Driver;
use crate::safety::{at_home, copy_folder, paste, save_as};

fn run_to_its_end(child: &mut Driver) {
    child.key(Modifiers::COMMAND, Key::Enter);
    while child.editor.vm().is_running() {
        child.wait(1);
    }
}

fn list_lengths(project: &Project) -> Vec<usize> {
    project.stage().lists.values().map(|items| items.len()).collect()
}

/// What the scripts say, in a player whose data folder this is.
fn play_at_home(home: &Path, project: &Project) -> Vec<String> {
    let host: SharedHost =
        std::sync::Arc::new(MemoryHost::over(std::sync::Arc::new(pounce::Disk), home.into(), Some(home.into())));
    let mut session = Session::new(&host, project, Options { record_says: true, ..Options::default() });
    session.green_flag();
    session.advance(0.1);
    session.vm.says().iter().map(|say| say.text.clone()).collect()
}

fn with_id(id: &str, scripts: &str) -> Project {
    Project { id: id.into(), ..project(&format!("when flag clicked\n{scripts}")) }
}

#[test]
fn lists_past_what_one_file_holds_are_saved_whole() {
    let adds: String = (0..16).map(|list| format!("add (n) to [list{list} v]\n")).collect();
    let mut child = Driver::with(&format!(
        "when flag clicked\nfill\n\ndefine fill :: warp\nrepeat (200000)\nchange [n v] by (1)\n{adds}end"
    ));
    run_to_its_end(&mut child);
    save_as(&mut child, "game");
    let saved = pounce_tests::open(&child.folder.path().join("game.pounce")).unwrap().value;
    assert_eq!(list_lengths(&saved), [200_000; 16]);
    assert_eq!(saved.stage().lists["list15"][199_999], Literal::Number(200_000.0));
}

#[test]
fn lists_that_no_project_can_hold_are_named_and_the_blocks_are_saved() {
    let grow = "repeat (21)\nset [t v] to (join (t) (t))\nend\nrepeat (100)\nadd (t) to [huge v]\nend";
    let mut child = Driver::with(&format!("when flag clicked\nset [t v] to [ab]\n{grow}"));
    run_to_its_end(&mut child);
    save_as(&mut child, "game");
    assert!(child.sees("Your blocks are saved") && child.sees("the list \"huge\" holds more text"));
    let saved = pounce_tests::open(&child.folder.path().join("game.pounce")).unwrap().value;
    assert_eq!((saved.targets[1].scripts.len(), list_lengths(&saved)), (1, vec![0]));
}

#[test]
fn recovered_work_has_its_lists_and_saves_over_its_own_file_unasked() {
    for (name, save) in [("game.pounce", "Save as…"), ("game", "Save as a folder…")] {
        let home = tempfile::tempdir().unwrap();
        let mut first = at_home(home.path());
        first.press("New project");
        paste(&mut first, "when flag clicked\nadd [Ada] to [scores v]\nset [best v] to (42)");
        run_to_its_end(&mut first);
        first.press_all(&["File", save]);
        first.type_text(name);
        first.key(Modifiers::NONE, Key::Enter);
        paste(&mut first, "hide");
        assert!(first.editor.rescue());
        drop(first.editor);
        let mut second = at_home(home.path());
        second.press("Bring it back");
        second.key(Modifiers::COMMAND, Key::S);
        assert!(!second.sees("The file has changed"));
        let saved = pounce_tests::open(&first.folder.path().join(name)).unwrap().value;
        assert_eq!((saved.targets[1].scripts.len(), saved.stage().variables["best"].to_string()), (2, "42".into()));
        assert_eq!(*saved.stage().lists["scores"], [Literal::Text("Ada".into())]);
    }
}

#[test]
fn typing_in_a_list_on_the_stage_is_a_change_that_is_asked_about() {
    let mut child = Driver::with("when flag clicked\nshow list [names v]");
    run_to_its_end(&mut child);
    save_as(&mut child, "game");
    child.press("Add an item");
    child.type_text("Ada");
    child.editor.ask_to_close();
    child.wait(3);
    child.press("Save");
    let saved = pounce_tests::open(&child.folder.path().join("game.pounce")).unwrap().value;
    assert!(child.editor.is_finished() && *saved.stage().lists["names"] == [Literal::Text("Ada".into())]);
}

#[test]
fn half_an_emoji_is_saved_in_every_form_and_joins_again() {
    let split =
        project("when flag clicked\nadd (letter (1) of [😀]) to [halves v]\nadd (letter (2) of [😀]) to [halves v]");
    let mut kept = play(&split, "", 2).0.capture().unwrap();
    let join = project("when flag clicked\nsay (join (item (1) of [halves v]) (item (2) of [halves v]))");
    kept.targets[1] = join.targets[1].clone();
    let folder = tempfile::tempdir().unwrap();
    for name in ["a", "a.pounce", "a.sb3"] {
        pounce_tests::save(&kept, &folder.path().join(name)).unwrap();
        assert_eq!(
            said(&play(&pounce_tests::open(&folder.path().join(name)).unwrap().value, "", 2).0),
            ["😀"],
            "{name}"
        );
    }
    assert_eq!(pounce_blocks::print_json(&kept.stage().lists["halves"][0].to_json()), r#""\ud83d""#);
}

#[test]
fn new_projects_of_one_name_keep_their_saved_values_apart() {
    let home = tempfile::tempdir().unwrap();
    let [writer, reader] = ["save (5) as [level]", "say (saved [level])"].map(|block| {
        let mut child = at_home(home.path());
        child.press("New project");
        paste(&mut child, &format!("when flag clicked\n{block}"));
        run_to_its_end(&mut child);
        save_as(&mut child, "Game");
        pounce_tests::open(&child.folder.path().join("Game.pounce")).unwrap().value
    });
    assert_eq!((&writer.name, play_at_home(home.path(), &reader)), (&reader.name, vec![String::new()]));
    assert_eq!(play_at_home(home.path(), &Project { id: writer.id, ..reader }), ["5"]);
}

#[test]
fn a_remix_takes_a_copy_of_the_saved_values_under_an_id_that_no_undo_takes_back() {
    let home = tempfile::tempdir().unwrap();
    play_at_home(home.path(), &with_id("bundled", "save (5) as [level]"));
    let mut child = at_home(home.path());
    child.editor.show_opened(pounce_blocks::Opened { value: with_id("bundled", ""), warnings: Vec::new() }, None);
    child.wait(3);
    paste(&mut child, "hide");
    save_as(&mut child, "remix");
    child.press_all(&["Undo", "Undo"]);
    let id = child.editor.project().id.clone();
    assert_eq!(play_at_home(home.path(), &with_id(&id, "say (saved [level])\nsave (6) as [level]")), ["5"]);
    assert_eq!(play_at_home(home.path(), &with_id("bundled", "say (saved [level])")), ["5"]);
}

#[test]
fn frozen_saved_values_are_read_and_long_ids_no_longer_share_them() {
    let home = tempfile::tempdir().unwrap();
    copy_folder(&path("frozen/format-1/saved"), &home.path().join("saved"));
    let says = |project: Project| play_at_home(home.path(), &project);
    let (read, long) = ("say (join (saved [name]) (saved [level]))", "x".repeat(80));
    assert_eq!(says(Project { name: "My Game".into(), ..with_id("", read) }), ["猫5"]);
    assert_eq!(says(with_id(&long, &format!("{read}\nsave (6) as [level]"))), ["猫5"]);
    assert_eq!(
        (says(with_id(&long, read)), says(with_id(&long[..79], read))),
        (vec!["猫6".into()], vec!["猫5".into()])
    );
}

#[test]
fn damaged_saved_values_are_set_aside_and_not_overwritten() {
    let home = tempfile::tempdir().unwrap();
    pounce_tests::write(&home.path().join("saved/values-game.json"), b"{\"level\": 5").unwrap();
    assert_eq!(play_at_home(home.path(), &with_id("game", "say (saved [level])\nsave (1) as [level]")), [""]);
    assert_eq!(std::fs::read(home.path().join("saved/values-game.damaged")).unwrap(), b"{\"level\": 5");
}
