//! Writes scripts in English. Wherever a wording could be misread, the writer reads it back and adds a note.

use std::fmt::Write;

use super::lex::{GAPS, Group, Node, escape, lex, narrow};
use super::meaning::{Meaning, Position, numeral, signature};
use super::scope::Scope;
use super::wordings::Keyword;
use crate::{
    Block, Comment, Kind, Menu, Op, Part, Project, Shape, Signature, SignaturePart, Slot, SlotKind, Sprite, parse_color,
};

/// The whole `.blocks` file of a sprite.
pub fn write(sprite: &Sprite, scope: Scope<'_>) -> String {
    let mut writer = Writer { scope, out: String::new() };
    for comment in &sprite.comments {
        writer.comment_lines(comment, 0);
        writer.out.push('\n');
    }
    for script in &sprite.scripts {
        if let Some([x, y]) = script.position {
            let _ = writeln!(writer.out, "//@ {x} {y}");
        }
        writer.scope.begin_script(script.blocks.first());
        writer.stack(&script.blocks, 0);
        writer.out.push('\n');
    }
    writer.out.pop();
    writer.out
}

pub fn write_blocks(blocks: &[Block], mut scope: Scope<'_>) -> String {
    scope.begin_script(blocks.first());
    let mut writer = Writer { scope, out: String::new() };
    writer.stack(blocks, 0);
    writer.out
}

/// A block's own line, for messages and listings.
pub fn write_heading(block: &Block) -> String {
    let project = Project::new("");
    Writer { scope: Scope::new(&project, 0), out: String::new() }.heading(block)
}

struct Writer<'a> {
    scope: Scope<'a>,
    out: String,
}

fn square(text: &str) -> String {
    let mut escaped = escape(text, |c| narrow(c) == ']');
    if escaped.strip_suffix('v').is_some_and(|rest| rest.ends_with(GAPS)) {
        escaped.insert(escaped.len() - 1, '\\');
    }
    format!("[{escaped}]")
}

fn words(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").replace("\\%", "%");
    let doubled = |c: char| ":：/".contains(c) && text.contains(&format!("{c}{c}"));
    escape(&text, |c| "()[]<>".contains(narrow(c)) || doubled(c))
}

fn looks_literal(text: &str) -> bool {
    text.is_empty() || text.ends_with(" v") || numeral(text).is_some() || parse_color(text).is_some()
}

/// A name as it is, unless it would read as something else.
fn name(text: &str) -> String {
    if looks_literal(text) || words(text) != text { square(text) } else { text.to_owned() }
}

fn read_back(text: &str) -> Group {
    lex(text).map(|line| line.group).unwrap_or_default()
}

fn comment_text(text: &str) -> String {
    let escaped = escape(text, |_| false).replace("//@", "//\\@");
    if escaped.ends_with(char::is_whitespace) { escaped + "\\&" } else { escaped }
}

