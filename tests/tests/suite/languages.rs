//! Nothing that people read is left without its translation.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pounce_blocks::{Category, Language, Menu, Op, Part, Phrasebook, ProblemKind};
use pounce_tests::{chinese, path};

use crate::driver::Driver;

fn book(name: &str) -> Phrasebook {
    Phrasebook::parse(chinese().file(&format!("{name}.toml"))).unwrap()
}

fn has_chinese(text: &str) -> bool {
    text.chars().any(|c| c > '\u{2e80}')
}

fn sources(place: &Path) -> Vec<String> {
    match place.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if place.extension().is_some_and(|ending| ending == "rs") => {
            vec![std::fs::read_to_string(place).unwrap()]
        }
        Err(_) => Vec::new(),
    }
}

fn sources_of(folders: &[&str]) -> Vec<String> {
    folders.iter().flat_map(|folder| sources(&path("..").join(folder))).collect()
}

fn matches(pattern: &str, text: &str) -> BTreeSet<String> {
    regex_lite::Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Each message's id and variables. The file must have no error.
fn messages(language: Language, file: &str) -> BTreeMap<String, BTreeSet<String>> {
    use fluent_syntax::ast::{Entry, Resource};
    let mut messages = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(language.file(file)).unwrap().body {
        let Entry::Message(message) = &entry else { continue };
        let id = message.id.name.to_owned();
        let text = fluent_syntax::serializer::serialize(&Resource { body: vec![entry] });
        assert!(messages.insert(id, matches(r"\$(\w+)", &text)).is_none(), "{text}");
    }
    messages
}

const FILES: [&str; 3] = ["screen.ftl", "problems.ftl", "command-line.ftl"];

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let ids: Vec<_> = FILES.iter().flat_map(|file| messages(Language::ENGLISH, file).into_keys()).collect();
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len(), "an id is in two files");
    for (language, file) in Language::all().flat_map(|language| FILES.map(|file| (language, file))) {
        let [english, own] =
            [Language::ENGLISH, language].map(|language| BTreeSet::from_iter(messages(language, file)));
        assert_eq!(english.symmetric_difference(&own).next(), None, "{language:?} {file}");
    }
}

#[test]
fn every_kind_of_problem_has_a_message_that_shows_its_details() {
    let mut kinds = BTreeMap::new();
    let variant = regex_lite::Regex::new(r"\n    ([A-Z]\w+)( \{[^}]*\})?,").unwrap();
    for source in sources_of(&["blocks/src", "engine/src", "vm/src", "ide"]) {
        for body in matches(r#"(?s)serde\(tag = "id"(.*?)\n\}"#, &source) {
            for found in variant.captures_iter(&body) {
                let id = regex_lite::Regex::new(r"\B([A-Z])").unwrap().replace_all(&found[1], "-$1").to_lowercase();
                let mut fields = matches(r"(\w+): ", &found[0]);
                // `driver-advice` takes it.
                fields.remove("system");
                assert!(kinds.insert(id, fields).is_none(), "two kinds are called {}", &found[1]);
            }
        }
    }
    let mut worded = messages(Language::ENGLISH, "problems.ftl");
    worded.retain(|id, _| !["in-file", "on-line", "driver-advice"].contains(&id.as_str()));
    assert_eq!(BTreeSet::from_iter(kinds).symmetric_difference(&BTreeSet::from_iter(worded)).next(), None);
}

#[test]
fn the_source_holds_no_sentence_and_uses_every_message() {
    let source = sources_of(&["ide/ui/src", "ide/player/src", "ide/editor/src", "ide/desktop/src"]).concat();
    let mut phrases = matches(r#"[( \[]"([A-Z][a-z]+(?: [^"\n]*)?)"[,)\].;]"#, &source);
    phrases.remove("Pounce");
    assert_eq!(phrases, BTreeSet::new());
    let used: BTreeSet<_> =
        matches(r"msg::(\w+)", &source).iter().map(|id| id.to_lowercase().replace('_', "-")).collect();
    let mut unused: Vec<_> =
        [FILES[0], FILES[2]].iter().flat_map(|file| messages(Language::ENGLISH, file).into_keys()).collect();
    unused.retain(|id| !used.contains(id) && !id.starts_with("category-") && id != "language-name");
    assert_eq!(unused, [""; 0]);
}

#[test]
fn a_problem_is_worded_with_its_cause_and_its_place() {
    let cause = ProblemKind::NotTick { text: "a\nb".into() }.into();
    let problem = ProblemKind::Placeholder { cause }.in_file("cub.svg").on_line(3).in_file("game.pounce");
    let english =
        r#"game.pounce: cub.svg: line 3: "a\nb" is not a tick; a line starts with a whole number from 1, so a"#;
    assert!(pounce_ui::say(&problem).starts_with(english), "{}", pounce_ui::say(&problem));
    pounce_ui::speak(chinese(), None);
    assert!(pounce_ui::say(&problem).starts_with(r"game.pounce：cub.svg：第 3 行：“a\nb”不是帧数"));
}

#[test]
fn every_block_has_a_chinese_wording_and_help() {
    let examples = book("examples");
    for op in Op::ALL.iter().filter(|op| !op.is_name()) {
        let words = |language| {
            op.wording(language)
                .iter()
                .map(|part| if let Part::Words(words) = part { words } else { "" })
                .collect::<String>()
        };
        assert!(
            words(chinese()) != words(Language::ENGLISH) || !words(Language::ENGLISH).contains(char::is_alphabetic),
            "{op:?}"
        );
        assert!(has_chinese(op.help(chinese())), "{op:?}");
        for text in op.example().split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0)) {
            let is_sentence = text.trim().contains(' ') && !text.ends_with(" v");
            assert!(!is_sentence || examples.exact(text).is_some(), "{text}");
        }
        for slot in &op.spec().slots {
            for (value, english) in
                slot.kind.menu().into_iter().flat_map(Menu::options).filter(|(_, english)| english.len() > 4)
            {
                assert_ne!(slot.kind.menu().unwrap().option_label(value, chinese()).unwrap(), english);
            }
            let is_worded = slot.kind == pounce_blocks::SlotKind::Text
                && slot.default.len() > 1
                && slot.default.contains(char::is_alphabetic);
            assert!(!is_worded || examples.exact(slot.default).is_some(), "{:?}", slot.default);
        }
    }
    pounce_ui::speak(chinese(), None);
    assert!(Category::ALL.iter().all(|category| has_chinese(&pounce_ui::category_title(*category))));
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
        let (book, mut shown) = (project.phrases(chinese()).unwrap(), vec![project.about.clone()]);
        for sprite in &project.targets {
            sprite.walk(&mut |block| match block.op() {
                Some(
                    Op::Say
                    | Op::SayFor
                    | Op::Think
                    | Op::ThinkFor
                    | Op::ShowText
                    | Op::Talk
                    | Op::Choose
                    | Op::WhenChecking,
                ) if block.slots[0].block.is_none() => shown.push(block.slots[0].text.clone()),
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
