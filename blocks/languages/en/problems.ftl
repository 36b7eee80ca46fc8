### What can go wrong. Each id is a variant of an enum of problems, and its variables are that variant's fields.

in-file = { $file }: { $problem }
on-line = line { $line }: { $problem }

## Reading and writing files

not-found = there is no such file or folder
not-allowed = you are not allowed to use this place
disk-full = the disk is full
is-folder = this is a folder, not a file
file-in-the-way = a file is in the way of its folder
in-the-way = something else is in its way
not-ordinary-file = this is not an ordinary file
read-only = the file is read-only
link-loop = it is a link that leads back to itself
outside-project = it lies outside the project's folder
system = { $detail }
empty-file = the file is empty
not-utf8 = it is not UTF-8 text. Open it in a text editor, and save it as UTF-8
other-format = Pounce cannot write .{ $ending } files. It saves a folder, or a .pounce, .sb3 or .html file
no-page-parts = this Pounce was built without its web player. Use a ready-made package, or run `scripts/run` in Pounce's source folder, which builds it
too-large-for-page = a page can hold a project of up to { $megabytes } MB. Shorten its longest sounds, or share the .pounce file
page-in-the-way = another { $file } is already there; choose an empty folder

## Archives

not-project = this is not a project: Pounce opens folders and .pounce, .sb3 and .blocks files
folder-not-project = this folder has no project.toml, so it is not a Pounce project
archive-not-project = the archive has no project.toml and no project.json, so it is not a project
archive-damaged = the archive is damaged or was only partly copied
cannot-unpack = it cannot be unpacked ({ $detail })
missing-from-archive = it is missing from the archive
missing-among-garbled-names = it is missing from the archive, in which some names are not UTF-8. Unpack the archive, and open its folder
was-gbk = it was saved as GBK, and is now UTF-8

## Limits

too-large = it is larger than the limit of { $file_mb } MB a file and { $project_mb } MB a project
too-many-values = it holds more than the limit of { $most } values
too-many-words = it holds more than the limit of { $most } words and inputs
too-many-items = its lists hold more than the limit of { $most } items
too-many-sprites = it has more than { $most } sprites
too-many-cells = the maps have { $cells } cells, and the most is { $most } in all
nested-too-deep = blocks are nested more than { $most } deep
sprite-nested-too-deep = the blocks of { $sprite } are nested more than { $most } deep

## project.toml, and the files that it names

bad-toml = { $detail }
bad-costume = a costume is a file name, or a table with a `file` key
bad-sound = a sound is a file name, or a table with a `file` key
bad-list = a list holds only numbers, texts, true and false, or is a table with a `file` key
bad-value = a value must be a number, text, true or false
bad-list-file = it is not a JSON array of values ({ $detail })
empty-manifest = the file is empty; it needs at least `format = 1`
newer-format = this project is in format { $format }, from a newer Pounce; update Pounce to open it
bad-format = `format` must be the whole number { $format }
no-format = the key `format` is missing; add `format = { $format }` at the top
out-of-range = { $key } is { $value }, and must be from { $low } to { $high }
unknown-key = the key `{ $key }` means nothing here
unknown-in-palette = the palette names "{ $name }", which is no category or block
unknown-monitor = a monitor names "{ $name }", which is no block
unnamed-sprite = a [[sprite]] has no `name`
twin-sprites = two sprites are named "{ $name }"
no-such-costume = { $sprite } has no costume named "{ $name }"
placeholder = { $cause }, so a placeholder stands in
untranslated = { $cause }, so nothing is translated

## Levels

bad-tile-size = tile_size is { $size }, and must be from 1 to 10000
legend-too-long = the legend has more than 60000 entries
not-in-legend = row { $row }, column { $column } has "{ $symbol }", which is not in the legend
bad-tile-color = the color of "{ $symbol }" is "{ $color }", and must look like "#5aa04b"
spawns-no-sprite = the legend spawns "{ $name }", but no sprite has that name
too-many-numbers = it has more than { $most } different numbers
not-tile-number = "{ $text }" is not a tile number. Paste rows of whole numbers, such as [[0, 1], [1, 1]]
no-numbers = there are no numbers in it

## Scripts as text

unclosed-bracket = a bracket is opened and never closed
else-without-if = this `else` has no `if`, so it is left out
else-in-loop = this `else` is inside a loop that has no `end`, so it is left out
menu-takes-no-reporter = the menu of this block takes no reporter, so it keeps `{ $choice }`
extension-block = unknown block `{ $block }` belongs to a Scratch extension that Pounce lacks, and is skipped
unknown-block = unknown block `{ $block }`
misspelt-block = unknown block `{ $block }`; the nearest wording is `{ $nearest }`

