//! Starting levels, markers and tiles.

use pounce_blocks::BlockId;
use pounce_engine::{ActorKey, Level, Solidity, Tile, Vec2};

use super::MenuInput;
use crate::choice::{Edge, FixedTile};
use crate::load::PLAIN_TILE;
use crate::schedule::Task;
use crate::value::Value;
use crate::{RunProblem, Vm};

const LIST_TILE_SIZE: f64 = 40.0;

impl Vm {
    /// A `traveller` comes along. Returns false if the level was not started.
    pub(super) fn start_level(&mut self, level: Level, course: Option<usize>, traveller: Option<ActorKey>) -> bool {
        let Some(depth) = self.deeper() else { return false };
        let block = (self.actor().kind(), self.running_block());
        self.game.traveller = traveller;
        let populate = self.lay_level(level, course, depth, block);
        self.at_once(populate);
        true
    }

    /// Returns the task that spawns its actors. Warnings go on the `block`.
    fn lay_level(&mut self, level: Level, course: Option<usize>, depth: u32, block: (usize, BlockId)) -> Task {
        let already_gone = self.world.removed().len();
        self.world.start_level(level, self.game.traveller);
        for &actor in &self.world.removed()[already_gone..] {
            self.schedule.kill_where(actor, |_, _| true);
        }
        self.game.course = course;
        self.schedule.redraw = true;
        self.schedule.burnt += 100 + self.world.copies() as i64;
        Task::Populate { start: self.world.level_starts(), next: 0, depth, block }
    }

    /// Presses the flag. At the end of the first tick the player is put in a cell, counted from the top left.
    pub fn play_from(&mut self, level: usize, column: usize, row: usize) {
        self.green_flag();
        let Some(course) = self.loaded.courses.get(level) else { return };
        let rows = self.project.levels[level].size().1;
        let point = course.level.cell(column, rows.saturating_sub(row + 1)).center();
        self.schedule.closing_tasks = vec![Task::PlacePlayer(point), Task::EnterLevel(level)];
    }

    /// Starts one of the project's levels, unless it is being played.
    pub(crate) fn enter_level(&mut self, course: usize) -> Option<Task> {
        if self.game.course == Some(course) {
            return None;
        }
        self.game.traveller = None;
        Some(self.lay_level(self.loaded.courses.get(course)?.level.clone(), Some(course), 1, (0, BlockId::fresh())))
    }

    /// The player is whom the camera follows, or who went to a marker, or else the first sprite that slides.
    pub(crate) fn place_player(&mut self, point: Vec2) {
        let world = &self.world;
        let slider = world
            .kinds
            .iter()
            .zip(&self.program.sprites)
            .filter(|(_, sprite)| sprite.slides)
            .find_map(|(kind, _)| world.members(kind.set()).next());
        let players =
            [world.camera.target, self.game.last_at_marker, slider, world.kinds.get(1).map(|kind| kind.original())];
        if let Some(player) =
            players.into_iter().flatten().find(|actor| world.get(*actor).is_some_and(|actor| actor.is_present()))
        {
            self.world.place(player, point);
        }
    }

    /// A name first, and otherwise a position from 1.
    fn course_named(&mut self, wanted: Value) -> Option<usize> {
        let (name, position) = (self.name(wanted), (self.number(wanted) as usize).wrapping_sub(1));
        let named = self.loaded.courses.iter().position(|course| course.level.name == name);
        let course = named.or((position < self.loaded.courses.len()).then_some(position));
        if course.is_none() {
            self.warn(|_| RunProblem::NoSuchLevel { name: name.to_string() });
        }
        course
    }

    pub(super) fn start_course(&mut self, course: usize, traveller: Option<ActorKey>) -> bool {
        self.start_level(self.loaded.courses[course].level.clone(), Some(course), traveller)
    }

    pub(super) fn start_level_named(&mut self, wanted: Value) {
        if let Some(course) = self.course_named(wanted) {
            self.start_course(course, None);
        }
    }

    /// The caller is on the marker for the level's own scripts, and again after them.
    pub(super) fn start_level_at(&mut self, wanted: Value, marker: Value) {
        let actor = self.me;
        if self.course_named(wanted).is_some_and(|course| self.start_course(course, Some(actor)))
            && self.go_to_marker(marker)
        {
            self.world.lead(actor);
            self.at_once(Task::Arrive { actor, at: self.here(), start: self.world.level_starts() });
        }
    }

