//! `pounce run --headless`, and the report that any run can end with.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pounce_blocks::Literal;
use pounce_render::{Gpu, Renderer};
use pounce_vm::{Options, Vm};
use serde_json::{Map, Value, json};

use super::Run;
use super::replay::Replay;

const SECONDS_IN_AN_HOUR: u64 = 3600;

pub(super) fn run(run: &Run) -> Result<()> {
    let opened = super::open(&run.project)?;
    let mut replay = run.input.as_deref().map(Replay::open).transpose()?.unwrap_or_default();
    let (rate, started) = (opened.value.settings.tick_rate, Instant::now());
    let mut vm = Vm::new(
        &opened.value,
        Options { seed: run.seed.or(replay.seed).unwrap_or(0), record_says: true, ..Options::default() },
    );
    run.prepare(&mut vm);
    vm.green_flag();
    let last_tick = run.frames.or(replay.frames).unwrap_or(SECONDS_IN_AN_HOUR * u64::from(rate));
    let ended = replay.play(&mut vm, last_tick);
    finish(run, &vm, ended, started.elapsed(), opened.warnings)
}

/// Takes the screenshot and prints the report.
pub(super) fn finish(run: &Run, vm: &Vm, ended: &str, took: Duration, mut warnings: Vec<String>) -> Result<()> {
    if let Some(path) = &run.screenshot {
        screenshot(vm, path).with_context(|| path.display().to_string())?;
    }
    warnings.extend(vm.warnings().iter().map(|warning| warning.text.clone()));
    if run.json {
        let mut report = report(vm, ended, took, &warnings);
        if run.cost {
            report["cost"] = super::cost::json(vm);
        }
        super::print(&format!("{}\n", pounce_blocks::print_json(&report)));
    } else {
        super::warn(&warnings);
        let says = vm.says().iter().filter(|say| run.headless && !say.text.is_empty());
        super::print(&says.map(|say| format!("{}: {}\n", say.sprite, say.text)).collect::<String>());
        if run.cost {
            super::print(&super::cost::table(vm, took));
        }
    }
    Ok(())
}

fn screenshot(vm: &Vm, path: &Path) -> Result<()> {
    let (gpu, settings) = (Gpu::offscreen()?, vm.project().settings);
    let mut renderer = Renderer::new(&gpu);
    let texture = renderer.draw(&vm.scene(1.0), [settings.width, settings.height]);
    let pixels = gpu.download(texture)?;
    Ok(image::save_buffer_with_format(
        path,
        &pixels,
        texture.width(),
        texture.height(),
        image::ColorType::Rgba8,
        image::ImageFormat::Png,
    )?)
}

fn report(vm: &Vm, ended: &str, took: Duration, warnings: &[String]) -> Value {
    let number = |number: f64| Literal::Number(number).to_json();
    let target = |target: pounce_vm::TargetState| {
        let variables: Map<_, _> = target.variables.into_iter().map(|(name, value)| (name, value.to_json())).collect();
        let lists: Map<_, _> = target
            .lists
            .into_iter()
            .map(|(name, items)| (name, items.iter().map(Literal::to_json).collect()))
            .collect();
        json!({
            "name": target.name, "x": number(target.x), "y": number(target.y), "direction": number(target.direction),
            "size": number(target.size), "visible": target.visible, "costume": target.costume, "variables": variables, "lists": lists,
        })
    };
    json!({
        "frames": vm.frames(),
        "ended": ended,
        "run_ms": took.as_secs_f64() * 1000.0,
        "state_hash": format!("{:016x}", vm.state_hash()),
        "clones": vm.world().copies(),
        "warnings": warnings,
        "says": vm.says().iter().map(|say| json!({"frame": say.frame, "sprite": say.sprite, "text": say.text})).collect::<Value>(),
        "targets": vm.targets().into_iter().map(target).collect::<Value>(),
    })
}
