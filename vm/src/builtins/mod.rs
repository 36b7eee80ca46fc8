//! The built-in blocks. One exhaustive match gives each block of the table its work.

mod actors;
mod control;
mod game;
mod levels;
mod looks;
mod motion;
mod pen;
mod physics;
mod sensing;
mod sound;

use std::rc::Rc;

use pounce_blocks::{Op, parse_color};
use pounce_engine::{Actor, ActorKey, SetId, Vec2};

use crate::Vm;
use crate::thread::Wait;
use crate::value::Value;

/// A block's inputs, in the order of its label.
pub(crate) type Arguments = [Value; 4];

impl Vm {
    #[inline]
    pub(crate) fn builtin(&mut self, op: Op, is_command: bool, arguments: &Arguments) -> Value {
        (if is_command { None } else { self.report_value(op, arguments) }).unwrap_or_else(|| {
            // `forever: hide` is a common way to keep a sprite out of sight, and must not count as work.
            self.memory.changed |= op != Op::Hide || self.actor().visible;
            self.command(op, arguments);
            Value::ZERO
        })
    }

    /// The value of a reporter, or of a hat's test. `None` for other blocks.
    #[inline(always)]
    pub(crate) fn report_value(&mut self, op: Op, &[a, b, ..]: &Arguments) -> Option<Value> {
        let me = self.me;
        Some(match op {
            Op::XPosition => self.coordinate(me, 0).into(),
            Op::YPosition => self.coordinate(me, 1).into(),
            Op::Direction => self.actor().direction().into(),
            Op::CostumeInfo => self.costume_info(me, a),
            Op::BackdropInfo => self.costume_info(self.world.stage(), a),
            Op::Size => crate::maths::round(self.actor().size()).into(),
            Op::Volume => self.actor().mix.volume.into(),
            Op::Tempo => self.tempo.into(),
            Op::Counter => self.counter.into(),
            Op::WhenGreater => {
                let sensed = if self.name(a).eq_ignore_ascii_case("timer") { self.timer() } else { -1.0 };
                (sensed > self.number(b)).into()
            }
            Op::Touching | Op::WhenTouching => self.touching(a).into(),
            Op::TouchingColor => self.touching_color(a, None).into(),
            Op::ColorTouchingColor => self.touching_color(b, Some(a)).into(),
            Op::DistanceTo => self.distance_to(a).into(),
            Op::Answer => self.memory.heap.text(&self.answer),
            Op::KeyPressed => self.key_states(a).any(|key| key.down).into(),
            Op::MouseDown => self.input.mouse_down.into(),
            Op::MouseX => self.mouse().x.into(),
            Op::MouseY => self.mouse().y.into(),
            Op::Loudness => (-1.0).into(),
            Op::Loud | Op::Online => false.into(),
            Op::Timer => self.timer().into(),
            Op::PropertyOf => self.property_of(a, b),
            Op::Current => self.current_time(a).into(),
            Op::DaysSince2000 => self.days_since_2000().into(),
            Op::Username | Op::UserId | Op::XScroll | Op::YScroll => Value::EMPTY,
            Op::Random => {
                let (low, high, heap) = (self.number(a), self.number(b), &self.memory.heap);
                self.memory.random.between(low, high, heap.is_whole(a) && heap.is_whole(b)).into()
            }

            Op::EveryTicks => self.world.clock(me).is_multiple_of(self.whole_ticks(a).max(1)).into(),
            Op::TickNumber => self.world.clock(me).into(),
            Op::KeyJustPressed => self.key_just(a, |key| key.pressed).into(),
            Op::KeyJustReleased => self.key_just(a, |key| key.released).into(),
            Op::TicksSinceKey => self.ticks_since_key(a).into(),
            Op::Near => Some((self.number(a), self.number(b)))
                .is_some_and(|(a, b)| a == b || (a - b).abs() <= 0.001 + 1e-12)
                .into(),
            Op::Saved => self.saved_value(a),
            Op::MyId => self.actor().id().into(),
            Op::LastSpawned => self.schedule.threads.get(self.current).map_or(0, |thread| thread.last_spawned).into(),
            Op::TheOther => self.cause().other.into(),
            Op::Nearest => self.nearest(a).map_or(0, |other| self.world[other].id()).into(),
            Op::ActorExists => self.actor_with_id(a).is_some_and(|actor| self.world[actor].is_alive()).into(),
            Op::NumberOf => self.set_of(a).map_or(0, |set| self.world.count(set)).into(),
            Op::ActorProperty => self.actor_with_id(b).map_or(Value::ZERO, |actor| self.actor_property(actor, a)),
            Op::DistanceToActor => self.offset_to_actor(a).map_or(f64::INFINITY, Vec2::length).into(),
            Op::Velocity => self.axis(a).map_or(0.0, |axis| self.actor().body.velocity[axis]).into(),
            Op::OnGround => self.actor().body.on_ground().into(),
            Op::TicksSinceGround => self.world.ticks_since_ground(me).into(),
            Op::Blocked => self.hit(a).is_some().into(),
            Op::TileHit => {
                let tile = self.hit(a).and_then(|hit| self.world.tile_hit(hit));
                self.memory.heap.text(tile.map_or("empty", |name| name))
            }
            Op::ActorHit => self.hit(a).map_or(0, |hit| hit.actor).into(),
            Op::SolidBeside => self.side(a).is_some_and(|side| self.world.is_solid_beside(me, side)).into(),
            Op::SolidAt => self.world.is_solid_at(me, self.point(a, b)).into(),
            Op::Overlapping => self.set_of(a).is_some_and(|set| self.world.is_overlapping(me, set)).into(),
            Op::OverlappingTile => self.world.is_overlapping_tile(me, &self.memory.heap.name(a)).into(),
            Op::HitFrom => self.side(a).is_some_and(|side| self.cause().side == Some(side)).into(),
            Op::CameraValue => self.camera_value(a).into(),
            Op::OnScreen => self.world.is_on_screen(me).into(),
            Op::LevelName => self.memory.heap.text(self.world.level().map_or("", |level| &level.name)),
            Op::LevelEdge => self.level_edge(a).into(),
            Op::TileAt => {
                self.memory.heap.text(self.world.tile_at(self.point(a, b)).map_or("empty", |tile| &tile.name))
            }
            Op::InState => self.world[me].is_in_state(&self.memory.heap.name(a)).into(),
            Op::StateOf => {
                let machine = self.name(a);
                self.memory.heap.text(self.world[me].state_of(&machine).map_or("", |state| state))
            }
            Op::TicksInState => self.world.ticks_in_state(me, &self.memory.heap.name(a)).into(),
            Op::Measured => {
                let figure = self.name(a);
                self.measured(&figure).into()
            }
            _ => return None,
        })
    }

