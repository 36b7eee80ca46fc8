//! A browser compiles each function of the program when it is first called, and compiles it well only once it has been
//! busy. So that a game's first second does not stutter with that, a small one is played unseen as the page loads.

use std::time::Duration;

use pounce_vm::{Budget, Options, Vm};

use crate::host;

const SCRIPTS: &[u8] = include_bytes!("rehearsal.blocks");
const LENGTH: Duration = Duration::from_millis(100);

pub fn rehearse() {
    let end = host().elapsed() + LENGTH;
    let Ok(opened) = pounce_blocks::open_script(SCRIPTS, "rehearsal") else { return };
    let mut vm = Vm::new(&opened.value, Options::default());
    vm.green_flag();
    while host().elapsed() < end {
        vm.tick(&[], Budget::for_rate(opened.value.settings.tick_rate));
    }
    vm.stop();
}
