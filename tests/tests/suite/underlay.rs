//! What the processor draws on a software adapter, against what the shaders draw.

use std::collections::HashMap;

use pounce_blocks::{Asset, Costume, Project};
use pounce_engine::Art;
use pounce_render::{Gpu, Renderer};
use pounce_tests::{play, project};
use pounce_vm::Vm;
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};

const FLAG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='60'><rect width='40' height='60' fill='#e02010'/>
    <rect x='40' width='40' height='20' fill='#1040d0'/><circle cx='60' cy='44' r='14' fill='#20a030' opacity='0.6'/></svg>";

/// The side of the squares that are compared, in pixels.
const PATCH: usize = 12;

/// The most that the mean of a channel differs in any patch. A mean over the whole picture would hide a lost coin.
fn worst_patch(exact: &[u8], quick: &[u8], width: usize) -> f64 {
    let mut sums = HashMap::<_, i32>::new();
    for (index, (a, b)) in exact.iter().zip(quick).enumerate() {
        let pixel = index / 4;
        *sums.entry((pixel % width / PATCH, pixel / width / PATCH, index % 4)).or_default() +=
            i32::from(*a) - i32::from(*b);
    }
    f64::from(sums.values().map(|sum| sum.abs()).max().unwrap()) / (PATCH * PATCH) as f64
}

struct Difference {
    /// In a channel, over the pixels that either has drawn on.
    mean: f64,
    worst_patch: f64,
}

fn difference(gpu: &Gpu, renderers: &mut [Renderer; 2], vm: &Vm, size: [u32; 2]) -> Difference {
    let [exact, quick] =
        renderers.each_mut().map(|renderer| gpu.download(renderer.draw(&vm.scene(0.5), size)).unwrap());
    let total: u64 = exact.iter().zip(&quick).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    let drawn = exact.chunks(4).zip(quick.chunks(4)).filter(|(a, b)| *a != [255; 4] || *b != [255; 4]).count();
    assert!(drawn > 100, "there is nothing to compare");
    Difference { mean: total as f64 / (4 * drawn) as f64, worst_patch: worst_patch(&exact, &quick, size[0] as usize) }
}

/// Upright art moves to whole pixels. At a black and white edge, a move of one pixel changes a patch by 255 / `PATCH`.
const ALLOWED_IN_PATCH: f64 = 1.5 * 255.0 / PATCH as f64;

fn wearing(file: &str, bytes: &[u8], script: &str) -> Project {
    let mut project = project(&format!("when flag clicked\n{script}"));
    project.target_mut(1).costumes = vec![Costume::new(Asset { file: file.into(), bytes: bytes.into() })];
    project
}

#[test]
fn the_games_look_the_same_when_drawn_for_playing() {
    let gpu = Gpu::offscreen().unwrap();
    let mut renderers = [Renderer::new(&gpu), Renderer::with_underlay(&gpu, Bgra8Unorm)];
    for name in ["platformer", "runner", "shooter", "cat-adventure"] {
        let input = std::fs::read_to_string(pounce_tests::path(&format!("replays/{name}.input"))).unwrap();
        let (vm, _) = play(&pounce_projects::open(name).unwrap().unwrap().value, &input, 250);
        for size in [[640, 360], [480, 270], [853, 480]] {
            let Difference { mean, worst_patch } = difference(&gpu, &mut renderers, &vm, size);
            assert!(mean < 3.0 && worst_patch < ALLOWED_IN_PATCH, "{name} at {size:?}: {mean}, {worst_patch}");
            assert!(renderers[1].draw_calls() < renderers[0].draw_calls(), "{name}: the shaders drew it all");
        }
    }
}

#[test]
fn the_comparison_notices_a_small_sprite_that_is_lost_or_a_little_off() {
    let gpu = Gpu::offscreen().unwrap();
    let mut renderer = Renderer::new(&gpu);
    let mut draw = |script: &str| {
        let (vm, _) = play(&wearing("flag.svg", FLAG.as_bytes(), &format!("set size to (20) %\n{script}")), "", 3);
        gpu.download(renderer.draw(&vm.scene(1.0), [480, 360])).unwrap()
    };
    let right = draw("");
    for fault in ["hide", "change x by (4)", "set [color v] effect to (60)"] {
        assert!(worst_patch(&right, &draw(fault), 480) > ALLOWED_IN_PATCH, "{fault}");
    }
}

