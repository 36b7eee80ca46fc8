//! What the editor does for a class: opening a pupil's copy, handing work in, and looking at work that was marked.

use pounce_blocks::Project;
use pounce_ui::{self as ui, msg};
use pounce_vm::{Marking, Verdict};

use crate::dialogs::Dialog;
use crate::editor::{Editor, Page};
use crate::new_project;
use crate::saving::ExportKind;

impl Editor {
    /// Takes what the page carries: the teachers' files, or else a lesson to open.
    pub fn take_page_parts(&mut self) {
        if let Some(packed) = self.host.page_part("teaching") {
            pounce_projects::unpack_teaching_files(&packed);
        }
        match self.host.page_part("project").map(|bytes| pounce_blocks::open_archive(bytes.into_owned(), "")) {
            Some(Ok(opened)) => self.start(opened.value.translated(self.preferences.language()), Page::Desk),
            Some(Err(problem)) => self.dialog = Some(Dialog::problem(msg::COULD_NOT_OPEN, &problem)),
            None => {}
        }
    }

    pub(crate) fn hand_in(&mut self, name: Option<String>) {
        name.into_iter().for_each(|name| self.preferences.set_pupil(name));
        let Some(pupil) = self.preferences.pupil.clone() else {
            return self.dialog = Some(Dialog::Pupil(String::new()));
        };
        // Its id is how two hand-ins are known to have come from one file.
        if !new_project::has_own_id(self.project()) {
            self.desk.change_id(&new_project::fresh_id(&*self.host));
        }
        self.export(ExportKind::HandIn(pupil));
    }

    /// Opens a pupil's project, paused at the moment that a check gave its verdict.
    pub(crate) fn show_verdict(&mut self, lesson: &Project, project: &Project, check: usize) {
        let vm = Marking::new(lesson, project).run_to_verdict(check);
        self.start(vm.project().clone(), Page::Desk);
        if let Some(Verdict::Failed(hint)) = vm.verdict() {
            ui::speak(ui::language(), lesson.phrases_file(ui::language()));
            self.desk.tell(msg::paused_at_the_check(hint, vm.frames()));
        }
        self.desk.session.show(vm);
    }
}
