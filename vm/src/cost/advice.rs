//! Plain advice about a running project, given only when it applies.

use pounce_blocks::{Block, BlockId, Op, Slot};

use crate::{BlockPlace, RunProblem, Vm};

/// Something worth changing, and the block to change.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub sprite: usize,
    pub block: BlockId,
    pub problem: RunProblem,
}

/// The most pressing first.
pub fn advise(vm: &Vm) -> Vec<Advice> {
    let (cost, mut advice) = (vm.cost(), Vec::new());
    for message in vm.message_costs() {
        let (name, traffic, sender) = (&message.name, message.traffic, &message.senders[0]);
        let (sent, each) = (cost.per_tick(traffic.broadcasts as f64), traffic.receivers() / traffic.broadcasts.max(1));
        let mut say =
            |(sprite, block): (usize, BlockId), problem: RunProblem| advice.push(Advice { sprite, block, problem });
        // One broadcast a tick is the cure for a storm, however many hear it.
        if sent >= 1.5 && each >= 10 && sent * each as f64 >= 40.0 {
            let sent = sent.round() as i64;
            say(
                (sender.sprite, sender.block),
                RunProblem::BroadcastStorm { name: name.to_string(), receivers: each, sent },
            );
        } else if let Some(hat) = message.receivers.first()
            && traffic.cut_off > 0
        {
            say(*hat, RunProblem::ScriptCutOff { name: name.to_string() });
        } else if traffic.lost > 0 {
            say((sender.sprite, sender.block), RunProblem::MessageLost { name: name.to_string() });
        }
    }
    for (warning, BlockPlace { sprite, block }) in
        vm.warnings().iter().filter_map(|warning| Some((warning, warning.place?)))
    {
        advice.push(Advice { sprite, block, problem: warning.problem.clone() });
    }
    for (sprite, target) in vm.project().targets.iter().enumerate() {
        target.walk(&mut |block| {
            if block.op() == Some(Op::Equals) && block.slots.iter().any(is_position) {
                advice.push(Advice { sprite, block: block.id, problem: RunProblem::ExactPosition });
            }
        });
    }
    advice
}

fn is_position(slot: &Slot) -> bool {
    slot.block.as_deref().is_some_and(|block: &Block| match block.op() {
        Some(Op::XPosition | Op::YPosition | Op::DistanceTo | Op::DistanceToActor) => true,
        Some(Op::PropertyOf | Op::ActorProperty) => matches!(block.slots[0].text.as_str(), "x position" | "y position"),
        Some(Op::Add | Op::Subtract) => block.slots.iter().any(is_position),
        _ => false,
    })
}
