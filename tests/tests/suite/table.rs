//! The block table, and what is made from it.

use std::collections::HashSet;

use pounce_blocks::text::{Scope, read, write_blocks};
use pounce_blocks::{Block, Category, Op, Project};

#[test]
fn every_block_has_an_id_of_its_own_and_an_example_that_uses_it() {
    let (project, mut ids) = (Project::new(""), HashSet::new());
    for &op in Op::ALL {
        assert!(ids.insert(op.spec().id) && op.spec().slots.len() <= 4 && !op.spec().help.is_empty(), "{op:?}");
        let (parsed, mut is_used) = (read(op.example(), Scope::new(&project, 0)).unwrap(), false);
        parsed.scripts[0].walk(&mut |block| is_used |= block.op() == Some(op));
        assert!(is_used && parsed.warnings.is_empty(), "{op:?}: {:?}", parsed.warnings);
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
            let note = if op.spec().in_palette || op.is_name() { "" } else { " Only in old files." };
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
