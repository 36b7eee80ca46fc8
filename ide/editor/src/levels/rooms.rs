//! How the levels join, as one map. A painted sprite leads to a level if one of its values is that level's name, or if
//! its scripts start that level. If a marker there has the name of another value, or of the first level, the two places are laid side by side.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use pounce_blocks::{Legend, Level, Menu, Op, Project, TileKind};
use pounce_ui::{self as ui, msg};

use crate::desk::Desk;

/// The space between rooms, in cells.
const GAP: f32 = 4.0;
/// A room is drawn with no more than this many cells along a side.
const FINEST: usize = 120;

/// Places are in cells from their rooms' top left corners.
struct Door {
    from: usize,
    at: Vec2,
    /// `None` if it names a level that the project lacks.
    to: Option<usize>,
    arrival: Option<Vec2>,
}

#[derive(Default)]
pub struct Rooms {
    /// What the rest was worked out from.
    levels: Vec<Arc<Level>>,
    places: Vec<Rect>,
    /// The solid parts of each room.
    walls: Vec<Vec<Rect>>,
    doors: Vec<Door>,
}

fn size(level: &Level) -> Vec2 {
    vec2(level.size().0 as f32, level.size().1 as f32).max(Vec2::splat(1.0))
}

/// The first cell of each entry that is painted.
fn painted(level: &Level) -> Vec<(&Legend, Vec2)> {
    let (mut seen, height) = (HashSet::new(), size(level).y);
    let cells = level.grids().flat_map(|grid| level.cells(grid)).filter(|(.., entry)| seen.insert(*entry));
    cells
        .map(|(column, row, entry)| (&level.legend[entry], vec2(column as f32 + 0.5, height - row as f32 - 0.5)))
        .collect()
}

fn doors(project: &Project) -> Vec<Door> {
    let named: HashMap<&str, usize> =
        project.levels.iter().enumerate().map(|(index, level)| (&*level.name, index)).collect();
    let all: Vec<_> = project.levels.iter().map(|level| painted(level)).collect();
    let values = |entry: &Legend| {
        entry.variables.iter().map(|(name, value)| (name.clone(), value.to_string())).collect::<Vec<_>>()
    };
    // A variable that names a level in one place is taken to be meant as one wherever that sprite is painted.
    let mut destinations = HashSet::new();
    for (entry, _) in all.iter().flatten() {
        let naming = values(entry).into_iter().filter(|(_, value)| named.contains_key(&**value));
        destinations.extend(naming.map(|(name, _)| (&entry.spawn, name)));
    }
    let mut doors = Vec::new();
    for (from, (entry, at)) in
        all.iter().enumerate().flat_map(|(from, entries)| entries.iter().map(move |found| (from, found)))
    {
        let Some(sprite) = entry.spawn.as_ref().and_then(|name| project.sprite_named(name)) else { continue };
        let (leading, mut others): (Vec<_>, Vec<_>) =
            values(entry).into_iter().partition(|(name, _)| destinations.contains(&(&entry.spawn, name.clone())));
        let mut ends: Vec<Option<usize>> = leading.iter().map(|(_, value)| named.get(&**value).copied()).collect();
        project.targets[sprite].walk_menus(&mut |_, menu, name| match menu {
            Menu::Level => ends.push(named.get(name).copied()),
            Menu::Marker => others.push((String::new(), name.to_owned())),
            _ => {}
        });
        project.targets[sprite].walk(&mut |block| {
            ends.extend((block.op() == Some(Op::StartNextLevel) && from + 1 < all.len()).then_some(Some(from + 1)));
        });
        for to in ends.into_iter().filter(|to| *to != Some(from)) {
            let mut names = others.iter().map(|(_, value)| value).chain([&project.levels[from].name]);
            let arrival = to
                .and_then(|to| {
                    names.find_map(|name| all[to].iter().find(|(entry, _)| entry.marker.as_ref() == Some(name)))
                })
                .map(|(_, at)| *at);
            doors.push(Door { from, at: *at, to, arrival });
        }
    }
    doors
}

fn walls(level: &Level) -> Vec<Rect> {
    let step = level.size().0.max(level.size().1).div_ceil(FINEST).max(1);
    let is_wall = |symbol: &char| {
        level
            .legend
            .get(symbol)
            .is_some_and(|entry| entry.tile_name().is_some() && entry.kind != Some(TileKind::Passable))
    };
    let mut walls = Vec::new();
    for (row, line) in level.rows.lines().enumerate().step_by(step) {
        let (cells, mut left): (Vec<bool>, usize) =
            (line.chars().step_by(step).map(|symbol| is_wall(&symbol)).collect(), 0);
        for run in cells.chunk_by(|a, b| a == b) {
            let size = vec2((run.len() * step) as f32, step as f32);
            walls.extend(run[0].then(|| Rect::from_min_size(pos2(left as f32, row as f32), size)));
            left += run.len() * step;
        }
    }
    walls
}

