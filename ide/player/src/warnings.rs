//! A running project's warnings, for a place that cannot point at the block.

use pounce_blocks::{Project, text};
use pounce_ui::{msg, say};
use pounce_vm::Warning;

/// The problem, after the sprite's name and the block's wording.
pub fn word_warning(project: &Project, Warning { place, problem }: &Warning) -> String {
    let Some(place) = place else { return say(problem) };
    let Some(sprite) = project.targets.get(place.sprite) else { return say(problem) };
    match sprite.find(place.block) {
        Some(block) => msg::at_block(text::write_heading(block), problem, &sprite.name),
        None => msg::in_sprite(problem, &sprite.name),
    }
}
