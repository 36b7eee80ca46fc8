//! The bodies of the two definitions that write a game's own values into its saved game, and read them back.

use super::build::{block, call, change, item, replace, set, text, value, variable, with_bodies};
use super::flatten::result;
use super::layout::{Home, Layout};
use super::names::own;
use crate::{Block, Op, Project, Slot};

fn write(saved: Slot) -> Block {
    block(Op::ListAdd, [saved, text(own("saved game"))])
}

fn read() -> Block {
    call(&own("read the next saved value"), Vec::new())
}

fn repeat(times: Slot, body: Vec<Block>) -> Block {
    with_bodies(block(Op::Repeat, [times]), [body])
}

pub fn filled_in(english: &str, project: &Project, layout: &Layout) -> Option<Vec<Block>> {
    let (mut writes, mut reads, place) = (Vec::new(), Vec::new(), own("saved place"));
    for (index, sprite) in project.targets.iter().enumerate() {
        for name in sprite.variables.keys() {
            match layout.variable(project, index, name) {
                Home::Variable(name) => {
                    writes.push(write(variable(&name)));
                    reads.extend([read(), set(&name, result())]);
                }
                Home::Column(list) => {
                    writes.push(call(&own("find the keeper of sprite %s"), vec![text(index + 1)]));
                    writes.push(write(item(variable(&own("found")), &list)));
                    reads.extend([read(), replace(text(index + 1), &list, result())]);
                }
            }
        }
        for list in sprite.lists.keys().map(|name| Layout::list(project, index, name)) {
            let length = || value(Op::ListLength, [text(&list)]);
            let each = vec![change(&place, text(1)), write(item(variable(&place), &list))];
            writes.extend([write(length()), set(&place, text(0)), repeat(length(), each)]);
            let each = vec![read(), block(Op::ListAdd, [result(), text(&list)])];
            reads.extend([block(Op::ListClear, [text(&list)]), read(), repeat(result(), each)]);
        }
    }
    match english {
        "write the game's values" => Some(writes),
        "read the game's values" => Some(reads),
        _ => None,
    }
}
