//! The box that finds blocks by their words: in the palette, to insert one, or anywhere in the project.

use std::rc::Rc;

use egui::emath::TSTransform;
use egui::{Context, Key, Modifiers, Ui, vec2};
use pounce_blocks::{Block, Shape, text};
use pounce_ui::{self as ui, msg};

use super::interaction::{Finder, Match, Popup, Search};
use super::layout::Layout;
use super::popups::floating;
use super::searches::in_project;
use super::wording::spoken;
use super::{Code, paint, phrase};
use crate::desk::Desk;

const ROWS: usize = 8;
const ZOOM: f32 = 0.55;

/// `None` unless every word is there, in the screen's language or in English. Lower is better.
fn rank(block: &Block, words: &[&str]) -> Option<usize> {
    let rank = |label: String| {
        let label = label.to_lowercase();
        let misses = |word: &&str| {
            label.find(word).map(|_| usize::from(!label.split([' ', '(']).any(|whole| whole.starts_with(word))))
        };
        let misses = words.iter().map(misses).sum::<Option<usize>>()?;
        Some(1000 * misses + 200 * usize::from(!label.starts_with(&words.join(" "))) + label.chars().count().min(190))
    };
    let mut english = text::write_heading(block);
    english += if block.bodies.len() > 1 { " else" } else { "" };
    [spoken(block) + &" ".repeat(block.bodies.len()), english].into_iter().filter_map(rank).min()
}

impl Code {
    /// Inputs in the query fill the slots. Text with brackets may be whole blocks in the text form.
    fn in_palette(&self, desk: &Desk, typed: &str, query: &str) -> Vec<Match> {
        let (numbers, words): (Vec<_>, Vec<_>) =
            query.split_whitespace().partition(|word| word.parse::<f64>().is_ok_and(f64::is_finite));
        let [stack, reporter, boolean] =
            [Shape::Stack, Shape::Reporter, Shape::Boolean].map(|shape| self.fits_at_cursor(desk, shape));
        let awkwardness = |shape: Shape| match shape {
            Shape::Reporter => 2 * usize::from(!reporter),
            Shape::Boolean => 2 * usize::from(!boolean),
            Shape::Hat => usize::from(boolean),
            _ => usize::from(boolean || !stack),
        };
        let reader = phrase::Reader::new(desk, self.palette.all_blocks());
        let by_words = |block: &Block| {
            let (rank, mut block) = (rank(block, &words)? * usize::from(!words.is_empty()), block.duplicate());
            let kinds = block.label().1;
            let slots = block.slots.iter_mut().zip(kinds).filter(|(_, kind)| super::interaction::is_typed(*kind));
            slots.zip(&numbers).for_each(|((slot, _), number)| slot.text = number.to_string());
            Some((rank, block))
        };
        // A phrase comes after the labels that start with it. With free text, it comes after all that have its words.
        let by_phrase = |block: &Block| {
            let reading = reader.read(block, typed)?;
            Some((reading.untyped + if reading.has_free_text { 700 } else { 100 }, reading.block))
        };
        let best =
            |block: &Block| [by_words(block), by_phrase(block)].into_iter().flatten().min_by_key(|found| found.0);
        let mut blocks: Vec<_> = self.palette.all_blocks().filter_map(best).collect();
        blocks.sort_by_key(|(rank, block)| rank + 150 * awkwardness(block.shape()));
        let read = || text::read(typed, text::Scope::new(desk.project(), desk.selection.target)).ok();
        let whole =
            query.contains(['(', '[', '<', '（']).then(read).flatten().filter(|parsed| parsed.warnings.is_empty());
        let whole = whole.and_then(|parsed| parsed.scripts.into_iter().next()).map(|script| script.blocks);
        whole
            .into_iter()
            .chain(blocks.into_iter().map(|(_, block)| vec![block]))
            .map(|blocks| Match { blocks, place: None, note: None })
            .collect()
    }

