//! Buttons, cards and fields. Their words are a [`Message`](crate::Message), or text that is worded already.

use std::fmt::Display;

use egui::{
    Align, Color32, CursorIcon, Layout, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};

use crate::Icon;
use crate::theme::{ACCENT, bold, colors, regular};

/// How a button is coloured.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Solid(Color32),
    Outline,
    /// No fill until it is pointed at, and this colour of ink.
    Bare(Color32),
    /// A bare button that is switched on.
    Chosen(Color32),
}

impl Look {
    pub const PRIMARY: Self = Self::Solid(ACCENT);

    pub fn toggle(on: bool, ink: Color32) -> Self {
        if on { Self::Chosen(ink) } else { Self::Bare(ink) }
    }

    /// Paints a button's body, and returns its ink.
    fn paint(self, ui: &Ui, response: &Response) -> Color32 {
        let hovered = response.hovered() || response.has_focus();
        let (fill, edge, ink) = match self {
            Self::Solid(color) => {
                (color.lerp_to_gamma(Color32::BLACK, if hovered { 0.12 } else { 0.0 }), Stroke::NONE, Color32::WHITE)
            }
            Self::Outline => (
                if hovered { colors().accent_soft } else { colors().card },
                Stroke::new(1.0, colors().line),
                colors().ink,
            ),
            Self::Bare(ink) => (ink.gamma_multiply(if hovered { 0.14 } else { 0.0 }), Stroke::NONE, ink),
            Self::Chosen(ink) => (ink.gamma_multiply(0.2), Stroke::NONE, ink),
        };
        ui.painter().rect(response.rect, 9, fill, edge, StrokeKind::Inside);
        if ink == ACCENT { colors().accent_ink } else { ink }
    }
}

/// A clickable area with a name for screen readers.
pub fn clickable(ui: &mut Ui, size: Vec2, name: &str) -> Response {
    let response = ui.allocate_exact_size(size, Sense::click()).1;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

pub fn button(ui: &mut Ui, icon: Option<Icon>, text: impl Display, look: Look) -> Response {
    button_with_margin(ui, icon, text, look, 14.0)
}

/// The margin is the room at each side of its words.
pub fn button_with_margin(ui: &mut Ui, icon: Option<Icon>, text: impl Display, look: Look, margin: f32) -> Response {
    let text = &text.to_string();
    let words = ui.painter().layout_no_wrap(text.into(), bold(13.5), Color32::PLACEHOLDER);
    let lead = if icon.is_some() { 35.0 } else { margin };
    let response = clickable(ui, vec2(lead + words.size().x + margin, 32.0), text);
    let (ink, rect) = (look.paint(ui, &response), response.rect);
    if let Some(icon) = icon {
        icon.paint(ui.painter(), Rect::from_center_size(rect.left_center() + vec2(20.0, 0.0), Vec2::splat(18.0)), ink);
    }
    ui.painter().galley(pos2(rect.left() + lead, rect.center().y - words.size().y / 2.0), words, ink);
    response
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: impl Display, look: Look) -> Response {
    let name = &name.to_string();
    let response = clickable(ui, Vec2::splat(32.0), name);
    let ink = look.paint(ui, &response);
    let (size, tint) = if icon == Icon::Flag { (24.0, Color32::WHITE) } else { (20.0, ink) };
    icon.paint(ui.painter(), Rect::from_center_size(response.rect.center(), Vec2::splat(size)), tint);
    response.on_hover_text(name)
}

/// An icon button that may be greyed out. Returns whether it was clicked.
pub fn action(ui: &mut Ui, icon: Icon, name: impl Display, is_enabled: bool) -> bool {
    ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name, Look::Outline)).inner.clicked()
}

/// One of several icon buttons, of which one is on.
pub fn tool<T: PartialEq>(ui: &mut Ui, icon: Icon, name: impl Display, current: &mut T, own: T) {
    if icon_button(ui, icon, name, if *current == own { Look::PRIMARY } else { Look::Bare(colors().ink) }).clicked() {
        *current = own;
    }
}

/// A menu that opens under a button, and closes when one of its rows is chosen.
pub fn menu(button: &Response, width: f32, rows: impl FnOnce(&mut Ui)) {
    egui::Popup::menu(button).show(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical()
            .max_height(520.0)
            .min_scrolled_height(520.0)
            .show(ui, |ui| crate::filtered(ui, rows));
    });
}

pub fn heading(ui: &mut Ui, text: impl Display) {
    ui.heading(text.to_string());
}

