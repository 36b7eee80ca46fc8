//! What blocks say, in the screen's language.

use egui::{Rect, Role, Sense, Ui};
use pounce_blocks::{Block, Kind, Part, SignaturePart, SlotKind};
use pounce_ui::{self as ui, msg};

pub enum Word {
    /// `@greenFlag`, `@turnRight` and `@turnLeft` stand for icons.
    Text(String),
    Slot(usize, SlotKind),
}

/// A block's label. A definition has none: see its signature.
pub fn words(block: &Block) -> Vec<Word> {
    let (own, kinds) = block.label();
    let word = |part: &Part<'_>| match *part {
        Part::Words(text) if block.op().is_some() => Word::Text(text.to_owned()),
        Part::Words(text) => Word::Text(ui::own(&text.replace("\\%", "%"))),
        Part::Slot(index) => Word::Slot(index, kinds[index]),
    };
    match block.op() {
        Some(op) if op.is_name() => vec![Word::Text(ui::own(&block.slots[0].text))],
        Some(op) => op.wording(ui::language()).iter().map(word).collect(),
        None => own.iter().map(word).collect(),
    }
}

/// What a slot shows while no reporter covers it.
pub fn slot_text(text: &str, kind: SlotKind) -> String {
    match kind.menu().and_then(|menu| menu.option_label(text, ui::language())) {
        Some(label) => label.to_owned(),
        None if kind.is_numeric() => text.to_owned(),
        None => ui::own(text),
    }
}

/// A block's first row as one line, for searching and for screen readers.
pub fn spoken(block: &Block) -> String {
    let say = |word: Word| match word {
        Word::Text(text) => match text.as_str() {
            "@greenFlag" => msg::WORD_GREEN_FLAG.text(),
            "@turnRight" => msg::WORD_RIGHT.text(),
            "@turnLeft" => msg::WORD_LEFT.text(),
            _ => text,
        },
        Word::Slot(index, kind) => match block.slots.get(index).map(|slot| (&slot.block, &slot.text)) {
            Some((Some(inner), _)) => format!("({})", spoken(inner)),
            Some((None, text)) if !text.is_empty() => slot_text(text, kind).chars().take(200).collect(),
            _ => format!("({})", msg::WORD_EMPTY.text()),
        },
    };
    let Kind::Define(signature) = &block.kind else {
        return words(block).into_iter().map(say).collect::<Vec<_>>().join(" ");
    };
    let part = |part: SignaturePart| match part {
        SignaturePart::Label(text) => ui::own(&text),
        SignaturePart::Input(input) => format!("({})", ui::own(&input.name)),
    };
    [msg::WORD_DEFINE.text()].into_iter().chain(signature.parts().into_iter().map(part)).collect::<Vec<_>>().join(" ")
}

/// Tells a screen reader, if there is one, about a block.
pub fn name_for_screen_reader(ui: &Ui, block: &Block, rect: Rect) {
    let id = egui::Id::unique(("block", block.id));
    if ui.ctx().has_accesskit_node(ui::canvas_id()) {
        ui.interact(rect, id, Sense::hover())
            .widget_info(|| egui::WidgetInfo::labeled(Role::ListItem, true, spoken(block)));
    }
}
