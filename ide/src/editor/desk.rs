//! The open project: its history, its file, the running copy, and what is chosen. Every edit goes through here.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pounce_blocks::{Asset, Block, BlockId, History, Kind, Monitor, NameKind, Project, Script, Sprite, Standing};

use super::dialogs::{Dialog, Naming, Question};
use crate::autosave::{Autosave, Draft, OwnFile};
use crate::stage::Session;
use crate::ui::{self, Icon};

/// Past this size, the values of a running project are captured only by Save, as that holds up the window.
const MOST_CAPTURED_MEGABYTES: u64 = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Code,
    Costumes,
    Sounds,
    Levels,
}

/// Where an edit was made, so that undo can show it.
#[derive(Clone, Copy)]
struct Whereabouts {
    target: usize,
    tab: Tab,
    level: usize,
    block: Option<BlockId>,
}

pub struct Desk {
    history: History<Whereabouts>,
    /// The project as it was opened or last saved.
    saved: Project,
    pub file: OwnFile,
    /// What scripts had made of its variables and lists when that was last looked at, and when to look again.
    standing: Option<Arc<Standing>>,
    next_look: Duration,
    /// Whether a list has been typed in since it was saved. That changes the running project alone.
    has_typed_values: bool,
    pub autosave: Option<Autosave>,
    /// Where file dialogs start.
    pub folder: PathBuf,
    pub session: Session,
    /// Counts edits.
    pub revision: u64,
    /// Whether the gesture under way has already made its step of undo.
    gesture_has_step: bool,

    pub target: usize,
    pub tab: Tab,
    pub level: usize,
    /// A picture that has been chosen for the tile brush.
    pub tile_picture: Option<Asset>,
    /// The block that was last clicked, and how costly each block is, from 0 to 1, while that is shown.
    pub inspected: Option<BlockId>,
    pub heat: std::collections::HashMap<BlockId, f32>,
    /// The block that the next edit is about, and one that the canvas should scroll to.
    pub focus: Option<BlockId>,
    pub reveal: Option<BlockId>,
    pub sprite_under_pointer: Option<usize>,
    pub stage_rect: egui::Rect,
    pub dialog: Option<Dialog>,
    /// A short message that has not been shown yet.
    pub news: Option<String>,
}

impl Desk {
    pub fn new(project: Project, folder: PathBuf, session: Session) -> Self {
        let with_scripts = (1..project.targets.len()).find(|sprite| !project.targets[*sprite].scripts.is_empty());
        let target = with_scripts.unwrap_or(usize::from(project.targets.len() > 1));
        Self {
            saved: project.clone(),
            history: History::new(project),
            file: OwnFile::default(),
            standing: None,
            next_look: Duration::ZERO,
            has_typed_values: false,
            autosave: None,
            level: 0,
            tile_picture: None,
            inspected: None,
            heat: Default::default(),
            folder,
            session,
            revision: 0,
            gesture_has_step: false,
            target,
            tab: Tab::Code,
            focus: None,
            reveal: None,
            sprite_under_pointer: None,
            stage_rect: egui::Rect::ZERO,
            dialog: None,
            news: None,
        }
    }

    pub fn project(&self) -> &Project {
        self.history.project()
    }

    pub fn sprite(&self) -> &Sprite {
        &self.project().targets[self.target]
    }

    /// A sprite's name as the screen shows it.
    pub fn sprite_label(&self, target: usize) -> String {
        match self.project().targets.get(target) {
            Some(sprite) if target > 0 => crate::ui::own(&sprite.name),
            Some(_) => crate::ui::tr("Stage"),
            None => String::new(),
        }
    }

    pub fn tell(&mut self, message: impl Into<String>) {
        self.news = Some(message.into());
    }

    pub fn has_changes(&self) -> bool {
        self.has_typed_values || !self.saved.same_as(self.project())
    }

    /// `project` is the project as it was when the saving began, and `standing` the values that went with it.
    pub fn note_saved(&mut self, project: Project, standing: Option<Arc<Standing>>, file: OwnFile) {
        (self.saved, self.file, self.has_typed_values) = (project, file, false);
        self.standing = standing.or(self.standing.take());
        self.keep();
    }

