//! The block table, which `table.txt` holds. The palette, layout, text form, `.sb3` files and the block reference all read it.

mod menus;
pub(crate) mod shown;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use menus::Menu;

/// A palette section. Scratch's come first, in Scratch's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    Motion,
    Looks,
    Sound,
    Events,
    Control,
    Sensing,
    Operators,
    Variables,
    Lists,
    Custom,
    Game,
    Actors,
    Physics,
    Camera,
    Levels,
    States,
    Pen,
    Music,
    Checks,
    /// The blocks of TurboWarp and its extensions that Pounce runs.
    TurboWarp,
}

impl Category {
    pub const ALL: [Self; 20] = {
        use Category::*;
        [
            Motion, Looks, Sound, Events, Control, Sensing, Operators, Variables, Lists, Custom, Game, Actors, Physics,
            Camera, Levels, States, Pen, Music, Checks, TurboWarp,
        ]
    };

    /// The word that follows `::` in the text form.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Motion => "motion",
            Self::Looks => "looks",
            Self::Sound => "sound",
            Self::Events => "events",
            Self::Control => "control",
            Self::Sensing => "sensing",
            Self::Operators => "operators",
            Self::Variables => "variables",
            Self::Lists => "list",
            Self::Custom => "custom",
            Self::Game => "game",
            Self::Actors => "actors",
            Self::Physics => "physics",
            Self::Camera => "camera",
            Self::Levels => "levels",
            Self::States => "states",
            Self::Pen => "pen",
            Self::Music => "music",
            Self::Checks => "checks",
            Self::TurboWarp => "turbowarp",
        }
    }

    /// Whether Scratch lacks the blocks of this category.
    pub fn is_engine(self) -> bool {
        matches!(
            self,
            Self::Game | Self::Actors | Self::Physics | Self::Camera | Self::Levels | Self::States | Self::Checks
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Hat,
    Stack,
    /// Nothing can follow it.
    Cap,
    /// Holds one stack.
    C,
    /// Holds one stack, and nothing can follow it.
    CCap,
    /// Holds two stacks.
    E,
    Reporter,
    Boolean,
}

impl Shape {
    pub fn bodies(self) -> usize {
        match self {
            Self::C | Self::CCap => 1,
            Self::E => 2,
            _ => 0,
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Reporter | Self::Boolean)
    }

    pub fn is_cap(self) -> bool {
        matches!(self, Self::Cap | Self::CCap)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    Number,
    Angle,
    Note,
    Text,
    Color,
    Boolean,
    /// A menu that also takes a reporter.
    Menu(Menu),
    /// A menu that takes no reporter.
    Field(Menu),
}

impl SlotKind {
    pub fn menu(self) -> Option<Menu> {
        match self {
            Self::Menu(menu) | Self::Field(menu) => Some(menu),
            _ => None,
        }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Angle | Self::Note)
    }

    /// Whether a block of this shape can be dropped in.
    pub fn accepts(self, shape: Shape) -> bool {
        match self {
            Self::Field(_) => false,
            Self::Boolean => shape == Shape::Boolean,
            _ => shape.is_value(),
        }
    }
}

#[derive(Debug)]
pub struct SlotSpec {
    /// The input's or field's name in an `.sb3` file.
    pub name: &'static str,
    pub kind: SlotKind,
    pub default: &'static str,
}

/// One piece of a block's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    Words(&'a str),
    Slot(usize),
}

/// Where the palette has a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Main,
    /// Behind its category's More button. Scratch has none of these.
    More,
    /// Only files from elsewhere hold it, or the palette makes one for each name.
    Hidden,
}

#[derive(Debug)]
pub struct Spec {
    /// Scratch's opcode, where there is one.
    pub id: &'static str,
    pub category: Category,
    pub shape: Shape,
    pub parts: Vec<Part<'static>>,
    pub slots: Vec<SlotSpec>,
    pub help: &'static str,
    pub shelf: Shelf,
}

macro_rules! table {
    ($($op:ident $category:ident $shape:ident $id:literal $label:literal $help:literal $example:literal;)*) => {
        /// A built-in block.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($op),* }

        impl Op {
            pub const ALL: &[Self] = &[$(Self::$op),*];
        }

        const ROWS: &[Row] = &[$(Row {
            id: $id,
            category: Category::$category,
            shape: Shape::$shape,
            label: $label,
            help: $help,
            example: $example,
        }),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/table.rs"));

struct Row {
    id: &'static str,
    category: Category,
    shape: Shape,
    label: &'static str,
    help: &'static str,
    example: &'static str,
}

static SPECS: LazyLock<Vec<Spec>> = LazyLock::new(|| ROWS.iter().map(read_row).collect());

/// Reads a label such as `move {STEPS=10} steps`.
fn read_row(&Row { id, category, shape, label, help, .. }: &Row) -> Spec {
    let (mut parts, mut slots) = (Vec::new(), Vec::new());
    for (index, piece) in label.trim_start_matches(['~', '+']).split(['{', '}']).enumerate() {
        if index % 2 == 0 {
            parts.extend(Some(piece.trim()).filter(|words| !words.is_empty()).map(Part::Words));
            continue;
        }
        let (head, default) = piece.split_once('=').unwrap_or((piece, ""));
        let (name, kind) = head.split_once(':').unwrap_or((head, "number"));
        let kind = match kind {
            "number" => SlotKind::Number,
            "angle" => SlotKind::Angle,
            "note" => SlotKind::Note,
            "text" => SlotKind::Text,
            "color" => SlotKind::Color,
            "bool" => SlotKind::Boolean,
            _ => {
                let menu = Menu::named(kind.trim_end_matches('!')).expect("the table names only menus that exist");
                if kind.ends_with('!') { SlotKind::Field(menu) } else { SlotKind::Menu(menu) }
            }
        };
        let first = kind.menu().and_then(|menu| menu.options().next()).map_or("", |(value, _)| value);
        parts.push(Part::Slot(slots.len()));
        slots.push(SlotSpec { name, kind, default: if piece.contains('=') { default } else { first } });
    }
    let shelf = match label.chars().next() {
        Some('~') => Shelf::Hidden,
        Some('+') => Shelf::More,
        _ => Shelf::Main,
    };
    Spec { id, category, shape, parts, slots, help, shelf }
}

impl Op {
    pub(crate) fn compares(self) -> bool {
        matches!(self, Self::Less | Self::Greater | Self::Equals | Self::AtLeast | Self::AtMost | Self::Unequal)
    }

    pub fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    pub fn from_id(id: &str) -> Option<Self> {
        static BY_ID: LazyLock<HashMap<&str, Op>> =
            LazyLock::new(|| Op::ALL.iter().map(|&op| (op.spec().id, op)).collect());
        BY_ID.get(id).copied()
    }

    /// Whether Scratch lacks it, and TurboWarp does too.
    pub fn is_pounce_only(self) -> bool {
        self.spec().category.is_engine() || (self.spec().shelf == Shelf::More && self != Self::Return)
    }

    pub fn needs_turbowarp(self) -> bool {
        self.spec().category == Category::TurboWarp || self == Self::Return
    }

    /// Whether the block's whole label is a name: a variable, a list or a parameter.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Variable | Self::List | Self::Argument | Self::BooleanArgument)
    }

    /// A short script that shows the block at work, in the text form.
    pub fn example(self) -> &'static str {
        ROWS[self as usize].example
    }
}
