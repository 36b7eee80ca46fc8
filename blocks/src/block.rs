//! Blocks and scripts: an owned tree with no layout or run-time state in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::table::{Category, Op, Part, Shape, SlotKind};

/// How deeply blocks may nest. Every pass over the tree recurses, so readers refuse more.
pub(crate) const MAX_NESTING: usize = 600;

/// Names a block for as long as the program is open. Ids are not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);

impl BlockId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub id: BlockId,
    pub kind: Kind,
    pub slots: Vec<Slot>,
    /// The stacks inside a C or E block.
    pub bodies: Vec<Vec<Block>>,
    pub comment: Option<Box<Comment>>,
    /// A block that is turned off is skipped, with all that is inside it. Under a hat that is off, nothing starts.
    pub is_off: bool,
}

/// Blocks are equal when they would be saved alike, whatever their ids.
impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.slots == other.slots
            && self.bodies == other.bodies
            && self.comment == other.comment
            && self.is_off == other.is_off
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Builtin(Op),
    Define(Arc<Signature>),
    /// Holds a [`Signature::code`], and whether it stands in a stack or in a round or pointed slot.
    Call(Arc<str>, Shape),
    Unknown(Arc<Unknown>),
}

/// An input. It keeps its text while a reporter covers it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    pub text: String,
    pub block: Option<Box<Block>>,
}

impl Slot {
    pub fn with_text(text: impl Into<String>) -> Self {
        Self { text: text.into(), block: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Comment {
    pub text: String,
    /// Left, top, width and height on the canvas, once it has been given a place.
    pub frame: Option<[i32; 4]>,
    pub minimized: bool,
    /// How far a block's comment has been dragged from its place beside the block.
    pub shift: [i32; 2],
}

/// What a custom block looks like and how it runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// The label, with `%s` for a text or number input and `%b` for a boolean one. Calls match on it.
    pub code: Arc<str>,
    pub parameters: Vec<String>,
    /// Run without screen refresh.
    pub warp: bool,
    /// On the stage: every sprite can call it, and it runs as its caller.
    pub shared: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub boolean: bool,
}

/// A piece of a signature, as the person making the block sees it.
#[derive(Clone, Debug, PartialEq)]
pub enum SignaturePart {
    Label(String),
    Input(Parameter),
}

impl Signature {
    pub fn from_parts(parts: &[SignaturePart], warp: bool) -> Self {
        let (mut code, mut parameters) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                SignaturePart::Label(words) => code.extend(words.split_whitespace().map(escape_label)),
                SignaturePart::Input(parameter) => {
                    code.push(if parameter.boolean { "%b" } else { "%s" }.to_owned());
                    parameters.push(parameter.name.clone());
                }
            }
        }
        Self { code: code.join(" ").into(), parameters, warp, shared: false }
    }

    pub fn parts(&self) -> Vec<SignaturePart> {
        let (parts, kinds) = split_code(&self.code);
        let convert = |part: Part<'_>| match part {
            Part::Words(words) => SignaturePart::Label(words.replace("\\%", "%")),
            Part::Slot(index) => SignaturePart::Input(Parameter {
                name: self.parameters.get(index).cloned().unwrap_or_default(),
                boolean: kinds[index] == SlotKind::Boolean,
            }),
        };
        parts.into_iter().map(convert).collect()
    }
}

pub(crate) fn escape_label(word: &str) -> String {
    ["%s", "%b", "%n"].iter().fold(word.to_owned(), |word, mark| word.replace(mark, &format!("\\{mark}")))
}

/// Splits a label code into its words and inputs.
pub(crate) fn split_code(code: &str) -> (Vec<Part<'_>>, Vec<SlotKind>) {
    let (mut parts, mut kinds, mut start) = (Vec::new(), Vec::new(), 0);
    let words =
        |range: std::ops::Range<usize>| Some(code[range].trim()).filter(|words| !words.is_empty()).map(Part::Words);
    for (at, _) in code.match_indices('%').filter(|(at, _)| !code[..*at].ends_with('\\')) {
        let kind = match code.as_bytes().get(at + 1) {
            Some(b's') => SlotKind::Text,
            Some(b'n') => SlotKind::Number,
            Some(b'b') => SlotKind::Boolean,
            _ => continue,
        };
        parts.extend(words(start..at));
        parts.push(Part::Slot(kinds.len()));
        kinds.push(kind);
        start = at + 2;
    }
    parts.extend(words(start..code.len()));
    (parts, kinds)
}

/// A block that Pounce lacks. It is kept, shown grey and skipped.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    /// Its label, in the notation of [`Signature::code`].
    pub code: String,
    pub shape: Shape,
    /// What it takes to write the block back to an `.sb3` file, if it came from one.
    pub origin: Option<serde_json::Value>,
}

