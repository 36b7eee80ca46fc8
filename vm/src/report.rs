//! The final state and the modelled cost, as the JSON that `docs/command-line.md` describes.

use std::time::Duration;

use pounce_blocks::Literal;
use serde_json::{Map, Value, json};

use crate::{Cost, Ending, MessageCost, ScriptCost, TargetState, Traffic, Vm};

pub fn report(vm: &Vm, ended: Ending, took: Duration, warnings: &[String]) -> Value {
    let number = |number: f64| Literal::Number(number).to_json();
    let target = |target: TargetState| {
        let variables: Map<_, _> = target.variables.into_iter().map(|(name, value)| (name, value.to_json())).collect();
        let lists: Map<_, _> = target
            .lists
            .into_iter()
            .map(|(name, items)| (name, items.iter().map(Literal::to_json).collect()))
            .collect();
        json!({
            "name": target.name, "x": number(target.x), "y": number(target.y), "direction": number(target.direction),
            "size": number(target.size), "visible": target.visible, "costume": target.costume, "variables": variables, "lists": lists,
        })
    };
    json!({
        "frames": vm.frames(),
        "ended": ended,
        "run_ms": took.as_secs_f64() * 1000.0,
        "state_hash": format!("{:016x}", vm.state_hash()),
        "clones": vm.world().copies(),
        "warnings": warnings,
        "says": vm.says().iter().map(|say| json!({"frame": say.frame, "sprite": say.sprite, "text": say.text})).collect::<Value>(),
        "log": vm.log().iter().map(|line| json!({"frame": line.tick, "sprite": *line.sprite, "actor": line.actor, "text": *line.text})).collect::<Value>(),
        "targets": vm.targets().into_iter().map(target).collect::<Value>(),
    })
}

fn searches(traffic: Traffic) -> Value {
    json!({
        "broadcasts": traffic.broadcasts, "targets_scanned": traffic.targets_scanned, "hats_compared": traffic.hats_compared,
        "threads_started": traffic.threads_started, "threads_restarted": traffic.threads_restarted,
        "scanned_on_start": traffic.scanned_on_start, "scanned_on_restart": traffic.scanned_on_restart,
    })
}

pub fn cost_report(vm: &Vm) -> Value {
    let cost = vm.cost();
    let message = |MessageCost { name, traffic, .. }: MessageCost| {
        json!({
            "name": name, "sent": traffic.broadcasts, "receivers": traffic.receivers(), "restarts": traffic.threads_restarted,
            "scratch_ms": traffic.scratch_ms(), "counts": searches(traffic),
        })
    };
    let script = |ScriptCost { sprite, script, scratch_ms, .. }: ScriptCost| {
        let sprite = &vm.project().targets[sprite];
        json!({
            "sprite": sprite.name,
            "script": sprite.find(script).map(pounce_blocks::text::write_heading),
            "scratch_ms_per_frame": cost.per_tick(scratch_ms),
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
        "scripts": vm.script_costs().into_iter().take(20).map(script).collect::<Value>(),
        "runs": Map::from_iter(vm.block_runs().into_iter().map(|(id, runs)| (id.to_owned(), runs.into()))),
        "work": {
            "ticks": cost.ticks,
            "targets_kept": cost.targets_kept,
            "threads_kept": cost.threads_kept,
            "clones": cost.clones,"monitors_kept": cost.monitors_kept,
    "bubbles_drawn": cost.bubbles_drawn,
    "touch_tests": cost.search.touch_tests,
            "items_searched": cost.search.items_searched,
            "actors_asked": cost.search.actors_asked,
            "points_touched": cost.search.points_touched,
            "color_tests": cost.search.color_tests,
            "color_points": cost.search.color_points,
            "pen_reads": cost.search.pen_reads,
        },
    })
}
