//! Reads lines into scripts. Broken text gives blocks and warnings, never a failure, unless it nests absurdly.

use std::sync::Arc;

use super::lex::{Group, Line, Node, lex, unescape};
use super::meaning::{Position, is_return, signature};
use super::scope::Scope;
use super::wordings;
use super::wordings::Keyword;
use crate::block::MAX_NESTING;
use crate::{Block, Comment, Kind, Op, Problem, ProblemKind, Script, Shape};

#[derive(Debug, Default)]
pub struct Parsed {
    pub scripts: Vec<Script>,
    pub comments: Vec<Comment>,
    pub warnings: Vec<Problem>,
}

/// Reads scripts in English, Chinese or a mix of the two.
pub fn read(text: &str, mut scope: Scope<'_>) -> Result<Parsed, Problem> {
    let too_deep = |index: usize| Problem::from(ProblemKind::NestedTooDeep { most: MAX_NESTING }).on_line(index + 1);
    crate::limits::check_script(text)?;
    let mut lines = Vec::new();
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        // Files that were joined into one each bring their byte-order mark.
        let line = strip_marker(line.trim_start_matches('\u{feff}'));
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        lines.push((indent, lex(line).ok_or_else(|| too_deep(index))?));
    }
    declare_definitions(&lines, &mut scope);
    let mut reader = Reader {
        scope,
        parsed: Parsed::default(),
        stack: Vec::new(),
        open: Vec::new(),
        position: None,
        above: Vec::new(),
        complaints: Vec::new(),
    };
    for index in 0..lines.len() {
        reader.line(&lines[index..]);
        if reader.open.len() > MAX_NESTING {
            return Err(too_deep(index));
        }
        let complaints = reader.complaints.drain(..).map(|complaint| complaint.on_line(index + 1));
        reader.parsed.warnings.extend(complaints);
    }
    reader.end_script();
    reader.end_comment();
    Ok(reader.parsed)
}

/// A call may come before its definition, so these are found first.
fn declare_definitions(lines: &[(usize, Line)], scope: &mut Scope<'_>) {
    let mut inside = None;
    for (_, Line { group, .. }) in lines {
        if let Some(signature) = signature(group) {
            scope.declare(&signature.code);
            inside = Some(signature.code);
        } else if inside.is_some() {
            let key = wordings::key_of_nodes(&group.nodes);
            if is_return(&key) {
                scope.reporters.extend(inside.take());
            } else if wordings::find(&key).iter().any(|wording| wording.op.spec().shape == Shape::Hat) {
                inside = None;
            }
        }
    }
}

/// Drops the `+` or `-` with which a lesson marks a line to add or remove.
fn strip_marker(line: &str) -> &str {
    line.trim_start().strip_prefix(['+', '-']).unwrap_or(line)
}

fn keyword(group: &Group) -> Option<Keyword> {
    let word = group.plain()?;
    [Keyword::End, Keyword::Else].into_iter().find(|keyword| group.notes.is_empty() && keyword.is(&word))
}

struct Reader<'a> {
    scope: Scope<'a>,
    parsed: Parsed,
    /// The script so far.
    stack: Vec<Block>,
    /// The C blocks that await their `end`, outermost first.
    open: Vec<Block>,
    position: Option<[i32; 2]>,
    /// Comment lines that wait for the block below them.
    above: Vec<Comment>,
    complaints: Vec<Problem>,
}

