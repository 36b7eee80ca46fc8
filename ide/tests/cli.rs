//! The command line, as its users run it.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The exit code, standard output and standard error of a run with no display.
fn pounce(folder: &Path, arguments: &str, variables: &[(&str, &str)]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pounce"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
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
        pounce_blocks::replace_file(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder
}

#[test]
fn a_headless_run_reports_the_same_state_in_every_format() {
    let scripts = "when [a v] key pressed\nset [far v] to ((1) / (0))\nset [n v] to (3)\nadd [a] to [log v]\nmove (5) steps\nsay [Hello]";
    let folder = folder_of(&[("hi.blocks", scripts), ("keys.txt", "# a tap\n4 down a\n")]);
    for conversion in ["hi.blocks hi.sb3", "hi.sb3 hi", "hi hi.pounce"] {
        assert_eq!(pounce(folder.path(), &format!("convert {conversion}"), &[]), (0, String::new(), String::new()));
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
        ("platfromer", "The bundled games are platformer"),
        ("empty.pounce", "empty.pounce: the file is empty"),
        ("text.sb3", "text.sb3: this is not a project"),
        ("bare", "bare: this folder has no project.toml"),
        ("typo", "project.toml: line 2:"),
        ("newer", "update Pounce"),
        ("lost", "a.blocks: there is no such file"),
        ("rate", "tick_rate is 0"),
        ("kind", "project.toml: line 4:"),
        ("map", "one.level.toml: row 1, column 3 has '?'"),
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