    #[inline]
    fn command(&mut self, op: Op, &[a, b, c, d]: &Arguments) {
        let (me, here) = (self.me, self.actor().position());
        match op {
            Op::Move => self.travel(here + Vec2::from_direction(self.actor().direction()) * self.number(a)),
            Op::TurnRight => self.point_in(self.actor().direction() + self.number(a)),
            Op::TurnLeft => self.point_in(self.actor().direction() - self.number(a)),
            Op::GoTo => self.place_named(a).into_iter().for_each(|place| self.teleport(place)),
            Op::GoToXy => self.teleport(self.point(a, b)),
            Op::GlideTo => self.place_named(b).into_iter().for_each(|place| self.glide(a, place)),
            Op::GlideToXy => self.glide(a, self.point(b, c)),
            Op::PointInDirection => self.point_in(self.number(a)),
            Op::PointTowards => self.point_towards(a),
            Op::ChangeX => self.travel(Vec2::new(here.x + self.number(a), here.y)),
            Op::SetX => self.teleport(Vec2::new(self.number(a), here.y)),
            Op::ChangeY => self.travel(Vec2::new(here.x, here.y + self.number(a))),
            Op::SetY => self.teleport(Vec2::new(here.x, self.number(a))),
            Op::BounceOnEdge => self.bounce_on_edge(),
            Op::SetRotationStyle => self.set_rotation_style(a),

            Op::Say | Op::Think => self.say(a, op == Op::Think, None),
            Op::SayFor | Op::ThinkFor => self.say(a, op == Op::ThinkFor, Some(b)),
            Op::SwitchCostume => self.switch_costume(me, a),
            Op::NextCostume => self.wear(me, self.actor().costume() as f64 + 1.0),
            Op::SwitchBackdrop | Op::SwitchBackdropAndWait => {
                self.switch_backdrop(Some(a), op == Op::SwitchBackdropAndWait)
            }
            Op::NextBackdrop => self.switch_backdrop(None, false),
            Op::ChangeSize => self.set_size(self.actor().size() + self.number(a)),
            Op::SetSize => self.set_size(self.number(a)),
            Op::ChangeEffect | Op::SetEffect => self.set_effect(a, b, op == Op::ChangeEffect),
            Op::ClearEffects => self.redrawn().effects = Default::default(),
            Op::Show | Op::Hide => self.set_visible(me, op == Op::Show),
            Op::GoToLayer => self.go_layers(a, f64::INFINITY),
            Op::GoLayers => self.go_layers(a, self.number(b)),

            Op::StartSound | Op::PlayUntilDone => self.play_sound(a, op == Op::PlayUntilDone),
            Op::StopSounds => self.world.stop_sounds(),
            Op::ChangeSoundEffect | Op::SetSoundEffect => self.set_sound_effect(a, b, op == Op::ChangeSoundEffect),
            Op::ClearSoundEffects => {
                self.world.set_mix(me, pounce_engine::Mix { pitch: 0.0, pan: 0.0, ..self.actor().mix })
            }
            Op::ChangeVolume => self.set_volume(self.actor().mix.volume + self.number(a)),
            Op::SetVolume => self.set_volume(self.number(a)),
            Op::PlayDrum => self.play_drum(self.menu_index(a, 18.0), b),
            Op::PlayMidiDrum => self.play_drum(sound::nearest_drum(self.number(a)), b),
            Op::SetMidiInstrument => self.world[me].instrument = sound::nearest_instrument(self.number(a)),
            Op::Rest => self.wait_seconds(self.beats(a)),
            Op::PlayNote => self.play_note(a, b),
            Op::SetInstrument => self.world[me].instrument = self.menu_index(a, 21.0),
            Op::SetTempo => self.tempo = self.number(a).clamp(20.0, 500.0),
            Op::ChangeTempo => self.tempo = (self.tempo + self.number(a)).clamp(20.0, 500.0),

            Op::Broadcast | Op::BroadcastAndWait => self.broadcast(a, op == Op::BroadcastAndWait),
            Op::Wait => {
                self.schedule.redraw = true;
                self.wait_seconds(self.number(a));
            }
            Op::Stop => self.stop_scripts(a),
            Op::CreateClone => self.create_clone(a),
            Op::DeleteClone | Op::Despawn => self.despawn(me),
            Op::IncrementCounter => self.counter += 1.0,
            Op::ClearCounter => self.counter = 0.0,
            Op::Ask => self.ask(a),
            Op::SetDragMode => self.world[me].draggable = &*self.name(a) == "draggable",
            Op::ResetTimer => self.timer_start = self.world.now(),
            Op::ShowVariable | Op::HideVariable => self.show_monitor(Op::Variable, a, op == Op::ShowVariable),
            Op::ShowList | Op::HideList => self.show_monitor(Op::List, a, op == Op::ShowList),

            Op::PenClear => self.drawn().pen.clear(),
            Op::Stamp => self.drawn().stamp(me),
            Op::PenDown => {
                self.world[me].pen.down = true;
                self.drawn().trail(me, here);
            }
            Op::PenUp => self.world[me].pen.down = false,
            Op::SetPenColor => self.set_pen_color(a),
            Op::ChangePenParameter | Op::SetPenParameter => self.set_pen_parameter(a, b, op == Op::ChangePenParameter),
            Op::ChangePenSize => self.set_pen_size(f64::from(self.actor().pen.size) + self.number(a)),
            Op::SetPenSize => self.set_pen_size(self.number(a)),
            Op::SetPenShade | Op::ChangePenShade | Op::SetPenHue | Op::ChangePenHue => self.set_old_pen_color(op, a),

            Op::WaitTicks => self.wait_ticks(self.whole_ticks(a)),
            Op::PauseGame => self.world.paused_by = Some(me),
            Op::ResumeGame => self.world.paused_by = None,
            Op::KeepRunning => self.world[me].ignores_pause = true,
            Op::RestartGame => self.restart_game(),
            Op::UseUpKey => self.key_states(a).for_each(|key| key.used_up = true),
            Op::Save => self.save_value(a, b),
            Op::ShowText => self.show_text(a, b),
            Op::SetTextColor => self.redrawn().label.color = self.rgb(a),
            Op::AlignText => self.align_text(a),
            Op::Stretch => self.redrawn().stretch = self.point(a, b).map(|percent| percent.clamp(-1e6, 1e6) / 100.0),
            Op::MakePool => self.make_pool(a, b, c),
            Op::Spawn => self.spawn_block(a, self.point(b, c), self.number(d)),
            Op::DespawnActor => self.actor_with_id(a).into_iter().for_each(|actor| self.despawn(actor)),
            Op::JoinGroup => self.join_group(a),
            Op::SetActorProperty => {
                self.actor_with_id(b).into_iter().for_each(|actor| self.set_actor_property(actor, a, c))
            }
            Op::PointTowardsActor => {
                self.offset_to_actor(a).into_iter().for_each(|offset| self.point_in(offset.direction()))
            }
            Op::MoveAndSlide => self.drawn().move_and_slide(me),
            Op::SlideBy => {
                let by = self.point(a, b);
                self.drawn().slide(me, by);
            }
            Op::SetPhysics => self.set_physics(a, b),
            Op::SetVelocity | Op::ChangeVelocity => self.set_velocity(a, b, op == Op::ChangeVelocity),
            Op::SetVelocityInDirection => {
                self.world[me].body.velocity =
                    (Vec2::from_direction(self.number(b)) * self.number(a)).map(|speed| speed + 0.0)
            }
            Op::SetHitbox => self.world.set_hitbox(me, self.point(a, b)),
            Op::SetHitboxOffset => self.world.set_hitbox_offset(me, self.point(a, b)),
            Op::MakeMe => self.make_me(a),
            Op::PassThrough => {
                let set = self.world.set_or_group(&self.memory.heap.name(a));
                self.world[me].body.pass_through(set);
            }
            Op::CameraFollow => self.world.camera.target = self.actor_named(a),
            Op::SetCamera => self.set_camera(a, b),
            Op::MoveCamera => {
                let to = self.point(a, b);
                self.drawn().camera.move_to(to);
            }
            Op::ShakeCamera => self.world.camera.shake(self.number(a), self.number(b) as u32),
            Op::PinToScreen => self.world.pin(me),
            Op::SetParallax => self.world[me].parallax = self.number(a).clamp(-1e3, 1e3),
            Op::SetOffScreenRule => self.set_off_screen_rule(a),
            Op::StartLevel => self.start_level_named(a),
            Op::StartNextLevel => self.start_next_level(),
            Op::GoToMarker => self.go_to_marker(a),
            Op::SetTile => self.set_tile(self.point(a, b), c),
            Op::StartLevelFromList => self.start_level_from_list(a, b),
            Op::HideMap | Op::ShowMap => self.drawn().map_hidden = op == Op::HideMap,
            Op::DrawMapWithPen => self.schedule.burnt += 8 * self.drawn().stamp_map() as i64,
            Op::GoToState => {
                let state = self.name(a);
                self.go_to_state(state);
            }
            Op::Animate => self.animate(a, b, c),

            Op::HoldKey => {
                let key = crate::Key::loosely(&self.name(a));
                self.hold_key(key, self.whole_ticks(b).max(1));
            }
            Op::Expect if !self.memory.heap.truth(a) => self.fail_check(b),
            Op::Expect => {}
            Op::MeasureAgain => self.measure_again(),

            // Scratch keeps these from its older versions, and does nothing for them.
            Op::ScrollRight
            | Op::ScrollUp
            | Op::AlignScene
            | Op::HideAll
            | Op::ChangeOldStretch
            | Op::SetOldStretch => {}
            // Reporters are above.
            Op::XPosition
            | Op::YPosition
            | Op::Direction
            | Op::CostumeInfo
            | Op::BackdropInfo
            | Op::Size
            | Op::Volume
            | Op::Tempo
            | Op::Counter
            | Op::Touching
            | Op::TouchingColor
            | Op::ColorTouchingColor
            | Op::DistanceTo
            | Op::Answer
            | Op::KeyPressed
            | Op::MouseDown
            | Op::MouseX
            | Op::MouseY
            | Op::Loudness
            | Op::Loud
            | Op::Timer
            | Op::PropertyOf
            | Op::Current
            | Op::DaysSince2000
            | Op::Username
            | Op::UserId
            | Op::Online
            | Op::XScroll
            | Op::YScroll
            | Op::Random
            | Op::TickNumber
            | Op::KeyJustPressed
            | Op::KeyJustReleased
            | Op::TicksSinceKey
            | Op::Near
            | Op::Saved
            | Op::MyId
            | Op::LastSpawned
            | Op::TheOther
            | Op::Nearest
            | Op::ActorExists
            | Op::NumberOf
            | Op::ActorProperty
            | Op::DistanceToActor
            | Op::Velocity
            | Op::OnGround
            | Op::TicksSinceGround
            | Op::Blocked
            | Op::TileHit
            | Op::ActorHit
            | Op::SolidBeside
            | Op::SolidAt
            | Op::Overlapping
            | Op::OverlappingTile
            | Op::HitFrom
            | Op::CameraValue
            | Op::OnScreen
            | Op::LevelName
            | Op::LevelEdge
            | Op::TileAt
            | Op::InState
            | Op::StateOf
            | Op::Measured
            | Op::TicksInState => {}
            // The scheduler starts hats.
            Op::WhenFlag
            | Op::WhenKey
            | Op::WhenClicked
            | Op::WhenStageClicked
            | Op::WhenBackdrop
            | Op::WhenGreater
            | Op::WhenTouching
            | Op::WhenReceive
            | Op::WhenCloned
            | Op::EveryTick
            | Op::AfterEveryTick
            | Op::EveryTicks
            | Op::WhenSpawned
            | Op::WhenOverlap
            | Op::WhileOverlap
            | Op::WhileOverlapTile
            | Op::WhenLevelStarts
            | Op::WhenEnterState
            | Op::EveryTickInState
            | Op::WhenChecking
            | Op::WhenLeaveState => {}
            // These compile to instructions.
            Op::Repeat
            | Op::Forever
            | Op::If
            | Op::IfElse
            | Op::WaitUntil
            | Op::RepeatUntil
            | Op::While
            | Op::CountUp
            | Op::AllAtOnce
            | Op::ForEach
            | Op::Add
            | Op::Subtract
            | Op::Multiply
            | Op::Divide
            | Op::Greater
            | Op::Less
            | Op::Equals
            | Op::And
            | Op::Or
            | Op::Not
            | Op::Join
            | Op::Letter
            | Op::Length
            | Op::Contains
            | Op::Mod
            | Op::Round
            | Op::Maths
            | Op::Variable
            | Op::SetVariable
            | Op::ChangeVariable
            | Op::List
            | Op::ListAdd
            | Op::ListDelete
            | Op::ListClear
            | Op::ListInsert
            | Op::ListReplace
            | Op::ListItem
            | Op::ListFind
            | Op::ListLength
            | Op::ListContains
            | Op::Argument
            | Op::BooleanArgument => {}
        }
    }

