//! Turns the document's costumes, sounds and levels into the engine's.

use std::rc::Rc;
use std::sync::Arc;

use pounce_blocks::{Asset, Legend, Project, RotationStyle, Sprite, TileKind, parse_color};
use pounce_engine::{
    self as engine, ActorKey, Art, Costume, Layer, Level, MediaProblem, Rules, Sheet, Solidity, Sound, Tile, Vec2,
    World,
};
use rustc_hash::FxHashMap;

use crate::problem::{RunProblem, Warning};

/// The color of a solid tile that has none of its own.
pub const PLAIN_TILE: [u8; 3] = [0x7d, 0x86, 0x99];

/// Pictures that have been read, by the address of their bytes, which the entry keeps alive.
#[derive(Clone, Default)]
pub struct Assets {
    art: FxHashMap<(*const u8, bool), Held>,
}

type Held = (Arc<[u8]>, Rc<Art>);

/// A level, and the actors that it starts with.
pub struct Course {
    pub level: Level,
    pub spawns: Vec<Spawn>,
}

#[derive(Clone, Copy)]
pub struct Spawn {
    pub sprite: usize,
    pub position: Vec2,
    /// Its index in the legend.
    pub entry: usize,
    /// The column, and the row from the bottom.
    pub cell: [u32; 2],
}

pub fn rules(project: &Project) -> Rules {
    let settings = project.settings;
    Rules {
        stage: Vec2::new(settings.width.into(), settings.height.into()),
        fence: settings.fence,
        actor_limit: settings.actor_limit as usize,
    }
}

pub fn solidity_of(kind: TileKind) -> Solidity {
    match kind {
        TileKind::Solid => Solidity::Solid,
        TileKind::OneWay => Solidity::OneWay,
        TileKind::Passable => Solidity::Passable,
        TileKind::SlopeUp => Solidity::SlopeUp,
        TileKind::SlopeDown => Solidity::SlopeDown,
    }
}

/// A missing file has no bytes, and whoever opened the project has said so already.
fn complain(warnings: &mut Vec<Warning>, asset: &Asset, cause: MediaProblem) {
    if !asset.bytes.is_empty() {
        warn_once(warnings, RunProblem::MediaPlaceholder { file: asset.file.clone(), cause });
    }
}

fn warn_once(warnings: &mut Vec<Warning>, problem: RunProblem) {
    if warnings.iter().all(|warning| warning.problem != problem) {
        warnings.push(Warning { place: None, problem });
    }
}

impl Assets {
    /// A picture with a centre of its own can be `fitted` to its drawing without moving.
    fn art(&mut self, asset: &Asset, fitted: bool, warnings: &mut Vec<Warning>) -> Rc<Art> {
        let read = if fitted { Art::fitted } else { Art::new };
        let (_, art) = self
            .art
            .entry((asset.bytes.as_ptr(), fitted))
            .or_insert_with(|| (asset.bytes.clone(), Rc::new(read(&asset.bytes).checked())));
        art.problem().into_iter().for_each(|problem| complain(warnings, asset, problem));
        if let Some(problem) = art.text_problem() {
            warn_once(warnings, RunProblem::MediaGarbled { file: asset.file.clone(), cause: problem });
        }
        art.clone()
    }

    /// Forgets the pictures that nothing uses any more.
    pub fn trim(&mut self) {
        self.art.retain(|_, (_, art)| Rc::strong_count(art) > 1);
    }

    pub fn costumes(&mut self, sprite: &Sprite, warnings: &mut Vec<Warning>) -> Rc<[Costume]> {
        let costumes = sprite.costumes.iter().map(|worn| {
            let art = self.art(&worn.asset, worn.center.is_some(), warnings);
            let mut costume = Costume::new(&worn.name, art, worn.center, worn.resolution);
            costume.hitbox = worn.hitbox.and_then(|[left, bottom, right, top]| {
                pounce_engine::Rect::holding([Vec2::new(left, bottom), Vec2::new(right, top)])
            });
            costume
        });
        let stand_in =
            sprite.costumes.is_empty().then(|| Costume::new("costume1", Rc::new(Art::new(&Arc::default())), None, 1.0));
        costumes.chain(stand_in).collect()
    }

