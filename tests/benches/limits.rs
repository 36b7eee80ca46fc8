//! `cargo bench --bench limits`: how soon the editor answers beside a runaway program, and how costs grow with a project.

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Key, pos2};
use pounce_blocks::{Literal, Project};
use pounce_tests::window::Window;
use pounce_tests::{project_of, runaways, start};

const SCRIPT: &str =
    "when [a v] key pressed\nrepeat (10)\nchange [n v] by ((1) + (n))\nsay (join [a] (n))\nend\nshow\nhide\n\n";

fn milliseconds(started: Instant) -> f64 {
    started.elapsed().as_secs_f64() * 1000.0
}

fn answers(folder: &Path) {
    println!("{:<24}{:>14}{:>8}{:>8}{:>10}", "ms", "longest frame", "Save", "Stop", "on disk");
    for (index, (project, words)) in runaways::all().into_iter().enumerate() {
        let file = folder.join(format!("{index}.pounce"));
        let (mut window, started, mut longest) = (Window::running(project, Some(&file)), Instant::now(), 0.0f64);
        while started.elapsed() < Duration::from_secs(3) {
            longest = longest.max(window.frame(Vec::new()));
        }
        let asked = Instant::now();
        let save = window.shortcut(Key::S);
        while !file.exists() {
            assert!(asked.elapsed().as_secs() < 60, "{words}: it is saved");
            longest = longest.max(window.frame(Vec::new()));
        }
        let (written, stop) = (milliseconds(asked), window.click(pos2(964.0, 70.0)));
        assert!(!window.editor.vm().is_running(), "{words}: it stops");
        println!("{words:<24}{longest:>14.0}{save:>8.0}{stop:>8.0}{written:>10.0}");
    }
}

/// At scale 1: 50 sprites, 10,000 blocks, 20,000 list items and 40,000 cells.
fn large(scale: usize) -> Project {
    let sprites: String =
        (0..50 * scale).map(|index| format!("[[sprite]]\nname = 's{index}'\nscripts = 's.blocks'\n")).collect();
    let rows = format!("{}\n", "#...".repeat(50)).repeat(200 * scale);
    let mut project = project_of(&[
        ("project.toml", &format!("format = 1\n{sprites}[[level]]\nname = 'l'\nfile = 'l.level.toml'")),
        ("s.blocks", &SCRIPT.repeat(20)),
        ("l.level.toml", &format!("rows = \"\"\"\n{rows}\"\"\"\n[legend]\n'#' = {{ tile = 'wall' }}")),
    ]);
    let items: Vec<_> = (0..20_000 * scale).map(|item| Literal::Number(item as f64)).collect();
    project.target_mut(0).lists.insert("items".into(), items.into());
    project
}

/// The least of five times.
fn best(mut work: impl FnMut()) -> f64 {
    let mut once = || {
        let started = Instant::now();
        work();
        milliseconds(started)
    };
    (0..5).map(|_| once()).fold(f64::MAX, f64::min)
}

fn growth(folder: &Path) {
    let [usual, tenfold] = [1, 10].map(|scale| {
        let (project, file) = (large(scale), folder.join("large.pounce"));
        let open = || pounce_tests::open(&file).unwrap().value;
        [
            best(|| pounce_tests::save(&project, &file).unwrap()),
            best(|| drop(open())),
            best(|| drop(start(&project))),
            allocation_counter::measure(|| drop(start(&open()))).bytes_max as f64 / 1e6,
        ]
    });
    println!("\n{:<24}{:>14}{:>12}{:>8}", "", "10,000 blocks", "ten times", "ratio");
    for (index, name) in ["save, ms", "open, ms", "compile and start, ms", "most memory, MB"].into_iter().enumerate() {
        println!("{name:<24}{:>14.1}{:>12.1}{:>8.1}", usual[index], tenfold[index], tenfold[index] / usual[index]);
    }
}

/// The time and the most memory that it takes to make a crowd and run three ticks. `COUNT` stands for its size.
fn crowds() {
    const FILL: &str =
        "when flag clicked\nfill\n\ndefine fill :: warp\nrepeat (COUNT)\ncreate clone of (myself v)\nend\n\n";
    const BOMB: &str = "when flag clicked\ncreate clone of (myself v)\n\nwhen I start as a clone\nforever\ncreate clone of (myself v)\nend";
    let cases = [
        ("a clone bomb", BOMB.into()),
        ("all sent to the back", format!("{FILL}every tick\ngo to [back v] layer")),
        ("a crowd with a hat", format!("{FILL}while I overlap [Cub v]\nchange [n v] by (1)")),
        ("a crowd that asks", format!("{FILL}every tick\nchange [n v] by <overlapping [Cub v]?>")),
    ];
    println!(
        "\n{:<24}{:>14}{:>12}{:>8}{:>12}{:>12}{:>8}",
        "", "10,000: ms", "100,000", "ratio", "10,000: MB", "100,000", "ratio"
    );
    for (name, scripts) in cases {
        let [[ms, megabytes], [more_ms, more_megabytes]] = [10_000, 100_000].map(|count| {
            let mut project = pounce_tests::project(&str::replace(&scripts, "COUNT", &count.to_string()));
            project.settings.actor_limit = count;
            let run = || {
                let mut vm = start(&project);
                while vm.frames() < 3 || vm.world().copies() < count as usize {
                    pounce_tests::tick(&mut vm, 1);
                }
            };
            [best(run), allocation_counter::measure(run).bytes_max as f64 / 1e6]
        });
        let (slower, larger) = (more_ms / ms, more_megabytes / megabytes);
        println!(
            "{name:<24}{ms:>14.1}{more_ms:>12.1}{slower:>8.1}{megabytes:>12.1}{more_megabytes:>12.1}{larger:>8.1}"
        );
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    answers(folder.path());
    growth(folder.path());
    crowds();
}
