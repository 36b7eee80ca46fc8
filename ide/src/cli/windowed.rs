//! The commands that open a window.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::replay::Replay;
use super::{Run, headless};
use crate::player::{self, Player};
use crate::{Editor, Session, window};

pub(super) fn edit(project: Option<&Path>) -> Result<()> {
    let documents = directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
    let mut editor = Editor::new(documents.map_or_else(std::env::current_dir, Ok)?, true);
    if let Some(path) = project {
        let opened = super::open(path)?;
        if super::is_on_disk(path) {
            editor.show_opened(opened, Some(path))
        } else {
            editor.start_game(opened.value, false)
        }
    }
    editor.offer_lost_work();
    window::show(&mut editor, [1366.0, 768.0])
}

pub(super) fn play(run: &Run) -> Result<()> {
    let (opened, started) = (super::open(&run.project)?, Instant::now());
    let replay = run.input.as_deref().map(Replay::open).transpose()?.unwrap_or_default();
    let mut session = Session::live(&opened.value, run.seed.or(replay.seed), run.json);
    if let Some(home) = crate::preferences::home() {
        session.keep_values_in(&home);
    }
    run.prepare(&mut session.vm);
    session.last_tick = run.frames.or(replay.frames).unwrap_or(u64::MAX);
    session.replay = replay;
    let [width, height] = [opened.value.settings.width, opened.value.settings.height].map(f64::from);
    let (scale, mut player) = ((1280.0 / width).min(720.0 / height), Player::new(session));
    window::show(&mut player, [width * scale, height * scale + f64::from(player::BAR)])?;
    let Session { vm, replay, .. } = &player.session;
    headless::finish(run, vm, replay.ending(vm), started.elapsed(), opened.warnings)
}
