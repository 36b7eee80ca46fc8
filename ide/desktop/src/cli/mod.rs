//! The command line. Exit codes: 0 done, 1 refused or a check failed, 2 wrong usage.

mod arguments;
mod check;
mod console;
mod convert;
mod cost;
mod headless;
mod menu_entry;
mod windowed;

use std::panic::{AssertUnwindSafe, PanicHookInfo};
use std::process::ExitCode;
use std::sync::Arc;

use arguments::{Cli, Command};
use pounce_blocks::Language;
use pounce_player::{Preferences, SharedHost};
use pounce_ui::msg;

use crate::failure::Failure;
use crate::host::Desktop;

const WRONG_USAGE: u8 = 2;

fn report_fault(fault: &PanicHookInfo<'_>, language: Language) {
    // It may be on any thread.
    pounce_ui::speak(language, None);
    let (file, line) = fault.location().map_or(("", 0), |place| (place.file(), place.line()));
    let file = file.rsplit(['/', '\\']).next().unwrap_or_default();
    eprintln!("pounce: {}", msg::fault_in_pounce(fault.payload_as_str().unwrap_or_default(), file, line));
}

pub fn main() -> ExitCode {
    let is_heard = console::attach();
    let host: SharedHost = Arc::new(Desktop::for_this_user());
    let asked_for = std::env::var("POUNCE_LANGUAGE").ok().map(|tag| Language::for_locale(&tag));
    let language = asked_for.unwrap_or_else(|| Preferences::open(&host).language());
    pounce_ui::speak(language, None);
    let cli = match arguments::parse() {
        Ok(cli) => cli,
        Err(complaint) => {
            eprintln!("pounce: {complaint}");
            return WRONG_USAGE.into();
        }
    };
    let for_fonts = host.clone();
    pounce_engine::set_font_source(move || for_fonts.fonts());
    std::panic::set_hook(Box::new(move |fault| report_fault(fault, language)));
    match std::panic::catch_unwind(AssertUnwindSafe(|| carry_out(&host, cli))) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(failure)) if !is_heard => {
            let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Pounce");
            message.set_description(pounce_ui::explain(&failure)).show();
        }
        Ok(Err(failure)) => eprintln!("pounce: {}", pounce_ui::say(&failure)),
        Err(_) => {}
    }
    ExitCode::FAILURE
}

fn carry_out(host: &SharedHost, cli: Cli) -> Result<(), Failure> {
    // The other commands run no scripts.
    if matches!(cli.command, None | Some(Command::Run(_) | Command::Check { .. })) {
        pounce_vm::start_compiler();
    }
    match cli.command {
        None => windowed::edit(host, cli.project.as_deref()),
        Some(Command::Run(run)) if run.headless => headless::run(&run),
        Some(Command::Run(run)) => windowed::play(host, &run),
        Some(Command::Convert { input, output, force }) => convert::run(&**host, &input, &output, force),
        Some(Command::Check { lesson, paths, csv }) => check::run(host, &lesson, &paths, csv.as_deref()),
        Some(Command::WebEditor { output, force }) => convert::write_editor(&**host, &output, force),
        Some(Command::AddToMenu) => menu_entry::add(),
        Some(Command::Disasm { project }) => {
            console::print(&pounce_vm::disassemble(&console::open_and_warn(&project)?));
            Ok(())
        }
    }
}
