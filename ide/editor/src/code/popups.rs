//! What opens over the canvas: typing in a slot, a slot's menu or picker, a comment, help and values.

use egui::{Color32, Context, Id, Key, Pos2, Rect, Stroke, Ui, Vec2, vec2};
use pounce_blocks::lower::has_plain_version;
use pounce_blocks::{Block, BlockId, Menu, NameKind, Op, SlotKind, text};
use pounce_ui::{self as ui, Icon, msg};

use super::interaction::{Popup, Subject, is_composing, is_typed};
use super::layout::Spot;
use super::name_actions::{choice_actions, name_actions};
use super::{Code, Illustration, choices, paint};
use crate::desk::Desk;
use crate::pickers;
use crate::requests::{Home, Naming, Request, SlotRef};

/// A card that floats over everything, with its corner at a point.
pub fn floating<R>(
    context: &Context,
    name: impl std::hash::Hash + std::fmt::Debug,
    at: Pos2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = egui::Area::new(Id::unique(name)).order(egui::Order::Foreground).fixed_pos(at).fade_in(false);
    area.show(context, |ui| egui::Frame::popup(ui.style()).inner_margin(6).show(ui, contents).inner).inner
}

impl Code {
    pub(super) fn open(&mut self, desk: &mut Desk, popup: Popup) {
        desk.begin_gesture();
        self.popup = Some(popup);
    }

    pub(super) fn block<'a>(&'a self, desk: &'a Desk, home: Home, id: BlockId) -> Option<&'a Block> {
        if home == Home::Palette { self.palette.block(id) } else { desk.sprite().find(id) }
    }

    /// All that is typed or picked while one popup is open is one step of undo.
    pub fn set_slot(&mut self, context: &Context, desk: &mut Desk, slot: SlotRef, text: &str) {
        match slot.home {
            Home::Palette => self.palette.set_slot(context, &self.layouts, slot.block, slot.index, text),
            Home::Canvas => {
                desk.selection.focus = Some(slot.block);
                desk.continue_sprite(|sprite| {
                    if slot.index == 0 && sprite.find(slot.block).and_then(Block::local_made).is_some() {
                        return sprite.rename_local(slot.block, text);
                    }
                    sprite.edit(slot.block, |block| block.slots[slot.index].text = text.to_owned())
                });
            }
        }
        context.request_repaint();
    }

    /// Each popup returns the one to show next frame.
    pub(super) fn show_popup(&mut self, context: &Context, desk: &mut Desk) {
        self.popup = match self.popup.take() {
            Some(Popup::Slot { slot, kind, is_new }) => self.edit_slot(context, desk, slot, kind, is_new),
            Some(Popup::Comment(subject)) => self.edit_comment(context, desk, subject),
            Some(Popup::Menu { about, at }) => self.context_menu(context, desk, about, at),
            Some(Popup::Help { op, at, example }) => {
                floating(context, ("help", op), at, |ui| help(ui, desk, op, &example));
                desk.is_free().then_some(Popup::Help { op, at, example })
            }
            Some(Popup::Value { block, text }) => [Home::Canvas, Home::Palette]
                .into_iter()
                .find_map(|home| self.find(home, block, |spot| spot == Spot::Body))
                .map(|(hit, transform)| {
                    let shown: String = text.chars().take(2000).collect();
                    floating(context, ("value", block), (transform * hit.rect).left_bottom() + vec2(0.0, 6.0), |ui| {
                        ui.set_min_width(36.0);
                        ui.set_max_width(320.0);
                        ui.label(egui::RichText::new(shown).font(ui::bold(14.0)))
                    });
                    Popup::Value { block, text }
                }),
            Some(Popup::Relatives { block, at }) => self.offer_relatives(context, desk, block, at),
            Some(Popup::Finder(finder)) => self.show_finder(context, desk, finder),
            None => None,
        };
    }

