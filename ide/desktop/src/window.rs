//! The window: winit's loop and egui. It draws a frame only when asked for one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_winit::accesskit_winit;
use pounce_engine::Art;
use pounce_player::App;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Icon, Window, WindowId};

use crate::failure::Failure;
use crate::graphics::Graphics;
use crate::{gamepads, shutdown};

/// Frames are never closer together than this, even where the display does not pace them.
const SHORTEST_FRAME: Duration = Duration::from_micros(4000);
/// While text is being typed, a frame that takes longer than this is followed by a rest this long. An input
/// method exchanges several messages with the window for each key, and they must not each wait for a frame.
const SLOW_FRAME: Duration = Duration::from_millis(20);

/// The least that the editor's layout needs.
const SMALLEST: LogicalSize<f64> = LogicalSize::new(900.0, 560.0);
/// The height of a title bar and a task bar together, which winit cannot tell.
const BARS: f64 = 80.0;

/// What other threads tell the window.
enum Message {
    ScreenReader(accesskit_winit::Event),
    GamepadChanged,
    Shutdown,
}

impl From<accesskit_winit::Event> for Message {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event)
    }
}

/// Shows `app` in a window of this width and height, until it is finished.
pub fn show(app: &mut dyn App, size: [f64; 2]) -> Result<(), Failure> {
    // Its error starts with a place in winit's source.
    let no_display = |error: winit::error::EventLoopError| Failure::NoDisplay {
        detail: error.to_string().rsplit(": ").next().unwrap_or_default().to_owned(),
    };
    let event_loop = EventLoop::with_user_event().build().map_err(no_display)?;
    let (proxy, rested) = (event_loop.create_proxy(), Instant::now());
    let for_shutdown = proxy.clone();
    shutdown::watch(move || drop(for_shutdown.send_event(Message::Shutdown)));
    let for_gamepads = proxy.clone();
    gamepads::watch(move || drop(for_gamepads.send_event(Message::GamepadChanged)));
    let mut handler = Handler { app, size, proxy, shell: None, next_frame: None, rested, failure: None };
    event_loop.run_app(&mut handler).map_err(|error| Failure::NoWindow { detail: error.to_string() })?;
    handler.failure.map_or(Ok(()), Err)
}

struct Handler<'a> {
    app: &'a mut dyn App,
    size: [f64; 2],
    proxy: EventLoopProxy<Message>,
    shell: Option<Shell>,
    next_frame: Option<Instant>,
    /// No frame is asked for before this.
    rested: Instant,
    failure: Option<Failure>,
}

struct Shell {
    window: Arc<Window>,
    graphics: Graphics,
    input: egui_winit::State,
    title: String,
}

/// Shrinks a window that is too large for the screen that it opens on.
fn fit_to_screen(window: &Window, wanted: LogicalSize<f64>) {
    let mut size = wanted;
    // Wayland names a window's screen only once it is shown.
    if let Some(screen) = window.current_monitor().or_else(|| window.available_monitors().next()) {
        let room: LogicalSize<f64> = screen.size().to_logical(screen.scale_factor());
        // Some virtual screens give no size.
        if room.height > BARS {
            size = LogicalSize::new(wanted.width.min(room.width), wanted.height.min(room.height - BARS));
        }
    }
    window.set_min_inner_size(Some(LogicalSize::new(size.width.min(SMALLEST.width), size.height.min(SMALLEST.height))));
    if size != wanted {
        let _ = window.request_inner_size(size);
    }
}

