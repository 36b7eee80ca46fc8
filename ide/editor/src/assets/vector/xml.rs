//! An SVG as a tree that keeps everything as it was written, understood or not.

use std::fmt::{self, Display};

use indexmap::IndexMap;
use kurbo::Affine;
use quick_xml::events::{BytesStart, Event};

#[derive(Clone, PartialEq)]
pub enum Node {
    Element(Element),
    /// Text, a comment or anything else, still escaped.
    Written(String),
}

#[derive(Clone, Default, PartialEq)]
pub struct Element {
    pub name: String,
    /// The values are still escaped.
    pub attributes: IndexMap<String, String>,
    pub children: Vec<Node>,
}

fn opened(tag: &BytesStart<'_>) -> Element {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('"', "&quot;");
    let attributes = tag.attributes().flatten().map(|attribute| (text(attribute.key.as_ref()), text(&attribute.value)));
    Element { name: text(tag.name().as_ref()), attributes: attributes.collect(), children: Vec::new() }
}

/// What stands before the root, and the root.
pub fn parse(text: &str) -> Option<(String, Element)> {
    let (mut reader, mut open) = (quick_xml::Reader::from_str(text), vec![Element::default()]);
    loop {
        let start = reader.buffer_position() as usize;
        let node = match reader.read_event().ok()? {
            Event::Start(tag) => {
                open.push(opened(&tag));
                continue;
            }
            Event::Empty(tag) => Node::Element(opened(&tag)),
            Event::End(_) => Node::Element(open.pop()?),
            Event::Eof => return None,
            _ => Node::Written(text.get(start..reader.buffer_position() as usize)?.to_owned()),
        };
        match (node, &mut open[..]) {
            (Node::Element(root), [before]) => {
                return Some((before.children.iter().map(Node::to_string).collect(), root));
            }
            (node, open) => open.last_mut()?.children.push(node),
        }
    }
}

impl Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Element(element) => element.fmt(out),
            Self::Written(text) => out.write_str(text),
        }
    }
}

impl Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "<{}", self.name)?;
        self.attributes.iter().try_for_each(|(name, value)| write!(out, " {name}=\"{value}\""))?;
        if self.children.is_empty() {
            return out.write_str("/>");
        }
        out.write_str(">")?;
        self.children.iter().try_for_each(|child| child.fmt(out))?;
        write!(out, "</{}>", self.name)
    }
}

/// With no more decimals than can be seen.
pub fn rounded(number: f64) -> f64 {
    (number * 1e5).round() / 1e5 + 0.0
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn group(children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().map(Node::Element).collect(), ..Self::new("g") }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.attributes.insert(name.to_owned(), value.to_string());
        self
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    pub fn number(&self, name: &str) -> f64 {
        self.get(name).and_then(|text| text.parse::<svgtypes::Length>().ok()).map_or(0.0, |length| length.number)
    }

    fn style_rules(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        let rules = self.get("style").unwrap_or_default().split(';');
        rules.filter_map(|rule| rule.split_once(':')).map(|(name, value)| (name.trim(), value.trim()))
    }

    /// From its `style`, or else from an attribute.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.style_rules().rfind(|rule| rule.0 == name).map(|rule| rule.1).or_else(|| self.get(name))
    }

    pub fn set_property(&mut self, name: &str, value: &str) {
        // A `style` outranks both the attribute and a style sheet.
        if self.attributes.contains_key("class") || self.style_rules().any(|rule| rule.0 == name) {
            let others = self.get("style").unwrap_or_default().split(';');
            let others = others.filter(|rule| !rule.is_empty() && rule.split(':').next().map(str::trim) != Some(name));
            let style = others.map(|rule| format!("{rule};")).collect::<String>() + name + ":" + value;
            self.attributes.insert("style".into(), style);
        }
        self.attributes.insert(name.to_owned(), value.to_owned());
    }

    pub fn transform(&self) -> Affine {
        let own = self.get("transform").and_then(|text| text.parse().ok());
        let svgtypes::Transform { a, b, c, d, e, f } = own.unwrap_or_default();
        Affine::new([a, b, c, d, e, f])
    }

    /// The same element, moved by a matrix after its own.
    pub fn transformed(self, by: Affine) -> Self {
        if by.as_coeffs().map(rounded) == Affine::IDENTITY.as_coeffs() {
            return self;
        }
        // An inner `svg` takes no transform.
        let moved = if self.name == "svg" { Self::group([self]) } else { self };
        let [a, b, c, d, e, f] = (by * moved.transform()).as_coeffs().map(|part| part as f32);
        moved.with("transform", format!("matrix({a} {b} {c} {d} {e} {f})"))
    }

    pub fn is_drawn(&self) -> bool {
        let drawn = [
            "g", "a", "switch", "svg", "use", "image", "text", "path", "rect", "circle", "ellipse", "line", "polyline",
            "polygon",
        ];
        drawn.contains(&self.name.as_str())
    }

    /// Its children that are drawn, with their indices.
    pub fn drawn_children(&self) -> impl Iterator<Item = (usize, &Self)> {
        self.children.iter().enumerate().filter_map(|(index, child)| match child {
            Node::Element(child) if child.is_drawn() => Some((index, child)),
            _ => None,
        })
    }

    /// Removes them, and leaves the rest.
    pub fn take_drawn_children(&mut self) -> Vec<Self> {
        let taken = self.drawn_children().map(|(_, child)| child.clone()).collect();
        self.children.retain(|child| match child {
            Node::Element(child) => !child.is_drawn(),
            Node::Written(text) => !text.trim().is_empty(),
        });
        taken
    }

    /// The descendant that these indices lead to.
    pub fn at(&mut self, address: &[usize]) -> Option<&mut Self> {
        let Some((index, rest)) = address.split_first() else { return Some(self) };
        let Node::Element(child) = self.children.get_mut(*index)? else { return None };
        child.at(rest)
    }

    /// Its text, with a line for each `tspan`.
    pub fn text(&self) -> String {
        let mut written = String::new();
        for child in &self.children {
            match child {
                Node::Written(text) => written += text,
                Node::Element(line) if written.is_empty() => written += &pounce_ui::escaped(&line.text()),
                Node::Element(line) => written += &format!("\n{}", pounce_ui::escaped(&line.text())),
            }
        }
        quick_xml::escape::unescape(&written).map_or(written.clone(), String::from)
    }

    pub fn set_text(&mut self, text: &str) {
        let x = self.number("x");
        let line = |(index, line): (usize, &str)| {
            let span = Self::new("tspan").with("x", x).with("dy", if index == 0 { "0" } else { "1.2em" });
            Node::Element(Self {
                children: vec![Node::Written(pounce_ui::escaped(if line.is_empty() { " " } else { line }))],
                ..span
            })
        };
        self.children = text.split('\n').enumerate().map(line).collect();
        self.attributes.insert("xml:space".into(), "preserve".into());
    }
}
