//! What makes a project a lesson: its checks, its pages, and the copies of itself that it carries.

use std::sync::Arc;

use crate::{Asset, Language, Op, Problem, Project, Script, Sprite, open_archive, to_archive};

/// A project that lies among a lesson's pages.
#[derive(Clone, Copy, PartialEq)]
pub enum LessonCopy {
    /// The lesson as it was handed out. Its checks are the ones that count.
    Start,
    Solution,
}

impl LessonCopy {
    pub(crate) fn file(self) -> &'static str {
        match self {
            Self::Start => "start.pounce",
            Self::Solution => "solution.pounce",
        }
    }
}

impl Script {
    pub fn is_check(&self) -> bool {
        self.blocks[0].op() == Some(Op::WhenChecking)
    }
}

impl Sprite {
    pub fn checks(&self) -> impl Iterator<Item = &Arc<Script>> {
        self.scripts.iter().filter(|script| script.is_check())
    }

    /// Whether it is there only to hold checks.
    pub fn is_judge(&self) -> bool {
        self.checks().next().is_some()
            && self.scripts.iter().all(|script| script.is_check() || script.signature().is_some())
    }
}

impl Project {
    pub fn check_names(&self) -> Vec<String> {
        let checks = self.targets.iter().flat_map(|sprite| sprite.checks());
        checks.map(|script| script.blocks[0].slots[0].text.clone()).collect()
    }

    fn put_page(&mut self, file: &str, bytes: Vec<u8>) {
        let page = Asset { file: file.to_owned(), bytes: bytes.into() };
        match self.pages.iter_mut().find(|known| known.file == file) {
            Some(known) => *known = page,
            None => self.pages.push(page),
        }
    }

    /// Sets the `lesson` or `teacher` page in one language.
    pub fn set_page(&mut self, name: &str, language: Language, text: &str) {
        let tag = if language == Language::ENGLISH { String::new() } else { format!(".{}", language.tag()) };
        self.put_page(&format!("{name}{tag}.md"), text.into());
    }

    pub fn has_copy(&self, copy: LessonCopy) -> bool {
        self.pages.iter().any(|page| page.file == copy.file())
    }

    pub fn copy(&self, copy: LessonCopy) -> Option<Self> {
        let page = self.pages.iter().find(|page| page.file == copy.file())?;
        Some(open_archive(page.bytes.to_vec(), "").ok()?.value)
    }

    pub fn keep_copy(&mut self, copy: LessonCopy, project: &Self) -> Result<(), Problem> {
        let translations = project.pages.iter().filter(|page| page.ending() == "toml").cloned().collect();
        self.put_page(copy.file(), to_archive(&Self { pages: translations, ..project.clone() })?);
        Ok(())
    }

    pub fn drop_copy(&mut self, copy: LessonCopy) {
        self.pages.retain(|page| page.file != copy.file());
    }

    /// The pupils' copy: no solution and no teacher's page.
    pub fn for_pupils(&self) -> Result<Self, Problem> {
        let mut project = Self { id: String::new(), ..self.clone() };
        project.pages.retain(|page| !page.file.starts_with("teacher.") && page.file != LessonCopy::Solution.file());
        // Marking needs only the names of the start's sounds.
        project.drop_copy(LessonCopy::Start);
        let mut start = project.clone();
        for sound in start.targets.iter_mut().flat_map(|sprite| &mut Arc::make_mut(sprite).sounds) {
            sound.asset.bytes = Arc::default();
        }
        project.keep_copy(LessonCopy::Start, &start)?;
        Ok(project)
    }
}
