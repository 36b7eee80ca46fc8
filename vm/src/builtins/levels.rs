//! Starting levels, markers and tiles.

use pounce_blocks::BlockId;
use pounce_engine::{Level, Solidity, Tile, Vec2};

use crate::load::PLAIN_TILE;
use crate::schedule::Task;
use crate::value::Value;
use crate::{RunProblem, Vm};

const LIST_TILE_SIZE: f64 = 40.0;

impl Vm {
    fn start_level(&mut self, level: Level, course: Option<usize>) {
        let Some(depth) = self.deeper() else { return };
        let address = self.thread().address as usize;
        let populate = self.lay_level(level, course, depth, (self.actor().kind(), self.program.origins[address - 1]));
        self.at_once(populate);
    }

    /// Returns the task that spawns its actors. Warnings go on the `block`.
    fn lay_level(&mut self, level: Level, course: Option<usize>, depth: u32, block: (usize, BlockId)) -> Task {
        let already_gone = self.world.removed().len();
        self.world.start_level(level);
        for &actor in &self.world.removed()[already_gone..] {
            self.schedule.kill_where(actor, |_, _| true);
        }
        (self.course, self.schedule.redraw) = (course, true);
        self.schedule.burnt += 100 + self.world.copies() as i64;
        Task::Populate { start: self.world.level_starts(), next: 0, depth, block }
    }

    /// Presses the flag. At the end of the first tick the player is put in a cell, counted from the top left.
    pub fn play_from(&mut self, level: usize, column: usize, row: usize) {
        self.green_flag();
        let rows = self.project.levels.get(level).map_or(0, |level| level.size().1);
        self.detour = self
            .courses
            .get(level)
            .map(|course| (level, course.level.cell(column, rows.saturating_sub(row + 1)).center(), None));
    }

    pub(crate) fn begin_detour(&mut self) -> Option<Task> {
        let (course, ..) = self.detour.filter(|(course, ..)| self.course != Some(*course))?;
        Some(self.lay_level(self.courses.get(course)?.level.clone(), Some(course), 1, (0, BlockId::fresh())))
    }

    /// The player is whom the camera follows, or who went to a marker, or else the first sprite that slides.
    pub(crate) fn end_detour(&mut self) {
        let Some((_, point, marked)) = self.detour.take() else { return };
        let world = &self.world;
        let slider = world
            .kinds
            .iter()
            .zip(&self.program.sprites)
            .filter(|(_, sprite)| sprite.slides)
            .find_map(|(kind, _)| world.members(kind.set()).next());
        let players = [world.camera.target, marked, slider, world.kinds.get(1).map(|kind| kind.original())];
        if let Some(player) =
            players.into_iter().flatten().find(|actor| world.get(*actor).is_some_and(|actor| actor.is_present()))
        {
            self.world.place(player, point);
        }
    }

    /// A name first, and otherwise a position from 1.
    pub(super) fn start_level_named(&mut self, wanted: Value) {
        let (name, position) = (self.name(wanted), (self.number(wanted) as usize).wrapping_sub(1));
        match self
            .courses
            .iter()
            .position(|course| course.level.name == name)
            .or((position < self.courses.len()).then_some(position))
        {
            Some(course) => self.start_level(self.courses[course].level.clone(), Some(course)),
            None => self.warn(|_| RunProblem::NoSuchLevel { name: name.to_string() }),
        }
    }

    pub(super) fn start_next_level(&mut self) {
        let next = self.course.map_or(0, |course| course + 1);
        match self.courses.get(next) {
            Some(course) => self.start_level(course.level.clone(), Some(next)),
            None => self.warn(|_| RunProblem::NoNextLevel),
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
            };
            let tile = *tiles.entry(number.to_bits()).or_insert_with(|| level.add_tile(tile()));
            level.set_cell(index % columns, rows - 1 - index / columns, tile);
        }
        self.schedule.burnt += items.len() as i64;
        self.start_level(level, None);
    }

    pub(super) fn go_to_marker(&mut self, marker: Value) {
        let name = self.name(marker);
        self.detour.iter_mut().for_each(|(.., marked)| *marked = Some(self.me));
        match self.world.level().map(|level| level.marker(&name)) {
            Some(Some(position)) => self.teleport(position),
            Some(None) => self.warn(|_| RunProblem::NoSuchMarker { name: name.to_string() }),
            None => self.warn(|_| RunProblem::MarkerWithoutLevel { name: name.to_string() }),
        }
    }

    /// With no level, the edges are the starting view's.
    pub(super) fn level_edge(&mut self, edge: Value) -> f64 {
        let bounds =
            self.world.level().map_or(pounce_engine::Rect::around(Vec2::ZERO, self.world.rules.stage), Level::bounds);
        match &*self.name(edge) {
            "left" => bounds.min.x,
            "right" => bounds.max.x,
            "top" => bounds.max.y,
            _ => bounds.min.y,
        }
    }

    /// The tile may come from the legend of any level.
    pub(super) fn set_tile(&mut self, point: Vec2, tile: Value) {
        let name = self.name(tile);
        let Some((level, (column, row))) =
            self.world.level_mut().and_then(|level| level.locate(point).map(|cell| (level, cell)))
        else {
            return;
        };
        let own = level.tiles().iter().position(|tile| tile.name == name).map(|index| index as u16 + 1);
        let elsewhere =
            || self.courses.iter().flat_map(|course| course.level.tiles()).find(|tile| tile.name == name).cloned();
        let numbered = || {
            name.parse::<f64>().ok().map(|_| Tile {
                name: name.clone(),
                solidity: Solidity::Solid,
                color: Some(PLAIN_TILE),
                costume: None,
            })
        };
        let empty = matches!(&*name, "empty" | "0").then_some(0);
        match own.or(empty).or_else(|| elsewhere().or_else(numbered).map(|tile| level.add_tile(tile))) {
            Some(tile) => level.set_cell(column, row, tile),
            None => self.warn(|_| RunProblem::NoSuchTile { name: name.to_string() }),
        }
        self.schedule.redraw = true;
    }
}
