//! The scripts that would cost most in Scratch.

use pounce_blocks::BlockId;

use crate::Vm;

#[derive(Clone, Copy, Debug)]
pub struct ScriptCost {
    pub sprite: usize,
    /// Its top block.
    pub script: BlockId,
    /// What its own blocks have cost, with the messages that they sent. A custom block is a script of its own.
    pub scratch_ms: f64,
    pub costliest_block: BlockId,
}

impl Vm {
    /// Costliest first.
    pub fn script_costs(&self) -> Vec<ScriptCost> {
        let (heat, mut costs) = (self.heat(), Vec::new());
        for (sprite, target) in self.project().targets.iter().enumerate() {
            for script in &target.scripts {
                let (mut scratch_ms, mut worst) = (0.0, (0.0, script.id()));
                script.walk(&mut |block| {
                    // A hat's heat is a second showing of its senders'.
                    let ms = heat.get(&block.id).copied().filter(|_| block.id != script.id()).unwrap_or(0.0);
                    scratch_ms += ms;
                    if ms > worst.0 {
                        worst = (ms, block.id);
                    }
                });
                if scratch_ms > 0.0 {
                    costs.push(ScriptCost { sprite, script: script.id(), scratch_ms, costliest_block: worst.1 });
                }
            }
        }
        costs.sort_by(|a, b| b.scratch_ms.total_cmp(&a.scratch_ms));
        costs
    }
}
