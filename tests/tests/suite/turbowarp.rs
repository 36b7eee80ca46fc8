//! Files that TurboWarp saved run with their settings, and what is not run comes back untouched.

use std::io::{Cursor, Write};

use pounce_blocks::Project;
use pounce_tests::{play, said};
use serde_json::{Value, json};

use crate::export::entry;

const SETTINGS: &str =
    r#"{"framerate":60,"hq":true,"width":640,"runtimeOptions":{"fencing":false,"maxClones":Infinity}}"#;

/// Its sprite says what a custom reporter gives, and has a block of an unknown extension.
fn saved_by_turbowarp() -> Project {
    let mutation = json!({"tagName": "mutation", "proccode": "seven", "argumentids": "[]", "warp": "true"});
    let mut call = mutation.clone();
    call["return"] = "1".into();
    let blocks = json!({
        "flag": {"opcode": "event_whenflagclicked", "topLevel": true, "next": "say"},
        "say": {"opcode": "looks_say", "inputs": {"MESSAGE": [3, "call", [10, ""]]}},
        "call": {"opcode": "procedures_call", "mutation": call},
        "define": {"opcode": "procedures_definition", "topLevel": true, "next": "return", "inputs": {"custom_block": [1, "name"]}},
        "name": {"opcode": "procedures_prototype", "shadow": true, "mutation": mutation},
        "return": {"opcode": "procedures_return", "inputs": {"VALUE": [1, [10, "7"]]}},
        "other": {"opcode": "cursor_hide", "topLevel": true},
    });
    let json = json!({
        "targets": [
            {"isStage": true, "name": "Stage", "comments": {"c": {"text": format!("Mine\n{SETTINGS} // _twconfig_")}}},
            {"isStage": false, "name": "A", "blocks": blocks, "extensionStorage": {"cursor": 2}},
        ],
        "extensions": ["cursor"],
        "extensionURLs": {"cursor": "https://example.org/cursor.js"},
    });
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("project.json", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(json.to_string().as_bytes()).unwrap();
    pounce_blocks::open_archive(archive.finish().unwrap().into_inner(), "a").unwrap().value
}

#[test]
fn its_settings_and_custom_reporters_run() {
    let project = saved_by_turbowarp();
    let settings = project.settings;
    assert_eq!((settings.tick_rate, settings.width, settings.height, settings.fence), (60, 640, 360, false));
    assert!(settings.actor_limit > 300);
    assert_eq!(said(&play(&project, "", 3).0), ["7"]);
}

#[test]
fn everything_survives_saving_and_exporting_with_a_changed_setting() {
    let saved = pounce_blocks::to_archive(&saved_by_turbowarp()).unwrap();
    let mut project = pounce_blocks::open_archive(saved, "a").unwrap().value;
    project.settings.tick_rate = 50;
    let export = pounce_editor::for_scratch(&project).unwrap().bytes;
    let json: Value = serde_json::from_slice(&entry(&export, "project.json")).unwrap();
    assert_eq!(json["extensionURLs"]["cursor"], "https://example.org/cursor.js");
    assert_eq!(json["targets"][1]["extensionStorage"]["cursor"], 2);
    let text = json.to_string();
    assert!(text.contains("cursor_hide") && text.contains(r#""return":"1""#) && text.contains(r#"\"hq\":true"#));
    let back = pounce_blocks::open_archive(export, "a").unwrap().value;
    assert_eq!((back.settings, said(&play(&back, "", 3).0)), (project.settings, vec!["7"]));
}
