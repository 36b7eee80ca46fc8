//! What the fixed options of menus mean. One that stands in the block is looked up as the block is compiled.
//! Only what a reporter gives is read as the game runs.

use pounce_blocks::Menu;
use pounce_engine::{Align, Curve, CurveEnd, OffScreen, Preset, RotationStyle, Side, Solidity, Tweened, WhenEmpty};

use crate::key::{Key, NAMED_KEYS};

/// What the compiler found in a menu's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading(u8);

impl Reading {
    /// The slot holds a reporter.
    pub const UNREAD: Self = Self(u8::MAX);
    /// The slot holds something else than a fixed option, such as a sprite's name.
    const NO_OPTION: Self = Self(u8::MAX - 1);

    pub fn of<C: Choice>(text: &str) -> Self {
        let position = C::OPTIONS.iter().position(|(option, _)| C::is_spelled(option, text));
        position.map_or(Self::NO_OPTION, |position| Self(position as u8))
    }

    #[inline]
    pub fn choice<C: Choice>(self) -> Option<C> {
        C::OPTIONS.get(usize::from(self.0)).map(|(_, choice)| *choice)
    }
}

pub trait Choice: Copy + 'static {
    /// Each as a project stores it.
    const OPTIONS: &[(&str, Self)];

    fn is_spelled(option: &str, text: &str) -> bool;
}

fn exactly(option: &str, text: &str) -> bool {
    option == text
}

fn in_any_case(option: &str, text: &str) -> bool {
    option.eq_ignore_ascii_case(text)
}

fn with_or_without_per_tick(option: &str, text: &str) -> bool {
    option == text.to_lowercase().trim_end_matches(" per tick").trim_end_matches(" per frame")
}

/// Gives a type its options. With `enum` in front, it declares the type too.
macro_rules! choice {
    (enum $name:ident, $is_spelled:ident: $($text:literal $(| $alias:literal)* => $variant:ident),+) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        choice!($name, $is_spelled: $($text => $variant $(, $alias => $variant)*),+);
    };
    ($name:ident, $is_spelled:ident: $($text:literal => $variant:ident),+) => {
        impl Choice for $name {
            const OPTIONS: &[(&str, Self)] = &[$(($text, Self::$variant)),+];

            fn is_spelled(option: &str, text: &str) -> bool {
                $is_spelled(option, text)
            }
        }
    };
}

choice!(Align, exactly: "center" => Center, "left" => Left, "right" => Right);
choice!(OffScreen, exactly: "sleep" => Sleep, "despawn" => Despawn, "keep running" => KeepRunning);
choice!(RotationStyle, exactly: "left-right" => LeftRight, "don't rotate" => Fixed, "all around" => AllAround);
choice!(Side, exactly: "below" => Below, "above" => Above, "left" => Left, "right" => Right);
choice!(Solidity, exactly: "solid" => Solid, "one-way" => OneWay, "passable" => Passable, "solid as drawn" => Drawn);
choice!(WhenEmpty, exactly: "skip" => Skip, "reuse oldest" => ReuseOldest, "grow" => Grow);

choice!(Tweened, exactly:
    "size" => Size, "x" => X, "y" => Y, "direction" => Direction, "ghost" => Ghost, "stretch x" => StretchX,
    "stretch y" => StretchY, "x position" => X, "y position" => Y);
choice!(Preset, exactly:
    "sparks" => Sparks, "dust" => Dust, "smoke" => Smoke, "fire" => Fire, "stars" => Stars, "confetti" => Confetti,
    "bubbles" => Bubbles, "leaves" => Leaves);
choice!(Curve, exactly:
    "linear" => Linear, "sine" => Sine, "quad" => Quad, "cubic" => Cubic, "quart" => Quart, "quint" => Quint,
    "expo" => Expo, "circ" => Circ, "back" => Back, "elastic" => Elastic, "bounce" => Bounce);
