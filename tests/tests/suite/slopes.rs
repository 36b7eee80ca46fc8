//! No body sinks into a slope, sticks on one or leaves it, at any speed.

use pounce_engine::{ActorKey, Level, Rect, Solidity, Tile, Vec2, World};
use proptest::prelude::*;

use crate::engine::{add_box, seeded, velocity, world};

const TILE: f64 = 40.0;
const ROWS: usize = 64;

/// Hills between two walls and under a roof. Each column rises by -1, 0 or 1 tiles.
struct Hills {
    world: World,
    /// The ground's height at each column's left edge, and at the last one's right.
    heights: Vec<f64>,
}

impl Hills {
    fn new(rises: &[i32]) -> Self {
        let columns = rises.len() + 2;
        let mut level = Level::new("hills", Vec2::ZERO, TILE, columns, ROWS);
        let [falling, wall, rising] = [Solidity::SlopeDown, Solidity::Solid, Solidity::SlopeUp].map(|solidity| {
            level.add_tile(Tile { name: "a".into(), solidity, color: None, costume: None, sheet: None })
        });
        let mut heights = vec![ROWS as i32 / 2 - 1];
        for (index, rise) in rises.iter().enumerate() {
            let foot = (heights[index] + rise.min(&0)) as usize;
            (0..foot).chain([ROWS - 1]).for_each(|row| level.set_cell(index + 1, row, wall));
            level.set_cell(index + 1, foot, [falling, 0, rising][(rise + 1) as usize]);
            heights.push(heights[index] + rise);
        }
        (0..ROWS).for_each(|row| [0, columns - 1].into_iter().for_each(|column| level.set_cell(column, row, wall)));
        let mut world = world(1, 1, TILE, |_, _| false).0;
        world.start_level(level, None);
        Self { world, heights: heights.into_iter().map(|tiles| f64::from(tiles) * TILE).collect() }
    }

    fn right_wall(&self) -> f64 {
        self.heights.len() as f64 * TILE
    }

    /// From a box's bottom down to the highest ground under it.
    fn clearance(&self, area: Rect) -> f64 {
        let height = |x: f64| {
            let along = (x / TILE - 1.0).clamp(0.0, self.heights.len() as f64 - 1.0 - 1e-12);
            let (left, right) = (self.heights[along as usize], self.heights[along as usize + 1]);
            left + (right - left) * along.fract()
        };
        let edges = (0..=self.heights.len()).map(|column| column as f64 * TILE);
        let under = edges.filter(|x| (area.min.x..area.max.x).contains(x)).chain([area.min.x, area.max.x]);
        area.min.y - under.map(height).fold(f64::MIN, f64::max)
    }

    fn drop_a_body(&mut self, share: f64, size: Vec2) -> ActorKey {
        let x = TILE + size.x / 2.0 + share * (self.right_wall() - TILE - size.x);
        let body = add_box(&mut self.world, Vec2::new(x, (ROWS as f64 - 3.0) * TILE), size);
        self.world.body_mut(body).physics.gravity = 0.5;
        self.world.body_mut(body).velocity.y = -10_000.0;
        self.world.move_and_slide(body);
        body
    }
}

fn rises() -> impl Strategy<Value = Vec<i32>> {
    prop::collection::vec(-1..=1, 4..25)
}

fn size() -> impl Strategy<Value = Vec2> {
    prop_oneof![Just((TILE, TILE)), Just((20.0, 30.0)), (1.0..90.0, 1.0..70.0)].prop_map(|(x, y)| Vec2::new(x, y))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_walker_keeps_its_speed_and_the_ground(
        rises in rises(), size in size(), start in 0.0..1.0,
        speeds in prop::collection::vec(prop_oneof![-8.0..8f64, -2000.0..2000.0, Just(0.0), Just(TILE), Just(-TILE)], 1..60),
    ) {
        let mut hills = Hills::new(&rises);
        let body = hills.drop_a_body(start, size);
        for speed in speeds {
            let x: f64 = hills.world.position(body).x;
            let goal = (x + speed).clamp(TILE + size.x / 2.0, hills.right_wall() - size.x / 2.0);
            hills.world.body_mut(body).velocity.x = speed;
            hills.world.move_and_slide(body);
            prop_assert!((hills.world.position(body).x - goal).abs() < 1e-4, "{:?} is not at {goal}", hills.world.position(body));
            let area = hills.world.hitbox(body);
            prop_assert!(hills.clearance(area).abs() < 1e-4 && hills.world.body(body).on_ground());
        }
    }

    #[test]
    fn a_thrown_body_never_sinks_in(rises in rises(), size in size(), start in 0.0..1.0, throws in prop::collection::vec(velocity(), 1..40)) {
        let mut hills = Hills::new(&rises);
        let body = hills.drop_a_body(start, size);
        for throw in throws {
            hills.world.body_mut(body).velocity = throw;
            hills.world.move_and_slide(body);
            let area = hills.world.hitbox(body);
            prop_assert!(hills.clearance(area) > -1e-4, "{area:?}");
            prop_assert!(area.min.x > TILE - 1e-4 && area.max.x < hills.right_wall() + 1e-4);
        }
    }
}
