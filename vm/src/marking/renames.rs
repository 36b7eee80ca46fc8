//! Finds what a pupil has called the things that a lesson names, by how they are used, and gives the lesson those names.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexMap;
use pounce_blocks::{Block, Menu, NameKind, Op, Project, SlotKind, Sprite};

/// Two things that are less alike than this are not one thing renamed.
const LEAST_LIKENESS: f64 = 0.3;

/// How often each feature occurs.
type Bag<T> = HashMap<T, usize>;
/// A block, with the numbers in it.
type Line = (Option<Op>, Vec<u64>);
/// The hat of a script, a block in it, and the block in that one's slot that names something.
type Use = (Option<Op>, Option<Op>, Option<Op>);

fn shared<T: Eq + Hash>(a: &Bag<T>, b: &Bag<T>) -> f64 {
    a.iter().map(|(feature, count)| *count.min(b.get(feature).unwrap_or(&0))).sum::<usize>() as f64
}

fn size<T>(bag: &Bag<T>) -> f64 {
    bag.values().sum::<usize>() as f64
}

/// The share of the lesson's features that the pupil's has too. What the pupil has added counts a little against it.
fn likeness<T: Eq + Hash>(lesson: &Bag<T>, pupil: &Bag<T>) -> f64 {
    let common = shared(lesson, pupil);
    common / (size(lesson) + 0.2 * (size(pupil) - common)).max(1.0)
}

fn lines<'a>(sprites: impl IntoIterator<Item = &'a Arc<Sprite>>) -> Bag<Line> {
    let mut bag = Bag::new();
    for sprite in sprites.into_iter().filter(|sprite| !sprite.is_judge()) {
        sprite.walk(&mut |block| {
            let numbers = block.slots.iter().filter_map(|slot| slot.text.parse().ok()).map(f64::to_bits);
            *bag.entry((block.op(), numbers.collect())).or_default() += 1;
        });
    }
    bag
}

/// The share of a lesson's blocks that a project has, whatever it calls things.
pub fn resemblance(lesson: &Project, pupil: &Project) -> f64 {
    let own = lines(&lesson.targets);
    shared(&own, &lines(&pupil.targets)) / size(&own).max(1.0)
}

/// Pairs things, the most alike first, each at most once.
fn pair(lessons: usize, pupils: usize, likeness: impl Fn(usize, usize) -> f64) -> IndexMap<usize, usize> {
    let all = (0..lessons).flat_map(|a| (0..pupils).map(move |b| (a, b)));
    let mut scored: Vec<_> =
        all.map(|(a, b)| (likeness(a, b), a, b)).filter(|found| found.0 >= LEAST_LIKENESS).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut pairs, mut is_taken) = (IndexMap::new(), vec![false; pupils]);
    for (_, a, b) in scored {
        if !pairs.contains_key(&a) && !std::mem::replace(&mut is_taken[b], true) {
            pairs.insert(a, b);
        }
    }
    pairs
}

