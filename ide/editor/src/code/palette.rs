//! The category rail and the one continuous palette beside it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use egui::emath::TSTransform;
use egui::{Align2, Color32, Context, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use pounce_blocks::{Block, BlockId, Category, Monitor, NameKind, Op, Project, Shape, Shelf};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::canvas::USUAL_ZOOM;
use super::choices;
use super::layout::{Hit, Layout};
use super::paint::{self, Layouts};

pub enum Entry {
    Heading(Category),
    /// Whose the variables below are.
    Caption(ui::Message),
    Button(PaletteAction),
    /// A block, and the monitor that the box beside it shows.
    Block(Block, Rc<Layout>, Option<Monitor>),
}

/// What was asked for by a button or a tick box.
#[derive(Clone)]
pub enum PaletteAction {
    MakeName(NameKind),
    MakeBlock,
    /// Shows or hides the rest of a category.
    More(Category),
    ShowMonitor(Monitor),
}

pub struct Palette {
    /// Each with its distance from the top, in points.
    entries: Vec<(f32, Entry)>,
    /// The categories whose More is open, and the blocks of those whose is not.
    opened: HashSet<Category>,
    folded: Vec<Block>,
    /// The document's revision and the sprite that the entries were made for.
    built_for: Option<(u64, usize)>,
    /// The width that blocks are wrapped at, in canvas units.
    width: f32,
    /// What was typed into the palette's own slots.
    typed: HashMap<(Op, usize), String>,
    scroll: f32,
    /// The category that the scroll is gliding to.
    goal: Option<Category>,
    height: f32,
    pub rect: Rect,
}

/// A stage that shares blocks is offered what its callers can do.
fn is_offered(op: Op, is_stage: bool, shares: bool) -> bool {
    use Op::*;
    let needs_a_sprite = matches!(op.spec().category, Category::Motion | Category::Physics)
        || matches!(
            op,
            SayFor
                | Say
                | ThinkFor
                | Think
                | SwitchCostume
                | NextCostume
                | ChangeSize
                | SetSize
                | Show
                | Hide
                | GoToLayer
                | GoLayers
                | CostumeInfo
                | Size
                | WhenClicked
                | WhenCloned
                | DeleteClone
                | Touching
                | TouchingColor
                | ColorTouchingColor
                | DistanceTo
                | SetDragMode
                | WhenSpawned
                | Despawn
                | Stamp
                | PenDown
                | PenUp
                | Tween
                | Flash
                | SortByY
                | RepeatAcross
                | DespawnForGood
                | Attach
                | Detach
        );
    op.spec().shelf != Shelf::Hidden
        && if is_stage {
            !needs_a_sprite || (shares && op.spec().shape != Shape::Hat)
        } else {
            !matches!(op, WhenStageClicked | SwitchBackdropAndWait)
        }
}

/// A call of each custom block. One that has a `return` is offered for a slot, and also for a stack.
fn calls(project: &Project, target: usize) -> Vec<Block> {
    let (mut blocks, mut seen) = (Vec::new(), HashSet::new());
    for script in project.definitions(target) {
        if let Some(signature) = script.signature().filter(|signature| seen.insert(&signature.code)) {
            let shapes = script.returned_shape().into_iter().chain([Shape::Stack]);
            blocks.extend(shapes.map(|shape| Block::call(signature.code.clone(), shape)));
        }
    }
    blocks
}

/// Whose a variable or a list is.
fn scope(block: &Block, project: &Project, target: usize) -> Option<ui::Message> {
    let kind = [NameKind::Variable, NameKind::List].into_iter().find(|kind| block.op() == Some(kind.reporter()))?;
    let name = &block.slots[0].text;
    Some(match project.owner_of(target, kind, name) {
        1.. => msg::FOR_THIS_SPRITE_ONLY,
        0 if project.stage().declares(kind, name) => msg::FOR_ALL_SPRITES,
        0 => msg::FOR_ONE_SCRIPT,
    })
}

/// The monitor that a reporter can have.
fn monitor(block: &Block, project: &Project, target: usize) -> Option<Monitor> {
    use Op::*;
    let (op, name) = (block.op()?, block.slots.first().map_or("", |slot| &slot.text));
    let owner = match op {
        Variable => Some(project.owner_of(target, NameKind::Variable, name))
            .filter(|owner| project.targets[*owner].variables.contains_key(name))?,
        List => project.owner_of(target, NameKind::List, name),
        XPosition | YPosition | Direction | CostumeInfo | Size | Volume | Velocity | StateOf => target,
        BackdropInfo | Answer | Timer | Current | Tempo | TickNumber | NumberOf | LevelName | CameraValue => 0,
        _ => return None,
    };
    Some(Monitor::beside(&project.monitors, op, name, (owner > 0).then(|| project.targets[owner].name.as_str())))
}

impl Palette {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            opened: HashSet::new(),
            folded: Vec::new(),
            built_for: None,
            width: 0.0,
            typed: HashMap::new(),
            scroll: 0.0,
            goal: None,
            height: 1.0,
            rect: Rect::ZERO,
        }
    }

    /// Makes the next refresh lay everything out again.
    pub fn forget(&mut self) {
        self.built_for = None;
        self.entries.retain(|(_, entry)| matches!(entry, Entry::Heading(_)));
    }

    pub fn refresh(&mut self, context: &Context, layouts: &Layouts, project: &Project, key: (u64, usize)) {
        let width = (self.rect.width() - 24.0) / USUAL_ZOOM;
        if width > 0.0 && std::mem::replace(&mut self.width, width) != width {
            self.forget();
        }
        if self.built_for.replace(key) == Some(key) {
            return;
        }
        let (target, mut y, suggested) = (key.1, 0.0, choices::Suggestions::new(project, key.1));
        let anchor = self.headings().filter(|(y, _)| *y <= self.scroll + 1.0).last();
        let known: Vec<_> = self
            .entries
            .drain(..)
            .filter_map(
                |(_, entry)| if let Entry::Block(block, layout, _) = entry { Some((block, layout)) } else { None },
            )
            .collect();
        self.folded.clear();
        for category in Category::ALL {
            let (button, blocks) = self.contents(category, project, target, &suggested);
            if button.is_none() && blocks.is_empty() {
                continue;
            }
            self.entries.push((y, Entry::Heading(category)));
            y += 40.0;
            if let Some(button) = button {
                self.entries.push((y, Entry::Button(button)));
                y += 44.0;
            }
            // A lesson that names a block wants it seen.
            let is_more =
                |op: Op| op.spec().shelf == Shelf::More && !project.palette.iter().any(|name| name == op.spec().id);
            let (mut more, blocks): (Vec<_>, Vec<_>) =
                blocks.into_iter().partition(|block| block.op().is_some_and(is_more));
            let more_button = (!more.is_empty()).then_some(None);
            if !self.opened.contains(&category) {
                self.folded.append(&mut more);
            }
            let mut last_scope = None;
            for block in blocks.into_iter().map(Some).chain(more_button).chain(more.into_iter().map(Some)) {
                let Some(block) = block else {
                    self.entries.push((y, Entry::Button(PaletteAction::More(category))));
                    y += 38.0;
                    continue;
                };
                let scope = scope(&block, project, target);
                if let Some(caption) = scope
                    && scope != last_scope
                {
                    self.entries.push((y, Entry::Caption(caption)));
                    y += 22.0;
                }
                last_scope = scope;
                // A block that has not changed keeps its id, so one that is running or being typed in stays so.
                let (block, layout) = known
                    .iter()
                    .find(|(known, _)| *known == block)
                    .cloned()
                    .unwrap_or_else(|| (block.clone(), layouts.wrapped(context, &[block], self.width)));
                y += if block.shape() == Shape::Hat { 14.0 } else { 0.0 };
                let (height, monitor) = (layout.height * USUAL_ZOOM, monitor(&block, project, target));
                self.entries.push((y, Entry::Block(block, layout, monitor)));
                y += height + 12.0;
            }
            y += 6.0;
        }
        self.height = y;
        // What is in view stays there, though the categories above it have grown or shrunk.
        let shift = anchor.and_then(|(was, category)| Some(self.headings().find(|now| now.1 == category)?.0 - was));
        self.scroll_by(shift.unwrap_or(0.0));
    }

    fn contents(
        &self,
        category: Category,
        project: &Project,
        target: usize,
        suggested: &choices::Suggestions,
    ) -> (Option<PaletteAction>, Vec<Block>) {
        let fresh = |op: &Op| {
            let mut block = suggested.block(*op);
            for (index, slot) in block.slots.iter_mut().enumerate() {
                let is_gone = |text: &&String| {
                    op.spec().slots[index].kind.menu().is_some_and(|menu| suggested.is_gone(menu, text))
                };
                self.typed
                    .get(&(*op, index))
                    .filter(|text| !is_gone(text))
                    .into_iter()
                    .for_each(|text| slot.text.clone_from(text));
            }
            block
        };
        let shares = project.stage().scripts.iter().any(|script| script.is_shared());
        let built_in = Op::ALL
            .iter()
            .filter(|op| {
                op.spec().category == category
                    && is_offered(**op, target == 0, shares)
                    && project.offers(category, Some(**op))
            })
            .map(fresh);
        let kind = match category {
            _ if !project.offers(category, None) => return (None, built_in.collect()),
            Category::Variables => NameKind::Variable,
            Category::Lists => NameKind::List,
            Category::Custom => {
                return (Some(PaletteAction::MakeBlock), calls(project, target).into_iter().chain(built_in).collect());
            }
            _ => return (None, built_in.collect()),
        };
        let mut names = choices::names(project, target, kind.menu());
        names.sort_by_key(|name| (project.owner_of(target, kind, name), !project.stage().declares(kind, name)));
        let locals = project.targets[target].local_names();
        let locals =
            locals.iter().filter(|local| kind == NameKind::Variable && names.iter().all(|name| name != *local));
        let reporters: Vec<_> = names
            .iter()
            .map(String::as_str)
            .chain(locals.copied())
            .map(|name| Block::named(kind.reporter(), name))
            .collect();
        let has_names = !reporters.is_empty();
        let blocks = reporters.into_iter().chain(built_in.filter(|block| has_names || block.op() == Some(Op::Let)));
        (Some(PaletteAction::MakeName(kind)), blocks.collect())
    }

    fn corner(&self, y: f32) -> Pos2 {
        self.rect.min + vec2(12.0, (y - self.scroll).round())
    }

    /// A block that is still too wide once it is wrapped is made smaller.
    fn transform(&self, y: f32, layout: &Layout, has_box: bool) -> TSTransform {
        let corner = self.corner(y) + vec2(if has_box { 24.0 } else { 0.0 }, 0.0);
        let fitting = (self.rect.right() - 11.0 - corner.x) / layout.bounds.right();
        TSTransform::new(corner.to_vec2(), fitting.clamp(0.1, USUAL_ZOOM))
    }

    /// Each block, with what takes its layout to the screen.
    pub fn blocks(&self) -> impl Iterator<Item = (&Block, &Layout, TSTransform)> {
        self.entries.iter().filter_map(|(y, entry)| match entry {
            Entry::Block(block, layout, monitor) => {
                Some((block, &**layout, self.transform(*y, layout, monitor.is_some())))
            }
            _ => None,
        })
    }

    /// Every block that it has, in view or folded away.
    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks().map(|(block, ..)| block).chain(&self.folded)
    }

    pub fn toggle_more(&mut self, category: Category) {
        if !self.opened.remove(&category) {
            self.opened.insert(category);
        }
        self.built_for = None;
    }

    pub fn pick(&self, pointer: Pos2) -> Option<(&Block, Hit, TSTransform)> {
        self.blocks().find_map(|(block, layout, transform)| {
            layout.pick(transform.inverse() * pointer).map(|hit| (block, hit, transform))
        })
    }

    pub fn block(&self, id: BlockId) -> Option<&Block> {
        self.blocks().map(|(block, ..)| block).find(|block| block.id == id)
    }

    pub fn set_slot(&mut self, context: &Context, layouts: &Layouts, id: BlockId, slot: usize, text: &str) {
        for (_, entry) in &mut self.entries {
            if let Entry::Block(block, layout, _) = entry
                && block.id == id
            {
                block.slots[slot].text = text.to_owned();
                *layout = layouts.wrapped(context, std::slice::from_ref(block), self.width);
                self.typed.extend(block.op().map(|op| ((op, slot), text.to_owned())));
                self.built_for.take_if(|_| block.op().is_some());
            }
        }
    }

    pub fn scroll_by(&mut self, distance: f32) {
        let last = self.headings().last().map_or(0.0, |(y, _)| y).max(self.height - self.rect.height());
        self.scroll = (self.scroll + distance).min(last).max(0.0);
    }

    fn headings(&self) -> impl Iterator<Item = (f32, Category)> {
        self.entries
            .iter()
            .filter_map(|(y, entry)| if let Entry::Heading(category) = entry { Some((*y, *category)) } else { None })
    }

    /// Returns whether a category was chosen.
    pub fn show_rail(&mut self, ui: &mut Ui, rect: Rect) -> bool {
        let mut is_chosen = false;
        let headings: Vec<_> = self.headings().collect();
        let current =
            self.goal.or(headings.iter().rev().find(|(y, _)| *y <= self.scroll + 24.0).map(|heading| heading.1));
        let height = ((rect.height() - 8.0) / headings.len() as f32).clamp(13.0, 46.0);
        let mut rail = ui::column(ui, rect.shrink(4.0), "rail");
        rail.spacing_mut().item_spacing = Vec2::ZERO;
        for (_, category) in headings {
            let response = ui::clickable(&mut rail, vec2(rect.width() - 8.0, height), &ui::category_title(category));
            let (cell, color) = (response.rect, ui::category_color(Some(category)));
            if current == Some(category) || response.hovered() {
                rail.painter().rect_filled(
                    cell,
                    8,
                    color.gamma_multiply(if current == Some(category) { 0.2 } else { 0.09 }),
                );
            }
            let dot = (height - 18.0).clamp(0.0, 17.0);
            let top = cell.top() + (height - dot - 14.0) / 2.0;
            // The engine's categories are squares, so that they can be told from Scratch's at a glance.
            let (mark, rounding, words) = if dot < 4.0 {
                (cell.shrink2(vec2(0.0, 1.0)).with_max_x(cell.left() + 3.0), 2.0, cell.center() + vec2(2.5, 0.0))
            } else {
                let mark = Rect::from_center_size(pos2(cell.center().x, top + dot / 2.0 + 1.0), Vec2::splat(dot));
                (mark, if category.is_engine() { dot * 0.3 } else { dot }, pos2(cell.center().x, top + dot + 8.0))
            };
            rail.painter().rect_filled(mark, rounding, color);
            rail.painter().text(
                words,
                Align2::CENTER_CENTER,
                ui::category_title(category),
                ui::bold(10.5),
                ui::colors().ink,
            );
            if response.clicked() {
                self.goal = Some(category);
                is_chosen = true;
            }
        }
        is_chosen
    }

    /// `shown` are the monitors on the stage.
    pub fn show(&mut self, ui: &mut Ui, shown: &[Monitor], running: &[BlockId]) -> Option<PaletteAction> {
        let (rect, mut request) = (self.rect, None);
        if rect.width() < 1.0 {
            return None;
        }
        self.glide(ui);
        let mut ui = ui::column(ui, rect.shrink(2.0), "palette");
        for (y, entry) in
            self.entries.iter().filter(|(y, _)| (-140.0..rect.height() + 20.0).contains(&(y - self.scroll)))
        {
            let corner = self.corner(*y);
            match entry {
                Entry::Heading(category) => {
                    ui.painter().text(
                        corner + vec2(0.0, 22.0),
                        Align2::LEFT_CENTER,
                        ui::category_title(*category),
                        ui::bold(14.0),
                        ui::colors().ink,
                    );
                }
                Entry::Caption(caption) => {
                    ui.painter().text(corner, Align2::LEFT_TOP, caption.text(), ui::bold(11.5), ui::colors().faint_ink);
                }
                Entry::Button(wanted @ PaletteAction::More(category)) => {
                    let (icon, text) = if self.opened.contains(category) {
                        (Icon::Above, msg::FEWER_BLOCKS)
                    } else {
                        (Icon::Below, msg::MORE_BLOCKS)
                    };
                    let mut row =
                        ui::strip(&mut ui, Rect::from_min_size(corner, vec2(200.0, 28.0)), category.keyword(), false);
                    if ui::button(&mut row, Some(icon), text, Look::Bare(ui::ACCENT)).clicked() {
                        request = Some(wanted.clone());
                    }
                }
                Entry::Button(wanted) => {
                    let text = match wanted {
                        PaletteAction::MakeName(NameKind::Variable) => msg::MAKE_A_VARIABLE,
                        PaletteAction::MakeName(NameKind::List) => msg::MAKE_A_LIST,
                        _ => msg::MAKE_A_BLOCK,
                    };
                    let mut row =
                        ui::strip(&mut ui, Rect::from_min_size(corner, vec2(200.0, 32.0)), &text.text(), false);
                    request = request.or(ui::button(&mut row, Some(Icon::Plus), text, Look::Outline)
                        .clicked()
                        .then(|| wanted.clone()));
                }
                Entry::Block(block, layout, monitor) => {
                    let transform = self.transform(*y, layout, monitor.is_some());
                    let painter = ui.painter();
                    paint::outline(painter, layout, transform, Stroke::new(7.0, ui::rgb(0xffe45c)), |id| {
                        running.contains(&id)
                    });
                    paint::paint(painter, layout, transform, None);
                    super::wording::name_for_screen_reader(&ui, block, transform * layout.bounds);
                    request = request.or(monitor
                        .as_ref()
                        .and_then(|monitor| tick_box(&mut ui, corner + vec2(0.0, 5.0), block, monitor, shown)));
                }
            }
        }
        let bar = rect.height() * rect.height() / (self.height + rect.height());
        let top = rect.top() + 4.0 + self.scroll / self.height * (rect.height() - bar - 8.0);
        ui.painter().rect_filled(
            Rect::from_min_size(pos2(rect.right() - 8.0, top), vec2(5.0, bar)),
            3,
            ui::colors().faint_ink.gamma_multiply(0.35),
        );
        request
    }

    /// How far the palette scrolls for each point that its bar is dragged.
    pub fn bar_ratio(&self) -> f32 {
        (self.height + self.rect.height()) / self.rect.height()
    }

    fn glide(&mut self, ui: &Ui) {
        let wheel =
            if ui.rect_contains_pointer(self.rect) { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        self.goal.take_if(|_| wheel != 0.0);
        let left =
            self.headings().find(|(_, category)| Some(*category) == self.goal).map_or(0.0, |(y, _)| y - self.scroll);
        let step =
            if left.abs() < 2.0 { left } else { left * (ui.input(|input| input.stable_dt) * 24.0).clamp(0.3, 1.0) };
        self.scroll_by(step - wheel);
        if self.goal.take_if(|_| step == left).is_some() || self.goal.is_some() {
            ui.ctx().request_repaint();
        }
    }
}

fn tick_box(ui: &mut Ui, corner: Pos2, block: &Block, monitor: &Monitor, shown: &[Monitor]) -> Option<PaletteAction> {
    let is_on = shown.iter().any(|other| other.visible && other.is_same_value(monitor));
    let rect = Rect::from_min_size(corner, Vec2::splat(17.0));
    let response = ui::clickable(
        &mut ui::strip(ui, rect, &format!("{} {}", monitor.block, monitor.name), false),
        rect.size(),
        &msg::show_monitor(super::wording::spoken(block)),
    );
    ui.painter().rect(
        rect,
        5,
        if is_on { ui::ACCENT } else { ui::colors().card },
        Stroke::new(1.0, if is_on { ui::ACCENT } else { ui::colors().faint_ink }),
        StrokeKind::Inside,
    );
    if is_on {
        Icon::Check.paint(ui.painter(), rect.shrink(2.0), Color32::WHITE);
    }
    response
        .on_hover_text(msg::SHOW_ON_THE_STAGE.text())
        .clicked()
        .then(|| PaletteAction::ShowMonitor(Monitor { visible: !is_on, ..monitor.clone() }))
}