    #[inline]
    fn actor(&self) -> &Actor {
        &self.world[self.me]
    }

    /// The running actor, for a change that asks for a redraw if it can be seen.
    #[inline]
    fn redrawn(&mut self) -> &mut Actor {
        self.schedule.redraw |= self.actor().visible;
        &mut self.world[self.me]
    }

    /// The world, for a change that always asks for a redraw.
    #[inline]
    fn drawn(&mut self) -> &mut pounce_engine::World {
        self.schedule.redraw = true;
        &mut self.world
    }

    fn cause(&self) -> crate::thread::Cause {
        self.schedule.threads.get(self.current).map(|thread| thread.cause).unwrap_or_default()
    }

    #[inline]
    fn number(&self, value: Value) -> f64 {
        self.memory.heap.number(value)
    }

    #[inline]
    fn point(&self, x: Value, y: Value) -> Vec2 {
        Vec2::new(self.number(x), self.number(y))
    }

    #[inline]
    fn name(&mut self, value: Value) -> Rc<str> {
        self.memory.heap.name(value)
    }

    /// A colour as `#rrggbb`, or as a number that may have alpha in its top byte.
    fn rgba(&mut self, value: Value) -> [u8; 4] {
        if let Some(text) = value.is_text().then(|| self.name(value)).filter(|text| text.starts_with('#')) {
            let [r, g, b] = parse_color(&text).unwrap_or_default();
            return [r, g, b, 255];
        }
        // Only its low 32 bits count. The remainder of Infinity is NaN, which has none.
        let [alpha, r, g, b] = ((self.number(value) % 4_294_967_296.0) as i64 as u32).to_be_bytes();
        [r, g, b, if alpha == 0 { 255 } else { alpha }]
    }

