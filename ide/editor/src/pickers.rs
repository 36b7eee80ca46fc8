//! Pickers for colours and directions.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Context, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use pounce_blocks::parse_color;
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::desk::Desk;

const SWATCHES: [u32; 16] = [
    0x000000, 0x7d8699, 0xffffff, 0x8b5a2b, 0xff0000, 0xff8c1a, 0xffd500, 0xffff00, 0x00ff00, 0x5aa04b, 0x14a3a8,
    0x3a8ee6, 0x0000ff, 0x6a4be0, 0xd6409f, 0xff9ec4,
];
const WIDTH: f32 = 216.0;

pub fn hex(color: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", color.r(), color.g(), color.b())
}

pub fn pick_color(ui: &mut Ui, text: &mut String) {
    let typed = hsv_from_rgb(parse_color(text).unwrap_or_default().map(|channel| f32::from(channel) / 255.0));
    // A grey has no hue to read back, so the sliders remember where they were.
    let remembered = ui.data(|data| data.get_temp(ui.scope_id())).filter(|color| hex(from_hsv(*color)) == *text);
    let mut color: [f32; 3] = remembered.unwrap_or(typed.into());
    ui.set_width(WIDTH);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        for swatch in SWATCHES.map(ui::rgb) {
            let response = ui::clickable(ui, Vec2::splat(24.0), &hex(swatch));
            ui.painter().rect(response.rect, 7, swatch, Stroke::new(1.0, ui::colors().line), StrokeKind::Inside);
            if response.clicked() {
                *text = hex(swatch);
            }
        }
    });
    for (part, name) in [msg::COLOR, msg::SATURATION, msg::BRIGHTNESS].into_iter().enumerate() {
        ui.label(egui::RichText::new(format!("{} {:.0}", name.text(), color[part] * 100.0)).font(ui::bold(12.0)));
        if slider(ui, &mut color, part) {
            *text = hex(from_hsv(color));
        }
    }
    let id = ui.scope_id();
    ui.data_mut(|data| data.insert_temp(id, color));
    if let Some(typed) = ui::field(ui, msg::HEX_COLOR, text, 90.0) {
        let digits: String = typed.trim().chars().map(pounce_blocks::text::narrow).filter(|c| *c != '#').collect();
        if let Some([r, g, b]) = parse_color(&format!("#{digits}")) {
            *text = hex(Color32::from_rgb(r, g, b));
        }
    }
}

fn from_hsv(hsv: [f32; 3]) -> Color32 {
    let [r, g, b] = rgb_from_hsv(hsv.into()).map(|channel| (channel * 255.0).round() as u8);
    Color32::from_rgb(r, g, b)
}

/// Returns whether it was moved.
fn slider(ui: &mut Ui, color: &mut [f32; 3], part: usize) -> bool {
    const STEPS: u8 = 50;
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 20.0), Sense::click_and_drag() - Sense::FOCUSABLE);
    let track = rect.shrink2(vec2(10.0, 2.0));
    let pointer = response.interact_pointer_pos();
    pointer.into_iter().for_each(|pointer| color[part] = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0));
    for share in (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS)) {
        let mut there = *color;
        there[part] = share;
        ui.painter().circle_filled(track.lerp_inside(vec2(share, 0.5)), 8.0, from_hsv(there));
    }
    ui.painter().circle(
        track.lerp_inside(vec2(color[part], 0.5)),
        9.0,
        Color32::WHITE,
        Stroke::new(1.5, ui::colors().faint_ink),
    );
    pointer.is_some()
}

/// A button that lets the next click on the stage choose the colour. `is_on` is whether it is waiting for that.
pub fn eyedropper(ui: &mut Ui, desk: &mut Desk, stage: Rect, is_on: &mut bool, text: &mut String) {
    *is_on ^= ui::button(
        ui,
        Some(Icon::Target),
        msg::PICK_FROM_THE_STAGE,
        if *is_on { Look::PRIMARY } else { Look::Outline },
    )
    .clicked();
    if let Some(color) = is_on.then(|| sample_stage(ui.ctx(), desk, stage)).flatten() {
        *text = hex(color);
        *is_on = false;
    }
}

fn sample_stage(context: &Context, desk: &mut Desk, stage: Rect) -> Option<Color32> {
    let cover = egui::Area::new(egui::Id::unique("eyedropper")).order(egui::Order::Foreground).fixed_pos(stage.min);
    let shown = cover.show(context, |ui| {
        let response =
            ui.allocate_exact_size(stage.size(), Sense::CLICK).1.on_hover_cursor(egui::CursorIcon::Crosshair);
        ui.painter().rect_stroke(stage, 8, Stroke::new(3.0, ui::ACCENT), StrokeKind::Inside);
        let pointer = response.hover_pos()?;
        let point = (pointer - stage.center()) * (desk.project().settings.width as f32 / stage.width());
        let [r, g, b] = desk.session.vm.color_at(point.x.into(), (-point.y).into());
        let (color, lens) =
            (Color32::from_rgb(r, g, b), Rect::from_center_size(pointer + vec2(28.0, -28.0), Vec2::splat(40.0)));
        ui.painter().rect(lens, 20, color, Stroke::new(3.0, ui::colors().ink), StrokeKind::Outside);
        response.clicked().then_some(color)
    });
    shown.inner
}

/// A button that shows a colour, and opens the picker.
pub fn color_button(ui: &mut Ui, text: &mut String) {
    let (button, [r, g, b]) =
        (ui::clickable(ui, vec2(44.0, 32.0), &msg::COLOR.text()), parse_color(text).unwrap_or_default());
    ui.painter().rect(
        button.rect.shrink(2.0),
        9,
        Color32::from_rgb(r, g, b),
        Stroke::new(2.0, ui::colors().line),
        StrokeKind::Outside,
    );
    let popup = egui::Popup::menu(&button.on_hover_text(msg::COLOR.text()));
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| pick_color(ui, text));
}

/// A compass that sets a direction in steps of 15 degrees.
pub fn dial(ui: &mut Ui, text: &mut String) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(112.0), Sense::click_and_drag() - Sense::FOCUSABLE);
    if let Some(pointer) = response.interact_pointer_pos() {
        let degrees = ((pointer - rect.center()).angle().to_degrees() / 15.0).round() * 15.0 + 90.0;
        *text = pounce_blocks::number_to_text(pounce_engine::wrap_direction(degrees.into()));
    }
    let (painter, blue) = (ui.painter(), ui::category_color(Some(pounce_blocks::Category::Motion)));
    let towards = |degrees: f32, length: f32| rect.center() + Vec2::angled((degrees - 90.0).to_radians()) * length;
    painter.circle_filled(rect.center(), 48.0, blue.gamma_multiply(0.16));
    for step in 0..24 {
        painter.line_segment(
            [towards(step as f32 * 15.0, if step % 6 == 0 { 34.0 } else { 40.0 }), towards(step as f32 * 15.0, 45.0)],
            Stroke::new(1.0, blue),
        );
    }
    let tip = towards(text.parse().ok().filter(|degrees: &f32| degrees.is_finite()).unwrap_or(90.0), 46.0);
    painter.line_segment([rect.center(), tip], Stroke::new(3.0, blue));
    painter.circle(tip, 8.0, Color32::WHITE, Stroke::new(3.0, blue));
}
