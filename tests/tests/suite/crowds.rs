//! What makes a large crowd quick changes nothing that it does.

use std::collections::BTreeSet;

use egui::{Pos2, Rect, vec2};
use pounce_engine::Vec2;
use pounce_player::{App, Player, Screen, Session};
use pounce_tests::scenes::Crowd;
use pounce_tests::{host, number, project, project_of, start, tick};
use pounce_vm::Options;

/// Runs a game beside one in which every script has a thread, as it does while there is a breakpoint.
fn agrees_with_threads(mut game: pounce_blocks::Project, ticks: u64) -> pounce_vm::Vm {
    let unreached = project("next costume").targets[1].scripts[0].clone();
    game.target_mut(1).scripts.push(unreached.clone());
    let [mut quick, mut watched] = [0; 2].map(|_| start(&game));
    watched.set_breakpoints(&[unreached.id()], false);
    for _ in 0..ticks / 10 {
        tick(&mut quick, 10);
        tick(&mut watched, 10);
        assert_eq!(quick.state_hash(), watched.state_hash());
    }
    quick
}

#[test]
fn a_hat_without_a_thread_does_what_it_does_with_one() {
    let vm = agrees_with_threads(Crowd { balls: 300, sparks: 3, ..Crowd::default() }.project(), 200);
    assert!(number(&vm, "meetings") > 1000.0);
}

#[test]
fn a_hat_without_a_thread_ends_when_its_actor_goes() {
    let game = project(
        "when flag clicked\nforever\nspawn [Cub v] at x: (0) y: (pick random (-900) to (900)) direction: (90)\nwait (1) ticks\nend\n
        when I spawn\nset hitbox to width: (30) height: (30)\nif <((my id) mod (5)) = (0)> then\nattach me to actor ((my id) - (1)) at x: (0) y: (90)\nend\n
        every tick\nmove (3) steps\nif <<(x position) > (120)> and <(my id) > (2)>> then\ndespawn\nchange [too late v] by (1)\nend
        if <<((my id) mod (10)) = (0)> and <actor ((my id) - (1)) exists?>> then\ndespawn actor ((my id) - (1))\nchange [too late v] by (1)\nend\n
        when I overlap [Cub v]\ndespawn actor (the other)\nchange [blows v] by (1)",
    );
    let vm = agrees_with_threads(game, 200);
    assert!(number(&vm, "too late") == 0.0 && number(&vm, "blows") > 10.0 && vm.world().copies() < 45);
}

#[test]
fn a_body_in_the_open_still_meets_what_comes_into_its_way() {
    let room = format!(
        "tile_size = 100\nrows = '''\n{}'''\n[legend]\n'#' = {{ tile = 'wall', color = '#556677' }}",
        "..#\n".repeat(3)
    );
    // The first cell ends at x = -140, and the wall begins at -40.
    let stops_at = |change: &str| {
        let scripts = format!(
            "when flag clicked\nstart level [room v]\ngo to x: (-200) y: (-30)\nset hitbox to width: (10) height: (10)
            slide by x: (1) y: (0)\nslide by x: (1) y: (0)\n{change}\nslide by x: (30) y: (0)\nset [x v] to (x position)"
        );
        let manifest = "format = 1\n[[sprite]]\nname = 'A'\nscripts = 'a.blocks'\n[[level]]\nname = 'room'";
        let mut vm =
            start(&project_of(&[("project.toml", manifest), ("a.blocks", &scripts), ("room.level.toml", &room)]));
        tick(&mut vm, 2);
        number(&vm, "x")
    };
    assert_eq!(stops_at("next costume"), -168.0);
    assert_eq!(stops_at("set hitbox to width: (300) height: (10)"), -190.0);
    assert_eq!(stops_at("set hitbox offset x: (140) y: (0)"), -185.0);
    assert_eq!(stops_at("set tile at x: (-200) y: (-30) to [wall v]"), -245.0);
}

#[test]
fn every_overlap_in_a_crowd_is_found_once_however_it_is_spread() {
    let layouts: [(&str, &str, &str); 4] = [
        ("(pick random (-300) to (300))", "(pick random (-300) to (300))", "(pick random (2) to (20))"),
        ("(pick random (-3000) to (3000))", "(5)", "(12)"),
        ("((pick random (0) to (1)) * (100000000))", "(pick random (-2000) to (2000))", "(9)"),
        ("(pick random (-900) to (900))", "(pick random (-900) to (900))", "((900) / (pick random (1) to (200)))"),
    ];
    for ((x, y, side), watched) in layouts.into_iter().flat_map(|layout| [(layout, "Cub"), (layout, "some")]) {
        let mut vm = start(&project(&format!(
            "when flag clicked\nfill\n\ndefine fill :: warp\nrepeat (500)\nspawn [Cub v] at x: {x} y: {y} direction: (0)\nend\n
            when I spawn\nset hitbox to width: {side} height: {side}\nif <((my id) mod (3)) = (0)> then\njoin group [some v]\nend\n
            when I overlap [{watched} v]\nadd (join (my id) (join [-] (the other))) to [pairs v]"
        )));
        tick(&mut vm, 3);
        let mut world = vm.world().clone();
        let [watchers, targets] =
            ["Cub", watched].map(|name| world.members(world.set_named(name).unwrap()).collect::<Vec<_>>());
        let mut expected = BTreeSet::new();
        for (&a, &b) in watchers.iter().flat_map(|a| targets.iter().map(move |b| (a, b))) {
            if a != b && world.hitbox(a).overlaps(world.hitbox(b)) {
                expected.insert(format!("{}-{}", world[a].id(), world[b].id()));
            }
        }
        let mut found: Vec<_> = vm.targets()[0].lists["pairs"].iter().map(ToString::to_string).collect();
        found.sort();
        assert!(
            expected.len() > 20 && found.iter().eq(&expected),
            "{x} {watched}: {} of {}",
            found.len(),
            expected.len()
        );
    }
}

