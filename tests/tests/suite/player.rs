//! The player, on a host that lives in memory: its pace, its controls and its saved values.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Modifiers, Pos2, Rect, Vec2, vec2};
use pounce_blocks::{Language, Project};
use pounce_player::{App, Host, MemoryHost, Player, Screen, Session, SharedHost, TouchButton};
use pounce_tests::{number, project};

const COUNTS_PLAYS: &str = "when flag clicked\nset [n v] to ((saved [plays]) + (1))\nsave (n) as [plays]";

fn session(host: &Arc<MemoryHost>, project: &Project) -> Session {
    let shared: SharedHost = host.clone();
    let mut session = Session::new(&shared, project, Session::options(&*shared));
    session.green_flag();
    session
}

fn run(session: &mut Session, seconds: u32, frame_rate: u32) {
    for _ in 0..seconds * frame_rate {
        session.advance(1.0 / f64::from(frame_rate));
    }
}

/// Plays the project once, and returns its count of plays.
fn plays(host: &Arc<MemoryHost>, project: &Project) -> f64 {
    let mut session = session(host, project);
    run(&mut session, 1, 60);
    number(&session.vm, "n")
}

fn saved_files(host: &MemoryHost) -> Vec<PathBuf> {
    host.storage().list(&host.data_folder().unwrap().join("saved")).unwrap_or_default()
}

pub struct Window {
    pub player: Player,
    pub host: Arc<MemoryHost>,
    pub buttons: Vec<TouchButton>,
    pub size: Vec2,
    context: egui::Context,
    frames: u32,
}

/// It draws nothing, and notes where the touch buttons are.
struct ButtonScreen<'a>(&'a mut Vec<TouchButton>);

impl Screen for ButtonScreen<'_> {
    fn photograph(&mut self) -> Option<pounce_engine::Pixmap> {
        None
    }

    fn draw(&mut self, _: &pounce_engine::Scene<'_>, _: [u32; 2]) -> egui::TextureId {
        egui::TextureId::User(0)
    }

    fn name_buttons(&mut self, buttons: &[TouchButton]) {
        *self.0 = buttons.to_vec();
    }
}

impl Window {
    pub fn new(scripts: &str) -> Self {
        Self::playing(&project(scripts))
    }

    pub fn playing(project: &Project) -> Self {
        let (context, host) = (egui::Context::default(), Arc::default());
        pounce_ui::install_theme(&context);
        let player = Player::new(session(&host, project), Language::ENGLISH);
        let mut window = Self { player, host, buttons: Vec::new(), size: vec2(480.0, 404.0), context, frames: 0 };
        window.show(Vec::new());
        window
    }

    /// Shows a second of frames, with these events in the first.
    pub fn show(&mut self, mut events: Vec<Event>) {
        for _ in 0..60 {
            self.frames += 1;
            let input = egui::RawInput {
                events: std::mem::take(&mut events),
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
                time: Some(f64::from(self.frames) / 60.0),
                ..Default::default()
            };
            let screen = &mut ButtonScreen(&mut self.buttons);
            self.context.run_ui(input, |ui| self.player.frame(ui, screen)).textures_delta.clear();
        }
    }

    pub fn number(&self, name: &str) -> f64 {
        number(&self.player.session.vm, name)
    }
}

pub fn space(pressed: bool) -> Event {
    Event::Key { key: Key::Space, physical_key: Some(Key::Space), pressed, repeat: false, modifiers: Modifiers::NONE }
}

#[test]
fn a_game_keeps_its_pace_at_any_frame_rate_and_stands_still_in_a_pause() {
    let project = project("every tick\nchange [n v] by (1)");
    let wanted = f64::from(4 * project.settings.tick_rate);
    for frame_rate in [20, 60, 144] {
        let mut session = session(&Arc::default(), &project);
        run(&mut session, 4, frame_rate);
        let ticks = number(&session.vm, "n");
        assert!((ticks - wanted).abs() <= 1.0, "{ticks} ticks at {frame_rate} frames a second");
        session.set_paused(true);
        run(&mut session, 2, frame_rate);
        assert_eq!(number(&session.vm, "n"), ticks);
        assert_eq!(session.next_frame(), None);
    }
}