fn point_for(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

/// The pupil's target for each of the lesson's, judges aside.
fn pair_sprites(lesson: &Project, pupil: &Project) -> IndexMap<usize, usize> {
    let [ours, theirs] =
        [lesson, pupil].map(|project| Vec::from_iter(project.targets.iter().map(|sprite| lines([sprite]))));
    let are_alone = lesson.targets.len() == 2 && pupil.targets.len() == 2;
    pair(lesson.targets.len(), pupil.targets.len(), |a, b| {
        let (old, new) = (&lesson.targets[a], &pupil.targets[b]);
        if a == 0 || b == 0 {
            return point_for(a == b);
        } else if !are_alone && (old.is_judge() && old.name != new.name) != (new.is_judge() && old.name != new.name) {
            return 0.0;
        }
        let has_same_file = old.scripts_file.is_some() && old.scripts_file == new.scripts_file;
        let wears_same =
            old.costumes.iter().any(|worn| new.costumes.iter().any(|other| other.asset.file == worn.asset.file));
        let signs = 1.5 * point_for(old.name == new.name)
            + point_for(has_same_file || are_alone)
            + 0.25 * point_for(wears_same);
        signs + likeness(&ours[a], &theirs[b]).powi(2)
    })
}

fn uses(project: &Project, is_wanted: impl Fn(Menu) -> bool) -> IndexMap<String, Bag<Use>> {
    let mut all = IndexMap::<String, Bag<Use>>::new();
    for script in project.targets.iter().flat_map(|sprite| &sprite.scripts) {
        let mut note = |parent: Option<Op>, block: &Block| {
            for (kind, slot) in block.label().1.into_iter().zip(&block.slots) {
                if kind.menu().is_some_and(&is_wanted) && slot.block.is_none() {
                    let feature = (script.blocks[0].op(), parent, block.op());
                    *all.entry(slot.text.clone()).or_default().entry(feature).or_default() += 1;
                }
            }
        };
        script.walk(&mut |block| {
            if !block.shape().is_value() {
                note(None, block);
            }
            block.slots.iter().filter_map(|slot| slot.block.as_deref()).for_each(|inner| note(block.op(), inner));
        });
    }
    all
}

/// The old and the new name of each of `ours` that the pupil lacks. A renaming leaves a name in its place.
fn renamed(ours: &[&String], theirs: &[&String], uses: &[IndexMap<String, Bag<Use>>; 2]) -> Vec<(String, String)> {
    let none = Bag::new();
    let pairs = pair(ours.len(), theirs.len(), |a, b| {
        if theirs.contains(&ours[a]) || ours.contains(&theirs[b]) {
            return 0.0;
        }
        let [old, new] = [(0, ours[a]), (1, theirs[b])].map(|(side, name)| uses[side].get(name).unwrap_or(&none));
        likeness(old, new) + LEAST_LIKENESS * point_for(a == b)
    });
    pairs.into_iter().map(|(a, b)| (ours[a].clone(), theirs[b].clone())).collect()
}

/// No script has a name like this, so no renaming can run into it.
pub fn spare_name(name: &str) -> String {
    format!("{name}\u{200b}")
}

fn declared(sprite: &Sprite, kind: NameKind) -> Vec<&String> {
    if kind == NameKind::List { sprite.lists.keys().collect() } else { sprite.variables.keys().collect() }
}

fn follow_data(lesson: &mut Project, pupil: &Project, sprites: &IndexMap<usize, usize>, kind: NameKind) {
    let is_wanted = |menu: Menu| {
        menu == kind.menu() || (kind == NameKind::Variable && matches!(menu, Menu::Property | Menu::ActorProperty))
    };
    let uses = [&*lesson, pupil].map(|project| uses(project, is_wanted));
    for (&ours, &theirs) in sprites {
        let (old, new) = (lesson.targets[ours].clone(), &pupil.targets[theirs]);
        for (old, new) in renamed(&declared(&old, kind), &declared(new, kind), &uses) {
            // A judge's own variable must not hide the one that now has its name.
            for judge in 1..lesson.targets.len() {
                if ours == 0 && lesson.targets[judge].declares(kind, &new) {
                    lesson.rename(judge, kind, &new, &spare_name(&new));
                }
            }
            lesson.rename(ours, kind, &old, &new);
        }
    }
}

/// Costumes are known by their files, and tiles and markers by their places in a legend.
fn renamed_things(lesson: &Project, pupil: &Project, sprites: &IndexMap<usize, usize>) -> HashMap<String, String> {
    let mut names = HashMap::new();
    for (old, new) in sprites.iter().map(|(a, b)| (&lesson.targets[*a], &pupil.targets[*b])) {
        for costume in old.costumes.iter().filter(|costume| new.costumes.iter().all(|other| other.name != costume.name))
        {
            let same = new.costumes.iter().find(|other| other.asset.file == costume.asset.file);
            names.extend(same.map(|same| (costume.name.clone(), same.name.clone())));
        }
    }
    for (old, new) in lesson.levels.iter().zip(&pupil.levels) {
        if pupil.levels.iter().all(|level| level.name != old.name) {
            names.insert(old.name.clone(), new.name.clone());
        }
        for (was, now) in old.legend.iter().filter_map(|(symbol, was)| Some((was, new.legend.get(symbol)?))) {
            names.extend(
                [(&was.tile, &now.tile), (&was.marker, &now.marker)]
                    .into_iter()
                    .filter_map(|(a, b)| a.clone().zip(b.clone())),
            );
        }
    }
    for menu in [Menu::Message, Menu::State, Menu::Group, Menu::Cooldown] {
        let uses = [lesson, pupil].map(|project| uses(project, |other| other == menu));
        names.extend(renamed(&Vec::from_iter(uses[0].keys()), &Vec::from_iter(uses[1].keys()), &uses));
    }
    names
}

fn names_a_thing(kind: SlotKind) -> bool {
    use Menu::*;
    let is_made_up = |menu: Menu| {
        matches!(menu, Costume | Backdrop | Level | Tile | Marker | Message | State | Group | Cooldown | Actors)
    };
    kind.menu().map_or(kind == SlotKind::Text, is_made_up)
}

/// The lesson in the pupil's names, and the pupil's target for each of its own.
pub fn follow(lesson: &Project, pupil: &Project) -> (Project, IndexMap<usize, usize>) {
    let (mut sprites, mut followed) = (pair_sprites(lesson, pupil), lesson.clone());
    sprites.retain(|ours, theirs| {
        *ours == 0
            || !(lesson.targets[*ours].is_judge() && pupil.targets[*theirs].is_judge())
            || lesson.targets.len() == 2
    });
    for kind in [NameKind::Variable, NameKind::List] {
        follow_data(&mut followed, pupil, &sprites, kind);
    }
    let things = renamed_things(lesson, pupil, &sprites);
    let rename_things = |block: &mut Block| {
        for (kind, slot) in block.label().1.into_iter().zip(&mut block.slots) {
            if let Some(new) = things.get(&slot.text).filter(|_| names_a_thing(kind)) {
                slot.text.clone_from(new);
            }
        }
    };
    for sprite in followed.targets.iter_mut().map(Arc::make_mut) {
        sprite.edit_all(|block| block.slots.iter().any(|slot| things.contains_key(&slot.text)), rename_things);
    }
    // Two steps, as one sprite may have taken another's name.
    for index in 1..lesson.targets.len() {
        followed.rename_sprite(index, &spare_name(&lesson.targets[index].name));
    }
    for (&ours, &theirs) in sprites.iter().filter(|(ours, _)| **ours > 0) {
        followed.rename_sprite(ours, &pupil.targets[theirs].name);
    }
    (followed, sprites)
}
