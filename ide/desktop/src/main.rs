// No console opens behind the editor. The command line uses the one that started it.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    pounce::main()
}