    pub fn note_typed_values(&mut self) {
        self.has_typed_values = true;
        self.keep();
    }

    /// For work that was recovered, and so is in no file.
    pub fn note_unsaved(&mut self) {
        self.saved = Project::new("");
        self.keep();
    }

    /// The variables and lists as scripts have left them. It fails if they are too large for any project.
    pub fn capture(&self) -> Result<Arc<Standing>, String> {
        let vm = &self.session.vm;
        Ok(Arc::new(Standing { captured: vm.capture()?, declared: vm.project().clone() }))
    }

    /// The project with the values that were last captured.
    pub fn with_last_values(&self) -> Project {
        self.standing.as_ref().map_or_else(|| self.project().clone(), |standing| standing.onto(self.project()))
    }

    /// Hands autosave the project as it is now. The more values there are, the less often they are captured.
    pub fn keep(&mut self) {
        if self.autosave.is_none() {
            return;
        }
        let (now, megabytes) = (self.session.clock.now(), (self.session.vm.size() >> 20) as u64);
        if now >= self.next_look && megabytes <= MOST_CAPTURED_MEGABYTES {
            self.standing = self.capture().ok().or(self.standing.take());
            self.next_look = now + Duration::from_secs(megabytes);
        }
        let (project, standing) = (self.project().clone(), self.standing.clone());
        let draft = Draft { project, standing, file: self.file.clone(), is_unsaved: self.has_changes() };
        if let Some(autosave) = &self.autosave {
            autosave.keep(draft);
        }
    }

    /// Gives the project an id of its own. No undo takes it back, and its saved values come along.
    pub fn give_fresh_id(&mut self) {
        let id = crate::identity::fresh_id();
        self.history.rewrite(|project| project.id.clone_from(&id));
        self.saved.id.clone_from(&id);
        self.session.change_id(&id);
        self.changed();
    }

    /// Shows a block in the Code tab.
    pub fn go_to(&mut self, target: usize, block: BlockId) {
        (self.target, self.tab, self.reveal) = (target.min(self.project().targets.len() - 1), Tab::Code, Some(block));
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
        self.gesture_has_step = false;
    }

    pub fn continue_edit(&mut self, change: impl FnOnce(&mut Project)) {
        let mut project = self.project().clone();
        change(&mut project);
        let place = Whereabouts { target: self.target, tab: self.tab, level: self.level, block: self.focus.take() };
        if project.same_as(self.project()) {
            return;
        }
        project.declare_used_names();
        if std::mem::replace(&mut self.gesture_has_step, true) {
            self.history.amend(project)
        } else {
            self.history.commit(project, place)
        }
        self.changed();
    }

    pub fn continue_sprite(&mut self, change: impl FnOnce(&mut Sprite)) {
        let target = self.target;
        self.continue_edit(|project| change(project.target_mut(target)));
    }

    /// One whole step of undo.
    pub fn edit(&mut self, change: impl FnOnce(&mut Project)) {
        self.begin_gesture();
        self.continue_edit(change);
    }

    pub fn edit_sprite(&mut self, focus: Option<BlockId>, change: impl FnOnce(&mut Sprite)) {
        self.begin_gesture();
        self.focus = focus;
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
        self.revision += 1;
        self.target = self.target.min(self.project().targets.len() - 1);
        self.session.update(self.history.project());
        self.keep();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo().into_iter().for_each(|place| self.return_to(place));
    }

    pub fn redo(&mut self) {
        self.history.redo().into_iter().for_each(|place| self.return_to(place));
    }

    fn return_to(&mut self, place: Whereabouts) {
        (self.target, self.tab, self.reveal, self.gesture_has_step) = (place.target, place.tab, place.block, false);
        self.level = place.level;
        self.changed();
    }

    pub fn add_sprite(&mut self, sprite: Sprite) {
        self.edit(|project| {
            project.add_sprite(sprite);
        });
        self.target = self.project().targets.len() - 1;
    }