## Scratch's files

older-scratch = this is a Scratch { $version } file. To convert it, open it in Scratch 3 (File, Load from your computer), save it (File, Save to your computer), and open the new .sb3 file here
bad-json = { $file } is not valid JSON: { $detail }
no-stage = project.json has no stage, so it is not a Scratch 3 project
sprite-not-project = this is one sprite, not a project. Open a project in the editor, then add the sprite to it
not-sprite = the archive has no sprite.json, so it is not a Scratch sprite
unknown-opcodes = unknown blocks are kept, shown grey and skipped: { $opcodes }
stored-as = "{ $name }" ({ $file }): { $cause }
not-in-scratch = these blocks cannot be made of Scratch's own in this project: { $blocks }. Take them out, or share it as a page
reserved-name = Scratch does not allow a sprite to be named { $name }. Rename it
renamed-for-scratch = "{ $sprite }" has two costumes or sounds named "{ $old }", so one is named "{ $new }" in Scratch
monitors-left-out = the monitors of blocks that Scratch lacks are left out
other-tick-rate = this project has { $rate } ticks a second and Scratch has 30, so its loops run at another speed there
other-stage-size = this stage is { $width } by { $height }, and Scratch's is always 480 by 360
no-fence = Scratch keeps sprites on the stage and limits their size, and this project does not
other-clone-limit = this project allows { $limit } clones, and Scratch allows 300
key-not-in-scratch = Scratch has no { $name } key, and reads the name as its first letter
levels-left-out = Scratch has no levels, so they are left out
pages-left-out = Scratch has no lesson pages or translations, so they are left out
blocks-too-large-to-share = its blocks and lists take more than the { $megabytes } MB that Scratch's website allows
asset-too-large-to-share = "{ $name }" takes more than the { $megabytes } MB that Scratch's website allows

## Tiled's maps

not-map = this is not a Tiled map
map-damaged = it is damaged, or is not a Tiled file ({ $detail })
map-too-deep = it is too large, or too deeply nested, to be a map
not-orthogonal = this map is { $orientation }, and only orthogonal maps can be imported
bad-map-tile-size = its tiles must be from 1 to 1024 pixels wide and high
bad-map-size = it is { $columns } by { $rows } cells, and a map must have from 1 to { $most }
too-many-tile-kinds = it has more than { $most } different tiles
too-many-pieces = its tiles cover more than { $most } cells in all
tiles-damaged = its tiles are damaged
unknown-compression = the compression "{ $name }" is not known
layer-unreadable = the layer "{ $name }" cannot be read: { $cause }
plain-tiles = { $cause }, so its tiles are plain
tile-picture-missing = the picture "{ $name }" is missing or cannot be read, so its tiles are plain
nothing-solid = the map does not say what is solid, so nothing is. Give a layer or a tile the property `collides`
solid-by-name = the map does not say what is solid, so only { $layers } is. Give a layer or a tile the property `collides`
tiles-stretched = the tiles are not square, so they were stretched
layers-merged = tiles that lie over a solid tile, or over one with a class, were merged with it
shapes-became-cells = tiles with collision shapes became whole solid cells
animation-left-out = animated tiles keep only one picture
map-properties-left-out = the map's own properties and background colour were left out
parallax-left-out = a layer's up-and-down parallax was made the same as its sideways one
image-layer-left-out = the image layer "{ $name }" was left out
objects-became-markers = named objects became markers, without their shapes, pictures or properties
unnamed-objects-left-out = objects with no name were left out: { $count } in the layer "{ $layer }"
object-left-out = the object "{ $name }" was left out, as it is off the map or shares a cell

## Input files

not-tick = "{ $text }" is not a tick; a line starts with a whole number from 1
not-event = "{ $text }" is not an event; the events are `down`, `up`, `mouse`, `stick`, `wheel` and `answer`
no-such-key = there is no key called "{ $name }"; try `space`, `right arrow` or one letter
bad-mouse-event = `mouse` takes two numbers, such as `mouse 10 -20`
bad-stick-event = `stick` takes two numbers from -1 to 1, such as `stick 0.5 0`
bad-wheel-event = `wheel` takes `up` or `down`

## Saving a running project

list-too-large = the list "{ $list }" holds more text than a project can
internal = something went wrong inside Pounce

## Pictures