#[test]
fn every_pose_and_effect_looks_the_same_when_drawn_for_playing() {
    let (gpu, png) =
        (Gpu::offscreen().unwrap(), Art::new(&FLAG.as_bytes().into()).render(80, 60).encode_png().unwrap());
    let mirror = "set rotation style [left-right v]\npoint in direction (-90)";
    let scripts = [
        "go to x: (235) y: (-170)",
        mirror,
        "point in direction (33)",
        "point in direction (-90)",
        "set size to (250) %",
        "set size to (50) %",
        "set [ghost v] effect to (40)",
        "set [ghost v] effect to (40)\npoint in direction (200)",
        &format!("set [color v] effect to (70)\n{mirror}"),
        "set [brightness v] effect to (-30)\npoint in direction (10)",
        "set [whirl v] effect to (90)",
        "stamp\nchange x by (30)",
        "say [Hello]",
        "set text color to [#d04010]\nshow text [Score 12] size: (40)",
        "set [ghost v] effect to (30)\nset text color to [#ffe080]\nshow text [Light] size: (40)",
    ];
    for format in [Rgba8Unorm, Bgra8Unorm] {
        let mut renderers = [Renderer::new(&gpu), Renderer::with_underlay(&gpu, format)];
        for (file, bytes) in [("flag.svg", FLAG.as_bytes()), ("flag.png", &png)] {
            for script in scripts {
                let (vm, _) = play(&wearing(file, bytes, script), "", 3);
                let first = difference(&gpu, &mut renderers, &vm, [480, 360]);
                // A scale that lasts is drawn another way.
                (0..10).for_each(|_| _ = renderers[1].draw(&vm.scene(0.5), [480, 360]));
                let later = difference(&gpu, &mut renderers, &vm, [480, 360]);
                for Difference { mean, worst_patch } in [first, later] {
                    let is_alike = mean < 4.0 && worst_patch < ALLOWED_IN_PATCH;
                    assert!(is_alike, "{file} in {format:?}: {mean}, {worst_patch}, after\n{script}");
                }
            }
        }
    }
}

#[test]
fn a_crowd_with_too_many_tints_to_keep_is_still_drawn_whole() {
    let script = "set size to (200) %\nfill\n\ndefine fill :: warp\nrepeat (250)\ngo to (random position v)\nchange [color v] effect by (1)
        change size by (0.2)\ncreate clone of (myself v)\nend";
    let (gpu, (vm, _)) = (Gpu::offscreen().unwrap(), play(&wearing("flag.svg", FLAG.as_bytes(), script), "", 3));
    let mut renderers = [Renderer::new(&gpu), Renderer::with_underlay(&gpu, Bgra8Unorm)];
    let Difference { mean, worst_patch } = difference(&gpu, &mut renderers, &vm, [240, 180]);
    assert!(mean < 3.0 && worst_patch < ALLOWED_IN_PATCH, "{mean}, {worst_patch}");
    assert_eq!(renderers[1].draw_calls(), 1);
}

#[test]
fn wild_poses_leave_an_opaque_picture_of_the_size_asked_for() {
    let numbers = ["0", "0.0001", "-1", "37", "100", "-250", "9000", "1e9", "-1e30", "1e308", "Infinity", "-Infinity"];
    let (gpu, mut random) = (Gpu::offscreen().unwrap(), fastrand::Rng::with_seed(1));
    let mut renderer = Renderer::with_underlay(&gpu, Bgra8Unorm);
    let blocks = [
        "set x to [#]",
        "set y to [#]",
        "set size to [#] %",
        "point in direction [#]",
        "stretch x: [#] y: [#] %",
        "set camera [zoom v] to [#]",
        "set [color v] effect to [#]",
        "set [brightness v] effect to [#]",
        "set [ghost v] effect to [#]",
        "show text [Hi] size: [#]",
    ];
    for _ in 0..300 {
        let mut script = random.choose_multiple(blocks, 3).join("\n");
        while script.contains('#') {
            script = script.replacen('#', random.choice(numbers).unwrap(), 1);
        }
        let ((vm, _), size) =
            (play(&wearing("flag.svg", FLAG.as_bytes(), &script), "", 2), [random.u32(1..200), random.u32(1..200)]);
        let pixels = gpu.download(renderer.draw(&vm.scene(0.5), size)).unwrap();
        assert_eq!(pixels.len() as u32, 4 * size[0] * size[1]);
        assert!(pixels.chunks(4).all(|pixel| pixel[3] >= 254), "{script}");
    }
}
