//! Values that scripts have changed, and how they carry over when the project is edited.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::{Project, Sprite};

/// A project as it was declared, and as scripts had left its sprites, variables and monitors.
#[derive(Clone)]
pub struct Standing {
    pub declared: Project,
    pub captured: Project,
}

/// Where the `index`th name declared `now` was, unless its declared value has changed. A new name in the place of
/// one that has gone is that one renamed.
pub fn former_index<D: PartialEq>(now: &IndexMap<String, D>, index: usize, was: &IndexMap<String, D>) -> Option<usize> {
    let (name, declared) = now.get_index(index)?;
    let is_renamed = || was.len() == now.len() && was.get_index(index).is_some_and(|(old, _)| !now.contains_key(old));
    let former = was.get_index_of(name).or_else(|| is_renamed().then_some(index))?;
    (was[former] == *declared).then_some(former)
}

fn carry<D: PartialEq + Clone>(
    now: &mut IndexMap<String, D>,
    was: &IndexMap<String, D>,
    captured: &IndexMap<String, D>,
) {
    for index in 0..now.len() {
        if let Some((_, value)) = former_index(now, index, was).and_then(|former| captured.get_index(former)) {
            now[index] = value.clone();
        }
    }
}

fn carry_sprite(now: &mut Sprite, was: &Sprite, captured: &Sprite) {
    carry(&mut now.variables, &was.variables, &captured.variables);
    carry(&mut now.lists, &was.lists, &captured.lists);
    macro_rules! unless_edited {
        ($($field:ident),*) => { $(if now.$field == was.$field { now.$field = captured.$field; })* };
    }
    unless_edited!(x, y, direction, size, visible, draggable, rotation_style, volume, layer);
    if now.costumes.len() == was.costumes.len() {
        unless_edited!(costume);
    }
}

impl Standing {
    /// A later edition of the project, with each captured value that no edit has set since.
    pub fn onto(&self, edited: &Project) -> Project {
        let names = |project: &Project| -> IndexMap<String, ()> {
            project.targets[1..].iter().map(|sprite| (sprite.name.clone(), ())).collect()
        };
        let (now, was) = (names(edited), names(&self.declared));
        let mut project = edited.clone();
        for (index, target) in project.targets.iter_mut().enumerate() {
            let former = match index {
                0 => Some(0),
                _ => former_index(&now, index - 1, &was).map(|former| former + 1),
            };
            if let Some(former) = former {
                carry_sprite(Arc::make_mut(target), &self.declared.targets[former], &self.captured.targets[former]);
            }
        }
        if project.monitors == self.declared.monitors {
            project.monitors.clone_from(&self.captured.monitors);
        }
        project
    }
}