fn comment_place(comment: &Comment) -> String {
    let frame = comment.frame.map(|[x, y, width, height]| format!(" {x} {y} {width} {height}")).unwrap_or_default();
    let [across, down] = comment.shift;
    let moved = if comment.shift == [0, 0] { String::new() } else { format!(" moved {across} {down}") };
    frame + if comment.minimized { " minimized" } else { "" } + &moved
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, text: &str) {
        let _ = writeln!(self.out, "{}{text}", "  ".repeat(depth));
    }

    fn comment_lines(&mut self, comment: &Comment, depth: usize) {
        for text in comment.text.split('\n') {
            self.line(depth, format!("// {}", comment_text(text)).trim_end());
        }
        if let place = comment_place(comment)
            && !place.is_empty()
        {
            self.out.pop();
            let _ = writeln!(self.out, " //@{place}");
        }
    }

    fn stack(&mut self, blocks: &[Block], depth: usize) {
        for block in blocks {
            let mut line = self.heading(block);
            self.scope.pass(block);
            let mut inner = vec![block];
            block
                .slots
                .iter()
                .filter_map(|slot| slot.block.as_deref())
                .for_each(|input| input.walk(&mut |b| inner.push(b)));
            let comments: Vec<_> =
                inner.iter().enumerate().filter_map(|(nth, b)| Some((nth, b.comment.as_deref()?))).collect();
            for &(nth, comment) in &comments {
                let (text, place) = (comment_text(&comment.text), comment_place(comment));
                if nth > 0 {
                    let _ = write!(line, " // {text} //@{place} on {nth}");
                } else if comments.len() == 1
                    && place.is_empty()
                    && line.len() + text.len() < 90
                    && !comment.text.contains('\n')
                    && block.shape() != Shape::Hat
                {
                    let _ = write!(line, " // {text}");
                } else {
                    self.comment_lines(comment, depth);
                }
            }
            self.line(depth, line.trim_end());
            for (index, body) in block.bodies.iter().enumerate() {
                self.stack(body, depth + 1);
                self.line(depth, if index + 1 < block.bodies.len() { "else" } else { "end" });
            }
        }
    }

    fn heading(&self, block: &Block) -> String {
        match &block.kind {
            Kind::Define(wanted) => definition(wanted),
            _ if block.shape().is_value() => self.reporter(block, None),
            _ => {
                let (label, mut notes) = self.label(block, Position::Line);
                if block.is_off {
                    notes += " off";
                }
                let guard = if label.starts_with(['+', '-']) { "\\" } else { "" };
                if notes.is_empty() { format!("{guard}{label}") } else { format!("{guard}{label} ::{notes}") }
            }
        }
    }

    fn reporter(&self, block: &Block, covered: Option<&str>) -> String {
        let pointed = block.shape() == Shape::Boolean;
        let (label, mut notes) = self.label(block, if pointed { Position::Pointed } else { Position::Round });
        if let Some(text) = covered {
            let _ = write!(notes, " over {}", square(text));
        }
        let (open, close) = if pointed { ('<', '>') } else { ('(', ')') };
        if notes.is_empty() { format!("{open}{label}{close}") } else { format!("{open}{label} ::{notes}{close}") }
    }

    /// The label with its inputs, and the notes that it needs.
    fn label(&self, block: &Block, position: Position) -> (String, String) {
        let keyword = || block.category().map(|category| format!(" {}", category.keyword())).unwrap_or_default();
        if let Some(op) = block.op().filter(|op| op.is_name()) {
            let text = &block.slots[0].text;
            let label = name(text);
            let meaning = self.scope.meaning(&read_back(&label), position);
            // In `<[name]> (a)`, the `>` would read as a comparison.
            let is_clear = matches!(meaning, Meaning::Name(read, _) if read == op)
                && !(position == Position::Pointed && label != *text);
            return (label, if is_clear { String::new() } else { keyword() });
        }
        let (parts, kinds) = block.label();
        // The outline is the label with its reporters emptied, so that reading back costs one level only.
        let (mut label, mut outline) = (String::new(), String::new());
        for part in parts {
            let (text, brief) = match part {
                Part::Words(text) if block.op().is_some() => (text.to_owned(), None),
                Part::Words(text) => (words(text), None),
                Part::Slot(index) => {
                    let default = block.op().map_or("", |op| op.spec().slots[index].default);
                    let brief = if kinds[index] == SlotKind::Boolean { "<x>" } else { "(x)" };
                    let slot = &block.slots[index];
                    // Only this note tells which of an unknown block's slots are round.
                    let misleading = slot.block.as_ref().filter(|inner| {
                        matches!(block.kind, Kind::Unknown(_))
                            && inner.shape() == Shape::Boolean
                            && kinds[index] != SlotKind::Boolean
                    });
                    let text = misleading.map_or_else(
                        || self.slot(slot, kinds[index], default, block.op().is_some_and(Op::compares)),
                        |inner| self.reporter(inner, Some(&slot.text)),
                    );
                    (text, slot.block.as_ref().map(|_| brief))
                }
            };
            let gap = if label.is_empty() || text == "?" { "" } else { " " };
            let _ = write!(outline, "{gap}{}", brief.unwrap_or(&text));
            let _ = write!(label, "{gap}{text}");
        }
        let outline = match (position, read_back(&format!("({outline})")).nodes.pop()) {
            (Position::Round | Position::Pointed, Some(Node::Round(inside))) => inside,
            _ => read_back(&outline),
        };
        let meaning = self.scope.meaning(&outline, position);
        let is_plain_word = |word: &str| !Keyword::End.is(word) && !Keyword::Else.is(word);
        let looks_special =
            signature(&outline).is_some() || !outline.nodes.iter().filter_map(Node::word).any(is_plain_word);
        let notes = match (&block.kind, meaning) {
            (Kind::Builtin(op), Meaning::Builtin(read)) if read.op == *op || (read.op, *op) == (Op::If, Op::IfElse) => {
                String::new()
            }
            (Kind::Call(code, _), Meaning::Call(read))
                if read == *code && !looks_special && !looks_literal(&label) && !self.scope.is_overloaded(code) =>
            {
                String::new()
            }
            (Kind::Call(code, _), _) => format!("{} custom {}", if looks_special { " call" } else { "" }, square(code)),
            (Kind::Unknown(unknown), _) => {
                let shape = match unknown.shape {
                    Shape::Hat => " hat",
                    Shape::C | Shape::E => " loop",
                    Shape::Stack => " stack",
                    _ => "",
                };
                let origin = unknown.origin.as_ref().map(|origin| format!(" unknown {}", square(&origin.to_string())));
                format!("{shape}{}", origin.unwrap_or_default())
            }
            _ => keyword(),
        };
        (label, notes)
    }

    /// In a block that `compares`, full-width digits are read as digits unless they are marked.
    fn slot(&self, slot: &Slot, kind: SlotKind, default: &str, compares: bool) -> String {
        let text = slot.text.as_str();
        if let Some(block) = &slot.block {
            return self.reporter(block, Some(text).filter(|text| *text != default));
        }
        match kind.menu() {
            Some(Menu::Local) => square(text),
            Some(menu) => {
                let spelled =
                    [menu.label(text), text].into_iter().find(|spelled| self.scope.choice(menu, spelled) == text);
                let mark = if spelled.is_some() { "" } else { "\\&" };
                format!("[{mark}{} v]", escape(spelled.unwrap_or(text), |c| narrow(c) == ']'))
            }
            None if text.is_empty() && kind == SlotKind::Boolean => "<>".into(),
            None if (text.is_empty() && kind.is_numeric()) || numeral(text).as_deref() == Some(text) => {
                format!("({text})")
            }
            None if compares && numeral(text).is_some() => format!("[\\&{text}]"),
            None => square(text),
        }
    }
}

fn definition(wanted: &Signature) -> String {
    let mut line = String::from("define");
    for part in wanted.parts() {
        let _ = match part {
            SignaturePart::Label(text) => write!(line, " {}", words(&text)),
            SignaturePart::Input(input) if input.boolean && name(&input.name) != input.name => {
                write!(line, " <{} :: custom>", name(&input.name))
            }
            SignaturePart::Input(input) if input.boolean => write!(line, " <{}>", name(&input.name)),
            SignaturePart::Input(input) => write!(line, " ({})", name(&input.name)),
        };
    }
    let mut notes = String::from(if wanted.warp { " warp" } else { "" });
    if wanted.shared {
        notes += " shared";
    }
    if signature(&read_back(&line)).is_none_or(|read| read.code != wanted.code) {
        let _ = write!(notes, " custom {}", square(&wanted.code));
    }
    if notes.is_empty() { line } else { format!("{line} ::{notes}") }
}
