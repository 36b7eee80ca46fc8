//! What comes out of the speakers, from a device that the test can unplug.

use std::cell::RefCell;
use std::rc::Rc;

use kira::backend::{Backend, Renderer};
use pounce_engine::Samples;
use pounce_player::Session;
use pounce_tests::open_files;

const RATE: u32 = 6000;
const TICK: f64 = 1.0 / 60.0;

#[derive(Default)]
struct Socket {
    is_unplugged: bool,
    renderer: Option<Renderer>,
}

struct Device(Rc<RefCell<Socket>>);

impl Backend for Device {
    type Settings = Rc<RefCell<Socket>>;
    type Error = ();

    fn setup(socket: Self::Settings, _: usize) -> Result<(Self, u32), ()> {
        let is_unplugged = socket.borrow().is_unplugged;
        if is_unplugged { Err(()) } else { Ok((Self(socket), RATE)) }
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0.borrow_mut().renderer = Some(renderer);
        Ok(())
    }
}

struct Listener {
    session: Session,
    socket: Rc<RefCell<Socket>>,
}

impl Listener {
    /// The sprite has the sound `ramp`, which lasts 20 seconds. Its level is a hundredth of the seconds played.
    fn to(scripts: &str) -> Self {
        let frames = (0..20 * RATE).map(|frame| [frame as f32 / RATE as f32 / 100.0; 2]).collect();
        let manifest = "format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'\nsounds = ['ramp.wav']";
        let files = [
            ("project.toml", manifest.into()),
            ("a.blocks", scripts.into()),
            ("ramp.wav", Samples { rate: RATE, frames }.to_wav()),
        ];
        let (mut session, socket) = (
            Session::new(&pounce_tests::host(), &open_files(&files).value, Default::default()),
            Rc::<RefCell<Socket>>::default(),
        );
        let plug = socket.clone();
        session.set_speakers(Box::new(pounce::Mixer::new::<Device>(move || plug.clone())));
        session.green_flag();
        Self { session, socket }
    }

    /// Lets time pass, and returns how far into `ramp` the left and right speakers then sound, in seconds.
    fn after(&mut self, seconds: f64) -> [f32; 2] {
        let mut samples = [0.0; 2 * RATE as usize / 60];
        for _ in 0..(seconds / TICK).round() as u32 {
            self.session.advance(TICK);
            samples.fill(0.0);
            if let Some(renderer) = &mut self.socket.borrow_mut().renderer {
                renderer.on_start_processing();
                renderer.process(&mut samples, 2);
            }
        }
        [samples[0], samples[1]].map(|level| (level * 1000.0).round() / 10.0)
    }
}

#[test]
fn volume_pitch_and_pan_reach_a_sound_that_is_playing() {
    let steps =
        "wait (2) seconds\nset volume to (50) %\nwait (2) seconds\nset [pitch v] effect to (120)\nwait (2) seconds";
    let mut listener = Listener::to(&format!(
        "when flag clicked\nstart sound [ramp v]\n{steps}\nset [pan left/right v] effect to (100)\nwait (1) seconds\nstop all sounds"
    ));
    assert_eq!([listener.after(1.0), listener.after(2.0), listener.after(2.0)], [[1.0; 2], [1.5; 2], [3.0; 2]]);
    assert!(matches!(listener.after(1.5), [0.0, right] if right > 4.0));
    assert_eq!(listener.after(1.0), [0.0; 2]);
}

#[test]
fn a_sound_stops_with_the_script_that_waits_for_it_and_a_started_one_plays_on() {
    let stop = "when flag clicked\nwait (1) seconds\nstop [other scripts in sprite v]\n\nwhen flag clicked";
    let delete = "when flag clicked\ncreate clone of (myself v)\n\nwhen I start as a clone\nwait (1) seconds\ndelete this clone\n\nwhen I start as a clone";
    for ending in [stop, delete] {
        let mut waiting = Listener::to(&format!("{ending}\nplay sound [ramp v] until done"));
        assert_eq!([waiting.after(0.5), waiting.after(1.5)], [[0.5; 2], [0.0; 2]]);
        assert_eq!(Listener::to(&format!("{ending}\nstart sound [ramp v]\nwait (9) seconds")).after(2.0), [2.0; 2]);
    }
}

#[test]
fn no_number_of_notes_holds_back_a_sound() {
    let notes = "when I start as a clone\nset volume to (0) %\nplay note (60) for (10) beats";
    let mut listener = Listener::to(&format!(
        "when flag clicked\nrepeat (150)\ncreate clone of (myself v)\nend\nstart sound [ramp v]\n\n{notes}"
    ));
    assert_eq!(listener.after(3.5), [1.0; 2]);
}

#[test]
fn a_device_that_comes_back_takes_up_the_sound_where_it_has_got_to() {
    let mut listener = Listener::to("when flag clicked\nplay sound [ramp v] until done");
    assert_eq!(listener.after(1.0), [1.0; 2]);
    *listener.socket.borrow_mut() = Socket { is_unplugged: true, renderer: None };
    assert_eq!(listener.after(3.0), [0.0; 2]);
    listener.socket.borrow_mut().is_unplugged = false;
    assert_eq!(listener.after(6.0), [10.0; 2]);
}

#[test]
fn music_loops_through_a_pause_and_is_not_started_again() {
    let again = "wait (2) seconds\nplay music [ramp v]\npause game";
    let mut listener = Listener::to(&format!("when flag clicked\nplay music [ramp v]\n{again}"));
    assert_eq!([listener.after(5.0), listener.after(18.0)], [[5.0; 2], [3.0; 2]]);
}

#[test]
fn one_sound_is_stopped_and_music_fades_out() {
    let stopped =
        |start: &str, stop: &str| Listener::to(&format!("when flag clicked\n{start}\nwait (10) seconds\n{stop}"));
    let mut sound = stopped("start sound [ramp v]", "stop sound [ramp v]");
    assert_eq!([sound.after(9.0), sound.after(1.2)], [[9.0; 2], [0.0; 2]]);
    let mut music = stopped("play music [ramp v]", "stop music");
    assert!(matches!(music.after(10.1), [level, _] if level > 0.0 && level < 10.0));
    assert_eq!(music.after(3.0), [0.0; 2]);
}