/// Small bold words over or beside something.
pub fn caption(ui: &mut Ui, text: impl Display) {
    ui.label(egui::RichText::new(text.to_string()).font(bold(13.0)));
}

pub fn note(ui: &mut Ui, text: impl Display) {
    ui.label(egui::RichText::new(text.to_string()).size(13.0).color(colors().faint_ink));
}

/// What an empty place says.
pub fn paint_hint(ui: &Ui, room: Rect, text: impl Display) {
    let words = ui.painter().layout(
        text.to_string(),
        regular(15.0),
        colors().faint_ink,
        (room.width() - 40.0).clamp(40.0, 460.0),
    );
    ui.painter().galley(room.center() - words.size() / 2.0, words, colors().faint_ink);
}

/// A row of a menu.
pub fn row(ui: &mut Ui, icon: Option<Icon>, text: impl Display, chosen: bool) -> Response {
    name_row(ui, icon, &text.to_string(), chosen)
}

/// A row of a list of names.
pub fn name_row(ui: &mut Ui, icon: Option<Icon>, text: &str, chosen: bool) -> Response {
    let Some(is_entered) = crate::filter::admit(ui, text) else {
        return ui.allocate_response(Vec2::ZERO, Sense::hover());
    };
    let mut response = clickable(ui, vec2(ui.available_width(), 28.0), text);
    response.flags.set(
        egui::response::Flags::FAKE_PRIMARY_CLICKED,
        is_entered || response.flags.contains(egui::response::Flags::FAKE_PRIMARY_CLICKED),
    );
    let (ink, rect) =
        (if chosen { Look::Chosen(ACCENT) } else { Look::Bare(colors().ink) }.paint(ui, &response), response.rect);
    if let Some(icon) = icon {
        icon.paint(ui.painter(), Rect::from_center_size(rect.left_center() + vec2(17.0, 0.0), Vec2::splat(17.0)), ink);
    }
    let left = rect.left() + if icon.is_some() { 34.0 } else { 10.0 };
    let words = one_line(ui, text, regular(14.0), rect.right() - left - 6.0);
    ui.painter().galley(pos2(left, rect.center().y - words.size().y / 2.0), words, ink);
    response
}

/// Text that ends in an ellipsis rather than pass `width`.
pub fn one_line(ui: &Ui, text: &str, font: egui::FontId, width: f32) -> std::sync::Arc<egui::Galley> {
    let mut job =
        egui::text::LayoutJob::simple_singleline(text.chars().take(300).collect(), font, Color32::PLACEHOLDER);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

pub fn paint_card(ui: &Ui, rect: Rect, fill: Color32) {
    ui.painter().rect(rect, 12, fill, Stroke::new(1.0, colors().line), StrokeKind::Outside);
}

/// A picture above a name, as in the lists of sprites and costumes. It returns the picture's room too.
pub fn tile(ui: &mut Ui, size: Vec2, name: &str, chosen: bool) -> (Response, Rect) {
    let response = clickable(ui, size, name);
    let (rect, edge) = (
        response.rect,
        if chosen || response.hovered() { Stroke::new(2.0, ACCENT) } else { Stroke::new(1.0, colors().line) },
    );
    let label = Rect::from_min_max(pos2(rect.left(), rect.bottom() - 22.0), rect.max);
    if ui.is_rect_visible(rect) {
        ui.painter().rect(rect, 10, colors().tile, edge, StrokeKind::Inside);
        if chosen {
            ui.painter().rect_filled(label, egui::CornerRadius { sw: 10, se: 10, nw: 0, ne: 0 }, ACCENT);
        }
        let words = one_line(ui, name, bold(11.5), size.x - 8.0);
        ui.painter().galley(
            label.center() - words.size() / 2.0,
            words,
            if chosen { Color32::WHITE } else { colors().ink },
        );
    }
    (response, Rect::from_min_max(rect.min, label.right_top()).shrink(6.0))
}

/// A part of the window, filled from the top down.
pub fn column(ui: &mut Ui, rect: Rect, name: &str) -> Ui {
    let mut child = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::top_down(Align::Min)));
    child.shrink_clip_rect(rect.expand(2.0));
    child
}

/// A part of the window, filled from the left, or from the right.
pub fn strip(ui: &mut Ui, rect: Rect, name: &str, from_right: bool) -> Ui {
    let layout = if from_right { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
    ui.new_child(UiBuilder::new().id_salt((name, from_right)).max_rect(rect).layout(layout))
}

pub fn text_box(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).margin(vec2(8.0, 5.0))
}

