//! Starting, restarting and ending threads.

use pounce_engine::ActorKey;

use super::{Schedule, Scripts};
use crate::program::{Program, ScriptId};
use crate::thread::{Place, Thread, ThreadId, Wait};

impl Scripts {
    #[inline]
    fn forget(&mut self, id: ThreadId) {
        if self.threads.last() == Some(&id) {
            self.threads.pop();
        } else {
            self.threads.retain(|other| *other != id);
        }
    }
}

impl Schedule {
    /// A clone takes its parent's memory of edge hats.
    pub fn add_actor(&mut self, actor: ActorKey, parent: Option<ActorKey>) {
        if let Some(edges) = parent.and_then(|parent| self.edges.get(parent)).cloned() {
            self.edges.insert(actor, edges);
        }
        self.actors.insert(actor, Scripts::default());
    }

    /// A thread that is no actor's, with nothing left of its last script.
    #[inline(always)]
    pub(super) fn borrow_thread(&mut self) -> ThreadId {
        self.fresh_thread(|_| {})
    }

    /// It is set up before it is filed, which spares looking it up again.
    #[inline(always)]
    fn fresh_thread(&mut self, set_up: impl FnOnce(&mut Thread)) -> ThreadId {
        if let Some(id) = self.idle.pop() {
            set_up(self.threads[id].cleared());
            return id;
        }
        let mut thread = self.spare_threads.pop().unwrap_or_default();
        set_up(thread.cleared());
        self.threads.insert(thread)
    }

    #[inline(always)]
    pub(super) fn give_back(&mut self, borrowed: &mut Option<ThreadId>) {
        if let Some(id) = borrowed.take() {
            self.idle.push(id);
        }
    }

    /// Makes a thread that is in no order yet.
    #[inline(always)]
    pub(super) fn create(&mut self, program: &Program, script: ScriptId, actor: ActorKey) -> ThreadId {
        self.create_in(Place::Detached, program, script, actor)
    }

    #[inline(always)]
    fn create_in(&mut self, place: Place, program: &Program, script: ScriptId, actor: ActorKey) -> ThreadId {
        let info = program.script(script);
        let id = self.fresh_thread(|thread| {
            thread.script = script;
            thread.actor = actor;
            thread.address = info.entry;
            thread.place = place;
        });
        self.burnt += i64::from(info.fuel);
        self.actors[actor].threads.push(id);
        id
    }

    #[inline]
    pub(super) fn append(&mut self, id: ThreadId) {
        self.threads[id].place = Place::Ordered(self.order.len() as u32);
        self.order.push(id);
    }

    /// An actor's thread of a script, other than one that `tell` started. It may have ended in this pass.
    #[inline]
    pub(super) fn thread_of(&self, script: ScriptId, actor: ActorKey) -> Option<ThreadId> {
        self.actors[actor].threads.iter().rev().copied().find(|id| {
            self.threads[*id].script == script && !self.threads[*id].doomed && self.threads[*id].message.is_none()
        })
    }

    #[inline(always)]
    pub(super) fn is_running(&self, script: ScriptId, actor: ActorKey) -> bool {
        self.thread_of(script, actor).is_some_and(|id| !self.threads[id].done)
    }

    /// Starts an ordinary script. One that is running is left alone, or is replaced in its place by a `restart`.
    #[inline(always)]
    pub fn start(&mut self, program: &Program, script: ScriptId, actor: ActorKey, restart: bool) {
        match self.thread_of(script, actor) {
            Some(old) if restart => self.restart(program, script, actor, old),
            Some(old) if !self.threads[old].done => {}
            _ => self.start_last(program, script, actor),
        }
    }

    #[inline(always)]
    fn start_last(&mut self, program: &Program, script: ScriptId, actor: ActorKey) {
        let id = self.create_in(Place::Ordered(self.order.len() as u32), program, script, actor);
        self.searches.threads_started += 1;
        self.searches.scanned_on_start += self.order.len() as i64;
        self.order.push(id);
        self.started.push(id);
    }

