//! Random projects with awkward names: they survive saving, their edits undo, and running them breaks nothing.

use std::sync::Arc;

use fastrand::Rng;
use pounce_blocks::{
    Block, BlockId, Comment, Kind, Literal, Menu, Op, Parameter, Place, Project, Script, Shape, Signature,
    SignaturePart, SlotKind, Sprite,
};
use pounce_vm::{Budget, InputEvent, Progress, Tier};

const NAMES: [&str; 46] = [
    "a\u{a0}b",
    "a\u{3000}v",
    "a",
    "b",
    "size",
    "timer",
    "x position",
    "edge",
    "mouse-pointer",
    "_mouse_",
    "Stage",
    "abs",
    "any",
    "end",
    "else",
    "define",
    "show",
    "move",
    "",
    " ",
    "a  b",
    " a",
    "a v",
    "v",
    "5",
    "-1.5",
    "1e3",
    "Infinity",
    "#ff0000",
    "[x]",
    "(x)",
    "<x>",
    "a < b",
    "a // b",
    "a :: b",
    "//@ 1 2",
    "\\",
    "a\nb",
    "+1",
    "%s",
    "分数",
    "（一）",
    "１２",
    "】",
    "CON",
    "😀",
];
const NUMBERS: [&str; 12] = ["0", "1", "2", "3", "10", "-7", "0.5", "100", "1e300", "-1e300", "Infinity", "1e-300"];

struct Maker {
    random: Rng,
    signatures: Vec<Signature>,
}

impl Maker {
    fn name(&mut self) -> String {
        self.random.choice(NAMES).unwrap().into()
    }

    fn block(&mut self, wanted: &dyn Fn(Shape) -> bool, depth: u32) -> Block {
        let ops: Vec<_> = Op::ALL.iter().filter(|op| wanted(op.spec().shape)).collect();
        let shape = [Shape::Stack, Shape::Reporter, Shape::Boolean].into_iter().find(|shape| wanted(*shape));
        let mut block = match self.random.choice(&self.signatures).zip(shape).filter(|_| self.random.u8(0..8) == 0) {
            Some((signature, shape)) => Block::call(signature.code.clone(), shape),
            None => Block::new(**self.random.choice(&ops).unwrap()),
        };
        let kinds = block.label().1;
        for (slot, kind) in block.slots.iter_mut().zip(kinds) {
            let options: Vec<_> = kind.menu().into_iter().flat_map(Menu::options).collect();
            slot.text = match (kind, self.random.choice(options), self.random.u8(0..4)) {
                (SlotKind::Boolean, ..) => String::new(),
                (_, Some((value, _)), 1..) => value.into(),
                (_, _, 1..) if kind.menu().is_some() => self.random.choice(["a", "b"]).unwrap().into(),
                (_, _, 1..) => self.random.choice(NUMBERS).unwrap().into(),
                _ => self.name(),
            };
            if depth > 0 && kind.accepts(Shape::Boolean) && self.random.u8(0..3) == 0 {
                slot.block = Some(Box::new(self.block(&|shape| kind.accepts(shape), depth - 1)));
            }
        }
        block.bodies.iter_mut().filter(|_| depth > 0).for_each(|body| *body = self.stack(depth - 1));
        block.comment = (self.random.u8(0..12) == 0).then(|| Box::new(self.comment()));
        block
    }

    fn comment(&mut self) -> Comment {
        Comment {
            text: self.name() + &self.name(),
            frame: self.random.bool().then_some([-3, 4, 200, 100]),
            minimized: self.random.u8(0..4) == 0,
            shift: [0, 0],
        }
    }

    fn stack(&mut self, depth: u32) -> Vec<Block> {
        (0..self.random.u8(0..6))
            .map(|_| self.block(&|shape| !shape.is_value() && shape != Shape::Hat, depth))
            .collect()
    }

    fn signature(&mut self) -> Signature {
        let mut parts = vec![SignaturePart::Label(self.name() + if self.random.bool() { "" } else { "do" })];
        parts.extend(
            (0..self.random.u8(0..3))
                .map(|_| SignaturePart::Input(Parameter { name: self.name(), boolean: self.random.bool() })),
        );
        Signature::from_parts(&parts, self.random.bool())
    }

    fn sprite(&mut self, name: String) -> Sprite {
        let mut sprite = Sprite::new(name);
        self.signatures = (0..2).map(|_| self.signature()).collect();
        sprite.variables.extend((0..2).map(|_| (self.name(), Literal::Text(self.name()))));
        sprite.lists.insert(
            self.name(),
            Arc::new(vec![
                Literal::Number(f64::INFINITY),
                Literal::Number(0.1),
                Literal::Bool(true),
                Literal::Text(self.name()),
            ]),
        );
        sprite.comments.push(self.comment());
        let mut tops: Vec<_> = self.signatures.iter().cloned().map(Block::define).collect();
        tops.extend([Op::WhenFlag, Op::EveryTick].map(Block::new));
        tops.extend((0..8).map(|_| self.block(&|shape| shape == Shape::Hat, 1)));
        for top in tops {
            sprite.scripts.push(Arc::new(Script {
                position: self.random.bool().then_some([7, -9]),
                blocks: [top].into_iter().chain(self.stack(2)).collect(),
            }));
        }
        sprite.scripts.push(Arc::new(Script { position: None, blocks: vec![self.block(&Shape::is_value, 2)] }));
        sprite
    }
}

