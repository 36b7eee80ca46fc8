//! Tiled's XML and JSON, read into one kind of tree that has the XML's names.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use serde_json::Value;

use crate::{Problem, ProblemKind};

pub const MOST_CELLS: i64 = 4_000_000;
const MOST_BYTES: usize = 32 << 20;
const DEEPEST: usize = 100;

/// Each tile's column, row and number with its flips.
pub type Cells = Vec<(i64, i64, u32)>;

#[derive(Clone, Default)]
pub struct Node {
    pub kind: String,
    attributes: HashMap<String, String>,
    pub children: Vec<Node>,
}

impl Node {
    /// A problem does not name the file.
    pub fn open(path: &Path, read: super::source::Read<'_>) -> Result<Self, Problem> {
        let text = crate::decode_text(&read(path).map_err(|problem| problem.within(path))?)?;
        let damaged = |error: &dyn std::fmt::Display| ProblemKind::MapDamaged { detail: error.to_string() };
        if text.len() > MOST_BYTES {
            return Err(ProblemKind::MapTooDeep.into());
        } else if !text.trim_start().starts_with('<') {
            return Ok(Self::from_json("", &serde_json::from_str(&text).map_err(|error| damaged(&error))?));
        }
        let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 2_000_000, ..Default::default() };
        let xml =
            roxmltree::Document::parse_with_options(text.trim_start(), options).map_err(|error| damaged(&error))?;
        if xml.descendants().any(|element| element.ancestors().nth(DEEPEST).is_some()) {
            return Err(ProblemKind::MapTooDeep.into());
        }
        Ok(Self::from_xml(xml.root_element()))
    }

    fn from_xml(element: roxmltree::Node<'_, '_>) -> Self {
        let attributes =
            element.attributes().map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()));
        let mut node =
            Self { kind: element.tag_name().name().into(), attributes: attributes.collect(), children: Vec::new() };
        node.attributes.extend(
            element.text().filter(|text| !text.trim().is_empty()).map(|text| ("data".to_owned(), text.to_owned())),
        );
        for child in element.children().filter(roxmltree::Node::is_element).map(Self::from_xml) {
            // These wrappers have no counterpart in the JSON.
            match child.kind.as_str() {
                "properties" => node.children.extend(child.children),
                "data" => {
                    node.attributes.extend(child.attributes);
                    node.children.extend(child.children);
                }
                "image" => {
                    node.attributes.extend(child.attributes.into_iter().filter_map(|(key, value)| match key.as_str() {
                        "source" => Some(("image".to_owned(), value)),
                        "trans" => Some(("transparentcolor".to_owned(), value)),
                        _ => None,
                    }))
                }
                _ => node.children.push(child),
            }
        }
        node
    }

    fn from_json(kind: &str, json: &Value) -> Self {
        let mut node = Self { kind: kind.into(), ..Self::default() };
        for (key, value) in json.as_object().into_iter().flatten() {
            let text = match value {
                Value::Array(points) if key == "polygon" || key == "polyline" => {
                    let points = points.iter().map(|point| format!("{},{} ", point["x"], point["y"])).collect();
                    let attributes = HashMap::from([("points".to_owned(), points)]);
                    node.children.push(Self { kind: key.clone(), attributes, children: Vec::new() });
                    continue;
                }
                Value::Array(items) if key == "data" => items.iter().map(|item| format!("{item},")).collect(),
                Value::Array(items) => {
                    let kind = |item: &Value| match (key.as_str(), item["type"].as_str()) {
                        ("layers", Some(kind)) if kind != "tilelayer" => kind.to_owned(),
                        ("properties", _) => "property".to_owned(),
                        _ => key.trim_end_matches('s').to_owned(),
                    };
                    node.children.extend(items.iter().map(|item| Self::from_json(&kind(item), item)));
                    continue;
                }
                Value::Object(_) => {
                    node.children.push(Self::from_json(key, value));
                    continue;
                }
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            node.attributes.insert(key.clone(), text);
        }
        node
    }

    /// Empty if it is not there.
    pub fn text(&self, key: &str) -> &str {
        self.attributes.get(key).map_or("", |text| text.trim())
    }

    pub fn number(&self, key: &str) -> f64 {
        self.text(key).parse().ok().filter(|number: &f64| number.abs() < 1e10).unwrap_or(0.0)
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    pub fn pair(&self, keys: [&str; 2]) -> [f64; 2] {
        keys.map(|key| self.number(key))
    }

    pub fn has(&self, key: &str) -> bool {
        !self.text(key).is_empty()
    }

    /// Tiled has called it both things.
    pub fn class(&self) -> &str {
        if self.has("class") { self.text("class") } else { self.text("type") }
    }

    /// An object with all that it takes from a template's.
    pub fn over(&self, template: &Self) -> Self {
        let mut merged = template.clone();
        let own = self.attributes.iter().filter(|(_, value)| !value.is_empty());
        merged.attributes.extend(own.map(|(key, value)| (key.clone(), value.clone())));
        merged.children.splice(..0, self.children.iter().cloned());
        merged
    }

    /// What its properties, or its class, say about being solid.
    pub fn collides(&self) -> Option<bool> {
        let is_about_it =
            |word: &str| ["collides", "collide", "collision", "solid"].contains(&word.to_lowercase().as_str());
        let property = self.all("property").find(|property| is_about_it(property.text("name")));
        let by_property = property.map(|property| !["false", "0"].contains(&property.text("value")));
        by_property.or(is_about_it(self.class()).then_some(true))
    }

    /// A tile layer's tiles.
    pub fn cells(&self) -> Result<Cells, Problem> {
        let mut cells = Vec::new();
        for part in self.all("chunk").chain(self.all("chunk").next().is_none().then_some(self)) {
            let [left, top, width] =
                [part.number("x"), part.number("y"), part.number("width").max(1.0)].map(|number| number as i64);
            let tiles = self.decode(part)?.into_iter().zip(0..).filter(|(tile, _)| *tile != 0);
            cells.extend(tiles.map(|(tile, index)| (left + index % width, top + index / width, tile)));
            crate::Level::check_area(16 * cells.len())?;
        }
        Ok(cells)
    }

    fn decode(&self, part: &Self) -> Result<Vec<u32>, Problem> {
        let data = part.text("data");
        if self.text("encoding") != "base64" {
            let listed = data
                .split(',')
                .map(str::trim)
                .filter(|tile| !tile.is_empty())
                .map(|tile| tile.parse().map_err(|_| ProblemKind::TilesDamaged.into()));
            return listed.chain(part.all("tile").map(|tile| Ok(tile.number("gid") as u32))).collect();
        }
        let packed = base64::engine::general_purpose::STANDARD
            .decode(data.split_whitespace().collect::<String>())
            .map_err(|_| ProblemKind::TilesDamaged)?;
        let reader: Box<dyn Read> = match self.text("compression") {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|_| ProblemKind::TilesDamaged)?)
            }
            other => return Err(ProblemKind::UnknownCompression { name: other.to_string() }.into()),
        };
        let (mut bytes, most) = (Vec::new(), (part.number("width") * part.number("height")).min(MOST_CELLS as f64));
        reader.take(4 * most as u64).read_to_end(&mut bytes).map_err(|_| ProblemKind::TilesDamaged)?;
        Ok(bytes.as_chunks().0.iter().map(|tile| u32::from_le_bytes(*tile)).collect())
    }
}
