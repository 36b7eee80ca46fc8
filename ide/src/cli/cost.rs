//! The report of `--cost`, as JSON and as a table.

use std::fmt::Write;
use std::time::Duration;

use pounce_vm::{Cost, MessageCost, Traffic, Vm};
use serde_json::{Map, Value, json};

fn searches(traffic: Traffic) -> Value {
    json!({
        "broadcasts": traffic.broadcasts, "targets_scanned": traffic.targets_scanned, "hats_compared": traffic.hats_compared,
        "threads_started": traffic.threads_started, "threads_restarted": traffic.threads_restarted,
        "scanned_on_start": traffic.scanned_on_start, "scanned_on_restart": traffic.scanned_on_restart,
    })
}

pub(super) fn json(vm: &Vm) -> Value {
    let cost = vm.cost();
    let message = |MessageCost { name, traffic, .. }: MessageCost| {
        json!({
            "name": name, "sent": traffic.broadcasts, "receivers": traffic.receivers(), "restarts": traffic.threads_restarted,
            "scratch_ms": traffic.scratch_ms(), "counts": searches(traffic),
        })
    };
    let kinds: Map<_, _> = Cost::KINDS
        .iter()
        .zip(cost.ms_by_kind())
        .map(|(kind, ms)| (kind.to_string(), cost.per_tick(ms).into()))
        .collect();
    json!({
        "scratch_ms_per_frame": cost.per_tick(cost.scratch_ms()),
        "messages": vm.message_costs().into_iter().map(message).collect::<Value>(),
        "ms_per_frame_by_kind": kinds, "counts": searches(cost.traffic),
        "blocks": cost.blocks + cost.reporters, "clones_created": cost.clones, "pen_strokes": cost.pen_strokes,
    })
}

pub(super) fn table(vm: &Vm, took: Duration) -> String {
    let (cost, mut out) = (vm.cost(), String::new());
    let budget = 1000.0 / f64::from(vm.project().settings.tick_rate);
    let _ = writeln!(out, "Cost of a frame, over {} frames. A frame has {budget:.1} ms.\n", cost.ticks);
    let _ = writeln!(out, "  Pounce, measured   {:>10.3} ms", cost.per_tick(took.as_secs_f64() * 1000.0));
    let _ = writeln!(out, "  Scratch, modelled  {:>10.3} ms", cost.per_tick(cost.scratch_ms()));
    for (kind, ms) in Cost::KINDS.iter().zip(cost.ms_by_kind()) {
        let _ = writeln!(out, "    {kind:<17}{:>10.3} ms", cost.per_tick(ms));
    }
    let messages = vm.message_costs();
    if !messages.is_empty() {
        let _ = writeln!(out, "\n{:>12} {:>12} {:>12} {:>12}  message", "modelled ms", "sent", "receivers", "restarts");
    }
    for MessageCost { name, traffic, .. } in messages.iter().take(30) {
        let (sent, receivers, restarts) = (traffic.broadcasts, traffic.receivers(), traffic.threads_restarted);
        let _ = writeln!(out, "{:>12.1} {sent:>12} {receivers:>12} {restarts:>12}  {name}", traffic.scratch_ms());
    }
    for advice in pounce_vm::advise(vm).iter().take(8) {
        let _ = write!(out, "\n{}: {}", vm.project().targets[advice.sprite].name, advice.text);
    }
    out + "\n"
}
