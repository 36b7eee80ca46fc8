//! Random use of the whole editor, with a game running.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use fastrand::Rng;
use pounce_blocks::Project;

use crate::driver::Driver;

/// These lead outside the test's own folder, or away from the project.
const EXITS: [&str; 8] =
    ["Browse…", "Don't save", "For teachers", "See inside", "浏览…", "不保存", "教师专区", "进去看看"];

/// One action, with as few frames as a very quick hand would leave.
fn act(child: &mut Driver, random: &mut Rng) {
    let [from, to] = [0; 2].map(|_| {
        child
            .any_words(random)
            .filter(|_| random.u8(0..3) > 0)
            .unwrap_or(pos2(random.f32() * 1366.0, 50.0 + random.f32() * 718.0))
    });
    let button = |pos: Pos2, button, pressed| {
        vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]
    };
    let key = |modifiers, key| {
        [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).to_vec()
    };
    let plain = [Key::Enter, Key::Delete, Key::Escape, Key::ArrowDown, Key::ArrowRight, Key::ArrowUp];
    let commands =
        [Key::Z, Key::Z, Key::Y, Key::Enter, Key::K, Key::F, Key::Num1, Key::Num1, Key::Num2, Key::Num3, Key::Num4];
    let frames = match random.u8(0..20) {
        _ if EXITS.iter().any(|words| child.sees(words)) => {
            vec![key(Modifiers::NONE, Key::Escape)]
        }
        0..8 => vec![button(from, PointerButton::Primary, true), button(from, PointerButton::Primary, false)],
        8..12 => vec![
            button(from, PointerButton::Primary, true),
            vec![Event::PointerMoved(from.lerp(to, 0.5))],
            button(to, PointerButton::Primary, false),
        ],
        12 => vec![button(from, PointerButton::Secondary, true), button(from, PointerButton::Secondary, false)],
        13 => vec![vec![Event::Text(random.choice(["5", "40", "猫", "a b", "x"]).unwrap().into())]],
        14 => vec![vec![Event::Paste(random.choice(["移动 (5) 步", "[[1, 0], [0, 2]]"]).unwrap().into())]],
        15..17 => vec![key(Modifiers::NONE, random.choice(plain).unwrap())],
        _ => vec![key(Modifiers::COMMAND, random.choice(commands).unwrap())],
    };
    frames.into_iter().for_each(|events| child.frame(events));
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("POUNCE_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

fn playing() -> Driver {
    let mut child = Driver::on_gallery();
    child.press_all(&["New platformer", "Inspect", "Go"]);
    child
}

fn assert_reopens(child: &Driver) {
    let (project, path) = (child.editor.project(), child.folder.path().join("result.pounce"));
    pounce_tests::save(project, &path).unwrap();
    let essence = |project: &Project| {
        let sprites = project.targets.iter().map(|sprite| {
            let costumes: Vec<_> = sprite
                .costumes
                .iter()
                .map(|costume| (costume.name.clone(), costume.asset.bytes.clone(), costume.center))
                .collect();
            let sounds: Vec<_> =
                sprite.sounds.iter().map(|sound| (sound.name.clone(), sound.asset.bytes.clone())).collect();
            (sprite.name.clone(), sprite.scripts.clone(), sprite.variables.clone(), costumes, sounds)
        });
        (
            sprites.collect::<Vec<_>>(),
            project.levels.iter().map(|level| (level.name.clone(), level.numbers())).collect::<Vec<_>>(),
        )
    };
    let ((sprites, levels), (reopened, reopened_levels)) =
        (essence(project), essence(&pounce_tests::open(&path).unwrap().value));
    assert_eq!((sprites.len(), levels), (reopened.len(), reopened_levels));
    for (sprite, reopened) in sprites.iter().zip(&reopened) {
        sprite.1.iter().zip(&reopened.1).for_each(|(script, reopened)| assert_eq!(script, reopened));
        assert_eq!(sprite, reopened);
    }
}

#[test]
fn any_sequence_of_edits_reopens_and_undoes_to_the_start() {
    for seed in seeds(8) {
        let (mut child, mut random) = (playing(), Rng::with_seed(seed));
        let first = child.editor.project().clone();
        for _ in 0..5 {
            (0..100).for_each(|_| act(&mut child, &mut random));
            assert_reopens(&child);
        }
        assert!(!child.editor.project().same_as(&first));
        (0..3).for_each(|_| child.key(Modifiers::NONE, Key::Escape));
        let undo =
            Event::Key { key: Key::Z, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
        (0..200).for_each(|_| child.frame(vec![undo.clone()]));
        assert!(child.editor.project().same_as(&first), "seed {seed}");
    }
}

/// A seed that passes on one machine must pass on every other, so no clock or thread may steer the editor.
#[test]
fn a_seed_shows_the_same_words_every_time() {
    for seed in seeds(2) {
        let [mut first, mut second] = [0; 2].map(|_| (playing(), Rng::with_seed(seed)));
        for action in 0..500 {
            let [one, other] = [&mut first, &mut second].map(|(child, random)| {
                act(child, random);
                let folder = child.folder.path().file_name().unwrap().to_str().unwrap();
                child.shown().map(|words| words.replace(folder, "")).collect::<Vec<_>>()
            });
            assert_eq!(one, other, "seed {seed}, action {action}");
        }
    }
}

/// `POUNCE_ACTIONS=100000` is the full run, which takes minutes.
#[test]
fn a_long_run_of_random_actions_keeps_memory_flat() {
    let actions = std::env::var("POUNCE_ACTIONS").map_or(2500, |actions| actions.parse().unwrap());
    // The second editor finds the tables that are made once in place, so all that it leaves behind is a leak.
    let [_, leaked] = [actions; 2].map(|actions: i64| {
        allocation_counter::measure(|| play_within_memory(&mut Rng::with_seed(8), actions)).bytes_current
    });
    assert!(leaked < 100_000, "{leaked} bytes outlived the editor");
}

/// Undo and rewinding keep more as the actions go on, up to their limits.
fn play_within_memory(random: &mut Rng, actions: i64) {
    let (mut child, mut held) = (playing(), 0);
    for tenth in 1..=10 {
        held += allocation_counter::measure(|| (0..actions / 10).for_each(|_| act(&mut child, random))).bytes_current;
        assert_reopens(&child);
        let done = actions / 10 * tenth;
        println!("{held} bytes after {done} actions");
        assert!(held < ((14 << 20) + done * 5000).min(200 << 20), "{held} bytes after {done} actions");
    }
}

/// This finds what a search of the source cannot: phrases that are put together, or that miss their translation.
#[test]
fn no_english_is_met_on_a_wander_in_chinese() {
    // The last are values, which scripts can compare, and so are the same in every language.
    let allowed =
        "Pounce Scratch English Tiled Ctrl Shift Esc Enter Tab sprite asin acos atan true false empty Infinity";
    // The wander types these letters, into the middle of any word.
    let untyped = |text: &str| text.replace(['a', 'b', 'x'], "");
    let allowed = untyped(allowed);
    let mut english = std::collections::BTreeSet::new();
    for seed in seeds(4) {
        let (mut child, mut random) = (Driver::on_gallery(), Rng::with_seed(seed));
        child.press_all(&["简体中文", "新作品", "运行"]);
        for _ in 0..700 {
            act(&mut child, &mut random);
            let is_english = |word: &str| {
                word.matches(|c: char| c.is_lowercase() && c != 'x').count() > 3 && !allowed.contains(&untyped(word))
            };
            let has_english = |shown: &&str| {
                !shown.contains(['/', '#']) && shown.split(|c: char| !c.is_ascii_alphabetic()).any(is_english)
            };
            english.extend(child.shown().filter(has_english).map(str::to_owned));
        }
    }
    assert!(english.is_empty(), "{english:#?}");
}
