### The words on the command line. Each message is an item of `pounce_ui::msg`.

## Help

about-pounce = A block IDE with a real game engine inside
about-run = Play a project
about-convert = Save a project or a Tiled map as a folder, a .pounce or .sb3 file, or an .html page, by OUT's ending
about-web-editor = Write the whole editor as one web page
about-check = Run a lesson's checks on pupils' projects
about-disasm = Print a project's bytecode beside its blocks
about-add-to-menu = Put Pounce in this user's desktop menu, on Linux
heading-usage = Usage:
heading-commands = Commands
heading-arguments = Arguments
heading-options = Options
help-help = Print help
help-version = Print version
help-edited = The project to edit. With none, the gallery opens
help-force = Replace OUT if it exists
help-lesson = The project that holds the checks, `lesson-1` to `lesson-7`, or `any` to mark each by its own lesson
help-paths = Projects, or folders of them
help-csv = Write a row for each pupil, for a spreadsheet
help-project = A folder, a .pounce, .sb3 or .blocks file, or the name of a bundled game or lesson
help-headless = Press the flag on a virtual clock, with no window or sound, and run until the project stops
help-frames = Stop after this many ticks [headless default: an hour of game time]
help-seed = The seed of the random numbers [headless default: 0]
help-input = Play the events in a file, one a line: `12 down right arrow`, `50 mouse 10 -20`
help-screenshot = Save the last frame, at the stage's size
help-json = Print the final state as one JSON object
help-cost = Report what the run would cost in Scratch, by the model
help-tier = What runs the bytecode: `interpreter`, or `native` for machine code where it is hot [default: native]
examples =
    PROJECT is a folder, a .pounce, .sb3 or .blocks file, or the name of a bundled game or lesson.

    Examples:
      pounce                                   open the gallery
      pounce platformer                        see inside a bundled game
      pounce run my-game.pounce                play a project
      pounce run quiz.sb3 --headless --json    run with no window, and print the final state
      pounce run storm --headless --cost --frames 300
                                               see what its broadcasts would cost in Scratch
      pounce check lesson-6 class --csv marks.csv
                                               mark every project in the folder `class`
      pounce convert quiz.sb3 quiz             turn a Scratch file into a folder of text
      pounce convert map.tmx game              start a project from a Tiled map

## Wrong usage

usage-missing = these must be given: { $arguments }
usage-no-value = `{ $argument }` needs a value
usage-bad-value = `{ $value }` is no value for `{ $argument }`
usage-unexpected = `{ $argument }` was not expected here
usage-suggestion = Did you mean: { $choices }
usage-see-help = For more, add --help.

## Output

warning = warning: { $text }
fault-in-pounce = a fault in Pounce itself ({ $file }, line { $line }): { $detail }
frame-not-drawn = a frame could not be drawn: { $detail }
wrote-file = wrote { $file }
pupil-score = { $pupil }: { $passed } of { $count } passed
check-passed = pass  { $check }
check-not-passed = FAIL  { $check }: { $hint }

## The table of costs

cost-heading = Cost of a frame, over { $frames } frames. A frame has { $budget } ms.
cost-modelled-ms = modelled ms
cost-receivers = receivers
cost-of-the-export = Scratch has no engine. The export, which makes it of blocks, would take { $ms } ms in each of its 30 frames a second
