//! Nothing that people read is left without its Chinese.

use std::collections::BTreeSet;
use std::path::Path;

use pounce_blocks::{Category, Language, Menu, Op, Part, Phrasebook};
use pounce_tests::path;

use crate::driver::Driver;

fn book(name: &str) -> Phrasebook {
    Phrasebook::parse(&std::fs::read_to_string(path(&format!("../ide/text/{name}.zh-CN.toml"))).unwrap()).unwrap()
}

fn has_chinese(text: &str) -> bool {
    text.chars().any(|c| c > '\u{2e80}')
}

/// The ordinary string literals of a source file, each with the code before it on its line.
fn literals(source: &str) -> Vec<(String, String)> {
    let (mut found, mut rest) = (Vec::new(), source);
    while let Some(at) = rest.find(['"', '/', '\'']) {
        let (before, from) = (source[..source.len() - rest.len() + at].rsplit('\n').next().unwrap(), &rest[at..]);
        let hashes = &before[before.trim_end_matches('#').len()..];
        let length = match from.as_bytes() {
            [b'/', b'/', ..] => from.find('\n').unwrap(),
            [b'\'', b'"', b'\'', ..] => 3,
            [b'"', ..] if !hashes.is_empty() => from[1..].find(&format!("\"{hashes}")).unwrap() + 2,
            [b'"', ..] => {
                let is_end = |at: &usize| (at - from[..*at].trim_end_matches('\\').len()).is_multiple_of(2);
                let end = from.match_indices('"').skip(1).map(|(at, _)| at).find(is_end).unwrap() - 1;
                found.push((
                    before.to_owned(),
                    from[1..=end]
                        .replace("\\\"", "\"")
                        .split("\\\n")
                        .enumerate()
                        .map(|(index, line)| if index > 0 { line.trim_start() } else { line })
                        .collect(),
                ));
                end + 2
            }
            _ => 1,
        };
        rest = &from[length..];
    }
    found
}

/// What the source shows to people: labels in the window's code, and sentences anywhere.
fn phrases(place: &Path, has_labels: bool, found: &mut BTreeSet<String>) {
    if place.is_dir() {
        return place.read_dir().unwrap().for_each(|entry| phrases(&entry.unwrap().path(), has_labels, found));
    }
    for (before, text) in literals(&std::fs::read_to_string(place).unwrap()) {
        let words: String = text.split(['{', '}']).step_by(2).collect::<Vec<_>>().join(" ");
        let is_sentence = words
            .split(' ')
            .filter(|word| word.trim_end_matches([',', '.']).chars().all(|c| c.is_ascii_alphabetic()) && word.len() > 1)
            .count()
            >= 3;
        let is_label =
            text.starts_with(|c: char| c.is_ascii_uppercase()) && text.contains(|c: char| c.is_ascii_lowercase());
        let is_asked_for = ["tr(", "tr(&format!(", "note(ui, &format!(", "caption(&mut bar, &format!("]
            .iter()
            .any(|call| before.ends_with(call));
        let is_for_programmers = ["expect(", "assert", "unreachable!", "reason = ", "with(", "unique("]
            .iter()
            .any(|call| before.contains(call));
        if (is_sentence || (has_labels && (is_label || is_asked_for))) && !is_for_programmers {
            found.insert(text);
        }
    }
}

#[test]
fn every_phrase_in_the_source_is_translated() {
    let (mut found, screen, blocks) = (BTreeSet::new(), book("screen"), book("blocks"));
    for place in ["editor", "stage", "ui", "player.rs", "marking", "autosave", "tiled", "export.rs"] {
        phrases(&path("../ide/src").join(place), true, &mut found);
    }
    for place in [
        "vm/src",
        "engine/src",
        "blocks/src/files",
        "blocks/src/sb3",
        "blocks/src/level.rs",
        "blocks/src/level_numbers.rs",
        "blocks/src/project.rs",
        "blocks/src/text/read.rs",
        "blocks/src/text/resolve.rs",
    ] {
        phrases(&path("..").join(place), false, &mut found);
    }
    found.retain(|text| {
        !["Noto Sans", "Source Han", "Hiragino", "WenQuanYi", "Droid Sans"].iter().any(|font| text.starts_with(font))
    });
    assert!(found.len() > 400);
    let missing: Vec<_> = found
        .iter()
        .filter(|text| screen.exact(text).or(blocks.exact(text)).is_none())
        .map(|text| format!("{text:?} = \"\""))
        .collect();
    assert!(missing.is_empty(), "ide/text/screen.zh-CN.toml lacks:\n{}", missing.join("\n"));
    for (english, chinese) in screen.entries() {
        let parts = |text: &str| text.split(['{', '}']).skip(1).step_by(2).map(str::to_owned).collect::<BTreeSet<_>>();
        assert!(!chinese.is_empty() && parts(chinese) == parts(english), "{english}");
    }
}

