//! The table of every variable's and list's value, in the sprite list's place.

use egui::{Rect, Ui, vec2};
use pounce_blocks::{Monitor, NameKind};
use pounce_ui::{self as ui, msg};
use pounce_vm::MonitorValue;

use crate::desk::Desk;
use crate::requests::{Naming, Request};

const ROW: f32 = 24.0;
const ITEMS_SHOWN: usize = 12;

enum Row {
    Owner(usize),
    Value(usize, NameKind, String),
}

fn rows(desk: &Desk) -> Vec<Row> {
    let (mut rows, hides_checks) = (Vec::new(), crate::class::is_pupils_copy(desk.project()));
    for (owner, sprite) in desk.project().targets.iter().enumerate() {
        if (sprite.variables.is_empty() && sprite.lists.is_empty()) || (hides_checks && owner > 0 && sprite.is_judge())
        {
            continue;
        }
        rows.push(Row::Owner(owner));
        rows.extend(sprite.variables.keys().map(|name| Row::Value(owner, NameKind::Variable, name.clone())));
        rows.extend(sprite.lists.keys().map(|name| Row::Value(owner, NameKind::List, name.clone())));
    }
    rows
}

/// A click on a variable sets it.
fn value_row(ui: &mut Ui, desk: &mut Desk, owner: usize, kind: NameKind, name: &str) {
    let sprite = (owner > 0).then(|| desk.project().targets[owner].name.as_str());
    let monitor = Monitor::beside(&[], kind.reporter(), name, sprite);
    let value = match desk.session.vm.read_monitor(&monitor, 0..ITEMS_SHOWN) {
        Some(MonitorValue::Single(value)) => value,
        Some(MonitorValue::List(length, items)) => format!("{}: {}", msg::list_length(length), items.join(", ")),
        None => String::new(),
    };
    let row = ui::clickable(ui, vec2(ui.available_width(), ROW), &ui::own(name));
    ui.painter().rect_filled(row.rect, 5, if row.hovered() { ui::colors().accent_soft } else { ui::colors().paper });
    let half = row.rect.width() * 0.45;
    for (left, width, text, font) in [
        (6.0, half - 10.0, ui::own(name), ui::regular(13.5)),
        (half, row.rect.width() - half - 4.0, value.clone(), ui::bold(13.5)),
    ] {
        let words = ui::one_line(ui, &text, font, width);
        ui.painter().galley(row.rect.left_center() + vec2(left, -words.size().y / 2.0), words, ui::colors().ink);
    }
    if row.clicked() && kind == NameKind::Variable {
        desk.ask(Request::Name(Naming::Value { owner, name: name.to_owned() }, value));
    }
}

pub fn show(ui: &mut Ui, rect: Rect, desk: &mut Desk) {
    ui::paint_card(ui, rect, ui::colors().card);
    let rows = rows(desk);
    if rows.is_empty() {
        return ui::paint_hint(ui, rect, msg::NO_VALUES_HINT);
    }
    let mut ui = ui::column(ui, rect.shrink(10.0), "values");
    ui.spacing_mut().item_spacing.y = 2.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(&mut ui, ROW, rows.len(), |ui, shown| {
        for row in &rows[shown] {
            match row {
                Row::Value(owner, kind, name) => value_row(ui, desk, *owner, *kind, name),
                Row::Owner(owner) => {
                    let title = if *owner == 0 { msg::FOR_ALL_SPRITES.text() } else { desk.sprite_label(*owner) };
                    let place = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                    ui.painter().text(
                        place.left_center(),
                        egui::Align2::LEFT_CENTER,
                        title,
                        ui::bold(13.0),
                        ui::colors().accent_ink,
                    );
                }
            }
        }
    });
}