    pub(super) fn show_finder(&mut self, context: &Context, desk: &mut Desk, mut finder: Finder) -> Option<Popup> {
        let pressed = |key: Key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (step, is_entered) =
            (isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp)), pressed(Key::Enter));
        let corner = self.canvas.right_top() + vec2(-372.0, 8.0);
        let (found, clicked) = floating(context, "finder", corner, |ui| {
            ui.set_width(350.0);
            let (id, hint) = (ui.scope_id().with("query"), finder.search.words()[0]);
            if !ui.memory(|memory| memory.has_focus(id)) {
                ui::put_caret_at_end(ui.ctx(), id, &finder.query);
            }
            ui.add(ui::text_box(&mut finder.query).id(id).hint_text(hint.text()).desired_width(f32::INFINITY));
            finder.chosen *= usize::from(finder.found.take_if(|(old, _)| *old != finder.query).is_none());
            let (_, found) = finder.found.get_or_insert_with(|| {
                let query = finder.query.to_lowercase();
                let words: Vec<&str> = query.split_whitespace().collect();
                (
                    finder.query.clone(),
                    if finder.search == Search::Palette {
                        self.in_palette(desk, &finder.query, &query)
                    } else {
                        in_project(desk, &finder.search, &query, |block| rank(block, &words).is_some())
                    }
                    .into(),
                )
            });
            let wheel = ui.input(|input| input.smooth_scroll_delta.y / -20.0).clamp(-1.0, 1.0).round() as isize;
            finder.chosen = finder.chosen.saturating_add_signed(step + wheel).min(found.len().saturating_sub(1));
            if found.is_empty() && !(finder.search == Search::Everywhere && finder.query.trim().is_empty()) {
                ui::note(ui, finder.search.words()[1]);
            }
            (found.clone(), self.list_matches(ui, desk, found, finder.chosen))
        });
        let Some(chosen) = clicked.or(is_entered.then_some(finder.chosen)).and_then(|index| found.get(index)) else {
            return Some(Popup::Finder(finder));
        };
        match chosen.place {
            Some((target, block)) => desk.go_to(target, block),
            None => self.insert(desk, chosen.blocks.clone()),
        }
        None
    }

    /// Returns the one that was clicked.
    fn list_matches(&self, ui: &mut Ui, desk: &Desk, found: &[Match], chosen: usize) -> Option<usize> {
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 2.0;
        let rows = if found.iter().any(|found| found.note.is_some()) { ROWS / 2 } else { ROWS };
        for (index, Match { blocks, place, note }) in
            found.iter().enumerate().skip((chosen + 1).saturating_sub(rows)).take(rows)
        {
            if let Some(note) = note {
                ui.add_space(4.0);
                ui.label(note);
            }
            if blocks.is_empty() {
                continue;
            }
            let layout: Rc<Layout> = self.layouts.blocks(ui.ctx(), blocks);
            let row = ui::clickable(
                ui,
                vec2(ui.available_width(), (layout.bounds.height() * ZOOM).clamp(26.0, 100.0) + 6.0),
                &spoken(&blocks[0]),
            );
            if index == chosen || row.hovered() {
                ui.painter().rect_filled(
                    row.rect,
                    8,
                    if index == chosen { ui::colors().chosen } else { ui::colors().accent_soft },
                );
                ui.ctx().accesskit_node_builder(row.id, |node| node.set_live(egui::accesskit::Live::Polite));
            }
            let owner = place.map(|(target, _)| desk.sprite_label(target));
            let name = ui.painter().text(
                row.rect.right_center() - vec2(6.0, 0.0),
                egui::Align2::RIGHT_CENTER,
                owner.unwrap_or_default(),
                ui::bold(12.0),
                ui::colors().faint_ink,
            );
            let transform =
                TSTransform::new(row.rect.min.to_vec2() + vec2(6.0, 4.0) - layout.bounds.min.to_vec2() * ZOOM, ZOOM);
            paint::paint(
                &ui.painter().with_clip_rect(row.rect.with_max_x(name.left() - 4.0)),
                &layout,
                transform,
                None,
            );
            clicked = clicked.or(row.clicked().then_some(index));
        }
        if found.len() > rows {
            ui::note(ui, msg::place_among(found.len(), chosen + 1));
        }
        clicked
    }
}
