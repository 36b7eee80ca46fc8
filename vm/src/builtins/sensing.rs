//! Touching, asking, keys, time, and other sprites' values.

use pounce_engine::{ActorKey, Vec2};

use crate::input::KeyState;
use crate::thread::{Thread, Wait};
use crate::value::Value;
use crate::vm::Question;
use crate::{Key, Vm};

const DAY_MS: f64 = 86_400_000.0;
/// Days from 1970 to 2000.
const YEAR_2000: i64 = 10_957;

/// The year, month and day that lie this many days after 1 January 1970.
fn calendar(days: i64) -> (i64, i64, i64) {
    let is_leap = |year: i64| year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let (mut year, mut month, mut day) = (1970, 1, days.max(0));
    loop {
        let length = if month == 2 { 28 + i64::from(is_leap(year)) } else { 30 + (month + month / 8) % 2 };
        if day < length {
            return (year, month, day + 1);
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}

impl Vm {
    /// Runs a pixel test, and burns fuel for the points that it looked at.
    fn sense(&mut self, test: impl FnOnce(&mut pounce_engine::World, ActorKey, &mut u64) -> bool) -> bool {
        let mut work = 0;
        let found = test(&mut self.world, self.me, &mut work);
        self.schedule.burnt += work as i64 / 4;
        found
    }

    pub(super) fn touching(&mut self, what: Value) -> bool {
        match &*self.name(what) {
            "_mouse_" => self.world.covers(self.me, self.input.mouse),
            "_edge_" => self.world.touches_edge(self.me),
            name => {
                self.world.set_named(name).is_some_and(|set| self.sense(|world, me, work| world.touches(me, set, work)))
            }
        }
    }

    pub(super) fn touching_color(&mut self, wanted: Value, own: Option<Value>) -> bool {
        let (wanted, own) = (self.rgb(wanted), own.map(|own| self.rgb(own)));
        self.sense(|world, me, work| world.touches_color(me, wanted, own, work))
    }

    pub(super) fn distance_to(&mut self, what: Value) -> f64 {
        let place = self.place_named(what).filter(|_| self.actor().kind() > 0);
        place.map(|place| place - self.actor().position()).map_or(10_000.0, Vec2::length)
    }

    pub(super) fn ask(&mut self, question: Value) {
        let in_bubble = self.actor().visible && self.actor().kind() > 0;
        self.questions.push_back(Question {
            thread: self.current,
            actor: self.me,
            text: self.bubble_text(question),
            in_bubble,
        });
        if self.questions.len() == 1 {
            self.pose_question();
        }
        self.suspend(Wait::Answer);
    }

    fn pose_question(&mut self) {
        if let Some(question) = self
            .questions
            .front()
            .filter(|question| question.in_bubble && self.world.get(question.actor).is_some())
            .cloned()
        {
            self.set_bubble(question.actor, &question.text, false);
            self.schedule.redraw = true;
        }
    }

    pub(crate) fn next_question(&mut self) {
        if let Some(question) =
            self.questions.pop_front().filter(|question| question.in_bubble && self.world.get(question.actor).is_some())
        {
            self.world[question.actor].bubble = None;
        }
        self.pose_question();
    }

    /// Withdraws a question whose script has been stopped.
    pub(crate) fn drop_orphaned_questions(&mut self) {
        while self.questions.front().is_some_and(|question| {
            self.schedule.threads.get(question.thread).is_none_or(|thread| thread.done || thread.wait != Wait::Answer)
        }) {
            self.next_question();
        }
    }

    pub(super) fn key(&mut self, key: Value) -> Key {
        key.as_number().and_then(Key::from_code).unwrap_or_else(|| Key::loosely(&self.name(key)))
    }

    pub(super) fn key_states(&mut self, key: Value) -> impl Iterator<Item = &mut KeyState> {
        let key = self.key(key);
        self.input.states(key)
    }

    /// Whole milliseconds from the first tick to this one.
    fn milliseconds(&self, tick: u64) -> f64 {
        (tick.saturating_sub(1) * 1000 / u64::from(self.project.settings.tick_rate)) as f64
    }

    /// Scratch tests its edge hats before a frame samples the clock, so they read the time of the last one.
    pub(super) fn timer(&self) -> f64 {
        let is_edge_test = self.schedule.threads.get(self.current).is_some_and(Thread::is_edge_test);
        (self.milliseconds(self.world.now().saturating_sub(is_edge_test.into())) - self.milliseconds(self.timer_start))
            .max(0.0)
            / 1000.0
    }

    pub(super) fn days_since_2000(&self) -> f64 {
        (self.options.start_ms + self.milliseconds(self.world.now()) - YEAR_2000 as f64 * DAY_MS) / DAY_MS
    }

    pub(super) fn current_time(&mut self, part: Value) -> f64 {
        let seconds =
            ((self.options.start_ms + self.options.zone_ms + self.milliseconds(self.world.now())) / 1000.0) as i64;
        let (year, month, date) = calendar(seconds / 86_400);
        let value = match self.name(part).to_lowercase().as_str() {
            "year" => year,
            "month" => month,
            "date" => date,
            // 1 January 1970 was a Thursday, and Sunday is 1.
            "dayofweek" => (seconds / 86_400 + 4) % 7 + 1,
            "hour" => seconds / 3600 % 24,
            "minute" => seconds / 60 % 60,
            "second" => seconds % 60,
            _ => 0,
        };
        value as f64
    }

    pub(super) fn property_of(&mut self, property: Value, owner: Value) -> Value {
        if let Some(&(kind, index)) = self.memory.property_cache.get(&[property, owner])
            && let original = self.world.kinds[kind].original()
            && self.world[original].is_present()
        {
            return self.memory.variables(original, kind, &self.program.sprites[kind])[index];
        }
        let Some(actor) = self.actor_named(owner) else { return Value::ZERO };
        let (name, kind) = (self.name(property), self.world[actor].kind());
        if let Some(value) = self.scratch_property(actor, &name) {
            return value;
        }
        let Some(index) = self.program.sprites[kind].variables.get_index_of(&*name) else { return Value::ZERO };
        // A group, or `myself`, may mean another actor next time.
        if !self.name(owner).starts_with('_') && self.set_of(owner).and_then(|set| self.world.kind_of(set)).is_some() {
            self.memory.property_cache.insert([property, owner], (kind, index));
        }
        self.memory.variables(actor, kind, &self.program.sprites[kind])[index]
    }

    pub(super) fn scratch_property(&mut self, key: ActorKey, name: &str) -> Option<Value> {
        let actor = &self.world[key];
        Some(match (name, actor.kind() == 0) {
            ("x position", false) => actor.position().x.into(),
            ("y position", false) => actor.position().y.into(),
            ("direction", false) => actor.direction().into(),
            ("size", false) => actor.size().into(),
            ("costume #", false) | ("backdrop #" | "background #", true) => (actor.costume() + 1).into(),
            ("costume name", false) | ("backdrop name", true) => self.memory.heap.text(&self.world.costume(key).name),
            ("volume", _) => actor.mix.volume.into(),
            _ => return None,
        })
    }

    pub(crate) fn own_variable(&mut self, actor: ActorKey, name: &str) -> Option<&mut Value> {
        let kind = self.world[actor].kind();
        let sprite = &self.program.sprites[kind];
        sprite.variables.get_index_of(name).map(|index| &mut self.memory.variables_mut(actor, kind, sprite)[index])
    }
}
