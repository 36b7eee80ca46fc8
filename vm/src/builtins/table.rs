//! What each block does. The match has no catch-all, so a block with no entry does not compile.

use pounce_blocks::Op;
use pounce_engine::Vec2;

use super::inputs::Inputs;
use super::sound::{nearest_drum, nearest_instrument};
use super::turbowarp::Owner::{Runtime, Thread};
use crate::Vm;
use crate::bytecode::{Expression, Loop, Statement};
use crate::maths::{round, without_dust};
use crate::program::Trigger;
use crate::value::Value;

#[derive(Clone, Copy)]
pub(crate) enum Work {
    Command(fn(&mut Vm, &Inputs)),
    Reporter(fn(&mut Vm, &Inputs) -> Value),
    Hat(Trigger),
    /// A hat whose script runs only if this test allows.
    TestedHat(Trigger, fn(&mut Vm, &Inputs) -> Value),
    /// These two have instructions of their own.
    Expression(Expression),
    Statement(Statement),
}

/// By the block's place in the block table, so that a call is one look-up.
static WORK: [Work; Op::ALL.len()] = {
    let mut table = [Work::Command(obsolete); Op::ALL.len()];
    let mut index = 0;
    while index < table.len() {
        table[index] = declare(Op::ALL[index]);
        index += 1;
    }
    table
};

#[inline]
pub(crate) fn work(op: Op) -> Work {
    WORK[op as usize]
}

impl Vm {
    #[inline]
    pub(crate) fn builtin(&mut self, op: Op, inputs: &Inputs) -> Value {
        match work(op) {
            Work::Reporter(report) | Work::TestedHat(_, report) => report(self, inputs),
            Work::Command(run) => {
                // `forever: hide` is a common way to keep a sprite out of sight, and must not count as work.
                self.memory.changed |= op != Op::Hide || self.actor().is_visible();
                run(self, inputs);
                if self.world.has_attachments() {
                    self.schedule.burnt += self.world.lead(self.me) as i64;
                }
                Value::ZERO
            }
            Work::Hat(_) | Work::Expression(_) | Work::Statement(_) => {
                unreachable!("{op:?} is compiled to no built-in")
            }
        }
    }
}

/// Scratch keeps some blocks from its older versions, and does nothing for them.
fn obsolete(_: &mut Vm, _: &Inputs) {}

