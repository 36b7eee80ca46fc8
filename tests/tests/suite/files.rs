//! Scratch files in and out, and files as people really save them.

use std::io::{Read, Write};
use std::path::Path;

use pounce_blocks::{ProblemKind, Project};
use pounce_tests::{open, play, project, said, save};
use serde_json::{Value, json};

pub fn zip(path: &Path, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn scratch_file(path: &Path, sprite: Value) -> pounce_blocks::Opened {
    let stage = json!({"isStage": true, "name": "Stage", "variables": {"g": ["score", 4]}, "broadcasts": {"m": "go"}});
    zip(
        path,
        &[
            ("nested/project.json", json!({"targets": [stage, sprite]}).to_string().as_bytes()),
            ("nested/bad.svg", b"<svg"),
        ],
    );
    open(path).unwrap()
}

#[test]
fn unknown_blocks_comments_and_positions_survive_a_trip_through_text() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let opened = scratch_file(
        &at("in.sb3"),
        json!({
            "name": "Bot",
            "blocks": {
                "hat": {"opcode": "event_whenflagclicked", "next": "speak", "topLevel": true, "x": 12, "y": -34},
                "speak": {"opcode": "robot_speak", "next": "say", "inputs": {"VOICE": [1, "menu"], "WORDS": [3, [12, "score", "g"], [10, "hi"]]}, "fields": {"MOOD": ["glad", null]}},
                "menu": {"opcode": "robot_menu_voices", "shadow": true, "fields": {"voices": ["alto", null]}},
                "say": {"opcode": "looks_say", "next": "hat", "inputs": {"MESSAGE": [3, [12, "old name", "g"], [10, ""]]}},
            },
            "comments": {"c": {"blockId": "speak", "x": 1, "y": 2, "width": 300, "height": 90, "minimized": true, "text": "Two\nlines"}},
        }),
    );
    assert_eq!(opened.warnings, [ProblemKind::UnknownOpcodes { opcodes: "robot_speak".into() }.into()]);
    assert_eq!(said(&play(&opened.value, "", 5).0), ["4"]);
    save(&opened.value, &at("text")).unwrap();
    save(&open(&at("text")).unwrap().value, &at("out.sb3")).unwrap();
    assert_eq!(open(&at("out.sb3")).unwrap().value.targets[1].scripts, opened.value.targets[1].scripts);

    let mut text = String::new();
    zip::ZipArchive::new(std::fs::File::open(at("out.sb3")).unwrap())
        .unwrap()
        .by_name("project.json")
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    let json: Value = serde_json::from_str(&text).unwrap();
    let blocks = &json["targets"][1]["blocks"];
    let speak = blocks.as_object().unwrap().values().find(|block| block["opcode"] == "robot_speak").unwrap();
    assert_eq!(blocks[speak["inputs"]["VOICE"][1].as_str().unwrap()]["fields"]["voices"][0], "alto");
    assert_eq!(
        (&speak["fields"]["MOOD"][0], &speak["inputs"]["WORDS"][2], &json["extensions"]),
        (&json!("glad"), &json!([10, "hi"]), &json!(["robot"]))
    );
}

#[test]
fn missing_and_corrupt_assets_become_placeholders_and_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let opened = scratch_file(
        &folder.path().join("IN.SB3"),
        json!({"name": "Bot", "costumes": [{"name": "lost", "md5ext": "gone.png"}, {"name": "torn", "md5ext": "bad.svg"}]}),
    );
    let (vm, _) = play(&opened.value, "", 1);
    assert!(pounce_ui::say(&opened.warnings[0]).contains("lost") && pounce_tests::warned(&vm)[0].contains("torn"));
    assert!(vm.world().kinds[1].costumes().iter().all(|costume| costume.frame.size().x == 64.0));
}

#[test]
fn scratch_2_and_sprites_are_told_apart_from_projects() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    zip(&path, &[("project.json", br#"{"objName": "Stage"}"#)]);
    assert!(pounce_ui::say(&open(&path).unwrap_err()).contains("Scratch 2 file. To convert it"));
    zip(&path, &[("sprite.json", br#"{"name": "Bot", "x": 5}"#)]);
    assert!(pounce_ui::say(&open(&path).unwrap_err()).contains("one sprite"));
    assert_eq!(pounce_blocks::open_sprite(std::fs::read(&path).unwrap()).unwrap().value.x, 5.0);
}

#[test]
fn export_refuses_engine_blocks_by_name_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let error =
        save(&project("every tick\nmove and slide\nmove (1) steps"), &folder.path().join("out.sb3")).unwrap_err();
    assert!(pounce_ui::say(&error).contains("`every tick`, `move and slide`."), "{error:?}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn every_bundled_game_saves_and_reopens_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    for name in pounce_projects::names() {
        let (game, path): (Project, _) =
            (pounce_projects::open(name).unwrap().unwrap().value, folder.path().join(format!("{name}.pounce")));
        save(&game, &path).unwrap();
        assert!(open(&path).unwrap().value == game, "{name}");
    }
}

#[test]
fn a_misspelt_key_is_named() {
    let files = [
        ("project.toml", "format = 1\rtickrate = 30\r[[level]]\rname = 'a'"),
        ("a.level.toml", "rows = '#'\n[legend]\n'#' = { colour = '#fff' }"),
    ];
    let opened =
        pounce_blocks::open_embedded(|name| Some(files.iter().find(|file| file.0 == name)?.1.as_bytes())).unwrap();
    assert_eq!(
        opened.warnings.iter().map(pounce_ui::say).collect::<Vec<_>>(),
        ["project.toml: the key `tickrate` means nothing here", "a.level.toml: the key `colour` means nothing here"]
    );
}

#[test]
fn unicode_reads_alike_and_other_encodings_are_refused() {
    let text = "when flag clicked\r\nsay [你好]\r\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("我的 作品.BLOCKS");
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(said(&play(&open(&path).unwrap().value, "", 1).0), ["你好"]);
    }
    let unmarked = utf16(u16::to_le_bytes)[2..20].to_vec();
    for bytes in [&b"say [\xc4\xe3\xba\xc3]"[..], b"say [caf\xe9s]", &unmarked] {
        std::fs::write(&path, bytes).unwrap();
        let error = open(&path).unwrap_err();
        assert_eq!(error, ProblemKind::NotUtf8.in_file(&path));
    }
}

#[test]
fn a_project_reads_and_writes_nothing_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    std::fs::create_dir(at("game")).unwrap();
    std::fs::write(at("secret.svg"), "<svg/>").unwrap();
    std::fs::write(at("game/project.toml"), "format = 1\n[stage]\ncostumes = ['../secret.svg']").unwrap();
    let mut opened = open(&at("game")).unwrap();
    assert!(
        pounce_ui::say(&opened.warnings[0]).contains("outside")
            && opened.value.stage().costumes[0].asset.bytes.is_empty()
    );
    opened.value.target_mut(0).costumes[0].asset.bytes = b"changed"[..].into();
    save(&opened.value, &at("game")).unwrap();
    assert_eq!(std::fs::read_to_string(at("secret.svg")).unwrap(), "<svg/>");
}

/// A WAV file with these format fields: its tag, bits per sample, bytes per block, and any extra ones.
fn wav(tag: u16, bits: u16, block: u16, extra: &[u8], data: &[u8]) -> pounce_engine::Sound {
    let format = [
        &tag.to_le_bytes()[..],
        &[1, 0],
        &8000u32.to_le_bytes(),
        &8000u32.to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        extra,
    ]
    .concat();
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    pounce_engine::Sound::new(
        "",
        chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &chunk(b"data", data)].concat()).into(),
    )
}

