//! A browser compiles each function of the program when it is first called, and compiles it well only once it has been
//! busy. So that a game's first second does not stutter with that, a small one is played unseen as the page loads.

use std::time::Duration;

use pounce_vm::{Budget, Options, Tier, Vm};

use crate::host;

const SCRIPTS: &[u8] = include_bytes!("rehearsal.blocks");
const LENGTH: Duration = Duration::from_millis(80);
/// Enough for each of its scripts to run.
const COMPILED_TICKS: u32 = 10;

pub fn rehearse() {
    let end = host().elapsed() + LENGTH;
    let Ok(opened) = pounce_blocks::open_script(SCRIPTS, "rehearsal") else { return };
    let (mut vm, budget) =
        (Vm::new(&opened.value, Options::default()), Budget::for_rate(opened.value.settings.tick_rate));
    vm.green_flag();
    while host().elapsed() < end {
        vm.tick(&[], budget);
    }
    // It is over before any script is hot, but the compiler needs its rehearsal too.
    vm.set_tier(Tier::Eager);
    for _ in 0..COMPILED_TICKS {
        vm.tick(&[], budget);
    }
    vm.stop();
}
