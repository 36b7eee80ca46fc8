//! The block table, and what is made from it.

use std::collections::HashSet;

use pounce_blocks::text::{Scope, read, write_blocks};
use pounce_blocks::{Block, Category, Op, Project, Shape, Shelf};
use pounce_vm::RunProblem;

#[test]
fn every_block_has_an_id_of_its_own_and_an_example_that_uses_it() {
    let (project, mut ids) = (Project::new(""), HashSet::new());
    for &op in Op::ALL {
        assert!(ids.insert(op.spec().id) && op.spec().slots.len() <= 5 && !op.spec().help.is_empty(), "{op:?}");
        let (parsed, mut is_used) = (read(op.example(), Scope::new(&project, 0)).unwrap(), false);
        parsed.scripts[0].walk(&mut |block| is_used |= block.op() == Some(op));
        assert!(is_used && parsed.warnings.is_empty(), "{op:?}: {:?}", parsed.warnings);
    }
}

/// What a block does with a menu's option: its warnings, what it reports, and the state that it leaves.
fn outcome(op: Op, slot: usize, option: &str, is_reported: bool) -> String {
    let mut block = Block::new(op);
    block.slots[slot].text = option.into();
    if is_reported {
        let mut join = Block::new(Op::Join);
        join.slots[0].text = option.into();
        join.slots[1].text.clear();
        block.slots[slot].block = Some(join.into());
    }
    if op.spec().shape.is_value() {
        let reporter = std::mem::replace(&mut block, Block::new(Op::Say));
        block.slots[0].block = Some(reporter.into());
    }
    let mut project = pounce_tests::project("when flag clicked\ngo to x: (30) y: (-20)\nset [y v] velocity to (2)");
    std::sync::Arc::make_mut(&mut project.target_mut(1).scripts[0]).blocks.push(block);
    let (vm, _) = pounce_tests::play(&project, "1 down space\n1 down a\n1 mouse 50 60", 3);
    let problems: Vec<_> = vm.warnings().iter().map(|warning| &warning.problem).collect();
    assert!(!problems.iter().any(|problem| matches!(problem, RunProblem::NoSuchChoice { .. })), "{op:?} {option}");
    let (world, key) = (vm.world(), vm.world().kinds[1].original());
    format!("{problems:?} {:?} {} {:?} {:?}", vm.says(), vm.state_hash(), world.look(key).effects, world[key].rare.mix)
}

#[test]
fn a_menus_option_means_the_same_from_a_reporter_as_when_it_stands_in_the_block() {
    for &op in Op::ALL.iter().filter(|op| op.spec().shape != Shape::Hat && !matches!(op, Op::Stop | Op::Maths)) {
        for (slot, spec) in op.spec().slots.iter().enumerate() {
            for (option, _) in spec.kind.menu().into_iter().flat_map(|menu| menu.options()) {
                assert_eq!(outcome(op, slot, option, false), outcome(op, slot, option, true), "{op:?} {option}");
            }
        }
    }
}

fn reference() -> String {
    let project = Project::new("");
    let mut page = String::from(
        "# Blocks\n\nThis page is made from the block table: `POUNCE_UPDATE=1 cargo test --release reference` rewrites it. In the editor,\nright-click a block for its help and an example. [engine.md](engine.md) has the engine's rules in full.\n",
    );
    for category in Category::ALL {
        page += &format!(
            "\n## {}\n\n| Block | What it does | Menus |\n|---|---|---|\n",
            pounce_ui::category_title(category)
        );
        for &op in Op::ALL.iter().filter(|op| op.spec().category == category) {
            let mut block = Block::new(op);
            let spelled = op
                .spec()
                .slots
                .iter()
                .zip(&mut block.slots)
                .filter(|(spec, slot)| spec.kind.menu().is_some() && slot.text.is_empty());
            spelled.for_each(|(_, slot)| slot.text = "name".into());
            let wording = write_blocks(&[block], Scope::new(&project, 0)).trim().replace('\n', " … ");
            let labels = |menu: pounce_blocks::Menu| {
                menu.options()
                    .map(|(_, label)| label)
                    .filter(|label| label.len() > 1 || menu != pounce_blocks::Menu::Key)
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            let menus: Vec<_> = op
                .spec()
                .slots
                .iter()
                .filter_map(|slot| slot.kind.menu())
                .map(labels)
                .filter(|labels| labels.contains(','))
                .collect();
            let note = match op.spec().shelf {
                Shelf::More => " Under More.",
                Shelf::Hidden if !op.is_name() && !op.needs_turbowarp() => " Only in old files.",
                _ => "",
            };
            page += &format!("| `{wording}` | {}{note} | {} |\n", op.spec().help, menus.join("; "));
        }
    }
    page
}

#[test]
fn the_reference_is_up_to_date() {
    let path = pounce_tests::path("../docs/blocks.md");
    if std::env::var_os("POUNCE_UPDATE").is_some() {
        std::fs::write(&path, reference()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == reference(),
        "run POUNCE_UPDATE=1 cargo test --release reference"
    );
}

#[test]
fn variables_and_constants_are_operands() {
    let project =
        pounce_tests::project("when flag clicked\nrepeat until <(n) > (9)>\nchange [n v] by ((n) * (2))\nend");
    let listing = pounce_vm::disassemble(&project);
    let lines: Vec<_> = listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "Cub: when flag clicked",
        "0 jump -> 4 ; repeat until <(n) > (9)>",
        "1 temp1 = multiply (n), 2 ; change [n v] by ((n) * (2))",
        "2 (n) = add (n), temp1",
        "3 turn fuel 6 ; repeat until <(n) > (9)>",
        "4 jump unless less 9, (n) -> 1",
        "5 return",
    ];
    assert_eq!(lines, expected);
}
