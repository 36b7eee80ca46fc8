//! The Painter's costumes: every sprite's, and those that stand in for what Scratch cannot draw.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::build::constant;
use super::library::Parts;
use super::media::{Measures, Media};
use super::names::Data;
use super::tables::stage_scale;
use crate::{Asset, Costume, Menu, Op, Project, parse_color};

/// A bar is a sprite that stretches and has no more costumes than this. It gets this many narrower copies of each.
const BAR_COSTUMES: usize = 2;
const BAR_WIDTHS: u32 = 20;
/// Each letter is a costume in each color.
const MOST_LETTERS: usize = 2000;
const PARTICLES: [(&str, &str); 8] = [
    ("sparks", "#ffd94a"),
    ("dust", "#d9cdb8"),
    ("smoke", "#9a9aa8"),
    ("fire", "#ff8a30"),
    ("stars", "#fff2a0"),
    ("confetti", "#ff6fb1"),
    ("bubbles", "#a8e0ff"),
    ("leaves", "#6fbf4f"),
];

const PANELS: [(&str, [f64; 2], &str); 2] = [
    ("dialogue box", [452.0, 100.0], r##"fill="#17132e" fill-opacity="0.94" stroke="#d9cdf5""##),
    ("dialogue choice", [208.0, 26.0], r##"fill="#4a3f86" stroke="#ffd97a""##),
];

pub struct Pictures<'a> {
    pub media: &'a dyn Media,
    pub costumes: Vec<Costume>,
}

pub fn svg(name: &str, [width, height]: [f64; 2], content: &str) -> Costume {
    let file = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">{content}</svg>"#
    );
    Costume {
        name: name.to_owned(),
        ..Costume::new(Asset { file: "made.svg".into(), bytes: file.into_bytes().into() })
    }
}

pub fn png(name: &str, bytes: Vec<u8>) -> Costume {
    Costume {
        name: name.to_owned(),
        resolution: 2.0,
        ..Costume::new(Asset { file: "made.png".into(), bytes: bytes.into() })
    }
}

/// The empty costumes with which a sprite gets round Scratch's limits on its size and its place.
pub fn blanks() -> Vec<Costume> {
    [("dot", [2.0; 2]), ("stage-sized", [720.0, 540.0]), ("huge", [4096.0; 2])]
        .map(|(name, size)| svg(name, size, ""))
        .into()
}

/// A costume as a bitmap, scaled about its centre.
pub fn scaled(media: &dyn Media, costume: &Costume, scale: [f64; 2]) -> Costume {
    let [min, max] = media.measure(costume).frame;
    let size = [0, 1].map(|axis| ((max[axis] - min[axis]) * scale[axis] * 2.0).round().clamp(1.0, 4096.0) as u32);
    let center = Some([-min[0] * scale[0] * 2.0, max[1] * scale[1] * 2.0]);
    Costume { center, ..png(&costume.name, media.render(costume, size)) }
}

/// Every text that a project's scripts, values and names hold.
fn texts(project: &Project) -> Vec<String> {
    let mut texts: Vec<String> = project.levels.iter().map(|level| level.name.clone()).collect();
    for entry in project.levels.iter().flat_map(|level| level.legend.values()) {
        texts.extend(entry.variables.values().map(ToString::to_string).chain(entry.tile.clone()));
    }
    for sprite in &project.targets {
        sprite.walk(&mut |block| texts.extend(block.slots.iter().filter_map(constant).map(str::to_owned)));
        texts.extend(
            sprite
                .variables
                .values()
                .chain(sprite.lists.values().flat_map(|items| items.iter()))
                .map(ToString::to_string),
        );
        texts.extend(sprite.costumes.iter().map(|costume| costume.name.clone()).chain([sprite.name.clone()]));
    }
    texts
}