    #[inline(never)]
    fn restart(&mut self, program: &Program, script: ScriptId, actor: ActorKey, old: ThreadId) {
        let (searches, was, is_stepping) = (&mut self.searches, &self.threads[old], self.pass.stepping == Some(old));
        let Place::Ordered(index) = was.place else { return self.start_last(program, script, actor) };
        let has_begun = was.address != program.script(script).entry;
        searches.threads_restarted += 1;
        searches.scanned_on_restart += i64::from(index) + 1;
        searches.cut_off += i64::from(!was.done && has_begun && !is_stepping);
        searches.lost += i64::from(!was.done && !has_begun);
        // A storm restarts scripts over and over before they have run. Such a thread is as good as a new one.
        if !(was.done || has_begun || is_stepping || was.is_awaited) {
            self.burnt += i64::from(program.script(script).fuel);
            return self.started.push(old);
        }
        let id = self.create_in(Place::Ordered(index), program, script, actor);
        self.order[index as usize] = id;
        // A script that restarts itself runs on until it next yields.
        self.threads[old].place = Place::Detached;
        self.threads[old].doomed = true;
        if !is_stepping {
            self.free(old);
        }
        self.started.push(id);
    }

    /// Ends a thread. Whoever holds it, the order or the agenda, frees it later.
    pub fn kill(&mut self, id: ThreadId) {
        if let (false, Wait::Sound { voice, .. }) = (self.threads[id].done, self.threads[id].wait) {
            self.orphaned_voices.push(voice);
        }
        self.threads[id].done = true;
        self.interrupted = true;
        match self.threads[id].place {
            Place::Ordered(_) => self.needs_sweep = true,
            Place::Shelved => self.free(id),
            Place::Detached => {}
        }
    }

    /// Ends those of an actor's threads that `chosen` picks.
    pub fn kill_where(&mut self, actor: ActorKey, chosen: impl Fn(ThreadId, &Thread) -> bool) {
        for index in (0..self.actors[actor].threads.len()).rev() {
            let id = self.actors[actor].threads[index];
            if chosen(id, &self.threads[id]) {
                self.kill(id);
            }
        }
    }

    /// Ends a thread whose script may no longer exist.
    pub fn discard(&mut self, id: ThreadId) {
        self.threads[id].doomed = true;
        self.kill(id);
    }

    /// Keeps a thread that ended without ever yielding for the next script of this tick. Nothing else has its id.
    #[inline]
    pub(super) fn retire(&mut self, id: ThreadId) {
        let thread = &mut self.threads[id];
        thread.stack.frames.clear();
        thread.stack.values.clear();
        self.actors[thread.actor].forget(id);
        self.idle.push(id);
    }

    pub(super) fn free_idle(&mut self) {
        while let Some(id) = self.idle.pop() {
            self.free(id);
        }
    }

    #[inline(always)]
    pub(super) fn free(&mut self, id: ThreadId) {
        let Some(mut thread) = self.threads.remove(id) else { return };
        if let Some(scripts) = self.actors.get_mut(thread.actor) {
            scripts.forget(id);
        }
        // A stack that a runaway script made huge is not worth keeping.
        if thread.stack.frames.capacity() < 1 << 16 {
            thread.stack.frames.clear();
            thread.stack.values.clear();
            thread.stack.awaited.clear();
            thread.variables = None;
            self.spare_threads.push(thread);
        }
    }

    /// Takes the threads that have ended or been shelved out of the order. Returns whether there were any.
    pub fn sweep(&mut self) -> bool {
        if !std::mem::take(&mut self.needs_sweep) {
            return false;
        }
        let mut kept = 0;
        for index in 0..self.order.len() {
            let id = self.order[index];
            match self.threads.get_mut(id).filter(|thread| thread.place == Place::Ordered(index as u32)) {
                Some(thread) if thread.done || thread.doomed => self.free(id),
                Some(thread) => {
                    thread.place = Place::Ordered(kept as u32);
                    self.order[kept] = id;
                    kept += 1;
                }
                None => {}
            }
        }
        self.order.truncate(kept);
        true
    }

    /// Puts a woken actor's threads back in the order.
    pub(super) fn unshelve(&mut self, actor: ActorKey) {
        for id in self.actors.get(actor).map(|scripts| scripts.threads.clone()).unwrap_or_default() {
            if self.threads[id].place == Place::Shelved {
                self.append(id);
            }
        }
    }

    /// Gives back memory that has long been idle.
    pub(super) fn trim(&mut self) {
        self.spare_threads.truncate(self.spare_threads.len() * 3 / 4 + 64);
    }
}
