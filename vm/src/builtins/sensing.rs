//! Touching, asking, keys, time, and other sprites' values.

use pounce_engine::ActorKey;

use super::MenuInput;
use crate::choice::{DatePart, DragMode, Property, Sensor, Target};
use crate::input::KeyState;
use crate::state::Question;
use crate::thread::Wait;
use crate::value::Value;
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
        year += month / 12;
        month = month % 12 + 1;
        day -= length;
    }
}

impl Vm {
    /// Runs a search, and burns fuel for the points or cells that it looked at.
    pub(super) fn sense<T>(&mut self, test: impl FnOnce(&mut pounce_engine::World, ActorKey, &mut u64) -> T) -> T {
        let mut work = 0;
        let found = test(&mut self.world, self.me, &mut work);
        self.schedule.burnt += work as i64 / 4;
        found
    }

    fn touches(&mut self, set: pounce_engine::SetId) -> bool {
        let (found, work) = self.sense(|world, me, work| (world.touches(me, set, work), *work as i64));
        let actors_asked = self.world.count(set) as i64;
        self.count_search(crate::Search {
            touch_tests: 1,
            actors_asked,
            points_touched: work - actors_asked,
            ..Default::default()
        });
        found
    }

    pub(super) fn touching(&mut self, what: MenuInput) -> bool {
        match self.choice(what) {
            Some(Target::Mouse) => self.world.covers(self.me, self.input.mouse),
            Some(Target::Edge) => self.world.touches_edge(self.me),
            Some(Target::Random | Target::Myself | Target::Stage) | None => {
                self.set_of(what.value).is_some_and(|set| self.touches(set))
            }
        }
    }

    /// Pounce does not listen to the microphone, so the loudness is -1.
    pub(super) fn sensor(&mut self, sensor: MenuInput) -> f64 {
        if self.choice(sensor) == Some(Sensor::Timer) { self.timer() } else { -1.0 }
    }

    pub(super) fn set_drag_mode(&mut self, mode: MenuInput) {
        self.world[self.me].rare.draggable = self.choice(mode) == Some(DragMode::Draggable);
    }

    pub(super) fn touching_color(&mut self, wanted: Value, own: Option<Value>) -> bool {
        let (wanted, own) = (self.rgb(wanted), own.map(|own| self.rgb(own)));
        let (found, points) = self.sense(|world, me, work| (world.touches_color(me, wanted, own, work), *work));
        self.count_color_test(points);
        found
    }

    pub(super) fn distance_to(&mut self, what: MenuInput) -> f64 {
        match self.place_named(what) {
            Some(place) if self.actor().kind() > 0 => (place - self.here()).length(),
            _ => 10_000.0,
        }
    }

    pub(super) fn ask(&mut self, question: Value) {
        let in_bubble = self.actor().is_visible() && self.actor().kind() > 0;
        self.speech.questions.push_back(Question {
            thread: self.current,
            actor: self.me,
            text: self.bubble_text(question),
            in_bubble,
        });
        if self.speech.questions.len() == 1 {
            self.pose_question();
        }
        self.suspend(Wait::Answer);
    }

    fn pose_question(&mut self) {
        if let Some(question) = self
            .speech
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
        if let Some(question) = self
            .speech
            .questions
            .pop_front()
            .filter(|question| question.in_bubble && self.world.get(question.actor).is_some())
        {
            self.world.look_mut(question.actor).details.bubble = None;
        }
        self.pose_question();
    }

    /// Withdraws a question whose script has been stopped.
    pub(crate) fn drop_orphaned_questions(&mut self) {
        while self.speech.questions.front().is_some_and(|question| {
            self.schedule.threads.get(question.thread).is_none_or(|thread| thread.done || thread.wait != Wait::Answer)
        }) {
            self.next_question();
        }
    }

    pub(super) fn key(&mut self, key: MenuInput) -> Key {
        key.value.as_number().and_then(Key::from_code).unwrap_or_else(|| self.key_named(key))
    }

    /// Any text but the exact name of a key means its first letter.
    pub(crate) fn key_named(&mut self, key: MenuInput) -> Key {
        self.choice(key).unwrap_or_else(|| Key::first_letter_of(&self.name(key.value)))
    }

    pub(super) fn key_states(&mut self, key: MenuInput) -> impl Iterator<Item = &mut KeyState> {
        let key = self.key(key);
        self.input.states(key)
    }