    fn offer_relatives(&mut self, context: &Context, desk: &mut Desk, block: BlockId, at: Pos2) -> Option<Popup> {
        let mut relatives = desk.sprite().find(block)?.relatives();
        relatives.retain(|relative| {
            relative.category().is_some_and(|category| desk.project().offers(category, relative.op()))
        });
        let chosen = floating(context, ("relatives", block), at, |ui| {
            ui.set_width(300.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui::filtered(ui, |ui| {
                let mut chosen = None;
                for relative in relatives {
                    let tail =
                        if relative.bodies.len() > 1 { format!(" … {}", msg::WORD_ELSE) } else { String::new() };
                    let row = ui::row(ui, None, super::spoken(&relative) + &tail, false);
                    super::interaction::offer_focus(&row, self.has_keys, false);
                    if row.clicked() {
                        chosen = Some(relative);
                    }
                }
                chosen
            })
        });
        let Some(relative) = chosen else { return Some(Popup::Relatives { block, at }) };
        self.edit(desk, Some(block), |sprite| sprite.edit(block, |old| *old = relative));
        None
    }

    pub(super) fn help_for(&self, context: &Context, op: Op, at: Pos2) -> Popup {
        let empty = pounce_blocks::Project::new("");
        let parsed = text::read(op.example(), text::Scope::new(&empty, 0));
        let script = parsed.ok().and_then(|parsed| parsed.scripts.into_iter().next());
        let mut blocks = script.map_or_else(|| vec![Block::new(op)], |script| script.blocks);
        for block in &mut blocks {
            block.walk_mut(&mut |block| {
                let kinds = block.label().1;
                for (slot, kind) in block.slots.iter_mut().zip(kinds) {
                    if kind.menu().and_then(|menu| menu.option_label(&slot.text, ui::language())).is_none() {
                        slot.text = ui::example_text(&slot.text);
                    }
                }
            });
        }
        Popup::Help { op, at, example: Illustration::new(context, &blocks).into() }
    }

    fn edit_slot(
        &mut self,
        context: &Context,
        desk: &mut Desk,
        slot: SlotRef,
        kind: SlotKind,
        is_new: bool,
    ) -> Option<Popup> {
        let (hit, transform) = self.find(slot.home, slot.block, |spot| spot == Spot::Slot(slot.index, kind))?;
        let (rect, block) = (transform * hit.rect, self.block(desk, slot.home, slot.block)?.clone());
        let (old, below) = (&block.slots[slot.index].text, rect.left_bottom() + vec2(0.0, 8.0));
        let (mut text, mut stays) = (old.clone(), true);
        match kind {
            SlotKind::Menu(menu) | SlotKind::Field(menu) => {
                stays = floating(context, ("choices", slot.block, slot.index), below, |ui| {
                    ui::filtered(ui, |ui| choose(ui, desk, slot, &block, menu, &mut text, self.has_keys))
                })
            }
            SlotKind::Color => floating(context, "color", below, |ui| {
                self.is_picking &= !is_new;
                pickers::pick_color(ui, &mut text);
                pickers::eyedropper(ui, desk, self.surroundings.stage, &mut self.is_picking, &mut text);
            }),
            _ => {
                if context.input_mut(|input| input.consume_key(egui::Modifiers::SHIFT, Key::Tab)) {
                    return self.neighbour(desk, slot, -1);
                } else if context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Tab)) {
                    return self.neighbour(desk, slot, 1);
                }
                stays = type_in(context, rect, transform.scaling, &mut text, is_new);
                if kind.is_numeric() && text != *old && !is_composing(context) {
                    text = text.chars().map(|c| if c == '。' { '.' } else { text::narrow(c) }).collect();
                    text.retain(|c| c.is_ascii_digit() || "+-.eE".contains(c));
                }
                if kind == SlotKind::Text && text != *old && !is_composing(context) {
                    text = text::numeral(&text.replace('。', ".")).unwrap_or(text);
                }
                if kind == SlotKind::Angle {
                    floating(context, "dial", below, |ui| pickers::dial(ui, &mut text));
                }
            }
        }
        if text != *old {
            self.set_slot(context, desk, slot, &text);
        }
        stays.then_some(Popup::Slot { slot, kind, is_new: false })
    }

    /// The next or previous slot of the script that can be typed in.
    fn neighbour(&mut self, desk: &mut Desk, slot: SlotRef, step: isize) -> Option<Popup> {
        let mut layouts =
            self.placed.iter().map(|placed| &*placed.layout).chain(self.palette.blocks().map(|(_, layout, _)| layout));
        let layout = layouts.find(|layout| layout.find(slot.block, |_| true).is_some())?;
        let typed = |hit: &super::layout::Hit| {
            if let Spot::Slot(index, kind) = hit.spot {
                is_typed(kind).then_some((hit.block, index, kind))
            } else {
                None
            }
        };
        let slots: Vec<_> = layout.hits.iter().filter_map(typed).collect();
        let here = slots.iter().position(|other| (other.0, other.1) == (slot.block, slot.index))?;
        let (block, index, kind) = slots[(here as isize + step).rem_euclid(slots.len() as isize) as usize];
        desk.begin_gesture();
        Some(Popup::slot(slot.home, block, index, kind))
    }

    fn edit_comment(&mut self, context: &Context, desk: &mut Desk, subject: Subject) -> Option<Popup> {
        let (rect, old) = match subject {
            Subject::Block(id) => (
                super::canvas::locate(&self.placed, id, |spot| spot == Spot::Comment)?.rect,
                &desk.sprite().find(id)?.comment.as_ref()?.text,
            ),
            Subject::Loose(index) => (self.placed.get(index)?.bounds(), &desk.sprite().comments.get(index)?.text),
        };
        let (rect, mut text) = (self.transform() * rect, old.clone());
        let response = floating(context, "comment", rect.min - Vec2::splat(4.0), |ui| {
            ui.add(
                egui::TextEdit::multiline(&mut text)
                    .hint_text(msg::SAY_WHAT_THIS_DOES.text())
                    .desired_rows(3)
                    .desired_width(rect.width().max(300.0)),
            )
        });
        ui::keep_focus(context, response.id);
        if response.changed() {
            desk.continue_sprite(|sprite| match subject {
                Subject::Block(id) => {
                    sprite.edit(id, |block| block.comment.iter_mut().for_each(|comment| comment.text.clone_from(&text)))
                }
                Subject::Loose(index) => {
                    sprite.comments.get_mut(index).into_iter().for_each(|comment| comment.text.clone_from(&text))
                }
            });
        }
        Some(Popup::Comment(subject))
    }
}

