//! A lesson's way from a teacher to a class and back, in both languages.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use egui::{Key, Modifiers, Rect, vec2};
use pounce_blocks::{Language, LessonCopy, NameKind, Op, Project};
use pounce_editor::class::{Class, Lessons, Row, to_csv};
use pounce_player::{MemoryHost, SharedHost};
use pounce_vm::Verdict;

use crate::driver::{CANVAS, Driver};
use crate::lessons::verdicts;

fn bundled(name: &str) -> Project {
    pounce_projects::open(name).unwrap().unwrap().value
}

fn chinese() -> Language {
    Language::for_locale("zh-CN")
}

/// A solution that is the pupil's own work, as it has a script more.
fn work(lesson: u32) -> Project {
    let mut project = bundled(&format!("lesson-{lesson}-solution"));
    let place = pounce_blocks::Place::Canvas([900, lesson as i32]);
    project.target_mut(0).put(vec![pounce_blocks::Block::new(Op::ResetTimer)], place, [0, 0]);
    project
}

fn saved(project: &Project) -> Vec<u8> {
    pounce_blocks::to_archive(project).unwrap()
}

fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn mark(files: &[(&str, Vec<u8>)]) -> Vec<Row> {
    let host: SharedHost = Arc::new(MemoryHost::default());
    files.iter().for_each(|(name, bytes)| host.storage().write(&Path::new("/class").join(name), bytes).unwrap());
    let mut class = Class::start(&host, Lessons::new(host.storage(), None, true), &["/class".into()]);
    while !class.is_over() {
        class.follow(Duration::ZERO);
    }
    class.rows
}

#[test]
fn a_solution_with_chinese_names_passes_and_its_start_does_not() {
    for name in pounce_projects::lessons() {
        let (lesson, solution) = (bundled(&name), bundled(&format!("{name}-solution")).translated(chinese()));
        assert!(solution.targets[1..].iter().all(|sprite| !sprite.name.is_ascii()), "{name}");
        for checks in [&lesson, &lesson.translated(chinese())] {
            let marks = verdicts(checks, &solution);
            assert!(marks.iter().all(|verdict| *verdict == Verdict::Passed), "{name}: {marks:?}");
        }
        assert!(!verdicts(&lesson, &lesson.translated(chinese())).contains(&Verdict::Passed), "{name}");
    }
}

#[test]
fn marks_follow_renamed_sprites_and_variables() {
    let mut project = work(3);
    project.rename(0, NameKind::Variable, "score", "points");
    let [ship, shot] = ["Ship", "Shot"].map(|name| project.sprite_named(name).unwrap());
    project.rename_sprite(ship, "Rocket");
    project.rename_sprite(shot, "Ship");
    assert_eq!(verdicts(&bundled("lesson-3"), &project), vec![Verdict::Passed; 5]);
}

#[test]
fn one_folder_may_mix_lessons_wrappings_and_copies() {
    let both = zipped(&[("a/ida.pounce", saved(&work(2))), ("inner.zip", zipped(&[("jo.pounce", saved(&work(5)))]))]);
    let rows = mark(&[
        ("ada.pounce.zip", zipped(&[("game.pounce", saved(&work(1)))])),
        ("bo", saved(&work(1))),
        ("cy.pounce", saved(&bundled("lesson-2"))),
        ("di.pounce", saved(&bundled("lesson-1-solution").translated(chinese()))),
        ("ed.docx", b"My essay".to_vec()),
        ("fay.pounce", saved(&pounce_projects::starter())),
        ("group.zip", both),
        ("Thumbs.db", b"litter".to_vec()),
    ]);
    let said = |row: &Row| format!("{} {}/{} {}", row.pupil, row.passed(), row.checks.len(), row.notes().concat());
    assert_eq!(
        rows.iter().map(said).collect::<Vec<_>>(),
        [
            "ada 4/4 it is the twin of bo.",
            "bo 4/4 it is the twin of ada.",
            "cy 0/5 it is the start, with no block changed.",
            "di 4/4 it is the solution, block for block.",
            "ed 0/0 ",
            "fay 0/0 ",
            "group/a/ida 5/5 ",
            "group/inner.zip/jo 6/6 ",
        ]
    );
    assert!(rows[4].hints()[0].contains("project") && rows[5].hints()[0].contains("any lesson"));
    pounce_ui::speak(chinese(), None);
    assert!(String::from_utf8(to_csv(&rows)).unwrap().lines().next().unwrap().ends_with("\"课程\",\"备注\""));
}

