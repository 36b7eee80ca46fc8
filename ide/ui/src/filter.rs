//! Typing to narrow a menu down. Enter chooses the first row that is left.

use egui::{Event, Id, ImeEvent, Key, Modifiers, Ui};

use crate::msg;

#[derive(Clone, Default)]
struct Filter {
    typed: String,
    is_entered: bool,
    /// The last pass in which its menu was open.
    pass: u64,
}

fn active() -> Id {
    Id::unique("the menu that is being filtered")
}

fn follow_keys(ui: &Ui, filter: &mut Filter) {
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) if !(filter.typed.is_empty() && text == " ") => {
                filter.typed += &text.to_lowercase();
                false
            }
            _ => true,
        });
        if !filter.typed.is_empty() {
            input.consume_key(Modifiers::NONE, Key::Space);
            filter.is_entered = input.consume_key(Modifiers::NONE, Key::Enter);
            for _ in 0..input.count_and_consume_key(Modifiers::NONE, Key::Backspace) {
                filter.typed.pop();
            }
        }
    });
}

/// Shows a menu's rows, less those that lack what has been typed since it opened.
pub fn filtered<R>(ui: &mut Ui, rows: impl FnOnce(&mut Ui) -> R) -> R {
    let (id, pass) = (ui.scope_id().with("filter"), ui.ctx().cumulative_pass_nr());
    let last = ui.data(|data| data.get_temp::<Filter>(id)).filter(|last| last.pass + 1 >= pass);
    let mut filter = Filter { typed: last.map(|last| last.typed).unwrap_or_default(), is_entered: false, pass };
    if !ui.ctx().text_edit_focused() {
        follow_keys(ui, &mut filter);
        crate::allow_input_method(ui, ui.cursor().min);
    }
    if !filter.typed.is_empty() {
        crate::note(ui, msg::filtering(&filter.typed));
    }
    ui.data_mut(|data| [id, active()].map(|id| data.insert_temp(id, filter.clone())));
    let shown = rows(ui);
    ui.data_mut(|data| data.remove::<Filter>(active()));
    shown
}

/// `None` if a row is left out, and otherwise whether Enter has chosen it.
pub(crate) fn admit(ui: &Ui, row: &str) -> Option<bool> {
    let Some(mut filter) = ui.data(|data| data.get_temp::<Filter>(active())) else { return Some(false) };
    let row = row.to_lowercase();
    if !filter.typed.split_whitespace().all(|word| row.contains(word)) {
        return None;
    }
    let is_entered = std::mem::take(&mut filter.is_entered);
    ui.data_mut(|data| data.insert_temp(active(), filter));
    Some(is_entered)
}
