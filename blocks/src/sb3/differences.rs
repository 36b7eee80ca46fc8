//! What a project can do here and cannot in Scratch.

use crate::{Op, Problem, ProblemKind, Project, Settings};

/// What Scratch's website takes, in megabytes. Its offline editor has no such limits.
const MOST_JSON: usize = 5;
const MOST_ASSET: usize = 10;
const MEGABYTE: usize = 1_000_000;
const KEYS_SCRATCH_LACKS: [&str; 5] = ["shift", "control", "escape", "tab", "backspace"];

pub(super) fn in_play(project: &Project) -> Vec<Problem> {
    use Op::*;
    let Settings { tick_rate, width, height, fence, actor_limit, .. } = project.settings;
    let (scratch, mut differences) = (Settings::SCRATCH, Vec::new());
    // A file that goes back to TurboWarp takes its settings and its keys along.
    if project.turbowarp.is_some() {
        return left_out(project);
    }
    if tick_rate != scratch.tick_rate {
        let change = ProblemKind::OtherTickRate { rate: tick_rate }.into();
        differences.push(change);
    }
    if (width, height) != (scratch.width, scratch.height) {
        differences.push(ProblemKind::OtherStageSize { width, height }.into());
    }
    let fenced = [Move, GoTo, GoToXy, GlideTo, GlideToXy, ChangeX, SetX, ChangeY, SetY, ChangeSize, SetSize];
    if !fence && project.uses(&fenced) {
        differences.push(ProblemKind::NoFence.into());
    }
    if actor_limit != scratch.actor_limit && project.uses(&[CreateClone]) {
        differences.push(ProblemKind::OtherCloneLimit { limit: actor_limit }.into());
    }
    for key in project.used_keys().into_keys().filter(|key| KEYS_SCRATCH_LACKS.contains(key)) {
        differences.push(ProblemKind::KeyNotInScratch { name: key.to_owned() }.into());
    }
    differences.extend(left_out(project));
    differences
}

fn left_out(project: &Project) -> Vec<Problem> {
    let mut differences = Vec::new();
    if !project.levels.is_empty() {
        differences.push(ProblemKind::LevelsLeftOut.into());
    }
    if !project.pages.is_empty() {
        differences.push(ProblemKind::PagesLeftOut.into());
    }
    differences
}

pub(super) fn in_size(project: &Project, json_bytes: usize) -> Vec<Problem> {
    let mut differences = Vec::new();
    if json_bytes > MOST_JSON * MEGABYTE {
        differences.push(ProblemKind::BlocksTooLargeToShare { megabytes: MOST_JSON }.into());
    }
    for target in &project.targets {
        let costumes = target.costumes.iter().map(|costume| (&costume.name, &costume.asset));
        let sounds = target.sounds.iter().map(|sound| (&sound.name, &sound.asset));
        for (name, _) in costumes.chain(sounds).filter(|(_, asset)| asset.bytes.len() > MOST_ASSET * MEGABYTE) {
            differences
                .push(ProblemKind::AssetTooLargeToShare { name: name.to_string(), megabytes: MOST_ASSET }.into());
        }
    }
    differences
}