/// Beyond the side of a room that its door is nearest to, and clear of the rooms so far.
fn beside(room: Rect, door: &Door, size: Vec2, taken: &[Option<Rect>]) -> Rect {
    let door_at = room.min + door.at;
    let sides = [
        (door.at.x, Vec2::LEFT),
        (room.right() - door_at.x, Vec2::RIGHT),
        (door.at.y, Vec2::UP),
        (room.bottom() - door_at.y, Vec2::DOWN),
    ];
    let way = sides.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::RIGHT, |side| side.1);
    let mut place = Rect::from_min_size(door_at - door.arrival.unwrap_or(size / 2.0), size);
    while let Some(other) = taken.iter().flatten().find(|other| other.expand(GAP - 0.5).intersects(place)) {
        let reach = |rect: Rect, way: Vec2| rect.min.to_vec2().dot(way).max(rect.max.to_vec2().dot(way));
        place = place.translate(way * (reach(*other, way) + reach(place, -way) + GAP));
    }
    place
}

impl Rooms {
    pub fn forget(&mut self) {
        self.levels.clear();
    }

    fn work_out(&mut self, project: &Project) {
        self.levels.clone_from(&project.levels);
        self.doors = doors(project);
        self.walls = self.levels.iter().map(|level| walls(level)).collect();
        let mut places: Vec<Option<Rect>> = vec![None; self.levels.len()];
        while let Some(first) = places.iter().position(Option::is_none) {
            let bottom = places.iter().flatten().map(|place| place.bottom() + 2.0 * GAP).fold(0.0, f32::max);
            places[first] = Some(Rect::from_min_size(pos2(0.0, bottom), size(&self.levels[first])));
            let mut waiting = VecDeque::from([first]);
            while let Some(from) = waiting.pop_front() {
                for door in self.doors.iter().filter(|door| door.from == from) {
                    if let (Some(to), Some(room)) = (door.to.filter(|to| places[*to].is_none()), places[from]) {
                        places[to] = Some(beside(room, door, size(&self.levels[to]), &places));
                        waiting.push_back(to);
                    }
                }
            }
        }
        self.places = places.into_iter().flatten().collect();
    }

    /// Returns the room that was clicked.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, desk: &Desk) -> Option<usize> {
        let levels = &desk.project().levels;
        if self.levels.len() != levels.len() || self.levels.iter().zip(levels).any(|(a, b)| !Arc::ptr_eq(a, b)) {
            self.work_out(desk.project());
        }
        let (painter, mut clicked) = (ui.painter().with_clip_rect(room), None);
        painter.rect_filled(room, 10, ui::colors().background);
        let hint =
            painter.layout(msg::ROOMS_HINT.text(), ui::regular(12.0), ui::colors().faint_ink, room.width() - 24.0);
        let inner = room.shrink(16.0).with_min_y(room.top() + hint.size().y + 28.0);
        painter.galley(room.min + Vec2::splat(12.0), hint, ui::colors().faint_ink);
        let whole = self.places.iter().copied().reduce(Rect::union)?;
        let scale = (inner.size() / whole.size()).min_elem().clamp(0.001, 10.0);
        let to_screen = TSTransform::new(inner.center().to_vec2() - whole.center().to_vec2() * scale, scale);
        for (index, place) in self.places.iter().enumerate() {
            let (rect, name) = (to_screen * *place, ui::own(&levels[index].name));
            let response = ui::clickable(&mut ui::strip(ui, rect, &format!("room {index}"), false), rect.size(), &name);
            painter.rect_filled(rect, 0, Color32::WHITE);
            for wall in &self.walls[index] {
                painter.rect_filled(
                    (to_screen * wall.translate(place.min.to_vec2())).intersect(rect),
                    0,
                    ui::rgb(0xa9b1c6),
                );
            }
            let is_marked = index == desk.selection.level || response.hovered();
            painter.rect_stroke(
                rect,
                2,
                Stroke::new(
                    if is_marked { 2.5 } else { 1.0 },
                    if is_marked { ui::ACCENT } else { ui::colors().faint_ink },
                ),
                StrokeKind::Outside,
            );
            let label = painter.layout_no_wrap(name, ui::bold(11.0), ui::colors().ink);
            let note = Align2::CENTER_CENTER.anchor_size(rect.center(), label.size());
            painter.rect_filled(note.expand(2.0), 4, ui::colors().card.gamma_multiply(0.85));
            painter.galley(note.min, label, ui::colors().ink);
            clicked = clicked.or(response.clicked().then_some(index));
        }
        for door in &self.doors {
            let from: Pos2 = to_screen * (self.places[door.from].min + door.at);
            if let Some(place) = door.to.map(|to| self.places[to]) {
                let to = to_screen * door.arrival.map_or(place.center(), |arrival| place.min + arrival);
                painter.line_segment([from, to], Stroke::new(2.0, ui::GO));
            }
            painter.circle_filled(from, 3.5, if door.to.is_some() { ui::GO } else { ui::DANGER });
        }
        clicked
    }
}
