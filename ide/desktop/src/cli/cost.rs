//! The report of `--cost`, as a table.

use std::time::Duration;

use pounce_editor::{ExportRun, export_to_measure};
use pounce_ui::msg;
use pounce_vm::{MessageCost, Replay, Vm};
use unicode_width::UnicodeWidthStr;

/// The spaces that bring a text up to a width. A Chinese letter is two wide.
fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// A run of the project's export over the same ticks, if Scratch would need one and it can be made.
pub fn run_export(vm: &Vm, replay: Replay, seed: Option<u64>) -> Option<Vm> {
    let export = export_to_measure(vm.project())?.ok()?;
    let mut run = ExportRun::new(&export, vm.project().settings.tick_rate, seed.or(replay.seed).unwrap_or(0));
    run.follow(replay);
    while run.play_towards(vm.frames()) {}
    Some(run.vm)
}

pub fn table(vm: &Vm, export: Option<&Vm>, took: Duration) -> String {
    let cost = vm.cost();
    let budget = 1000.0 / f64::from(vm.project().settings.tick_rate);
    let row =
        |name: String, ms: f64| format!("{name}{}{:>10.3} {}", padding(&name, 21), cost.per_tick(ms), msg::LABEL_MS);
    let mut lines = vec![
        msg::cost_heading(format!("{budget:.1}"), cost.ticks),
        String::new(),
        row(format!("  {}", msg::POUNCE_MEASURED), took.as_secs_f64() * 1000.0),
        row(format!("  {}", msg::SCRATCH_MODELLED), cost.scratch_ms()),
    ];
    for (kind, ms) in [
        msg::BROADCASTS,
        msg::BLOCKS,
        msg::CLONES,
        msg::CATEGORY_PEN,
        msg::UPKEEP,
        msg::CATEGORY_LIST,
        msg::CATEGORY_SENSING,
    ]
    .iter()
    .zip(cost.ms_by_kind())
    {
        lines.push(row(format!("    {}", kind.text().to_lowercase()), ms));
    }
    if let Some(cost) = export.map(Vm::cost) {
        lines.push(format!("\n{}", msg::cost_of_the_export(format!("{:.3}", cost.per_tick(cost.scratch_ms())))));
    }
    let messages = vm.message_costs();
    if !messages.is_empty() {
        let heading =
            |name: pounce_ui::Message| format!("{}{} ", padding(&name.text(), 12), name.text().to_lowercase());
        let headings = [msg::COST_MODELLED_MS, msg::SENT, msg::COST_RECEIVERS, msg::RESTARTS].map(heading).concat();
        lines.push(format!("\n{headings} {}", msg::MESSAGE.text().to_lowercase()));
    }
    for MessageCost { name, traffic, .. } in messages.iter().take(30) {
        let (sent, receivers, restarts) = (traffic.broadcasts, traffic.receivers(), traffic.threads_restarted);
        lines.push(format!("{:>12.1} {sent:>12} {receivers:>12} {restarts:>12}  {name}", traffic.scratch_ms()));
    }
    lines.push(format!("\n{}", msg::COSTLY_SCRIPTS));
    for script in vm.script_costs().iter().take(10) {
        let sprite = &vm.project().targets[script.sprite];
        let heading = sprite.find(script.script).map(pounce_blocks::text::write_heading).unwrap_or_default();
        let name = format!("{}: {heading}", sprite.name).replace(char::is_control, " ");
        lines.push(format!("{:>12.3} {}  {name}", cost.per_tick(script.scratch_ms), msg::LABEL_MS));
    }
    lines.push(String::new());
    for advice in pounce_vm::advise(vm).iter().take(8) {
        lines.push(msg::in_sprite(&advice.problem, &vm.project().targets[advice.sprite].name));
    }
    lines.join("\n") + "\n"
}
