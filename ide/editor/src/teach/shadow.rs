//! Runs the open project's export unseen, in step with the stage, so that the inspector can show what it costs.

use std::time::Duration;

use egui::Context;
use pounce_blocks::lower::{Needs, Refusal};
use pounce_blocks::{Op, Project};
use pounce_player::Job;
use pounce_player::meter::Meter;
use pounce_ui::{Message, msg};
use pounce_vm::Replay;

use crate::desk::Desk;
use crate::export_cost::{ExportRun, export_to_measure};

/// The most that one frame spends on catching up.
const WORK_PER_FRAME: Duration = Duration::from_millis(6);
const MOST_FRAMES_AT_ONCE: usize = 60;

#[derive(Default)]
pub struct Shadow {
    /// The revision of the document that the export is of.
    revision: Option<u64>,
    job: Option<Job<Option<Result<Project, Refusal>>>>,
    export: Option<Result<Project, Refusal>>,
    /// With the tick after which its flag was pressed.
    run: Option<(u64, ExportRun)>,
    /// Whether the project uses the engine, but is charged as its checks charge it, and not for its export.
    follows_checks: bool,
    pub meter: Meter,
}

impl Shadow {
    /// Whether the cost that counts is the export's.
    pub fn applies(&self) -> bool {
        matches!(self.export, Some(Ok(_))) || (self.export.is_none() && self.job.is_some())
    }

    /// How engine blocks are charged, if there are any.
    pub fn note(&self) -> Option<Message> {
        if self.applies() {
            Some(msg::COST_IS_THE_EXPORTS)
        } else if self.follows_checks {
            Some(msg::COST_IS_THE_CHECKS)
        } else {
            matches!(self.export, Some(Err(_))).then_some(msg::COST_HAS_NO_EXPORT)
        }
    }

    pub fn follow(&mut self, context: &Context, desk: &mut Desk) {
        self.follow_edits(context, desk);
        self.follow_stage(context, desk);
        let load = self.meter.lately().filter(|_| self.applies()).map(|reading| reading.total());
        desk.session.meter.export_frame = load;
    }

    fn follow_edits(&mut self, context: &Context, desk: &Desk) {
        if let Some(job) = &mut self.job {
            if let Some(export) = job.next(context) {
                self.export = export;
                self.run = None;
            }
            self.job.take_if(|job| job.is_over());
        } else if self.revision.replace(desk.document.revision()) != Some(desk.document.revision()) {
            let project = desk.project().clone();
            let uses_engine = project.needs() == Needs::Engine;
            self.follows_checks = uses_engine && project.uses(&[Op::Measured]);
            if uses_engine && !self.follows_checks {
                self.job = Some(Job::start(&**desk.host(), move || export_to_measure(&project)));
            } else {
                self.export = None;
            }
        }
    }

    fn follow_stage(&mut self, context: &Context, desk: &Desk) {
        let (Some(Ok(export)), Some(flag)) = (&self.export, desk.session.flag_tick()) else { return };
        let Some(replay) = desk.session.play_through().and_then(|text| text.parse::<Replay>().ok()) else { return };
        let (seed, now) = (replay.seed.unwrap_or(0), replay.frames.unwrap_or(0));
        self.run.take_if(|(known, _)| *known != flag);
        let (_, run) = self.run.get_or_insert_with(|| {
            let mut run = ExportRun::new(export, desk.project().settings.tick_rate, seed);
            run.vm.set_tier(desk.host().tier());
            self.meter.restart(&mut run.vm);
            (flag, run)
        });
        run.follow(replay);
        let started = desk.host().elapsed();
        for _ in 0..MOST_FRAMES_AT_ONCE {
            if desk.host().elapsed() - started > WORK_PER_FRAME {
                break;
            }
            if !desk.session.vm.is_running() || !run.play_towards(now) {
                return;
            }
            self.meter.read(&run.vm);
        }
        context.request_repaint();
    }
}
