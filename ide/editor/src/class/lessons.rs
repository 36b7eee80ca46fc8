//! The lessons that a hand-in may be for, and which of a lesson's copies counts.

use std::path::Path;
use std::sync::Arc;

use pounce_blocks::{LessonCopy, Project};
use pounce_player::Storage;
use pounce_vm::resemblance;

/// A project with this share of a lesson's blocks began as that lesson.
const SURE: f64 = 0.7;

pub struct Known {
    pub start: Arc<Project>,
    pub solution: Option<Project>,
}

pub struct Lessons {
    /// The one that was set comes first, if one was.
    all: Vec<Known>,
    is_set: bool,
    /// Whether work on another lesson than the one that was set gets that lesson's marks.
    pub mixes: bool,
}

fn bundled(name: &str) -> Option<Project> {
    Some(Project { lesson: name.to_owned(), ..pounce_projects::open(name)?.ok()?.value })
}

fn without_solution(key: &str) -> &str {
    key.strip_suffix("-solution").unwrap_or(key)
}

fn is_bundled(project: &Project) -> bool {
    pounce_projects::lessons().any(|name| name == without_solution(&project.lesson))
}

/// Whether its checks are someone else's: the gallery's, or those of the teacher who handed it out.
pub fn is_pupils_copy(project: &Project) -> bool {
    is_bundled(project) || project.has_copy(LessonCopy::Start)
}

/// The lesson whose checks count for a project, on the pupil's side as on the teacher's.
pub fn counted_lesson(project: &Project) -> Project {
    let from_gallery = || bundled(without_solution(&project.lesson)).filter(|_| is_bundled(project));
    project.copy(LessonCopy::Start).or_else(from_gallery).unwrap_or_else(|| project.clone())
}

/// The solution that a lesson carries, or that lies in its folder, or in the gallery.
pub fn solution_of(storage: &dyn Storage, lesson: &Project, path: Option<&Path>) -> Option<Project> {
    let beside = || Some(crate::opening::open(storage, &path?.join("solution")).ok()?.value);
    let is_this = |name: &String| {
        *name == without_solution(&lesson.lesson) || bundled(name).is_some_and(|known| known.pages == lesson.pages)
    };
    let from_gallery = || bundled(&format!("{}-solution", pounce_projects::lessons().find(is_this)?));
    lesson.copy(LessonCopy::Solution).or_else(beside).or_else(from_gallery)
}

impl Lessons {
    pub fn new(storage: &dyn Storage, set: Option<(&Project, Option<&Path>)>, mixes: bool) -> Self {
        let known = |lesson: &Project, path: Option<&Path>| Known {
            solution: solution_of(storage, lesson, path),
            start: Arc::new(counted_lesson(lesson)),
        };
        let from_gallery =
            pounce_projects::lessons().filter_map(|name| bundled(&name)).map(|lesson| known(&lesson, None));
        Self {
            all: set.map(|(lesson, path)| known(lesson, path)).into_iter().chain(from_gallery).collect(),
            is_set: set.is_some(),
            mixes,
        }
    }

    pub fn set(&self) -> Option<&Known> {
        self.all.first().filter(|_| self.is_set)
    }

    /// The lesson that a project names. One that names none is known by its blocks, or else taken for the one that was set.
    pub fn of(&self, project: &Project) -> Option<&Known> {
        let key = without_solution(&project.lesson);
        let named = self.all.iter().find(|known| !key.is_empty() && known.start.lesson == key);
        let likeness = |known: &Known| resemblance(&known.start, project);
        let set = self.set().filter(|set| likeness(set) >= SURE && (key.is_empty() || set.start.lesson.is_empty()));
        let alike = || {
            self.all.iter().filter(|known| likeness(known) >= SURE).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        };
        set.or(named).or_else(alike).or(self.set())
    }
}
