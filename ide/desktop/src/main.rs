// A release build still opens a console on Windows, since the same program is the command line.
fn main() -> std::process::ExitCode {
    pounce::main()
}
