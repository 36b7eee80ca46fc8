//! What is different in Scratch about a project that is lowered.

use std::collections::HashSet;

use super::Needs;
use super::flatten::LEFT_OUT;
use super::tables::stage_scale;
use crate::{Op, Problem, ProblemKind, Project, Shape};

pub fn of(project: &Project, needs: Needs) -> Vec<Problem> {
    use Op::*;
    use ProblemKind as Kind;
    let mut used = HashSet::new();
    project.targets.iter().for_each(|sprite| sprite.walk(&mut |block| used.extend(block.op())));
    let uses = |ops: &[Op]| ops.iter().any(|op| used.contains(op));
    let mut kinds = vec![(uses(&[Save, SaveGame]), Kind::SavedForOneRun), (uses(&[Log]), Kind::NoLogInScratch)];
    let is_loose = |shape: Shape| if needs == Needs::Engine { shape != Shape::Hat } else { shape.is_value() };
    let has_loose =
        project.targets.iter().flat_map(|sprite| &sprite.scripts).any(|script| is_loose(script.blocks[0].shape()));
    kinds.push((has_loose && needs > Needs::Nothing, Kind::LooseBlocksLeftOut));
    if needs == Needs::Engine {
        let (rate, scale) = (project.settings.tick_rate, stage_scale(project.settings));
        let is_quiet = project.targets.iter().any(|sprite| sprite.volume != 100.0);
        let has_autotile =
            project.levels.iter().flat_map(|level| level.legend.values()).any(|entry| entry.autotile.is_some());
        kinds.extend([
            (true, Kind::EngineInBlocks),
            (rate != 30, Kind::TicksShareFrames { rate }),
            (
                (project.settings.width, project.settings.height) != (480, 360),
                Kind::StageScaled { percent: (scale * 100.0).round() as u32 },
            ),
            (uses(&[Move, SetVelocityInDirection, BounceOnEdge, DistanceToSolid]), Kind::RoundedAngles),
            (uses(&[Burst]), Kind::SimplerParticles),
            (uses(&[Flash]), Kind::SimplerFlash),
            (uses(&[Stretch, Tween]), Kind::SimplerStretch),
            (uses(&[ShowText, Talk, Choose]), Kind::SimplerText),
            (uses(&[Talk, Choose]), Kind::SimplerDialogue),
            (uses(&[Say, SayFor, Think, ThinkFor]), Kind::OneBubble),
            (uses(&[PenDown, Stamp]), Kind::SharedPen),
            (uses(&[SetTile]) && has_autotile, Kind::SimplerAutotiles),
            (uses(&[PlayMusic]), Kind::SimplerMusic),
            (is_quiet || uses(&[SetVolume, ChangeVolume]) || uses(&LEFT_OUT), Kind::SimplerSounds),
        ]);
    }
    kinds.into_iter().filter(|(holds, _)| *holds).map(|(_, kind)| kind.into()).collect()
}
