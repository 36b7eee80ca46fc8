//! `pounce run --headless`, and the report that any run can end with.

use std::path::Path;
use std::time::{Duration, Instant};

use pounce_blocks::{Problem, ProblemKind};
use pounce_player::{Headless, Storage, all_warnings};
use pounce_render::{Gpu, Renderer};
use pounce_vm::{Ending, Vm};

use super::arguments::Run;
use super::{console, cost};
use crate::disk::Disk;
use crate::failure::Failure;

pub fn run(run: &Run) -> Result<(), Failure> {
    let opened = console::open(&run.project)?;
    let (replay, started) = (console::open_replay(run.input.as_deref())?, Instant::now());
    let mut headless = Headless::new(&opened.value, replay, run.seed, run.frames);
    run.prepare(&mut headless.vm);
    let ended = headless.play();
    finish(run, &headless.vm, ended, started.elapsed(), &opened.warnings)
}

/// Takes the screenshot and prints the report.
pub fn finish(run: &Run, vm: &Vm, ended: Ending, took: Duration, from_opening: &[Problem]) -> Result<(), Failure> {
    if let Some(path) = &run.screenshot {
        let failed = |cause: Failure| Failure::NoScreenshot { file: path.display().to_string(), cause: cause.into() };
        save_screenshot(vm, path).map_err(failed)?;
    }
    let export = match run.cost && run.headless {
        true => cost::run_export(vm, console::open_replay(run.input.as_deref())?, run.seed),
        false => None,
    };
    if run.json {
        let mut report = pounce_player::report(vm, ended, took, from_opening);
        if run.cost {
            report["cost"] = pounce_vm::cost_report(vm);
            report["cost"]["export"] = export.as_ref().map(pounce_vm::cost_report).into();
        }
        console::print(&format!("{}\n", pounce_blocks::print_json(&report)));
        return Ok(());
    }
    all_warnings(vm, from_opening).iter().for_each(|warning| console::warn(warning));
    if run.headless {
        let says = vm.says().iter().filter(|say| !say.text.is_empty());
        console::print(&says.map(|say| format!("{}: {}\n", say.sprite, say.text)).collect::<String>());
    }
    if run.cost {
        console::print(&cost::table(vm, export.as_ref(), took));
    }
    Ok(())
}

fn save_screenshot(vm: &Vm, path: &Path) -> Result<(), Failure> {
    let (gpu, settings) = (Gpu::offscreen()?, vm.project().settings);
    let mut renderer = Renderer::new(&gpu);
    let texture = renderer.draw(&vm.scene(1.0), [settings.width, settings.height]);
    let (pixels, mut png) = (gpu.download(texture)?, std::io::Cursor::new(Vec::new()));
    let (color, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
    image::write_buffer_with_format(&mut png, &pixels, texture.width(), texture.height(), color, format)
        .map_err(|error| Problem::from(ProblemKind::System { detail: error.to_string() }))?;
    Ok(Disk.write(path, png.get_ref()).map_err(|problem| problem.within(path))?)
}
