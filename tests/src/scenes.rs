//! Scenes of any size, for the benchmarks and the allocation test.

use pounce_blocks::Project;

use crate::project_of;

/// A walled square room of 40 px tiles, with a pillar every so often.
fn room(side: usize) -> String {
    let is_solid = |column: usize, row: usize| {
        column.is_multiple_of(side - 1) || row.is_multiple_of(side - 1) || (column % 7 == 3 && row % 5 == 2)
    };
    let rows: String = (0..side)
        .flat_map(|row| {
            (0..side).map(move |column| if is_solid(column, side - 1 - row) { '#' } else { '.' }).chain(['\n'])
        })
        .collect();
    format!("rows = '''\n{rows}'''\n[legend]\n'#' = {{ tile = 'wall', color = '#556677' }}")
}

const MANIFEST: &str = "format = 1
[stage]
scripts = 'stage.blocks'
[[sprite]]
name = 'Ball'
scripts = 'ball.blocks'
[[sprite]]
name = 'Extra'
scripts = 'extra.blocks'
[[level]]
name = 'room'";

const BALL: &str = "when I spawn
set hitbox to width: (8) height: (8)
set physics [bounce v] to (1)
set physics [wall bounce v] to (1)
set velocity to (2) in direction (direction)

every tick
move and slide

when I overlap [Ball v]
change [meetings v] by (1)
set velocity to (2) in direction (pick random (0) to (359))";

/// What the benchmarks vary.
#[derive(Clone, Copy, Default)]
pub struct Crowd {
    /// Actors that move, and bounce off walls and each other. There are two to a tile, however many there are.
    pub balls: usize,
    /// How many times longer each side of the map is than the balls need.
    pub map_scale: usize,
    /// Actors far outside the view, asleep, each with a tick script and a waiting one.
    pub sleepers: usize,
    pub idle_pool: usize,
    /// Actors that are spawned on each tick, and despawn ten ticks later.
    pub sparks: usize,
}

impl Crowd {
    pub fn project(self) -> Project {
        let Self { balls, map_scale, sleepers, idle_pool, sparks } = self;
        let side = (balls / 2).isqrt().max(16);
        let (right, top) = (side * 40 - 300, side * 40 - 240);
        let stage = format!(
            "when flag clicked\nset up\n
            define set up :: warp
            start level [room v]
            make a pool of ({idle_pool}) [Extra v] when empty [grow v]
            repeat ({balls})
              spawn [Ball v] at x: (pick random (-180) to ({right})) y: (pick random (-120) to ({top})) direction: (pick random (0) to (359))
            end
            repeat ({sleepers})
              spawn [Extra v] at x: (pick random (-90000) to (-9000)) y: (pick random (0) to (9000)) direction: (90)
            end\n
            every tick
            repeat ({sparks})
              spawn [Extra v] at x: (0) y: (0) direction: (0)
            end"
        );
        let extra = "when I spawn\nset off-screen rule to [sleep v]\njoin group [extras v]\ngo to state [flying v]\nwait (10) ticks\ndespawn\n\nevery tick in state [flying v]\nmove (3) steps";
        let room = room(side * map_scale.max(1));
        project_of(&[
            ("project.toml", MANIFEST),
            ("stage.blocks", &stage),
            ("ball.blocks", BALL),
            ("extra.blocks", extra),
            ("room.level.toml", &room),
        ])
    }
}
