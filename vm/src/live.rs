//! Takes an edited project into a running VM. Variables keep their values, and threads keep their places.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use pounce_blocks::{BlockId, Op, Project, Script, Sprite, former_index};
use pounce_engine::{Watch, Watched};
use rustc_hash::FxHashMap;

use crate::bytecode::Instruction;
use crate::compile::compile;
use crate::inspect::Room;
use crate::memory::Own;
use crate::program::{Program, Resume};
use crate::thread::{Frame, Thread, Wait};
use crate::value::Value;
use crate::{Vm, load};

impl Vm {
    /// Applies an edit. Removing or reordering sprites stops the project; any other edit leaves it running.
    /// Call it between ticks: a tick that is paused part-way is cut short.
    pub fn update(&mut self, project: &Project) {
        let old = self.project.clone();
        let same_place = |(index, was): (usize, &Arc<Sprite>)| {
            project.targets.get(index).is_some_and(|now| {
                now.name == was.name
                    || (project.sprite_named(&was.name).is_none() && old.sprite_named(&now.name).is_none())
            })
        };
        if !old.targets.iter().enumerate().all(same_place) {
            return self.start_afresh(project);
        }
        self.cut_tick_short();
        self.project = Rc::new(project.clone());
        self.merge_monitors(&old.monitors);
        self.adopt(Some(&old));
    }

    /// Makes a new VM in which the sprites that remain are as they stand now.
    fn start_afresh(&mut self, project: &Project) {
        let mut standing = project.clone();
        for (index, target) in standing.targets.iter_mut().enumerate() {
            if let Some(kind) = if index == 0 { Some(0) } else { self.project.sprite_named(&target.name) } {
                self.capture_target(kind, Arc::make_mut(target), &mut Room::default());
            }
        }
        let (saved, was_measuring) = (std::mem::take(&mut self.saved), self.is_measuring());
        let (tier, outside_changes) = (self.schedule.tier, self.watchers.outside_changes + 1);
        *self = Self::new(&standing, self.options.clone());
        self.project = Rc::new(project.clone());
        self.saved = saved;
        self.schedule.tier = tier;
        self.watchers.outside_changes = outside_changes;
        self.set_measuring(was_measuring);
        self.world.stop_sounds();
    }

    /// Starts a script that is in no sprite, such as a block in the palette, or stops it if it is running.
    pub fn toggle_loose_script(&mut self, sprite: usize, script: Script) {
        let (top, running) = (script.id(), self.running_scripts());
        if !running.contains(&top) {
            self.cut_tick_short();
            self.loaded.extras.retain(|(_, extra)| running.contains(&extra.id()));
            self.loaded.extras.push((sprite, Arc::new(script)));
            self.adopt(Some(&self.project.clone()));
        }
        self.toggle_script(top);
    }

