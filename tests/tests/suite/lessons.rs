//! The bundled lessons, and what a check can count on.

use pounce_blocks::{Language, Op, Project, text};
use pounce_tests::{project, project_of};
use pounce_vm::{Marking, RunProblem, Verdict};

fn bundled(name: &str) -> Project {
    let opened = pounce_projects::open(name).unwrap().unwrap();
    assert_eq!(opened.warnings, [], "{name}");
    opened.value
}

pub fn verdicts(lesson: &Project, pupil: &Project) -> Vec<Verdict> {
    Marking::new(lesson, pupil).steps().flatten().flatten().map(|(_, verdict)| verdict).collect()
}

#[test]
fn each_starter_fails_its_checks_and_each_solution_passes() {
    assert_eq!(pounce_projects::lessons().count(), 7);
    for name in pounce_projects::lessons() {
        let lesson = bundled(&name);
        let (before, after) = (verdicts(&lesson, &lesson), verdicts(&lesson, &bundled(&format!("{name}-solution"))));
        assert!(before.len() >= 3 && !before.contains(&Verdict::Passed), "{name}: {before:?}");
        assert_eq!(after, vec![Verdict::Passed; before.len()], "{name}");
        assert!(!lesson.palette.is_empty() && lesson.pages.len() == 5, "{name}");
        for page in ["lesson", "teacher"]
            .into_iter()
            .flat_map(|page| Language::all().map(|language| lesson.page(page, language).unwrap()))
        {
            for fence in std::str::from_utf8(&page.bytes).unwrap().split("```blocks").skip(1) {
                let parsed = text::read(fence.split("```").next().unwrap(), text::Scope::new(&lesson, 1)).unwrap();
                assert!(
                    parsed.warnings.iter().all(|warning| !pounce_ui::say(warning).contains("unknown block")),
                    "{name}, {}: {:?}",
                    page.file,
                    parsed.warnings
                );
            }
        }
    }
}

#[test]
fn deleting_the_games_logic_does_not_pass_the_storm_lesson() {
    let lesson = bundled("lesson-6");
    let cheats: [fn(&mut pounce_blocks::Sprite); 3] = [
        |sprite| sprite.scripts.clear(),
        |sprite| sprite.scripts.retain(|script| script.blocks[0].op() != Some(Op::WhenReceive)),
        |sprite| {
            sprite.edit_all(
                |block| block.op() == Some(Op::Broadcast),
                |block| *block = pounce_blocks::Block::new(Op::ResetTimer),
            )
        },
    ];
    for cheat in cheats {
        let mut pupil = lesson.clone();
        (0..pupil.targets.len()).for_each(|target| cheat(pupil.target_mut(target)));
        assert!(!verdicts(&lesson, &pupil).contains(&Verdict::Passed));
    }
}

#[test]
fn a_check_presses_keys_outlives_the_game_and_ends_at_its_first_hint() {
    let lesson = project(
        "when checking [moves]\nhold key [right arrow v] for (5) ticks\nwait (3) ticks\nexpect <(x position) = (10)> or hint [first]\nexpect <(x position) > (0)> or hint [second]

        when checking [is quiet]\nbroadcast [a v]\nwait (9) ticks\nexpect <(measured [broadcasts per tick v]) = (0)> or hint [loud]

        when checking [ends]\nwait until <(x position) < (0)>\n\nwhen flag clicked",
    );
    let (pass, fail) = (Verdict::Passed, |hint: &str| Verdict::Failed(RunProblem::Expectation { hint: hint.into() }));
    let waiting = Verdict::Failed(RunProblem::CheckStillWaiting { ticks: 3600 });
    let mover =
        "every tick\nif <key (right arrow v) pressed?> then\nchange x by (2)\nend\n\nwhen checking [moves]\nshow";
    assert_eq!(verdicts(&lesson, &project(mover)), [pass.clone(), pass.clone(), waiting.clone()]);
    for ending in ["stop [all v]", "pause game", "restart game"] {
        let pupil = project(&format!("when flag clicked\nwait (2) ticks\nbroadcast [b v]\n{ending}"));
        assert_eq!(verdicts(&lesson, &pupil), [fail("first"), fail("loud"), waiting.clone()], "{ending}");
    }
    let two = project_of(&[("project.toml", "format = 1\n[[sprite]]\nname = 'A'\n[[sprite]]\nname = 'B'")]);
    assert_eq!(verdicts(&lesson, &two)[0], Verdict::Failed(RunProblem::SpriteNeeded { name: "Cub".into() }));
}
