//! What each reason for choosing a file means: its endings, its words, and what follows the choice.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use pounce_player::files::has_ending;
use pounce_player::{FilePicker, Host, Storage};
use pounce_ui::{Message, msg};

use super::parts::Outcome;
use crate::desk::Desk;
use crate::requests::{PICTURE_ENDINGS, Purpose, SOUND_ENDINGS, Shelf};

impl Purpose {
    pub(super) fn endings(&self) -> Vec<&'static str> {
        match self {
            Self::Open => vec!["pounce", "sb3", "sb2", "blocks"],
            Self::Save(_) => vec!["pounce"],
            Self::Write(_, ending, _) => vec![ending],
            Self::Share(..) => vec!["html"],
            Self::SaveFolder | Self::Class => Vec::new(),
            Self::ImportList { .. } => vec!["txt", "csv", "tsv"],
            Self::ImportMap => pounce_blocks::tiled::ENDINGS.into(),
            Self::Import(Shelf::Sprites) => [&["sprite3", "pounce", "sb3"][..], &PICTURE_ENDINGS].concat(),
            Self::Import(Shelf::Costumes | Shelf::Tiles) => PICTURE_ENDINGS.into(),
            Self::Import(Shelf::Sounds) => SOUND_ENDINGS.into(),
        }
    }

    pub(super) fn takes(&self, storage: &dyn Storage, path: &Path) -> bool {
        let is_project = matches!(self, Self::Open | Self::SaveFolder) && storage.is_project_folder(path);
        is_project || (!storage.is_folder(path) && has_ending(path, &self.endings()))
    }

    pub(super) fn writes(&self) -> bool {
        matches!(self, Self::Save(..) | Self::SaveFolder | Self::Write(..) | Self::Share(..))
    }

    /// The dialog's title, and its button.
    pub(super) fn words(&self) -> (Message, Message) {
        match self {
            Self::Open => (msg::OPEN_A_PROJECT, msg::OPEN),
            Self::Write(_, "sb3", _) => (msg::EXPORT_FOR_SCRATCH, msg::EXPORT),
            Self::Share(..) => (msg::SHARE_YOUR_GAME, msg::SAVE),
            Self::Save(..) => (msg::SAVE_YOUR_PROJECT, msg::SAVE),
            Self::SaveFolder => (msg::SAVE_AS_A_FOLDER, msg::SAVE),
            Self::Write(..) => (msg::SAVE_A_FILE, msg::SAVE),
            Self::Class => (msg::CHOOSE_CLASS_FOLDER, msg::MARK_THIS_FOLDER),
            Self::Import(_) | Self::ImportMap | Self::ImportList { .. } => (msg::CHOOSE_A_FILE, msg::ADD),
        }
    }

    pub(super) fn note(&self) -> Option<Message> {
        matches!(self, Self::Share(..)).then_some(msg::SHARE_NOTE)
    }

    /// The name that is offered for a file that is to be written.
    pub(super) fn first_name(&self, desk: &Desk) -> String {
        match self {
            Self::Write(stem, ..) | Self::Share(stem, _) => plain_name(stem),
            _ if self.writes() => plain_name(&desk.project().name),
            _ => String::new(),
        }
    }

    pub(super) fn with_ending(&self, storage: &dyn Storage, mut path: PathBuf) -> PathBuf {
        if let [ending] = self.endings()[..]
            && self.writes()
            && !self.takes(storage, &path)
            && !storage.is_folder(&path)
        {
            path.as_mut_os_string().push(format!(".{ending}"));
        }
        path
    }

    /// Opens the host's own dialog, whose answer may come later.
    pub(super) fn ask_the_host(&self, host: &dyn Host, folder: &Path, name: &str) -> Receiver<Option<PathBuf>> {
        let (endings, (sender, answer)) = (&self.endings(), channel());
        let picker = match self {
            Self::Class => FilePicker::Folder { folder },
            Self::ImportMap => FilePicker::OpenWithOthers { folder, endings },
            _ if self.writes() => FilePicker::Save { folder, endings, name },
            _ => FilePicker::Open { folder, endings },
        };
        host.pick_file(picker, Box::new(move |path| drop(sender.send(path))));
        answer
    }

    pub(super) fn outcome(&self, path: PathBuf) -> Outcome {
        match self {
            Self::Open => Outcome::Open(path),
            Self::Save(leaving) => Outcome::Save(Some(path), leaving.clone()),
            Self::SaveFolder => Outcome::Save(Some(path), None),
            Self::Import(shelf) => Outcome::Import(*shelf, path),
            Self::ImportList { owner, name } => Outcome::ImportList { owner: *owner, name: name.clone(), path },
            Self::ImportMap => Outcome::ImportMap(path),
            Self::Write(.., bytes) | Self::Share(_, bytes) => Outcome::Write(path, bytes.clone()),
            Self::Class => Outcome::Mark(path),
        }
    }
}

/// Without the characters that some system forbids in a file's name.
pub(super) fn plain_name(name: &str) -> String {
    name.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), " ")
}