#[test]
fn every_block_has_a_chinese_wording_and_help() {
    let (blocks, screen, examples) = (book("blocks"), book("screen"), book("examples"));
    for op in Op::ALL.iter().filter(|op| !op.is_name()) {
        let words = |language| {
            op.wording(language)
                .iter()
                .map(|part| if let Part::Words(words) = part { words } else { "" })
                .collect::<String>()
        };
        assert!(
            words(Language::Chinese) != words(Language::English)
                || !words(Language::English).contains(char::is_alphabetic),
            "{op:?}"
        );
        assert!(blocks.exact(op.spec().help).is_some_and(has_chinese), "{op:?}");
        for text in op.example().unwrap_or_default().split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0))
        {
            let is_sentence = text.contains(' ') && !text.ends_with(" v");
            assert!(!is_sentence || examples.exact(text).is_some(), "{text}");
        }
        for slot in &op.spec().slots {
            for (value, english) in
                slot.kind.menu().into_iter().flat_map(Menu::options).filter(|(_, english)| english.len() > 4)
            {
                assert_ne!(slot.kind.menu().unwrap().option_label(value, Language::Chinese).unwrap(), english);
            }
            let is_worded = slot.kind == pounce_blocks::SlotKind::Text
                && slot.default.len() > 1
                && slot.default.contains(char::is_alphabetic);
            assert!(!is_worded || screen.exact(slot.default).is_some(), "{:?}", slot.default);
        }
    }
    assert!(Category::ALL.iter().all(|category| blocks.exact(&category.title()).is_some()));
}

#[test]
fn the_library_games_and_lessons_are_translated() {
    let (library, mut missing) = (book("library"), BTreeSet::new());
    for asset in ["art", "sounds"].into_iter().flat_map(pounce_projects::library).flat_map(|(_, assets)| assets) {
        missing.extend(library.exact(asset.stem()).is_none().then(|| asset.stem().to_owned()));
    }
    let lessons = pounce_projects::lessons().flat_map(|lesson| [format!("{lesson}-solution"), lesson]);
    for name in
        pounce_projects::names().chain(["starter-platformer", "starter-top-down"]).map(str::to_owned).chain(lessons)
    {
        let project = pounce_projects::open(&name).unwrap().unwrap().value;
        let (book, mut shown) = (project.phrases(Language::Chinese).unwrap(), vec![project.about.clone()]);
        for sprite in &project.targets {
            sprite.walk(&mut |block| match block.op() {
                Some(Op::Say | Op::SayFor | Op::Think | Op::ThinkFor | Op::ShowText | Op::WhenChecking)
                    if block.slots[0].block.is_none() =>
                {
                    shown.push(block.slots[0].text.clone())
                }
                Some(Op::Expect) if block.slots[1].block.is_none() => shown.push(block.slots[1].text.clone()),
                _ => {}
            });
        }
        shown.retain(|text| text.matches(char::is_alphabetic).count() > 1 && !has_chinese(&book.translate(text)));
        missing.extend(shown.into_iter().map(|text| format!("{name}: {text}")));
    }
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn the_language_switches_live_and_changes_no_script() {
    let mut driver = Driver::with("when flag clicked\nmove (10) steps");
    let before = driver.scripts();
    driver.press("简体中文");
    assert!(["移动", "运动", "造型", "文件"].iter().all(|words| driver.sees(words)) && !driver.sees("steps"));
    assert_eq!(driver.scripts(), before);
    driver.press("English");
    assert!(driver.sees("steps") && !driver.sees("移动"));
}