#[test]
fn a_copy_that_changes_its_looks_or_physics_leaves_the_others_as_they_were() {
    let mut vm = start(&project(
        "when flag clicked\nset physics [gravity v] to (1)\nset [ghost v] effect to (10)\ncreate clone of (myself v)\ncreate clone of (myself v)\n
        when I start as a clone\nset physics [gravity v] to (my id)\nchange [ghost v] effect by (my id)\nset volume to (my id) %",
    ));
    let snapshot = vm.clone();
    tick(&mut vm, 2);
    let own = |vm: &pounce_vm::Vm, id: u64| {
        let (world, key) = (vm.world(), vm.world().find(id).unwrap());
        (world.body(key).physics.gravity, world.look(key).effects.ghost, world[key].rare.mix.volume)
    };
    assert_eq!([2, 3, 4].map(|id| own(&vm, id)), [(1.0, 10.0, 100.0), (3.0, 13.0, 3.0), (4.0, 14.0, 4.0)]);
    assert_eq!(own(&snapshot, 2), (0.0, 0.0, 100.0));
}

#[test]
fn a_hundred_thousand_actors_take_little_memory_and_can_be_rewound() {
    let game = Crowd { balls: 100_000, ..Crowd::default() }.project();
    let mut kept = None;
    let memory = allocation_counter::measure(|| tick(kept.insert(start(&game)), 5));
    assert!(memory.bytes_current / 100_000 < 680, "{} bytes each", memory.bytes_current / 100_000);

    let mut session = Session::new(&host(), &game, Options::default());
    session.keep_history();
    session.green_flag();
    let mut run_to = |tick: u64| {
        while session.vm.frames() < tick || session.vm.is_mid_tick() {
            session.advance(1.0 / 240.0);
        }
        (session.vm.frames(), session.vm.state_hash())
    };
    let (earlier, hash) = run_to(124);
    run_to(128);
    session.rewind(earlier);
    assert_eq!((session.vm.state_hash(), session.vm.world().copies()), (hash, 100_000));
}

#[test]
fn whole_directions_come_from_a_table_that_agrees_with_the_sums() {
    for degrees in (-360..360).map(f64::from) {
        let (listed, worked_out) =
            (Vec2::from_direction(degrees), Vec2::from_direction(degrees + 3600.0_f64.copysign(degrees)));
        assert_eq!(listed, worked_out, "{degrees}");
    }
}

/// Remembers the width of the last picture.
struct Widths(u32);

impl Screen for Widths {
    fn draw(&mut self, _: &pounce_engine::Scene<'_>, [width, _]: [u32; 2]) -> egui::TextureId {
        self.0 = width;
        egui::TextureId::User(0)
    }

    fn photograph(&mut self) -> Option<pounce_engine::Pixmap> {
        None
    }
}

/// Plays for ten seconds on a host whose frames take so long at each width. Returns the last width, and the ticks.
fn play_on(seconds_at: impl Fn(u32) -> f64) -> (u32, u64) {
    let mut session = Session::new(&host(), &project("every tick\nturn right (1) degrees"), Options::default());
    session.green_flag();
    let (mut player, context, mut screen, mut time) =
        (Player::new(session, Default::default()), egui::Context::default(), Widths(0), 0.0);
    pounce_ui::install_theme(&context);
    while time < 10.0 {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 1200.0)));
        let input = egui::RawInput { screen_rect, time: Some(time), ..Default::default() };
        context.run_ui(input, |ui| player.frame(ui, &mut screen)).textures_delta.clear();
        time += seconds_at(screen.0);
    }
    (screen.0, player.session.vm.frames())
}

#[test]
fn a_slow_host_draws_fewer_pixels_if_that_helps_and_the_game_keeps_its_speed() {
    type Speed = fn(u32) -> f64;
    let hosts: [(Speed, u32); 3] = [
        (|_| 1.0 / 60.0, 1280),
        (|width| (f64::from(width * width) / 25e6).max(1.0 / 60.0), 640),
        (|_| 1.0 / 20.0, 1280),
    ];
    for (seconds_at, width) in hosts {
        let (last, ticks) = play_on(seconds_at);
        assert!(last == width && (595..=602).contains(&ticks), "{last} pixels, {ticks} ticks");
    }
}
