//! The right-click menus and the keys that do the same things.

use std::sync::Arc;

use egui::{Context, Event, Key, Pos2, Vec2};
use pounce_blocks::lower::has_plain_version;
use pounce_blocks::{Block, BlockId, Comment, Kind, NameKind, Op, Script, Sprite, text};
use pounce_ui::{self as ui, Icon, Message, msg};

use super::Code;
use super::canvas::{self, whole};
use super::interaction::{Finder, Gesture, Named, Popup, Pressed, Search, Subject};
use super::layout::Spot;
use super::name_actions::name_actions;
use super::popups::floating;
use crate::desk::Desk;
use crate::requests::{Home, Purpose, Request};

enum Command {
    Duplicate(BlockId),
    Delete(BlockId),
    Copy(BlockId),
    Paste,
    AddComment(Option<BlockId>),
    DeleteComment(Subject),
    Reveal(usize, BlockId),
    Help(Op),
    LookInside(Block),
    Undo,
    Redo,
    CleanUp,
    Picture(Option<BlockId>, &'static str),
    Breakpoint(BlockId),
    Find(Search),
    Switch(BlockId),
    TurnOffOrOn(BlockId),
    Backpack(BlockId),
    ChooseAll,
    DeleteChosen,
    Ask(Request),
}

type Menu = Vec<(Icon, Message, Command)>;

impl Code {
    fn commands(&self, desk: &Desk, about: Pressed) -> Menu {
        match about {
            Pressed::Comment(index) => {
                vec![(Icon::Bin, msg::DELETE_COMMENT, Command::DeleteComment(Subject::Loose(index)))]
            }
            Pressed::Block(_, hit) if hit.spot == Spot::Comment => {
                vec![(Icon::Bin, msg::DELETE_COMMENT, Command::DeleteComment(Subject::Block(hit.block)))]
            }
            Pressed::Block(Home::Canvas, hit) if self.is_chosen(hit.block) => vec![
                (Icon::File, msg::COPY_AS_TEXT, Command::Copy(hit.block)),
                (Icon::Backpack, msg::PUT_IN_THE_BACKPACK, Command::Backpack(hit.block)),
                (Icon::Bin, msg::DELETE_THESE_SCRIPTS, Command::DeleteChosen),
            ],
            Pressed::Block(home, hit) => {
                let Some(block) = self.block(desk, home, hit.block) else { return Menu::new() };
                let mut menu = Menu::new();
                if home == Home::Canvas {
                    menu.push((Icon::Copy, msg::DUPLICATE, Command::Duplicate(block.id)));
                    if !block.relatives().is_empty() {
                        menu.push((Icon::Swap, msg::SWITCH_FOR_MENU, Command::Switch(block.id)));
                    }
                    if block.can_be_off() {
                        menu.push((
                            Icon::Power,
                            if block.is_off { msg::TURN_ON } else { msg::TURN_OFF },
                            Command::TurnOffOrOn(block.id),
                        ));
                    }
                    menu.extend(block.comment.is_none().then_some((
                        Icon::Plus,
                        msg::ADD_COMMENT,
                        Command::AddComment(Some(block.id)),
                    )));
                    menu.extend([
                        (Icon::File, msg::COPY_AS_TEXT, Command::Copy(block.id)),
                        (Icon::Backpack, msg::PUT_IN_THE_BACKPACK, Command::Backpack(block.id)),
                        (Icon::Picture, msg::SAVE_PNG_PICTURE, Command::Picture(Some(block.id), "png")),
                        (Icon::Picture, msg::SAVE_SVG_PICTURE, Command::Picture(Some(block.id), "svg")),
                        (Icon::Bin, msg::DELETE_BLOCK, Command::Delete(block.id)),
                    ]);
                    let label = if desk.session.stepping.breakpoints.contains(&block.id) {
                        msg::REMOVE_BREAKPOINT
                    } else {
                        msg::ADD_BREAKPOINT
                    };
                    menu.extend((!block.shape().is_value()).then_some((
                        Icon::Pause,
                        label,
                        Command::Breakpoint(block.id),
                    )));
                }
                if let Some(named) = Named::in_block(desk.project(), desk.selection.target, block) {
                    menu.push((Icon::Search, msg::FIND_EVERY_USE, Command::Find(Search::Uses(named))));
                }
                menu.extend(about_the_kind(desk, block));
                menu
            }
            _ => {
                let mut menu = vec![
                    (Icon::Undo, msg::UNDO, Command::Undo),
                    (Icon::Redo, msg::REDO, Command::Redo),
                    (Icon::Blocks, msg::CLEAN_UP, Command::CleanUp),
                    (Icon::Plus, msg::ADD_COMMENT, Command::AddComment(None)),
                    (Icon::Text, msg::TYPE_A_BLOCK, Command::Find(Search::Palette)),
                    (Icon::Search, msg::FIND, Command::Find(Search::Everywhere)),
                    (Icon::Outline, msg::OUTLINE_OF_SCRIPTS, Command::Find(Search::Outline)),
                    (Icon::Pointer, msg::CHOOSE_ALL_SCRIPTS, Command::ChooseAll),
                    (Icon::Picture, msg::SAVE_PNG_PICTURE, Command::Picture(None, "png")),
                    (Icon::Picture, msg::SAVE_SVG_PICTURE, Command::Picture(None, "svg")),
                ];
                menu.extend((!self.copied.is_empty()).then_some((Icon::File, msg::PASTE, Command::Paste)));
                menu
            }
        }
    }