impl<'a> Pictures<'a> {
    /// Fills in the lists of costumes.
    pub fn of(project: &Project, media: &'a dyn Media, parts: &Parts, data: &mut Data) -> Self {
        let (mut pictures, mut bars) = (Self { media, costumes: Vec::new() }, Vec::new());
        for (index, sprite) in project.targets.iter().enumerate() {
            data.add("first costume", pictures.costumes.len() + 1);
            let mut stretches = false;
            sprite.walk_menus(&mut |_, menu, choice| stretches |= menu == Menu::Tweened && choice == "stretch x");
            sprite.walk(&mut |block| stretches |= block.op() == Some(Op::Stretch));
            for costume in &sprite.costumes {
                let name = format!("{}: {}", sprite.name, costume.name);
                // The stage shows its own backdrops. They only keep their places here.
                let worn = if index == 0 { svg(&name, [2.0; 2], "") } else { Costume { name, ..costume.clone() } };
                fill_measures(&media.measure(&worn), data);
                data.add("costume key", format!("{}: {}", index + 1, costume.name));
                data.add("costume name", costume.name.clone());
                bars.push((stretches && index > 0 && sprite.costumes.len() <= BAR_COSTUMES).then(|| worn.clone()));
                pictures.costumes.push(worn);
            }
        }
        data.add("first costume", pictures.costumes.len() + 1);
        data.add("first point", data.length("point x") + 1);
        for (name, color) in PARTICLES.into_iter().filter(|_| parts.contains("particles")) {
            let dot = format!(r#"<circle cx="4" cy="4" r="4" fill="{color}"/>"#);
            data.add("costume key", format!("particle: {name}"));
            pictures.add(svg(&format!("particle {name}"), [8.0; 2], &dot), 4.0, 0.0, data);
        }
        for bar in bars {
            data.add("first narrow", if bar.is_some() { pictures.costumes.len() + 1 } else { 0 });
            for (bar, width) in bar.iter().flat_map(|bar| (1..=BAR_WIDTHS).map(move |width| (bar, width))) {
                let narrow = scaled(media, bar, [f64::from(width) / f64::from(BAR_WIDTHS), 1.0]);
                pictures.add(
                    Costume { name: format!("{} {width}/{BAR_WIDTHS}", bar.name), ..narrow },
                    radius(&media.measure(bar)),
                    0.0,
                    data,
                );
            }
        }
        if parts.contains("text") {
            pictures.add_letters(project, parts, data);
        }
        for (name, [width, height], paint) in PANELS.into_iter().filter(|_| parts.contains("dialogue")) {
            let panel = format!(
                r#"<rect x="1" y="1" width="{}" height="{}" rx="9" stroke-width="1.5" {paint}/>"#,
                width - 2.0,
                height - 2.0
            );
            pictures.add(svg(name, [width, height], &panel), 1.0, 0.0, data);
        }
        let scale = stage_scale(project.settings);
        let [width, height] = [project.settings.width, project.settings.height].map(|side| f64::from(side) * scale);
        let (left, top) = ((480.0 - width) / 2.0, (360.0 - height) / 2.0);
        let border =
            format!(r#"<path fill-rule="evenodd" d="M0 0H480V360H0ZM{left} {top}h{width}v{height}H{left}Z"/>"#);
        let sheets =
            [svg("border", [480.0, 360.0], &border), svg("dark", [480.0, 360.0], r#"<path d="M0 0H480V360H0Z"/>"#)];
        for costume in sheets.into_iter().chain(blanks()) {
            pictures.add(costume, 1.0, 0.0, data);
        }
        pictures
    }

    /// Adds a costume that no actor wears, and returns its number.
    pub fn add(&mut self, costume: Costume, radius: f64, right: f64, data: &mut Data) -> usize {
        self.costumes.push(costume);
        data.add("costume right", right);
        data.add("costume radius", radius)
    }

    fn add_letters(&mut self, project: &Project, parts: &Parts, data: &mut Data) {
        let (texts, mut colors, mut is_any_color) = (texts(project), IndexSet::new(), false);
        for sprite in &project.targets {
            sprite.walk(&mut |block| {
                if block.op() == Some(Op::SetTextColor) {
                    is_any_color |= block.slots[0].block.is_some();
                    colors.extend(constant(&block.slots[0]).map(str::to_lowercase));
                }
            });
        }
        colors.extend(texts.iter().filter(|_| is_any_color).map(|text| text.to_lowercase()));
        colors.retain(|color| parse_color(color).is_some() && color != "#ffffff");
        let typed = (' '..='~').filter(|_| parts.contains("questions"));
        let letters: BTreeSet<char> = texts
            .iter()
            .flat_map(|text| text.chars())
            .chain("0123456789.-+ Infinity NaN true false".chars())
            .chain(typed)
            .collect();
        let letters = letters.into_iter().filter(|letter| !letter.is_control()).take(MOST_LETTERS / (colors.len() + 1));
        for (letter, shape) in letters.map(|letter| (letter, self.media.letter(letter))) {
            for (number, color) in ["#ffffff"].into_iter().chain(colors.iter().map(String::as_str)).enumerate() {
                let [red, green, blue] = parse_color(color).unwrap_or_default().map(u32::from);
                let path = |paint: &str| format!(r#"<path transform="translate(4 36)" {paint} d="{}"/>"#, shape.path);
                // The stage gives light letters a dark edge.
                let is_light = 2 * red + 5 * green + blue > 8 * 150;
                let edge = path(r##"fill="none" stroke="#241c3c" stroke-width="4" stroke-linejoin="round""##);
                let content = if is_light { edge } else { String::new() } + &path(&format!(r#"fill="{color}""#));
                let costume = svg(&format!("letter {number} {letter}"), [shape.advance.ceil() + 8.0, 48.0], &content);
                let radius = if shape.path.is_empty() { 0.0 } else { 32.0 };
                self.add(Costume { center: Some([4.0, 24.0]), ..costume }, radius, shape.advance, data);
            }
        }
        data.fill("text colors", colors);
    }
}

fn radius(Measures { frame: [min, max], .. }: &Measures) -> f64 {
    libm::hypot(min[0].abs().max(max[0].abs()), min[1].abs().max(max[1].abs())).ceil()
}

fn fill_measures(measures @ Measures { frame: [min, max], outline }: &Measures, data: &mut Data) {
    let corners = [*min, [max[0], min[1]], *max, [min[0], max[1]]];
    let outline = if outline.is_empty() { &corners[..] } else { outline };
    for (axis, low, high, side) in [(0, "left", "right", "width"), (1, "bottom", "top", "height")] {
        let along = || outline.iter().map(|point| point[axis]);
        data.add(&format!("costume {low}"), along().fold(f64::MAX, f64::min));
        data.add(&format!("costume {high}"), along().fold(f64::MIN, f64::max));
        data.add(&format!("costume {side}"), max[axis] - min[axis]);
    }
    data.add("costume radius", radius(measures));
    data.add("first point", data.length("point x") + 1);
    for [x, y] in corners.iter().chain(outline) {
        data.add("point x", *x);
        data.add("point y", *y);
    }
}
