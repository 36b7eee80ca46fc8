//! `pounce.com`. A Windows console does not wait for `pounce.exe`, which has no console of its own. It finds this
//! program first, which starts the other and waits for it.

use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let program = std::env::current_exe()?.with_extension("exe");
    let status = Command::new(program).args(std::env::args_os().skip(1)).status()?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1).into())
}