choice!(CurveEnd, exactly: "in" => In, "out" => Out, "in out" => InOut);
choice!(enum Across, in_any_case: "x" => X, "y" => Y, "both" => Both);
choice!(enum Dimension, exactly: "width" => Width, "height" => Height);
choice!(enum Ease, exactly:
    "ease out" => Out, "linear" => Linear, "ease in" => In, "ease in out" => InOut, "bounce" => Bounce);
choice!(enum FadeWay, exactly: "out" => Out, "in" => In);
choice!(enum RuntimeOption, exactly: "remove fencing" => NoFence, "interpolation" => Smooth);
choice!(enum TextCase, exactly:
    "lowercase" => Lower, "uppercase" => Upper, "titlecase" => Title, "exacttitlecase" => ExactTitle,
    "sentencecase" => Sentence, "mixedcase" => Mixed, "camelcase" => Camel);
choice!(enum TextEnd, exactly: "starts" => Start, "ends" => End);
choice!(enum Axis, in_any_case: "x" => X, "y" => Y);
choice!(enum CameraSetting, exactly:
    "smoothing" => Smoothing, "dead zone" => DeadZone, "look-ahead" => LookAhead, "zoom" => Zoom, "margin" => Margin);
choice!(enum CameraValue, in_any_case: "x" => X, "y" => Y, "zoom" => Zoom);
choice!(enum CostumeInfo, exactly: "number" => Number, "name" => Name);
choice!(enum CostumeStep, exactly:
    "next costume" => NextCostume, "previous costume" => PreviousCostume, "next backdrop" => NextBackdrop,
    "previous backdrop" => PreviousBackdrop, "random backdrop" => RandomBackdrop);
choice!(enum DatePart, in_any_case:
    "year" => Year, "month" => Month, "date" => Date, "dayofweek" => DayOfWeek, "hour" => Hour, "minute" => Minute,
    "second" => Second);
choice!(enum DragMode, exactly: "draggable" => Draggable, "not draggable" => NotDraggable);
choice!(enum Edge, exactly: "bottom" => Bottom, "top" => Top, "left" => Left, "right" => Right);
choice!(enum Effect, in_any_case:
    "color" => Color, "fisheye" => Fisheye, "whirl" => Whirl, "pixelate" => Pixelate, "mosaic" => Mosaic,
    "brightness" => Brightness, "ghost" => Ghost);
choice!(enum Figure, with_or_without_per_tick:
    "broadcasts" => Broadcasts, "receivers" => Receivers, "restarts" => Restarts, "clones" => Clones,
    "pen strokes" => PenStrokes, "blocks" => Blocks, "scratch ms" => ScratchMs);
choice!(enum FixedTile, exactly: "empty" | "0" => Empty);
choice!(enum LayerWay, exactly: "front" | "forward" => Forward, "back" | "backward" => Backward);
choice!(enum PenParameter, exactly:
    "color" => Color, "saturation" => Saturation, "brightness" => Brightness, "transparency" => Transparency);
choice!(enum PhysicsSetting, exactly:
    "gravity" => Gravity, "friction" => Friction, "max speed" => MaxSpeed, "max fall speed" => MaxFallSpeed,
    "bounce" => Bounce, "wall bounce" => WallBounce, "bounce threshold" => BounceThreshold);
choice!(enum Property, exactly:
    "x position" => X, "y position" => Y, "direction" => Direction, "size" => Size, "volume" => Volume,
    "costume #" => CostumeNumber, "costume name" => CostumeName, "backdrop #" | "background #" => BackdropNumber,
    "backdrop name" => BackdropName, "x velocity" => XVelocity, "y velocity" => YVelocity, "sprite name" => SpriteName,
    "main state" => MainState);
