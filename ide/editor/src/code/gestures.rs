//! The pointer on the palette and the canvas, as a state machine: pressed, then a click, a drag or a pan.

use egui::{Context, Event, Modifiers, PointerButton, Pos2, Vec2};
use pounce_blocks::{Block, Kind, Script, Sprite};

use super::Code;
use super::canvas::{self, Thing, whole};
use super::drag::Drag;
use super::interaction::{Gesture, Popup, Pressed, Stop, Subject};
use super::layout::{Hit, Spot};
use crate::desk::Desk;
use crate::requests::Home;

/// A press becomes a drag after this many points. The palette asks for more, as clicks there are sloppier.
const DRAG_DISTANCE: f32 = 3.0;
const PALETTE_DRAG_DISTANCE: f32 = 10.0;

impl Code {
    fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
        self.popup = None;
        self.selected = None;
        self.chosen.clear();
    }

    /// Takes the frame's pointer events in order, so that even a click within one frame is seen whole.
    pub(super) fn follow_pointer(&mut self, context: &Context, desk: &mut Desk) {
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(to) => self.pointer_moved(context, desk, to),
                Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    self.press(context, desk, pos, button, modifiers)
                }
                Event::PointerButton { pos, button: PointerButton::Primary | PointerButton::Middle, .. } => {
                    self.release(context, desk, pos)
                }
                Event::Key { key: egui::Key::Escape, pressed: true, .. } => {
                    self.has_keys &= self.popup.is_some();
                    self.cancel_gesture()
                }
                Event::WindowFocused(false) => self.gesture = Gesture::Idle,
                _ => continue,
            }
        }
    }

    pub(super) fn under(&self, pointer: Pos2) -> Option<Pressed> {
        if self.palette.rect.contains(pointer) {
            let on_bar = pointer.x > self.palette.rect.right() - 12.0;
            if on_bar {
                return Some(Pressed::Palette(self.palette.bar_ratio()));
            }
            let block = self.palette.pick(pointer).map(|(_, hit, _)| Pressed::Block(Home::Palette, hit));
            return block.or(Some(Pressed::Palette(-1.0)));
        } else if !self.canvas.contains(pointer)
            || canvas::buttons_rect(self.canvas).contains(pointer)
            || self.divider().contains(pointer)
        {
            return None;
        }
        let point = self.transform().inverse() * pointer;
        let thing = self.placed.iter().rev().filter(|placed| placed.bounds().contains(point)).find_map(|placed| {
            match placed.thing {
                Thing::Comment(index) => Some(Pressed::Comment(index)),
                Thing::Script(_) => placed.layout.pick(point - placed.at).map(|hit| Pressed::Block(Home::Canvas, hit)),
            }
        });
        thing.or(Some(Pressed::Canvas))
    }

    fn press(&mut self, context: &Context, desk: &Desk, at: Pos2, button: PointerButton, modifiers: Modifiers) {
        if context.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background)
            || matches!(self.gesture, Gesture::Dragging(_))
        {
            return;
        }
        self.popup = None;
        self.cursor.take_if(|_| self.canvas.contains(at));
        self.selected = None;
        self.has_keys = false;
        self.arrange(context, desk);
        let Some(what) = self.under(at) else { return };
        if !modifiers.shift && !matches!(what, Pressed::Block(Home::Canvas, hit) if self.is_chosen(hit.block)) {
            self.chosen.clear();
        }
        if let Pressed::Block(Home::Canvas, hit) = what {
            self.cursor = Some(if let Spot::Slot(index, kind) = hit.spot {
                Stop::Slot(hit.block, index, kind)
            } else {
                Stop::Block(hit.block)
            });
        }
        match (button, what) {
            (PointerButton::Primary, _) => self.gesture = Gesture::Pressed { what, at, modifiers },
            (PointerButton::Middle, _) => self.gesture = Gesture::Sliding { what: Pressed::Canvas, last: at },
            (PointerButton::Secondary, Pressed::Palette(_)) => {}
            (PointerButton::Secondary, _) => self.popup = Some(Popup::Menu { about: what, at }),
            _ => {}
        }
    }

    fn pointer_moved(&mut self, context: &Context, desk: &mut Desk, to: Pos2) {
        self.pointer = to;
        if let Gesture::Pressed { what, at, modifiers } = self.gesture
            && at.distance(to)
                > if matches!(what, Pressed::Block(Home::Palette, _)) { PALETTE_DRAG_DISTANCE } else { DRAG_DISTANCE }
        {
            self.gesture = match what {
                Pressed::Block(_, Hit { spot: Spot::Comment, .. }) => Gesture::Sliding { what, last: at },
                Pressed::Canvas if modifiers.shift => Gesture::Boxing { from: at },
                Pressed::Block(Home::Canvas, hit) if self.is_chosen(hit.block) => Gesture::Carrying { from: at },
                Pressed::Block(home, hit) => self
                    .pick_up(context, desk, home, hit, at, modifiers)
                    .map_or(Gesture::Idle, |drag| Gesture::Dragging(Box::new(drag))),
                _ => Gesture::Sliding { what, last: at },
            };
            desk.begin_gesture();
        }
        let (zoom, transform) = (self.view.zoom, self.transform());
        match &mut self.gesture {
            Gesture::Dragging(drag) => drag.aim(self.canvas.contains(to).then(|| transform.inverse() * to - drag.grip)),
            Gesture::Sliding { what, last } => {
                let step = to - std::mem::replace(last, to);
                match *what {
                    Pressed::Palette(ratio) => self.palette.scroll_by(step.y * ratio),
                    Pressed::Comment(index) => desk.continue_sprite(|sprite| {
                        canvas::pin(sprite, &self.placed);
                        if let Some([x, y, ..]) =
                            sprite.comments.get_mut(index).and_then(|comment| comment.frame.as_mut())
                        {
                            [*x, *y] = whole(Vec2::new(*x as f32, *y as f32) + step / zoom);
                        }
                    }),
                    Pressed::Block(_, hit) => desk.continue_sprite(|sprite| {
                        canvas::pin(sprite, &self.placed);
                        sprite.edit(hit.block, |block| {
                            if let Some(comment) = &mut block.comment {
                                comment.shift = whole(Vec2::from(comment.shift.map(|by| by as f32)) + step / zoom);
                            }
                        });
                    }),
                    _ => self.view.corner -= step / zoom,
                }
            }
            _ => {}
        }
    }

    /// A block takes everything below it. Ctrl takes it alone, and Alt takes a copy.
    pub(super) fn pick_up(
        &mut self,
        context: &Context,
        desk: &Desk,
        home: Home,
        hit: Hit,
        at: Pos2,
        modifiers: Modifiers,
    ) -> Option<Drag> {
        let mut rest = Sprite::clone(desk.sprite());
        canvas::pin(&mut rest, &self.placed);
        let is_parameter = matches!(hit.spot, Spot::Parameter(_));
        let (body, transform) =
            self.find(home, hit.block, |spot| if is_parameter { spot == hit.spot } else { spot == Spot::Body })?;
        let mut blocks = match (home, hit.spot, rest.find(hit.block).map(|block| &block.kind)) {
            (Home::Palette, ..) => vec![self.palette.block(hit.block)?.duplicate()],
            (_, Spot::Parameter(index), Some(Kind::Define(signature))) => {
                vec![signature.parts().get(index)?.reporter()?]
            }
            _ if modifiers.alt => {
                rest.clone().take(hit.block, modifiers.command).iter().map(Block::duplicate).collect()
            }
            _ => rest.take(hit.block, modifiers.command),
        };
        if modifiers.alt {
            rest.rename_if_defined(&mut blocks);
        }
        let layout = self.layouts.blocks(context, &blocks);
        // In the palette a long block has several lines.
        let first = layout.hits.first()?.rect;
        let grip = transform.inverse() * at - body.rect.min + first.min.to_vec2();
        let grip = if home == Home::Palette { grip.min(layout.bounds.max.to_vec2()) } else { grip };
        let resting = canvas::arrange(context, &mut self.layouts, &rest);
        Some(Drag::new(blocks, layout, grip, rest, resting))
    }

    /// Starts dragging blocks that come from outside the sprite.
    pub(super) fn take_in_hand(&mut self, context: &Context, desk: &Desk, mut blocks: Vec<Block>, grip: Vec2) {
        let mut rest = Sprite::clone(desk.sprite());
        canvas::pin(&mut rest, &self.placed);
        rest.rename_if_defined(&mut blocks);
        let (layout, resting) =
            (self.layouts.blocks(context, &blocks), canvas::arrange(context, &mut self.layouts, &rest));
        self.gesture = Gesture::Dragging(Box::new(Drag::new(blocks, layout, grip, rest, resting)));
    }

    fn release(&mut self, context: &Context, desk: &mut Desk, at: Pos2) {
        self.pointer_moved(context, desk, at);
        match std::mem::take(&mut self.gesture) {
            Gesture::Pressed { what: Pressed::Block(Home::Canvas, hit), modifiers, .. } if modifiers.shift => {
                self.toggle_chosen(hit.block)
            }
            Gesture::Boxing { from } => self.choose_within(egui::Rect::from_two_pos(from, at)),
            Gesture::Carrying { from } => {
                self.arrange(context, desk);
                self.put_chosen_down(desk, from);
            }
            Gesture::Pressed { what: Pressed::Block(home, hit), .. } => self.click(desk, home, hit),
            Gesture::Pressed { what: Pressed::Comment(index), .. } => {
                self.open(desk, Popup::Comment(Subject::Loose(index)))
            }
            Gesture::Dragging(drag) => self.put_down(desk, &drag, at),
            _ => {}
        }
    }

    pub(super) fn click(&mut self, desk: &mut Desk, home: Home, hit: Hit) {
        match (hit.spot, home) {
            (Spot::Slot(index, kind), _) => self.open(desk, Popup::slot(home, hit.block, index, kind)),
            (Spot::Comment, _) => self.open(desk, Popup::Comment(Subject::Block(hit.block))),
            (_, Home::Palette) => {
                let script =
                    self.palette.block(hit.block).map(|block| Script { position: None, blocks: vec![block.clone()] });
                script.into_iter().for_each(|script| desk.session.toggle_loose_script(desk.selection.target, script));
            }
            // A reporter shows its own value, even from inside a stack.
            (_, Home::Canvas) => {
                let Some(script) =
                    desk.sprite().scripts.iter().find(|script| script.find(hit.block).is_some()).cloned()
                else {
                    return;
                };
                match script.find(hit.block).filter(|block| block.shape().is_value() && block.id != script.id()) {
                    Some(reporter) => desk.session.toggle_loose_script(
                        desk.selection.target,
                        Script { position: None, blocks: vec![reporter.clone()] },
                    ),
                    None => desk.session.toggle_script(script.id()),
                }
                self.selected = Some(hit.block);
                desk.selection.inspected = Some(hit.block);
            }
        }
    }

    /// On the canvas the blocks land, on the palette they go, and on another sprite they are copied there.
    fn put_down(&mut self, desk: &mut Desk, drag: &Drag, at: Pos2) {
        if self.canvas.contains(at) {
            let sprite = drag.drop_at(self.transform().inverse() * at - drag.grip);
            desk.edit_sprite(Some(drag.blocks[0].id), |old| *old = sprite);
        } else if self.bin.contains(at) {
            desk.delete_blocks(&[&drag.blocks[0]], drag.rest.clone());
        } else if let Some(other) =
            self.surroundings.sprite_under_pointer.filter(|other| *other != desk.selection.target)
        {
            desk.copy_scripts_to(other, vec![Script { position: None, blocks: drag.blocks.clone() }.duplicate()]);
        }
    }
}
