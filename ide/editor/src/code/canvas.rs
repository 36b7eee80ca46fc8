//! The canvas of scripts: where each one lies, the view onto them, and how they are shown.

use std::rc::Rc;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Context, Mesh, Painter, Pos2, Rect, Stroke, Ui, Vec2, pos2, vec2};
use pounce_blocks::{BlockId, Script, Sprite};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::layout::{Hit, Layout, Spot};
use super::paint::{self, Layouts};

pub const USUAL_ZOOM: f32 = 0.675;
const MARGIN: f32 = 40.0;

pub enum Thing {
    Script(Arc<Script>),
    /// An index into the sprite's loose comments.
    Comment(usize),
}

pub struct Placed {
    pub thing: Thing,
    pub at: Vec2,
    pub layout: Rc<Layout>,
}

impl Placed {
    pub fn script(&self) -> Option<&Arc<Script>> {
        if let Thing::Script(script) = &self.thing { Some(script) } else { None }
    }

    pub fn bounds(&self) -> Rect {
        self.layout.bounds.translate(self.at)
    }
}

pub fn whole(at: Vec2) -> [i32; 2] {
    [at.x.round() as i32, at.y.round() as i32]
}

/// Lays out a sprite's canvas. Whatever has no position goes in a column below the rest.
pub fn arrange(context: &Context, layouts: &mut Layouts, sprite: &Sprite) -> Vec<Placed> {
    let comments = sprite.comments.iter().enumerate().map(|(index, comment)| {
        (Thing::Comment(index), comment.frame.map(|[x, y, ..]| [x, y]), layouts.comment(context, comment))
    });
    let mut things: Vec<_> = comments.collect();
    things.extend(
        sprite
            .scripts
            .iter()
            .map(|script| (Thing::Script(script.clone()), script.position, layouts.script(context, script))),
    );
    let bottoms =
        things.iter().filter_map(|(_, position, layout)| Some(position.as_ref()?[1] as f32 + layout.bounds.bottom()));
    let mut free_y = bottoms.fold(-10.0, f32::max);
    let mut place = |(thing, position, layout): (Thing, Option<[i32; 2]>, Rc<Layout>)| {
        let at = position.map(|[x, y]| vec2(x as f32, y as f32)).unwrap_or_else(|| {
            let at = vec2(MARGIN, (free_y + MARGIN - layout.bounds.top()).round());
            free_y = at.y + layout.bounds.bottom();
            at
        });
        Placed { thing, at, layout }
    };
    things.into_iter().map(&mut place).collect()
}

/// Gives everything the position at which it is shown, so that an edit moves nothing else.
pub fn pin(sprite: &mut Sprite, placed: &[Placed]) {
    for Placed { thing, at, .. } in placed {
        let [x, y] = whole(*at);
        match thing {
            Thing::Script(script) if script.position.is_none() => sprite.move_script(script.id(), [x, y]),
            Thing::Script(_) => {}
            Thing::Comment(index) => sprite
                .comments
                .get_mut(*index)
                .into_iter()
                .for_each(|comment| comment.frame = comment.frame.or(Some([x, y, 560, 120]))),
        }
    }
}

/// A block's first hit box that `wanted` picks, in canvas coordinates.
pub fn locate(placed: &[Placed], block: BlockId, wanted: impl Fn(Spot) -> bool + Copy) -> Option<Hit> {
    placed.iter().find_map(|placed| {
        placed.layout.find(block, wanted).map(|hit| Hit { rect: hit.rect.translate(placed.at), ..hit })
    })
}

#[derive(Clone, Copy)]
pub struct View {
    /// The canvas point at the top left.
    pub corner: Vec2,
    pub zoom: f32,
}

impl View {
    /// A view that starts at the topmost thing.
    pub fn onto(placed: &[Placed]) -> Self {
        let top =
            placed.iter().map(Placed::bounds).min_by(|a, b| (a.top() + a.left()).total_cmp(&(b.top() + b.left())));
        let corner = top.map_or(Vec2::ZERO, |top| top.min.to_vec2() - Vec2::splat(MARGIN));
        Self {
            corner: if Rect::from_min_size(Pos2::ZERO, vec2(160.0, 200.0)).contains(corner.to_pos2()) {
                Vec2::ZERO
            } else {
                corner
            },
            zoom: USUAL_ZOOM,
        }
    }

    /// Takes canvas coordinates to the screen's.
    pub fn transform(self, rect: Rect) -> TSTransform {
        TSTransform::new(rect.min.to_vec2() - self.corner * self.zoom, self.zoom)
    }

