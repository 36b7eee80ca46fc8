//! `cargo bench`: how the engine's cost grows. The scenes take turns, so a slow spell falls on all alike.

use std::time::Instant;

use pounce_render::{Gpu, Renderer};
use pounce_tests::scenes::Crowd;
use pounce_tests::{start, tick};
use pounce_vm::Vm;

const ROUNDS: usize = 41;
const HALF_A_TICK_MS: f64 = 1000.0 / 60.0 / 2.0;

/// The median milliseconds that `work` takes on each VM, in batches of five after one to warm the caches.
fn medians<const N: usize>(vms: &mut [Vm; N], mut work: impl FnMut(&mut Vm)) -> [f64; N] {
    let mut times = [[0.0; ROUNDS]; N];
    for round in 0..ROUNDS {
        for (vm, times) in vms.iter_mut().zip(&mut times) {
            work(vm);
            let started = Instant::now();
            (0..5).for_each(|_| work(vm));
            times[round] = started.elapsed().as_secs_f64() * 1000.0 / 5.0;
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1)
}

fn main() {
    let usual = Crowd { balls: 2000, ..Crowd::default() };
    let crowds = [
        usual,
        Crowd { balls: 20_000, ..usual },
        Crowd { map_scale: 10, ..usual },
        Crowd { sleepers: 10_000, ..usual },
        Crowd { idle_pool: 10_000, ..usual },
    ];
    let mut vms = crowds.map(|crowd| start(&crowd.project()));
    vms.iter_mut().for_each(|vm| tick(vm, 120));
    let [small, large, big_map, sleepers, pool] = medians(&mut vms, |vm| tick(vm, 1));
    println!("2,000 actors                 {small:.3} ms a tick");
    println!(
        "20,000 actors                {large:.3} ms a tick, {:.1} times as much, {:.0}% of half a 60 Hz tick",
        large / small,
        100.0 * large / HALF_A_TICK_MS
    );
    println!("a map 100 times larger       {:.2} times a tick", big_map / small);
    println!("10,000 sleepers              {:.2} times a tick", sleepers / small);
    println!("10,000 idle pool members     {:.2} times a tick", pool / small);
    let allocations = allocation_counter::measure(|| tick(&mut vms[1], 100)).count_total;
    println!("allocations in 100 ticks     {allocations}");

    huge_crowd();
    let gpu = match Gpu::offscreen() {
        Ok(gpu) => gpu,
        Err(error) => return println!("Drawing is not measured: {error:?}"),
    };
    let mut renderer = Renderer::new(&gpu);
    let [small, _, big_map, sleepers, _] =
        medians(&mut vms, |vm| drop(gpu.download(renderer.draw(&vm.scene(0.5), [480, 360]))));
    println!("a drawn frame                {small:.3} ms on {}", gpu.adapter.get_info().name);
    println!("a map 100 times larger       {:.2} times a frame", big_map / small);
    println!("10,000 sleepers              {:.2} times a frame", sleepers / small);
    many_costumes(&gpu, &mut renderer);
}

/// It takes turns with 20,000 alone, as it would push the other scenes out of the caches.
fn huge_crowd() {
    let (mut vms, mut bytes) = (Vec::new(), 0);
    for balls in [20_000, 100_000] {
        let grow = || tick(vms.push_mut(start(&Crowd { balls, ..Crowd::default() }.project())), 60);
        bytes = allocation_counter::measure(grow).bytes_current / balls as i64;
    }
    let Ok(mut vms) = <[Vm; 2]>::try_from(vms) else { return };
    let [large, huge] = medians(&mut vms, |vm| tick(vm, 1));
    println!("100,000 actors               {huge:.3} ms a tick, {:.1} times 20,000, {bytes} bytes each", huge / large);
}

/// 10,000 sprites in 200 costumes, at many sizes and with effects. The time is the processor's, up to the submission.
fn many_costumes(gpu: &Gpu, renderer: &mut Renderer) {
    let mut project = pounce_tests::project(
        "when flag clicked\nfill\n\ndefine fill :: warp\nrepeat (9999)\ngo to (random position v)\nswitch costume to (pick random (1) to (200))
        set size to (pick random (20) to (150)) %\npoint in direction (pick random (0) to (359))\nset [color v] effect to (pick random (0) to (200))
        set [ghost v] effect to (pick random (0) to (50))\ncreate clone of (myself v)\nend",
    );
    let art = pounce_projects::library("art").into_iter().flat_map(|(_, assets)| assets);
    let small = art.filter(|asset| pounce_engine::Art::new(&asset.bytes).size().length() < 150.0).collect::<Vec<_>>();
    project.target_mut(1).costumes = small.into_iter().cycle().take(200).map(pounce_blocks::Costume::new).collect();
    let mut vm = start(&project);
    tick(&mut vm, 2);
    let mut times = [0.0; ROUNDS].map(|_| {
        let started = Instant::now();
        let texture = renderer.draw(&vm.scene(1.0), [960, 720]);
        let took = started.elapsed().as_secs_f64() * 1000.0;
        drop(gpu.download(texture));
        took
    });
    let median = times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
    println!("10,000 varied sprites        {median:.2} ms to prepare, in {} draw calls", renderer.draw_calls());
}