    pub(super) fn start_next_level(&mut self) {
        let next = self.game.course.map_or(0, |course| course + 1);
        if next < self.loaded.courses.len() {
            self.start_course(next, None);
        } else {
            self.warn(|_| RunProblem::NoNextLevel);
        }
    }

    pub(super) fn start_level_from_list(&mut self, list: Value, columns: Value) {
        let (name, columns) = (self.name(list), self.number(columns) as usize);
        let Some(items) = self.program.list(self.actor().kind(), &name).map(|list| &self.memory.lists[list]) else {
            return;
        };
        if !(1..=crate::lists::MAX_ITEMS).contains(&columns) {
            return self.warn(|_| RunProblem::BadColumns);
        }
        let rows = items.len().div_ceil(columns);
        let mut level = Level::new(&name, self.world.rules.stage, LIST_TILE_SIZE, columns, rows);
        let mut tiles = rustc_hash::FxHashMap::default();
        for (index, number) in
            items.iter().map(|item| self.number(*item)).enumerate().filter(|(_, number)| *number != 0.0)
        {
            let tile = || Tile {
                name: pounce_blocks::number_to_text(number).into(),
                solidity: Solidity::Solid,
                color: Some(PLAIN_TILE),
                costume: None,
                sheet: None,
            };
            let tile = *tiles.entry(number.to_bits()).or_insert_with(|| level.add_tile(tile()));
            level.set_cell(index % columns, rows - 1 - index / columns, tile);
        }
        self.schedule.burnt += items.len() as i64;
        self.start_level(level, None, None);
    }

    /// Returns whether there is one.
    pub(super) fn go_to_marker(&mut self, marker: Value) -> bool {
        let name = self.name(marker);
        self.game.last_at_marker = Some(self.me);
        let found = self.world.level().map(|level| level.marker(&name));
        match found {
            Some(Some(position)) => self.teleport(position),
            Some(None) => self.warn(|_| RunProblem::NoSuchMarker { name: name.to_string() }),
            None => self.warn(|_| RunProblem::MarkerWithoutLevel { name: name.to_string() }),
        }
        found.flatten().is_some()
    }

    /// With no level, the edges are the starting view's.
    pub(super) fn level_edge(&mut self, edge: MenuInput) -> f64 {
        let bounds =
            self.world.level().map_or(pounce_engine::Rect::around(Vec2::ZERO, self.world.rules.stage), Level::bounds);
        match self.choice(edge).unwrap_or(Edge::Bottom) {
            Edge::Left => bounds.min.x,
            Edge::Right => bounds.max.x,
            Edge::Top => bounds.max.y,
            Edge::Bottom => bounds.min.y,
        }
    }

    pub(super) fn tile_at(&mut self, point: Vec2) -> Value {
        self.memory.heap.text(self.world.tile_at(point).map_or("empty", |tile| &tile.name))
    }

    /// The tile may come from the legend of any level.
    pub(super) fn set_tile(&mut self, point: Vec2, tile: MenuInput) {
        let name = self.name(tile.value);
        let empty = self.choice(tile).map(|FixedTile::Empty| 0);
        let Some((level, (column, row))) =
            self.world.level_mut().and_then(|level| level.locate(point).map(|cell| (level, cell)))
        else {
            return;
        };
        let own = level.tiles().iter().position(|tile| tile.name == name).map(|index| index as u16 + 1);
        let elsewhere = || {
            self.loaded.courses.iter().flat_map(|course| course.level.tiles()).find(|tile| tile.name == name).cloned()
        };
        let numbered = || {
            name.parse::<f64>().ok().map(|_| Tile {
                name: name.clone(),
                solidity: Solidity::Solid,
                color: Some(PLAIN_TILE),
                costume: None,
                sheet: None,
            })
        };
        match own.or(empty).or_else(|| elsewhere().or_else(numbered).map(|tile| level.add_tile(tile))) {
            Some(tile) => level.set_cell(column, row, tile),
            None => self.warn(|_| RunProblem::NoSuchTile { name: name.to_string() }),
        }
        self.schedule.redraw = true;
    }
}