    /// Brings everything into line with `self.project`, given the project that it was in line with.
    pub(crate) fn adopt(&mut self, old: Option<&Project>) {
        let project = self.project.clone();
        let was = |kind: usize| old.and_then(|old| old.targets.get(kind)).map(Arc::as_ref);
        self.world.rules = load::rules(&project);
        for (kind, sprite) in project.targets.iter().enumerate() {
            self.adopt_sprite(kind, sprite, was(kind));
        }
        if old.is_none() {
            let mut sprites: Vec<usize> = (1..project.targets.len()).collect();
            sprites.sort_by_key(|kind| project.targets[*kind].layer);
            sprites
                .into_iter()
                .for_each(|kind| self.world.change_layer(self.world.kinds[kind].original(), f64::INFINITY));
        }
        let names = |project: &Project| project.targets.iter().map(|target| target.name.clone()).collect::<Vec<_>>();
        let same_levels = |old: &Project| {
            old.levels.len() == project.levels.len()
                && old.levels.iter().zip(&project.levels).all(|(a, b)| Arc::ptr_eq(a, b))
        };
        if old.is_none_or(|old| !same_levels(old) || old.settings != project.settings || names(old) != names(&project))
        {
            self.loaded.courses = project
                .levels
                .iter()
                .map(|level| self.loaded.assets.course(&project, level, &mut self.warnings.given))
                .collect();
        }
        self.loaded.assets.trim();
        old.into_iter().for_each(|old| self.follow_level(old));

        self.bank_tallies();
        let program = compile(&project, &self.loaded.extras, self.is_measuring());
        let before = std::mem::replace(&mut self.program, Rc::new(program));
        #[cfg(feature = "native")]
        drop(std::mem::take(&mut self.loaded.native));
        before.sprites.iter().enumerate().for_each(|(kind, sprite)| self.memory.put_away(kind, sprite));
        for key in self.world.front_to_back().chain(self.world.removed().iter().copied()) {
            let sprite = &project.targets[self.world[key].kind()];
            if !(self.memory.own.contains_key(key) || (sprite.variables.is_empty() && sprite.lists.is_empty())) {
                self.memory.own.insert(key, Own::default());
            }
        }
        let heap = &mut self.memory.heap;
        for (key, own) in &mut self.memory.own {
            let kind = self.world[key].kind();
            let sprite = &project.targets[kind];
            own.variables =
                carry(&sprite.variables, was(kind).map(|was| &was.variables), &mut own.variables, |value| {
                    heap.load(value)
                });
            own.lists = carry(&sprite.lists, was(kind).map(|was| &was.lists), &mut own.lists, |items| {
                items.iter().map(|item| heap.load(item)).collect()
            });
        }
        self.memory.install(&self.program);
        self.memory.bring_in(self.world.stage(), 0, &self.program.sprites[0]);
        self.adopt_hats();
        self.move_threads(&before);
        self.place_stops();
        self.watchers.check = None;
        self.watchers.outside_changes += 1;
    }

    /// Lays the tiles of the level being played again if it was edited. Its actors stay as they are.
    fn follow_level(&mut self, old: &Project) {
        let Some((index, was)) = self.game.course.and_then(|index| Some((index, old.levels.get(index)?))) else {
            return;
        };
        let levels = &self.project.levels;
        self.game.course = levels
            .iter()
            .position(|level| level.name == was.name)
            .or((levels.len() == old.levels.len()).then_some(index));
        if let Some((course, level)) =
            self.game.course.filter(|course| !Arc::ptr_eq(&levels[*course], was)).zip(self.world.level_mut())
        {
            level.clone_from(&self.loaded.courses[course].level);
        }
    }

    fn adopt_sprite(&mut self, kind: usize, sprite: &Sprite, was: Option<&Sprite>) {
        let same_bytes = |a: &pounce_blocks::Asset, b: &pounce_blocks::Asset| Arc::ptr_eq(&a.bytes, &b.bytes);
        let same_costume = |(a, b): (&pounce_blocks::Costume, &pounce_blocks::Costume)| {
            a.hitbox == b.hitbox
                && same_bytes(&a.asset, &b.asset)
                && (&a.name, a.center, a.resolution) == (&b.name, b.center, b.resolution)
        };
        match was {
            None => {
                let original =
                    self.world.add_kind(&sprite.name, self.loaded.assets.costumes(sprite, &mut self.warnings.given));
                self.memory.own.insert(original, Own::default());
                self.schedule.add_actor(original, None);
            }
            Some(was)
                if was.name != sprite.name
                    || was.costumes.len() != sprite.costumes.len()
                    || !was.costumes.iter().zip(&sprite.costumes).all(same_costume) =>
            {
                self.world.redefine(kind, &sprite.name, self.loaded.assets.costumes(sprite, &mut self.warnings.given));
            }
            Some(_) => {}
        }
        let same_sound =
            |(a, b): (&pounce_blocks::Sound, &pounce_blocks::Sound)| a.name == b.name && same_bytes(&a.asset, &b.asset);
        if was.is_none_or(|was| {
            was.sounds.len() != sprite.sounds.len() || !was.sounds.iter().zip(&sprite.sounds).all(same_sound)
        }) {
            self.world.kinds[kind].sounds = load::sounds(sprite, &mut self.warnings.given);
        }
        let original = self.world.kinds[kind].original();
        load::pose(&mut self.world, original, sprite, was);
    }

