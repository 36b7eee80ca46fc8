//! Cranelift itself, and the memory that holds its code.
#![allow(unsafe_code)]

use std::mem::offset_of;
use std::panic::catch_unwind;
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};

use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Signature, types};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilder;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use super::context::{Code, Context};
use super::emit::{Emitter, build, signature, unit_signature};
use super::plan::{Plan, Uses};
use crate::bytecode::Address;

/// A script is compiled once the interpreter has been found in it this often.
pub const HOT: u32 = 4;

/// A hot script and the custom blocks that it calls, as one function.
pub struct Unit {
    pub code: Code,
    pub entries: Vec<Address>,
    pub uses: Uses,
    module: Option<JITModule>,
}

static ISA: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    // Windows grows a stack a page at a time, so a large frame must touch each of its pages in turn.
    let probes = [("enable_probestack", "true"), ("probestack_strategy", "inline")];
    let others = [("opt_level", "speed"), ("enable_verifier", verifies), ("is_pic", "false"), ("unwind_info", "false")];
    for (name, value) in probes.into_iter().chain(others) {
        flags.set(name, value).ok()?;
    }
    let is_usual = cfg!(all(target_pointer_width = "64", target_endian = "little"));
    cranelift_native::builder().ok().filter(|_| is_usual)?.finish(settings::Flags::new(flags)).ok()
});

pub fn is_supported() -> bool {
    ISA.is_some()
}

/// A plan, and where its unit is to go.
type Job = (Plan, Sender<Option<Unit>>);

/// The way to the one thread that compiles. If there is none to be had, or a job fails, the interpreter carries on.
static COMPILER: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Job>();
    let work = move || {
        LazyLock::force(&RELAY);
        for (plan, done) in jobs {
            drop(done.send(catch_unwind(|| Unit::compile(plan)).ok().flatten()));
        }
    };
    drop(std::thread::Builder::new().name("compiler".into()).spawn(work));
    sender
});

/// Has the compiler get ready in the background, so that the first hot script waits less for it.
pub fn start_compiler() {
    LazyLock::force(&COMPILER);
}

pub fn start_compiling(plan: Plan, done: Sender<Option<Unit>>) {
    drop(COMPILER.send((plan, done)));
}

/// Makes a function, and returns where it is.
fn define(
    module: &mut JITModule,
    signature: Signature,
    body: impl FnOnce(&mut FunctionBuilder<'_>),
) -> Option<*const u8> {
    let (id, mut context) = (module.declare_anonymous_function(&signature).ok()?, module.make_context());
    context.func.signature = signature;
    build(&mut context.func, module.target_config(), body);
    module.define_function(id, &mut context).ok()?;
    module.finalize_definitions().ok()?;
    Some(module.get_finalized_function(id))
}

/// The address of a function that calls a helper and keeps every register. Rare cases go through it, so that a
/// loop's values need never leave their registers. It is made once, and kept.
static RELAY: LazyLock<Option<usize>> = LazyLock::new(|| {
    let mut module = std::mem::ManuallyDrop::new(new_module()?);
    let usual = signature(module.isa().default_call_conv(), 3, Some(types::I64));
    let relay = define(&mut module, signature(CallConv::PreserveAll, 4, None), |builder| {
        let Some(&[context, a, b, helper]) = builder.current_block().map(|start| builder.block_params(start)) else {
            return;
        };
        let usual = builder.import_signature(usual);
        let call = builder.ins().call_indirect(usual, helper, &[context, a, b]);
        let result = builder.inst_results(call)[0];
        builder.ins().store(MemFlagsData::trusted(), result, context, offset_of!(Context<'_>, result) as i32);
        builder.ins().return_(&[]);
    });
    relay.map(|relay| relay as usize)
});

fn new_module() -> Option<JITModule> {
    Some(JITModule::new(JITBuilder::with_isa(ISA.clone()?, cranelift_module::default_libcall_names())))
}

impl Unit {
    /// `None` where the system has no machine code to offer, or forbids it.
    pub fn compile(plan: Plan) -> Option<Self> {
        let (relay, mut module) = ((*RELAY)?, new_module()?);
        let convention = module.isa().default_call_conv();
        let start = define(&mut module, unit_signature(convention), |builder| {
            Emitter::emit(builder, &plan, convention, Some(relay))
        })?;
        // SAFETY: The function has just been made with this signature, and lives as long as the module.
        let code = unsafe { std::mem::transmute::<*const u8, Code>(start) };
        Some(Self { code, entries: plan.entries, uses: plan.uses, module: Some(module) })
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // SAFETY: The code is only ever called through this unit.
        self.module.take().into_iter().for_each(|module| unsafe { module.free_memory() });
    }
}
