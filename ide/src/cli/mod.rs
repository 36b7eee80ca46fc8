//! The command line. Exit codes: 0 done, 1 refused or a check failed, 2 wrong usage.

mod check;
mod convert;
mod cost;
mod desktop;
mod headless;
pub(crate) mod replay;
mod windowed;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{Args, Parser, Subcommand, ValueEnum};
use pounce_blocks::Opened;

const EXAMPLES: &str = "\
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
  pounce convert map.tmx game              start a project from a Tiled map";

/// A block IDE with a real game engine inside.
#[derive(Parser)]
#[command(name = "pounce", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    /// The project to edit. With none, the gallery opens
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a project
    Run(Run),
    /// Save a project or a Tiled map as a folder, a .pounce file or an .sb3 file, by OUT's ending
    Convert {
        #[arg(value_name = "IN")]
        input: PathBuf,
        #[arg(value_name = "OUT")]
        output: PathBuf,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Run a lesson's checks on pupils' projects
    Check {
        /// The project that holds the checks, or `lesson-1` to `lesson-7`
        lesson: PathBuf,
        /// Projects, or folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        /// Write a row for each pupil, for a spreadsheet
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Print a project's bytecode beside its blocks
    Disasm { project: PathBuf },
    /// Put Pounce in this user's desktop menu, on Linux
    AddToMenu,
}

#[derive(Args)]
pub(crate) struct Run {
    /// A folder, a .pounce, .sb3 or .blocks file, or the name of a bundled game or lesson
    project: PathBuf,
    /// Press the flag on a virtual clock, with no window or sound, and run until the project stops
    #[arg(long)]
    headless: bool,
    /// Stop after this many ticks [headless default: an hour of game time]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// The seed of the random numbers [headless default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Play the events in a file, one a line: `12 down right arrow`, `50 mouse 10 -20`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Save the last frame, at the stage's size
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Print the final state as one JSON object
    #[arg(long)]
    json: bool,
    /// Report what the run would cost in Scratch, by the model
    #[arg(long)]
    cost: bool,
    /// What runs the bytecode
    #[arg(long, value_enum, default_value = "native")]
    tier: Tier,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tier {
    /// No machine code
    Interpreter,
    /// Machine code for what is hot
    Native,
    /// Machine code for everything, to test that the tiers agree
    #[value(hide = true)]
    Eager,
}

impl Run {
    fn prepare(&self, vm: &mut pounce_vm::Vm) {
        vm.set_measuring(self.cost);
        vm.set_tier(match self.tier {
            Tier::Interpreter => pounce_vm::Tier::Interpreter,
            Tier::Native => pounce_vm::Tier::Native,
            Tier::Eager => pounce_vm::Tier::Eager,
        });
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    std::panic::set_hook(Box::new(|fault| {
        let place = fault.location().map(|place| {
            format!(" ({}, line {})", place.file().rsplit(['/', '\\']).next().unwrap_or_default(), place.line())
        });
        eprintln!(
            "pounce: a fault in Pounce itself{}: {}",
            place.unwrap_or_default(),
            fault.payload_as_str().unwrap_or_default()
        );
    }));
    match std::panic::catch_unwind(|| carry_out(cli)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => eprintln!("pounce: {error:#}"),
        Err(_) => {}
    }
    ExitCode::FAILURE
}

fn carry_out(cli: Cli) -> Result<()> {
    match cli.command {
        None => windowed::edit(cli.project.as_deref()),
        Some(Command::Run(run)) if run.headless => headless::run(&run),
        Some(Command::Run(run)) => windowed::play(&run),
        Some(Command::Convert { input, output, force }) => convert::run(&input, &output, force),
        Some(Command::Check { lesson, paths, csv }) => check::run(&lesson, &paths, csv.as_deref()),
        Some(Command::AddToMenu) => desktop::add_to_menu(),
        Some(Command::Disasm { project }) => {
            open_and_warn(&project).map(|opened| print(&pounce_vm::disassemble(&opened.value)))
        }
    }
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
}

fn is_on_disk(project: &Path) -> bool {
    project.is_file() || pounce_blocks::is_project_folder(project)
}

/// Whether a path is a project in one of Pounce's own forms. A project that is made from anything else is a new one.
pub(crate) fn is_own_file(path: &Path) -> bool {
    pounce_blocks::is_project_folder(path) || (path.is_file() && has_ending(path, &["pounce", "toml", "zip"]))
}

/// Opens a project or a Tiled map, or else the bundled project of that name.
pub(crate) fn open(project: &Path) -> Result<Opened> {
    if has_ending(project, &crate::tiled::ENDINGS) && !project.is_dir() {
        return crate::tiled::open_as_project(project).map_err(|cause| anyhow!(cause));
    }
    match project.to_str().filter(|_| !is_on_disk(project)).and_then(pounce_projects::open) {
        Some(bundled) => Ok(bundled?),
        None => {
            pounce_blocks::open(project).map_err(|error| match project.extension().is_none() && !project.exists() {
                true => anyhow!(
                    "{error}. The bundled projects are {}",
                    pounce_projects::names()
                        .chain(["storm", "storm-cured", "lesson-1 to lesson-7", "lesson-1-solution and so on"])
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
                false => error.into(),
            })
        }
    }
}

fn open_and_warn(project: &Path) -> Result<Opened> {
    open(project).inspect(|opened| warn(&opened.warnings))
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
}

/// A reader that has gone away, as `head` does, is no error.
fn print(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}