not-picture = it is damaged, or is not SVG, PNG, JPEG, GIF, BMP or WebP
bitmap-too-large = it is { $width } by { $height } pixels, and the most is { $most } a side
bitmap-too-large-for-scratch = it would be more than { $most } pixels a side in Scratch
svg-too-large = it is an SVG of more than { $megabytes } MB
svg-too-deep = it is an SVG that is nested more than { $most } deep
svg-damaged = it is a damaged SVG ({ $detail })
svg-not-utf8 = it is not UTF-8 text. Open it in a text editor, and save it as UTF-8

## Sounds

not-sound = it is damaged, or is not WAV, MP3, Ogg Vorbis, FLAC or AAC
sound-too-long = it is over 30 minutes long

## Pictures and sounds that a project has

media-placeholder = { $file }: { $cause }, so a placeholder stands in
media-cut-off = { $file }: { $cause }, so its end is cut off
media-garbled = { $file }: { $cause }

## Names that mean nothing

no-such-sprite = there is no sprite called "{ $name }".
no-such-variable = { $sprite } has no variable of its own called "{ $name }".
level-sets-no-variable = the level sets "{ $name }", but { $sprite } has no variable of its own with that name.
no-such-level = there is no level called "{ $name }".
no-next-level = there is no level after the last one. Check (level name) first, and end the game there.
no-such-marker = this level has no marker called "{ $name }".
marker-without-level = there is no marker "{ $name }", as no level has started. Use `start level` first.
no-such-tile = no level has a tile called "{ $name }".
no-costume-to-animate = this sprite has no costume with that name.
no-such-choice = "{ $choice }" is not one of this menu's choices.
group-named-as-sprite = a sprite already has this name. Give the group another.
bad-columns = a level needs at least 1 column, and no more than a list can hold.

## Limits on running

pool-empty = the pool of { $size } { $sprite } is empty, so none was spawned. Make the pool bigger, or despawn them sooner.
actor-limit = no more { $sprite } can be made, as the limit of { $limit } clones and actors is reached. Delete some first.
clone-turnover = more than { $most } clones were made and deleted in one tick, so this one was not made. Add a wait.
crowd = so many actors overlap that this hat ran for only some of the pairs. Spread them out, or make fewer.
loop-too-long = this loop ran too long for one tick, so it now carries on a little at a time. Does it ever end?
calls-too-deep = this block calls itself too many times, so its script was stopped. Give it a way to end.
chain-cut = this set off a chain of more than { $most } in a row, so the chain was cut. Check for blocks that start each other.
endless-relay = these messages set each other off thousands of times in one tick, so they now carry on a little at a time. Add a wait.
endless-echo = this script keeps sending its own message, so it starts again once a tick and never ends. If you meant that, use a loop or `every tick`.
list-full = this list is full: it holds at most { $most } items. Delete some before adding more.
lists-full = the project was stopped, as its lists hold more than { $most } items in all. Each clone has a copy of its sprite's lists.
text-full = this text cannot grow any more: the most is { $most } letters.
saved-value-too-long = a saved value holds at most { $most } letters, so this one was not saved.
too-many-saved-values = a project can save at most { $most } values, so this one was not saved.

## Blocks that cannot do what was meant

unseen-loop = under this hat a loop ends within one tick, so only its last turn is seen. Put `wait (1) ticks` inside it.
loose-key = there is no key called "{ $name }", so this block uses the key "{ $key }". Choose one from its menu.
saved-list = this saves the list as one text, from which its items cannot be had back. Save each item under a name of its own.
exact-position = Positions are fractions, so they are seldom exactly equal. Compare with < or >, or use the "near" block.
broadcast-storm = "{ $name }" reaches { $receivers } scripts, { $sent } times a tick. Twice the receivers cost four times as much. Use "every tick", a variable, a list or an overlap hat.
script-cut-off = "{ $name }" came again before its script had finished, so the script was cut off and started over. Do the work where the message is sent.
message-lost = "{ $name }" was sent again before its script had run, so it ran only once. Count with a variable instead.

## Checks

expectation = { $hint }
sprite-needed = The project needs a sprite called "{ $name }".
too-slow-to-check = The project ran too slowly to be checked. Look for a loop that never ends.
check-still-waiting = The check was still waiting after { $ticks } ticks.

## Saved values

saved-values-unreadable = The saved values could not be read ({ $cause }). They were moved to { $file }.
saved-values-unwritten = The game's values could not be saved. { $cause }

## Why the program ends