#[test]
fn a_pupil_checks_hands_in_once_by_name_and_the_teacher_opens_the_failure() {
    let home = tempfile::tempdir().unwrap();
    let mut pupil = Driver::keeping_data_in(Some(home.path()));
    pupil.press_all(&[&bundled("lesson-1").name, "Check"]);
    assert!(pupil.sees("0 of 4") && !pupil.shown().any(|words| words == "Checks"));
    while !pupil.sees("Hand in") {
        pupil.press("Next step");
    }
    pupil.press("Hand in");
    pupil.type_text("Ada");
    pupil.key(Modifiers::NONE, Key::Enter);
    pupil.press_all(&["Save", "Hand in"]);
    assert!(!pupil.sees("What is your name?"));
    let file = pupil.folder.path().join(format!("Ada - {}.pounce", bundled("lesson-1").name));
    assert_eq!(pounce_player::files::open(&pounce::Disk, &file).unwrap().value.lesson, "lesson-1");
    assert!(Driver::keeping_data_in(Some(home.path())).sees("0 / 4"));

    let mut teacher = Driver::with("");
    std::fs::copy(&file, teacher.folder.path().join(file.file_name().unwrap())).unwrap();
    teacher.press_all(&["File", "Mark a class…", "Mark this folder"]);
    teacher.wait(5);
    assert!(teacher.sees("Stuck here (1): Ada"));
    teacher.press("Ada: Every computer runs at the same speed");
    assert!(teacher.editor.vm().frames() > 100 && teacher.sees("where the check failed"));
    teacher.press("Marks");
    assert!(teacher.sees("Stuck here"));
}

#[test]
fn a_teacher_writes_a_lesson_tries_it_and_hands_out_a_copy_without_the_answers() {
    let check = "when checking [It moves]\nwait (3) ticks\nexpect <(x position) > (0)> or hint [Move!]";
    let mut teacher = Driver::with(&format!("every tick\nchange x by (5)\n\n{check}"));
    teacher.press_all(&[
        "File",
        "Write a lesson…",
        "Add a step",
        "Add blocks",
        "Cub: every tick",
        "For teachers",
        "Add a step",
    ]);
    teacher.press_all(&["Checks", "Keep this as the solution", "Done"]);
    teacher.right_click(teacher.find("change x by", CANVAS.translate(vec2(150.0, 0.0))));
    teacher.press_all(&["Delete block", "File", "Write a lesson…", "Checks", "Try the checks"]);
    assert!(teacher.sees("Fails, as it should") && teacher.sees("Passes, as it should"));
    teacher.press_all(&["Hand out as a file…", "Save"]);
    let file = teacher.folder.path().join("Untitled (for pupils).pounce");
    let copy = pounce_player::files::open(&pounce::Disk, &file).unwrap().value;
    assert_eq!(copy.pages.iter().map(|page| &*page.file).collect::<Vec<_>>(), ["lesson.md", "start.pounce"]);
    assert!(teacher.editor.project().has_copy(LessonCopy::Solution) && copy.lesson == teacher.editor.project().lesson);

    let picture = teacher.find("change x by", Rect::everything_left_of(300.0));
    let hat = teacher.find("every tick", Rect::everything_right_of(560.0));
    teacher.drag(picture, hat + vec2(4.0, 32.0));
    assert!(teacher.scripts().starts_with("every tick; change x by (5)"), "{}", teacher.scripts());
}

#[test]
fn a_game_opened_in_chinese_has_chinese_names_and_digits_are_digits() {
    let mut driver = Driver::on_gallery();
    driver.press(pounce_ui::language_name(chinese()));
    driver.press(&bundled("lesson-3").translated(chinese()).name);
    let variables = &driver.editor.project().stage().variables;
    assert!(variables.contains_key("得分") && !variables.contains_key("score"));

    let mut driver = Driver::with("say [Hello]\nif <(x position) < [５０]> then");
    driver.click(driver.find("Hello", CANVAS));
    driver.type_text("１２");
    assert_eq!(driver.scripts(), "say (12); if <(x position) < (50)> then; end");
}
