//! Every script and custom block that can run, as steps.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::build::called;
use super::flatten::Flattener;
use super::layout::Layout;
use super::library::Parts;
use super::steps::Step;
use super::{Obstacle, Refusal};
use crate::{Block, Language, Project, Script, Shape};

pub struct Routine {
    pub sprite: usize,
    /// Its hat or its definition, unless it is a loose stack.
    pub top: Option<Block>,
    pub position: Option<[i32; 2]>,
    pub steps: Vec<Step>,
    /// The variables that belong to one run of it.
    pub locals: IndexSet<String>,
}

/// What flattening finds out about a whole project.
pub struct Findings<'a> {
    pub project: &'a Project,
    /// `None` where scripts stay in their sprites.
    pub layout: Option<&'a Layout>,
    pub language: Language,
    pub parts: Parts,
    pub obstacles: Vec<Obstacle>,
    /// The library's definitions that were made for one list or variable, each with a sprite that needs it.
    pub made: IndexMap<(usize, Arc<str>), Script>,
}

pub struct Routines {
    pub all: Vec<Routine>,
    by_code: HashMap<(usize, Arc<str>), usize>,
}

impl<'a> Findings<'a> {
    pub fn new(project: &'a Project, layout: Option<&'a Layout>, language: Language) -> Self {
        Self { project, layout, language, parts: Parts::new(), obstacles: Vec::new(), made: IndexMap::new() }
    }

    pub fn refuse_if_blocked(&mut self) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        self.obstacles.retain(|obstacle| seen.insert((obstacle.problem.clone(), obstacle.place)));
        if self.obstacles.is_empty() { Ok(()) } else { Err(Refusal(std::mem::take(&mut self.obstacles))) }
    }
}

impl Routines {
    /// A game takes only what a hat can reach. A shared block is flattened for each sprite that calls it.
    pub fn of(findings: &mut Findings<'_>) -> Self {
        let (project, mut routines) = (findings.project, Self { all: Vec::new(), by_code: HashMap::new() });
        for (index, sprite) in project.targets.iter().enumerate() {
            let mut next = routines.all.len();
            for script in &sprite.scripts {
                let is_wanted = match (script.signature(), findings.layout) {
                    (Some(signature), layout) => layout.is_none() && !signature.shared,
                    (None, Some(_)) => script.blocks[0].shape() == Shape::Hat,
                    (None, None) => !script.blocks[0].shape().is_value(),
                };
                if is_wanted {
                    routines.add(findings, index, script);
                }
            }
            let mut definitions = HashMap::new();
            for script in project.definitions(index) {
                definitions.entry(script.signature().map(|signature| signature.code.clone())).or_insert(script);
            }
            while next < routines.all.len() {
                for code in routines.all[next].calls() {
                    if let Some(script) = definitions.get(&Some(code.clone()))
                        && !routines.by_code.contains_key(&(index, code))
                    {
                        routines.add(findings, index, script);
                    }
                }
                next += 1;
            }
        }
        routines
    }

    fn add(&mut self, findings: &mut Findings<'_>, sprite: usize, script: &Script) {
        if let Some(signature) = script.signature() {
            self.by_code.entry((sprite, signature.code.clone())).or_insert(self.all.len());
        }
        self.all.push(Flattener::routine(findings, sprite, self.all.len(), script));
    }

    /// The routine that a step of this sprite's calls.
    pub fn callee(&self, sprite: usize, step: &Step) -> Option<usize> {
        let (Step::Do(block, _) | Step::CallThen(block, _)) = step else { return None };
        self.by_code.get(&(sprite, called(block)?.clone())).copied()
    }

    pub fn callees(&self, index: usize) -> Vec<usize> {
        let routine = &self.all[index];
        routine.calls().into_iter().filter_map(|code| self.by_code.get(&(routine.sprite, code)).copied()).collect()
    }

    /// Marks each routine that has a step which passes the test. The test may ask which are marked so far.
    pub fn marked(&self, test: impl Fn(&Routine, &Step, &[bool]) -> bool) -> Vec<bool> {
        let mut marks = vec![false; self.all.len()];
        loop {
            let mut has_changed = false;
            for (index, routine) in self.all.iter().enumerate().rev() {
                if !marks[index] && routine.steps.iter().any(|step| step.any(&|step| test(routine, step, &marks))) {
                    marks[index] = true;
                    has_changed = true;
                }
            }
            if !has_changed {
                return marks;
            }
        }
    }
}

/// The starts, and all that can be reached from them.
pub fn reachable(starts: impl IntoIterator<Item = usize>, edges: &[Vec<usize>]) -> IndexSet<usize> {
    let (mut found, mut next) = (IndexSet::from_iter(starts), 0);
    while let Some(index) = found.get_index(next).copied() {
        found.extend(&edges[index]);
        next += 1;
    }
    found
}

impl Routine {
    pub fn signature(&self) -> Option<&Arc<crate::Signature>> {
        if let crate::Kind::Define(signature) = &self.top.as_ref()?.kind { Some(signature) } else { None }
    }

    pub fn is_warp(&self) -> bool {
        self.signature().is_some_and(|signature| signature.warp)
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Step)) {
        self.steps.iter().for_each(|step| step.walk(visit));
    }

    fn calls(&self) -> IndexSet<Arc<str>> {
        let mut codes = IndexSet::new();
        self.walk(&mut |step| step.walk_line(&mut |block| codes.extend(called(block).cloned())));
        codes
    }
}
