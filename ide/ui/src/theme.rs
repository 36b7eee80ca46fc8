//! Colours and type.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, FontProvider, InsertFontFamily};
use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Shadow, Stroke, TextStyle, vec2};
use pounce_blocks::Category;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const ACCENT: Color32 = rgb(0x6a4be0);
pub const GO: Color32 = rgb(0x3dba54);
pub const DANGER: Color32 = rgb(0xe5484d);
pub const CAUTION: Color32 = rgb(0xf59f0a);
pub const SHADOW: Shadow =
    Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_rgba_premultiplied(8, 6, 20, 46) };

/// The colours that differ between the light theme and the dark.
pub struct Colors {
    pub background: Color32,
    pub card: Color32,
    pub paper: Color32,
    /// Behind a picture, which may be black.
    pub tile: Color32,
    pub line: Color32,
    pub ink: Color32,
    pub faint_ink: Color32,
    /// The accent as ink, as a faint fill, and as the fill of what is chosen.
    pub accent_ink: Color32,
    pub accent_soft: Color32,
    pub chosen: Color32,
    /// The fills of a hint and of good news.
    pub hint: Color32,
    pub praise: Color32,
}

pub const LIGHT: Colors = Colors {
    background: rgb(0xefedf9),
    card: Color32::WHITE,
    paper: rgb(0xfafaff),
    tile: rgb(0xf4f3fc),
    line: rgb(0xdcd9ee),
    ink: rgb(0x3b3858),
    faint_ink: rgb(0x7a7798),
    accent_ink: ACCENT,
    accent_soft: rgb(0xe9e3ff),
    chosen: rgb(0xd5caff),
    hint: rgb(0xfff7df),
    praise: rgb(0xdff7e3),
};

const DARK: Colors = Colors {
    background: rgb(0x16151f),
    card: rgb(0x23222f),
    paper: rgb(0x2a2939),
    tile: rgb(0x3f3d55),
    line: rgb(0x403e56),
    ink: rgb(0xe9e7f7),
    faint_ink: rgb(0xa5a2c2),
    accent_ink: rgb(0xb4a2ff),
    accent_soft: rgb(0x39325e),
    chosen: rgb(0x51449a),
    hint: rgb(0x4a3f1c),
    praise: rgb(0x1f4428),
};

thread_local!(static IS_DARK: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

pub fn colors() -> &'static Colors {
    if IS_DARK.get() { &DARK } else { &LIGHT }
}

pub fn set_dark(context: &egui::Context, is_dark: bool) {
    if IS_DARK.replace(is_dark) != is_dark {
        style(context);
    }
}

/// Scratch's categories keep their colours. `None` is an unknown block.
pub fn category_color(category: Option<Category>) -> Color32 {
    rgb(match category {
        Some(Category::Motion) => 0x4c97ff,
        Some(Category::Looks) => 0x9966ff,
        Some(Category::Sound) => 0xcf63cf,
        Some(Category::Events) => 0xffbf00,
        Some(Category::Control) => 0xffab19,
        Some(Category::Sensing) => 0x5cb1d6,
        Some(Category::Operators) => 0x59c059,
        Some(Category::Variables) => 0xff8c1a,
        Some(Category::Lists) => 0xff661a,
        Some(Category::Custom) => 0xff6680,
        Some(Category::Game) => 0xe5484d,
        Some(Category::Actors) => 0x14a3a8,
        Some(Category::Physics) => 0x5a67e8,
        Some(Category::Camera) => 0x4a7fa5,
        Some(Category::Levels) => 0xb07a45,
        Some(Category::States) => 0xd6409f,
        Some(Category::Pen | Category::Music) => 0x0fbd8c,
        Some(Category::Checks) => 0x6b8e23,
        Some(Category::TurboWarp) => 0xd9534f,
        None => 0xa5a7b5,
    })
}

static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

pub fn bold(size: f32) -> FontId {
    FontId::new(size, BOLD.clone())
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

/// For text with backticks. The regular typeface takes one for an accent, and gives it no width.
pub fn markup(size: f32) -> FontId {
    FontId::monospace(size)
}

/// Reads the host's Chinese font the first time that a letter needs it.
struct HostFont;

impl FontProvider for HostFont {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        static FONT: LazyLock<Option<FontData>> = LazyLock::new(|| {
            pounce_engine::chinese_font().map(|(bytes, index)| FontData { index, ..FontData::from_owned(bytes) })
        });
        let families = vec![InsertFontFamily { family: request.family.clone(), priority: FontPriority::Lowest }];
        FONT.clone().map(|data| FontInsert { name: "system".into(), data, families })
    }
}

pub fn install_theme(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    for (name, bytes) in [
        ("regular", pounce_engine::REGULAR_FONT),
        ("medium", pounce_engine::MEDIUM_FONT),
        ("bold", pounce_engine::BOLD_FONT),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    fonts.families.extend(
        [(FontFamily::Proportional, "regular"), (FontFamily::Monospace, "medium"), (BOLD.clone(), "bold")]
            .map(|(family, font)| (family, vec![font.into()])),
    );
    context.set_fonts(fonts);
    context.add_font_provider(Arc::new(HostFont));
    style(context);
}

fn style(context: &egui::Context) {
    let colors = colors();
    context.set_theme(if IS_DARK.get() { egui::Theme::Dark } else { egui::Theme::Light });
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, regular(14.0)),
            (TextStyle::Button, regular(14.0)),
            (TextStyle::Heading, bold(20.0)),
            (TextStyle::Small, regular(12.0)),
        ]);
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 28.0;
        style.spacing.menu_margin = 8.into();
        style.spacing.icon_width = 18.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.window_fill = colors.card;
        visuals.window_stroke = Stroke::new(1.0, colors.line);
        visuals.extreme_bg_color = colors.card;
        visuals.window_corner_radius = 14.into();
        visuals.menu_corner_radius = 10.into();
        visuals.window_shadow = SHADOW;
        visuals.popup_shadow = SHADOW;
        visuals.selection.bg_fill = colors.chosen;
        visuals.selection.stroke = Stroke::new(1.5, colors.accent_ink);
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.stroke = Stroke::new(2.0, ACCENT);
        visuals.text_cursor.blink = false;
        visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
        visuals.handle_shape = egui::style::HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        let looks = [
            (&mut widgets.noninteractive, colors.paper, colors.line),
            (&mut widgets.inactive, colors.card, colors.line),
            (&mut widgets.hovered, colors.accent_soft, rgb(0xb7a8f5)),
            (&mut widgets.active, colors.accent_soft, ACCENT),
            (&mut widgets.open, colors.accent_soft, ACCENT),
        ];
        for (widget, fill, edge) in looks {
            widget.bg_fill = colors.line;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = Stroke::new(1.0, edge);
            widget.fg_stroke = Stroke::new(1.5, colors.ink);
            widget.corner_radius = CornerRadius::same(8);
            widget.expansion = 0.0;
        }
    });
}
