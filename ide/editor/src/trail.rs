//! Back and forward, among the sprites, tabs and blocks that have been looked at.

use crate::code::{Code, View};
use crate::desk::Desk;
use crate::selection::Tab;

const LONGEST: usize = 100;

struct Visit {
    sprite: String,
    tab: Tab,
    view: Option<View>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Back,
    Forward,
}

#[derive(Default)]
pub struct Trail {
    behind: Vec<Visit>,
    here: Option<Visit>,
    ahead: Vec<Visit>,
}

impl Trail {
    /// Call it last in every frame.
    pub fn follow(&mut self, desk: &mut Desk, code: &Code) {
        let sprite = desk.sprite().name.clone();
        let now = Visit { view: code.view_of(&sprite), sprite, tab: desk.selection.tab };
        let has_jumped = std::mem::take(&mut desk.selection.has_jumped);
        if let Some(left) = self.here.take_if(|here| has_jumped || here.sprite != now.sprite || here.tab != now.tab) {
            self.behind.drain(..self.behind.len().saturating_sub(LONGEST));
            self.behind.push(left);
            self.ahead.clear();
        }
        self.here = Some(now);
    }

    pub fn leads(&self, way: Way) -> bool {
        !if way == Way::Back { &self.behind } else { &self.ahead }.is_empty()
    }

    /// Sprites that have gone are passed over.
    pub fn go(&mut self, way: Way, desk: &mut Desk, code: &mut Code) {
        let (from, to) =
            if way == Way::Back { (&mut self.behind, &mut self.ahead) } else { (&mut self.ahead, &mut self.behind) };
        while let Some(visit) = from.pop() {
            let Some(target) = desk.project().targets.iter().position(|sprite| sprite.name == visit.sprite) else {
                continue;
            };
            desk.selection.target = target;
            desk.selection.tab = visit.tab;
            if let Some(view) = visit.view {
                code.set_view(&visit.sprite, view);
            }
            return to.extend(self.here.replace(visit));
        }
    }
}
