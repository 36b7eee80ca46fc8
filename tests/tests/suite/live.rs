//! Edits that reach a running project, and programs that run away.

use pounce_blocks::{Block, BlockId, NameKind, Op, Place, Project, Sprite};
use pounce_tests::{number, project, said, start, tick};
use pounce_vm::{Budget, Progress};

fn first(project: &Project, op: Op) -> BlockId {
    let mut found = None;
    project.targets[1].walk(&mut |block| found = found.or((block.op() == Some(op)).then_some(block.id)));
    found.unwrap()
}

#[test]
fn a_thread_keeps_its_count_and_arguments_across_an_edit() {
    let mut project =
        project("when flag clicked\nwalk [home]\n\ndefine walk (place)\nrepeat (10)\nmove (1) steps\nend\nsay (place)");
    let mut vm = start(&project);
    tick(&mut vm, 4);
    let (step, repeat) = (first(&project, Op::Move), first(&project, Op::Repeat));
    project.target_mut(1).edit(step, |block| block.slots[0].text = "10".into());
    let (definition, body) = (project.targets[1].scripts[1].id(), project.target_mut(1).take(repeat, false));
    let mut outer = Block::new(Op::Repeat);
    outer.bodies[0] = body;
    project.target_mut(1).put(vec![outer], Place::After(definition), [0, 0]);
    vm.update(&project);
    tick(&mut vm, 30);
    assert_eq!((vm.targets()[1].x, said(&vm)), (4.0 + 60.0, vec!["home"]));
}

#[test]
fn a_thread_whose_block_is_deleted_goes_on_with_its_loop() {
    let mut project = project("when flag clicked\nforever\nmove (1) steps\nwait (100) seconds\nend");
    let mut vm = start(&project);
    tick(&mut vm, 5);
    let wait = first(&project, Op::Wait);
    project.target_mut(1).take(wait, true);
    vm.update(&project);
    tick(&mut vm, 5);
    assert_eq!(vm.targets()[1].x, 6.0);
}

#[test]
fn variables_and_clones_outlive_renaming_and_new_sprites() {
    let mut project = project("when flag clicked\ncreate clone of [myself v]\n\nevery tick\nchange [n v] by (1)");
    let mut vm = start(&project);
    tick(&mut vm, 3);
    project.rename(0, NameKind::Variable, "n", "total");
    project.add_sprite(Sprite::new("Friend"));
    project.rename_sprite(1, "Kit");
    vm.update(&project);
    tick(&mut vm, 1);
    assert_eq!((number(&vm, "total"), vm.world().copies()), (7.0, 1));
    project.delete_sprite(2);
    vm.update(&project);
    assert_eq!((number(&vm, "total"), vm.is_running()), (7.0, false));
}

#[test]
fn an_endless_loop_hands_control_back_and_can_be_stopped() {
    for scripts in [
        "when flag clicked\nspin\n\ndefine spin :: warp\nforever\nchange [n v] by (1)\nend",
        "every tick\nrepeat until <>\nchange [n v] by (1)\nend",
    ] {
        let mut vm = start(&project(scripts));
        assert_eq!(vm.tick(&[], Budget { slice: 1000, ..Budget::for_rate(60) }), Progress::Paused);
        assert!((1.0..1000.0).contains(&number(&vm, "n")));
        vm.stop();
        assert!(!vm.is_running() && !vm.is_mid_tick());
    }
}

#[test]
fn a_loop_that_changes_nothing_ends_its_tick_early() {
    let mut vm = start(&project(
        "when flag clicked\nforever\nif <key [a v] pressed?> then\nmove (1) steps\nend\nset [n v] to (5)\nend",
    ));
    assert_eq!(vm.tick(&[], Budget { slice: 500, ..Budget::for_rate(60) }), Progress::Done);
}

#[test]
fn texts_survive_collection_while_they_are_built_from_both_ends() {
    let scripts = "when flag clicked\nbuild\nsay (length of (text))\nsay (item (3) of [kept v])\nsay (letter (1) of (text))\n
        define build :: warp\nset [text v] to []\nrepeat (150000)\nchange [n v] by (1)\nset [text v] to (join ((n) mod (7)) (join (text) [-]))\nif <(n) < (5)> then\nadd (text) to [kept v]\nend\nend";
    assert_eq!(said(&pounce_tests::play(&project(scripts), "", 50).0), ["300000", "321---", "4"]);
}
