//! Which of a routine's locals are still needed at each step. They are ordinary variables in Scratch, so those must be
//! put aside wherever another run of the routine could change them.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::steps::Step;
use crate::{Block, Op};

/// Indices into a routine's locals.
pub type Live = BTreeSet<usize>;

/// The steps that put a local aside, and those that bring it back.
pub type Keeper<'a> = &'a dyn Fn(&str) -> [Vec<Step>; 2];

pub struct Liveness<'a> {
    pub locals: &'a IndexSet<String>,
    /// What each part needs as it begins.
    pub parts: &'a dyn Fn(usize) -> Live,
    /// Whether a step can start another run of the routine.
    pub reenters: &'a dyn Fn(&Step) -> bool,
    pub keeper: Keeper<'a>,
}

impl Liveness<'_> {
    fn note_reads(&self, step: &Step, live: &mut Live) {
        step.walk_line(&mut |block: &Block| {
            let read = block.variable_used().filter(|_| block.op() != Some(Op::SetVariable));
            live.extend(read.and_then(|name| self.locals.get_index_of(name)));
        });
    }

    /// The steps that put these locals aside, and those that bring them back.
    pub fn keeping(&self, live: &Live) -> [Vec<Step>; 2] {
        let steps = |index: &usize, which: usize| std::mem::take(&mut (self.keeper)(&self.locals[*index])[which]);
        [
            live.iter().flat_map(|index| steps(index, 0)).collect(),
            live.iter().rev().flat_map(|index| steps(index, 1)).collect(),
        ]
    }

    /// Keeps what is needed around each step that reenters. Returns what is needed before the steps.
    pub fn protect(&self, steps: &mut Vec<Step>, mut live: Live) -> Live {
        let mut backwards = Vec::new();
        while let Some(mut step) = steps.pop() {
            let mut keep = Vec::new();
            match &mut step {
                Step::Check => {}
                Step::Stop => live.clear(),
                Step::Jump(part) | Step::CallThen(_, part) => live = (self.parts)(*part),
                Step::If { yes, no, .. } => live = &self.protect(yes, live.clone()) | &self.protect(no, live),
                Step::Loop { .. } => {
                    // What a turn needs as it begins is needed at the end of the one before.
                    let quiet = Liveness { reenters: &|_| false, ..*self };
                    self.note_reads(&step, &mut live);
                    for inner in step.lists_mut().into_iter().rev() {
                        live = &quiet.protect(inner, live.clone()) | &live;
                    }
                    step.lists_mut().into_iter().for_each(|inner| drop(self.protect(inner, live.clone())));
                }
                Step::Do(block, _) => {
                    let written = block.variable_used().filter(|_| block.op() == Some(Op::SetVariable));
                    if let Some(index) = written.and_then(|name| self.locals.get_index_of(name)) {
                        live.remove(&index);
                    }
                    if (self.reenters)(&step) {
                        let [put, take] = self.keeping(&live);
                        backwards.extend(take.into_iter().rev());
                        keep = put;
                    }
                }
            }
            self.note_reads(&step, &mut live);
            backwards.push(step);
            backwards.extend(keep.into_iter().rev());
        }
        steps.extend(backwards.into_iter().rev());
        live
    }
}
