//! Which built-ins leave the schedule alone.

use pounce_blocks::{Category, Op};

use super::table::{Work, work};

/// Whether a built-in can neither wait, nor start or stop a script, nor make an actor, nor touch a list or write a
/// variable. Machine code calls such a one while it holds the addresses of all those.
pub(crate) fn only_changes_the_world(op: Op) -> bool {
    use Op::*;
    match op.spec().category {
        _ if !matches!(work(op), Work::Command(_)) => true,
        Category::Motion => !matches!(op, GlideTo | GlideToXy),
        Category::Physics | Category::Camera | Category::Pen => true,
        _ => matches!(
            op,
            NextCostume
                | ChangeSize
                | SetSize
                | ChangeEffect
                | SetEffect
                | ClearEffects
                | Show
                | Hide
                | Stretch
                | Animate
                | AnimateOnce
                | Flash
                | ShowText
                | StartCooldown
                | PointTowardsActor
        ),
    }
}