impl Block {
    /// A block as the palette offers it.
    pub fn new(op: Op) -> Self {
        let spec = op.spec();
        let mut block =
            Self::of(Kind::Builtin(op), spec.slots.iter().map(|slot| Slot::with_text(slot.default)).collect());
        block.bodies = vec![Vec::new(); spec.shape.bodies()];
        block
    }

    /// A block whose first slot holds `name`.
    pub fn named(op: Op, name: &str) -> Self {
        let mut block = Self::new(op);
        if let Some(slot) = block.slots.first_mut() {
            slot.text = name.to_owned();
        }
        block
    }

    pub fn define(signature: Signature) -> Self {
        Self::of(Kind::Define(Arc::new(signature)), Vec::new())
    }

    pub fn call(code: Arc<str>, shape: Shape) -> Self {
        let slots = vec![Slot::default(); split_code(&code).1.len()];
        Self::of(Kind::Call(code, shape), slots)
    }

    pub(crate) fn of(kind: Kind, slots: Vec<Slot>) -> Self {
        Self { id: BlockId::fresh(), kind, slots, bodies: Vec::new(), comment: None, is_off: false }
    }

    pub fn op(&self) -> Option<Op> {
        if let Kind::Builtin(op) = self.kind { Some(op) } else { None }
    }

    pub fn shape(&self) -> Shape {
        match &self.kind {
            Kind::Builtin(Op::Stop) if self.slots[0].text.starts_with("other") => Shape::Stack,
            Kind::Builtin(op) => op.spec().shape,
            Kind::Define(_) => Shape::Hat,
            Kind::Call(_, shape) => *shape,
            Kind::Unknown(unknown) => unknown.shape,
        }
    }

    /// Others depend on a value, a definition and a `let`.
    pub fn can_be_off(&self) -> bool {
        !self.shape().is_value() && !matches!(self.kind, Kind::Define(_)) && self.local_made().is_none()
    }

    /// `None` for an unknown block.
    pub fn category(&self) -> Option<Category> {
        match &self.kind {
            Kind::Builtin(op) => Some(op.spec().category),
            Kind::Define(_) | Kind::Call(..) => Some(Category::Custom),
            Kind::Unknown(_) => None,
        }
    }

    /// The label, and the kind of each slot. A definition has neither: see its signature.
    pub fn label(&self) -> (Vec<Part<'_>>, Vec<SlotKind>) {
        match &self.kind {
            Kind::Builtin(op) => (op.spec().parts.clone(), op.spec().slots.iter().map(|slot| slot.kind).collect()),
            Kind::Define(_) => (Vec::new(), Vec::new()),
            Kind::Call(code, _) => split_code(code),
            Kind::Unknown(unknown) => split_code(&unknown.code),
        }
    }

    /// Visits this block, then everything inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let inside = self.slots.iter().filter_map(|slot| slot.block.as_deref());
        inside.chain(self.bodies.iter().flatten()).for_each(|block| block.walk(visit));
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        let inside = self.slots.iter_mut().filter_map(|slot| slot.block.as_deref_mut());
        inside.chain(self.bodies.iter_mut().flatten()).for_each(|block| block.walk_mut(visit));
    }

    /// A copy with ids of its own.
    pub fn duplicate(&self) -> Self {
        let mut copy = self.clone();
        copy.walk_mut(&mut |block| block.id = BlockId::fresh());
        copy
    }
}

/// A stack of blocks on the canvas. It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// `None` until someone places it; the editor then lines it up under the others.
    pub position: Option<[i32; 2]>,
    pub blocks: Vec<Block>,
}

impl Script {
    /// The id of its top block.
    pub fn id(&self) -> BlockId {
        self.blocks[0].id
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Block)) {
        self.blocks.iter().for_each(|block| block.walk(visit));
    }

    pub fn find(&self, id: BlockId) -> Option<&Block> {
        let mut found = None;
        self.walk(&mut |block| found = found.or((block.id == id).then_some(block)));
        found
    }

    /// The shape of a definition's calls in a slot. `None` if it has no `return`.
    pub fn returned_shape(&self) -> Option<Shape> {
        let mut shape = None;
        self.walk(&mut |block| {
            if block.op() == Some(Op::Return) {
                let Slot { text, block } = &block.slots[0];
                let is_boolean = match block {
                    Some(block) => block.shape() == Shape::Boolean,
                    None => text == "true" || text == "false",
                };
                shape =
                    Some(if is_boolean && shape != Some(Shape::Reporter) { Shape::Boolean } else { Shape::Reporter });
            }
        });
        shape
    }

    pub fn signature(&self) -> Option<&Arc<Signature>> {
        if let Kind::Define(signature) = &self.blocks.first()?.kind { Some(signature) } else { None }
    }
}
