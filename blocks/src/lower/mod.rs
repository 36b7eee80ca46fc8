//! Lowering: a project that uses Pounce's blocks, rewritten in Scratch's own.
//!
//! The plain versions of the blocks are the [`library`]. A project that needs only the language's blocks is rewritten
//! [`in_place`]. One that needs the engine becomes a [`game`], in which one sprite runs all the scripts.

mod arrange;
mod build;
mod differences;
mod expressions;
mod flatten;
mod game;
mod hats;
mod in_place;
mod inside;
mod layout;
mod library;
mod liveness;
mod maps;
mod media;
mod names;
mod pictures;
mod routines;
mod saving;
mod steps;
mod tables;
mod threads;

pub use inside::{Inside, has_plain_version, look_inside, plain_part, take_plain_blocks};
pub use media::{Letter, Measures, Media};

use crate::{Block, BlockId, Kind, Language, Op, Opened, Part, Problem, ProblemKind, Project};

/// One reason why a project cannot go to Scratch, with the sprite and the block that it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub problem: Problem,
    pub place: Option<(usize, BlockId)>,
}

/// It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub Vec<Obstacle>);

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(vec![Obstacle { problem, place: None }])
    }
}

impl Refusal {
    /// One problem that names every block that is refused, or else the first reason.
    pub fn summary(&self) -> Problem {
        let mut names = indexmap::IndexSet::new();
        for obstacle in &self.0 {
            if let ProblemKind::NotInScratch { blocks } = &*obstacle.problem.kind {
                names.insert(blocks.as_str());
            }
        }
        if names.is_empty() {
            return self.0[0].problem.clone();
        }
        ProblemKind::NotInScratch { blocks: Vec::from_iter(names).join(", ") }.into()
    }
}

impl Obstacle {
    fn block(block: &Block, sprite: usize, language: Language) -> Self {
        let parts = block.op().map_or_else(|| block.label().0, |op| op.wording(language).to_vec());
        // Some blocks are refused only with certain options, so a fixed one is named.
        let option = |index: usize| {
            let slot = block.slots.get(index).filter(|slot| slot.block.is_none())?;
            block.op()?.spec().slots.get(index)?.kind.menu()?.option_label(&slot.text, language)
        };
        let word = |part: &Part<'_>| match *part {
            Part::Words(words) => words.to_owned(),
            Part::Slot(index) => format!("({})", option(index).unwrap_or_default()),
        };
        let words = parts.iter().map(word).collect::<Vec<_>>().join(" ").replace(" ?", "?");
        let problem = ProblemKind::NotInScratch { blocks: format!("`{words}`") }.into();
        Self { problem, place: Some((sprite, block.id)) }
    }
}

/// How much of Pounce a project uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    Nothing,
    Language,
    Engine,
}

impl Project {
    /// A lesson's checks do not count. What TurboWarp has is nothing new to a project that came from there.
    pub fn needs(&self) -> Needs {
        let mut needs = Needs::Nothing;
        let mut visit = |block: &Block| {
            needs = needs.max(match &block.kind {
                Kind::Builtin(Op::Return) if self.turbowarp.is_none() => Needs::Language,
                Kind::Call(_, shape) if shape.is_value() && self.turbowarp.is_none() => Needs::Language,
                Kind::Define(signature) if signature.shared => Needs::Language,
                Kind::Builtin(op) if op.is_pounce_only() && library::is_language(*op) => Needs::Language,
                Kind::Builtin(op) if op.is_pounce_only() => Needs::Engine,
                _ => Needs::Nothing,
            });
        };
        let scripts = self.targets.iter().flat_map(|sprite| &sprite.scripts);
        scripts.filter(|script| !script.is_check()).for_each(|script| script.walk(&mut visit));
        needs
    }
}

/// Returns whether there were any.
fn drop_blocks_that_are_off(project: &mut Project) -> bool {
    let mut any = false;
    for sprite in project.targets.iter_mut().map(std::sync::Arc::make_mut) {
        let mut off = Vec::new();
        sprite.walk(&mut |block| off.extend(block.is_off.then(|| (block.id, block.shape() != crate::Shape::Hat))));
        any |= !off.is_empty();
        for (id, alone) in off {
            sprite.take(id, alone);
        }
    }
    any
}

/// The names and comments that it adds are in this language. The warnings say what will be different.
pub fn lower(project: &Project, media: &dyn Media, language: Language) -> Result<Opened, Refusal> {
    let (mut project, mut warnings) = (project.clone(), Vec::new());
    if project.targets.iter().flat_map(|sprite| &sprite.scripts).any(|script| script.is_check()) {
        for index in 0..project.targets.len() {
            project.target_mut(index).scripts.retain(|script| !script.is_check());
        }
        warnings.push(ProblemKind::ChecksLeftOut.into());
    }
    if drop_blocks_that_are_off(&mut project) {
        warnings.push(ProblemKind::OffBlocksLeftOut.into());
    }
    let needs = project.needs();
    let has_box =
        |sprite: &&std::sync::Arc<crate::Sprite>| sprite.costumes.iter().any(|costume| costume.hitbox.is_some());
    if let Some(sprite) = project.targets.iter().find(has_box).filter(|_| needs == Needs::Engine) {
        return Err(Problem::from(ProblemKind::DrawnHitboxNotInScratch { sprite: sprite.name.clone() }).into());
    }
    warnings.extend(differences::of(&project, needs));
    let value = match needs {
        Needs::Nothing => project,
        Needs::Language => in_place::lower(&project, language)?,
        Needs::Engine => game::lower(&project, media, language)?,
    };
    Ok(Opened { value, warnings })
}
