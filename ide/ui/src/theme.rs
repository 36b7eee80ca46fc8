//! Colours and type.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, FontProvider, InsertFontFamily};
use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Shadow, Stroke, TextStyle, vec2};
use pounce_blocks::Category;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const ACCENT: Color32 = rgb(0x6a4be0);
pub const ACCENT_SOFT: Color32 = rgb(0xe9e3ff);
pub const BACKGROUND: Color32 = rgb(0xefedf9);
pub const PAPER: Color32 = rgb(0xfafaff);
pub const LINE: Color32 = rgb(0xdcd9ee);
pub const INK: Color32 = rgb(0x3b3858);
pub const FAINT_INK: Color32 = rgb(0x7a7798);
pub const GO: Color32 = rgb(0x3dba54);
pub const DANGER: Color32 = rgb(0xe5484d);
pub const CAUTION: Color32 = rgb(0xf59f0a);
pub const SHADOW: Shadow =
    Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_rgba_premultiplied(8, 6, 20, 46) };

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
    for (name, bytes) in [("regular", pounce_engine::REGULAR_FONT), ("bold", pounce_engine::BOLD_FONT)] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    fonts.families.extend(
        [(FontFamily::Proportional, "regular"), (FontFamily::Monospace, "regular"), (BOLD.clone(), "bold")]
            .map(|(family, font)| (family, vec![font.into()])),
    );
    context.set_fonts(fonts);
    context.add_font_provider(Arc::new(HostFont));
    context.set_theme(egui::Theme::Light);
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
        visuals.window_fill = Color32::WHITE;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.extreme_bg_color = Color32::WHITE;
        visuals.window_corner_radius = 14.into();
        visuals.menu_corner_radius = 10.into();
        visuals.window_shadow = SHADOW;
        visuals.popup_shadow = SHADOW;
        visuals.selection.bg_fill = rgb(0xd5caff);
        visuals.selection.stroke = Stroke::new(1.5, ACCENT);
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.stroke = Stroke::new(2.0, ACCENT);
        visuals.text_cursor.blink = false;
        visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
        visuals.handle_shape = egui::style::HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        let looks = [
            (&mut widgets.noninteractive, PAPER, LINE),
            (&mut widgets.inactive, Color32::WHITE, LINE),
            (&mut widgets.hovered, ACCENT_SOFT, rgb(0xb7a8f5)),
            (&mut widgets.active, ACCENT_SOFT, ACCENT),
            (&mut widgets.open, ACCENT_SOFT, ACCENT),
        ];
        for (widget, fill, edge) in looks {
            widget.bg_fill = rgb(0xe2def6);
            widget.weak_bg_fill = fill;
            widget.bg_stroke = Stroke::new(1.0, edge);
            widget.fg_stroke = Stroke::new(1.5, INK);
            widget.corner_radius = CornerRadius::same(8);
            widget.expansion = 0.0;
        }
    });
}
