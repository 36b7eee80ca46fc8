//! The teaching panels, in a user's verbs: cost, pacing, stepping, rewinding and marking.

use egui::{Event, Key, Modifiers, Rect};
use pounce_player::Session;
use pounce_tests::number;
use pounce_vm::{Options, Replay, Vm};

use crate::driver::{CANVAS, Driver};

fn storm() -> Driver {
    let mut pupil = Driver::on_gallery();
    pupil.editor.show_opened(pounce_projects::open("lesson-6").unwrap().unwrap(), None);
    pupil.wait(2);
    ["Inspect", "Go"].into_iter().for_each(|button| pupil.press(button));
    pupil.wait(40);
    pupil
}

fn ticks_in_a_second(pupil: &mut Driver) -> u64 {
    let before = pupil.editor.vm().frames();
    pupil.wait(60);
    pupil.editor.vm().frames() - before
}

#[test]
fn the_storm_is_seen_felt_and_traced_to_its_block() {
    let mut pupil = storm();
    assert!(pupil.sees("Scratch, modelled") && pupil.sees("Pounce, measured") && !pupil.sees("Looks"));
    pupil.press("Pin as before");
    assert!(pupil.sees("Before: ") && ticks_in_a_second(&mut pupil) == 30);
    pupil.press("Run like Scratch");
    assert!((2..=11).contains(&ticks_in_a_second(&mut pupil)));
    pupil.press("Messages");
    pupil.click(pupil.find("who is near?", Rect::everything_left_of(660.0)));
    assert!(pupil.sees("broadcast who is near?"));
    pupil.press("Advice");
    assert!(pupil.sees("reaches 200 scripts"));
    pupil.click(pupil.find("Actors", Rect::everything_below(490.0)));
    assert!(pupil.sees("Clones and actors") && pupil.sees("Original"));
    pupil.press("Bytecode");
    assert!(pupil.sees("event_broadcast"));
}

#[test]
fn a_game_costs_what_its_export_does_but_a_lesson_what_its_checks_measure() {
    let modelled_ms = |project| {
        let mut pupil = Driver::on_gallery();
        pupil.editor.show_opened(pounce_blocks::Opened { value: project, warnings: Vec::new() }, None);
        pupil.wait(2);
        ["Inspect", "Go"].into_iter().for_each(|button| pupil.press(button));
        pupil.wait(120);
        let figure = pupil.shown().find_map(|words| words.strip_suffix(" ms")?.parse::<f64>().ok());
        (figure, pupil.sees("the game's export"), pupil.sees("this lesson's checks"))
    };
    let mut cured = pounce_projects::open("lesson-6-solution").unwrap().unwrap().value;
    let (ms, is_export, is_checks) = modelled_ms(cured.clone());
    assert!(ms.unwrap() < 3.0 && !is_export && is_checks, "{ms:?}");

    let checks = cured.sprite_named("Checks").unwrap();
    cured.target_mut(checks).scripts.clear();
    let (_, is_export, is_checks) = modelled_ms(cured);
    assert!(is_export && !is_checks);
}

#[test]
fn a_breakpoint_halts_before_its_block_and_steps_go_one_at_a_time() {
    let mut child = Driver::with("every tick\nchange [a v] by (1)\nmove (1) steps\nchange [b v] by (1)");
    let state = |child: &Driver| [number(child.editor.vm(), "a"), child.x(), number(child.editor.vm(), "b")];
    child.right_click(child.find("move", CANVAS));
    ["Add breakpoint", "Go"].into_iter().for_each(|button| child.press(button));
    child.wait(10);
    assert_eq!(state(&child), [1.0, 0.0, 0.0]);
    for (button, wanted) in
        [("Step a block", [1.0, 1.0, 0.0]), ("Step a tick", [1.0, 1.0, 1.0]), ("Carry on", [2.0, 1.0, 1.0])]
    {
        child.press(button);
        assert_eq!(state(&child), wanted, "{button}");
    }
}

#[test]
fn rewinding_forty_seconds_and_replaying_give_the_same_hashes() {
    let project = pounce_projects::open("shooter").unwrap().unwrap().value;
    let (mut session, mut hashes) = (
        Session::new(&pounce_tests::host(), &project, Options { seed: 7, ..Options::default() }),
        std::collections::BTreeMap::new(),
    );
    session.keep_history();
    session.input.replay =
        std::fs::read_to_string(pounce_tests::path("replays/shooter.input")).unwrap().parse().unwrap();
    session.green_flag();
    while session.vm.frames() < 4500 || session.vm.is_mid_tick() {
        session.advance(1.0 / 60.0);
        hashes.extend(
            (session.vm.frames() % 101 == 0 && !session.vm.is_mid_tick())
                .then(|| (session.vm.frames(), session.vm.state_hash())),
        );
    }
    let (span, file, (last, hash)) =
        (session.history().unwrap(), session.play_through().unwrap(), (session.vm.frames(), session.vm.state_hash()));
    assert!(span.end() - span.start() >= 40 * 60);
    for (tick, hash) in hashes.range(span).rev().chain([(&last, &hash)]) {
        session.rewind(*tick);
        assert_eq!((session.vm.frames(), session.vm.state_hash()), (*tick, *hash));
    }
    let mut fresh = Vm::new(&project, Options { seed: 7, ..Options::default() });
    fresh.green_flag();
    file.parse::<Replay>().unwrap().play(&mut fresh, last);
    assert!(file.starts_with("# A Pounce play-through\n# seed 7\n") && fresh.state_hash() == hash);
}

#[test]
fn a_pupil_gets_a_hint_and_a_teacher_gets_a_spreadsheet() {
    let mut user =
        Driver::with("when checking [Goes right]\nwait (2) ticks\nexpect <(x position) > (0)> or hint [Try moving]");
    user.press("Check");
    assert!(user.sees("0 of 1 passed"));
    std::fs::write(user.folder.path().join("小明.blocks"), "when flag clicked\nmove (5) steps").unwrap();
    ["File", "Mark a class…", "Mark this folder"].into_iter().for_each(|button| user.press(button));
    assert!(user.sees("Hand-ins: 1"));
    user.send(Event::PointerGone);
    user.press("Save as a spreadsheet");
    assert!(std::fs::read_to_string(user.folder.path().join("marks.csv")).unwrap().contains("\"小明\",1,1,\"pass\""));
    user.key(Modifiers::NONE, Key::Escape);
    assert!(!user.sees("Hand-ins"));
}
