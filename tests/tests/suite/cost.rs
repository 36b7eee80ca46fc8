//! The cost model's counts and advice.

use pounce_blocks::Project;
use pounce_tests::{project, project_of, start, tick};
use pounce_vm::{Cost, Vm, advise};

fn measured(project: &Project, ticks: u64) -> Vm {
    let mut vm = start(project);
    vm.set_measuring(true);
    tick(&mut vm, ticks);
    vm
}

/// One steady tick in which the stage sends `sent` messages to a sprite and its 50 clones.
fn one_tick(sent: u32, scripts: &str) -> Cost {
    let stage = format!(
        "when flag clicked\nforever\nburst\nwait (0) seconds\nend\n\ndefine burst :: warp\nrepeat ({sent})\nbroadcast [ping v]\nend"
    );
    let sprite = format!(
        "when flag clicked\nfill\n\ndefine fill :: warp\nrepeat (50)\ncreate clone of (myself v)\nend\n\n{scripts}"
    );
    let manifest = "format = 1\n[stage]\nscripts = 's.blocks'\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'";
    let mut vm = measured(&project_of(&[("project.toml", manifest), ("s.blocks", &stage), ("a.blocks", &sprite)]), 4);
    let before = vm.cost();
    tick(&mut vm, 1);
    vm.cost() - before
}

const RECEIVER: &str = "when I receive [ping v]\nchange [n v] by (1)\n\n";

#[test]
fn searches_are_quadratic_in_receivers_and_each_repeat_pays_again() {
    let scripts = RECEIVER.repeat(2) + "when I receive [other v]\n\nwhen I start as a clone\nwait (1000) seconds";
    let (traffic, receivers, running) = (one_tick(8, &scripts).traffic, 102, 51);
    let first = receivers * running + receivers * (receivers - 1) / 2;
    assert_eq!([traffic.broadcasts, traffic.targets_scanned, traffic.hats_compared], [8, 8 * 52, 8 * 51 * 3]);
    assert_eq!([traffic.threads_started, traffic.threads_restarted], [receivers, 7 * receivers]);
    assert_eq!([traffic.scanned_on_start, traffic.scanned_on_restart], [first, 7 * (first + receivers)]);
}

#[test]
fn two_hundred_other_scripts_cost_nothing() {
    assert_eq!(
        one_tick(3, RECEIVER),
        one_tick(3, &(RECEIVER.to_owned() + &"when [space v] key pressed\nshow\n\n".repeat(200)))
    );
}

#[test]
fn only_the_blocks_that_run_are_counted() {
    let text = "when flag clicked\npen down\nrepeat (3)\nif <(1) = (2)> then\nhide\nend\nmove (1) steps\nend\ncreate clone of (myself v)\nwait (1000) seconds\nshow";
    let cost = measured(&project(text), 10).cost();
    assert_eq!([cost.blocks, cost.reporters, cost.clones, cost.pen_strokes, cost.ticks], [4 + 3 * 3, 3, 1, 4, 10]);
}

#[test]
fn a_choice_is_counted_once_whichever_arm_runs() {
    let text = "when flag clicked\ndown (5)\n\ndefine down (n) :: warp\nif <(n) < (1)> then\nelse\ndown ((n) - (1))\nend\nshow";
    let cost = measured(&project(text), 2).cost();
    // Six calls, each with a choice and a `show`. A test has two reporters, and so has each inner call.
    assert_eq!([cost.blocks, cost.reporters], [6 * 3, 6 * 2 + 5 * 2]);
}

#[test]
fn the_storm_models_over_33_ms_and_ten_times_its_cure_and_measuring_changes_nothing() {
    let [storm, cured] = ["storm", "storm-cured"].map(|name| {
        let project = pounce_projects::open(name).unwrap().unwrap().value;
        let (vm, mut plain) = (measured(&project, 100), start(&project));
        tick(&mut plain, 100);
        assert_eq!(vm.state_hash(), plain.state_hash());
        vm
    });
    let per_tick = |vm: &Vm| vm.cost().per_tick(vm.cost().scratch_ms());
    assert!(per_tick(&storm) > 33.0 && per_tick(&storm) > 10.0 * per_tick(&cured));
    let (worst, heat) = (&storm.message_costs()[0], storm.heat());
    assert!(
        worst.name == "swim"
            && heat[&worst.senders[0].block] > 0.5 * storm.cost().scratch_ms()
            && heat[&worst.receivers[0].1] > 0.0
    );
    assert!(pounce_ui::say(&advise(&storm)[0].problem).contains("reaches 200 scripts") && advise(&cured).is_empty());
}

#[test]
fn advice_is_given_only_where_it_applies() {
    let cases = [
        ("every tick\nbroadcast [go v]\n\nwhen I receive [go v]\nwait (1) seconds\nshow", Some("cut off")),
        ("every tick\nbroadcast [go v]\nbroadcast [go v]\n\nwhen I receive [go v]\nshow", Some("ran only once")),
        ("every tick\nbroadcast [go v]\n\nwhen I receive [go v]\nshow", None),
        ("every tick\nif <(y position) = (-100)> then\nshow\nend", Some("exactly equal")),
        ("every tick\nif <(y position) < (-100)> then\nshow\nend", None),
        (
            "when flag clicked\nmake a pool of (1) [Cub v] when empty [skip v]\nrepeat (3)\nspawn [Cub v] at x: (0) y: (0) direction: (0)\nend",
            Some("is empty"),
        ),
    ];
    for (text, wanted) in cases {
        let advice = advise(&measured(&project(text), 10));
        assert!(
            advice.len() == usize::from(wanted.is_some())
                && advice.iter().zip(wanted).all(|(advice, words)| pounce_ui::say(&advice.problem).contains(words)),
            "{text}: {advice:?}"
        );
    }
}

#[test]
fn sensing_stamps_and_searches_are_charged_to_their_scripts() {
    let text = "when flag clicked\nforever\nlook\nend\n\ndefine look :: warp\nrepeat (40)\nstamp\nif <touching color [#00ff00]?> then\nend\nend\n\nwhen flag clicked\nadd [a] to [l v]\nadd [b] to [l v]\nforever\nset [n v] to (item # of [b] in [l v])\nend";
    let vm = measured(&project(text), 10);
    let (cost, costliest) = (vm.cost(), vm.script_costs()[0]);
    assert_eq!(
        [cost.search.color_tests, cost.search.pen_reads, cost.stamps, cost.search.items_searched],
        [400, 400, 400, 20]
    );
    assert!(cost.per_tick(cost.scratch_ms()) > 33.0 && costliest.scratch_ms > 0.9 * cost.scratch_ms());
    assert_eq!(
        vm.project().targets[1].find(costliest.costliest_block).unwrap().op(),
        Some(pounce_blocks::Op::TouchingColor)
    );
}

#[test]
fn one_broadcast_a_tick_is_not_scolded_however_many_hear_it() {
    let crowd = "when flag clicked\nfill\nforever\nbroadcast [tick v]\nturn right (1) degrees\nend\n\ndefine fill :: warp\nrepeat (200)\ncreate clone of (myself v)\nend\n\nwhen I receive [tick v]\nmove (1) steps";
    assert_eq!(advise(&measured(&project(crowd), 20)), []);
}
