//! Lays scripts out on Scratch's canvas, in columns.

use crate::{Block, Comment, Script, Sprite};

const COLUMN_WIDTH: i32 = 2000;
const LINE_HEIGHT: i32 = 56;
const COMMENT: [i32; 2] = [420, 110];

/// Puts comments left of their blocks, which can be very wide. Returns the y below the stack.
fn place_stack(blocks: &mut [Block], x: i32, mut y: i32) -> i32 {
    for block in blocks {
        if let Some(comment) = &mut block.comment {
            comment.frame = Some([x - COMMENT[0] - 20, y, COMMENT[0], COMMENT[1]]);
        }
        let mut depth = 0;
        block.slots.iter().filter_map(|slot| slot.block.as_ref()).for_each(|input| depth = depth.max(nesting(input)));
        y += LINE_HEIGHT + 8 * depth;
        for body in &mut block.bodies {
            y = place_stack(body, x, y) + 32;
        }
    }
    y
}

fn nesting(block: &Block) -> i32 {
    1 + block.slots.iter().filter_map(|slot| slot.block.as_deref()).map(nesting).max().unwrap_or(0)
}

fn place_column<'a>(scripts: impl Iterator<Item = &'a mut Script>, x: i32) {
    let mut y = 0;
    for script in scripts {
        script.position = Some([x, y]);
        y = place_stack(&mut script.blocks, x, y) + 100;
    }
}

/// Adds a column of scripts under a heading.
pub fn add_column(sprite: &mut Sprite, heading: &str, mut scripts: Vec<Script>) {
    if scripts.is_empty() {
        return;
    }
    let x = sprite.comments.len() as i32 * COLUMN_WIDTH;
    place_column(scripts.iter_mut(), x);
    sprite.comments.push(Comment { text: heading.to_owned(), frame: Some([x, -220, 640, 160]), ..Comment::default() });
    sprite.scripts.extend(scripts.into_iter().map(Into::into));
}

/// If some scripts have places, the others go in a column to their right.
pub fn beside_the_placed(scripts: &mut [Script]) {
    if let Some(right) = scripts.iter().filter_map(|script| Some(script.position?[0])).max() {
        place_column(scripts.iter_mut().filter(|script| script.position.is_none()), right.saturating_add(COLUMN_WIDTH));
    }
}
