//! Programs that never end, or grow for ever, meet a limit and say so.

use pounce_tests::{project_of, start};
use pounce_vm::{Budget, Progress, Tier};

#[test]
fn each_runaway_warns_on_its_block_and_can_be_stopped_and_saved() {
    let flag = |body: &str| format!("when flag clicked\ngo\n\ndefine go :: warp\n{body}");
    let cases = [
        ("every tick\nrepeat until <(1) = (2)>\nchange [n v] by (1)\nend".into(), "ran too long"),
        (flag("go\nshow"), "calls itself too many times"),
        (flag("forever\nadd [x] to [own v]\nend"), "list is full"),
        (flag("set [n v] to [ab]\nforever\nset [n v] to (join (n) (n))\nadd (n) to [own v]\nend"), "cannot grow any more"),
        (flag("forever\ncreate clone of (myself v)\nend") + "\n\nwhen I start as a clone\ngo", "limit of 100000"),
        (flag("create clone of (myself v)") + "\n\nwhen I start as a clone\ngo\ndelete this clone", "made and deleted"),
        (flag("repeat (200000)\nadd (1) to [own v]\nend\nforever\ncreate clone of (myself v)\nend"), "items in all"),
        (flag("go to state [a v]") + "\n\nwhen I enter state [a v]\ngo to state [b v]\n\nwhen I enter state [b v]\ngo to state [a v]", "chain"),
        ("when flag clicked\nbroadcast [m v]\nforever\nchange [n v] by (1)\nend\n\nwhen I receive [m v]\nbroadcast [n v]\n\nwhen I receive [n v]\nbroadcast [m v]".into(), "messages"),
        ("when flag clicked\nbroadcast [m v]\n\nwhen I receive [m v]\nbroadcast [m v]".into(), "its own message"),
    ];
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget { slice: 50_000, ..Budget::for_rate(60) });
    for ((text, words), tier) in
        cases.iter().flat_map(|case: &(String, &str)| [(case, Tier::Interpreter), (case, Tier::Eager)])
    {
        let manifest = "format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'\nlists = { own = [] }";
        let (mut vm, mut progress) =
            (start(&project_of(&[("project.toml", manifest), ("a.blocks", text)])), Progress::Done);
        vm.set_tier(tier);
        for _ in 0..2000 {
            if vm.warnings().is_empty() {
                progress = if progress == Progress::Done { vm.tick(&[], budget) } else { vm.resume(budget) };
            }
        }
        assert!(
            vm.warnings().first().is_some_and(|warning| warning.text.contains(words) && warning.place.is_some()),
            "{text}: {:?}",
            vm.warnings()
        );
        pounce_blocks::save(&vm.capture(), &folder.path().join("a.pounce")).unwrap();
        vm.stop();
        assert!(!vm.is_running() && !vm.is_mid_tick());
    }
}
