//! An export opens in Scratch and looks the same there, or what will differ is told first.

use std::io::Read;

use pounce_blocks::{Project, Settings};
use pounce_editor::for_scratch;
use pounce_tests::{bitmap, open_files, project, start, tone};
use serde_json::Value;

use crate::driver::Driver;

pub fn entry(archive: &[u8], name: &str) -> Vec<u8> {
    let (mut archive, mut bytes) = (zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap(), Vec::new());
    archive.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

fn sprite_in(archive: &[u8]) -> Value {
    serde_json::from_slice::<Value>(&entry(archive, "project.json")).unwrap()["targets"][1].take()
}

fn like_scratch(project: Project) -> Project {
    Project { settings: Settings::SCRATCH, ..project }
}

/// A sprite with these keys, and one file.
fn with_file(keys: &str, file: &[u8]) -> Project {
    let manifest = format!("format = 1\n[[sprite]]\nname = 'A'\n{keys}");
    like_scratch(open_files(&[("project.toml", manifest.as_bytes()), ("a.file", file)]).value)
}

#[test]
fn every_costume_keeps_its_size_and_its_centre_in_a_form_that_scratch_reads() {
    let red = |ending: &str| bitmap(16, 8, [255, 0, 0], ending);
    let circle = |attributes: &str| format!(r#"<svg {attributes}><circle cx="9" cy="9" r="5"/></svg>"#);
    let utf_16 =
        format!("\u{feff}{}", circle("viewBox='0 0 20 20'")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, &str); 10] = [
        (red("png"), ", resolution = 0.25"),
        (red("png"), ", resolution = 0.4, center = [2, 3]"),
        (red("png"), ", resolution = 4"),
        (red("webp"), ", resolution = 2"),
        (crate::media::photo(32, 16, 6), ""),
        (circle("viewBox='-20 -20 40 40'").into(), ""),
        (circle("viewBox='0 0 20 20' width='100' height='100'").into(), ", center = [3, 4]"),
        (circle("width='30' height='50'").into(), ""),
        (circle("width='30' height='50'").into(), ", center = [0, 0]"),
        (utf_16, ""),
    ];
    let frame = |project: &Project| start(project).world().kinds[1].costumes()[0].frame;
    for (file, keys) in cases {
        let project = with_file(&format!("costumes = [{{ file = 'a.file'{keys} }}]"), &file);
        let export = for_scratch(&project).unwrap();
        let costume = &sprite_in(&export.bytes)["costumes"][0];
        assert!(export.differences.is_empty() && costume["rotationCenterX"].is_number());
        assert!([1, 2].contains(&costume["bitmapResolution"].as_u64().unwrap()));
        let picture = entry(&export.bytes, costume["md5ext"].as_str().unwrap());
        match costume["dataFormat"].as_str().unwrap() {
            "png" => assert!(picture.starts_with(b"\x89PNG")),
            other => assert!(other == "svg" && String::from_utf8(picture).unwrap().contains("viewBox=")),
        }
        assert_eq!(frame(&pounce_blocks::open_archive(export.bytes, "a").unwrap().value), frame(&project), "{keys}");
    }
}

#[test]
fn a_drawing_that_scratch_would_spoil_goes_as_a_bitmap_unless_it_came_from_there() {
    let clip = "<clipPath id='c'><rect width='5' height='5'/></clipPath>";
    let cases = [
        ("<defs><path id='p' d='M0 0H9V9Z'/></defs><use href='#p' fill='red'/>".to_owned(), "png"),
        (format!("{clip}<g transform='scale(2)'><path clip-path='url(#c)' d='M0 0H9V9Z'/></g>"), "png"),
        (format!("{clip}<g transform='scale(2)' style='fill:red; clip-path:url(#c)'><path d='M0 0H9V9Z'/></g>"), "png"),
        (format!("{clip}<path clip-path='url(#c)' d='M0 0H9V9Z'/>"), "svg"),
        ("<g transform='scale(2)' clip-path='none'><path d='M0 0H9V9Z'/></g>".to_owned(), "svg"),
    ];
    let frame = |project: &Project| start(project).world().kinds[1].costumes()[0].frame;
    for (shapes, format) in cases {
        let file = format!("<svg viewBox='-10 -5 30 20'>{shapes}</svg>");
        let from_scratch = with_file("costumes = [{ file = 'a.file', center = [3, 4] }]", file.as_bytes());
        let kept = for_scratch(&from_scratch).unwrap();
        assert!(kept.differences.is_empty() && sprite_in(&kept.bytes)["costumes"][0]["dataFormat"] == "svg");

        let own = Project { settings: Settings::default(), ..from_scratch };
        let export = for_scratch(&own).unwrap();
        let is_told = export.differences.iter().any(|told| pounce_ui::say(told).contains("become bitmaps (1 in all)"));
        assert_eq!(sprite_in(&export.bytes)["costumes"][0]["dataFormat"], format, "{shapes}");
        assert_eq!(is_told, format == "png");
        assert_eq!(frame(&pounce_blocks::open_archive(export.bytes, "a").unwrap().value), frame(&own), "{shapes}");
    }
}

#[test]
fn sounds_go_as_wav_or_mp3() {
    for (file, ending, is_copied) in
        [("tone.mp3", "mp3", true), ("adpcm.wav", "wav", true), ("tone.ogg", "wav", false), ("mp3.wav", "wav", false)]
    {
        let archive = for_scratch(&with_file("sounds = ['a.file']", &tone(file))).unwrap().bytes;
        let sound = &sprite_in(&archive)["sounds"][0];
        let bytes = entry(&archive, sound["md5ext"].as_str().unwrap());
        assert_eq!((sound["dataFormat"].as_str(), bytes == tone(file)), (Some(ending), is_copied), "{file}");
        assert!((0.5..0.62).contains(&pounce_engine::Sound::new("", bytes.into()).seconds()));
    }
}

#[test]
fn nothing_that_scratch_refuses_is_written() {
    let twice = for_scratch(&with_file("costumes = ['a.file', 'a.file']", &bitmap(2, 2, [0; 3], "png"))).unwrap();
    assert!(
        sprite_in(&twice.bytes)["costumes"][1]["name"] == "a2"
            && pounce_ui::say(&twice.differences[0]).contains("\"a2\"")
    );

    let long = like_scratch(project(&format!("show // {}", "猫 word ".repeat(3000))));
    let comments = sprite_in(&for_scratch(&long).unwrap().bytes)["comments"].take();
    let texts: Vec<_> =
        comments.as_object().unwrap().values().map(|comment| comment["text"].as_str().unwrap()).collect();
    assert!(texts.iter().all(|text| text.chars().count() <= 8000) && texts.concat() == "猫 word ".repeat(3000).trim());

    let mut named = project("show");
    named.target_mut(1).name = "_stage_".into();
    assert!(pounce_ui::say(&for_scratch(&named).err().unwrap().summary()).contains("_stage_"));
}

#[test]
fn each_difference_is_told_and_only_where_it_matters() {
    let told = |project: Project| {
        for_scratch(&project).unwrap().differences.iter().map(pounce_ui::say).collect::<Vec<_>>().join("\n")
    };
    let busy = || project("move (1) steps\ncreate clone of (myself v)");
    assert_eq!(told(like_scratch(busy())), "");
    assert_eq!(told(Project { settings: Settings { tick_rate: 30, ..Settings::default() }, ..project("show") }), "");
    let wide = told(Project { settings: Settings { width: 640, ..Settings::default() }, ..busy() });
    assert!(
        ["60 ticks", "640 by 360", "on the stage", "100000 clones"].iter().all(|words| wide.contains(words)),
        "{wide}"
    );
    let items = format!("lists = {{ long = [{}] }}", format!("'{}',", "x".repeat(1000)).repeat(5100));
    assert!(told(with_file(&items, b"")).contains("5 MB"));
    let noise = pounce_engine::Samples { rate: 8000, frames: vec![[0.1, 0.2]; 2_600_000] }.to_wav();
    assert!(told(with_file("sounds = ['a.file']", &noise)).contains("10 MB"));
}

#[test]
fn the_editor_refuses_or_tells_before_it_asks_for_a_name() {
    let mut child = Driver::with("every tick\nmove and slide\nsay <touching color [#ff0000]?>");
    child.press_all(&["File", "Export for Scratch…"]);
    assert!(child.sees("cannot be made of Scratch's own") && child.sees("Show me") && !child.sees("Browse…"));
    let mut child = Driver::with("when flag clicked\nsay [hi]");
    child.press_all(&["File", "Export for Scratch…"]);
    assert!(child.sees("60 ticks a second") && !child.sees("Browse…"));
    child.press_all(&["Export anyway", "Export"]);
    assert_eq!(
        pounce_tests::open(&child.folder.path().join("Untitled.sb3")).unwrap().value.targets[1].scripts.len(),
        1
    );
    assert!(child.sees("Unsaved changes"));
}
