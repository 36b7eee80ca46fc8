//! The pictures and sounds that Scratch takes.

use std::sync::Arc;

use pounce_engine::{Art, Sound};
use pounce_tests::{bitmap, open_files, start, tone};

const SQUARE: &str = r#"<rect width="40" height="40" fill="red"/>"#;

fn svg(attributes: &str, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="300" height="60" {attributes}>{body}</svg>"#)
}

/// The width and height of the box around its red pixels.
#[track_caller]
fn red_box(file: impl AsRef<[u8]>) -> [usize; 2] {
    let art = Art::new(&Arc::from(file.as_ref())).checked();
    assert_eq!(art.problem(), None);
    let pixels = art.render_cropped(1.0);
    let is_red = |index: &usize| pixels.pixels()[*index].red() > 127 && pixels.pixels()[*index].blue() < 100;
    let (red, width): (Vec<_>, _) = ((0..pixels.pixels().len()).filter(is_red).collect(), pixels.width() as usize);
    let spread = |places: Vec<usize>| places.iter().max().unwrap() - places.iter().min().unwrap() + 1;
    [spread(red.iter().map(|index| index % width).collect()), spread(red.iter().map(|index| index / width).collect())]
}

/// A JPEG with an EXIF orientation.
pub fn photo(width: u32, height: u32, orientation: u8) -> Vec<u8> {
    let exif = [&b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation], &[0; 6]];
    let jpeg = bitmap(width, height, [255, 0, 0], "jpg");
    [&jpeg[..2], &exif.concat(), &jpeg[2..]].concat()
}

#[test]
fn svgs_that_drawing_programs_spoil_are_drawn() {
    let reserved = r#"xmlns:aaa="http://www.w3.org/XML/1998/namespace" aaa:space="preserve""#;
    for file in [
        svg(r#"xmlns:x="&ns_extend;" xmlns:i="&ns_ai;""#, SQUARE),
        svg(reserved, SQUARE),
        svg("", &SQUARE.replace('<', "<svg:")),
        svg("", &format!("<metadata><a:b>&what; <</metadata>{SQUARE}")),
        svg("", &format!(r#"<g filter="url(#gone)"><g style="fill:red;filter:url('#lost')">{SQUARE}</g></g>"#)),
        format!(r#"<svg width="0" height="0">{SQUARE}</svg>"#),
    ] {
        assert_eq!(red_box(&file), [40, 40], "{file}");
    }
    let line = r#"<g transform="scale(1,0.05)"><path d="M0,400h40" stroke="red" stroke-width="20"/></g>"#;
    assert_eq!(red_box(svg("", line)), [40, 14]);
    let escaped: String = bitmap(4, 4, [255, 0, 0], "png").iter().map(|byte| format!("%{byte:02x}")).collect();
    assert_eq!(
        red_box(svg("", &format!(r#"<image width="40" height="40" href="data:image/jpeg,{escaped}"/>"#))),
        [40, 40]
    );
}

#[test]
fn text_takes_the_room_that_it_has_in_scratch() {
    let text = |attributes: &str, words: &str| {
        red_box(svg("", &format!(r#"<text y="45" fill="red" {attributes}>{words}</text>"#)))
    };
    assert_eq!(text("", "Hello"), text(r#"font-size="16""#, "Hello"));
    let [plain, written, serif] = ["Sans Serif", "Handwriting", "Serif"]
        .map(|font| text(&format!(r#"font-size="40" font-family="{font}""#), "Game over X")[0]);
    assert!(
        (196..=210).contains(&written) && (220..=230).contains(&serif) && (235..=245).contains(&plain),
        "{plain} {written} {serif}"
    );
    let line = r#"<tspan x="0" dy="0">Hello</tspan>"#;
    assert_eq!(text(r#"font-size="40" alignment-baseline="text-before-edge""#, line), text(r#"font-size="40""#, line));
    let pixels =
        |words: &str| Art::new(&svg("", &format!(r#"<text y="45">{words}</text>"#)).as_bytes().into()).render(300, 60);
    assert!(pixels("&#20320;&#22909;") == pixels("你好"));
}

#[test]
fn bitmaps_are_read_by_their_contents_and_photos_stand_upright() {
    for ending in ["png", "jpg", "gif", "bmp", "webp"] {
        assert_eq!(red_box(bitmap(32, 16, [255, 0, 0], ending)), [32, 16], "{ending}");
    }
    assert_eq!([1, 3, 6, 8].map(|turn| red_box(photo(32, 16, turn))), [[32, 16], [32, 16], [16, 32], [16, 32]]);
}

#[test]
fn a_picture_that_is_empty_damaged_or_not_utf_8_is_named() {
    let mut torn = bitmap(32, 32, [1, 2, 3], "png");
    torn[45..50].fill(0);
    let western = [svg("", "<text>caf").strip_suffix("</svg>").unwrap().as_bytes(), b"\xe9</text></svg>"].concat();
    let manifest = b"format = 1\n[stage]\ncostumes = ['empty.png', 'torn.png', 'western.svg']".to_vec();
    let opened = open_files(&[
        ("project.toml", manifest),
        ("empty.png", Vec::new()),
        ("torn.png", torn),
        ("western.svg", western),
    ]);
    let vm = start(&opened.value);
    assert!(pounce_ui::say(&opened.warnings[0]).starts_with("empty.png: the file is empty"));
    assert!(pounce_tests::warned(&vm)[0].starts_with("torn.png: it is damaged"));
    assert!(pounce_tests::warned(&vm)[1].starts_with("western.svg: it is not UTF-8"));
    assert_eq!(vm.world().kinds[0].costumes()[2].frame.size().x, 300.0);
}

#[test]
fn every_kind_of_sound_gives_its_tone_and_its_length() {
    for file in ["tone.mp3", "tone.ogg", "tone.flac", "tone.m4a", "adpcm.wav", "mp3.wav"] {
        let sound = Sound::new("", tone(file).into());
        let samples = sound.decode().unwrap();
        let (rate, decoded) = (samples.rate as usize, samples.frames.len() as f64 / f64::from(samples.rate));
        let middle = &samples.frames[rate / 5..2 * rate / 5];
        let rises = middle.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        let peak = middle.iter().map(|frame| frame[0]).fold(0.0, f32::max);
        assert!((87..=89).contains(&rises) && (0.4..0.6).contains(&peak), "{file}: {rises} waves, up to {peak}");
        // An ADPCM file has the length that Scratch works out, and AAC decodes with its padding.
        let allowed = if matches!(file, "adpcm.wav" | "tone.m4a") { 0.02 } else { 1e-9 };
        assert!(
            (0.5..0.62).contains(&decoded) && (sound.seconds() - decoded).abs() < allowed,
            "{file}: {} {decoded}",
            sound.seconds()
        );
    }
    // Scratch counts 1016 samples to a block of 512 bytes, and one more in all.
    assert_eq!(Sound::new("", tone("adpcm.wav").into()).seconds(), f64::from(11 * 1016 + 1) / 22_050.0);
}

#[test]
fn a_wav_with_wrong_sizes_plays_what_it_has() {
    let whole = pounce_engine::Samples { rate: 8000, frames: vec![[0.5; 2]; 8000] }.to_wav();
    for (at, size) in [(4, 36u32), (40, 0), (40, 1_000_000), (40, u32::MAX)] {
        let mut file = whole.clone();
        file[at..at + 4].copy_from_slice(&size.to_le_bytes());
        let sound = Sound::new("", file.into());
        assert_eq!((sound.problem(), sound.seconds(), sound.decode().unwrap().frames.len()), (None, 1.0, 8000));
    }
}