impl Shell {
    fn open(
        event_loop: &ActiveEventLoop,
        [width, height]: [f64; 2],
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self, Failure> {
        let icon =
            Icon::from_rgba(Art::new(&pounce_projects::logo().bytes).render(64, 64).take_demultiplied(), 64, 64).ok();
        let size = LogicalSize::new(width, height);
        let attributes = Window::default_attributes().with_title("Pounce").with_inner_size(size).with_window_icon(icon);
        // The name ties the window to its desktop entry.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "pounce", "pounce");
        // A screen reader's adapter must be there before the window is first seen.
        let attributes = attributes.with_visible(false);
        let window = Arc::new(
            event_loop.create_window(attributes).map_err(|error| Failure::NoWindow { detail: error.to_string() })?,
        );
        fit_to_screen(&window, size);
        let graphics = Graphics::new(window.clone(), event_loop.owned_display_handle())?;
        let longest = graphics.painter.gpu().device.limits().max_texture_dimension_2d as usize;
        let mut input = egui_winit::State::new(
            egui::Context::default(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(longest),
        );
        input.init_accesskit(event_loop, &window, proxy);
        window.set_visible(true);
        pounce_ui::install_theme(input.egui_ctx());
        Ok(Self { window, graphics, input, title: String::new() })
    }

    /// Runs and draws one frame, and returns how long until the next is wanted.
    fn frame(&mut self, app: &mut dyn App) -> Result<Duration, Failure> {
        self.graphics.renew_if_lost()?;
        let context = self.input.egui_ctx().clone();
        let mut input = self.input.take_egui_input(&self.window);
        input.viewports.entry(egui::ViewportId::ROOT).or_default().fullscreen =
            Some(self.window.fullscreen().is_some());
        let mut output = context.run_ui(input, |ui| app.frame(ui, &mut self.graphics.painter));
        // X11 takes only the caret's corner, and the candidates would cover the text.
        if let Some(ime) = output.platform_output.ime.as_mut()
            && cfg!(target_os = "linux")
        {
            ime.cursor_rect.min.y = ime.cursor_rect.max.y;
        }
        self.input.handle_platform_output(&self.window, output.platform_output);
        if app.title() != self.title {
            self.title = app.title();
            self.window.set_title(&self.title);
        }
        let root = output.viewport_output.remove(&egui::ViewportId::ROOT);
        for command in root.iter().flat_map(|root| &root.commands) {
            if let egui::ViewportCommand::Fullscreen(on) = command {
                self.window.set_fullscreen(on.then_some(winit::window::Fullscreen::Borderless(None)));
            }
        }
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.graphics.painter.update_texture(id, change));
        }
        let mut meshes = context.tessellate(output.shapes, output.pixels_per_point);
        let is_shown = self.graphics.present(&mut meshes, output.pixels_per_point);
        output.textures_delta.free.drain().for_each(|id| self.graphics.painter.free_texture(id));
        let wanted = root.map_or(Duration::MAX, |root| root.repaint_delay);
        Ok(if is_shown { wanted } else { wanted.clamp(Duration::from_millis(30), Duration::from_millis(200)) })
    }
}

impl ApplicationHandler<Message> for Handler<'_> {
    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        let event = match message {
            Message::ScreenReader(event) => event,
            Message::GamepadChanged => return self.next_frame = Some(self.rested),
            Message::Shutdown => {
                shutdown::acknowledge();
                return event_loop.exit();
            }
        };
        let Some(shell) = &mut self.shell else { return };
        match event.window_event {
            accesskit_winit::WindowEvent::InitialTreeRequested => shell.input.egui_ctx().enable_accesskit(),
            accesskit_winit::WindowEvent::ActionRequested(request) => shell.input.on_accesskit_action_request(request),
            accesskit_winit::WindowEvent::AccessibilityDeactivated => shell.input.egui_ctx().disable_accesskit(),
        }
        shell.window.request_redraw();
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.shell.take().map_or_else(|| Shell::open(event_loop, self.size, self.proxy.clone()), Ok) {
            Ok(shell) => {
                self.shell = Some(shell);
                self.next_frame = Some(Instant::now());
            }
            Err(error) => {
                self.failure = Some(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.failure.is_some() {
            return;
        }
        let Some(shell) = &mut self.shell else { return };
        if event == WindowEvent::RedrawRequested {
            let started = Instant::now();
            let wait = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| shell.frame(self.app)));
            match wait.unwrap_or(Err(Failure::WindowFault)) {
                Ok(wait) => {
                    if shell.input.allow_ime() && started.elapsed() > SLOW_FRAME {
                        self.rested = Instant::now() + SLOW_FRAME;
                    }
                    self.next_frame = started.checked_add(wait.max(SHORTEST_FRAME)).map(|due| due.max(self.rested));
                }
                Err(cause) => {
                    self.failure =
                        Some(if self.app.rescue() { Failure::WorkKept { cause: cause.into() } } else { cause });
                    return event_loop.exit();
                }
            }
        } else if shell.input.on_window_event(&shell.window, &event).repaint {
            self.next_frame = Some(self.rested);
        }
        if event == WindowEvent::CloseRequested {
            self.app.ask_to_close();
        }
        if self.app.is_finished() {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let (Some(shell), Some(_)) = (&self.shell, self.next_frame.take_if(|due| *due <= Instant::now())) {
            shell.window.request_redraw();
        }
        event_loop.set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// After Cmd-Q on a Mac, this is the last that runs.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.rescue();
        // The surface and the clipboard must go while the display is still there.
        self.shell = None;
    }
}