/// A text box in the slot's own place. Returns false once Enter is pressed.
fn type_in(context: &Context, slot: Rect, zoom: f32, text: &mut String, is_new: bool) -> bool {
    let id = Id::unique("slot being typed in");
    if is_new || !context.memory(|memory| memory.has_focus(id)) {
        ui::select_all(context, id, text);
    }
    let mut ui = Ui::new(
        context.clone(),
        id.with("ui"),
        egui::UiBuilder::new().layer_id(egui::LayerId::new(egui::Order::Foreground, id)).max_rect(slot),
    );
    ui.set_clip_rect(slot.expand(8.0));
    ui.visuals_mut().override_text_color = Some(ui::LIGHT.ink);
    ui.visuals_mut().selection.bg_fill = ui::LIGHT.chosen;
    ui.visuals_mut().selection.stroke.color = ui::LIGHT.ink;
    ui.painter().rect(
        slot,
        slot.height() / 2.0,
        Color32::WHITE,
        Stroke::new(3.0, ui::ACCENT.gamma_multiply(0.55)),
        egui::StrokeKind::Outside,
    );
    ui::bare_text_box(
        &mut ui,
        slot.shrink2(vec2(2.0, 0.0)),
        id,
        text,
        paint::font(false, zoom),
        egui::Align2::CENTER_CENTER,
    );
    !context.input(|input| input.key_pressed(Key::Enter))
}

/// Returns false once something is chosen.
fn choose(
    ui: &mut Ui,
    desk: &mut Desk,
    slot: SlotRef,
    block: &Block,
    menu: Menu,
    value: &mut String,
    by_keys: bool,
) -> bool {
    let (mut stays, current) = (true, value.clone());
    ui.set_width(210.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).show(ui, |ui| {
        for (option, label) in choices::options(desk.project(), desk.selection.target, block, menu) {
            let row = ui::name_row(ui, None, &label, option == current);
            super::interaction::offer_focus(&row, by_keys, option == current);
            if row.clicked() {
                *value = option;
                stays = false;
            }
        }
    });
    let mut extras = Vec::new();
    match menu {
        Menu::Local => {
            extras.push((Icon::Brush, msg::RENAME_VARIABLE, Request::name(Naming::NewChoice(menu, slot), &current)))
        }
        Menu::Message | Menu::State | Menu::Group | Menu::Cooldown => {
            let [new, rename] = choice_actions(menu);
            extras.push((Icon::Plus, new, Request::name(Naming::NewChoice(menu, slot), "")));
            extras.push((Icon::Brush, rename, Request::name(Naming::Choice(menu, current.clone()), &current)));
        }
        Menu::Variable | Menu::List => {
            let kind = if menu == Menu::List { NameKind::List } else { NameKind::Variable };
            extras.extend(name_actions(desk, kind, &current));
        }
        _ => {}
    }
    if !extras.is_empty() {
        ui.add(egui::Separator::default().spacing(8.0));
    }
    for (icon, label, request) in extras {
        if ui::row(ui, Some(icon), label, false).clicked() {
            desk.ask(request);
            stays = false;
        }
    }
    stays
}

fn help(ui: &mut Ui, desk: &mut Desk, op: Op, example: &Illustration) {
    egui::Frame::new().inner_margin(8).show(ui, |ui| {
        ui.set_width(380.0);
        ui.label(ui::sentence(op.help(ui::language())));
        ui::note(ui, msg::FOR_EXAMPLE);
        example.show(ui);
        let block = Block::new(op);
        if has_plain_version(&block) && ui::button(ui, Some(Icon::Eye), msg::LOOK_INSIDE, ui::Look::Outline).clicked() {
            desk.look_inside(&block);
        }
    });
}
