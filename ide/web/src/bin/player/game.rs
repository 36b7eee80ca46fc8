//! The game in the page, and what `window.pounce` can ask of it.

use std::cell::RefCell;
use std::rc::Rc;

use pounce_blocks::Problem;
use pounce_player::{Headless, Player, Session, report};
use pounce_ui as ui;
use pounce_vm::{Options, Replay};
use pounce_web::host;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Game {
    player: Rc<RefCell<Player>>,
    /// What was wrong with the project as it was opened.
    warnings: Vec<Problem>,
}

#[wasm_bindgen]
impl Game {
    /// Takes a `.pounce` file.
    #[wasm_bindgen(constructor)]
    pub fn new(archive: Vec<u8>) -> Result<Self, String> {
        let mut warnings = Vec::new();
        let make = || {
            let opened = pounce_blocks::open_archive(archive, "").map_err(|problem| ui::explain(&problem))?;
            let options = Options { record_says: true, ..Session::options(&*host()) };
            ui::speak(ui::language(), opened.value.phrases_file(ui::language()));
            warnings = opened.warnings;
            Ok::<_, String>(Player::new(Session::new(&host(), &opened.value, options), ui::language()))
        };
        Ok(Self { player: pounce_web::install([240.0, 180.0], make)?, warnings })
    }

    pub fn name(&self) -> String {
        ui::own(&self.player.borrow().session.vm.project().name)
    }

    pub fn about(&self) -> String {
        ui::own(&self.player.borrow().session.vm.project().about)
    }

    pub fn start(&self) {
        self.player.borrow_mut().session.green_flag();
        pounce_web::wake();
    }

    pub fn report(&self) -> String {
        let Session { vm, input, .. } = &self.player.borrow().session;
        pounce_blocks::print_json(&report(vm, input.replay.ending(vm), host().elapsed(), &self.warnings))
    }

    pub fn headless(&self, input: &str, seed: Option<u64>, frames: Option<u64>) -> Result<String, String> {
        let (replay, started) = (input.parse::<Replay>().map_err(|problem| ui::say(&problem))?, host().elapsed());
        let mut run = Headless::new(self.player.borrow().session.vm.project(), replay, seed, frames);
        let ended = run.play();
        Ok(pounce_blocks::print_json(&report(&run.vm, ended, host().elapsed() - started, &self.warnings)))
    }
}
