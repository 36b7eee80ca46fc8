//! The command line, as its users run it.

use std::path::Path;
use std::process::Command;

use pounce::Disk;
use pounce_player::{Storage, files};
use serde_json::{Value, json};

/// The exit code, standard output and standard error of a run with no display.
fn pounce(folder: &Path, arguments: &str, variables: &[(&str, &str)]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pounce"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("POUNCE_LANGUAGE", "en")
        .envs(variables.iter().copied());
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        Disk.write(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder
}

#[test]
fn a_headless_run_reports_the_same_state_in_every_format() {
    let scripts = "when [a v] key pressed\nset [far v] to ((1) / (0))\nset [n v] to (3)\nadd [a] to [log v]\nmove (5) steps\nsay [Hello]";
    let folder = folder_of(&[("hi.blocks", scripts), ("keys.txt", "# a tap\n4 down a\n")]);
    for conversion in ["hi.blocks hi.sb3", "hi.sb3 hi", "hi hi.pounce"] {
        let (code, output, error) = pounce(folder.path(), &format!("convert {conversion}"), &[]);
        assert_eq!((code, output.as_str(), error.contains("60 ticks a second")), (0, "", conversion.ends_with(".sb3")));
    }
    for project in ["hi.blocks", "hi.sb3", "hi", "hi.pounce"] {
        let (code, output, _) =
            pounce(folder.path(), &format!("run {project} --headless --json --input keys.txt"), &[]);
        let report: Value = serde_json::from_str(&output).unwrap();
        assert_eq!(
            (code, &report["frames"], &report["ended"], &report["targets"][1]["x"]),
            (0, &json!(4), &json!("idle"), &json!(5))
        );
        assert_eq!(report["says"], json!([{"frame": 4, "sprite": "Sprite1", "text": "Hello"}]));
        assert_eq!(
            (&report["targets"][0]["variables"], &report["targets"][0]["lists"]),
            (&json!({"far": "Infinity", "n": 3}), &json!({"log": ["a"]}))
        );
    }
    assert!(pounce(folder.path(), "disasm hi", &[]).1.contains("motion_movesteps 5"));
}

#[test]
fn only_a_saved_play_through_sets_the_seed_and_the_length() {
    let folder = folder_of(&[
        ("dice.blocks", "every tick\nset [n v] to (pick random (1) to (1000000))"),
        ("saved.input", "# A Pounce play-through\n# seed 7\n# frames 5\n"),
        ("notes.input", "# seed 7\n# frames 5\n"),
    ]);
    let outcome = |flags: &str| {
        let output = pounce(folder.path(), &format!("run dice.blocks --headless --json {flags}"), &[]).1;
        let report: Value = serde_json::from_str(&output).unwrap();
        (report["frames"].clone(), report["targets"][0]["variables"]["n"].as_u64().unwrap())
    };
    assert_eq!(outcome("--input saved.input"), outcome("--seed 7 --frames 5"));
    assert_eq!(outcome("--input saved.input --seed 1 --frames 9"), outcome("--seed 1 --frames 9"));
    assert_eq!(outcome("--input notes.input --frames 5"), outcome("--frames 5"));
}

#[test]
fn bad_input_gets_one_line_that_names_the_file_and_the_cause() {
    let level = "format = 1\n[[level]]\nname = 'one'";
    let folder = folder_of(&[
        ("empty.pounce", ""),
        ("text.sb3", "hello"),
        ("bare/notes.txt", "x"),
        ("typo/project.toml", "format = 1\nname = Cat"),
        ("newer/project.toml", "format = 2"),
        ("lost/project.toml", "format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'"),
        ("rate/project.toml", "format = 1\ntick_rate = 0"),
        ("kind/project.toml", "format = 1\n[[sprite]]\nname = 'A'\nx = 'left'"),
        ("map/project.toml", level),
        ("map/one.level.toml", "rows = '..?'"),
        ("keys.txt", "1 down space\n2 down spacebar"),
    ]);
    let cases = [
        ("gone.pounce", "gone.pounce: there is no such file"),
        ("platfromer", "The bundled projects are mossbell, platformer"),
        ("empty.pounce", "empty.pounce: the file is empty"),
        ("text.sb3", "text.sb3: this is not a project"),
        ("bare", "bare: this folder has no project.toml"),
        ("typo", "project.toml: line 2:"),
        ("newer", "update Pounce"),
        ("lost", "a.blocks: there is no such file"),
        ("rate", "tick_rate is 0"),
        ("kind", "project.toml: line 4:"),
        ("map", "one.level.toml: row 1, column 3 has \"?\""),
        ("platformer --input keys.txt", "keys.txt: line 2: there is no key called \"spacebar\""),
    ];
    for (arguments, cause) in cases {
        let (code, output, error) = pounce(folder.path(), &format!("run {arguments} --headless --json"), &[]);
        assert!(
            code == 1 && output.is_empty() && error.lines().count() == 1 && error.contains(cause),
            "{arguments}: {code} {error}"
        );
    }
    assert_eq!(pounce(folder.path(), "run platformer --frames soon", &[]).0, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_screenshot_needs_only_an_adapter_and_says_what_to_install_without_one() {
    let (folder, run) = (folder_of(&[]), "run platformer --headless --frames 5 --screenshot out.png");
    assert_eq!(pounce(folder.path(), run, &[]).0, 0);
    assert_eq!(image::image_dimensions(folder.path().join("out.png")).unwrap(), (640, 360));
    let (code, _, error) = pounce(folder.path(), run, &[("WGPU_BACKEND", "metal")]);
    assert!(code == 1 && error.contains("mesa-vulkan-drivers"), "{error}");
    let (code, _, error) = pounce(folder.path(), "platformer", &[]);
    assert!(code == 1 && error.contains("no display"), "{error}");
}

#[test]
fn check_gives_a_row_for_each_pupil_whatever_is_wrong_with_the_others() {
    let folder = folder_of(&[
        (
            "lesson.blocks",
            "when checking [=moves]\nwait (3) ticks\nexpect <(x position) > (0)> or hint (join (why) [ so move])",
        ),
        ("class/王小明.blocks", "when flag clicked\nmove (1) steps"),
        ("class/=1+1.blocks", "when flag clicked\nset [why v] to [@SUM(A1),]"),
        ("class/broken.pounce", "PK"),
        ("class/endless.blocks", "every tick\nforever\ngo\nend\n\ndefine go :: warp\nrepeat until <(1) = (2)>\nend"),
        ("class/notes.txt", "not a project"),
    ]);
    let (code, output, error) = pounce(folder.path(), "check lesson.blocks class --csv marks.csv", &[]);
    assert!(
        code == 1 && output.contains("[5/5] 王小明: 1 of 1 passed") && error.lines().count() == 1,
        "{output}{error}"
    );
    let sheet = std::fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    let rows: Vec<_> = sheet.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n").collect();
    let starts = [
        r#""pupil","passed","out of","'=moves","hints""#,
        r#""'=1+1",0,1,"fail","'@SUM(A1), so move""#,
        r#""broken",0,1,"fail","#,
        r#""endless",0,1,"fail","#,
        r#""notes",0,1,"fail","#,
        r#""王小明",1,1,"pass","""#,
    ];
    assert!(rows.len() == 6 && rows.iter().zip(starts).all(|(row, start)| row.starts_with(start)), "{sheet}");
    assert_eq!(pounce(folder.path(), "check lesson.blocks class/王小明.blocks", &[]).0, 0);
}

#[test]
fn cost_is_a_table_or_json_and_no_option_changes_the_hash() {
    let (folder, run) = (folder_of(&[]), "run storm --headless --frames 20");
    let [plain, costed] = ["--tier interpreter", "--cost"].map(|option| {
        serde_json::from_str::<Value>(&pounce(folder.path(), &format!("{run} --json {option}"), &[]).1).unwrap()
    });
    let worst = &costed["cost"]["messages"][0];
    assert!(plain["state_hash"] == costed["state_hash"] && plain.get("cost").is_none() && worst["name"] == "swim");
    assert!(
        worst["receivers"].as_u64() > worst["restarts"].as_u64()
            && costed["cost"]["scratch_ms_per_frame"].as_f64() > Some(33.0)
    );
    assert!(pounce(folder.path(), &format!("{run} --cost"), &[]).1.contains("Scratch, modelled"));
}

#[test]
fn a_save_that_is_killed_at_200_random_points_leaves_the_old_or_the_new_project() {
    let folder = folder_of(&[]);
    let versions = ["show", "hide"].map(|block| {
        let mut project = pounce_blocks::Project::new(block);
        for _ in 0..12 {
            let script = pounce_blocks::text::read(
                &format!("{block}\n").repeat(20),
                pounce_blocks::text::Scope::new(&project, 0),
            )
            .unwrap()
            .scripts
            .remove(0);
            project
                .add_sprite(pounce_blocks::Sprite { scripts: vec![script.into()], ..pounce_blocks::Sprite::new("S") });
        }
        let path = folder.path().join(format!("{block}.pounce"));
        files::save(&Disk, &project, &path).unwrap();
        files::open(&Disk, &path).unwrap().value
    });
    let mut random = fastrand::Rng::with_seed(1);
    for target in ["work.pounce", "work"] {
        files::save(&Disk, &versions[0], &folder.path().join(target)).unwrap();
        // The delay homes in on the moment at which the new project takes the place of the old.
        let (mut now, mut delay, mut outcomes) = (0, 0.01, [0, 0]);
        for _ in 0..100 {
            let source = format!("{}.pounce", versions[1 - now].name);
            let mut saver = Command::new(env!("CARGO_BIN_EXE_pounce"))
                .current_dir(folder.path())
                .args(["convert", "--force", &source, target])
                .spawn()
                .unwrap();
            std::thread::sleep(std::time::Duration::from_secs_f64(delay * (0.7 + 0.6 * random.f64())));
            saver.kill().and_then(|()| saver.wait()).unwrap();
            let opened = files::open(&Disk, &folder.path().join(target)).unwrap();
            let found = versions.iter().position(|version| *version == opened.value).expect("a mixture of the two");
            let is_new = std::mem::replace(&mut now, found) != found;
            outcomes[usize::from(is_new)] = outcomes[usize::from(is_new)] + 1;
            delay = f64::min(delay * if is_new { 0.85 } else { 1.15 }, 2.0);
        }
        assert!(outcomes.iter().all(|count| *count > 0), "{outcomes:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_the_old_project_stays() {
    let folder = folder_of(&[("small.blocks", "show")]);
    for target in ["work.pounce", "work"] {
        assert_eq!(pounce(folder.path(), &format!("convert small.blocks {target}"), &[]).0, 0);
        let command = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" convert --force platformer {target}");
        let output = Command::new("sh")
            .current_dir(folder.path())
            .args(["-c", &command, env!("CARGO_BIN_EXE_pounce")])
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("the disk is full")
        );
        assert_eq!(files::open(&Disk, &folder.path().join(target)).unwrap().value.name, "small");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_menu_entry_starts_this_program() {
    let folder = folder_of(&[]);
    let home = folder.path().to_str().unwrap();
    assert_eq!(pounce(folder.path(), "add-to-menu", &[("XDG_DATA_HOME", home), ("HOME", home)]).0, 0);
    let entry = std::fs::read_to_string(folder.path().join("applications/pounce.desktop")).unwrap();
    let program = std::fs::canonicalize(env!("CARGO_BIN_EXE_pounce")).unwrap();
    assert!(entry.contains(&format!("Exec={program:?} %f")), "{entry}");
    assert!(folder.path().join("icons/hicolor/scalable/apps/pounce.svg").is_file());
}

#[test]
fn convert_replaces_nothing_unless_forced_and_writes_only_its_own_formats() {
    let folder =
        folder_of(&[("old.blocks", "when flag clicked\nsay [old]"), ("new.blocks", "when flag clicked\nsay [new]")]);
    let run = |arguments: &str| pounce(folder.path(), arguments, &[]);
    for target in ["game", "game.v2", "game.pounce", "game.sb3"] {
        assert_eq!(run(&format!("convert old.blocks {target}")).0, 0);
        let (code, _, error) = run(&format!("convert new.blocks {target}"));
        assert!(code == 1 && error.contains(target) && error.contains("--force"), "{error}");
        assert_eq!(run(&format!("run {target} --headless")).1, "Sprite1: old\n");
        assert_eq!(run(&format!("convert new.blocks {target} --force")).0, 0);
        assert_eq!(run(&format!("run {target} --headless")).1, "Sprite1: new\n");
    }
    for target in ["game.exe", "game.ZIP", "game.tmx"] {
        let (code, _, error) = run(&format!("convert old.blocks {target} --force"));
        assert!(code == 1 && error.contains("cannot write") && !folder.path().join(target).exists(), "{error}");
    }
}

#[test]
fn each_project_that_convert_makes_has_its_own_id_and_a_copy_keeps_it() {
    let folder = folder_of(&[("game.blocks", "show"), ("typed/project.toml", "format = 1\nname = 'Game'")]);
    let id = |conversion: &str| {
        assert_eq!(pounce(folder.path(), &format!("convert {conversion}"), &[]).0, 0);
        files::open(&Disk, &folder.path().join(conversion.split(' ').nth(1).unwrap())).unwrap().value.id
    };
    let ids = ["game.blocks a", "game.blocks b", "runner c", "runner d"].map(id);
    assert_eq!(ids.iter().collect::<std::collections::HashSet<_>>().len(), 4);
    assert_eq!((id("a a.pounce"), id("typed typed.pounce")), (ids[0].clone(), String::new()));
}

#[test]
fn errors_help_and_marks_come_in_the_users_language_and_json_stays_the_same() {
    let folder = folder_of(&[("class/小明.blocks", "say [hi]"), ("odd.blocks", "moove (1) steps")]);
    let in_chinese = |arguments: &str| pounce(folder.path(), arguments, &[("POUNCE_LANGUAGE", "zh_CN")]);
    assert_eq!(in_chinese("run lost.sb3"), (1, String::new(), "pounce: lost.sb3：找不到这个文件或文件夹\n".into()));
    let (code, _, error) = in_chinese("run odd.blocks --frame 3");
    assert!(code == 2 && error.contains("这里不能写 `--frame`") && error.contains("--frames"), "{error}");
    let help = in_chinese("run --help").1;
    assert!(help.contains("用法：") && help.contains("随机数的种子") && !help.contains("Options"), "{help}");
    assert!(in_chinese("run odd.blocks --headless").2.starts_with("警告：odd.blocks：第 1 行：未知积木"));
    assert!(in_chinese("run odd.blocks --headless --json").1.contains("line 1: unknown block"));
    assert!(in_chinese("check lesson-1 class --csv marks.csv").1.contains("小明：通过 0 项"));
    let sheet = std::fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    assert!(sheet.starts_with("\u{feff}\"学生\",\"通过项数\"") && sheet.contains("未通过"), "{sheet}");
}
