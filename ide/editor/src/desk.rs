//! What a view is given: the document, the selection, the running copy, and a way to ask for things. Every edit goes
//! through here, so that the running copy and autosave follow it.

use std::fmt::Display;
use std::sync::Arc;

use pounce_blocks::{Block, BlockId, Kind, Monitor, Project, Script, Signature, Sprite};
use pounce_player::{Session, SharedHost};
use pounce_ui::msg;

use crate::autosave::Autosave;
use crate::backup::Backup;
use crate::document::Document;
use crate::requests::{Request, Requests};
use crate::selection::{EditPlace, Selection, Tab};

pub struct Desk {
    pub document: Document,
    pub selection: Selection,
    pub requests: Requests,
    pub session: Session,
    pub backup: Backup,
}

impl Desk {
    pub fn new(host: &SharedHost, project: Project) -> Self {
        let mut session = Session::new(host, &project, Session::options(&**host));
        session.keep_history();
        Self {
            selection: Selection::first_in(&project),
            requests: Requests::default(),
            session,
            backup: Backup::new(Autosave::start(host, project.clone())),
            document: Document::new(project),
        }
    }

    pub fn host(&self) -> &SharedHost {
        self.session.host()
    }

    pub fn project(&self) -> &Project {
        self.document.project()
    }

    pub fn sprite(&self) -> &Sprite {
        &self.project().targets[self.selection.target]
    }

    /// A sprite's name as the screen shows it.
    pub fn sprite_label(&self, target: usize) -> String {
        match self.project().targets.get(target) {
            Some(sprite) if target > 0 => pounce_ui::own(&sprite.name),
            Some(_) => msg::STAGE.text(),
            None => String::new(),
        }
    }

    pub fn tell(&mut self, news: impl Display) {
        self.requests.news = Some(news.to_string());
    }

    pub fn ask(&mut self, request: Request) {
        self.requests.waiting = Some(request);
    }

    pub fn look_inside(&mut self, block: &Block) {
        if let Some(inside) = pounce_blocks::lower::look_inside(block, pounce_ui::language()) {
            self.ask(Request::Inside(Box::new(inside)));
        }
    }

    /// Whether no dialog is open, or about to be.
    pub fn is_free(&self) -> bool {
        !self.requests.is_answering && self.requests.waiting.is_none()
    }

    pub fn back_up(&mut self) {
        self.backup.keep(&self.document, &self.session);
    }

    /// Its saved values come along.
    pub fn change_id(&mut self, id: &str) {
        self.document.set_id(id);
        self.session.change_id(id);
        self.changed();
    }

    /// Shows a block in the Code tab.
    pub fn go_to(&mut self, target: usize, block: BlockId) {
        self.selection.target = target.min(self.project().targets.len() - 1);
        self.selection.tab = Tab::Code;
        self.selection.reveal = Some(block);
        self.selection.has_jumped = true;
    }

    /// The id keeps the name that the project first had, so that its saved values outlive a renaming.
    pub fn name_project(&mut self, name: &str) {
        self.edit(|project| {
            let old = std::mem::replace(&mut project.name, name.to_owned());
            if project.id.is_empty() {
                project.id = old;
            }
        });
    }

    /// Edits made from now until the next such call are one step of undo.
    pub fn begin_gesture(&mut self) {
        self.document.begin_gesture();
    }

    pub fn continue_edit(&mut self, change: impl FnOnce(&mut Project)) {
        if self.document.edit(self.selection.take_edit_place(), change) {
            self.changed();
        }
    }

    pub fn continue_sprite(&mut self, change: impl FnOnce(&mut Sprite)) {
        let target = self.selection.target;
        self.continue_edit(|project| change(project.target_mut(target)));
    }

    /// One whole step of undo.
    pub fn edit(&mut self, change: impl FnOnce(&mut Project)) {
        self.begin_gesture();
        self.continue_edit(change);
    }

    pub fn edit_sprite(&mut self, focus: Option<BlockId>, change: impl FnOnce(&mut Sprite)) {
        self.begin_gesture();
        self.selection.focus = focus;
        self.continue_sprite(change);
    }

    /// The sprite as it stands on the stage, which scripts may have moved.
    pub fn live_sprite(&self, target: usize) -> Sprite {
        let (mut sprite, running) = (Sprite::clone(&self.project().targets[target]), self.session.vm.project());
        if running
            .targets
            .get(target)
            .is_some_and(|live| live.name == sprite.name && live.costumes.len() == sprite.costumes.len())
        {
            self.session.vm.capture_pose(target, &mut sprite);
        }
        sprite
    }