    pub fn move_sprite(&mut self, from: usize, to: usize) {
        self.edit(|project| {
            let sprite = project.targets.remove(from);
            project.targets.insert(to, sprite);
        });
        self.target = to;
    }

    /// It is first brought up to date, as part of the last step, so that undo brings it back as it stood.
    pub fn delete_sprite(&mut self, target: usize) {
        let mut standing = self.project().clone();
        standing.targets[target] = Arc::new(self.live_sprite(target));
        // The project as it was opened stays the first step.
        if self.can_undo() {
            self.history.amend(standing);
        } else {
            self.edit(|project| *project = standing);
        }
        self.edit(|project| project.delete_sprite(target));
    }

    /// Leaves the sprite as `rest`, unless that takes away the definition of a block that is still used.
    pub fn delete_blocks(&mut self, blocks: &[Block], rest: Sprite) {
        if let Some(Kind::Define(signature)) = blocks.first().map(|block| &block.kind)
            && rest.signatures().all(|other| other.code != signature.code)
            && let uses @ 1.. = rest.calls_to(&signature.code)
        {
            return self
                .tell(format!("This block is still used {}. Take it out of your other scripts first.", times(uses)));
        }
        // Blocks that came straight from the palette were never in the sprite.
        if let Some(first) = blocks.first().filter(|first| self.sprite().find(first.id).is_some()) {
            self.edit_sprite(Some(first.id), |sprite| *sprite = rest);
        }
    }

    /// The other sprite gets its own copy of each variable and list that the blocks take from this one.
    pub fn copy_blocks_to(&mut self, other: usize, blocks: &[Block]) {
        let (source, name) = (self.sprite().clone(), self.sprite_label(other));
        let script = Arc::new(Script { position: None, blocks: blocks.iter().map(Block::duplicate).collect() });
        let (copied, is_from_stage) = (Sprite { scripts: vec![script.clone()], ..Sprite::new("") }, self.target == 0);
        self.edit(|project| {
            let sprite = project.target_mut(other);
            sprite.scripts.push(script);
            copied.walk_menus(&mut |_, menu, name| match (menu, source.variables.get(name), source.lists.get(name)) {
                _ if is_from_stage => {}
                (pounce_blocks::Menu::Variable, Some(value), _) => {
                    sprite.variables.entry(name.into()).or_insert(value.clone());
                }
                (pounce_blocks::Menu::List, _, Some(items)) => {
                    sprite.lists.entry(name.into()).or_insert(items.clone());
                }
                _ => {}
            });
        });
        self.tell(format!("Copied to {name:?}"));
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

    /// Renaming and deleting a variable or list, as rows for a menu.
    pub fn name_actions(&self, kind: NameKind, name: &str) -> Vec<(Icon, String, Dialog)> {
        let owner = self.project().owner_of(self.target, kind, name);
        let [rename, delete] = if kind == NameKind::List {
            ["Rename list", "Delete list"]
        } else {
            ["Rename variable", "Delete variable"]
        };
        let uses = self.project().count_uses(owner, kind, name);
        let cost = if uses == 0 {
            "No block uses it.".into()
        } else {
            format!("It is used {}. Every block that uses it will go too.", times(uses))
        };
        let value = self.project().targets[owner].variables.get(name).filter(|_| kind == NameKind::Variable);
        let set = value.map(|value| {
            (
                Icon::Sliders,
                "Set its value".into(),
                Dialog::name(Naming::Value { owner, name: name.into() }, &value.to_string()),
            )
        });
        let always = [
            (Icon::Brush, rename.into(), Dialog::name(Naming::Name { owner, kind, old: name.into() }, name)),
            (
                Icon::Bin,
                delete.into(),
                Dialog::Confirm {
                    title: format!("Delete \"{name}\"?"),
                    text: cost,
                    question: Question::DeleteName(owner, kind, name.into()),
                },
            ),
        ];
        set.into_iter().chain(always).collect()
    }
}

pub fn times(count: usize) -> String {
    if count == 1 { ui::tr("once") } else { ui::tr(&format!("{count} times")) }
}

pub fn is_untitled(name: &str) -> bool {
    name == pounce_projects::UNTITLED || name == ui::tr("Untitled")
}