    pub fn course(&mut self, project: &Project, stored: &pounce_blocks::Level, warnings: &mut Vec<Warning>) -> Course {
        let (columns, rows) = stored.size();
        let mut level = Level::new(&stored.name, rules(project).stage, stored.tile_size, columns, rows);
        let mut tile = |entry: &Legend| {
            let name = entry.tile_name()?;
            let costume = entry.costume.as_ref().and_then(|wanted| {
                let asset = project.legend_picture(stored, wanted)?;
                Some(Costume::new(wanted, self.art(asset, false, warnings), None, 1.0))
            });
            let sheet = entry.autotile.as_ref().and_then(|wanted| project.legend_picture(stored, wanted));
            let sheet = sheet.map(|asset| Rc::new(Sheet::new(self.art(asset, false, warnings))));
            let solidity = solidity_of(entry.kind.unwrap_or_default());
            let color =
                entry.color.as_deref().and_then(parse_color).or((solidity != Solidity::Passable).then_some(PLAIN_TILE));
            Some(level.add_tile(Tile { name: name.into(), solidity, color, costume, sheet }))
        };
        let meanings: Vec<_> = stored
            .legend
            .values()
            .map(|entry| (tile(entry), entry.spawn.as_ref().and_then(|name| project.sprite_named(name))))
            .collect();
        let mut spawns = Vec::new();
        for (index, grid) in stored.grids().enumerate() {
            let layer = index.checked_sub(1).map(|index| &stored.layers[index]);
            let mut map = layer.map(|_| level.blank(grid.size().0, grid.size().1));
            for (column, row, entry) in stored.cells(grid) {
                let ((tile, sprite), position) = (meanings[entry], level.cell(column, row).center());
                map.as_mut().unwrap_or(&mut level).set_cell(column, row, tile.unwrap_or(0));
                stored.legend[entry].marker.iter().for_each(|marker| level.add_marker(marker, position));
                spawns.extend(sprite.map(|sprite| Spawn {
                    sprite,
                    position,
                    entry,
                    cell: [column as u32, row as u32],
                }));
            }
            if let Some((layer, map)) = layer.zip(map) {
                level.add_layer(Layer { map, is_front: layer.front, parallax: layer.parallax });
            }
        }
        Course { level, spawns }
    }
}

pub fn sounds(sprite: &Sprite, warnings: &mut Vec<Warning>) -> Rc<[Rc<Sound>]> {
    let load = |stored: &pounce_blocks::Sound| {
        let sound = Sound::new(&stored.name, stored.asset.bytes.clone());
        match sound.problem() {
            Some(problem) if sound.is_readable() => {
                warn_once(warnings, RunProblem::MediaCutOff { file: stored.asset.file.clone(), cause: problem })
            }
            Some(problem) => complain(warnings, &stored.asset, problem),
            None => {}
        }
        Rc::new(sound)
    };
    sprite.sounds.iter().map(load).collect()
}

const STYLES: [(RotationStyle, engine::RotationStyle); 3] = [
    (RotationStyle::AllAround, engine::RotationStyle::AllAround),
    (RotationStyle::LeftRight, engine::RotationStyle::LeftRight),
    (RotationStyle::Fixed, engine::RotationStyle::Fixed),
];

/// Gives an original the properties of the sprite that differ from how it `was`.
pub fn pose(world: &mut World, key: ActorKey, sprite: &Sprite, was: Option<&Sprite>) {
    macro_rules! changed {
        ($($field:ident),*) => { was.is_none_or(|was| $(was.$field != sprite.$field)||*) };
    }
    if changed!(costume) {
        world.set_costume(key, sprite.costume as f64);
    }
    if changed!(volume) {
        world[key].rare.mix.volume = sprite.volume.clamp(0.0, 100.0);
    }
    if key == world.stage() {
        return;
    }
    if changed!(x, y) {
        world.place(key, Vec2::new(sprite.x, sprite.y));
    }
    if changed!(size) {
        world.force_size(key, sprite.size);
    }
    if changed!(direction) {
        world.set_direction(key, sprite.direction);
    }
    if changed!(visible) {
        world.set_visible(key, sprite.visible);
    }
    if changed!(draggable) {
        world[key].rare.draggable = sprite.draggable;
    }
    if let Some((_, style)) = STYLES.iter().find(|style| changed!(rotation_style) && style.0 == sprite.rotation_style) {
        world.look_mut(key).rotation_style = *style;
    }
}

/// The reverse of [`pose`].
pub fn capture_pose(world: &engine::World, key: engine::ActorKey, sprite: &mut Sprite) {
    let (actor, look) = (&world[key], world.look(key));
    sprite.x = world.position(key).x;
    sprite.y = world.position(key).y;
    sprite.direction = look.direction();
    sprite.size = look.size().min(engine::LARGEST_SIZE);
    sprite.costume = look.costume();
    sprite.visible = actor.is_visible();
    sprite.draggable = actor.rare.draggable;
    sprite.volume = actor.rare.mix.volume;
    sprite.rotation_style =
        STYLES.iter().find(|style| style.1 == look.rotation_style).map(|style| style.0).unwrap_or_default();
}
