//! Shows an [`App`] on a canvas, through eframe, which has the browser's keys, pointers and input methods.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use egui::{Event, OutputCommand, TouchPhase, Vec2, ViewportCommand};
use pounce_player::{App, TouchButton};
use wasm_bindgen::prelude::*;

use crate::screen::{PageScreen, place_buttons};
use crate::{browser, host};

/// It outlasts the canvas, which is made anew if the browser takes its graphics away.
struct Running {
    app: Rc<RefCell<dyn App>>,
    /// A smaller page shows the app smaller.
    least_size: Vec2,
    runner: eframe::WebRunner,
    context: Option<egui::Context>,
    canvases: u64,
    /// Input that eframe does not know of.
    waiting: egui::RawInput,
}

thread_local!(static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) });

fn running<T>(work: impl FnOnce(&mut Running) -> T) -> Option<T> {
    RUNNING.with_borrow_mut(|running| running.as_mut().map(work))
}

/// Sets the page up, and makes the app that [`show`] will show.
pub fn install<A: App + 'static, E>(
    least_size: [f32; 2],
    make: impl FnOnce() -> Result<A, E>,
) -> Result<Rc<RefCell<A>>, E> {
    std::panic::set_hook(Box::new(|fault| browser::show_fault(&fault.to_string())));
    pounce_engine::set_font_source(|| host().fonts());
    pounce_ui::speak(pounce_player::Preferences::open(&host()).language(), None);
    crate::rehearsal::rehearse();
    let (app, runner) = (Rc::new(RefCell::new(make()?)), eframe::WebRunner::new());
    let (least_size, waiting) = (least_size.into(), egui::RawInput::default());
    RUNNING.set(Some(Running { app: app.clone(), least_size, runner, context: None, canvases: 0, waiting }));
    Ok(app)
}

#[wasm_bindgen]
pub async fn show(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsValue> {
    let begin = |running: &mut Running| {
        running.canvases += 1;
        (running.runner.clone(), running.app.clone(), running.canvases)
    };
    let (runner, app, generation) = running(begin).ok_or("nothing is loaded")?;
    let create: eframe::AppCreator<'static> = Box::new(move |created| {
        pounce_ui::install_theme(&created.egui_ctx);
        running(|running| running.context = Some(created.egui_ctx.clone()));
        let screen = PageScreen::new(created.wgpu_render_state.clone().ok_or("there is no device")?, generation);
        Ok(Box::new(Shell { app, screen, title: Default::default(), placed: Default::default() }))
    });
    runner.start(canvas, eframe::WebOptions { dithering: false, ..Default::default() }, create).await
}

/// Asks for a frame.
#[wasm_bindgen]
pub fn wake() {
    running(|running| running.context.as_ref().map(egui::Context::request_repaint));
}

/// The page may be about to close. Returns whether there is unsaved work.
#[wasm_bindgen]
pub fn rescue() -> bool {
    let app = running(|running| running.app.clone());
    app.is_some_and(|app| app.try_borrow_mut().is_ok_and(|mut app| app.rescue()))
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes_async(&self) -> Pin<Box<dyn Future<Output = Result<Vec<u8>, String>> + '_>> {
        Box::pin(async { host().storage().read(&self.0).map_err(|problem| pounce_ui::say(&problem)) })
    }
}

/// A file or a folder was dropped on the page, and is now among its files.
#[wasm_bindgen(js_name = takeDropped)]
pub fn take_dropped(path: String) {
    running(|running| running.waiting.dropped_files.push(Arc::new(Dropped(path.into()))));
    wake();
}

/// A finger that came down on a button's element has moved to a place in the page, or has been lifted.
#[wasm_bindgen(js_name = takeTouch)]
pub fn take_touch(finger: u32, phase: &str, x: f32, y: f32) {
    let phase = match phase {
        "pointerdown" => TouchPhase::Start,
        "pointermove" => TouchPhase::Move,
        _ => TouchPhase::End,
    };
    running(|running| {
        let pos = egui::pos2(x, y) / running.context.as_ref().map_or(1.0, egui::Context::zoom_factor);
        // These must not be mixed up with the fingers on the canvas.
        let (device_id, id) = (egui::TouchDeviceId(1), egui::TouchId(1 << 32 | u64::from(finger)));
        running.waiting.events.push(Event::Touch { device_id, id, phase, pos, force: None });
    });
    wake();
}

struct Shell {
    app: Rc<RefCell<dyn App>>,
    screen: PageScreen,
    /// What the page was last told.
    title: (String, pounce_blocks::Language),
    placed: (Vec<TouchButton>, f32),
}

impl eframe::App for Shell {
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        // A window tells of a key and then of the letter that it types. eframe has them the other way round.
        let mut index = 0;
        while let Some(pair) = input.events.get_mut(index..index + 2) {
            let is_typed = matches!(pair, [Event::Text(_), Event::Key { pressed: true, .. }]);
            if is_typed && !context.text_edit_focused() {
                pair.swap(0, 1);
                index += 1;
            }
            index += 1;
        }
        input.viewports.entry(egui::ViewportId::ROOT).or_default().fullscreen = Some(browser::is_full_screen());
        running(|running| {
            input.events.append(&mut running.waiting.events);
            input.dropped_files.append(&mut running.waiting.dropped_files);
            // A tablet's keyboard takes height away while there is typing, which must not shrink everything.
            if let Some(page) = input.screen_rect
                && !context.text_edit_focused()
            {
                let fitting = (page.size() * context.zoom_factor() / running.least_size).min_elem();
                context.set_zoom_factor(((fitting * 100.0).round() / 100.0).clamp(0.3, 1.0));
            }
        });
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.screen.buttons.clear();
        self.app.borrow_mut().frame(ui, &mut self.screen);
    }

    fn output_hook(&mut self, context: &egui::Context, output: &mut egui::FullOutput) {
        for command in output.viewport_output.values_mut().flat_map(|viewport| viewport.commands.drain(..)) {
            if let ViewportCommand::Fullscreen(is_on) = command {
                browser::set_full_screen(is_on);
            }
        }
        // eframe's own way needs HTTPS, which a school's server may lack.
        for command in std::mem::take(&mut output.platform_output.commands) {
            if let OutputCommand::CopyText(text) = command {
                browser::copy_text(&text);
            }
        }
        let title = (self.app.borrow().title(), pounce_ui::language());
        if title != self.title {
            browser::show_title(&title.0, title.1.tag());
            self.title = title;
        }
        let placed = (std::mem::take(&mut self.screen.buttons), context.zoom_factor());
        if placed != self.placed {
            place_buttons(&placed.0, placed.1);
            self.placed = placed;
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        pounce_ui::colors().background.to_normalized_gamma_f32()
    }
}
