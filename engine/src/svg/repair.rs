//! Changes to an SVG's text.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use resvg::usvg::roxmltree::{Document, Node};

use crate::Vec2;

/// What drawing programs write that is not XML, and that Scratch opens all the same. Each has its replacement.
const FAULTS: [(&str, &str); 5] = [
    // Illustrator names namespaces with entities, whose declarations get lost.
    (r"&(ns_\w+);", "urn:$1"),
    // Inkscape can bind a second prefix to XML's own namespace.
    (r#"(xmlns:[\w.-]+\s*=\s*["'])http://www\.w3\.org/XML/1998/namespace"#, "${1}urn:xml"),
    (r#"\sxmlns:xml\s*=\s*["']urn:xml["']"#, ""),
    (r"<(/?)\s*svg:", "<$1"),
    (r"(?s)<metadata\b.*?</metadata>|<script\b.*?</script>", ""),
];

pub(super) fn with_namespace(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(start) = text.find("<svg")
        && !text[start..].split('>').next().is_some_and(|tag| tag.contains("xmlns=") || tag.starts_with("<svg:"))
    {
        text.insert_str(start + "<svg".len(), r#" xmlns="http://www.w3.org/2000/svg""#);
    }
    text
}

pub(super) fn mended(mut text: String) -> String {
    static PATTERNS: LazyLock<[Regex; FAULTS.len()]> =
        LazyLock::new(|| FAULTS.map(|(pattern, _)| Regex::new(pattern).expect("the patterns are valid")));
    for (pattern, (_, replacement)) in PATTERNS.iter().zip(FAULTS) {
        text = pattern.replace_all(&text, replacement).into_owned();
    }
    with_namespace(&text)
}

/// New values for attributes.
#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, element: Node<'_, '_>, name: &str, value: &str) {
        let written =
            format!(" {name}=\"{}\"", value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"));
        let start = element.range().start;
        let tag = &element.document().input_text()[start..];
        let after_tag_name = start + tag.find(|c: char| c.is_whitespace() || "/>".contains(c)).unwrap_or(0);
        let old = element.attribute_node(name).map_or(after_tag_name..after_tag_name, |old| old.range());
        self.0.push((old, written));
    }

    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        // An entity that is used twice gives the same edit twice.
        self.0.dedup();
        let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, new) in self.0 {
            if let Some(between) = text.get(copied..range.start) {
                out.extend([between, &new]);
                copied = range.end;
            }
        }
        out + &text[copied..]
    }
}

pub(super) fn with_box(xml: &Document<'_>, origin: Vec2, size: Vec2) -> String {
    let (root, mut edits) = (xml.root_element(), Edits::default());
    let [x, y, width, height] = [origin.x, origin.y, size.x, size.y].map(|number| (number as f32).to_string());
    edits.set(root, "viewBox", &format!("{x} {y} {width} {height}"));
    edits.set(root, "width", &width);
    edits.set(root, "height", &height);
    let text = edits.apply(xml.input_text());
    // The declaration may name the encoding that the file used to have.
    match text.strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")) {
        Some((_, rest)) => rest.trim_start().to_owned(),
        None => text,
    }
}
