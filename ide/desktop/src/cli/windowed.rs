//! The commands that open a window.

use std::path::Path;
use std::time::Instant;

use pounce_editor::Editor;
use pounce_player::{BAR, Player, Session, SharedHost};
use pounce_vm::Options;

use super::arguments::Run;
use super::{console, headless};
use crate::disk::Disk;
use crate::failure::Failure;
use crate::window;

pub fn edit(host: &SharedHost, project: Option<&Path>) -> Result<(), Failure> {
    let mut editor = Editor::new(host);
    match project {
        Some(path) if pounce_editor::is_stored(&Disk, path) => editor.show_opened(console::open(path)?, Some(path)),
        Some(name) => editor.start_game(console::open(name)?.value, false),
        None => {}
    }
    editor.offer_lost_work();
    window::show(&mut editor, [1366.0, 768.0])
}

pub fn play(host: &SharedHost, run: &Run) -> Result<(), Failure> {
    let (opened, started) = (console::open(&run.project)?, Instant::now());
    let replay = console::open_replay(run.input.as_deref())?;
    let usual = Session::options(&**host);
    let options = Options { seed: run.seed.or(replay.seed).unwrap_or(usual.seed), record_says: run.json, ..usual };
    let mut session = Session::new(host, &opened.value, options);
    run.prepare(&mut session.vm);
    session.green_flag();
    session.last_tick = run.frames.or(replay.frames).unwrap_or(u64::MAX);
    session.input.replay = replay;
    let [width, height] = [opened.value.settings.width, opened.value.settings.height].map(f64::from);
    let (scale, mut player) = ((1280.0 / width).min(720.0 / height), Player::new(session, pounce_ui::language()));
    window::show(&mut player, [width * scale, height * scale + f64::from(BAR)])?;
    let Session { vm, input, .. } = &player.session;
    headless::finish(run, vm, input.replay.ending(vm), started.elapsed(), &opened.warnings)
}
