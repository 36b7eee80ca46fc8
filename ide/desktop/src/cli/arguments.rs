//! The commands and their options. Their help, and complaints of wrong usage, come in the user's language.

use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgAction, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use pounce_ui::msg;

#[derive(Parser)]
#[command(name = "pounce", version, about = msg::ABOUT_POUNCE.text(), after_help = msg::EXAMPLES.text())]
#[command(args_conflicts_with_subcommands = true, disable_version_flag = true, disable_help_flag = true)]
pub struct Cli {
    #[arg(help = msg::HELP_EDITED.text())]
    pub project: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(short, long, global = true, action = ArgAction::Help, help = msg::HELP_HELP.text())]
    help: Option<bool>,
    #[arg(short = 'V', long, action = ArgAction::Version, help = msg::HELP_VERSION.text())]
    version: Option<bool>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = msg::ABOUT_RUN.text())]
    Run(Run),
    #[command(about = msg::ABOUT_CONVERT.text())]
    Convert {
        #[arg(value_name = "IN")]
        input: PathBuf,
        #[arg(value_name = "OUT")]
        output: PathBuf,
        #[arg(long, help = msg::HELP_FORCE.text())]
        force: bool,
    },
    #[command(about = msg::ABOUT_WEB_EDITOR.text())]
    WebEditor {
        #[arg(value_name = "OUT.html")]
        output: PathBuf,
        #[arg(long, help = msg::HELP_FORCE.text())]
        force: bool,
    },
    #[command(about = msg::ABOUT_CHECK.text())]
    Check {
        #[arg(help = msg::HELP_LESSON.text())]
        lesson: PathBuf,
        #[arg(value_name = "PATH", required = true, help = msg::HELP_PATHS.text())]
        paths: Vec<PathBuf>,
        #[arg(long, value_name = "FILE", help = msg::HELP_CSV.text())]
        csv: Option<PathBuf>,
    },
    #[command(about = msg::ABOUT_DISASM.text())]
    Disasm { project: PathBuf },
    #[command(about = msg::ABOUT_ADD_TO_MENU.text())]
    AddToMenu,
}

#[derive(Args)]
pub struct Run {
    #[arg(help = msg::HELP_PROJECT.text())]
    pub project: PathBuf,
    #[arg(long, help = msg::HELP_HEADLESS.text())]
    pub headless: bool,
    #[arg(long, value_name = "N", help = msg::HELP_FRAMES.text())]
    pub frames: Option<u64>,
    #[arg(long, value_name = "S", help = msg::HELP_SEED.text())]
    pub seed: Option<u64>,
    #[arg(long, value_name = "FILE", help = msg::HELP_INPUT.text())]
    pub input: Option<PathBuf>,
    #[arg(long, value_name = "FILE.png", help = msg::HELP_SCREENSHOT.text())]
    pub screenshot: Option<PathBuf>,
    #[arg(long, help = msg::HELP_JSON.text())]
    pub json: bool,
    #[arg(long, help = msg::HELP_COST.text())]
    pub cost: bool,
    #[arg(long, default_value = "native", hide_default_value = true, hide_possible_values = true)]
    #[arg(help = msg::HELP_TIER.text())]
    tier: Tier,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tier {
    Interpreter,
    Native,
    // For testing that the tiers agree.
    #[value(hide = true)]
    Eager,
}

impl Run {
    pub fn prepare(&self, vm: &mut pounce_vm::Vm) {
        vm.set_measuring(self.cost);
        vm.set_tier(match self.tier {
            Tier::Interpreter => pounce_vm::Tier::Interpreter,
            Tier::Native => pounce_vm::Tier::Native,
            Tier::Eager => pounce_vm::Tier::Eager,
        });
    }
}

fn with_headings(command: clap::Command) -> clap::Command {
    let template = format!("{{about-with-newline}}\n{} {{usage}}\n\n{{all-args}}{{after-help}}", msg::HEADING_USAGE);
    let file_under_heading = |argument: clap::Arg| {
        let heading = if argument.is_positional() { msg::HEADING_ARGUMENTS } else { msg::HEADING_OPTIONS };
        argument.help_heading(heading.text())
    };
    let command = command.help_template(template).subcommand_help_heading(msg::HEADING_COMMANDS.text());
    command.mut_args(file_under_heading).mut_subcommands(with_headings)
}

fn complaint(error: &clap::Error) -> String {
    let part = |kind: ContextKind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) =
        (part(ContextKind::InvalidArg) + &part(ContextKind::InvalidSubcommand), part(ContextKind::InvalidValue));
    let mut lines = vec![match error.kind() {
        ErrorKind::MissingRequiredArgument => msg::usage_missing(argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation if value.is_empty() => msg::usage_no_value(argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => msg::usage_bad_value(argument, value),
        _ => msg::usage_unexpected(argument),
    }];
    let suggestions = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::ValidValue].map(part);
    lines.extend(suggestions.into_iter().find(|suggestion| !suggestion.is_empty()).map(msg::usage_suggestion));
    lines.push(msg::USAGE_SEE_HELP.text());
    lines.join("\n")
}

/// Help and the version are printed here, and end the program.
pub fn parse() -> Result<Cli, String> {
    let mut command = with_headings(Cli::command());
    command.build();
    let command = command.mut_subcommand("help", |help| help.about(msg::HELP_HELP.text()));
    command.try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)).map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        complaint(&error)
    })
}