    /// Zooms while the canvas point at `about` stays there.
    pub fn zoom_by(&mut self, factor: f32, about: Pos2, rect: Rect) {
        let (fixed, zoom) = (self.transform(rect).inverse() * about, (self.zoom * factor).clamp(0.3, 3.0));
        *self = Self { corner: fixed.to_vec2() - (about - rect.min) / zoom, zoom };
    }

    /// Scrolls so that something on the canvas can be seen.
    pub fn reveal(&mut self, thing: Rect, rect: Rect) {
        if !rect.shrink(20.0).contains(self.transform(rect) * thing.min) {
            self.corner = thing.min.to_vec2() - vec2(80.0, rect.height() / 3.0) / self.zoom;
        }
    }

    /// The wheel, and the buttons in the corner.
    pub fn steer(&mut self, ui: &mut Ui, rect: Rect, placed: &[Placed]) {
        if let Some(pointer) = ui.ctx().pointer_hover_pos()
            && ui.rect_contains_pointer(rect)
        {
            let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            self.corner -= scroll / self.zoom;
            self.zoom_by(zoom, pointer, rect);
        }
        let mut buttons = ui::column(ui, buttons_rect(rect), "zoom");
        for (icon, name, factor) in [(Icon::Plus, msg::ZOOM_IN, 1.25), (Icon::Minus, msg::ZOOM_OUT, 0.8)] {
            if ui::icon_button(&mut buttons, icon, name, Look::Outline).clicked() {
                self.zoom_by(factor, rect.center(), rect);
            }
        }
        if ui::icon_button(&mut buttons, Icon::Target, msg::BACK_TO_THE_START, Look::Outline).clicked() {
            *self = Self::onto(placed);
        }
    }
}

pub fn buttons_rect(canvas: Rect) -> Rect {
    Rect::from_min_max(canvas.max - vec2(46.0, 122.0), canvas.max - vec2(14.0, 14.0))
}

pub fn paint_dots(painter: &Painter, rect: Rect, transform: TSTransform) {
    let step = 40.0 * transform.scaling * if transform.scaling < 0.5 { 2.0 } else { 1.0 };
    let first = rect.min
        + vec2(
            (transform.translation.x - rect.left()).rem_euclid(step),
            (transform.translation.y - rect.top()).rem_euclid(step),
        );
    let mut mesh = Mesh::default();
    for (column, row) in (0..=(rect.width() / step) as u32)
        .flat_map(|column| (0..=(rect.height() / step) as u32).map(move |row| (column, row)))
    {
        mesh.add_colored_rect(
            Rect::from_min_size((first + vec2(column as f32, row as f32) * step).round(), Vec2::splat(2.0)),
            ui::colors().line,
        );
    }
    painter.add(mesh);
}

/// Thin bars that show how much lies beyond the view.
pub fn paint_extent(painter: &Painter, rect: Rect, transform: TSTransform, placed: &[Placed]) {
    let all = placed.iter().fold(rect, |all, placed| all.union(transform * placed.bounds()));
    let along = |point: Pos2| rect.min + (point - all.min) / all.size() * rect.size();
    let (from, to) = (along(rect.min), along(rect.max));
    let bars = [
        (
            all.width() > rect.width(),
            pos2(from.x + 6.0, rect.bottom() - 8.0),
            pos2(to.x.max(from.x + 30.0) - 6.0, rect.bottom() - 3.0),
        ),
        (
            all.height() > rect.height(),
            pos2(rect.right() - 8.0, from.y + 6.0),
            pos2(rect.right() - 3.0, to.y.max(from.y + 30.0) - 6.0),
        ),
    ];
    for (_, min, max) in bars.into_iter().filter(|bar| bar.0) {
        painter.rect_filled(Rect { min, max }, 3, ui::colors().faint_ink.gamma_multiply(0.35));
    }
}

pub fn paint_things(
    painter: &Painter,
    placed: &[Placed],
    transform: TSTransform,
    running: &[BlockId],
    ghost: Option<BlockId>,
    selected: Option<BlockId>,
) {
    for placed in placed {
        let transform = transform * TSTransform::from_translation(placed.at);
        if placed.script().is_some_and(|script| running.contains(&script.id())) {
            paint::outline(painter, &placed.layout, transform, Stroke::new(7.0, ui::rgb(0xffe45c)), |_| true);
        }
        paint::paint(painter, &placed.layout, transform, ghost);
        if selected.is_some() {
            paint::outline(painter, &placed.layout, transform, Stroke::new(2.0, ui::colors().ink), |block| {
                Some(block) == selected
            });
        }
    }
}