impl Reader<'_> {
    /// Reads the first of `lines`, each with its indent.
    fn line(&mut self, lines: &[(usize, Line)]) {
        let (indent, Line { group, comment, unclosed }) = &lines[0];
        if *unclosed {
            self.complaints.push(ProblemKind::UnclosedBracket.into());
        }
        if group.nodes.is_empty() && group.notes.is_empty() {
            return self.blank(comment.as_deref());
        }
        match keyword(group) {
            Some(Keyword::End) => return self.close(),
            Some(Keyword::Else) => return self.otherwise(),
            Some(Keyword::Define | Keyword::JoinedDefine | Keyword::When) | None => {}
        }
        let comments = comment.as_deref().map(read_comments).unwrap_or_default();
        let mut block = if let Some(mut signature) = signature(group) {
            signature.warp |= comments.iter().any(|(comment, _)| {
                comment.frame.is_none() && comment.text.eq_ignore_ascii_case("run without screen refresh")
            });
            Block::define(signature)
        } else {
            let (group, position) = match &group.nodes[..] {
                [Node::Round(inner)] if group.notes.is_empty() => (inner, Position::Round),
                [Node::Pointed(inner)] if group.notes.is_empty() => (inner, Position::Pointed),
                _ => (group, Position::Line),
            };
            self.scope.block(group, position, &mut self.complaints)
        };
        if let Kind::Unknown(unknown) = &mut block.kind
            && unknown.shape == Shape::Stack
            && holds_a_stack(*indent, &lines[1..])
        {
            Arc::make_mut(unknown).shape = Shape::C;
            block.bodies.push(Vec::new());
        }
        block.is_off = group.has_note("off") && block.can_be_off();
        self.attach(&mut block, comments);
        self.add(block);
    }

    fn blank(&mut self, comment: Option<&str>) {
        match comment {
            Some(comment) if comment.starts_with('@') => {
                self.end_script();
                self.position = numbers(&comment[1..]).get(..2).and_then(|pair| pair.try_into().ok());
            }
            Some(comment) => self.above.extend(read_comments(comment).into_iter().map(|(comment, _)| comment)),
            None if self.open.is_empty() => {
                self.end_script();
                self.end_comment();
            }
            None => {}
        }
    }

    /// Joins the waiting comment lines into one.
    fn take_comment(&mut self) -> Option<Comment> {
        self.above.drain(..).reduce(|first, next| Comment { text: first.text + "\n" + &next.text, ..next })
    }

    fn end_comment(&mut self) {
        let comment = self.take_comment();
        self.parsed.comments.extend(comment);
    }

    fn attach(&mut self, block: &mut Block, comments: Vec<(Comment, usize)>) {
        for (comment, nth) in comments {
            if nth == 0 {
                self.above.push(comment);
                continue;
            }
            let (mut seen, mut comment) = (0, Some(Box::new(comment)));
            block.walk_mut(&mut |inner| {
                if seen == nth {
                    inner.comment = comment.take();
                }
                seen += 1;
            });
        }
        block.comment = self.take_comment().map(Box::new);
    }

    fn add(&mut self, block: Block) {
        let shape = block.shape();
        if shape == Shape::Hat || (shape.is_value() && self.open.is_empty()) {
            self.end_script();
        }
        if self.stack.is_empty() && self.open.is_empty() {
            self.scope.begin_script(Some(&block));
        }
        self.scope.pass(&block);
        if shape.is_value() {
            self.parsed
                .scripts
                .push(Script { position: self.position.take_if(|_| self.open.is_empty()), blocks: vec![block] });
        } else if shape.bodies() > 0 {
            self.open.push(block);
        } else {
            self.current().push(block);
        }
    }

    fn current(&mut self) -> &mut Vec<Block> {
        self.open.last_mut().and_then(|block| block.bodies.last_mut()).unwrap_or(&mut self.stack)
    }

    fn close(&mut self) {
        if let Some(block) = self.open.pop() {
            self.current().push(block);
        }
    }

    fn otherwise(&mut self) {
        let Some(block) = self.open.last_mut().filter(|block| block.shape() == Shape::C) else {
            return self.complaints.push(ProblemKind::ElseWithoutIf.into());
        };
        match &mut block.kind {
            Kind::Builtin(op @ Op::If) => *op = Op::IfElse,
            Kind::Unknown(unknown) => Arc::make_mut(unknown).shape = Shape::E,
            _ => {
                return self.complaints.push(ProblemKind::ElseInLoop.into());
            }
        }
        block.bodies.push(Vec::new());
    }

    fn end_script(&mut self) {
        while !self.open.is_empty() {
            self.close();
        }
        if !self.stack.is_empty() {
            self.parsed
                .scripts
                .push(Script { position: self.position.take(), blocks: std::mem::take(&mut self.stack) });
        }
        self.scope.begin_script(None);
    }
}

/// Whether indented lines follow, and then an `end` in line with the block above them.
fn holds_a_stack(indent: usize, below: &[(usize, Line)]) -> bool {
    let inside = below.iter().take_while(|(deeper, _)| *deeper > indent).count();
    below.get(inside).is_some_and(|(level, line)| inside > 0 && *level == indent && keyword(&line.group).is_some())
}

fn numbers(text: &str) -> Vec<i32> {
    text.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
}

/// Reads `text //@ 10 20 200 100 minimized on 2 // more text`. Each comment comes with the index of the block
/// that it belongs to, counting the line's own block as 0.
fn read_comments(mut rest: &str) -> Vec<(Comment, usize)> {
    let mut comments = Vec::new();
    loop {
        let (written, after) = rest.split_once("//@").unwrap_or((rest, ""));
        let (place, next) = after.split_once("//").map_or((after, None), |(place, next)| (place, Some(next)));
        let (place, nth) = place.split_once(" on ").unwrap_or((place, "0"));
        let (place, shift) = place.split_once(" moved ").unwrap_or((place, ""));
        let shift = numbers(shift).try_into().unwrap_or_default();
        let (mut text, mut chars) = (String::new(), written.strip_prefix(' ').unwrap_or(written).trim_end().chars());
        while let Some(c) = chars.next() {
            text.extend(if c == '\\' { chars.next().map_or(Some(c), unescape) } else { Some(c) });
        }
        let comment =
            Comment { text, frame: numbers(place).try_into().ok(), minimized: place.contains("minimized"), shift };
        comments.push((comment, nth.trim().parse().unwrap_or(0)));
        match next {
            Some(next) => rest = next,
            None => return comments,
        }
    }
}
