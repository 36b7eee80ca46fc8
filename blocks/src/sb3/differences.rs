//! What a project can do here and cannot in Scratch.

use crate::{Op, Project, Settings};

/// What Scratch's website takes, in megabytes. Its offline editor has no such limits.
const MOST_JSON: usize = 5;
const MOST_ASSET: usize = 10;
const MEGABYTE: usize = 1_000_000;

fn uses(project: &Project, wanted: &[Op]) -> bool {
    let mut is_used = false;
    for target in &project.targets {
        target.walk(&mut |block| is_used |= block.op().is_some_and(|op| wanted.contains(&op)));
    }
    is_used
}

pub(super) fn in_play(project: &Project) -> Vec<String> {
    use Op::*;
    let Settings { tick_rate, width, height, fence, actor_limit, .. } = project.settings;
    let (scratch, mut differences) = (Settings::SCRATCH, Vec::new());
    if tick_rate != scratch.tick_rate {
        let change = format!(
            "this project has {tick_rate} ticks a second and Scratch has 30, so its loops run at another speed there"
        );
        differences.push(change);
    }
    if (width, height) != (scratch.width, scratch.height) {
        differences.push(format!("this stage is {width} by {height}, and Scratch's is always 480 by 360"));
    }
    let fenced = [Move, GoTo, GoToXy, GlideTo, GlideToXy, ChangeX, SetX, ChangeY, SetY, ChangeSize, SetSize];
    if !fence && uses(project, &fenced) {
        differences.push("Scratch keeps sprites on the stage and limits their size, and this project does not".into());
    }
    if actor_limit != scratch.actor_limit && uses(project, &[CreateClone]) {
        differences.push(format!("this project allows {actor_limit} clones, and Scratch allows 300"));
    }
    if !project.levels.is_empty() {
        differences.push("Scratch has no levels, so they are left out".into());
    }
    if !project.pages.is_empty() {
        differences.push("Scratch has no lesson pages or translations, so they are left out".into());
    }
    differences
}

pub(super) fn in_size(project: &Project, json_bytes: usize) -> Vec<String> {
    let mut differences = Vec::new();
    if json_bytes > MOST_JSON * MEGABYTE {
        differences
            .push(format!("its blocks and lists take more than the {MOST_JSON} MB that Scratch's website allows"));
    }
    for target in &project.targets {
        let costumes = target.costumes.iter().map(|costume| (&costume.name, &costume.asset));
        let sounds = target.sounds.iter().map(|sound| (&sound.name, &sound.asset));
        for (name, _) in costumes.chain(sounds).filter(|(_, asset)| asset.bytes.len() > MOST_ASSET * MEGABYTE) {
            differences.push(format!("{name:?} takes more than the {MOST_ASSET} MB that Scratch's website allows"));
        }
    }
    differences
}