    /// Changes how a sprite stands, both in the project and on the stage.
    pub fn edit_pose(&mut self, target: usize, change: impl FnOnce(&mut Sprite)) {
        let mut sprite = self.live_sprite(target);
        change(&mut sprite);
        self.edit(|project| project.targets[target] = Arc::new(sprite.clone()));
        self.session.catch_up();
        if target < self.session.vm.project().targets.len() {
            self.session.vm.impose_pose(target, &sprite);
        }
    }

    fn changed(&mut self) {
        self.selection.target = self.selection.target.min(self.project().targets.len() - 1);
        self.session.update(self.document.project());
        self.back_up();
    }

    pub fn undo(&mut self) {
        if let Some(place) = self.document.undo() {
            self.return_to(place);
        }
    }

    pub fn redo(&mut self) {
        if let Some(place) = self.document.redo() {
            self.return_to(place);
        }
    }

    fn return_to(&mut self, place: EditPlace) {
        self.selection.return_to(place);
        self.changed();
    }

    pub fn add_sprite(&mut self, sprite: Sprite) {
        self.edit(|project| {
            project.add_sprite(sprite);
        });
        self.selection.target = self.project().targets.len() - 1;
    }

    pub fn move_sprite(&mut self, from: usize, to: usize) {
        self.edit(|project| {
            let sprite = project.targets.remove(from);
            project.targets.insert(to, sprite);
        });
        self.selection.target = to;
    }

    /// It is first brought up to date, as part of the last step, so that undo brings it back as it stood.
    pub fn delete_sprite(&mut self, target: usize) {
        let mut standing = self.project().clone();
        standing.targets[target] = Arc::new(self.live_sprite(target));
        // The project as it was opened stays the first step.
        if self.document.can_undo() {
            self.document.amend(standing);
        } else {
            self.edit(|project| *project = standing);
        }
        self.edit(|project| project.delete_sprite(target));
    }

    /// How often other sprites call a block that this one shares.
    pub fn calls_from_others(&self, signature: &Signature) -> usize {
        let (project, owner) = (self.project(), self.selection.target);
        let callers = project.callers_of(owner, signature).into_iter().filter(|caller| *caller != owner);
        callers.map(|caller| project.targets[caller].calls_to(&signature.code)).sum()
    }

    /// Leaves the sprite as `rest`, which lacks the stacks that begin with `tops`, unless that takes away the definition
    /// of a block that is still used.
    pub fn delete_blocks(&mut self, tops: &[&Block], rest: Sprite) {
        for top in tops {
            if let Kind::Define(signature) = &top.kind
                && rest.signatures().all(|other| other.code != signature.code)
                && let uses @ 1.. = rest.calls_to(&signature.code) + self.calls_from_others(signature)
            {
                return self.tell(msg::block_still_used(uses));
            }
        }
        // Blocks that came straight from the palette were never in the sprite.
        if let Some(first) = tops.first().filter(|first| self.sprite().find(first.id).is_some()) {
            self.edit_sprite(Some(first.id), |sprite| *sprite = rest);
        }
    }

    /// What the scripts need goes with them.
    pub fn copy_scripts_to(&mut self, other: usize, scripts: Vec<Script>) {
        let (source, from, name) = (self.project().clone(), self.selection.target, self.sprite_label(other));
        self.edit(|project| project.bring_scripts(other, &source, from, scripts));
        self.tell(msg::copied_to(&name));
    }

    /// Shows or hides a monitor, keeping the place and form that it had.
    pub fn show_monitor(&mut self, wanted: Monitor) {
        let known = self.session.vm.monitors().iter().find(|known| known.is_same_value(&wanted));
        let monitor = Monitor { visible: wanted.visible, ..known.cloned().unwrap_or(wanted) };
        self.begin_gesture();
        self.put_monitor(monitor);
    }

    pub fn put_monitor(&mut self, monitor: Monitor) {
        self.continue_edit(|project| match project.monitors.iter_mut().find(|known| known.is_same_value(&monitor)) {
            Some(known) => *known = monitor.clone(),
            None => project.monitors.push(monitor.clone()),
        });
        self.session.vm.set_monitor_visible(&monitor, monitor.visible);
    }
}