/// A text box with no frame, exactly in a place.
pub fn bare_text_box(
    ui: &mut Ui,
    rect: Rect,
    id: egui::Id,
    text: &mut String,
    font: egui::FontId,
    align: egui::Align2,
) -> Response {
    let mut child = ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect));
    child.spacing_mut().interact_size = Vec2::ZERO;
    child.put(
        rect,
        egui::TextEdit::singleline(text).id(id).frame(egui::Frame::NONE).font(font).lock_focus(true).align(align),
    )
}

/// A box that shows `value`, and returns what was typed once the typing is over, if it differs.
pub fn field(ui: &mut Ui, name: impl Display, value: &str, width: f32) -> Option<String> {
    let name = name.to_string();
    let id = ui.scope_id().with(&name);
    let mut draft: String = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_owned());
    let margin = vec2(if width < 50.0 { 4.0 } else { 8.0 }, 5.0);
    let response = ui.add(text_box(&mut draft).id(id).margin(margin).desired_width(width));
    ui.ctx().accesskit_node_builder(id, |node| node.set_description(name));
    if response.gained_focus() {
        select_all(ui.ctx(), id, &draft);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    (response.lost_focus() && draft != value && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
        .then_some(draft)
}

/// A labelled box for a number, shown to two decimals if they fit.
pub fn number_field(ui: &mut Ui, label: impl Display, value: f64, width: f32) -> Option<f64> {
    ui.label(egui::RichText::new(label.to_string()).font(bold(12.0)).color(colors().faint_ink));
    let fits = |text: &String| text.len() as f32 * 7.5 <= width - 12.0;
    let [short, long] = [1.0, 100.0].map(|steps| pounce_blocks::number_to_text((value * steps).round() / steps));
    let typed = field(ui, label, if fits(&long) { &long } else { &short }, width)?;
    typed
        .chars()
        .map(pounce_blocks::text::narrow)
        .collect::<String>()
        .replace('。', ".")
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// The canvas of scripts. While it has the keys, the stage does not.
pub fn canvas_id() -> egui::Id {
    egui::Id::unique("canvas")
}

/// Gives a text box the keys, with all its text chosen so that typing replaces it.
pub fn select_all(context: &egui::Context, id: egui::Id, text: &str) {
    select_from(context, id, 0, text);
}

pub fn put_caret_at_end(context: &egui::Context, id: egui::Id, text: &str) {
    select_from(context, id, text.chars().count(), text);
}

fn select_from(context: &egui::Context, id: egui::Id, start: usize, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(text.chars().count()))));
    state.store(context, id);
    context.memory_mut(|memory| memory.request_focus(id));
}

/// Gives something the keys, unless it has them. Asking again would break off what an input method is composing.
pub fn keep_focus(context: &egui::Context, id: egui::Id) {
    if !context.memory(|memory| memory.has_focus(id)) {
        context.memory_mut(|memory| memory.request_focus(id));
    }
}

/// Lets an input method compose at a point, where no text box has the keys.
pub fn allow_input_method(ui: &Ui, at: egui::Pos2) {
    let rect = Rect::from_pos(at);
    let ime = egui::output::IMEOutput {
        purpose: egui::IMEPurpose::Normal,
        rect,
        cursor_rect: rect,
        should_interrupt_composition: false,
    };
    ui.ctx().output_mut(|output| output.ime = output.ime.or(Some(ime)));
}

/// A strip between two panels. Returns the pointer while it is being dragged.
pub fn divider(ui: &Ui, strip: Rect, name: impl Display) -> Option<egui::Pos2> {
    let (name, is_upright) = (name.to_string(), strip.height() > strip.width());
    let response = ui.interact(strip, ui.scope_id().with(&name), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, &name));
    let is_lit = response.hovered() || response.dragged();
    let grip = Rect::from_center_size(strip.center(), if is_upright { vec2(3.0, 40.0) } else { vec2(40.0, 3.0) });
    ui.painter().rect_filled(grip, 2, if is_lit { ACCENT } else { colors().faint_ink.gamma_multiply(0.4) });
    let response = response.on_hover_and_drag_cursor(if is_upright {
        CursorIcon::ResizeHorizontal
    } else {
        CursorIcon::ResizeVertical
    });
    response.interact_pointer_pos().filter(|_| response.dragged())
}
