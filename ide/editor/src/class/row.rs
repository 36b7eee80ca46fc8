//! One hand-in's marks, and what a teacher should know about it.

use std::sync::Arc;

use pounce_blocks::{Language, Problem, ProblemKind, Project, Script};
use pounce_ui::{self as ui, msg};
use pounce_vm::{Mark, RunProblem, Verdict};

use super::hand_ins::HandIn;
use super::lessons::Lessons;

#[derive(Clone)]
pub struct Work {
    pub lesson: Arc<Project>,
    pub project: Arc<Project>,
}

#[derive(Clone, PartialEq)]
enum Note {
    Untouched,
    Solution,
    Twin(String),
    /// It was marked by that lesson, but the marks do not count.
    OtherLesson,
}

#[derive(Clone)]
pub struct Row {
    pub pupil: String,
    pub file: String,
    /// The title of its lesson, and the names of the checks that it is out of.
    pub lesson: String,
    pub checks: Vec<String>,
    /// Or why the project could not be run.
    pub marks: Result<Vec<Mark>, Problem>,
    pub(crate) work: Result<Work, Problem>,
    notes: Vec<Note>,
}

fn scripts(project: &Project) -> impl Iterator<Item = &Script> {
    let sprites = project.targets.iter().filter(|sprite| !sprite.is_judge());
    sprites.flat_map(|sprite| &sprite.scripts).map(|script| &**script)
}

/// Whether two projects have the same blocks and comments, in any language that the first has.
fn has_same_blocks(original: &Project, other: &Project) -> bool {
    let is_same = |original: Project| {
        scripts(&original).map(|script| &script.blocks).eq(scripts(other).map(|script| &script.blocks))
    };
    scripts(original).count() == scripts(other).count()
        && Language::all().any(|language| is_same(original.translated(language)))
}

impl Row {
    pub(super) fn new(lessons: &Lessons, HandIn { pupil, file, project }: HandIn) -> Self {
        let known = project.as_ref().ok().and_then(|project| lessons.of(project));
        let counted = if lessons.mixes { known.or(lessons.set()) } else { lessons.set() };
        let mut notes = Vec::new();
        if let (Some(known), Ok(project)) = (known, &project) {
            let is_solution = known.solution.as_ref().is_some_and(|solution| has_same_blocks(solution, project));
            notes.extend(counted.filter(|counted| !std::ptr::eq(*counted, known)).map(|_| Note::OtherLesson));
            notes.extend(has_same_blocks(&known.start, project).then_some(Note::Untouched));
            notes.extend((is_solution || project.lesson.ends_with("-solution")).then_some(Note::Solution));
        }
        let work = project.and_then(|project| {
            Ok(Work { lesson: known.ok_or(ProblemKind::NoKnownLesson)?.start.clone(), project: Arc::new(project) })
        });
        let checks = counted.map(|counted| counted.start.check_names()).unwrap_or_default();
        Self { pupil, file, lesson: String::new(), checks, marks: Ok(Vec::new()), work, notes }
    }

    /// Each lesson has translations of its own, so its words are put into the teacher's language here.
    pub(super) fn marked(mut self, marks: Result<Vec<Mark>, Problem>, language: Language) -> Self {
        self.marks = marks;
        let Ok(work) = &self.work else {
            self.checks = self.checks.iter().map(|name| ui::own(name)).collect();
            return self;
        };
        let book = work.lesson.phrases(language).unwrap_or_default();
        let translate = |text: &mut String| *text = book.translate(text).into_owned();
        self.lesson.clone_from(&work.lesson.name);
        translate(&mut self.lesson);
        self.checks.iter_mut().for_each(|name| *name = ui::own(&book.translate(name)));
        for (name, verdict) in self.marks.iter_mut().flatten() {
            translate(name);
            if let Verdict::Failed(RunProblem::Expectation { hint }) = verdict {
                translate(hint);
            }
        }
        // Hand in names a file after the pupil and the lesson.
        if let Some((pupil, _)) = self
            .pupil
            .rsplit_once(" - ")
            .filter(|(_, title)| [&work.project.name, &self.lesson].iter().any(|name| name == title))
        {
            self.pupil = pupil.to_owned();
        }
        self
    }

    /// Twins have every script in the same place, or were saved from one file.
    pub(super) fn compare_with(&mut self, earlier: &mut [Self]) {
        let is_explained = |row: &Self| row.notes.contains(&Note::Untouched) || row.notes.contains(&Note::Solution);
        let Some(own) = self.work.as_ref().ok().filter(|_| !is_explained(self)).map(|work| work.project.clone()) else {
            return;
        };
        let is_twin = |other: &&mut Self| {
            let Ok(Work { project, .. }) = &other.work else { return false };
            !is_explained(other)
                && ((crate::new_project::has_own_id(&own) && own.id == project.id)
                    || scripts(&own).eq(scripts(project)))
        };
        if let Some(twin) = earlier.iter_mut().find(is_twin) {
            self.notes.push(Note::Twin(twin.pupil.clone()));
            twin.notes.push(Note::Twin(self.pupil.clone()));
        }
    }

    /// None, for work on another lesson than the one that it is out of.
    pub fn counted_marks(&self) -> &[Mark] {
        if self.notes.contains(&Note::OtherLesson) { &[] } else { self.marks.as_deref().unwrap_or_default() }
    }

    pub fn passed(&self) -> usize {
        count_passed(self.counted_marks())
    }

    pub fn is_full(&self) -> bool {
        !self.checks.is_empty() && self.passed() == self.checks.len()
    }

    pub fn failures(&self) -> impl Iterator<Item = &RunProblem> {
        self.counted_marks().iter().filter_map(|(_, verdict)| match verdict {
            Verdict::Passed => None,
            Verdict::Failed(hint) => Some(hint),
        })
    }

    /// Why it could not be run, or the hint of each check that failed.
    pub fn hints(&self) -> Vec<String> {
        self.marks.as_ref().err().map(ui::say).into_iter().chain(self.failures().map(ui::say)).collect()
    }

    pub fn notes(&self) -> Vec<String> {
        let marks = self.marks.as_deref().unwrap_or_default();
        let word = |note: &Note| match note {
            Note::Untouched => msg::NOTE_UNTOUCHED.text(),
            Note::Solution => msg::NOTE_SOLUTION.text(),
            Note::Twin(other) => msg::note_twin(other),
            Note::OtherLesson => msg::note_other_lesson(marks.len(), &self.lesson, count_passed(marks)),
        };
        self.notes.iter().take(6).map(word).collect()
    }
}

fn count_passed(marks: &[Mark]) -> usize {
    marks.iter().filter(|(_, verdict)| *verdict == Verdict::Passed).count()
}
