//! Splits one line into words and bracketed inputs.

use crate::block::MAX_NESTING;

/// A space, and what web pages and Chinese keyboards put in its place.
pub(super) const GAPS: [char; 3] = [' ', '\u{a0}', '\u{3000}'];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Word(String),
    /// `[text]`, or `[text v]` for a menu. Text with a backslash in it is `exact`: it is no menu's label.
    Text {
        text: String,
        menu: bool,
        exact: bool,
    },
    Round(Group),
    Pointed(Group),
}

/// A line, or the inside of a pair of brackets.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group {
    pub nodes: Vec<Node>,
    /// What follows `::`.
    pub notes: Vec<Node>,
}

impl Node {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    fn is_input(&self) -> bool {
        self.word().is_none()
    }
}

impl Group {
    /// Its words, if it has nothing else.
    pub fn plain(&self) -> Option<String> {
        Some(self.nodes.iter().map(Node::word).collect::<Option<Vec<_>>>()?.join(" "))
    }

    /// The name it spells, bare or in square brackets.
    pub fn name(&self) -> Option<String> {
        if let [Node::Text { text, .. }] = &self.nodes[..] { Some(text.clone()) } else { self.plain() }
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_input())
    }

    pub fn has_note(&self, word: &str) -> bool {
        self.notes.iter().any(|note| note.word().is_some_and(|note| note.eq_ignore_ascii_case(word)))
    }

    /// The text in square brackets after this word of the notes.
    pub fn note(&self, word: &str) -> Option<&str> {
        self.notes.windows(2).find_map(|pair| match pair {
            [Node::Word(note), Node::Text { text, .. }] if note == word => Some(text.as_str()),
            _ => None,
        })
    }
}

pub(super) struct Line {
    pub group: Group,
    /// Everything after `//`.
    pub comment: Option<String>,
    /// Whether the line ended with a bracket still open.
    pub unclosed: bool,
}

/// Returns `None` if brackets nest too deeply.
pub(super) fn lex(line: &str) -> Option<Line> {
    let mut lexer = Lexer { rest: line, too_deep: false, unclosed: false };
    let group = lexer.group(None, 0);
    let comment = lexer.rest.strip_prefix("//").map(str::to_owned);
    (!lexer.too_deep).then_some(Line { group, comment, unclosed: lexer.unclosed })
}

struct Lexer<'a> {
    rest: &'a str,
    too_deep: bool,
    unclosed: bool,
}

/// Turns the full-width forms that a Chinese keyboard types into plain ones.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '【' => '[',
        '】' => ']',
        '。' => '.',
        '\u{2212}' => '-',
        _ => c,
    }
}

impl Lexer<'_> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(narrow)
    }

    fn at_notes(&self) -> bool {
        self.rest.starts_with("::") || self.rest.starts_with("：：")
    }

    fn bump(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn group(&mut self, closer: Option<char>, depth: usize) -> Group {
        let (mut group, mut in_notes) = (Group::default(), false);
        if depth > MAX_NESTING {
            self.too_deep = true;
            self.rest = "";
        }
        loop {
            self.rest = self.rest.trim_start();
            let Some(c) = self.peek().filter(|_| !self.rest.starts_with("//")) else {
                self.unclosed |= closer.is_some();
                return group;
            };
            if self.at_notes() {
                self.bump();
                self.bump();
                in_notes = true;
                continue;
            }
            let compares = matches!(c, '<' | '>') && !in_notes && self.compares(&group, closer, c);
            if !compares && (Some(c) == closer || (c == ')' && closer.is_some())) {
                // A round bracket closes a pointed one that was left open, and then its own.
                if Some(c) == closer {
                    self.bump();
                } else {
                    self.unclosed = true;
                }
                return group;
            }
            let node = match c {
                '(' | '<' | '[' if !compares => {
                    self.bump();
                    match c {
                        '(' => Node::Round(self.group(Some(')'), depth + 1)),
                        '<' => Node::Pointed(self.group(Some('>'), depth + 1)),
                        _ => self.text(),
                    }
                }
                '<' | '>' | ')' | ']' => Node::Word(self.bump().into_iter().collect()),
                _ => self.word(),
            };
            if in_notes { &mut group.notes } else { &mut group.nodes }.push(node);
        }
    }

    /// Whether `<`, `>`, `<=` or `>=` here is a comparison: it stands between a lone input and another.
    fn compares(&self, group: &Group, closer: Option<char>, sign: char) -> bool {
        let mut after = self.rest.chars().skip(1).map(narrow).peekable();
        after.next_if_eq(&'=');
        let next = after.find(|c| !c.is_whitespace());
        let before_input = matches!(next, Some('(' | '[' | '<'));
        // A custom block may start with two inputs. Its note then says so, and the second hugs its bracket.
        let is_call = || self.rest.split('\n').next().is_some_and(|line| line.contains(":: call"));
        let opens_input = ["<(", "<[", "<<", "<>"].iter().any(|start| self.rest.starts_with(start)) && is_call();
        !opens_input
            && matches!(&group.nodes[..], [only] if only.is_input())
            && closer.is_some()
            && (before_input || (sign == '<' && closer == Some('>')))
    }

    fn word(&mut self) -> Node {
        let mut word = String::new();
        while let Some(c) = self.peek() {
            if c.is_whitespace() || "()[]<>".contains(c) || self.at_notes() || self.rest.starts_with("//") {
                break;
            }
            self.push_char(&mut word);
        }
        Node::Word(word)
    }

    fn text(&mut self) -> Node {
        let (start, mut text) = (self.rest, String::new());
        let length = loop {
            match self.rest.chars().next() {
                Some(']' | '】' | '］') => break start.len() - self.rest.len(),
                Some(_) => self.push_char(&mut text),
                None => {
                    self.unclosed = true;
                    break start.len();
                }
            }
        };
        self.bump();
        let caret = start[..length]
            .strip_suffix('v')
            .and_then(|rest| rest.chars().next_back())
            .filter(|gap| GAPS.contains(gap));
        text.truncate(text.len() - caret.map_or(0, |gap| gap.len_utf8() + 1));
        let menu = caret.is_some();
        Node::Text { text, menu, exact: start[..length].contains('\\') }
    }

    fn push_char(&mut self, out: &mut String) {
        match self.bump() {
            Some('\\') => out.extend(self.bump().map_or(Some('\\'), unescape)),
            other => out.extend(other),
        }
    }
}

/// What a backslash and this character stand for. `\&` is nothing at all.
pub(super) fn unescape(c: char) -> Option<char> {
    match c {
        'n' => Some('\n'),
        'r' => Some('\r'),
        '&' => None,
        _ => Some(c),
    }
}

/// Writes `text` with a backslash before each `special` character.
pub(super) fn escape(text: &str, special: impl Fn(char) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            _ if c == '\\' || special(c) => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}
