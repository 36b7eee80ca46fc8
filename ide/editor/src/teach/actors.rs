//! Pool gauges, and the actor table.

use egui::{Sense, Ui, vec2};
use pounce_engine::{ActorKey, Origin};
use pounce_ui::{self as ui, msg};

use super::figures::{figure, paint_cells, table_heading};
use crate::desk::Desk;

const EDGES: [f32; 8] = [0.0, 0.08, 0.26, 0.37, 0.45, 0.53, 0.65, 0.76];

pub fn show(ui: &mut Ui, desk: &Desk, scale: f32) {
    let world = desk.session.vm.world();
    let pools = (1..world.kinds.len())
        .map(|kind| (desk.sprite_label(kind), world.pool_use(kind)))
        .filter(|(_, (_, size))| *size > 0);
    let all = (msg::CLONES_AND_ACTORS.text(), (world.copies(), world.rules.actor_limit));
    ui.horizontal_wrapped(|ui| {
        for (name, (used, size)) in [all].into_iter().chain(pools.take(7)) {
            let (words, share) = (
                ui::one_line(ui, &format!("{name}  {used} / {size}"), ui::bold(12.5 * scale), 260.0 * scale),
                (used as f32 / size.max(1) as f32).min(1.0),
            );
            let gauge = ui.allocate_exact_size(vec2(words.size().x.max(100.0) + 20.0, 24.0 * scale), Sense::hover()).0;
            ui.painter().rect_filled(gauge, 6, ui::colors().background);
            ui.painter().rect_filled(
                gauge.with_max_x(gauge.left() + gauge.width() * share),
                6,
                if share < 1.0 { ui::GO } else { ui::DANGER }.gamma_multiply(0.5),
            );
            ui.painter().galley(gauge.center() - words.size() / 2.0, words, ui::colors().ink);
        }
    });
    table_heading(
        ui,
        &EDGES,
        &[
            msg::ID,
            msg::SPRITE,
            msg::KIND,
            msg::LABEL_X,
            msg::LABEL_Y,
            msg::VELOCITY,
            msg::STATE,
            msg::CATEGORY_VARIABLES,
        ],
        scale,
    );
    let mut actors: Vec<_> = world.kinds[1..].iter().flat_map(|kind| world.members(kind.set())).take(5000).collect();
    actors.sort_unstable_by_key(|actor| world[*actor].id());
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 20.0 * scale, actors.len(), |ui, rows| {
        for actor in &actors[rows] {
            let row = ui.allocate_exact_size(vec2(ui.available_width(), 20.0 * scale), Sense::hover()).0;
            ui.painter().rect_filled(
                row,
                4,
                if world[*actor].kind() == desk.selection.target {
                    ui::colors().accent_soft
                } else {
                    ui::colors().paper
                },
            );
            paint_cells(
                ui,
                row,
                &EDGES,
                &cells(desk, *actor),
                &ui::regular(13.0 * scale),
                if world[*actor].is_asleep() { ui::colors().faint_ink } else { ui::colors().ink },
            );
        }
    });
}

fn cells(desk: &Desk, key: ActorKey) -> [String; 8] {
    let (vm, actor) = (&desk.session.vm, &desk.session.vm.world()[key]);
    let kind = match actor.origin() {
        _ if actor.is_asleep() => msg::ASLEEP,
        Origin::Original => msg::ORIGINAL,
        Origin::Clone => msg::CLONE,
        Origin::Spawned => msg::SPAWNED,
    };
    let short = |value: f64| figure((value * 10.0).round() / 10.0 + 0.0);
    let cooldowns = vm.world().cooldowns(key).map(|(name, ticks)| format!("{} ({ticks})", ui::own(name)));
    let states: Vec<_> =
        (0..).map_while(|machine| actor.state(machine)).map(|state| ui::own(state)).chain(cooldowns).collect();
    let variables: Vec<_> = vm
        .variables_of(key)
        .take(6)
        .map(|(name, value)| format!("{} = {}", ui::own(name), value.parse().map_or(value, short)))
        .collect();
    let (position, velocity) = (vm.world().position(key), vm.world().body(key).velocity);
    [
        actor.id().to_string(),
        desk.sprite_label(actor.kind()),
        kind.text(),
        short(position.x.round()),
        short(position.y.round()),
        format!("{}, {}", short(velocity.x), short(velocity.y)),
        states.join(", "),
        variables.join(", "),
    ]
}