    pub(super) fn context_menu(
        &mut self,
        context: &Context,
        desk: &mut Desk,
        about: Pressed,
        at: Pos2,
    ) -> Option<Popup> {
        let commands = Some(self.commands(desk, about)).filter(|commands| !commands.is_empty())?;
        let chosen = floating(context, ("menu", commands.len()), at, |ui| {
            ui.set_width(230.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui::filtered(ui, |ui| {
                commands.into_iter().fold(None, |chosen, (icon, label, command)| {
                    let row = ui::row(ui, Some(icon), label, false);
                    super::interaction::offer_focus(&row, self.has_keys, false);
                    row.clicked().then_some(command).or(chosen)
                })
            })
        });
        chosen.map_or(Some(Popup::Menu { about, at }), |command| self.run(context, desk, command, at))
    }

    /// Copy, cut and delete act on the block that was last clicked, or else on the one under the pointer.
    pub(super) fn follow_keys(&mut self, context: &Context, desk: &mut Desk) {
        let pointed = || {
            if let Some(Pressed::Block(Home::Canvas, hit)) = self.under(self.pointer) { Some(hit.block) } else { None }
        };
        let (block, at) = (
            self.chosen.iter().next().copied().or(self.selected).or_else(pointed),
            if self.canvas.contains(self.pointer) { self.pointer } else { self.canvas.center() },
        );
        for event in context.input(|input| input.events.clone()) {
            match (event, block) {
                (Event::Copy, Some(block)) => self.copy(context, desk, block),
                (Event::Key { key: Key::A, pressed: true, modifiers, .. }, _) if modifiers.command => {
                    self.choose_within(egui::Rect::EVERYTHING)
                }
                (Event::Key { key: Key::Delete | Key::Backspace, pressed: true, .. }, _) if !self.chosen.is_empty() => {
                    self.delete_chosen(desk)
                }
                (Event::Cut, Some(block)) if !self.chosen.is_empty() => {
                    self.copy(context, desk, block);
                    self.delete_chosen(desk);
                }
                (Event::Cut, Some(block)) => {
                    self.copy(context, desk, block);
                    self.delete(desk, block, false);
                }
                (Event::Key { key: Key::Delete | Key::Backspace, pressed: true, repeat: false, .. }, Some(block))
                    if self.selected.is_some() =>
                {
                    self.delete(desk, block, true)
                }
                (Event::Paste(text), _) => self.paste(context, desk, &text, at),
                _ => {}
            }
        }
    }

    /// Returns the popup that the command opens.
    fn run(&mut self, context: &Context, desk: &mut Desk, command: Command, at: Pos2) -> Option<Popup> {
        let [x, y] = whole((self.transform().inverse() * at).to_vec2());
        match command {
            // The copy follows the pointer until the next click.
            Command::Duplicate(id) => {
                let (hit, transform) = self.find(Home::Canvas, id, |spot| spot == Spot::Body)?;
                let drag = self.pick_up(
                    context,
                    desk,
                    Home::Canvas,
                    hit,
                    transform * (hit.rect.min + Vec2::splat(20.0)),
                    egui::Modifiers::ALT,
                )?;
                self.gesture = Gesture::Dragging(Box::new(drag));
            }
            Command::Delete(id) => self.delete(desk, id, true),
            Command::Copy(id) => self.copy(context, desk, id),
            Command::Paste => self.paste(context, desk, &self.copied.clone(), at),
            Command::AddComment(block) => {
                let subject = block.map_or(Subject::Loose(desk.sprite().comments.len()), Subject::Block);
                self.edit(desk, block, |sprite| match block {
                    Some(id) => sprite.edit(id, |block| block.comment = Some(Box::default())),
                    None => sprite.comments.push(Comment { frame: Some([x, y, 400, 120]), ..Comment::default() }),
                });
                return Some(Popup::Comment(subject));
            }
            Command::DeleteComment(Subject::Block(id)) => {
                self.edit(desk, Some(id), |sprite| sprite.edit(id, |block| block.comment = None))
            }
            Command::DeleteComment(Subject::Loose(index)) => {
                self.edit(desk, None, |sprite| sprite.comments.drain(index..=index).for_each(drop))
            }
            Command::Reveal(target, id) => desk.go_to(target, id),
            Command::Help(op) => return Some(self.help_for(context, op, at)),
            Command::LookInside(block) => desk.look_inside(&block),
            Command::Undo => desk.undo(),
            Command::Redo => desk.redo(),
            Command::CleanUp => self.clean_up(desk),
            Command::Picture(block, ending) => {
                let shown = self
                    .placed
                    .iter()
                    .filter(|placed| block.is_none_or(|block| placed.layout.find(block, |_| true).is_some()));
                let bytes = super::picture::export(&shown.collect::<Vec<_>>(), ending == "png");
                desk.ask(Request::Files(Purpose::Write(desk.sprite_label(desk.selection.target), ending, bytes)));
            }
            Command::Breakpoint(id) if desk.session.stepping.breakpoints.contains(&id) => {
                desk.session.stepping.breakpoints.retain(|other| *other != id)
            }
            Command::Breakpoint(id) => desk.session.stepping.breakpoints.push(id),
            Command::Find(search) => return Some(Popup::Finder(Finder::new(search, ""))),
            Command::Switch(block) => return Some(Popup::Relatives { block, at }),
            Command::TurnOffOrOn(id) => {
                self.edit(desk, Some(id), |sprite| sprite.edit(id, |block| block.is_off ^= true))
            }
            Command::Backpack(id) => self.put_in_backpack(desk, id),
            Command::ChooseAll => self.choose_within(egui::Rect::EVERYTHING),
            Command::DeleteChosen => self.delete_chosen(desk),
            Command::Ask(request) => desk.ask(request),
        }
        None
    }

    /// Edits the sprite, leaving every script where it is shown.
    pub(super) fn edit(&self, desk: &mut Desk, focus: Option<BlockId>, change: impl FnOnce(&mut Sprite)) {
        desk.edit_sprite(focus, |sprite| {
            canvas::pin(sprite, &self.placed);
            change(sprite);
        });
    }

    pub(super) fn delete(&mut self, desk: &mut Desk, id: BlockId, alone: bool) {
        let mut rest = desk.sprite().clone();
        canvas::pin(&mut rest, &self.placed);
        let taken = rest.take(id, alone);
        desk.delete_blocks(&Vec::from_iter(taken.first()), rest);
        self.selected = None;
    }

    fn copy(&mut self, context: &Context, desk: &Desk, id: BlockId) {
        let write = |script: &Script| {
            text::write_blocks(&script.blocks, text::Scope::new(desk.project(), desk.selection.target))
        };
        self.copied = self.scripts_meant(desk, id).iter().map(write).collect::<Vec<_>>().join("\n");
        context.copy_text(self.copied.clone());
    }

    fn paste(&mut self, context: &Context, desk: &mut Desk, pasted: &str, at: Pos2) {
        let parsed = match text::read(
            pasted,
            text::Scope::new(desk.project(), desk.selection.target).hinting_in(ui::language()),
        ) {
            Ok(parsed) => parsed,
            Err(cause) => return desk.tell(msg::cannot_paste(&cause)),
        };
        parsed.warnings.into_iter().take(1).for_each(|warning| desk.tell(ui::say(&warning)));
        if let ([only], true) = (&parsed.scripts[..], self.has_keys) {
            return self.insert(desk, only.blocks.clone());
        }
        let mut corner = (self.transform().inverse() * at).to_vec2();
        desk.edit_sprite(parsed.scripts.first().map(Script::id), |sprite| {
            canvas::pin(sprite, &self.placed);
            for mut script in parsed.scripts {
                sprite.rename_if_defined(&mut script.blocks);
                let layout = self.layouts.blocks(context, &script.blocks);
                sprite.scripts.push(Arc::new(Script { position: Some(whole(corner)), ..script }));
                corner.y += layout.bounds.height() + 40.0;
            }
            for comment in parsed.comments {
                let [x, y] = whole(corner);
                corner.y += self.layouts.comment(context, &comment).height + 20.0;
                sprite.comments.push(Comment { frame: Some([x, y, 560, 120]), ..comment });
            }
        });
    }

    /// Lines the scripts up in one column, top one first. Their order in the file, and so of running, stays.
    fn clean_up(&mut self, desk: &mut Desk) {
        let (mut things, mut y) = (self.placed.iter().collect::<Vec<_>>(), 30.0);
        things.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        self.edit(desk, None, |sprite| {
            for placed in things {
                let [left, top] = whole(Vec2::new(40.0, y - placed.layout.bounds.top()));
                match &placed.thing {
                    canvas::Thing::Script(script) => sprite.move_script(script.id(), [left, top]),
                    canvas::Thing::Comment(index) => sprite.comments[*index]
                        .frame
                        .iter_mut()
                        .for_each(|frame| frame[..2].copy_from_slice(&[left, top])),
                }
                y += placed.layout.bounds.height() + 40.0;
            }
        });
        self.view.corner = Vec2::ZERO;
    }
}

/// The commands that depend on what kind of block it is.
fn about_the_kind(desk: &Desk, block: &Block) -> Menu {
    let ask = |(icon, label, request): (Icon, Message, Request)| (icon, label, Command::Ask(request));
    let definition = |code: &str| {
        let mut scripts = desk.project().definitions(desk.selection.target);
        scripts.find_map(|script| Some((script.id(), script.signature().filter(|signature| *signature.code == *code)?)))
    };
    let edit = |(id, signature): (BlockId, &Arc<pounce_blocks::Signature>)| {
        ask((Icon::Brush, msg::EDIT_BLOCK, Request::Block(Some((id, signature.clone())))))
    };
    match &block.kind {
        Kind::Builtin(Op::Variable) => {
            name_actions(desk, NameKind::Variable, &block.slots[0].text).into_iter().map(ask).collect()
        }
        Kind::Builtin(Op::List) => {
            name_actions(desk, NameKind::List, &block.slots[0].text).into_iter().map(ask).collect()
        }
        Kind::Builtin(op) => {
            let inside =
                has_plain_version(block).then(|| (Icon::Eye, msg::LOOK_INSIDE, Command::LookInside(block.clone())));
            [(Icon::Search, msg::HELP, Command::Help(*op))].into_iter().chain(inside).collect()
        }
        Kind::Define(signature) => vec![edit((block.id, signature))],
        Kind::Call(code, _) => match definition(code) {
            Some(found) if desk.sprite().find(found.0).is_some() => {
                vec![
                    (Icon::Target, msg::GO_TO_DEFINITION, Command::Reveal(desk.selection.target, found.0)),
                    edit(found),
                ]
            }
            Some((id, _)) => vec![(Icon::Target, msg::GO_TO_DEFINITION, Command::Reveal(0, id))],
            None => Menu::new(),
        },
        Kind::Unknown(_) => Menu::new(),
    }
}
