//! The drop-down menus. Each has fixed options; many also list names from the project.

macro_rules! menus {
    ($($menu:ident $shadow:literal $options:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Menu { $($menu),* }

        impl Menu {
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name { $(stringify!($menu) => Some(Self::$menu),)* _ => None }
            }

            fn row(self) -> (&'static str, &'static str) {
                match self { $(Self::$menu => ($shadow, $options)),* }
            }
        }
    };
}

// The menu, its shadow block and field in an `.sb3` file, and its options as `value` or `value=label`.
menus! {
    GoTo "motion_goto_menu TO" "_random_=random position|_mouse_=mouse-pointer";
    GlideTo "motion_glideto_menu TO" "_random_=random position|_mouse_=mouse-pointer";
    Towards "motion_pointtowards_menu TOWARDS" "_mouse_=mouse-pointer|_random_=random direction";
    RotationStyle "" "left-right|don't rotate|all around";
    Corner "" "bottom-left|bottom-right|middle|top-left|top-right";
    Costume "looks_costume COSTUME" "";
    Backdrop "looks_backdrops BACKDROP" "next backdrop|previous backdrop|random backdrop";
    BackdropName "" "";
    Effect "" "COLOR=color|FISHEYE=fisheye|WHIRL=whirl|PIXELATE=pixelate|MOSAIC=mosaic|BRIGHTNESS=brightness|GHOST=ghost";
    FrontBack "" "front|back";
    ForwardBackward "" "forward|backward";
    NumberName "" "number|name";
    Sound "sound_sounds_menu SOUND_MENU" "";
    SoundEffect "" "PITCH=pitch|PAN=pan left/right";
    Key "sensing_keyoptions KEY_OPTION" "space|up arrow|down arrow|right arrow|left arrow|enter|shift|control|escape|tab|backspace|any|a|b|c|d|e|f|g|h|i|j|k|l|m|n|o|p|q|r|s|t|u|v|w|x|y|z|0|1|2|3|4|5|6|7|8|9";
    Sensor "" "LOUDNESS=loudness|TIMER=timer";
    Message "event_broadcast_menu BROADCAST_OPTION" "";
    Stop "" "all|this script|other scripts in sprite|other scripts in stage";
    CloneOf "control_create_clone_of_menu CLONE_OPTION" "_myself_=myself";
    Touching "sensing_touchingobjectmenu TOUCHINGOBJECTMENU" "_mouse_=mouse-pointer|_edge_=edge";
    TouchingHat "event_touchingobjectmenu TOUCHINGOBJECTMENU" "_mouse_=mouse-pointer|_edge_=edge";
    DistanceTo "sensing_distancetomenu DISTANCETOMENU" "_mouse_=mouse-pointer";
    DragMode "" "draggable|not draggable";
    Property "" "x position|y position|direction|costume #|costume name|size|volume|backdrop #|backdrop name";
    Object "sensing_of_object_menu OBJECT" "_stage_=Stage";
    Current "" "YEAR=year|MONTH=month|DATE=date|DAYOFWEEK=day of week|HOUR=hour|MINUTE=minute|SECOND=second";
    Maths "" "abs|floor|ceiling|sqrt|sin|cos|tan|asin|acos|atan|ln|log|e ^|10 ^";
    Variable "" "";
    List "" "";
    Parameter "" "";
    PenParameter "pen_menu_colorParam colorParam" "color|saturation|brightness|transparency";
    Drum "music_menu_DRUM DRUM" "1=(1) Snare Drum|2=(2) Bass Drum|3=(3) Side Stick|4=(4) Crash Cymbal|5=(5) Open Hi-Hat|6=(6) Closed Hi-Hat|7=(7) Tambourine|8=(8) Hand Clap|9=(9) Claves|10=(10) Wood Block|11=(11) Cowbell|12=(12) Triangle|13=(13) Bongo|14=(14) Conga|15=(15) Cabasa|16=(16) Guiro|17=(17) Vibraslap|18=(18) Cuica";
    Instrument "music_menu_INSTRUMENT INSTRUMENT" "1=(1) Piano|2=(2) Electric Piano|3=(3) Organ|4=(4) Guitar|5=(5) Electric Guitar|6=(6) Bass|7=(7) Pizzicato|8=(8) Cello|9=(9) Trombone|10=(10) Clarinet|11=(11) Saxophone|12=(12) Flute|13=(13) Wooden Flute|14=(14) Bassoon|15=(15) Choir|16=(16) Vibraphone|17=(17) Music Box|18=(18) Steel Drum|19=(19) Marimba|20=(20) Synth Lead|21=(21) Synth Pad";
    Align "" "center|left|right";
    Sprite "" "";
    Actors "" "";
    Group "" "";
    WhenEmpty "" "skip|reuse oldest|grow";
    ActorProperty "" "x position|y position|direction|costume #|costume name|size|volume|x velocity|y velocity|sprite name|main state";
    Axis "" "x|y";
    Physics "" "gravity|friction|max speed|max fall speed|bounce|wall bounce|bounce threshold";
    Side "" "below|above|left|right";
    Solidity "" "solid|one-way|passable|solid as drawn";
    Tile "" "empty";
    Follow "" "_myself_=myself";
    CameraSetting "" "smoothing|dead zone|look-ahead|zoom|margin";
    CameraValue "" "x|y|zoom";
    OffScreen "" "sleep|despawn|keep running";
    Level "" "";
    AnyLevel "" "any";
    Marker "" "";
    LevelEdge "" "bottom|top|left|right";
    State "" "";
    Machine "" "main";
    Local "" "";
    Cooldown "" "";
    Tweened "" "size|x|y|direction|ghost|stretch x|stretch y";
    Ease "" "ease out|linear|ease in|ease in out|bounce";
    Particle "" "sparks|dust|smoke|fire|stars|confetti|bubbles|leaves";
    Fade "" "out|in";
    Across "" "x|y|both";
    MouseButton "tw_menu_mouseButton mouseButton" "0=(0) primary|1=(1) middle|2=(2) secondary";
    TextCase "strings_menu_textCase textCase" "lowercase|uppercase=UPPERCASE|titlecase=Title Case|exacttitlecase=Exactly Title Case|sentencecase=Sentence case|mixedcase=MiXeD CaSe|camelcase=camelCase";
    TextEnd "strings_menu_positions positions" "starts|ends";
    RuntimeOption "runtimeoptions_menu_thing thing" "remove fencing|interpolation|turbo mode|remove misc limits|high quality pen";
    Enabled "runtimeoptions_menu_enabled enabled" "true=enabled|false=disabled";
    CloneLimit "runtimeoptions_menu_clones clones" "300=default (300)|Infinity";
    Dimension "runtimeoptions_menu_dimension dimension" "width|height";
    Curve "jeremygamerTweening_menu_modes modes" "linear|sine|quad|cubic|quart|quint|expo|circ|back|elastic|bounce";
    CurveEnd "jeremygamerTweening_menu_direction direction" "in|out|in out";
    EasedProperty "jeremygamerTweening_menu_properties properties" "x position|y position|direction|size";
    Figure "" "broadcasts per tick|receivers per tick|restarts per tick|clones per tick|pen strokes per tick|blocks per tick|Scratch ms per tick";
}

impl Menu {
    /// The fixed options, each as the stored value and the label that people read.
    pub fn options(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.row().1.split_terminator('|').map(|option| option.split_once('=').unwrap_or((option, option)))
    }

    pub fn label(self, value: &str) -> &str {
        self.options().find(|option| option.0 == value).map_or(value, |option| option.1)
    }

    /// The opcode and field name of the block that holds this menu in an `.sb3` file.
    pub(crate) fn shadow(self) -> Option<(&'static str, &'static str)> {
        self.row().0.split_once(' ')
    }

    /// Whether the menu lists the project's sprites.
    pub fn lists_sprites(self) -> bool {
        self.lists_groups() || matches!(self, Self::Sprite | Self::CloneOf)
    }

    pub fn lists_groups(self) -> bool {
        use Menu::*;
        matches!(self, GoTo | GlideTo | Towards | Touching | TouchingHat | DistanceTo | Object | Actors | Follow)
    }
}
