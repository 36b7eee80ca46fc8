//! One row per block: its name in code, id, shape, label and help. `read_row` explains the labels.

use super::{Category, Shape};

pub(super) type Row = (&'static str, Category, Shape, &'static str, &'static str);

macro_rules! table {
    ($($category:ident { $($op:ident $id:literal $shape:ident $label:literal $help:literal;)* })*) => {
        /// A built-in block.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($($op,)*)* }

        impl Op {
            pub const ALL: &[Self] = &[$($(Self::$op,)*)*];
        }

        pub(super) const ROWS: &[Row] = &[$($(($id, Category::$category, Shape::$shape, $label, $help),)*)*];
    };
}

table! {
    Motion {
        Move "motion_movesteps" Stack "move {STEPS=10} steps" "Moves the way the sprite is pointing.";
        TurnRight "motion_turnright" Stack "turn right {DEGREES=15} degrees" "Turns clockwise.";
        TurnLeft "motion_turnleft" Stack "turn left {DEGREES=15} degrees" "Turns anticlockwise.";
        GoTo "motion_goto" Stack "go to {TO:GoTo}" "Jumps to a sprite, the mouse or a random place.";
        GoToXy "motion_gotoxy" Stack "go to x: {X=0} y: {Y=0}" "Jumps to a position.";
        GlideTo "motion_glideto" Stack "glide {SECS=1} secs to {TO:GlideTo}" "Slides smoothly to a sprite, the mouse or a random place.";
        GlideToXy "motion_glidesecstoxy" Stack "glide {SECS=1} secs to x: {X=0} y: {Y=0}" "Slides smoothly to a position.";
        PointInDirection "motion_pointindirection" Stack "point in direction {DIRECTION:angle=90}" "0 is up, 90 is right, 180 is down and -90 is left.";
        PointTowards "motion_pointtowards" Stack "point towards {TOWARDS:Towards}" "Turns to face a sprite or the mouse.";
        ChangeX "motion_changexby" Stack "change x by {DX=10}" "Moves right, or left for a negative number.";
        SetX "motion_setx" Stack "set x to {X=0}" "Jumps left or right to this x.";
        ChangeY "motion_changeyby" Stack "change y by {DY=10}" "Moves up, or down for a negative number.";
        SetY "motion_sety" Stack "set y to {Y=0}" "Jumps up or down to this y.";
        BounceOnEdge "motion_ifonedgebounce" Stack "if on edge, bounce" "Turns away from the edge of the screen when touching it.";
        SetRotationStyle "motion_setrotationstyle" Stack "set rotation style {STYLE:RotationStyle!}" "Chooses how the costume follows the direction.";
        XPosition "motion_xposition" Reporter "x position" "How far right the sprite is.";
        YPosition "motion_yposition" Reporter "y position" "How far up the sprite is.";
        Direction "motion_direction" Reporter "direction" "The way the sprite is pointing.";
        ScrollRight "motion_scroll_right" Stack "~obsolete scroll right {DISTANCE=10}" "Does nothing, as in Scratch.";
        ScrollUp "motion_scroll_up" Stack "~obsolete scroll up {DISTANCE=10}" "Does nothing, as in Scratch.";
        AlignScene "motion_align_scene" Stack "~obsolete align scene {ALIGNMENT:Corner!}" "Does nothing, as in Scratch.";
        XScroll "motion_xscroll" Reporter "~obsolete x scroll" "Always empty, as in Scratch.";
        YScroll "motion_yscroll" Reporter "~obsolete y scroll" "Always empty, as in Scratch.";
    }
    Looks {
        SayFor "looks_sayforsecs" Stack "say {MESSAGE:text=Hello!} for {SECS=2} seconds" "Shows a speech bubble, waits, then takes it away.";
        Say "looks_say" Stack "say {MESSAGE:text=Hello!}" "Shows a speech bubble. Say nothing to take it away.";
        ThinkFor "looks_thinkforsecs" Stack "think {MESSAGE:text=Hmm...} for {SECS=2} seconds" "Shows a thought bubble, waits, then takes it away.";
        Think "looks_think" Stack "think {MESSAGE:text=Hmm...}" "Shows a thought bubble.";
        SwitchCostume "looks_switchcostumeto" Stack "switch costume to {COSTUME:Costume}" "Wears a costume, chosen by name or number.";
        NextCostume "looks_nextcostume" Stack "next costume" "Wears the next costume in the list.";
        SwitchBackdrop "looks_switchbackdropto" Stack "switch backdrop to {BACKDROP:Backdrop}" "Changes the picture behind everything.";
        SwitchBackdropAndWait "looks_switchbackdroptoandwait" Stack "switch backdrop to {BACKDROP:Backdrop} and wait" "Changes the backdrop, and waits for the scripts that this starts.";
        NextBackdrop "looks_nextbackdrop" Stack "next backdrop" "Shows the next backdrop in the list.";
        ChangeSize "looks_changesizeby" Stack "change size by {CHANGE=10}" "Grows, or shrinks for a negative number.";
        SetSize "looks_setsizeto" Stack "set size to {SIZE=100} %" "100 is the costume's own size.";
        ChangeEffect "looks_changeeffectby" Stack "change {EFFECT:Effect!} effect by {CHANGE=25}" "Makes a picture effect stronger or weaker.";
        SetEffect "looks_seteffectto" Stack "set {EFFECT:Effect!} effect to {VALUE=0}" "Sets a picture effect. 0 is off.";
        ClearEffects "looks_cleargraphiceffects" Stack "clear graphic effects" "Turns every picture effect off.";
        Show "looks_show" Stack "show" "Makes the sprite visible.";
        Hide "looks_hide" Stack "hide" "Makes the sprite invisible.";
        GoToLayer "looks_gotofrontback" Stack "go to {FRONT_BACK:FrontBack!} layer" "Goes in front of, or behind, all other sprites.";
        GoLayers "looks_goforwardbackwardlayers" Stack "go {FORWARD_BACKWARD:ForwardBackward!} {NUM=1} layers" "Moves past other sprites, towards you or away.";
        CostumeInfo "looks_costumenumbername" Reporter "costume {NUMBER_NAME:NumberName!}" "The costume being worn.";
        BackdropInfo "looks_backdropnumbername" Reporter "backdrop {NUMBER_NAME:NumberName!}" "The backdrop being shown.";
        Size "looks_size" Reporter "size" "The sprite's size in percent.";
        HideAll "looks_hideallsprites" Stack "~obsolete hide all sprites" "Does nothing, as in Scratch.";
        ChangeOldStretch "looks_changestretchby" Stack "~obsolete change stretch by {CHANGE=10}" "Does nothing, as in Scratch.";
        SetOldStretch "looks_setstretchto" Stack "~obsolete set stretch to {STRETCH=100} %" "Does nothing, as in Scratch.";
    }
    Sound {
        PlayUntilDone "sound_playuntildone" Stack "play sound {SOUND_MENU:Sound} until done" "Plays a sound and waits for its end.";
        StartSound "sound_play" Stack "start sound {SOUND_MENU:Sound}" "Plays a sound and carries straight on.";
        StopSounds "sound_stopallsounds" Stack "stop all sounds" "Silences every sprite.";
        ChangeSoundEffect "sound_changeeffectby" Stack "change {EFFECT:SoundEffect!} effect by {VALUE=10}" "Makes sounds higher or lower, or moves them left or right.";
        SetSoundEffect "sound_seteffectto" Stack "set {EFFECT:SoundEffect!} effect to {VALUE=100}" "A pitch of 120 is one octave up. Pan goes from -100 to 100.";
        ClearSoundEffects "sound_cleareffects" Stack "clear sound effects" "Turns pitch and pan off.";
        ChangeVolume "sound_changevolumeby" Stack "change volume by {VOLUME=-10}" "Makes this sprite louder or softer.";
        SetVolume "sound_setvolumeto" Stack "set volume to {VOLUME=100} %" "From 0, silent, to 100.";
        Volume "sound_volume" Reporter "volume" "How loud this sprite's sounds are.";
    }
    Events {
        WhenFlag "event_whenflagclicked" Hat "when flag clicked" "Starts when the green flag is pressed.";
        WhenKey "event_whenkeypressed" Hat "when {KEY_OPTION:Key!} key pressed" "Starts when a key goes down.";
        WhenClicked "event_whenthisspriteclicked" Hat "when this sprite clicked" "Starts when the sprite is clicked.";
        WhenStageClicked "event_whenstageclicked" Hat "when stage clicked" "Starts when the backdrop is clicked.";
        WhenBackdrop "event_whenbackdropswitchesto" Hat "when backdrop switches to {BACKDROP:BackdropName!}" "Starts when this backdrop appears.";
        WhenGreater "event_whengreaterthan" Hat "when {WHENGREATERTHANMENU:Sensor!=TIMER} > {VALUE=10}" "Starts as the value rises past the number.";
        WhenTouching "event_whentouchingobject" Hat "~when this sprite touches {TOUCHINGOBJECTMENU:TouchingHat}" "Starts as the sprite begins to touch something.";
        WhenReceive "event_whenbroadcastreceived" Hat "when I receive {BROADCAST_OPTION:Message!=message1}" "Starts, or starts again, when this message is sent.";
        Broadcast "event_broadcast" Stack "broadcast {BROADCAST_INPUT:Message=message1}" "Sends a message to every sprite and clone.";
        BroadcastAndWait "event_broadcastandwait" Stack "broadcast {BROADCAST_INPUT:Message=message1} and wait" "Sends a message, and waits for the scripts that it starts.";
    }
    Control {
        Wait "control_wait" Stack "wait {DURATION=1} seconds" "Pauses this script.";
        Repeat "control_repeat" C "repeat {TIMES=10}" "Runs the blocks inside this many times.";
        Forever "control_forever" CCap "forever" "Runs the blocks inside again and again.";
        If "control_if" C "if {CONDITION:bool} then" "Runs the blocks inside only if the answer is yes.";
        IfElse "control_if_else" E "if {CONDITION:bool} then" "Runs the first blocks for yes, and the second for no.";
        WaitUntil "control_wait_until" Stack "wait until {CONDITION:bool}" "Pauses this script until the answer is yes.";
        RepeatUntil "control_repeat_until" C "repeat until {CONDITION:bool}" "Runs the blocks inside until the answer is yes.";
        While "control_while" C "~while {CONDITION:bool}" "Runs the blocks inside while the answer is yes.";
        CountUp "control_for_each" C "~for each {VARIABLE:Variable!} in {VALUE=10}" "Counts a variable up from 1.";
        AllAtOnce "control_all_at_once" C "~all at once" "Runs the blocks inside.";
        Stop "control_stop" Cap "stop {STOP_OPTION:Stop!}" "Stops scripts. Inside your own block, `this script` leaves only that block.";
        WhenCloned "control_start_as_clone" Hat "when I start as a clone" "Starts in each new clone.";
        CreateClone "control_create_clone_of" Stack "create clone of {CLONE_OPTION:CloneOf}" "Makes a copy of a sprite that runs its own scripts.";
        DeleteClone "control_delete_this_clone" Cap "delete this clone" "Removes this clone.";
        Counter "control_get_counter" Reporter "~shared counter" "A count shared by all sprites.";
        IncrementCounter "control_incr_counter" Stack "~increment counter" "Adds 1 to the shared count.";
        ClearCounter "control_clear_counter" Stack "~clear counter" "Sets the shared count to 0.";
    }
    Sensing {
        Touching "sensing_touchingobject" Boolean "touching {TOUCHINGOBJECTMENU:Touching} ?" "Whether any pixel of the sprite touches it.";
        TouchingColor "sensing_touchingcolor" Boolean "touching color {COLOR:color=#e04a6a} ?" "Whether the sprite is over this color.";
        ColorTouchingColor "sensing_coloristouchingcolor" Boolean "color {COLOR:color=#ffb020} is touching {COLOR2:color=#3a8ee6} ?" "Whether the sprite's first color is over the second color.";
        DistanceTo "sensing_distanceto" Reporter "distance to {DISTANCETOMENU:DistanceTo}" "How many steps away it is.";
        Ask "sensing_askandwait" Stack "ask {QUESTION:text=What's your name?} and wait" "Asks the player to type something.";
        Answer "sensing_answer" Reporter "answer" "What the player typed last.";
        KeyPressed "sensing_keypressed" Boolean "key {KEY_OPTION:Key} pressed?" "Whether a key is held down.";
        MouseDown "sensing_mousedown" Boolean "mouse down?" "Whether the mouse button is held down.";
        MouseX "sensing_mousex" Reporter "mouse x" "How far right the mouse is.";
        MouseY "sensing_mousey" Reporter "mouse y" "How far up the mouse is.";
        SetDragMode "sensing_setdragmode" Stack "set drag mode {DRAG_MODE:DragMode!}" "Chooses whether players can drag the sprite.";
        Loudness "sensing_loudness" Reporter "loudness" "Always -1, as Pounce does not listen to the microphone.";
        Loud "sensing_loud" Boolean "~loud?" "Always no, as Pounce does not listen to the microphone.";
        Timer "sensing_timer" Reporter "timer" "Seconds since the flag, or since the timer was reset.";
        ResetTimer "sensing_resettimer" Stack "reset timer" "Starts the timer again from 0.";
        PropertyOf "sensing_of" Reporter "{PROPERTY:Property!=backdrop #} of {OBJECT:Object}" "Reads a value or variable of another sprite.";
        Current "sensing_current" Reporter "current {CURRENTMENU:Current!}" "Today's date, or the time.";
        DaysSince2000 "sensing_dayssince2000" Reporter "days since 2000" "Days since 1 January 2000, with the fraction.";
        Username "sensing_username" Reporter "username" "Always empty, as Pounce has no accounts.";
        UserId "sensing_userid" Reporter "~obsolete user id" "Always empty, as in Scratch.";
        Online "sensing_online" Boolean "~is online?" "Always no, as Pounce does not use the internet.";
    }
    Operators {
        Add "operator_add" Reporter "{NUM1} + {NUM2}" "Adds.";
        Subtract "operator_subtract" Reporter "{NUM1} - {NUM2}" "Subtracts.";
        Multiply "operator_multiply" Reporter "{NUM1} * {NUM2}" "Multiplies.";
        Divide "operator_divide" Reporter "{NUM1} / {NUM2}" "Divides.";
        Random "operator_random" Reporter "pick random {FROM=1} to {TO=10}" "A random number. Write 1.0 to get fractions too.";
        Greater "operator_gt" Boolean "{OPERAND1:text} > {OPERAND2:text=50}" "Whether the first is bigger.";
        Less "operator_lt" Boolean "{OPERAND1:text} < {OPERAND2:text=50}" "Whether the first is smaller.";
        Equals "operator_equals" Boolean "{OPERAND1:text} = {OPERAND2:text=50}" "Whether they are the same. Capitals make no difference.";
        And "operator_and" Boolean "{OPERAND1:bool} and {OPERAND2:bool}" "Yes if both are yes.";
        Or "operator_or" Boolean "{OPERAND1:bool} or {OPERAND2:bool}" "Yes if either is yes.";
        Not "operator_not" Boolean "not {OPERAND:bool}" "Turns yes into no, and no into yes.";
        Join "operator_join" Reporter "join {STRING1:text=apple } {STRING2:text=banana}" "Sticks two texts together.";
        Letter "operator_letter_of" Reporter "letter {LETTER=1} of {STRING:text=apple}" "One letter of a text.";
        Length "operator_length" Reporter "length of {STRING:text=apple}" "How many letters a text has.";
        Contains "operator_contains" Boolean "{STRING1:text=apple} contains {STRING2:text=a} ?" "Whether the second text is inside the first.";
        Mod "operator_mod" Reporter "{NUM1} mod {NUM2}" "What is left over after dividing.";
        Round "operator_round" Reporter "round {NUM}" "The nearest whole number. Halves go up.";
        Maths "operator_mathop" Reporter "{OPERATOR:Maths!} of {NUM}" "A maths function. Angles are in degrees.";
    }
    Variables {
        Variable "data_variable" Reporter "~{VARIABLE:Variable!}" "The value of a variable.";
        SetVariable "data_setvariableto" Stack "set {VARIABLE:Variable!} to {VALUE:text=0}" "Puts a value in a variable.";
        ChangeVariable "data_changevariableby" Stack "change {VARIABLE:Variable!} by {VALUE=1}" "Adds to a variable.";
        ShowVariable "data_showvariable" Stack "show variable {VARIABLE:Variable!}" "Shows a variable on the stage.";
        HideVariable "data_hidevariable" Stack "hide variable {VARIABLE:Variable!}" "Takes a variable off the stage.";
    }
    Lists {
        List "data_listcontents" Reporter "~{LIST:List!}" "All of a list's items as one text.";
        ListAdd "data_addtolist" Stack "add {ITEM:text=thing} to {LIST:List!}" "Puts an item at the end of a list.";
        ListDelete "data_deleteoflist" Stack "delete {INDEX=1} of {LIST:List!}" "Takes one item out of a list.";
        ListClear "data_deletealloflist" Stack "delete all of {LIST:List!}" "Empties a list.";
        ListInsert "data_insertatlist" Stack "insert {ITEM:text=thing} at {INDEX=1} of {LIST:List!}" "Squeezes an item into a list.";
        ListReplace "data_replaceitemoflist" Stack "replace item {INDEX=1} of {LIST:List!} with {ITEM:text=thing}" "Changes one item of a list.";
        ListItem "data_itemoflist" Reporter "item {INDEX=1} of {LIST:List!}" "One item of a list. The first is number 1.";
        ListFind "data_itemnumoflist" Reporter "item # of {ITEM:text=thing} in {LIST:List!}" "Where an item first appears, or 0.";
        ListLength "data_lengthoflist" Reporter "length of {LIST:List!}" "How many items a list has.";
        ListContains "data_listcontainsitem" Boolean "{LIST:List!} contains {ITEM:text=thing} ?" "Whether an item is in a list.";
        ShowList "data_showlist" Stack "show list {LIST:List!}" "Shows a list on the stage.";
        HideList "data_hidelist" Stack "hide list {LIST:List!}" "Takes a list off the stage.";
    }
    Custom {
        Argument "argument_reporter_string_number" Reporter "~{VALUE:Parameter!}" "What was put in this input of your block.";
        BooleanArgument "argument_reporter_boolean" Boolean "~{VALUE:Parameter!}" "The yes or no that was put in this input of your block.";
    }
    Game {
        EveryTick "game_everytick" Hat "every tick" "Runs to its end once each tick, the heartbeat of a game.";
        AfterEveryTick "game_aftereverytick" Hat "after every tick" "Runs each tick, after everything has moved and collided.";
        EveryTicks "game_everyticks" Hat "every {TICKS=30} ticks" "Runs whenever the tick number is a multiple of this.";
        WaitTicks "game_waitticks" Stack "wait {TICKS=10} ticks" "Pauses this script for an exact number of ticks.";
        TickNumber "game_ticknumber" Reporter "tick number" "Ticks since the flag, counting from 1.";
        PauseGame "game_pause" Stack "pause game" "Freezes every other actor's scripts, waits and tick counters.";
        ResumeGame "game_resume" Stack "resume game" "Ends a pause.";
        KeepRunning "game_keeprunning" Stack "keep running while paused" "Stops pauses from freezing this actor. For menus.";
        RestartGame "game_restart" Cap "restart game" "Presses the green flag.";
        KeyJustPressed "game_keyjustpressed" Boolean "key {KEY:Key} just pressed?" "Yes for exactly one tick as a key goes down.";
        KeyJustReleased "game_keyjustreleased" Boolean "key {KEY:Key} just released?" "Yes for exactly one tick as a key comes up.";
        TicksSinceKey "game_tickssincekey" Reporter "ticks since key {KEY:Key} pressed" "Remembers a press that came a little early. Infinity if there was none.";
        UseUpKey "game_useupkey" Stack "use up key {KEY:Key}" "Forgets the last press, so that it counts only once.";
        Near "game_near" Boolean "{A} ≈ {B}" "Whether two numbers are within 0.001. Safer than = for fractions.";
        Save "game_save" Stack "save {VALUE:text=1} as {NAME:text=level}" "Keeps a value even after the game is closed.";
        Saved "game_saved" Reporter "saved {NAME:text=level}" "A value that was saved, or nothing.";
        ShowText "game_showtext" Stack "show text {TEXT:text=Score: 3} size: {SIZE=24}" "Draws this actor as text, until it switches costume.";
        SetTextColor "game_settextcolor" Stack "set text color to {COLOR:color=#ffffff}" "The color for `show text`.";
        AlignText "game_aligntext" Stack "align text {ALIGN:Align}" "Which part of the text sits at the actor's position.";
        Stretch "game_stretch" Stack "stretch x: {X=100} y: {Y=100} %" "Makes the costume wider or taller. For bars, squash and stretch.";
    }
    Actors {
        MakePool "actors_makepool" Stack "make a pool of {SIZE=200} {SPRITE:Sprite} when empty {RULE:WhenEmpty}" "Gets this many actors ready to be spawned and reused.";
        Spawn "actors_spawn" Stack "spawn {SPRITE:Sprite} at x: {X=0} y: {Y=0} direction: {DIRECTION:angle=90}" "Makes a fresh actor, and runs its `when I spawn` at once.";
        WhenSpawned "actors_whenspawned" Hat "when I spawn" "Sets up each new actor. The original sprite becomes an unseen template.";
        Despawn "actors_despawn" Stack "despawn" "Ends this actor's scripts and returns it to its pool.";
        DespawnActor "actors_despawnactor" Stack "despawn actor {ID}" "Returns another actor to its pool.";
        MyId "actors_myid" Reporter "my id" "A number that only this actor ever has.";
        LastSpawned "actors_lastspawned" Reporter "last spawned" "The id of the actor that this script spawned last, or 0.";
        TheOther "actors_other" Reporter "the other" "The id of whoever I overlap, whoever spawned me, or the current one in `for each`.";
        Nearest "actors_nearest" Reporter "nearest {ACTORS:Actors}" "The id of the closest one other than me, or 0.";
        ActorExists "actors_exists" Boolean "actor {ID} exists?" "Whether that actor is still in the game.";
        JoinGroup "actors_joingroup" Stack "join group {GROUP:Group=enemies}" "Lets blocks treat different sprites as one kind.";
        NumberOf "actors_numberof" Reporter "number of {ACTORS:Actors}" "How many are in the game.";
        ForEach "actors_foreach" C "for each {ACTORS:Actors}" "Runs the blocks inside once per actor, without waiting. The current one is `the other`.";
        ActorProperty "actors_property" Reporter "{PROPERTY:ActorProperty} of actor {ID}" "Reads a value or variable of one actor.";
        SetActorProperty "actors_setproperty" Stack "set {PROPERTY:ActorProperty} of actor {ID} to {VALUE:text=1}" "Changes a value or variable of one actor.";
        PointTowardsActor "actors_pointtowards" Stack "point towards actor {ID}" "Turns to face one actor.";
        DistanceToActor "actors_distanceto" Reporter "distance to actor {ID}" "How many steps away one actor is. Infinity if it is gone.";
    }
    Physics {
        MoveAndSlide "physics_moveandslide" Stack "move and slide" "Applies gravity and friction, then moves by the velocity, stopping at solids.";
        SlideBy "physics_slideby" Stack "slide by x: {X=0} y: {Y=0}" "Moves this far, stopping at solids.";
        SetPhysics "physics_set" Stack "set physics {SETTING:Physics} to {VALUE=0.5}" "Sets a force or limit for this actor. 0 turns it off.";
        SetVelocity "physics_setvelocity" Stack "set {AXIS:Axis} velocity to {VALUE=0}" "Sets a speed, in steps per tick.";
        ChangeVelocity "physics_changevelocity" Stack "change {AXIS:Axis=y} velocity by {VALUE=1}" "Speeds up or slows down.";
        SetVelocityInDirection "physics_setvelocityindirection" Stack "set velocity to {SPEED=5} in direction {DIRECTION:angle=90}" "Sets both speeds from an angle.";
        Velocity "physics_velocity" Reporter "{AXIS:Axis} velocity" "A speed, in steps per tick.";
        SetHitbox "physics_sethitbox" Stack "set hitbox to width: {WIDTH=24} height: {HEIGHT=30}" "Sets the box that this actor collides with.";
        SetHitboxOffset "physics_sethitboxoffset" Stack "set hitbox offset x: {X=0} y: {Y=0}" "Moves the box away from the actor's position.";
        OnGround "physics_onground" Boolean "on ground?" "Whether the last slide ended standing on something.";
        TicksSinceGround "physics_tickssinceground" Reporter "ticks since on ground" "Allows a jump just after a ledge. Infinity once moving upward.";
        Blocked "physics_blocked" Boolean "blocked {SIDE:Side} ?" "Whether the last slide was stopped on this side.";
        TileHit "physics_tilehit" Reporter "tile hit {SIDE:Side}" "The tile that stopped the last slide, or `empty`.";
        ActorHit "physics_actorhit" Reporter "actor hit {SIDE:Side}" "The id of the solid actor that stopped the last slide, or 0.";
        SolidBeside "physics_solidbeside" Boolean "solid {SIDE:Side=left} of me?" "Whether something solid is right beside me.";
        SolidAt "physics_solidat" Boolean "solid at x: {X=0} y: {Y=0} ?" "Whether there is something to stand on at a position.";
        MakeMe "physics_makeme" Stack "make me {KIND:Solidity}" "Solid actors block, carry and push others. One-way ones only hold them up.";
        PassThrough "physics_passthrough" Stack "pass through {ACTORS:Actors}" "Lets this actor slide through those solid actors.";
        WhenOverlap "physics_whenoverlap" Hat "when I overlap {ACTORS:Actors!}" "Starts once as our boxes begin to overlap.";
        WhileOverlap "physics_whileoverlap" Hat "while I overlap {ACTORS:Actors!}" "Starts every tick while our boxes overlap.";
        WhileOverlapTile "physics_whileoverlaptile" Hat "while I overlap tile {TILE:Tile!=spikes}" "Starts every tick while my box overlaps this tile.";
        Overlapping "physics_overlapping" Boolean "overlapping {ACTORS:Actors} ?" "Whether my box overlaps one of theirs right now.";
        OverlappingTile "physics_overlappingtile" Boolean "overlapping tile {TILE:Tile=spikes} ?" "Whether my box overlaps this tile right now.";
        HitFrom "physics_hitfrom" Boolean "hit from {SIDE:Side=above} ?" "In an overlap script: on which side of me the other met me.";
    }
    Camera {
        CameraFollow "camera_follow" Stack "camera follow {TARGET:Follow}" "Keeps an actor in view, without leaving the level.";
        SetCamera "camera_set" Stack "set camera {SETTING:CameraSetting} to {VALUE=0.1}" "Tunes the camera. A zoom of 2 makes everything twice as big.";
        MoveCamera "camera_move" Stack "move camera to x: {X=0} y: {Y=0}" "Points the camera at a position, and ends following.";
        CameraValue "camera_value" Reporter "camera {VALUE:CameraValue}" "Where the camera is looking.";
        ShakeCamera "camera_shake" Stack "shake camera {STRENGTH=8} for {TICKS=15} ticks" "Shakes the picture, and changes nothing else.";
        PinToScreen "camera_pin" Stack "pin to screen" "Stays put while the camera moves. For scores and bars.";
        SetParallax "camera_parallax" Stack "set parallax to {AMOUNT=0.5}" "Below 1 the actor scrolls slowly, like far hills.";
        SetOffScreenRule "camera_offscreenrule" Stack "set off-screen rule to {RULE:OffScreen}" "Chooses what happens to this actor when it is far out of view.";
        OnScreen "camera_onscreen" Boolean "on screen?" "Whether this actor is inside the view.";
    }
    Levels {
        StartLevel "levels_start" Stack "start level {LEVEL:Level}" "Clears away spawned actors, lays the tiles and spawns the level's actors.";
        StartNextLevel "levels_startnext" Stack "start next level" "Starts the level after this one.";
        WhenLevelStarts "levels_whenstarts" Hat "when level {LEVEL:AnyLevel!} starts" "Starts as soon as the level is laid out.";
        GoToMarker "levels_gotomarker" Stack "go to marker {MARKER:Marker=start}" "Jumps to a named place in the level.";
        LevelName "levels_name" Reporter "level name" "The level being played.";
        LevelEdge "levels_edge" Reporter "level {EDGE:LevelEdge}" "Where the level ends.";
        TileAt "levels_tileat" Reporter "tile at x: {X=0} y: {Y=0}" "The name of the tile at a position, or `empty`.";
        SetTile "levels_settile" Stack "set tile at x: {X=0} y: {Y=0} to {TILE:Tile}" "Changes one tile, until the level starts again.";
        StartLevelFromList "levels_startfromlist" Stack "start level from list {LIST:List!} with {COLUMNS=12} columns" "Builds a level from numbers, top row first. 0 is empty and others are solid.";
        HideMap "levels_hidemap" Stack "hide map" "Stops drawing the tiles. They stay solid.";
        ShowMap "levels_showmap" Stack "show map" "Draws the tiles again.";
        DrawMapWithPen "levels_drawwithpen" Stack "draw map with pen" "Stamps the tiles in view on the pen layer.";
    }
    States {
        GoToState "states_goto" Stack "go to state {STATE:State=jump}" "Leaves one state and enters another. A name like `health: hurt` belongs to a second machine.";
        WhenEnterState "states_whenenter" Hat "when I enter state {STATE:State!=jump}" "Starts as the state begins.";
        EveryTickInState "states_everytick" Hat "every tick in state {STATE:State!=jump}" "Runs each tick, but only in this state.";
        WhenLeaveState "states_whenleave" Hat "when I leave state {STATE:State!=jump}" "Starts as the state ends.";
        InState "states_in" Boolean "in state {STATE:State=jump} ?" "Whether this actor is in the state.";
        StateOf "states_current" Reporter "state of {MACHINE:Machine}" "The name of a machine's state.";
        TicksInState "states_ticks" Reporter "ticks in state of {MACHINE:Machine}" "How long a machine has been in its state.";
        Animate "states_animate" Stack "animate {FIRST:Costume} to {LAST:Costume} every {TICKS=5} ticks" "Loops through costumes until the next switch or animation.";
    }
    Pen {
        PenClear "pen_clear" Stack "erase all" "Wipes away all pen lines and stamps.";
        Stamp "pen_stamp" Stack "stamp" "Prints the sprite on the pen layer.";
        PenDown "pen_penDown" Stack "pen down" "Draws a line wherever the sprite goes.";
        PenUp "pen_penUp" Stack "pen up" "Stops drawing.";
        SetPenColor "pen_setPenColorToColor" Stack "set pen color to {COLOR:color=#6a4be0}" "Chooses the color of the line.";
        ChangePenParameter "pen_changePenColorParamBy" Stack "change pen {COLOR_PARAM:PenParameter} by {VALUE=10}" "Shifts the color of the line.";
        SetPenParameter "pen_setPenColorParamTo" Stack "set pen {COLOR_PARAM:PenParameter} to {VALUE=50}" "Sets one side of the line's color, from 0 to 100.";
        ChangePenSize "pen_changePenSizeBy" Stack "change pen size by {SIZE=1}" "Makes the line thicker or thinner.";
        SetPenSize "pen_setPenSizeTo" Stack "set pen size to {SIZE=1}" "Sets the thickness of the line.";
        SetPenShade "pen_setPenShadeToNumber" Stack "~set pen shade to {SHADE=1}" "Scratch 2's way to set lightness.";
        ChangePenShade "pen_changePenShadeBy" Stack "~change pen shade by {SHADE=1}" "Scratch 2's way to change lightness.";
        SetPenHue "pen_setPenHueToNumber" Stack "~set pen hue to {HUE=1}" "Scratch 2's way to set the color, from 0 to 200.";
        ChangePenHue "pen_changePenHueBy" Stack "~change pen color by {HUE=1}" "Scratch 2's way to change the color.";
    }
    Music {
        PlayDrum "music_playDrumForBeats" Stack "play drum {DRUM:Drum} for {BEATS=0.25} beats" "Hits a drum and waits.";
        Rest "music_restForBeats" Stack "rest for {BEATS=0.25} beats" "Waits in time with the music.";
        PlayNote "music_playNoteForBeats" Stack "play note {NOTE:note=60} for {BEATS=0.25} beats" "Plays a note and waits. 60 is middle C.";
        SetInstrument "music_setInstrument" Stack "set instrument to {INSTRUMENT:Instrument}" "Chooses what this sprite's notes sound like.";
        SetTempo "music_setTempo" Stack "set tempo to {TEMPO=60}" "Sets the beats per minute.";
        ChangeTempo "music_changeTempo" Stack "change tempo by {TEMPO=20}" "Makes the music faster or slower.";
        Tempo "music_getTempo" Reporter "tempo" "Beats per minute.";
        PlayMidiDrum "music_midiPlayDrumForBeats" Stack "~play MIDI drum {DRUM=38} for {BEATS=0.25} beats" "Hits the drum that is nearest to a MIDI one, and waits.";
        SetMidiInstrument "music_midiSetInstrument" Stack "~set MIDI instrument to {INSTRUMENT=1}" "Chooses the instrument that is nearest to a MIDI one.";
    }
    Checks {
        WhenChecking "checks_when" Hat "when checking {NAME:text=jumps two tiles}" "Starts when Check is pressed, on a fresh start of the project.";
        HoldKey "checks_holdkey" Stack "hold key {KEY:Key=right arrow} for {TICKS=30} ticks" "Presses a key as a player would, waits, then lets it go.";
        Expect "checks_expect" Stack "expect {CONDITION:bool} or hint {HINT:text=Try a higher jump}" "Fails the check with this hint, unless the answer is yes.";
        Measured "checks_measured" Reporter "measured {FIGURE:Figure}" "The average work of a tick, as the cost model counts it.";
        MeasureAgain "checks_reset" Stack "start measuring again" "Makes `measured` forget the ticks so far.";
    }
}