    fn rgb(&mut self, value: Value) -> [u8; 3] {
        let [r, g, b, _] = self.rgba(value);
        [r, g, b]
    }

    #[inline]
    pub(crate) fn set_of(&mut self, name: Value) -> Option<SetId> {
        self.world.set_named(&self.memory.heap.name(name))
    }

    /// Who a menu of sprites means: the original, or for a template or a group its nearest actor.
    fn actor_named(&mut self, name: Value) -> Option<ActorKey> {
        match &*self.name(name) {
            "_myself_" => Some(self.me),
            "_stage_" => Some(self.world.stage()),
            name => {
                let set = self.world.set_named(name)?;
                let original = self.world.kind_of(set).map(|kind| self.world.kinds[kind].original());
                original
                    .filter(|original| self.world[*original].is_present())
                    .or_else(|| self.world.nearest(self.me, set))
                    .or(original)
            }
        }
    }

    fn whole_ticks(&self, value: Value) -> u64 {
        crate::maths::round(self.number(value)).min(1e15) as u64
    }

    /// The first tick by which this much time has passed.
    fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.project.settings.tick_rate) - 1e-6).ceil().min(1e15) as u64
    }

    fn wait_seconds(&mut self, seconds: f64) {
        let ticks = self.ticks_in(seconds).max(u64::from(seconds > 0.0));
        if ticks > 0 || !self.thread().warp {
            self.suspend(Wait::Until { clock: self.world.clock(self.me) + ticks });
        }
    }

    fn wait_ticks(&mut self, ticks: u64) {
        if ticks > 0 {
            self.suspend(Wait::Until { clock: self.world.clock(self.me) + ticks });
        }
    }

    /// Waits as a Scratch promise does: until a later tick, even in warp.
    fn park(&mut self, ticks: u64) {
        self.suspend(Wait::Parked { clock: self.world.clock(self.me) + ticks.max(1) });
    }
}
