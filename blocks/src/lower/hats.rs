//! A game's hats, as the library's tables. Scripts are numbered from 1, and those of one event form a chain.

use std::collections::{HashMap, HashSet};

use super::build::constant;
use super::names::{Data, tagged};
use super::routines::{Findings, Routine, Routines};
use super::steps::Step;
use super::{Obstacle, library};
use crate::block::escape_label;
use crate::{Language, Op, Part, ProblemKind, Project};

/// The library packs a script's number and an actor's id into one number, and likewise for a watch.
const MOST_SCRIPTS: usize = 999;
const MOST_WATCHES: usize = 499;

pub struct Hats {
    /// The routine of each script.
    pub scripts: Vec<usize>,
    /// Whether any pool takes back its oldest actor, so that spawning can end a script.
    reuses_oldest: bool,
    /// Whether an actor that despawns can take others with it.
    has_attachments: bool,
}

fn hat_of(routine: &Routine) -> Option<(Op, &str)> {
    let top = routine.top.as_ref()?;
    Some((top.op()?, top.slots.first().and_then(constant).unwrap_or_default()))
}

/// Whether a script runs inside the step that starts it, rather than as a thread.
pub fn runs_at_once(routine: &Routine) -> bool {
    hat_of(routine).is_some_and(|(op, _)| op.spec().category.is_engine())
}

/// What the library looks a hat's scripts up by, and the part that it needs.
fn event(routine: &Routine) -> Option<(String, &'static str)> {
    let ((op, choice), row) = (hat_of(routine)?, routine.sprite + 1);
    Some(match op {
        Op::WhenFlag => ("flag".into(), "tick"),
        Op::WhenKey => (format!("key {choice}"), "keys"),
        Op::WhenClicked | Op::WhenStageClicked => ("click".into(), "clicks"),
        Op::WhenBackdrop => (format!("backdrop {choice}"), "tick"),
        Op::WhenReceive => (format!("message {choice}"), "tick"),
        Op::WhenCloned => (format!("clone {row}"), "tick"),
        Op::EveryTick | Op::EveryTicks => (format!("tick {row}"), "tick"),
        Op::AfterEveryTick => (format!("after tick {row}"), "tick"),
        Op::WhenSpawned => (format!("spawn {row}"), "tick"),
        Op::WhenLevelStarts => (format!("level {row}"), "levels"),
        Op::WhenOverlap | Op::WhileOverlap | Op::WhileOverlapTile => ("overlap".into(), "overlaps"),
        Op::WhenEnterState => (format!("enter {row} {choice}"), "states"),
        Op::WhenLeaveState => (format!("leave {row} {choice}"), "states"),
        Op::EveryTickInState => (format!("in {row} {choice}"), "states"),
        _ => return None,
    })
}

/// The code of a hat's custom block, such as `Fox: every tick`.
pub fn code(project: &Project, routine: &Routine, index: usize, language: Language) -> String {
    let mut words = vec![format!("{}:", project.targets[routine.sprite].name)];
    if let Some((top, op)) = routine.top.as_ref().and_then(|top| Some((top, top.op()?))) {
        words.extend(op.wording(language).iter().map(|part| match *part {
            Part::Words("@greenFlag") => "⚑".to_owned(),
            Part::Words(words) => words.to_owned(),
            Part::Slot(slot) => {
                let text = constant(&top.slots[slot]).unwrap_or("…");
                op.spec().slots[slot]
                    .kind
                    .menu()
                    .and_then(|menu| menu.option_label(text, language))
                    .unwrap_or(text)
                    .to_owned()
            }
        }));
    }
    tagged(&escape_label(&words.join(" ")), format!("hat {index}"))
}

impl Hats {
    pub fn of(routines: &Routines, findings: &mut Findings<'_>) -> Self {
        let mut hats =
            Self { scripts: Vec::new(), reuses_oldest: false, has_attachments: findings.parts.contains("attachments") };
        for (index, routine) in routines.all.iter().enumerate().filter(|(_, routine)| routine.signature().is_none()) {
            match (event(routine), &routine.top) {
                (Some((_, part)), _) => {
                    findings.parts.insert(part);
                    hats.scripts.push(index);
                }
                (None, Some(top)) => findings.obstacles.push(Obstacle::block(top, routine.sprite, findings.language)),
                (None, None) => {}
            }
        }
        for sprite in &findings.project.targets {
            sprite.walk(&mut |block| {
                hats.reuses_oldest |=
                    block.op() == Some(Op::MakePool) && !matches!(constant(&block.slots[2]), Some("skip" | "grow"))
            });
        }
        let watches = hats
            .scripts
            .iter()
            .filter(|index| event(&routines.all[**index]).is_some_and(|event| event.1 == "overlaps"));
        for (count, most) in [(hats.scripts.len(), MOST_SCRIPTS), (watches.count(), MOST_WATCHES)] {
            let problem = ProblemKind::TooManyScriptsForScratch { most }.into();
            findings.obstacles.extend((count > most).then_some(Obstacle { problem, place: None }));
        }
        library::Library::complete(&mut findings.parts);
        hats
    }