fn project(seed: u64) -> Project {
    let (mut maker, mut project) =
        (Maker { random: Rng::with_seed(seed), signatures: Vec::new() }, Project::new("Random"));
    for name in ["a".into(), "b".into(), maker.name()] {
        project.add_sprite(maker.sprite(name));
    }
    project.settings.fence = seed.is_multiple_of(3);
    project.settings.actor_limit = 40;
    project
}

#[test]
fn saving_and_reopening_changes_nothing_whatever_the_names() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..300 {
        let (project, path) =
            (project(seed), folder.path().join(if seed % 20 == 0 { "folder" } else { "file.pounce" }));
        pounce_tests::save(&project, &path).unwrap();
        let opened = pounce_tests::open(&path).unwrap();
        assert_eq!(opened.warnings, [], "seed {seed}");
        for (target, (was, now)) in project.targets.iter().zip(&opened.value.targets).enumerate() {
            for (was, now) in was.scripts.iter().zip(&now.scripts) {
                let text = |script: &Script| {
                    pounce_blocks::text::write_blocks(&script.blocks, pounce_blocks::text::Scope::new(&project, target))
                };
                assert!(was == now, "seed {seed}: wrote\n{}and read\n{}", text(was), text(now));
            }
            assert_eq!(**was, Sprite { scripts_file: None, ..Sprite::clone(now) }, "seed {seed}");
        }
    }
}

/// Moves a block to another place, as a drag does.
fn drag(project: &mut Project, random: &mut Rng) {
    let sprite = project.target_mut(random.usize(1..4));
    let pick = |sprite: &Sprite, random: &mut Rng| {
        let mut all: Vec<(BlockId, Shape, usize)> = Vec::new();
        sprite.walk(&mut |block| {
            all.extend((!matches!(block.kind, Kind::Define(_))).then(|| (block.id, block.shape(), block.bodies.len())))
        });
        random.choice(all).unwrap()
    };
    let (id, shape, _) = pick(sprite, random);
    let blocks = sprite.take(id, random.bool());
    let place = match pick(sprite, random) {
        (_, other, _) if shape.is_value() || shape == Shape::Hat || other.is_value() => Place::Canvas([0, 0]),
        (other, _, 1..) => Place::Inside(other, 0),
        (other, ..) => Place::After(other),
    };
    sprite.put(blocks, place, [0, 0]);
}

fn count(project: &Project) -> usize {
    let mut count = 0;
    project.targets.iter().for_each(|target| target.walk(&mut |_| count += 1));
    count
}

#[test]
fn drags_lose_no_block_and_undo_to_the_start() {
    for seed in 0..40 {
        let (first, mut random) = (project(seed), Rng::with_seed(seed));
        let mut history = pounce_blocks::History::new(first.clone());
        for _ in 0..50 {
            let mut next = history.project().clone();
            drag(&mut next, &mut random);
            assert_eq!(count(&next), count(&first));
            history.commit(next, ());
        }
        let last = history.project().clone();
        while history.undo().is_some() {}
        assert_eq!(*history.project(), first);
        while history.redo().is_some() {}
        assert_eq!(*history.project(), last);
    }
}

/// Plays a random project with random keys, edits and stops, and returns its state hash after each tick.
/// It gives up on a tick that keeps pausing, as an endless loop would take most of the test's time.
fn torment(seed: u64, slice: u64, ticks: usize, tier: Tier) -> Vec<u64> {
    let (mut project, mut random) = (project(seed), Rng::with_seed(seed));
    let (mut vm, budget) = (pounce_tests::start(&project), Budget { tick: 2000, slice });
    vm.set_tier(tier);
    let events =
        ["down space", "up space", "down a", "mouse 3 4", "mouse -100 50", "down mouse", "up mouse", "answer 5"];
    let step = |_| {
        let input: InputEvent = random.choice(events).unwrap().parse().unwrap();
        if vm.tick(&[input], budget) == Progress::Paused && (0..500).all(|_| vm.resume(budget) == Progress::Paused) {
            vm.stop();
            return None;
        }
        match random.u8(0..12) {
            0 => vm.green_flag(),
            1 => vm.toggle_script(random.choice(&project.targets[1].scripts).unwrap().id()),
            2..6 => {
                drag(&mut project, &mut random);
                vm.update(&project);
            }
            _ => assert!(!vm.scene(0.5).items().is_empty()),
        }
        Some(vm.state_hash())
    };
    (0..ticks).map_while(step).collect()
}

#[test]
fn random_programs_run_alike_however_their_ticks_are_paused() {
    let mut ticks = 0;
    for seed in 0..std::env::var("POUNCE_SEEDS").map_or(200, |seeds| seeds.parse().unwrap()) {
        let paused = std::panic::catch_unwind(|| torment(seed, 97, 25, Tier::Interpreter))
            .unwrap_or_else(|_| panic!("seed {seed}"));
        assert_eq!(
            paused,
            torment(seed, u64::MAX, paused.len(), if seed < 25 { Tier::Eager } else { Tier::Native }),
            "seed {seed}"
        );
        ticks += paused.len();
    }
    assert!(ticks > 500);
}
