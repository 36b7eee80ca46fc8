//! Properties of bodies, the grid and pools.

use std::collections::BTreeSet;
use std::rc::Rc;

use pounce_engine::{ActorKey, Art, Costume, Level, Rect, Rules, Solidity, Tile, Vec2, Watch, Watched, World};
use pounce_tests::scenes::Crowd;
use pounce_tests::{number, play, project_of, said, start, tick};
use proptest::prelude::*;

const STAGE: Vec2 = Vec2::new(480.0, 360.0);
const ROOM: usize = 12;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A world with a stage, a sprite whose original is a template, and a map where `is_solid` says.
pub fn world(
    columns: usize,
    rows: usize,
    tile_size: f64,
    is_solid: impl Fn(usize, usize) -> bool,
) -> (World, Vec<Rect>) {
    let mut world = World::new(Rules { stage: STAGE, fence: false, actor_limit: 100_000 });
    for name in ["Stage", "Box"] {
        world.add_kind(name, Rc::new([Costume::new("plain", Rc::new(Art::new(&Default::default())), None, 1.0)]));
    }
    world.set_role(1, true, true);
    let mut level = Level::new("room", STAGE, tile_size, columns, rows);
    let wall = level.add_tile(Tile {
        name: "wall".into(),
        solidity: Solidity::Solid,
        color: None,
        costume: None,
        sheet: None,
    });
    let cells: Vec<_> = (0..rows)
        .flat_map(|row| (0..columns).map(move |column| (column, row)))
        .filter(|&(column, row)| is_solid(column, row))
        .collect();
    cells.iter().for_each(|&(column, row)| level.set_cell(column, row, wall));
    let solids = cells.iter().map(|&(column, row)| level.cell(column, row)).collect();
    world.start_level(level, None);
    (world, solids)
}

pub fn add_box(world: &mut World, center: Vec2, size: Vec2) -> ActorKey {
    let key = world.spawn(1, center, 90.0).unwrap();
    world.set_hitbox(key, size);
    key
}

