//! A lesson's page, cut into steps at its `##` headings. A `blocks` fence is drawn as blocks, an image names
//! a costume, and a link
//! to `inside:camera` is a button that opens that part of the plain library.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Context, TextFormat, Ui, vec2};
use pounce_blocks::lower::plain_part;
use pounce_blocks::{Block, Place, Project, Sprite, text};
use pounce_ui as ui;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::code::Illustration;
use crate::requests::{Request, Requests};

enum Item {
    /// With its bullet or number, and how deep in lists it is.
    Text(LayoutJob, String, usize),
    Blocks(Illustration, Vec<Block>),
    Picture(Arc<[u8]>),
    /// A button that opens a part of the plain library, with its label.
    Inside(String, String),
}

#[derive(Default)]
pub struct Step {
    pub title: String,
    items: Vec<Item>,
}

#[derive(Default)]
struct Reader {
    steps: Vec<Step>,
    line: LayoutJob,
    bullet: String,
    /// The next number of each list that is open.
    lists: Vec<Option<u64>>,
    bold: u32,
}

pub fn read(context: &Context, source: &str, project: &Project) -> Vec<Step> {
    let (mut reader, mut is_blocks, mut part) = (Reader::default(), false, None);
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. } | Tag::Strong | Tag::Emphasis | Tag::TableHead) => reader.bold += 1,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => reader.bold -= 1,
            Event::End(TagEnd::Heading(level)) if level <= HeadingLevel::H2 => {
                reader.steps.pop_if(|step| step.items.is_empty());
                reader.steps.push(Step { title: std::mem::take(&mut reader.line).text, items: Vec::new() });
                reader.bold -= 1;
            }
            Event::End(TagEnd::Heading(_) | TagEnd::TableHead) => {
                reader.end_line();
                reader.bold -= 1;
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                reader.end_line();
                is_blocks =
                    matches!(kind, CodeBlockKind::Fenced(name) if name.contains("blocks") || &*name == "scratch");
            }
            Event::Text(source) if is_blocks => {
                let scripts = text::read(&source, text::Scope::new(project, project.targets.len().min(2) - 1))
                    .unwrap_or_default()
                    .scripts;
                scripts.iter().for_each(|script| {
                    reader.push(Item::Blocks(Illustration::new(context, &script.blocks), script.blocks.clone()))
                });
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                reader.end_line();
                let mut costumes = project.targets.iter().flat_map(|sprite| &sprite.costumes);
                if let Some(costume) =
                    costumes.find(|costume| costume.name == *dest_url || costume.asset.stem() == &*dest_url)
                {
                    reader.push(Item::Picture(costume.asset.bytes.clone()));
                }
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                part = dest_url.strip_prefix("inside:").map(str::to_owned);
                if part.is_some() {
                    reader.end_line();
                }
            }
            Event::End(TagEnd::Link) => {
                if let Some(part) = part.take() {
                    let label = std::mem::take(&mut reader.line).text;
                    reader.push(Item::Inside(part, label));
                }
            }
            Event::Start(Tag::List(first)) => {
                reader.end_line();
                reader.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => reader.lists.truncate(reader.lists.len().saturating_sub(1)),
            Event::Start(Tag::Item) => {
                let number =
                    reader.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                reader.bullet = number.map_or("•".into(), |number| format!("{number}."));
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::TableRow) | Event::HardBreak => {
                reader.end_line();
                is_blocks = false;
            }
            Event::Text(text) => reader.write(&text, false),
            Event::Code(text) => reader.write(&text, true),
            Event::SoftBreak => reader.write(" ", false),
            Event::End(TagEnd::TableCell) => reader.write("    ", false),
            _ => {}
        }
    }
    reader.steps
}

impl Reader {
    fn write(&mut self, text: &str, is_code: bool) {
        // Chinese fonts often have no bold, so the colour changes too.
        let mut format = match self.bold {
            0 => TextFormat::simple(ui::regular(14.0), ui::colors().ink),
            _ => TextFormat::simple(ui::bold(14.0), ui::colors().accent_ink.lerp_to_gamma(ui::colors().ink, 0.25)),
        };
        format.background = if is_code { ui::colors().accent_soft } else { egui::Color32::TRANSPARENT };
        format.line_height = Some(20.0);
        self.line.append(text, 0.0, format);
    }

    fn push(&mut self, item: Item) {
        let mut step = self.steps.pop().unwrap_or_default();
        step.items.push(item);
        self.steps.push(step);
    }

    fn end_line(&mut self) {
        if !self.line.text.is_empty() {
            let item = Item::Text(std::mem::take(&mut self.line), std::mem::take(&mut self.bullet), self.lists.len());
            self.push(item);
        }
    }
}

impl Step {
    pub fn show(&self, ui: &mut Ui, requests: &mut Requests) {
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.label(egui::RichText::new(&self.title).font(ui::bold(18.0)));
        for item in &self.items {
            match item {
                Item::Blocks(picture, blocks) => {
                    if let Some((block, grip)) = picture.show(ui) {
                        let mut holder = Sprite::new("");
                        holder.put(blocks.clone(), Place::Canvas([0, 0]), [0, 0]);
                        requests.picked_up =
                            Some((holder.take(block, false).iter().map(Block::duplicate).collect(), grip));
                    }
                }
                Item::Picture(bytes) => {
                    let room = ui.allocate_space(vec2(ui.available_width(), 150.0)).1;
                    ui::paint_picture(ui.painter(), bytes, room, 1.5);
                }
                Item::Inside(part, label) => {
                    if ui::button(ui, Some(ui::Icon::Eye), label, ui::Look::Outline).clicked()
                        && let Some(inside) = plain_part(part, ui::language())
                    {
                        requests.waiting = Some(Request::Inside(Box::new(inside)));
                    }
                }
                Item::Text(words, bullet, depth) => {
                    let room = egui::Frame::new()
                        .inner_margin(egui::Margin { left: 20 * (*depth).min(5) as i8, ..Default::default() });
                    let corner = room.show(ui, |ui| ui.label(words.clone())).inner.rect.min;
                    ui.painter().text(
                        corner - vec2(6.0, 0.0),
                        egui::Align2::RIGHT_TOP,
                        bullet,
                        ui::bold(14.0),
                        ui::ACCENT,
                    );
                }
            }
        }
    }
}