#[test]
fn a_stall_is_not_made_up_for_in_a_rush() {
    let mut session = session(&Arc::default(), &project("every tick\nchange [n v] by (1)"));
    session.advance(30.0);
    session.advance(0.0);
    assert!(number(&session.vm, "n") < f64::from(session.vm.project().settings.tick_rate));
}

#[test]
fn a_tap_within_one_frame_counts_and_a_key_is_let_go_with_the_focus() {
    let mut window = Window::new(
        "every tick\nif <key (space v) just pressed?> then\nchange [taps v] by (1)\nend
        set [held v] to (<key (space v) pressed?> + (0))",
    );
    window.show(vec![space(true), space(false)]);
    assert_eq!([window.number("taps"), window.number("held")], [1.0, 0.0]);
    window.show(vec![space(true)]);
    assert_eq!([window.number("taps"), window.number("held")], [2.0, 1.0]);
    window.show(vec![Event::WindowFocused(false)]);
    assert_eq!(window.number("held"), 0.0);
}

#[test]
fn the_pointer_reaches_scripts_in_stage_pixels() {
    let mut window = Window::new("every tick\nset [x v] to (mouse x)\nset [y v] to (mouse y)");
    let stage = window.player.session.vm.project().settings;
    // The stage fills the window's width, under the bar.
    let scale = f64::from(stage.width) / 480.0;
    window.show(vec![Event::PointerMoved(Pos2::new(240.0 + 90.0, 44.0 + 180.0 - 30.0))]);
    assert_eq!([window.number("x"), window.number("y")], [90.0 * scale, 30.0 * scale]);
}

#[test]
fn saved_values_come_back_to_their_own_project_only() {
    let host = Arc::default();
    let named = |id: &str| Project { id: id.into(), ..project(COUNTS_PLAYS) };
    let long = "x".repeat(200);
    let ids = ["game", "Game", "../game", "游戏", &format!("{long}1"), &format!("{long}2")];
    for round in [1.0, 2.0, 3.0] {
        for id in ids {
            assert_eq!(plays(&host, &named(id)), round, "{id}");
        }
    }
    assert_eq!(saved_files(&host).len(), ids.len());
}

#[test]
fn a_value_saved_on_every_tick_is_written_once_a_second_and_on_closing() {
    let host = Arc::default();
    let mut session = session(&host, &project("every tick\nchange [n v] by (1)\nsave (n) as [n]"));
    let stored = || {
        let bytes = host.storage().read(&saved_files(&host)[0]).unwrap();
        serde_json::from_slice::<serde_json::Value>(&bytes).unwrap()["n"].as_f64().unwrap()
    };
    session.advance(0.0);
    run(&mut session, 1, 60);
    assert_eq!(stored(), 1.0);
    host.pass_time(Duration::from_secs(1));
    session.advance(0.05);
    assert_eq!(stored(), number(&session.vm, "n"));
    session.advance(0.05);
    let last = number(&session.vm, "n");
    assert!(stored() < last);
    drop(session);
    assert_eq!(stored(), last);
}

#[test]
fn damaged_saved_values_are_set_aside_and_told_of() {
    let (host, project) = (Arc::default(), project(COUNTS_PLAYS));
    assert_eq!(plays(&host, &project), 1.0);
    let file = saved_files(&host).remove(0);
    host.storage().write(&file, b"{\"plays\": 4").unwrap();
    let problem = session(&host, &project).take_problem().unwrap();
    assert!(pounce_ui::say(&problem).contains(".damaged"));
    assert_eq!(host.storage().read(&file.with_extension("damaged")).unwrap(), b"{\"plays\": 4");
    assert_eq!(plays(&host, &project), 1.0);
}

#[test]
fn two_windows_of_one_game_keep_each_others_saved_values() {
    let host = Arc::default();
    let saving = |name: &str| session(&host, &project(&format!("when flag clicked\nsave (1) as [{name}]")));
    for mut window in [saving("a"), saving("b")] {
        run(&mut window, 1, 60);
    }
    assert_eq!(host.storage().read(&saved_files(&host)[0]).unwrap(), br#"{"a":"1","b":"1"}"#);
}
