//! A script on its way to plain blocks. Its slots hold only plain reporters, and its loops are still to be chosen.

use super::build::{block, stop, walk_slot, with_bodies};
use crate::{Block, Comment, Op, Slot};

#[derive(Clone)]
pub enum Step {
    Do(Block, Origin),
    If {
        test: Slot,
        yes: Vec<Step>,
        no: Vec<Step>,
        comment: Option<Box<Comment>>,
    },
    Loop {
        kind: Loop,
        body: Vec<Step>,
        comment: Option<Box<Comment>>,
    },
    /// Leaves the script or the custom block.
    Stop,
    /// These two end a part of a script that waits. The second first calls a custom block that waits.
    Jump(usize),
    CallThen(Block, usize),
    /// Leaves if something has ended the running script.
    Check,
}

/// The built-in block that a step stands for, and the choice in its first menu if that is constant.
#[derive(Clone, Default)]
pub struct Origin {
    pub op: Option<Op>,
    pub choice: Option<String>,
    /// The routine that it calls, once its code names a version of that.
    pub routine: Option<usize>,
}

#[derive(Clone)]
pub enum Loop {
    Repeat(Slot),
    Forever,
    /// `before` works out what the test needs, anew on each turn.
    Until {
        before: Vec<Step>,
        test: Slot,
        pace: Pace,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Usual,
    /// It only waits.
    Poll,
    NeverYields,
}

impl From<Block> for Step {
    fn from(block: Block) -> Self {
        Self::Do(block, Origin::default())
    }
}

impl Step {
    pub fn when(test: Slot, yes: Vec<Self>) -> Self {
        Self::If { test, yes, no: Vec::new(), comment: None }
    }

    pub fn lists(&self) -> Vec<&Vec<Self>> {
        match self {
            Self::If { yes, no, .. } => vec![yes, no],
            Self::Loop { kind: Loop::Until { before, .. }, body, .. } => vec![before, body],
            Self::Loop { body, .. } => vec![body],
            Self::Do(..) | Self::Stop | Self::Check | Self::Jump(_) | Self::CallThen(..) => Vec::new(),
        }
    }

    pub fn lists_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match self {
            Self::If { yes, no, .. } => vec![yes, no],
            Self::Loop { kind: Loop::Until { before, .. }, body, .. } => vec![before, body],
            Self::Loop { body, .. } => vec![body],
            Self::Do(..) | Self::Stop | Self::Check | Self::Jump(_) | Self::CallThen(..) => Vec::new(),
        }
    }

    /// Visits this step, then those inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.lists().into_iter().flatten().for_each(|step| step.walk(visit));
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.lists_mut().into_iter().flatten().for_each(|step| step.walk_mut(visit));
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.lists().into_iter().flatten().any(|step| step.any(test))
    }

    /// Whether no step after it can be reached.
    pub fn always_leaves(&self) -> bool {
        match self {
            Self::Stop | Self::Jump(_) | Self::CallThen(..) => true,
            Self::If { yes, no, .. } => [yes, no].iter().all(|branch| branch.iter().any(Self::always_leaves)),
            Self::Do(..) | Self::Loop { .. } | Self::Check => false,
        }
    }

    /// Visits the blocks of this step's own line.
    pub fn walk_line<'a>(&'a self, visit: &mut impl FnMut(&'a Block)) {
        match self {
            Self::Do(block, _) | Self::CallThen(block, _) => block.walk(visit),
            Self::If { test, .. } | Self::Loop { kind: Loop::Repeat(test) | Loop::Until { test, .. }, .. } => {
                walk_slot(test, visit)
            }
            Self::Loop { .. } | Self::Stop | Self::Check | Self::Jump(_) => {}
        }
    }

    /// The slots of this step's own line.
    pub fn slots_mut(&mut self) -> &mut [Slot] {
        match self {
            Self::Do(block, _) | Self::CallThen(block, _) => &mut block.slots,
            Self::If { test, .. } | Self::Loop { kind: Loop::Repeat(test) | Loop::Until { test, .. }, .. } => {
                std::slice::from_mut(test)
            }
            Self::Loop { .. } | Self::Stop | Self::Check | Self::Jump(_) => &mut [],
        }
    }
}

/// Puts some steps before each `Stop`.
pub fn before_each_stop(steps: &mut Vec<Step>, added: &[Step]) {
    for mut step in std::mem::take(steps) {
        step.lists_mut().into_iter().for_each(|inner| before_each_stop(inner, added));
        if matches!(step, Step::Stop) {
            steps.extend_from_slice(added);
        }
        steps.push(step);
    }
}

/// Steps that have no jumps, as blocks. If they are `last` in their script, a `Stop` at their end is left out.
pub fn to_blocks(steps: &[Step], last: bool) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let is_last = last && steps[index + 1..].iter().all(|step| matches!(step, Step::Stop));
        match step {
            Step::Do(block, _) => blocks.push(block.duplicate()),
            Step::If { test, yes, no, comment } => {
                let (yes, no) = (to_blocks(yes, is_last), to_blocks(no, is_last));
                let made = match no.is_empty() {
                    true => with_bodies(block(Op::If, [test.clone()]), [yes]),
                    false => with_bodies(block(Op::IfElse, [test.clone()]), [yes, no]),
                };
                blocks.push(Block { comment: comment.clone(), ..made.duplicate() });
            }
            Step::Loop { kind, body, comment } => {
                let mut body = to_blocks(body, false);
                let made = match kind {
                    Loop::Repeat(times) => with_bodies(block(Op::Repeat, [times.clone()]), [body]),
                    Loop::Forever => with_bodies(block(Op::Forever, []), [body]),
                    Loop::Until { before, test, pace: Pace::Poll } if before.is_empty() => {
                        block(Op::WaitUntil, [test.clone()])
                    }
                    Loop::Until { before, test, .. } => {
                        blocks.extend(to_blocks(before, false));
                        if !body.last().is_some_and(|block| block.shape().is_cap()) {
                            body.extend(to_blocks(before, false));
                        }
                        with_bodies(block(Op::RepeatUntil, [test.clone()]), [body])
                    }
                };
                blocks.push(Block { comment: comment.clone(), ..made.duplicate() });
            }
            Step::Stop if is_last => break,
            Step::Stop | Step::Check | Step::Jump(_) | Step::CallThen(..) => blocks.push(stop()),
        }
        if blocks.last().is_some_and(|block| block.shape().is_cap()) {
            break;
        }
    }
    blocks
}