/// Speeds up to 10,000. Many are whole tiles or exactly diagonal, which aims them at corners.
pub fn velocity() -> impl Strategy<Value = Vec2> {
    let part = || {
        prop_oneof![-10_000.0..10_000.0, -30.0..30.0, (-250..=250).prop_map(|tiles| f64::from(tiles) * 40.0), Just(0.0)]
    };
    prop_oneof![
        (part(), part()).prop_map(|(x, y)| Vec2::new(x, y)),
        (part(), any::<bool>()).prop_map(|(x, up)| Vec2::new(x, if up { x } else { -x }))
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_body_never_ends_inside_or_beyond_a_solid(
        walls in prop::collection::vec(0..5u8, ROOM * ROOM),
        size in prop_oneof![Just((40.0, 40.0)), Just((20.0, 20.0)), (0.5..40.0, 0.5..40.0)],
        moves in prop::collection::vec(velocity(), 1..30),
    ) {
        let is_border = |at: usize| at == 0 || at == ROOM - 1;
        let (mut world, mut solids) = world(ROOM, ROOM, 40.0, |x, y| is_border(x) || is_border(y) || (walls[y * ROOM + x] == 0 && (x, y) != (5, 5)));
        let cell = |world: &World, index: usize| world.level().unwrap().cell(index % ROOM, index / ROOM);
        for index in (0..ROOM * ROOM).filter(|index| walls[*index] == 1 && index % 3 == 1) {
            let center = cell(&world, index).center();
            let post = add_box(&mut world, center, Vec2::new(1.0, 33.3));
            world.set_solidity(post, Solidity::Solid);
            solids.push(world.hitbox(post));
        }
        let home = cell(&world, 5 * ROOM + 5).center();
        let body = add_box(&mut world, home, Vec2::new(size.0, size.1));
        for by in moves {
            let before = world.hitbox(body);
            world.slide(body, by);
            let after = world.hitbox(body);
            // It went straight until one axis was blocked, and then along the other. Its middle was in no solid on the way.
            let moved = after.center() - before.center();
            let share = |axis: usize| if by[axis] == 0.0 { 1.0 } else { moved[axis] / by[axis] };
            let turn = before.center() + by * share(0).min(share(1));
            let slack = (2.0 - size.0.min(size.1) / 2.0).max(0.0) + 1e-6;
            for (from, to) in [(before.center(), turn), (turn, after.center())] {
                let steps = (to - from).length().ceil() * 2.0;
                let mut points = (0..steps as u32).map(|step| from.lerp(to, f64::from(step) / steps));
                prop_assert!(points.all(|point| solids.iter().all(|solid| !solid.grown(-slack).contains(point))));
            }
            prop_assert!(solids.iter().all(|solid| !solid.overlaps(after)));
            prop_assert!(world.level().unwrap().bounds().contains(after.center()));
        }
    }

    #[test]
    fn a_body_that_starts_inside_solids_is_pushed_clear(walls in prop::collection::vec(any::<bool>(), ROOM * ROOM), x in -240.0..240.0, y in -180.0..300.0) {
        let (mut world, solids) = world(ROOM, ROOM, 40.0, |x, y| walls[y * ROOM + x]);
        let body = add_box(&mut world, Vec2::new(x, y), Vec2::new(24.0, 30.0));
        world.slide(body, Vec2::ZERO);
        prop_assert!(solids.iter().all(|solid| !solid.overlaps(world.hitbox(body))));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn sliding_along_1000_seams_on_any_side_loses_no_speed(
        side in 0..4usize, backwards: bool, tile in prop_oneof![Just(40.0), 7.0..50f64], size in 1.0..45f64, speed in 3.0..60f64, push in 0.001..20f64,
    ) {
        let (along, toward) = (side % 2, if side < 2 { -1.0 } else { 1.0 });
        let axes = |length: f64, across: f64| if along == 0 { Vec2::new(length, across) } else { Vec2::new(across, length) };
        let cells = axes(1020.0, 1.0);
        let (mut world, solids) = world(cells.x as usize, cells.y as usize, tile, |_, _| true);
        let (first, step) = if backwards { (solids[1010], -speed) } else { (solids[10], speed) };
        let start = first.center() + axes(0.0, -toward * (tile + size) / 2.0);
        let body = add_box(&mut world, start, Vec2::new(size, size));
        for _ in 0..f64::floor(1000.0 * tile / speed) as u32 {
            world.body_mut(body).velocity = axes(step, toward * push);
            let before = world.position(body);
            world.move_and_slide(body);
            prop_assert_eq!((world.body(body).velocity[along], world.position(body)[along]), (step, before[along] + step));
        }
        prop_assert!((world.position(body)[1 - along] - start[1 - along]).abs() < 1e-6);
    }

    #[test]
    fn the_grid_finds_exactly_the_pairs_that_brute_force_finds(seed: u64) {
        let (mut world, mut random) = (world(1, 1, 40.0, |_, _| false).0, fastrand::Rng::with_seed(seed));
        let set = world.kinds[1].set();
        // On odd seeds only some actors are watched, so the two sides of a pair come from different lists.
        let watched = if seed % 2 == 0 { set } else { world.set_or_group("some") };
        world.kinds[1].watches = Rc::new([Watch { watched: Watched::Actors(watched), repeats: true, tag: 0 }]);
        let (mut contacts, mut total) = (Vec::new(), 0);
        for _ in 0..6 {
            // Multiples of 8 make many boxes touch exactly, and lie exactly on the grid's lines.
            let place = |random: &mut fastrand::Rng| Vec2::new(random.i32(-80..80).into(), random.i32(-80..80).into()) * 8.0;
            for key in world.members(set).collect::<Vec<_>>() {
                match random.u8(0..4) {
                    0 => world.remove(key),
                    1 => world.teleport(key, place(&mut random)),
                    _ => {}
                }
            }
            world.free_removed();
            for _ in 0..80 {
                let size = [0; 2].map(|_| random.choice([0.3, 8.0, 16.0, 16.0, 32.0, 33.0, 64.0, 130.0, 900.0]).unwrap());
                let key = add_box(&mut world, place(&mut random), Vec2::new(size[0], size[1]));
                world.join(key, if random.bool() { watched } else { set });
            }
            let boxes: Vec<_> = world.members(set).collect::<Vec<_>>().into_iter().map(|key| (key, world.hitbox(key))).collect();
            let pairs = boxes.iter().flat_map(|a| boxes.iter().map(move |b| (a, b)));
            let expected: BTreeSet<_> = pairs.filter(|(a, b)| a.0 != b.0 && a.1.overlaps(b.1) && world.members(watched).any(|key| key == b.0)).map(|(a, b)| (a.0, b.0)).collect();
            world.collect_contacts(&mut contacts);
            prop_assert_eq!(contacts.len(), expected.len());
            prop_assert_eq!(&contacts.iter().map(|contact| (contact.actor, contact.other.unwrap())).collect::<BTreeSet<_>>(), &expected);
            for (key, _) in boxes {
                prop_assert_eq!(world.is_overlapping(key, watched), expected.iter().any(|pair| pair.0 == key));
            }
            total += expected.len();
        }
        prop_assert!(total > 100);
    }

    #[test]
    fn a_reused_actor_carries_nothing_from_its_last_life(life in prop::sample::subsequence(LIFE.to_vec(), 1..LIFE.len()), rule in prop::sample::select(vec!["skip", "reuse oldest"])) {
        prop_assert_eq!(second_life(&life.join("\n"), rule), second_life("", rule));
    }
}

/// Things that an actor can do to itself.
const LIFE: [&str; 27] = [
    "set [hp v] to (9)",
    "add [x] to [bag v]",
    "set size to (40) %",
    "next costume",
    "hide",
    "set [ghost v] effect to (50)",
    "set rotation style [left-right v]",
    "set [x v] velocity to (3)",
    "set physics [gravity v] to (2)",
    "set hitbox to width: (300) height: (2)",
    "set hitbox offset x: (70) y: (0)",
    "make me [solid v]",
    "join group [old v]",
    "pass through [Ball v]",
    "pin to screen",
    "set parallax to (0.2)",
    "set off-screen rule to [sleep v]",
    "go to state [tired v]",
    "keep running while paused",
    "show text [boo] size: (9)",
    "stretch x: (5) y: (5) %",
    "set volume to (3) %",
    "think []",
    "go to [front v] layer",
    "animate [a v] to [b v] every (1) ticks",
    "move and slide",
    "set pen size to (9)",
];

/// Everything that can be seen of an actor whose place in a pool of one was first used to run `first_life`.
fn second_life(first_life: &str, rule: &str) -> (Vec<String>, String, u64) {
    let manifest = "format = 1\n[stage]\nscripts = 'stage.blocks'\n[[sprite]]\nname = 'Ball'\nscripts = 'ball.blocks'\nvariables = { hp = 1 }\nlists = { bag = [] }\ncostumes = ['a.svg', 'b.svg']";
    let despawn = if rule == "skip" { "despawn actor (last spawned)" } else { "wait (0) ticks" };
    let stage = format!(
        "when flag clicked\nmake a pool of (1) [Ball v] when empty [{rule} v]\nspawn [Ball v] at x: (5) y: (5) direction: (-20)\nwait (3) ticks\n{despawn}\nwait (1) ticks\nspawn [Ball v] at x: (0) y: (0) direction: (90)\nwait (20) ticks\nsay (join (number of [old v]) <solid at x: (0) y: (0)?>)"
    );
    let ball = format!(
        "when I spawn\nif <(tick number) = (1)> then\n{first_life}\nwait (10) ticks\nsay [still here]\nend\n\nevery (8) ticks\nmove and slide\nsay (join (join (hp) (bag)) (join (state of [main v]) (ticks since on ground)))"
    );
    let svg = |side: u32| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='{side}' height='9'><rect width='99' height='9'/></svg>")
    };
    let (vm, _) = play(
        &project_of(&[
            ("project.toml", manifest),
            ("stage.blocks", &stage),
            ("ball.blocks", &ball),
            ("a.svg", &svg(9)),
            ("b.svg", &svg(20)),
        ]),
        "",
        30,
    );
    let mut world = vm.world().clone();
    let key = world.members(world.kinds[1].set()).next().unwrap();
    let (hitbox, actor) = (world.hitbox(key), &world[key]);
    let look = world.look(key);
    let looks = format!(
        "{hitbox:?} {:?}",
        (
            (world.body(key), actor.pen_is_down),
            look.effects,
            look.details.stretch,
            &look.details.label,
            look.details.pen,
            actor.rare.mix,
            look.rotation_style,
            look.details.parallax,
            actor.ignores_pause
        )
    );
    (said(&vm).into_iter().filter(|text| !text.is_empty()).map(str::to_owned).collect(), looks, vm.state_hash())
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut vm = start(&Crowd { balls: 500, sparks: 20, sleepers: 100, ..Crowd::default() }.project());
    tick(&mut vm, 1300);
    let meetings = number(&vm, "meetings");
    assert_eq!(allocation_counter::measure(|| tick(&mut vm, 400)).count_total, 0);
    assert!(number(&vm, "meetings") > meetings);
}

#[test]
fn a_growing_pool_gives_back_what_it_has_long_left_idle() {
    let mut vm = start(&pounce_tests::project(
        "when flag clicked\nburst\n\ndefine burst :: warp\nrepeat (1000)\nspawn [Cub v] at x: (0) y: (0) direction: (0)\nend\n\nwhen I spawn\nwait (2) ticks\ndespawn",
    ));
    tick(&mut vm, 10);
    assert_eq!(vm.world().spare_actors(1), 1000);
    tick(&mut vm, 6000);
    assert!(vm.world().spare_actors(1) < 10);
}

#[test]
fn ranks_follow_the_drawing_order_however_actors_crowd_into_one_place() {
    let (mut world, mut random) = (world(1, 1, 40.0, |_, _| false).0, fastrand::Rng::with_seed(1));
    let mut newest = add_box(&mut world, Vec2::ZERO, Vec2::ZERO);
    for round in 0..30_000 {
        newest = world.make_clone(newest).unwrap();
        match round / 10_000 {
            0 => {}
            1 => world.change_layer(newest, f64::NEG_INFINITY),
            _ => world.change_layer(newest, random.i32(-3..3).into()),
        }
    }
    let order: Vec<_> = world.front_to_back().collect();
    assert!(order.is_sorted_by(|a, b| world.rank(*a) > world.rank(*b)) && order.last() == Some(&world.stage()));
}
