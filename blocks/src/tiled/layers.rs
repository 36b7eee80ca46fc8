//! A map's layers, each with what it takes from the groups around it.

use glam::DVec2;

use super::node::{Cells, Node};
use super::objects::Objects;
use super::source::Notes;
use crate::{Level, Problem, ProblemKind};

/// What a group hands down to the layers in it.
#[derive(Clone, Copy)]
pub struct Style {
    /// In pixels, with y down.
    pub offset: DVec2,
    /// What red, green, blue and alpha are multiplied by. A hidden layer has no alpha.
    pub tint: [f64; 4],
    /// Whether it is solid, if it says.
    pub blocks: Option<bool>,
    pub parallax: f64,
}

pub struct TileLayer {
    pub name: String,
    pub cells: Cells,
    pub style: Style,
    /// Whether it lies over an object layer.
    pub is_over_objects: bool,
}

#[derive(Default)]
pub struct Layers {
    /// From the back.
    pub tiles: Vec<TileLayer>,
    /// Names, and places in pixels.
    pub markers: Vec<(String, DVec2)>,
    has_objects: bool,
}

fn parallax(layer: &Node, key: &str) -> f64 {
    if layer.has(key) { layer.number(key) } else { 1.0 }
}

impl Style {
    pub const PLAIN: Self = Self { offset: DVec2::ZERO, tint: [1.0; 4], blocks: None, parallax: 1.0 };

    fn of(layer: &Node, group: Self) -> Self {
        // A colour is #rrggbb or #aarrggbb.
        let digits = layer.text("tintcolor").trim_start_matches('#');
        let [alpha, red, green, blue] =
            u32::from_str_radix(&format!("{digits:f>8}"), 16).unwrap_or(u32::MAX).to_be_bytes();
        let mut tint = [red, green, blue, alpha].map(|channel| f64::from(channel) / 255.0);
        if ["0", "false"].contains(&layer.text("visible")) {
            tint[3] = 0.0;
        } else if layer.has("opacity") {
            tint[3] *= layer.number("opacity").clamp(0.0, 1.0);
        }
        Self {
            offset: group.offset + DVec2::new(layer.number("offsetx"), layer.number("offsety")),
            tint: std::array::from_fn(|channel| tint[channel] * group.tint[channel]),
            blocks: layer.collides().or(group.blocks),
            parallax: (group.parallax * parallax(layer, "parallaxx")).clamp(-1000.0, 1000.0),
        }
    }
}

impl Layers {
    pub fn read(
        &mut self,
        parent: &Node,
        outer: Style,
        objects: &mut Objects<'_>,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        for layer in &parent.children {
            let (name, style) = (layer.text("name"), Style::of(layer, outer));
            if parallax(layer, "parallaxx") != parallax(layer, "parallaxy") {
                notes.insert(ProblemKind::ParallaxLeftOut.into());
            }
            match layer.kind.as_str() {
                "group" => self.read(layer, style, objects, notes)?,
                "objectgroup" => self.read_objects(layer, style, objects, notes),
                "imagelayer" => drop(notes.insert(ProblemKind::ImageLayerLeftOut { name: name.to_string() }.into())),
                "layer" => {
                    let cells = layer
                        .cells()
                        .map_err(|cause| ProblemKind::LayerUnreadable { name: name.to_string(), cause })?;
                    self.tiles.push(TileLayer {
                        name: name.to_owned(),
                        cells,
                        style,
                        is_over_objects: self.has_objects,
                    });
                    Level::check_area(4 * self.tiles.iter().map(|layer| layer.cells.len()).sum::<usize>())?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_objects(&mut self, layer: &Node, style: Style, objects: &mut Objects<'_>, notes: &mut Notes) {
        self.has_objects = !self.tiles.is_empty();
        let mut unnamed = 0;
        for object in layer.all("object") {
            match objects.marker(object, notes) {
                Some((name, place)) => {
                    self.markers.push((name, place + style.offset));
                    notes.insert(ProblemKind::ObjectsBecameMarkers.into());
                }
                None => unnamed += 1,
            }
        }
        if unnamed > 0 {
            notes.insert(
                ProblemKind::UnnamedObjectsLeftOut { count: unnamed, layer: layer.text("name").to_string() }.into(),
            );
        }
    }
}
