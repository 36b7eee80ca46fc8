//! Particles. A burst keeps only where and when it began: each particle's place is worked out from its age as it is
//! drawn, so they cost a tick nothing and never touch the game.

use std::collections::VecDeque;

use crate::camera::Lens;
use crate::figures::Figure;
use crate::{Costume, Effects, Item, Picture, Pose, Rect, Vec2};

/// Past this many at once, the oldest bursts go.
const MOST: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Sparks,
    Dust,
    Smoke,
    Fire,
    Stars,
    Confetti,
    Bubbles,
    Leaves,
}

#[derive(Clone)]
pub enum Particle {
    Preset(Preset),
    Costume(Costume),
}

/// Speeds are pixels a tick. Each particle gets a share of the speed and of the life.
struct Style {
    figure: Figure,
    colors: &'static [u32],
    speed: f64,
    /// What air leaves of a speed after a tick.
    drag: f64,
    /// Upwards, in each tick.
    lift: f64,
    life: f64,
    /// In pixels, at the start and at the end.
    sizes: [f64; 2],
    /// Degrees a tick. With none, it points the way that it flies.
    spin: f64,
}

const fn style(preset: Preset) -> Style {
    use Figure::*;
    let (figure, colors, speed, drag, lift, life, sizes, spin): (_, &[u32], _, _, _, _, _, _) = match preset {
        Preset::Sparks => (Streak, &[0xfff6c8, 0xffd23f, 0xff9f1c], 6.0, 0.88, -0.08, 22.0, [16.0, 5.0], 0.0),
        Preset::Dust => (Disc, &[0xefe6d5, 0xcfc4b0], 1.8, 0.88, 0.03, 24.0, [7.0, 2.0], 0.0),
        Preset::Smoke => (Disc, &[0x9a98a6, 0x73717f, 0xbdbbc7], 1.4, 0.93, 0.05, 55.0, [8.0, 22.0], 0.0),
        Preset::Fire => (Disc, &[0xffe066, 0xff9f1c, 0xf2542d], 1.6, 0.9, 0.16, 30.0, [13.0, 2.0], 0.0),
        Preset::Stars => (Star, &[0xffffff, 0xffe98a], 3.4, 0.92, 0.0, 40.0, [15.0, 3.0], 6.0),
        Preset::Confetti => {
            (Square, &[0xff5d73, 0xffd23f, 0x3bceac, 0x4c97ff, 0xb57bff], 8.0, 0.93, -0.1, 95.0, [8.0; 2], 14.0)
        }
        Preset::Bubbles => (Ring, &[0xd6f3ff], 1.5, 0.94, 0.06, 70.0, [6.0, 12.0], 0.0),
        Preset::Leaves => (Leaf, &[0x6cc04a, 0x3f9b4f, 0xb5d94c], 3.6, 0.92, -0.06, 60.0, [11.0, 9.0], 9.0),
    };
    Style { figure, colors, speed, drag, lift, life, sizes, spin }
}

impl Particle {
    fn style(&self) -> Style {
        match self {
            Self::Preset(preset) => style(*preset),
            Self::Costume(_) => {
                Style { colors: &[], speed: 4.0, life: 45.0, sizes: [1.0, 0.5], ..style(Preset::Leaves) }
            }
        }
    }
}

#[derive(Clone)]
struct Burst {
    particle: Particle,
    position: Vec2,
    is_pinned: bool,
    count: usize,
    born: u64,
    seed: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Particles {
    bursts: VecDeque<Burst>,
    count: usize,
    /// How many bursts there have been.
    made: u64,
}

/// Four unrelated numbers from 0 to 1.
fn scatter(seed: u64) -> [f64; 4] {
    let mix = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = mix(mix(mix(seed)));
    [0, 16, 32, 48].map(|shift| f64::from((bits >> shift) as u16) / 65536.0)
}

impl Particles {
    pub fn add(&mut self, particle: Particle, count: usize, position: Vec2, is_pinned: bool, now: u64) {
        let count = count.min(MOST);
        if count == 0 {
            return;
        }
        self.made += 1;
        self.count += count;
        self.bursts.push_back(Burst { particle, position, is_pinned, count, born: now, seed: self.made << 20 });
        while self.count > MOST
            && let Some(oldest) = self.bursts.pop_front()
        {
            self.count -= oldest.count;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bursts.is_empty()
    }

    pub fn drop_spent(&mut self, now: u64) {
        self.bursts.retain(|burst| ((now - burst.born) as f64) < burst.particle.style().life);
        self.count = self.bursts.iter().map(|burst| burst.count).sum();
    }

    /// Draws the bursts of the world, or those of the screen. `time` is in ticks.
    pub fn draw(&self, is_pinned: bool, time: f64, lens: Lens, screen: Rect, items: &mut Vec<Item>) {
        let lens = if is_pinned { Lens { position: Vec2::ZERO, zoom: 1.0 } } else { lens };
        for burst in self.bursts.iter().filter(|burst| burst.is_pinned == is_pinned) {
            burst.draw(time - burst.born as f64, lens, screen, items);
        }
    }
}

impl Burst {
    fn draw(&self, age: f64, lens: Lens, screen: Rect, items: &mut Vec<Item>) {
        let style = self.particle.style();
        let (art, frame) = match &self.particle {
            Particle::Preset(_) => (style.figure.art(), Rect::around(Vec2::ZERO, Vec2::new(1.0, 1.0))),
            Particle::Costume(costume) => (costume.art.clone(), costume.frame),
        };
        // How far a speed of 1 has carried a particle, and how far the lift has.
        let coasted = (1.0 - libm::pow(style.drag, age)) / (1.0 - style.drag);
        let lifted = style.lift * (age - coasted) / (1.0 - style.drag);
        for index in 0..self.count {
            let [turn, force, vigour, twist] = scatter(self.seed + index as u64);
            let spent = age / (style.life * (0.55 + 0.45 * vigour));
            if spent >= 1.0 {
                continue;
            }
            let heading = Vec2::from_direction(360.0 * turn);
            let offset = heading * (style.speed * (0.25 + 0.75 * force) * coasted) + Vec2::new(0.0, lifted);
            let size = (style.sizes[0] + (style.sizes[1] - style.sizes[0]) * spent) * lens.zoom;
            let right = match style.figure {
                Figure::Disc | Figure::Ring => Vec2::new(1.0, 0.0),
                _ if style.spin == 0.0 => heading,
                _ => Vec2::from_direction(90.0 + style.spin * (2.0 * twist - 1.0) * age),
            } * size;
            let pose =
                Pose { position: lens.to_screen(self.position + offset), right, up: Vec2::new(-right.y, right.x) };
            if pose.frame_bounds(frame).meets(screen) {
                let color = index.checked_rem(style.colors.len()).map(|index| style.colors[index].to_be_bytes());
                let fill = color.map(|[_, red, green, blue]| [red, green, blue]);
                let effects = Effects { ghost: (100.0 * spent * spent * spent) as f32, fill, ..Effects::default() };
                items.push(Item::Picture(Picture { art: art.clone(), frame, pose, effects }));
            }
        }
    }
}