    /// Tells the world which sprites are templates, which slide, and what they watch for.
    fn adopt_hats(&mut self) {
        let mut is_placed = vec![false; self.program.sprites.len()];
        for spawn in self.loaded.courses.iter().flat_map(|course| &course.spawns) {
            is_placed[spawn.sprite] = true;
        }
        for (kind, sprite) in self.program.sprites.iter().enumerate() {
            let watch = |&tag: &u32| {
                let script = self.program.script(tag);
                let watched = match script.hat {
                    Some(Op::WhileOverlapTile) => Watched::Tile(script.choice.clone()),
                    _ => Watched::Actors(self.world.set_or_group(&script.choice)),
                };
                self.world.keep_paths();
                Watch { watched, repeats: script.hat != Some(Op::WhenOverlap), tag }
            };
            self.world.kinds[kind].watches = sprite.overlap.iter().map(watch).collect();
            self.world.set_role(kind, kind > 0 && (is_placed[kind] || !sprite.spawned.is_empty()), sprite.slides);
        }
    }

    fn move_threads(&mut self, old: &Program) {
        let program = self.program.clone();
        let mover = Mover {
            old,
            new: &program,
            by_block: program
                .resumes
                .iter()
                .map(|resume| ((program.script(resume.script).sprite, resume.block), resume))
                .collect(),
        };
        let lost: Vec<_> = self
            .schedule
            .threads
            .iter_mut()
            .filter_map(|(id, thread)| (!mover.relocate(thread, self.world[thread.actor].kind())).then_some(id))
            .collect();
        lost.into_iter().for_each(|id| self.schedule.discard(id));
        self.schedule.sweep();
    }
}

/// Lines an actor's `values`, which follow `was`, up with the names declared `now`. A name whose declaration
/// changed takes the declared value.
fn carry<D: PartialEq, V: Default>(
    now: &IndexMap<String, D>,
    was: Option<&IndexMap<String, D>>,
    values: &mut [V],
    mut load: impl FnMut(&D) -> V,
) -> Vec<V> {
    let mut value = |(index, declared): (usize, &D)| {
        let kept = was.and_then(|was| former_index(now, index, was));
        kept.and_then(|old| values.get_mut(old)).map_or_else(|| load(declared), std::mem::take)
    };
    now.values().enumerate().map(&mut value).collect()
}

struct Mover<'a> {
    old: &'a Program,
    new: &'a Program,
    /// Of the places after a block, in the code for one sprite, the last.
    by_block: FxHashMap<(usize, BlockId), &'a Resume>,
}

