//! Undo: one snapshot of the whole project per gesture.

use std::collections::VecDeque;

use crate::Project;

const DEPTH: usize = 500;

/// A project and the states it has been in. `P` is the place that a change was made, for showing it again.
pub struct History<P> {
    now: Project,
    past: VecDeque<(Project, P)>,
    future: Vec<(Project, P)>,
}

impl<P: Clone> History<P> {
    pub fn new(project: Project) -> Self {
        Self { now: project, past: VecDeque::new(), future: Vec::new() }
    }

    pub fn project(&self) -> &Project {
        &self.now
    }

    /// Makes `project` current, as one undo step.
    pub fn commit(&mut self, project: Project, place: P) {
        self.past.push_back((std::mem::replace(&mut self.now, project), place));
        if self.past.len() > DEPTH {
            self.past.pop_front();
        }
        self.future.clear();
    }

    /// Makes `project` current as part of the last step.
    pub fn amend(&mut self, project: Project) {
        self.now = project;
    }

    /// Changes the project in every step, so that no undo takes the change back.
    pub fn rewrite(&mut self, change: impl Fn(&mut Project)) {
        let others = self.past.iter_mut().chain(&mut self.future).map(|(project, _)| project);
        others.chain([&mut self.now]).for_each(change);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) -> Option<P> {
        let (project, place) = self.past.pop_back()?;
        self.future.push((std::mem::replace(&mut self.now, project), place.clone()));
        Some(place)
    }

    pub fn redo(&mut self) -> Option<P> {
        let (project, place) = self.future.pop()?;
        self.past.push_back((std::mem::replace(&mut self.now, project), place.clone()));
        Some(place)
    }
}

impl Project {
    /// Equality that skips the sprites two snapshots share.
    pub fn same_as(&self, other: &Self) -> bool {
        let Self {
            name,
            id,
            about,
            lesson,
            settings,
            controls,
            turbowarp,
            targets,
            levels,
            monitors,
            palette,
            pages,
            annotations: _,
        } = self;
        (name, id, about, settings, monitors)
            == (&other.name, &other.id, &other.about, &other.settings, &other.monitors)
            && (controls, palette, pages) == (&other.controls, &other.palette, &other.pages)
            && (turbowarp, lesson) == (&other.turbowarp, &other.lesson)
            && same_items(targets, &other.targets)
            && same_items(levels, &other.levels)
    }
}

fn same_items<T: PartialEq>(a: &[std::sync::Arc<T>], b: &[std::sync::Arc<T>]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| std::sync::Arc::ptr_eq(a, b) || a == b)
}