    /// Whether a step can end the scripts of an actor that is not the one that runs it.
    pub fn ends_others(&self, step: &Step) -> bool {
        use Op::*;
        let Step::Do(_, origin) = step else { return false };
        match origin.op {
            Some(
                DespawnActor | RestartGame | StartLevel | StartNextLevel | StartLevelAt | StartLevelFromList | LoadGame,
            ) => true,
            Some(Stop) => origin.choice.as_deref() == Some("all"),
            Some(Despawn | DespawnForGood | DeleteClone) => self.has_attachments,
            Some(Spawn) => self.reuses_oldest,
            _ => false,
        }
    }

    /// The routines that a step of this sprite's may start at once.
    pub fn started_by(&self, project: &Project, routines: &Routines, sprite: usize, step: &Step) -> Vec<usize> {
        use Op::*;
        let Step::Do(
            _,
            super::steps::Origin {
                op:
                    Some(
                        op @ (Spawn | GoToState | Tell | StartLevel | StartNextLevel | StartLevelAt
                        | StartLevelFromList | LoadGame),
                    ),
                choice,
                ..
            },
        ) = step
        else {
            return Vec::new();
        };
        let is_started = |index: &usize| {
            let routine = &routines.all[*index];
            match (op, hat_of(routine).map(|hat| hat.0)) {
                (Spawn, hat) => {
                    hat == Some(WhenSpawned)
                        && choice.as_ref().is_none_or(|name| *name == project.targets[routine.sprite].name)
                }
                (GoToState, hat) => routine.sprite == sprite && matches!(hat, Some(WhenEnterState | WhenLeaveState)),
                (Tell, hat) => hat == Some(WhenReceive),
                (_, hat) => matches!(hat, Some(WhenSpawned | WhenLevelStarts)),
            }
        };
        self.scripts.iter().copied().filter(is_started).collect()
    }

    /// Fills in the lists of scripts, groups and watches.
    pub fn fill(&self, project: &Project, routines: &Routines, data: &mut Data) {
        let scripts = || self.scripts.iter().map(|index| &routines.all[*index]);
        let events: Vec<String> = scripts().map(|routine| event(routine).unwrap_or_default().0).collect();
        let (mut first, mut next) = (HashMap::new(), vec![0; events.len()]);
        for (index, event) in events.iter().enumerate().rev() {
            next[index] = first.insert(event.to_lowercase(), index + 1).unwrap_or(0);
        }
        for kind in ["tick", "after tick", "spawn", "level"] {
            let rows = 1..=project.targets.len() + 1;
            data.fill(
                &format!("{kind} script"),
                rows.map(|row| first.get(&format!("{kind} {row}")).copied().unwrap_or(0)),
            );
        }
        data.fill("script event", events);
        data.fill("next script", next);
        data.fill("script sprite", scripts().map(|routine| routine.sprite + 1));
        data.fill("script choice", scripts().map(|routine| hat_of(routine).map_or("", |hat| hat.1).to_owned()));
        data.fill("script is engine", scripts().map(|routine| usize::from(runs_at_once(routine))));

        let sprites = project.targets[1..].iter().map(|sprite| sprite.name.clone());
        let mut groups: Vec<String> =
            ["_stage_".into()].into_iter().chain(sprites).chain(["_solids_".into(), "_bodies_".into()]).collect();
        let mut watched = HashSet::new();
        for (index, routine) in scripts().enumerate() {
            let Some((op @ (Op::WhenOverlap | Op::WhileOverlap | Op::WhileOverlapTile), name)) = hat_of(routine) else {
                continue;
            };
            if op != Op::WhileOverlapTile && !groups.iter().any(|group| group == name) {
                groups.push(name.to_owned());
            }
            let group = groups.iter().position(|group| group == name).filter(|_| op != Op::WhileOverlapTile);
            watched.extend(group.into_iter().chain([routine.sprite]));
            data.add("watch script", index + 1);
            data.add("watch group", group.map_or(0, |group| group + 1));
            data.add("watch repeats", usize::from(op != Op::WhenOverlap));
        }
        for routine in &routines.all {
            routine.walk(&mut |step| {
                if let Step::Do(_, origin) = step
                    && origin.op == Some(Op::JoinGroup)
                    && origin.choice.as_ref().is_none_or(|name| groups.contains(name))
                {
                    watched.insert(routine.sprite);
                }
            });
        }
        data.fill(
            "sprite is watched",
            (0..project.targets.len()).map(|sprite| usize::from(sprite > 0 && watched.contains(&sprite))),
        );
        for list in ["first member", "last member", "group size"] {
            data.fill(list, vec![0; groups.len()]);
        }
        data.fill("group name", groups);
    }
}
