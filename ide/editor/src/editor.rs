//! The editor's state: the desk, the panels that show it, and the work that is under way.

use std::path::PathBuf;
use std::sync::Arc;

use pounce_blocks::Project;
use pounce_player::{Preferences, SharedHost, Stage};
use pounce_vm::Vm;

use crate::desk::Desk;
use crate::dialogs::Dialog;
use crate::gallery::Gallery;
use crate::saving::{Exporting, Saving};
use crate::{assets, code, levels, notices, teach};

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Gallery,
    Desk,
    /// The stage fills the window.
    Theatre,
}

/// The state of everything that shows the open project.
#[derive(Default)]
pub struct Panels {
    pub code: code::Code,
    pub costumes: assets::Costumes,
    pub sounds: assets::Sounds,
    pub levels: levels::Levels,
    pub stage: Stage,
    pub notices: notices::Notices,
    pub inspector: teach::Inspector,
    pub lesson: teach::Lesson,
    pub trail: crate::trail::Trail,
    pub film: crate::film::Film,
    /// Whether the table of values has the sprite list's place.
    pub shows_values: bool,
}

pub struct Editor {
    pub(crate) host: SharedHost,
    pub(crate) page: Page,
    pub(crate) desk: Desk,
    pub(crate) panels: Panels,
    pub(crate) dialog: Option<Dialog>,
    /// The marks table, while a pupil's project is being looked at.
    pub(crate) marks: Option<Dialog>,
    pub(crate) saving: Option<Saving>,
    pub(crate) exporting: Option<Exporting>,
    pub(crate) preferences: Preferences,
    /// Where file dialogs start.
    pub(crate) folder: PathBuf,
    pub(crate) gallery: Option<Gallery>,
    pub(crate) logo: Arc<[u8]>,
    /// The layout as the preferences' file has it.
    pub(crate) written_layout: pounce_player::Layout,
    pub(crate) is_finished: bool,
}

impl Editor {
    /// An editor on its gallery.
    pub fn new(host: &SharedHost) -> Self {
        let preferences = Preferences::open(host);
        Self {
            host: host.clone(),
            page: Page::Gallery,
            desk: Desk::new(host, pounce_projects::starter()),
            panels: Panels::default(),
            dialog: None,
            marks: None,
            saving: None,
            exporting: None,
            written_layout: preferences.layout,
            preferences,
            folder: host.documents_folder(),
            gallery: None,
            logo: pounce_projects::logo().bytes,

            is_finished: false,
        }
    }

    pub fn project(&self) -> &Project {
        self.desk.project()
    }

    pub fn vm(&self) -> &Vm {
        &self.desk.session.vm
    }
}