#[test]
fn sounds_are_read_by_their_headers() {
    assert_eq!(wav(1, 16, 2, &[], &[0; 8000]).seconds(), 0.5);
    assert_eq!(wav(1, 8, 1, &[], &[192; 8000]).decode().unwrap().frames[7999], [0.5; 2]);
    assert_eq!(wav(17, 4, 256, &[2, 0, 0xf9, 1], &[0; 512]).decode().unwrap().frames.len(), 2 * 505);
    assert!(!pounce_engine::Sound::new("", b"not a sound"[..].into()).is_readable());
    assert_eq!(wav(1, 8, 1, &[], &[192; 8000]).problem(), None);
    assert_eq!(wav(1, 8, 1, &[], &vec![0; 48_000 * 1801]).problem(), Some(pounce_engine::MediaProblem::SoundTooLong));
    let is_audible = |samples: pounce_engine::Samples| {
        (0.02..=1.0).contains(&samples.frames.iter().map(|frame| frame[0].abs()).fold(0.0, f32::max))
    };
    assert!(
        (0..21).all(|instrument| is_audible(pounce_engine::note(instrument, 60.0, 0.3)))
            && (0..18).all(|drum| is_audible(pounce_engine::drum(drum)))
    );
}

#[test]
fn an_archive_opens_if_only_its_ending_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let hello = project("when flag clicked\nsay [hello]");
    for name in ["a.pounce", "a.sb3"] {
        save(&hello, &folder.path().join(name)).unwrap();
        let bytes = std::fs::read(folder.path().join(name)).unwrap();
        let index = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        for length in [bytes.len() - 3, bytes.len() - 10, index + 20, index + 2, index] {
            let opened = pounce_blocks::open_archive(bytes[..length].to_vec(), "a").unwrap();
            assert!(opened.warnings.is_empty() && said(&play(&opened.value, "", 2).0) == ["hello"]);
        }
        assert_eq!(
            pounce_blocks::open_archive(bytes[..index - 9].to_vec(), "a").unwrap_err(),
            ProblemKind::ArchiveDamaged.into()
        );
    }
    // A program that writes as it goes puts each entry's sizes after its data.
    let mut streamed = zip::ZipWriter::new_stream(Vec::new());
    streamed.start_file("project.toml", zip::write::SimpleFileOptions::default()).unwrap();
    streamed.write_all(b"format = 1\nname = 'Streamed'").unwrap();
    let bytes = streamed.finish().unwrap().into_inner();
    assert_eq!(pounce_blocks::open_archive(bytes[..bytes.len() - 10].to_vec(), "a").unwrap().value.name, "Streamed");
}

#[test]
fn files_that_were_joined_each_keep_their_byte_order_mark() {
    let joined = project("\u{feff}when flag clicked\nsay [one]\n\n\u{feff}when [a v] key pressed\nsay [two]\n");
    assert_eq!(said(&play(&joined, "1 down b\n\u{feff}2 down a", 3).0), ["one", "two"]);
}

#[test]
fn sprites_share_a_scripts_file_for_as_long_as_their_scripts_are_alike() {
    let sprites: String =
        (0..300).map(|index| format!("[[sprite]]\nname = 's{index}'\nscripts = 's.blocks'\n")).collect();
    let mut many =
        pounce_tests::project_of(&[("project.toml", &format!("format = 1\n{sprites}")), ("s.blocks", "show")]);
    many.target_mut(7).scripts = project("hide").targets[1].scripts.clone();
    let folder = tempfile::tempdir().unwrap();
    save(&many, folder.path()).unwrap();
    let reopened = open(folder.path()).unwrap().value;
    assert!(reopened.targets.iter().zip(&many.targets).all(|(now, was)| now.scripts == was.scripts));
    assert!(folder.path().join("s-2.blocks").exists() && !folder.path().join("s-3.blocks").exists());
}