no-such-project = { $cause }. The bundled projects are { $games }, storm, storm-cured, lesson-1 to lesson-7, lesson-1-solution and so on
output-exists = { $file }: it already exists. Choose another name, or add --force to replace it
not-a-page-name = { $file }: the name of a page must end in .html
no-checks = { $file }: it has no `when checking` script, so there is nothing to check
nothing-handed-in = { $file }: there is no project in it
check-failed = { $file }: a check failed: { $cause }
checks-failed = { $file } and { $others } more of the { $projects } projects did not pass every check
menu-needs-linux = only Linux has desktop entries; make a shortcut to the program instead
no-home-folder = there is no home folder
no-display = no window can be opened, as there is no display ({ $detail }). `pounce run PROJECT --headless` needs none
no-window = the window could not be opened: { $detail }
window-fault = something went wrong, so the window had to close
work-kept = { $cause }. Your work is kept: start Pounce again to carry on
no-screenshot = { $file }: { $cause }
no-adapter = no graphics adapter was found. { driver-advice }
adapter-unusable = the graphics adapter could not be used ({ $detail }). { driver-advice }
adapter-lost = the graphics adapter was lost, and did not come back. { driver-advice }
driver-advice =
    { $system ->
        [linux] Install your graphics card's Vulkan driver, or a software one: on Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1`
       *[other] Install or update your graphics card's driver
    }
asset-unusable = { $file }: { $cause }
asset-left-out = { $file }: { $cause }, so it is left out
drawings-become-bitmaps = vector pictures that Scratch would draw wrongly become bitmaps ({ $count } in all)

## Action blocks

no-such-particle = there is no costume or kind of particle called "{ $name }"
no-such-music = no sprite has a sound called "{ $name }"
caller-lacks-variable = { $sprite } uses this shared block, but has no variable "{ $name }"
saved-game-too-large = the game was not saved, as its variables and lists hold more than { $most } letters
too-many-tellings = too many scripts are still waiting, so this message was not told
attached-in-circle = an actor cannot be attached to itself, or to one that is attached to it
in-layer = in layer { $number }, { $cause }
bad-parallax = a layer's parallax is { $value }, but must be from -1000 to 1000

## Lowering to Scratch's blocks

own-list-in-scratch = each copy of "{ $sprite }" changes its own list "{ $name }", and the export has one list for them all. Make it a list for all sprites
dragging-not-in-scratch = "{ $sprite }" is draggable, and an exported game's sprites cannot be dragged
too-many-scripts-for-scratch = it has more than the { $most } scripts of one kind that an export can number
too-many-cells-for-scratch = its levels have more than the { $most } cells that a list in Scratch can hold
checks-left-out = the lesson's checks are left out
loose-blocks-left-out = blocks that lie loose are left out
saved-for-one-run = saved values last only until the project is closed
no-log-in-scratch = Scratch has no log, so "log" blocks are left out
engine-in-blocks = the engine is made of plain blocks there, so a game with many actors runs more slowly. All the scripts are in one sprite, and nothing answers after "stop all"
ticks-share-frames = the game keeps its { $rate } ticks a second, but Scratch draws it and reads the keys 30 times a second
stage-scaled = the stage is shown at { $percent }% to fit Scratch's
rounded-angles = Scratch rounds sines to 10 places, so a move at a slant can differ by a tiny fraction of a pixel
simpler-particles = particles are plain dots, and there are fewer
simpler-flash = a flash is always white
simpler-stretch = a stretch changes only the size, except for a bar with one or two costumes
simpler-text = text is made of a costume for each letter, and has only the letters that are in the project
simpler-dialogue = the dialogue box is plainer, and always the same size
simpler-autotiles = the edges of autotiles do not follow "set tile"
simpler-music = music does not fade, and has a short gap where it loops
simpler-sounds = a sound is either at full volume or silent, with no effects, and cannot be stopped by itself
one-bubble = all the actors of a sprite share one speech bubble
shared-pen = all sprites share one pen's color and size, and a level or a large crowd wipes its marks on every frame

## Marking

no-known-lesson = it does not look like any lesson that is known here. Open its lesson, and mark again

## Editing tools

off-blocks-left-out = the blocks that are turned off are left out
drawn-hitbox-not-in-scratch = { $sprite } has a hitbox drawn on a costume, which the export cannot follow. Remove it, and use `set hitbox to width`
no-microphone = no microphone could be used. Plug one in, and allow Pounce to use it
too-many-lines = it has more lines than the { $most } that a list can hold
