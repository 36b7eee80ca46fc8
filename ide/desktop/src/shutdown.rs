//! Hears the system ask Pounce to end: by Ctrl-C, by closing its console, or by logging out.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How long the window has to answer. By then autosave has written the last edit even if the window has hung.
/// Windows allows five seconds.
const GRACE: Duration = Duration::from_millis(4500);

static IS_HEARD: AtomicBool = AtomicBool::new(false);

/// The window has begun to put the work away, and will end the program itself.
pub fn acknowledge() {
    IS_HEARD.store(true, Ordering::Relaxed);
}

fn wait_for_the_window() {
    std::thread::sleep(GRACE);
    if !IS_HEARD.load(Ordering::Relaxed) {
        std::process::exit(1);
    }
}

/// Calls `tell_window`, on another thread, in place of ending the program at once.
#[cfg(unix)]
pub fn watch(tell_window: impl Fn() + Send + Sync + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for _ in signals.forever() {
            tell_window();
            wait_for_the_window();
        }
    });
}

/// Calls `tell_window`, on another thread, in place of ending the program at once.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the console's handler is set through a C function")]
pub fn watch(tell_window: impl Fn() + Send + Sync + 'static) {
    static TELL_WINDOW: std::sync::OnceLock<Box<dyn Fn() + Send + Sync>> = std::sync::OnceLock::new();

    // When the console closes, the program ends as soon as this returns. So the waiting is done here.
    extern "system" fn on_console_event(_: u32) -> windows_sys::core::BOOL {
        if let Some(tell_window) = TELL_WINDOW.get() {
            tell_window();
        }
        wait_for_the_window();
        1
    }

    if TELL_WINDOW.set(Box::new(tell_window)).is_ok() {
        // SAFETY: the handler has the signature that is asked for, and lasts as long as the program.
        unsafe { windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(on_console_event), 1) };
    }
}
