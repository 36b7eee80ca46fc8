//! The report of `--cost`, as a table.

use std::time::Duration;

use pounce_ui::msg;
use pounce_vm::{MessageCost, Vm};
use unicode_width::UnicodeWidthStr;

/// The spaces that bring a text up to a width. A Chinese letter is two wide.
fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

pub fn table(vm: &Vm, took: Duration) -> String {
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
    for (kind, ms) in
        [msg::BROADCASTS, msg::BLOCKS, msg::CLONES, msg::CATEGORY_PEN, msg::UPKEEP].iter().zip(cost.ms_by_kind())
    {
        lines.push(row(format!("    {}", kind.text().to_lowercase()), ms));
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
    lines.push(String::new());
    for advice in pounce_vm::advise(vm).iter().take(8) {
        lines.push(msg::in_sprite(&advice.problem, &vm.project().targets[advice.sprite].name));
    }
    lines.join("\n") + "\n"
}
