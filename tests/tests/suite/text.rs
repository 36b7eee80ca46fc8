//! Reading scripts as people write them.

use pounce_blocks::Project;
use pounce_blocks::text::{Parsed, Scope, read, write_blocks};
use pounce_tests::{play, project, project_of, said};

fn parse(text: &str) -> Parsed {
    read(text, Scope::new(&Project::new(""), 0)).unwrap()
}

fn tidied(text: &str) -> String {
    let (parsed, project) = (parse(text), project("set [n v] to (0)"));
    assert_eq!(parsed.warnings, []);
    parsed.scripts.iter().map(|script| write_blocks(&script.blocks, Scope::new(&project, 1))).collect()
}

#[test]
fn loose_spelling_markers_and_chinese_read_as_the_same_blocks() {
    let clean = "when flag clicked\nforever\n  if <(n) > <(n) < (3)>> then\n    go to [random position v]\n    turn right (15) degrees\n  end\nend\n";
    for text in [
        clean,
        &clean.replace(' ', "\u{a0}"),
        "When Green Flag Clicked\r\n+ forever\r\n\tif<(n :: variables)><(n)<[3]>>then\r\n- go to (random position v)\r\nturn cw(15)degrees",
        "当 ⚑ 被点击\n重复执行\n如果 <（n） > <(n) < （３）>> 那么\n移到 (随机位置）\nturn ↻ (15) degrees\n结束\nend",
    ] {
        assert_eq!(tidied(text), clean);
    }
}

#[test]
fn an_unknown_line_is_kept_with_its_number_and_the_nearest_wording() {
    let parsed = parse("when flag clicked\nmoove (10) steps\nrepeat (2)\n  twice over\n    show\n  end\n  hide\nend");
    assert_eq!(
        pounce_ui::say(&parsed.warnings[0]),
        "line 2: unknown block `moove () steps`; the nearest wording is `move (10) steps`"
    );
    let project = Project::new("");
    let written = write_blocks(&parsed.scripts[0].blocks, Scope::new(&project, 0));
    assert_eq!(
        written,
        "when flag clicked\nmoove (10) steps :: stack\nrepeat (2)\n  twice over :: loop\n    show\n  end\n  hide\nend\n"
    );
}

#[test]
fn a_condition_in_an_unknown_blocks_round_slot_reads_back_so() {
    let (project, text) = (Project::new(""), "wobble <mouse down? :: over []> <mouse down?> :: stack\n");
    let blocks = &parse(text).scripts[0].blocks;
    assert!(matches!(&blocks[0].kind, pounce_blocks::Kind::Unknown(unknown) if unknown.code == "wobble %s %b"));
    assert_eq!(write_blocks(blocks, Scope::new(&project, 0)), text);
}

#[test]
fn declared_names_beat_built_in_blocks() {
    let manifest = "format = 1\n[[sprite]]\nname = 'Cub'\nscripts = 'cub.blocks'\nvariables = { size = 7 }";
    let scripts = "when flag clicked\nsay (size)\nsay (size :: looks)\ndespawn\nadd [a] to [bag v]\nsay (bag)\n\ndefine despawn\nsay [mine]";
    assert_eq!(
        said(&play(&project_of(&[("project.toml", manifest), ("cub.blocks", scripts)]), "", 5).0),
        ["7", "100", "mine", "a"]
    );
}

#[test]
fn absurd_nesting_is_refused_and_deep_nesting_runs() {
    let nested = |depth: usize| format!("when flag clicked\nsay {}(1){}", "((1) + ".repeat(depth), ")".repeat(depth));
    let refusal = read(&nested(100_000), Scope::new(&Project::new(""), 0)).unwrap_err();
    assert!(pounce_ui::say(&refusal).starts_with("line 2: blocks are nested more than"));
    assert_eq!(said(&play(&project(&nested(590)), "", 1).0), ["591"]);
}
