//! Breakpoints, and stepping block by block. A halt is a pause in the middle of a tick, so scripts cannot tell.

use pounce_blocks::BlockId;

use crate::Vm;
use crate::watchers::Halt;

impl Vm {
    /// Halts before these blocks, or while `is_stepping` before every block. A hat stands for its first block.
    pub fn set_breakpoints(&mut self, blocks: &[BlockId], is_stepping: bool) {
        if (&self.watchers.debugger.breakpoints[..], self.watchers.debugger.is_stepping) != (blocks, is_stepping) {
            self.watchers.debugger.breakpoints = blocks.to_vec();
            self.watchers.debugger.is_stepping = is_stepping;
            self.place_stops();
        }
    }

    /// Why the tick paused, if it was not for time.
    pub fn halt(&self) -> Option<Halt> {
        self.watchers.debugger.halt
    }

    pub(crate) fn place_stops(&mut self) {
        let (debugger, program) = (&mut self.watchers.debugger, &self.program);
        let first = |hat: &BlockId| {
            let (index, script) = program.scripts.iter().enumerate().find(|(_, script)| script.top == *hat)?;
            program
                .statements
                .iter()
                .find(|(address, _)| *address >= script.body && program.addresses(index).contains(address))
        };
        let chosen =
            program.statements.iter().filter(|(_, block)| debugger.is_stepping || debugger.breakpoints.contains(block));
        debugger.stops.clear();
        for (address, _) in chosen.chain(debugger.breakpoints.iter().filter_map(first)) {
            debugger.stops.resize(program.code.len(), false);
            debugger.stops[*address as usize] = true;
        }
    }

    pub(crate) fn note_halt(&mut self) {
        let (address, actor, statements) = (self.thread().address, &self.world[self.me], &self.program.statements);
        let block = statements[..statements.partition_point(|(start, _)| *start <= address)].last();
        self.watchers.debugger.halt = block.map(|(_, block)| Halt {
            sprite: self.program.owner_of(*block, actor.kind()),
            block: *block,
            actor: actor.id(),
            address,
        });
    }
}