const fn declare(op: Op) -> Work {
    use Work::{Command, Hat, Reporter, TestedHat};
    match op {
        // Motion
        Op::Move => Command(|vm, input| vm.step_forward(vm.number(input[0]))),
        Op::TurnRight => Command(|vm, input| vm.point_in(vm.look().direction() + vm.number(input[0]))),
        Op::TurnLeft => Command(|vm, input| vm.point_in(vm.look().direction() - vm.number(input[0]))),
        Op::GoTo => Command(|vm, input| vm.go_to(input.menu(0))),
        Op::GoToXy => Command(|vm, input| vm.teleport(vm.point(input[0], input[1]))),
        Op::GlideTo => Command(|vm, input| vm.glide_to(input[0], input.menu(1))),
        Op::GlideToXy => Command(|vm, input| vm.glide(input[0], vm.point(input[1], input[2]))),
        Op::PointInDirection => Command(|vm, input| vm.point_in(vm.number(input[0]))),
        Op::PointTowards => Command(|vm, input| vm.point_towards(input.menu(0))),
        Op::ChangeX => Command(|vm, input| vm.travel(Vec2::new(vm.here().x + vm.number(input[0]), vm.here().y))),
        Op::SetX => Command(|vm, input| vm.teleport(Vec2::new(vm.number(input[0]), vm.here().y))),
        Op::ChangeY => Command(|vm, input| vm.travel(Vec2::new(vm.here().x, vm.here().y + vm.number(input[0])))),
        Op::SetY => Command(|vm, input| vm.teleport(Vec2::new(vm.here().x, vm.number(input[0])))),
        Op::BounceOnEdge => Command(|vm, _| vm.bounce_on_edge()),
        Op::SetRotationStyle => Command(|vm, input| vm.set_rotation_style(input.menu(0))),
        Op::XPosition => Reporter(|vm, _| without_dust(vm.here().x).into()),
        Op::YPosition => Reporter(|vm, _| without_dust(vm.here().y).into()),
        Op::Direction => Reporter(|vm, _| vm.look().direction().into()),
        Op::ScrollRight | Op::ScrollUp | Op::AlignScene => Command(obsolete),
        Op::XScroll | Op::YScroll => Reporter(|_, _| Value::EMPTY),

        // Looks
        Op::SayFor => Command(|vm, input| vm.say(input[0], false, Some(input[1]))),
        Op::Say => Command(|vm, input| vm.say(input[0], false, None)),
        Op::ThinkFor => Command(|vm, input| vm.say(input[0], true, Some(input[1]))),
        Op::Think => Command(|vm, input| vm.say(input[0], true, None)),
        Op::SwitchCostume => Command(|vm, input| vm.switch_costume(vm.me, input.menu(0))),
        Op::NextCostume => Command(|vm, _| vm.wear(vm.me, vm.look().costume() as f64 + 1.0)),
        Op::SwitchBackdrop => Command(|vm, input| vm.switch_backdrop(Some(input.menu(0)), false)),
        Op::SwitchBackdropAndWait => Command(|vm, input| vm.switch_backdrop(Some(input.menu(0)), true)),
        Op::NextBackdrop => Command(|vm, _| vm.switch_backdrop(None, false)),
        Op::ChangeSize => Command(|vm, input| vm.set_size(vm.look().size() + vm.number(input[0]))),
        Op::SetSize => Command(|vm, input| vm.set_size(vm.number(input[0]))),
        Op::ChangeEffect => Command(|vm, input| vm.set_effect(input.menu(0), input[1], true)),
        Op::SetEffect => Command(|vm, input| vm.set_effect(input.menu(0), input[1], false)),
        Op::ClearEffects => Command(|vm, _| vm.redrawn().effects = Default::default()),
        Op::Show => Command(|vm, _| vm.set_visible(vm.me, true)),
        Op::Hide => Command(|vm, _| vm.set_visible(vm.me, false)),
        Op::GoToLayer => Command(|vm, input| vm.go_layers(input.menu(0), f64::INFINITY)),
        Op::GoLayers => Command(|vm, input| vm.go_layers(input.menu(0), vm.number(input[1]))),
        Op::CostumeInfo => Reporter(|vm, input| vm.costume_info(vm.me, input.menu(0))),
        Op::BackdropInfo => Reporter(|vm, input| vm.costume_info(vm.world.stage(), input.menu(0))),
        Op::Size => Reporter(|vm, _| round(vm.look().size()).into()),
        Op::HideAll | Op::ChangeOldStretch | Op::SetOldStretch => Command(obsolete),
        Op::Tween => Command(|vm, input| vm.tween(input)),
        Op::Flash => Command(|vm, input| vm.flash(input[0], input[1])),
        Op::Burst => Command(|vm, input| vm.burst(input[0], input.menu(1), vm.point(input[2], input[3]))),
        Op::FadeScreen => Command(|vm, input| vm.fade_screen(input.menu(0), input[1])),
        Op::SortByY => Command(|vm, _| vm.redrawn().sorts_by_y = true),
        Op::RepeatAcross => Command(|vm, input| vm.repeat_across(input.menu(0))),
        Op::Talk => Command(|vm, input| vm.talk(input[0], input[1])),
        Op::Choose => Command(|vm, input| vm.choose(input[0], input[1])),
        Op::Choice => Reporter(|vm, _| vm.memory.heap.text(&vm.speech.choice)),

        // Sound
        Op::PlayUntilDone => Command(|vm, input| vm.play_sound(input[0], true)),
        Op::StartSound => Command(|vm, input| vm.play_sound(input[0], false)),
        Op::StopSounds => Command(|vm, _| vm.world.stop_sounds()),
        Op::ChangeSoundEffect => Command(|vm, input| vm.set_sound_effect(input.menu(0), input[1], true)),
        Op::SetSoundEffect => Command(|vm, input| vm.set_sound_effect(input.menu(0), input[1], false)),
        Op::ClearSoundEffects => Command(|vm, _| vm.clear_sound_effects()),
        Op::ChangeVolume => Command(|vm, input| vm.set_volume(vm.actor().rare.mix.volume + vm.number(input[0]))),
        Op::SetVolume => Command(|vm, input| vm.set_volume(vm.number(input[0]))),
        Op::Volume => Reporter(|vm, _| vm.actor().rare.mix.volume.into()),
        Op::PlayMusic => Command(|vm, input| vm.play_music(input[0])),
        Op::StopMusic => Command(|vm, _| vm.world.stop_music()),
        Op::StopSound => Command(|vm, input| vm.stop_sound(input[0])),

        // Events
        Op::WhenFlag => Hat(Trigger::Flag),
        Op::WhenKey => Hat(Trigger::Key),
        Op::WhenClicked | Op::WhenStageClicked => Hat(Trigger::Click),
        Op::WhenBackdrop => Hat(Trigger::Backdrop),
        Op::WhenGreater => {
            TestedHat(Trigger::Edge, |vm, input| (vm.sensor(input.menu(0)) > vm.number(input[1])).into())
        }
        Op::WhenTouching => TestedHat(Trigger::Edge, |vm, input| vm.touching(input.menu(0)).into()),
        Op::WhenReceive => Hat(Trigger::Message),
        Op::Broadcast => Command(|vm, input| vm.broadcast(input[0], false)),
        Op::BroadcastAndWait => Command(|vm, input| vm.broadcast(input[0], true)),
        Op::Tell => Command(|vm, input| vm.tell(input[0], input[1], input[2])),
        Op::MessageValue => Reporter(|vm, _| vm.message_value()),

        // Control
        Op::Wait => Command(|vm, input| vm.wait_block(vm.number(input[0]))),
        Op::Repeat => Work::Statement(Statement::Loop(Loop::Repeat)),
        Op::Forever => Work::Statement(Statement::Loop(Loop::Forever)),
        Op::If | Op::IfElse => Work::Statement(Statement::If),
        Op::WaitUntil => Work::Statement(Statement::WaitUntil),
        Op::RepeatUntil => Work::Statement(Statement::Loop(Loop::Until)),
        Op::While => Work::Statement(Statement::Loop(Loop::While)),
        Op::CountUp => Work::Statement(Statement::Loop(Loop::CountUp)),
        Op::AllAtOnce => Work::Statement(Statement::AllAtOnce),
        Op::Stop => Command(|vm, input| vm.stop_scripts(input.menu(0))),
        Op::WhenCloned => Hat(Trigger::Clone),
        Op::CreateClone => Command(|vm, input| vm.create_clone(input.menu(0))),
        Op::DeleteClone => Command(|vm, _| vm.despawn(vm.me)),
        Op::Counter => Reporter(|vm, _| vm.game.counter.into()),
        Op::IncrementCounter => Command(|vm, _| vm.game.counter += 1.0),
        Op::ClearCounter => Command(|vm, _| vm.game.counter = 0.0),
        Op::Count => Work::Statement(Statement::Loop(Loop::Count)),
        Op::Log => Command(|vm, input| vm.write_log(input[0])),

        // Sensing
        Op::Touching => Reporter(|vm, input| vm.touching(input.menu(0)).into()),
        Op::TouchingColor => Reporter(|vm, input| vm.touching_color(input[0], None).into()),
        Op::ColorTouchingColor => Reporter(|vm, input| vm.touching_color(input[1], Some(input[0])).into()),
        Op::DistanceTo => Reporter(|vm, input| vm.distance_to(input.menu(0)).into()),
        Op::Ask => Command(|vm, input| vm.ask(input[0])),
        Op::Answer => Reporter(|vm, _| vm.memory.heap.text(&vm.speech.answer)),
        Op::KeyPressed => Reporter(|vm, input| vm.key_states(input.menu(0)).any(|key| key.down).into()),
        Op::MouseDown => Reporter(|vm, _| vm.input.mouse_down.into()),
        Op::MouseX => Reporter(|vm, _| vm.mouse().x.into()),
        Op::MouseY => Reporter(|vm, _| vm.mouse().y.into()),
        Op::SetDragMode => Command(|vm, input| vm.set_drag_mode(input.menu(0))),
        Op::Loudness => Reporter(|_, _| (-1.0).into()),
        Op::Loud | Op::Online => Reporter(|_, _| false.into()),
        Op::Timer => Reporter(|vm, _| vm.timer().into()),
        Op::ResetTimer => Command(|vm, _| vm.game.timer_start = vm.world.now()),
        Op::PropertyOf => Reporter(|vm, input| vm.property_of(input.menu(0), input.menu(1))),
        Op::Current => Reporter(|vm, input| vm.current_time(input.menu(0)).into()),
        Op::DaysSince2000 => Reporter(|vm, _| vm.days_since_2000().into()),
        Op::Username | Op::UserId => Reporter(|_, _| Value::EMPTY),

        // Operators
        Op::Add => Work::Expression(Expression::Add),
        Op::Subtract => Work::Expression(Expression::Subtract),
        Op::Multiply => Work::Expression(Expression::Multiply),
        Op::Divide => Work::Expression(Expression::Divide),
        Op::Random => Reporter(|vm, input| vm.pick_random(input[0], input[1]).into()),
        Op::Greater | Op::Less | Op::Equals | Op::And | Op::Or | Op::Not => Work::Expression(Expression::Condition),
        Op::Join => Work::Expression(Expression::Join),
        Op::Letter => Work::Expression(Expression::Letter),
        Op::Length => Work::Expression(Expression::Length),
        Op::Contains => Work::Expression(Expression::Contains),
        Op::Mod => Work::Expression(Expression::Modulo),
        Op::Round => Work::Expression(Expression::Round),
        Op::Maths => Work::Expression(Expression::Maths),
        Op::AtLeast | Op::AtMost | Op::Unequal => Work::Expression(Expression::Condition),
        Op::Min => Work::Expression(Expression::Min),
        Op::Max => Work::Expression(Expression::Max),
        Op::Keep => Work::Expression(Expression::Keep),
        Op::Letters => Reporter(|vm, input| vm.letters(input[0], input[1], input[2])),
        Op::ReplaceText => Reporter(|vm, input| vm.replace_text([input[2], input[0], input[1]], false)),

        // Variables, lists and custom blocks
        Op::Variable => Work::Expression(Expression::Variable),
        Op::SetVariable => Work::Statement(Statement::Set),
        Op::ChangeVariable => Work::Statement(Statement::Change),
        Op::ShowVariable => Command(|vm, input| vm.show_monitor(Op::Variable, input[0], true)),
        Op::HideVariable => Command(|vm, input| vm.show_monitor(Op::Variable, input[0], false)),
        Op::List => Work::Expression(Expression::Contents),
        Op::ListAdd => Work::Statement(Statement::Append),
        Op::ListDelete => Work::Statement(Statement::Delete),
        Op::ListClear => Work::Statement(Statement::Clear),
        Op::ListInsert => Work::Statement(Statement::Insert),
        Op::ListReplace => Work::Statement(Statement::Replace),
        Op::ListItem => Work::Expression(Expression::Item),
        Op::ListFind => Work::Expression(Expression::Find),
        Op::ListLength => Work::Expression(Expression::Count),
        Op::ListContains => Work::Expression(Expression::Condition),
        Op::ShowList => Command(|vm, input| vm.show_monitor(Op::List, input[0], true)),
        Op::HideList => Command(|vm, input| vm.show_monitor(Op::List, input[0], false)),
        Op::Argument | Op::BooleanArgument => Work::Expression(Expression::Argument),
        Op::Let => Work::Statement(Statement::Let),
        Op::Split => Command(|vm, input| vm.split_into_list(input[0], input[1], input[2])),
        Op::Return => Work::Statement(Statement::Return),

        // Game
        Op::EveryTick => Hat(Trigger::Tick),
        Op::AfterEveryTick => Hat(Trigger::AfterTick),
        Op::EveryTicks => TestedHat(Trigger::Tick, |vm, input| vm.is_tick_multiple_of(input[0]).into()),
        Op::WaitTicks => Command(|vm, input| vm.wait_ticks(vm.whole_ticks(input[0]))),
        Op::TickNumber => Reporter(|vm, _| vm.world.clock(vm.me).into()),
        Op::PauseGame => Command(|vm, _| vm.world.paused_by = Some(vm.me)),
        Op::ResumeGame => Command(|vm, _| vm.world.paused_by = None),
        Op::KeepRunning => Command(|vm, _| vm.world[vm.me].ignores_pause = true),
        Op::RestartGame => Command(|vm, _| vm.restart_game()),
        Op::KeyJustPressed => Reporter(|vm, input| vm.key_just(input.menu(0), |key| key.pressed).into()),
        Op::KeyJustReleased => Reporter(|vm, input| vm.key_just(input.menu(0), |key| key.released).into()),
        Op::TicksSinceKey => Reporter(|vm, input| vm.ticks_since_key(input.menu(0)).into()),
        Op::Stick => Reporter(|vm, input| vm.stick(input.menu(0)).into()),
        Op::UseUpKey => Command(|vm, input| vm.key_states(input.menu(0)).for_each(|key| key.used_up = true)),
        Op::Near => Reporter(|vm, input| vm.is_near(input[0], input[1]).into()),
        Op::Save => Command(|vm, input| vm.save_value(input[0], input[1])),
        Op::Saved => Reporter(|vm, input| vm.saved_value(input[0])),
        Op::ShowText => Command(|vm, input| vm.show_text(input[0], input[1])),
        Op::SetTextColor => Command(|vm, input| vm.redrawn().details.label.color = vm.rgb(input[0])),
        Op::AlignText => Command(|vm, input| vm.align_text(input.menu(0))),
        Op::Stretch => Command(|vm, input| vm.stretch(vm.point(input[0], input[1]))),
        Op::StartCooldown => Command(|vm, input| vm.start_cooldown(input[0], input[1])),
        Op::CooldownRunning => Reporter(|vm, input| vm.is_cooling_down(input[0]).into()),
        Op::FreezeGame => Command(|vm, input| vm.freeze(input[0])),
        Op::WrapText => Command(|vm, input| vm.wrap_text(vm.number(input[0]))),
        Op::SaveGame => Command(|vm, _| vm.save_game()),
        Op::LoadGame => Command(|vm, _| vm.load_game()),
        Op::HasSavedGame => Reporter(|vm, _| vm.has_saved_game().into()),
        Op::DeleteSavedGame => Command(|vm, _| vm.delete_saved_game()),

        // Actors
        Op::MakePool => Command(|vm, input| vm.make_pool(input[0], input[1], input.menu(2))),
        Op::Spawn => Command(|vm, input| vm.spawn_block(input[0], vm.point(input[1], input[2]), vm.number(input[3]))),
        Op::WhenSpawned => Hat(Trigger::Spawn),
        Op::Despawn => Command(|vm, _| vm.despawn(vm.me)),
        Op::DespawnActor => Command(|vm, input| vm.despawn_actor(input[0])),
        Op::MyId => Reporter(|vm, _| vm.actor().id().into()),
        Op::LastSpawned => Reporter(|vm, _| vm.last_spawned().into()),
        Op::TheOther => Reporter(|vm, _| vm.cause().other.into()),
        Op::Nearest => Reporter(|vm, input| vm.nearest(input[0]).map_or(0, |other| vm.world[other].id()).into()),
        Op::ActorExists => Reporter(|vm, input| vm.actor_exists(input[0]).into()),
        Op::JoinGroup => Command(|vm, input| vm.join_group(input[0])),
        Op::NumberOf => Reporter(|vm, input| vm.set_of(input[0]).map_or(0, |set| vm.world.count(set)).into()),
        Op::ForEach => Work::Statement(Statement::Loop(Loop::EachActor)),
        Op::ActorProperty => Reporter(|vm, input| vm.actor_property(input.menu(0), input[1])),
        Op::SetActorProperty => Command(|vm, input| vm.set_actor_property(input.menu(0), input[1], input[2])),
        Op::PointTowardsActor => Command(|vm, input| vm.point_towards_actor(input[0])),
        Op::DistanceToActor => Reporter(|vm, input| vm.distance_to_actor(input[0]).into()),
        Op::DespawnForGood => Command(|vm, _| vm.despawn_for_good()),
        Op::Attach => Command(|vm, input| vm.attach(input[0], vm.point(input[1], input[2]))),
        Op::Detach => Command(|vm, _| vm.world.detach(vm.me)),

        // Physics
        Op::MoveAndSlide => Command(|vm, _| vm.move_and_slide()),
        Op::SlideBy => Command(|vm, input| vm.slide_by(vm.point(input[0], input[1]))),
        Op::SetPhysics => Command(|vm, input| vm.set_physics(input.menu(0), input[1])),
        Op::SetVelocity => Command(|vm, input| vm.set_velocity(input.menu(0), input[1], false)),
        Op::ChangeVelocity => Command(|vm, input| vm.set_velocity(input.menu(0), input[1], true)),
        Op::SetVelocityInDirection => Command(|vm, input| vm.set_velocity_in_direction(input[0], input[1])),
        Op::Velocity => Reporter(|vm, input| vm.velocity(input.menu(0)).into()),
        Op::SetHitbox => Command(|vm, input| vm.world.set_hitbox(vm.me, vm.point(input[0], input[1]))),
        Op::SetHitboxOffset => Command(|vm, input| vm.world.set_hitbox_offset(vm.me, vm.point(input[0], input[1]))),
        Op::OnGround => Reporter(|vm, _| vm.body().on_ground().into()),
        Op::TicksSinceGround => Reporter(|vm, _| vm.world.ticks_since_ground(vm.me).into()),
        Op::Blocked => Reporter(|vm, input| vm.hit(input.menu(0)).is_some().into()),
        Op::TileHit => Reporter(|vm, input| vm.tile_hit(input.menu(0))),
        Op::ActorHit => Reporter(|vm, input| vm.hit(input.menu(0)).map_or(0, |hit| hit.actor).into()),
        Op::SolidBeside => Reporter(|vm, input| vm.is_solid_beside(input.menu(0)).into()),
        Op::SolidAt => Reporter(|vm, input| vm.world.is_solid_at(vm.me, vm.point(input[0], input[1])).into()),
        Op::MakeMe => Command(|vm, input| vm.make_me(input.menu(0))),
        Op::PassThrough => Command(|vm, input| vm.pass_through(input[0])),
        Op::WhenOverlap | Op::WhileOverlap | Op::WhileOverlapTile => Hat(Trigger::Overlap),
        Op::Overlapping => Reporter(|vm, input| vm.is_overlapping(input[0]).into()),
        Op::OverlappingTile => Reporter(|vm, input| vm.is_overlapping_tile(input[0]).into()),
        Op::HitFrom => Reporter(|vm, input| vm.was_hit_from(input.menu(0)).into()),
        Op::CanSee => Reporter(|vm, input| vm.can_see(input[0]).into()),
        Op::SteerTowards => Command(|vm, input| vm.steer(input[0], vm.number(input[1]))),
        Op::DistanceToSolid => Reporter(|vm, input| vm.distance_to_solid(vm.number(input[0])).into()),

        // Camera
        Op::CameraFollow => Command(|vm, input| vm.world.camera.target = vm.actor_named(input.menu(0))),
        Op::SetCamera => Command(|vm, input| vm.set_camera(input.menu(0), input[1])),
        Op::MoveCamera => Command(|vm, input| vm.move_camera(vm.point(input[0], input[1]))),
        Op::CameraValue => Reporter(|vm, input| vm.camera_value(input.menu(0)).into()),
        Op::ShakeCamera => Command(|vm, input| vm.world.camera.shake(vm.number(input[0]), vm.number(input[1]) as u32)),
        Op::PinToScreen => Command(|vm, _| vm.world.pin(vm.me)),
        Op::SetParallax => {
            Command(|vm, input| vm.world.look_mut(vm.me).details.parallax = vm.number(input[0]).clamp(-1e3, 1e3))
        }
        Op::SetOffScreenRule => Command(|vm, input| vm.set_off_screen_rule(input.menu(0))),
        Op::OnScreen => Reporter(|vm, _| vm.world.is_on_screen(vm.me).into()),

        // Levels
        Op::StartLevel => Command(|vm, input| vm.start_level_named(input[0])),
        Op::StartNextLevel => Command(|vm, _| vm.start_next_level()),
        Op::WhenLevelStarts => Hat(Trigger::Level),
        Op::GoToMarker => Command(|vm, input| _ = vm.go_to_marker(input[0])),
        Op::LevelName => Reporter(|vm, _| vm.memory.heap.text(vm.world.level().map_or("", |level| &level.name))),
        Op::LevelEdge => Reporter(|vm, input| vm.level_edge(input.menu(0)).into()),
        Op::TileAt => Reporter(|vm, input| vm.tile_at(vm.point(input[0], input[1]))),
        Op::SetTile => Command(|vm, input| vm.set_tile(vm.point(input[0], input[1]), input.menu(2))),
        Op::StartLevelFromList => Command(|vm, input| vm.start_level_from_list(input[0], input[1])),
        Op::HideMap => Command(|vm, _| vm.drawn().map_hidden = true),
        Op::ShowMap => Command(|vm, _| vm.drawn().map_hidden = false),
        Op::DrawMapWithPen => Command(|vm, _| vm.schedule.burnt += 8 * vm.drawn().stamp_map() as i64),
        Op::StartLevelAt => Command(|vm, input| vm.start_level_at(input[0], input[1])),

        // States
        Op::GoToState => Command(|vm, input| vm.go_to_state(input[0])),
        Op::WhenEnterState => Hat(Trigger::EnterState),
        Op::EveryTickInState => Hat(Trigger::TickInState),
        Op::WhenLeaveState => Hat(Trigger::LeaveState),
        Op::InState => Reporter(|vm, input| vm.world[vm.me].is_in_state(&vm.memory.heap.name(input[0])).into()),
        Op::StateOf => Reporter(|vm, input| vm.state_of(input[0])),
        Op::TicksInState => Reporter(|vm, input| vm.world.ticks_in_state(vm.me, &vm.memory.heap.name(input[0])).into()),
        Op::Animate => Command(|vm, input| vm.animate(input.menu(0), input.menu(1), input[2], false)),
        Op::AnimateOnce => Command(|vm, input| vm.animate(input.menu(0), input.menu(1), input[2], true)),
        Op::AnimationDone => Reporter(|vm, _| (!vm.world.is_animating(vm.me)).into()),

        // Pen
        Op::PenClear => Command(|vm, _| vm.drawn().pen.clear()),
        Op::Stamp => Command(|vm, _| vm.stamp()),
        Op::PenDown => Command(|vm, _| vm.pen_down()),
        Op::PenUp => Command(|vm, _| vm.world[vm.me].pen_is_down = false),
        Op::SetPenColor => Command(|vm, input| vm.set_pen_color(input[0])),
        Op::ChangePenParameter => Command(|vm, input| vm.set_pen_parameter(input.menu(0), input[1], true)),
        Op::SetPenParameter => Command(|vm, input| vm.set_pen_parameter(input.menu(0), input[1], false)),
        Op::ChangePenSize => {
            Command(|vm, input| vm.set_pen_size(f64::from(vm.look().details.pen.size) + vm.number(input[0])))
        }
        Op::SetPenSize => Command(|vm, input| vm.set_pen_size(vm.number(input[0]))),
        Op::SetPenShade => Command(|vm, input| vm.set_pen_shade(input[0], false)),
        Op::ChangePenShade => Command(|vm, input| vm.set_pen_shade(input[0], true)),
        Op::SetPenHue => Command(|vm, input| vm.set_pen_hue(input[0], false)),
        Op::ChangePenHue => Command(|vm, input| vm.set_pen_hue(input[0], true)),

        // Music
        Op::PlayDrum => Command(|vm, input| vm.play_drum(vm.menu_index(input[0], 18.0), input[1])),
        Op::Rest => Command(|vm, input| vm.wait_seconds(vm.beats(input[0]))),
        Op::PlayNote => Command(|vm, input| vm.play_note(input[0], input[1])),
        Op::SetInstrument => Command(|vm, input| vm.world[vm.me].rare.instrument = vm.menu_index(input[0], 21.0)),
        Op::SetTempo => Command(|vm, input| vm.set_tempo(vm.number(input[0]))),
        Op::ChangeTempo => Command(|vm, input| vm.set_tempo(vm.game.tempo + vm.number(input[0]))),
        Op::Tempo => Reporter(|vm, _| vm.game.tempo.into()),
        Op::PlayMidiDrum => Command(|vm, input| vm.play_drum(nearest_drum(vm.number(input[0])), input[1])),
        Op::SetMidiInstrument => {
            Command(|vm, input| vm.world[vm.me].rare.instrument = nearest_instrument(vm.number(input[0])))
        }

        // Checks
        Op::WhenChecking => Hat(Trigger::Check),
        Op::HoldKey => Command(|vm, input| vm.hold_key(input.menu(0), vm.whole_ticks(input[1]).max(1))),
        Op::Expect => Command(|vm, input| vm.expect(input[0], input[1])),
        Op::Measured => Reporter(|vm, input| vm.measured(input.menu(0)).into()),
        Op::MeasureAgain => Command(|vm, _| vm.measure_again()),

        // TurboWarp
        Op::LastKey => Reporter(|vm, _| vm.last_key()),
        Op::MouseButtonDown => Reporter(|vm, input| vm.is_button_down(input[0]).into()),
        Op::SetThreadVariable => Command(|vm, input| vm.set_temporary(Thread, input[0], input[1])),
        Op::ChangeThreadVariable => Command(|vm, input| vm.change_temporary(Thread, input[0], input[1])),
        Op::ThreadVariable => Reporter(|vm, input| vm.temporary(Thread, input[0]).unwrap_or(Value::EMPTY)),
        Op::HasThreadVariable => Reporter(|vm, input| vm.temporary(Thread, input[0]).is_some().into()),
        Op::CountThreadVariable => Work::Statement(Statement::Loop(Loop::CountThreadVariable)),
        Op::ThreadVariables => Reporter(|vm, _| vm.temporary_names(Thread)),
        Op::SetRuntimeVariable => Command(|vm, input| vm.set_temporary(Runtime, input[0], input[1])),
        Op::ChangeRuntimeVariable => Command(|vm, input| vm.change_temporary(Runtime, input[0], input[1])),
        Op::RuntimeVariable => Reporter(|vm, input| vm.temporary(Runtime, input[0]).unwrap_or(Value::EMPTY)),
        Op::HasRuntimeVariable => Reporter(|vm, input| vm.temporary(Runtime, input[0]).is_some().into()),
        Op::DeleteRuntimeVariable => Command(|vm, input| vm.delete_temporary(input[0])),
        Op::DeleteRuntimeVariables => Command(|vm, _| *vm.temporaries(Runtime) = Default::default()),
        Op::RuntimeVariables => Reporter(|vm, _| vm.temporary_names(Runtime)),
        Op::TextSlice => Reporter(|vm, input| vm.letters(input[0], input[1], input[2])),
        Op::TextPiece => Reporter(|vm, input| vm.text_piece(input[0], input[1], input[2])),
        Op::TextCount => Reporter(|vm, input| vm.count_in_text(input[0], input[1]).into()),
        Op::TextIndex => Reporter(|vm, input| vm.index_in_text(input[0], input[1]).into()),
        Op::TextReplace => Reporter(|vm, input| vm.replace_text([input[1], input[0], input[2]], true)),
        Op::TextRepeat => Reporter(|vm, input| vm.repeat_text(input[0], input[1])),
        Op::TextCodes => Reporter(|vm, input| vm.text_codes(input[0])),
        Op::TextFromCode => Reporter(|vm, input| Value::unit(vm.number(input[0]) as i64 as u16)),
        Op::TextIdentical => Reporter(|vm, input| (vm.units(input[0]) == vm.units(input[1])).into()),
        Op::TextToCase => Reporter(|vm, input| vm.change_case(input[0], input.menu(1))),
        Op::TextReverse => Reporter(|vm, input| vm.change_text(input[0], |text| text.chars().rev().collect())),
        Op::TextTrim => Reporter(|vm, input| vm.change_text(input[0], |text| text.trim().to_owned())),
        Op::TextEnd => Reporter(|vm, input| vm.text_ends_with(input[0], input.menu(1), input[2]).into()),
        Op::SetStretch => Command(|vm, input| vm.stretch(vm.point(input[0], input[1]))),
        Op::ChangeStretch => Command(|vm, input| vm.stretch(vm.stretch_percent() + vm.point(input[0], input[1]))),
        Op::SetStretchX => Command(|vm, input| vm.stretch_along(0, input[0], false)),
        Op::SetStretchY => Command(|vm, input| vm.stretch_along(1, input[0], false)),
        Op::ChangeStretchX => Command(|vm, input| vm.stretch_along(0, input[0], true)),
        Op::ChangeStretchY => Command(|vm, input| vm.stretch_along(1, input[0], true)),
        Op::StretchX => Reporter(|vm, _| vm.stretch_percent().x.into()),
        Op::StretchY => Reporter(|vm, _| vm.stretch_percent().y.into()),
        Op::IsOptionOn => Reporter(|vm, input| vm.is_option_on(input.menu(0)).into()),
        Op::SetOption => Command(|vm, input| vm.set_option(input.menu(0), input[1])),
        Op::FrameRate => Reporter(|vm, _| f64::from(vm.project.settings.tick_rate).into()),
        Op::SetFrameRate => Command(|vm, input| vm.set_frame_rate(vm.number(input[0]))),
        Op::CloneLimit => Reporter(|vm, _| vm.world.rules.actor_limit.into()),
        Op::SetCloneLimit => Command(|vm, input| vm.set_clone_limit(vm.number(input[0]))),
        Op::StageSide => Reporter(|vm, input| vm.stage_side(input.menu(0)).into()),
        Op::SetStageSize => Command(|vm, input| vm.set_stage_size(vm.point(input[0], input[1]))),
        Op::SetStorageName => Command(|vm, input| vm.game.turbowarp.storage_name = vm.name(input[0]).to_string()),
        Op::Stored => Reporter(|vm, input| vm.stored(input[0])),
        Op::Store => Command(|vm, input| vm.store(input[0], input[1])),
        Op::DeleteStored => Command(|vm, input| vm.delete_stored(Some(input[0]))),
        Op::DeleteAllStored => Command(|vm, _| vm.delete_stored(None)),
        Op::EasedValue => Reporter(|vm, input| vm.eased_value(input).into()),
        Op::EaseToXy => Command(|vm, input| vm.ease_to_point(input)),
        Op::EaseProperty => Command(|vm, input| vm.ease_property(input)),
        Op::SetWords => Command(|vm, input| vm.show_words(input[0], false)),
        Op::AddWords => Command(|vm, input| vm.show_words(input[0], true)),
        Op::ClearWords => Command(|vm, _| vm.redrawn().details.label.text = None),
        Op::SetWordsColor => Command(|vm, input| vm.words_label().color = vm.rgb(input[0])),
        Op::SetWordsWidth => Command(|vm, input| {
            vm.set_words_width(vm.number(input[0]));
            vm.align_text(input.menu(1));
        }),
        Op::ResetWordsWidth => Command(|vm, _| vm.set_words_width(vm.world.rules.stage.x)),
        Op::HasWords => Reporter(|vm, _| vm.look().details.label.text.is_some().into()),
        Op::Words => Reporter(|vm, _| vm.shown_words()),
    }
}