choice!(enum Sensor, in_any_case: "loudness" => Loudness, "timer" => Timer);
choice!(enum SoundEffect, in_any_case: "pitch" => Pitch, "pan" => Pan);
// `stop this script` is an instruction.
choice!(enum Stop, exactly: "all" => All, "other scripts in sprite" | "other scripts in stage" => OtherScripts);
choice!(enum Target, exactly:
    "_random_" => Random, "_mouse_" => Mouse, "_edge_" => Edge, "_myself_" => Myself, "_stage_" => Stage);

impl Choice for Key {
    const OPTIONS: &[(&str, Self)] = &NAMED_KEYS;

    fn is_spelled(option: &str, text: &str) -> bool {
        exactly(option, text)
    }
}

/// Looks up the text that stands in a menu.
pub fn read(menu: Menu, text: &str) -> Reading {
    use Menu as M;
    match menu {
        M::GoTo | M::GlideTo | M::Towards | M::DistanceTo | M::Touching | M::TouchingHat => Reading::of::<Target>(text),
        M::CloneOf | M::Object | M::Follow => Reading::of::<Target>(text),
        M::Align => Reading::of::<Align>(text),
        M::Axis => Reading::of::<Axis>(text),
        M::CameraSetting => Reading::of::<CameraSetting>(text),
        M::CameraValue => Reading::of::<CameraValue>(text),
        M::Costume | M::Backdrop => Reading::of::<CostumeStep>(text),
        M::Current => Reading::of::<DatePart>(text),
        M::DragMode => Reading::of::<DragMode>(text),
        M::Effect => Reading::of::<Effect>(text),
        M::Figure => Reading::of::<Figure>(text),
        M::FrontBack | M::ForwardBackward => Reading::of::<LayerWay>(text),
        M::Key => Reading::of::<Key>(text),
        M::LevelEdge => Reading::of::<Edge>(text),
        M::NumberName => Reading::of::<CostumeInfo>(text),
        M::OffScreen => Reading::of::<OffScreen>(text),
        M::PenParameter => Reading::of::<PenParameter>(text),
        M::Physics => Reading::of::<PhysicsSetting>(text),
        M::Property | M::ActorProperty => Reading::of::<Property>(text),
        M::RotationStyle => Reading::of::<RotationStyle>(text),
        M::Sensor => Reading::of::<Sensor>(text),
        M::Side => Reading::of::<Side>(text),
        M::Solidity => Reading::of::<Solidity>(text),
        M::SoundEffect => Reading::of::<SoundEffect>(text),
        M::Stop => Reading::of::<Stop>(text),
        M::Tile => Reading::of::<FixedTile>(text),
        M::WhenEmpty => Reading::of::<WhenEmpty>(text),
        M::Tweened | M::EasedProperty => Reading::of::<Tweened>(text),
        M::Ease => Reading::of::<Ease>(text),
        M::Particle => Reading::of::<Preset>(text),
        M::Fade => Reading::of::<FadeWay>(text),
        M::Across => Reading::of::<Across>(text),
        M::TextCase => Reading::of::<TextCase>(text),
        M::TextEnd => Reading::of::<TextEnd>(text),
        M::RuntimeOption => Reading::of::<RuntimeOption>(text),
        M::Dimension => Reading::of::<Dimension>(text),
        M::Curve => Reading::of::<Curve>(text),
        M::CurveEnd => Reading::of::<CurveEnd>(text),
        // These hold numbers, or names from the project.
        M::Drum | M::Instrument | M::BackdropName | M::Sound | M::Message | M::Variable | M::List | M::Parameter => {
            Reading::NO_OPTION
        }
        M::Local | M::Cooldown | M::MouseButton | M::Enabled | M::CloneLimit => Reading::NO_OPTION,
        M::Sprite | M::Actors | M::Group | M::Level | M::Marker | M::State | M::Machine => Reading::NO_OPTION,
        // No built-in reads these: they are in an instruction, a hat and an obsolete block.
        M::Maths | M::AnyLevel | M::Corner => Reading::NO_OPTION,
    }
}
