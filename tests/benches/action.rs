//! `cargo bench --bench action`: steering, particles and custom reporters.

use std::time::Instant;

use pounce_tests::{project, project_of, start, tick};
use pounce_vm::{Tier, Vm};

const TICK_MS: f64 = 1000.0 / 60.0;
const SIDE: usize = 61;

fn median_ms(rounds: usize, mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..rounds).map(timed).collect();
    *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1
}

/// A maze with one way between any two places, and a bat in 1,000 of its cells.
fn maze() -> String {
    let (mut cells, mut random) = ([['#'; SIDE]; SIDE], fastrand::Rng::with_seed(1));
    for (row, column) in (1..SIDE).step_by(2).flat_map(|row| (1..SIDE).step_by(2).map(move |column| (row, column))) {
        cells[row][column] = '.';
        let ways = [(row > 1).then(|| (row - 1, column)), (column > 1).then(|| (row, column - 1))];
        if let Some((row, column)) = random.choice(ways.into_iter().flatten().collect::<Vec<_>>()) {
            cells[row][column] = '.';
        }
    }
    cells.iter_mut().flatten().filter(|cell| **cell == '.').take(1000).for_each(|cell| *cell = 'b');
    let rows = cells.map(String::from_iter).join("\n");
    format!("rows = '''\n{rows}'''\n[legend]\n'#' = {{ tile = 'wall' }}\nb = {{ spawn = 'Bat' }}")
}

/// The hero is in another cell on every tick, so every tick needs a new search.
fn chase() -> Vm {
    let hero = "when flag clicked\nstart level [maze v]\n\nevery tick\ngo to x: ((((tick number) mod (30)) * (80)) - (180)) y: (-120)";
    let bat = "when I spawn\nset hitbox to width: (20) height: (20)\n
        every tick\nsteer towards actor (nearest [Hero v]) at speed (2)\nmove and slide";
    let manifest = "format = 1\n[[sprite]]\nname = 'Hero'\nscripts = 'hero.blocks'
        [[sprite]]\nname = 'Bat'\nscripts = 'bat.blocks'\n[[level]]\nname = 'maze'";
    start(&project_of(&[
        ("project.toml", manifest),
        ("hero.blocks", hero),
        ("bat.blocks", bat),
        ("maze.level.toml", &maze()),
    ]))
}

fn calls(definition: &str, call: &str, tier: Tier) -> Vm {
    let mut vm = start(&project(&format!(
        "define double (n) :: warp\n{definition}\n\ndefine work :: warp\nrepeat (20000)\n{call}\nend\n\nevery tick\nwork"
    )));
    vm.set_tier(tier);
    vm
}

fn main() {
    let mut vm = chase();
    tick(&mut vm, 30);
    let steering = median_ms(201, || tick(&mut vm, 1));
    let share = 100.0 * steering / TICK_MS;
    println!("{} actors in a maze   {steering:.2} ms a tick, {share:.0}% of a 60 Hz tick", vm.world().copies());

    let mut vm = start(&project("every tick\nburst (500) [sparks v] at x: (0) y: (0)"));
    tick(&mut vm, 100);
    let drawn = vm.scene(0.5).items().len();
    let particles = median_ms(201, || {
        tick(&mut vm, 1);
        drop(std::hint::black_box(vm.scene(0.5)));
    });
    println!(
        "{drawn} particles   {particles:.2} ms to move and list, {:.0}% of a 60 Hz tick",
        100.0 * particles / TICK_MS
    );

    for tier in [Tier::Interpreter, Tier::Eager] {
        let mut reporter = calls("return ((n) * (2))", "change [sum v] by (double (3))", tier);
        let mut variable = calls("set [result v] to ((n) * (2))", "double (3)\nchange [sum v] by (result)", tier);
        let mut ratios =
            [0; 41].map(|_| median_ms(3, || tick(&mut reporter, 1)) / median_ms(3, || tick(&mut variable, 1)));
        let ratio = ratios.select_nth_unstable_by(20, f64::total_cmp).1;
        println!("a custom reporter, {tier:?}   {ratio:.2} times a block with a result variable");
    }
}
