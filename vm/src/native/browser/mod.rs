//! The tier in a page. The emitter's function is turned into a WebAssembly module that shares the page's memory, and
//! the browser compiles that.
#![allow(unsafe_code)]

mod flow;
mod translate;

use std::cell::RefCell;
use std::sync::mpsc::Sender;

use cranelift_codegen::ir::{self, UserFuncName};
use cranelift_codegen::isa::{CallConv, TargetFrontendConfig};
use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};

use super::context::Code;
use super::emit::{Emitter, build, unit_signature};
use super::plan::{Plan, Uses};
use crate::bytecode::Address;

thread_local! {
    /// The places in the table of functions whose units have gone.
    static FREE_PLACES: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

/// A script is compiled once the interpreter has been found in it this often. Here the game waits for that.
pub const HOT: u32 = 100;

/// A hot script and the custom blocks that it calls, as one function.
pub struct Unit {
    pub code: Code,
    pub entries: Vec<Address>,
    pub uses: Uses,
}

/// A browser may refuse any module.
pub fn is_supported() -> bool {
    false
}

/// A page has one thread, so this part takes a few milliseconds of a frame. The browser does the rest in the background.
pub fn start_compiling(plan: Plan, done: Sender<Option<Unit>>) {
    drop(done.send(Unit::compile(plan)));
}

/// Returns the module's function's place in the table.
fn link(module: &[u8]) -> Result<u32, JsValue> {
    let (table, page, imports) = (wasm_bindgen::function_table(), Object::new(), Object::new());
    Reflect::set(&page, &translate::MEMORY.into(), &wasm_bindgen::memory())?;
    Reflect::set(&page, &translate::TABLE.into(), &table)?;
    Reflect::set(&imports, &translate::PAGE.into(), &page)?;
    let instance = WebAssembly::Instance::new(&WebAssembly::Module::new(&Uint8Array::from(module))?, &imports)?;
    let function = Reflect::get(&instance.exports(), &translate::UNIT.into())?;
    let table: WebAssembly::Table = table.unchecked_into();
    let place = FREE_PLACES.with_borrow_mut(Vec::pop).map_or_else(|| table.grow(1), Ok)?;
    table.set(place, function.unchecked_ref())?;
    Ok(place)
}

impl Unit {
    /// `None` if it is too large, or the page may not compile it.
    pub fn compile(plan: Plan) -> Option<Self> {
        let convention = CallConv::SystemV;
        let mut function = ir::Function::with_name_signature(UserFuncName::default(), unit_signature(convention));
        let target = TargetFrontendConfig {
            default_call_conv: convention,
            pointer_width: target_lexicon::PointerWidth::U64,
            page_size_align_log2: 16,
        };
        build(&mut function, target, |builder| Emitter::emit(builder, &plan, convention, None));
        let place = link(&translate::module(&function)?).ok()?;
        // SAFETY: In WebAssembly a function's pointer is its place in the table. It has just been made with this
        // signature, which each call checks besides.
        let code = unsafe { std::mem::transmute::<usize, Code>(place as usize) };
        Some(Self { code, entries: plan.entries, uses: plan.uses })
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        FREE_PLACES.with_borrow_mut(|places| places.push(self.code as usize as u32));
    }
}