impl<'a> Mover<'a> {
    /// Moves a thread into the new program, and returns false if it has no place there. If its block has gone,
    /// it goes on with the next turn of the nearest loop that remains, or else returns to its caller.
    fn relocate(&self, thread: &mut Thread, sprite: usize) -> bool {
        let (frames, mut values) =
            (std::mem::take(&mut thread.stack.frames), &std::mem::take(&mut thread.stack.values)[..]);
        let stack = &mut thread.stack;
        let mut innermost: Option<(&Resume, Vec<Value>)> = None;
        for depth in 0..=frames.len() {
            let site = frames.get(depth).map(|frame| &self.old.calls[frame.site()]);
            let address = site.map_or(thread.address, |site| site.returns_to);
            let Ok(index) = self.old.resumes.binary_search_by_key(&address, |resume| resume.address) else { break };
            let (from, (locals, rest)) =
                (&self.old.resumes[index], values.split_at(site.map_or(values.len(), |site| site.saved as usize)));
            values = rest;
            let call = innermost.as_ref().map(|(caller, _)| self.call_before(caller));
            let fits = |to: &&Resume| match call {
                Some(call) => call.is_some_and(|call| self.new.calls[call as usize].callee == to.script),
                None => self.new.script(to.script).sprite == sprite && self.is_same_script(from, to),
            };
            let exact = self.find(from, sprite).filter(fits);
            let Some(to) = exact.or_else(|| {
                from.loops
                    .iter()
                    .rev()
                    .find_map(|(block, _)| self.by_block.get(&(sprite, *block)).copied().filter(fits))
            }) else {
                break;
            };
            match innermost.replace((to, self.locals(from, to, locals))).zip(call.flatten()) {
                Some(((_, callers), site)) => {
                    stack.values.extend(&callers[..self.new.calls[site as usize].saved as usize]);
                    stack.frames.push(Frame::new(site, false));
                }
                None => thread.script = to.script,
            }
            if exact.is_none() {
                break;
            } else if site.is_none() {
                thread.address = to.address;
                thread.warp = self.restore_warp(&mut stack.frames);
                stack.values.extend(innermost.into_iter().flat_map(|(_, locals)| locals));
                return true;
            }
        }
        let Some((to, locals)) = innermost else { return false };
        thread.address = to.address;
        thread.warp = self.restore_warp(&mut stack.frames);
        thread.wait = Wait::None;
        stack.values.extend(locals);
        true
    }

    /// The same place in the new program. The start of a script is not the place after its first block.
    fn find(&self, from: &Resume, sprite: usize) -> Option<&'a Resume> {
        if from.address != self.old.script(from.script).body {
            return self.by_block.get(&(sprite, from.block)).copied();
        }
        let body = self.new.scripts.iter().find(|script| script.top == from.block && script.sprite == sprite)?.body;
        self.new.resumes.iter().find(|resume| resume.address == body)
    }

    /// A thread follows its block when blocks are added above it, but not when it is dragged out of its script.
    fn is_same_script(&self, from: &Resume, to: &Resume) -> bool {
        let old = self.old.script(from.script);
        self.new.script(to.script).top == old.top
            || (old.hat.is_none() && self.new.scripts.iter().all(|script| script.top != old.top))
    }

    fn call_before(&self, resume: &Resume) -> Option<u32> {
        if let Instruction::Call { site } = self.new.code[resume.address.checked_sub(1)? as usize] {
            Some(site)
        } else {
            None
        }
    }

    /// Works out each frame's warp again, and returns that of the innermost script.
    fn restore_warp(&self, frames: &mut [Frame]) -> bool {
        frames.iter_mut().fold(false, |warp, frame| {
            *frame = Frame::new(frame.site() as u32, warp);
            warp || self.new.calls[frame.site()].warp
        })
    }

    /// Parameters and the script's own variables are matched by name, and loops by block.
    fn locals(&self, from: &Resume, to: &Resume, old: &[Value]) -> Vec<Value> {
        let (was, now) = (self.old.script(from.script), self.new.script(to.script));
        let mut locals = vec![Value::ZERO; now.locals as usize];
        let read = |cell: usize| old.get(cell).copied().unwrap_or_default();
        for (local, name) in locals.iter_mut().zip(&now.parameters) {
            *local = was.parameters.iter().position(|old| old == name).map_or(Value::EMPTY, read);
        }
        for (local, name) in locals[now.parameters.len()..].iter_mut().zip(&now.lets) {
            *local = was.lets.get_index_of(name).map_or(Value::ZERO, |index| read(was.parameters.len() + index));
        }
        for (block, cells) in &to.loops {
            let sources = from.loops.iter().filter(|(old, _)| old == block).flat_map(|(_, cells)| cells.clone());
            cells.clone().zip(sources).for_each(|(cell, source)| locals[cell as usize] = read(source as usize));
        }
        locals
    }
}
