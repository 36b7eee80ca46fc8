//! Where the touch buttons go: the directions under the left thumb, and the other keys under the right.

use egui::{Rect, Vec2, pos2, vec2};
use pounce_vm::Key;

use super::map::ControlMap;

const MARGIN: f32 = 14.0;
const GAP: f32 = 6.0;
/// Up, down, left and right, in cells from the middle of the cross.
const CROSS: [Vec2; 4] = [vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(1.0, 0.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchButton {
    pub key: Key,
    pub rect: Rect,
    /// Where a finger presses it. Those of the cross overlap at its corners, which press two.
    pub reach: Rect,
    /// Its index among up, down, left and right.
    pub direction: Option<usize>,
}

fn cell_size(room: Rect) -> f32 {
    (room.size().min_elem() / 6.4).clamp(44.0, 76.0)
}

/// The height that the buttons want for themselves.
pub fn height(room: Rect) -> f32 {
    3.0 * cell_size(room) + 2.0 * MARGIN
}

fn directions(map: &ControlMap, room: Rect, floor: f32) -> Vec<TouchButton> {
    let shown: Vec<_> = (0..4).filter(|index| map.touch.contains(&map.directions[*index])).collect();
    let (size, left) = (cell_size(room), room.left() + MARGIN);
    // One pair alone lies side by side, or one above the other, and can be larger.
    let (is_across, is_upright) = (shown.iter().all(|index| *index >= 2), shown.iter().all(|index| *index < 2));
    let button = |index: usize| {
        let (rect, reach) = if is_across || is_upright {
            let size = size * 1.4;
            let middle =
                if is_across { pos2(left + size, floor - size * 0.7) } else { pos2(left + size * 0.7, floor - size) };
            let rect = Rect::from_center_size(middle + CROSS[index] * size / 2.0, Vec2::splat(size));
            (rect, rect.expand2(CROSS[index].abs().yx() * size / 3.0))
        } else {
            let middle = pos2(left + 1.5 * size, floor - 1.5 * size);
            let rect = Rect::from_center_size(middle + CROSS[index] * size, Vec2::splat(size));
            (rect, rect.expand2(CROSS[index].abs().yx() * size))
        };
        TouchButton { key: map.directions[index], rect: rect.shrink(GAP / 3.0), reach, direction: Some(index) }
    };
    shown.into_iter().map(button).collect()
}

/// `area` is filled from its bottom right corner. The more keys there are, the smaller each is.
fn actions(keys: &[Key], area: Rect, largest: f32) -> Vec<TouchButton> {
    let count = keys.len() as f32;
    let size_with = |columns: f32| (area.width() / columns).min(area.height() / (count / columns).ceil()).min(largest);
    let mut columns = count.min(2.0);
    while columns < count && size_with(columns + 1.0) > size_with(columns) {
        columns += 1.0;
    }
    let size = size_with(columns);
    let button = |(index, key): (usize, &Key)| {
        let place = vec2(index as f32 % columns + 0.5, (index as f32 / columns).floor() + 0.5);
        let reach = Rect::from_center_size(area.max - place * size, Vec2::splat(size));
        TouchButton { key: *key, rect: reach.shrink(GAP / 2.0), reach, direction: None }
    };
    keys.iter().enumerate().map(button).collect()
}

/// The buttons lie below the stage if there is room there, and otherwise over the bottom corners.
pub fn buttons(map: &ControlMap, room: Rect, stage: Rect) -> Vec<TouchButton> {
    let spare = room.bottom() - stage.bottom() - height(room);
    let floor = room.bottom() - MARGIN - (spare / 3.0).max(0.0);
    let mut buttons = directions(map, room, floor);
    let keys: Vec<_> = map.touch.iter().copied().filter(|key| !map.directions.contains(key)).collect();
    let left = buttons.iter().map(|button| button.reach.right()).fold(room.left(), f32::max) + MARGIN;
    let top = if spare >= 0.0 { stage.bottom() + MARGIN } else { room.top() + room.height() * 0.3 };
    let area = Rect::from_min_max(pos2(left, top), pos2(room.right() - MARGIN, floor));
    buttons.extend(actions(&keys, area, cell_size(room) * 1.3));
    buttons
}
