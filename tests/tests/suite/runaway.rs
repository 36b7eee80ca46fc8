//! Programs that never end, or grow for ever, meet a limit and say so.

use pounce_tests::{runaways, start};
use pounce_vm::{Budget, Progress, Tier};

#[test]
fn each_runaway_warns_on_its_block_and_can_be_stopped_and_saved() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget { slice: 50_000, ..Budget::for_rate(60) });
    for ((project, words), tier) in
        runaways::all().iter().flat_map(|case| [(case, Tier::Interpreter), (case, Tier::Eager)])
    {
        let (mut vm, mut progress) = (start(project), Progress::Done);
        vm.set_tier(tier);
        for _ in 0..2000 {
            if vm.warnings().is_empty() {
                progress = if progress == Progress::Done { vm.tick(&[], budget) } else { vm.resume(budget) };
            }
        }
        assert!(
            vm.warnings()
                .first()
                .is_some_and(|warning| pounce_ui::say(&warning.problem).contains(words) && warning.place.is_some()),
            "{words}: {:?}",
            vm.warnings()
        );
        pounce_tests::save(&vm.capture().unwrap(), &folder.path().join("a.pounce")).unwrap();
        vm.stop();
        assert!(!vm.is_running() && !vm.is_mid_tick());
    }
}

/// Rewind goes by the size, and copying them would hold up Stop.
#[test]
fn deleted_clones_count_towards_the_size_while_their_room_is_kept() {
    let mut vm = start(&pounce_tests::project(
        "when flag clicked\ngo\n\ndefine go :: warp\nrepeat (5000)\ncreate clone of (myself v)\nend",
    ));
    pounce_tests::tick(&mut vm, 1);
    vm.stop();
    assert!(vm.size() > 1_500_000);
}