    /// Whole milliseconds from the first tick to this one.
    fn milliseconds(&self, tick: u64) -> f64 {
        (tick.saturating_sub(1) * 1000 / u64::from(self.project.settings.tick_rate)) as f64
    }

    /// Scratch tests its edge hats before a frame samples the clock, so they read the time of the last one.
    pub(super) fn timer(&self) -> f64 {
        let is_edge_test = self.schedule.threads.get(self.current).is_some_and(|thread| thread.is_edge_test());
        (self.milliseconds(self.world.now().saturating_sub(is_edge_test.into()))
            - self.milliseconds(self.game.timer_start))
        .max(0.0)
            / 1000.0
    }

    pub(super) fn days_since_2000(&self) -> f64 {
        (self.options.start_ms + self.milliseconds(self.world.now()) - YEAR_2000 as f64 * DAY_MS) / DAY_MS
    }

    pub(super) fn current_time(&mut self, part: MenuInput) -> f64 {
        let Some(part) = self.choice(part) else { return 0.0 };
        let seconds =
            ((self.options.start_ms + self.options.zone_ms + self.milliseconds(self.world.now())) / 1000.0) as i64;
        let (year, month, date) = calendar(seconds / 86_400);
        let value = match part {
            DatePart::Year => year,
            DatePart::Month => month,
            DatePart::Date => date,
            // 1 January 1970 was a Thursday, and Sunday is 1.
            DatePart::DayOfWeek => (seconds / 86_400 + 4) % 7 + 1,
            DatePart::Hour => seconds / 3600 % 24,
            DatePart::Minute => seconds / 60 % 60,
            DatePart::Second => seconds % 60,
        };
        value as f64
    }

    pub(super) fn property_of(&mut self, property: MenuInput, owner: MenuInput) -> Value {
        if let Some(&(kind, index)) = self.memory.property_cache.get(&[property.value, owner.value])
            && let original = self.world.kinds[kind].original()
            && self.world[original].is_present()
        {
            return self.memory.variables(original, kind, &self.program.sprites[kind])[index];
        }
        let Some(actor) = self.actor_named(owner) else { return Value::ZERO };
        let (name, kind) = (self.name(property.value), self.world[actor].kind());
        if let Some(value) = self.choice(property).and_then(|property| self.scratch_property(actor, property)) {
            return value;
        }
        let Some(index) = self.program.sprites[kind].variables.get_index_of(&*name) else { return Value::ZERO };
        // A group, or `myself`, may mean another actor next time.
        if self.choice::<Target>(owner).is_none()
            && self.set_of(owner.value).and_then(|set| self.world.kind_of(set)).is_some()
        {
            self.memory.property_cache.insert([property.value, owner.value], (kind, index));
        }
        self.memory.variables(actor, kind, &self.program.sprites[kind])[index]
    }

    /// `None` for what Scratch's `of` block lacks. The stage has other properties than a sprite.
    pub(super) fn scratch_property(&mut self, key: ActorKey, property: Property) -> Option<Value> {
        let (actor, look) = (&self.world[key], self.world.look(key));
        let is_stage = actor.kind() == 0;
        let is_sprite = !is_stage;
        match property {
            Property::X => is_sprite.then(|| self.world.position(key).x.into()),
            Property::Y => is_sprite.then(|| self.world.position(key).y.into()),
            Property::Direction => is_sprite.then(|| look.direction().into()),
            Property::Size => is_sprite.then(|| look.size().into()),
            Property::CostumeNumber => is_sprite.then(|| (look.costume() + 1).into()),
            Property::CostumeName => is_sprite.then(|| self.memory.heap.text(&self.world.costume(key).name)),
            Property::BackdropNumber => is_stage.then(|| (look.costume() + 1).into()),
            Property::BackdropName => is_stage.then(|| self.memory.heap.text(&self.world.costume(key).name)),
            Property::Volume => Some(actor.rare.mix.volume.into()),
            Property::XVelocity | Property::YVelocity | Property::SpriteName | Property::MainState => None,
        }
    }

    pub(crate) fn own_variable(&mut self, actor: ActorKey, name: &str) -> Option<&mut Value> {
        let kind = self.world[actor].kind();
        let sprite = &self.program.sprites[kind];
        sprite.variables.get_index_of(name).map(|index| &mut self.memory.variables_mut(actor, kind, sprite)[index])
    }
}
