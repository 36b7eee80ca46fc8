//! The bundled games and the first example, played from recorded input.

use pounce_blocks::Project;
use pounce_player::Session;
use pounce_tests::{number, path, play, start};
use pounce_vm::{Budget, Options, Progress};

/// A game, its winning input, and a tick by which it has been won.
pub fn game(name: &str) -> (Project, String, u64) {
    let opened = pounce_projects::open(name).unwrap().unwrap();
    assert_eq!(opened.warnings, []);
    let input = std::fs::read_to_string(path(&format!("replays/{name}.input"))).unwrap();
    let last: u64 = input.lines().filter_map(|line| line.split(' ').next()?.parse().ok()).max().unwrap();
    (opened.value, input, last + 600)
}

#[test]
fn recorded_input_wins_each_game_with_no_warnings() {
    for name in pounce_projects::names() {
        let (project, input, frames) = game(name);
        let (vm, _) = play(&project, &input, frames);
        assert_eq!((number(&vm, "won"), vm.warnings()), (1.0, &[][..]), "{name}");
        assert_eq!(number(&play(&project, "", frames).0, "won"), 0.0, "{name} wins itself");
        assert!(
            pounce_projects::picture(name).is_some() && !project.about.is_empty(),
            "{name} has no card for the gallery"
        );
    }
}

#[test]
fn recorded_input_wins_each_starter_in_both_tiers() {
    for name in ["starter-platformer", "starter-top-down"] {
        let (project, input, frames) = game(name);
        let (vm, mut eager) = (play(&project, &input, frames).0, start(&project));
        eager.set_tier(pounce_vm::Tier::Eager);
        input.parse::<pounce_vm::Replay>().unwrap().play(&mut eager, frames);
        assert_eq!((number(&vm, "won"), vm.warnings(), vm.state_hash()), (1.0, &[][..], eager.state_hash()), "{name}");
    }
}

#[test]
fn the_display_rate_changes_nothing() {
    let (project, input, frames) = game("platformer");
    let headless = play(&project, &input, frames).0.state_hash();
    for rate in [15.0, 60.0, 144.0] {
        let mut session = Session::new(&pounce_tests::host(), &project, Options::default());
        (session.input.replay, session.last_tick) = (input.parse().unwrap(), frames);
        session.green_flag();
        while session.vm.frames() < frames || session.vm.is_mid_tick() {
            session.advance(1.0 / rate);
            assert!(!session.vm.scene(session.share()).items().is_empty());
        }
        assert_eq!((session.vm.state_hash(), number(&session.vm, "won")), (headless, 1.0), "at {rate} frames a second");
    }
}

#[test]
fn a_stall_costs_at_most_a_tenth_of_a_second_of_ticks() {
    let mut session =
        Session::new(&pounce_tests::host(), &pounce_tests::project("every tick\nmove (1) steps"), Options::default());
    session.green_flag();
    session.advance(5.0);
    assert!((1..=7).contains(&session.vm.frames()));
}

#[test]
fn pausing_a_tick_to_keep_the_window_alive_changes_nothing() {
    let (project, input, _) = game("shooter");
    let (mut vm, mut replay, mut pauses) = (start(&project), input.parse::<pounce_vm::Replay>().unwrap(), 0);
    let budget = Budget { slice: 7, ..Budget::for_rate(60) };
    for tick in 1..=1500 {
        let mut progress = vm.tick(&replay.take(tick).collect::<Vec<_>>(), budget);
        while progress == Progress::Paused {
            (progress, pauses) = (vm.resume(budget), pauses + 1);
        }
    }
    assert!(pauses > 1500);
    assert_eq!(vm.state_hash(), play(&project, &input, 1500).0.state_hash());
}

#[test]
fn the_boss_fills_the_screen_with_over_2000_bullets() {
    let (project, input, frames) = game("shooter");
    let (mut vm, mut replay) = (start(&project), input.parse::<pounce_vm::Replay>().unwrap());
    let crowd = |tick| {
        replay.play(&mut vm, tick);
        vm.world().copies()
    };
    assert!((1..frames).map(crowd).max().unwrap() > 2100);
}

#[test]
fn first_steps_collects_three_coins_and_jumps_95() {
    let project = pounce_tests::open(&path("projects/first-steps")).unwrap().value;
    let (vm, _) = play(&project, "1 down right arrow", 300);
    assert_eq!((number(&vm, "score"), vm.targets()[1].x, vm.targets()[1].y), (3.0, 668.0, -125.0));
    let highest =
        (30..80).map(|frames| play(&project, "30 down space", frames).0.targets()[1].y).fold(f64::MIN, f64::max);
    assert_eq!(highest, -125.0 + 95.0);
}

#[test]
fn no_bundled_picture_or_sound_is_stored_twice() {
    let mut folders = vec![path("../projects")];
    let mut stored = std::collections::HashMap::new();
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
            if entry.is_dir() {
                folders.push(entry);
            } else if folder.ends_with("art") || folder.ends_with("sounds") {
                assert_eq!(stored.insert(std::fs::read(&entry).unwrap(), entry.clone()), None, "{entry:?}");
            }
        }
    }
    assert!(stored.len() > 100);
}

#[test]
fn mossbells_hero_is_short_enough_to_read() {
    let project = game("mossbell").0;
    let mut blocks = 0;
    for name in ["Sprig", "Sword"] {
        project.targets[project.sprite_named(name).unwrap()].walk(&mut |_| blocks += 1);
    }
    assert!(blocks < 250, "{blocks}");
}
