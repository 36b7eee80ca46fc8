//! One thing to draw.

use crate::looks::Pose;
use crate::sampler::{Picture, Sampler};
use crate::{Actor, Costume, Label, Rect, Vec2};

#[derive(Clone)]
pub enum Item {
    Picture(Picture),
    Rect(Rect, [u8; 3]),
    /// Black over the whole screen, with this opacity.
    Shade(f32),
    Text {
        label: Label,
        position: Vec2,
        scale: f64,
        opacity: f32,
    },
    /// The place of the pen layer in the order.
    Pen,
}

impl Item {
    #[inline]
    pub(crate) fn of(actor: &Actor, costume: &Costume, pose: Pose) -> Self {
        match actor.looks.label.text {
            Some(_) => Self::Text {
                label: actor.looks.label.clone(),
                position: pose.position,
                scale: pose.scale(),
                opacity: 1.0 - actor.looks.effects.ghost / 100.0,
            },
            None => Self::Picture(Picture::of(actor, costume, pose)),
        }
    }

    pub(crate) fn filled(mut self, color: [u8; 3]) -> Self {
        match &mut self {
            Self::Picture(picture) => picture.effects.fill = Some(color),
            Self::Text { label, .. } => label.color = color,
            Self::Rect(..) | Self::Shade(_) | Self::Pen => {}
        }
        self
    }

    pub(crate) fn sampler(&self) -> Option<Sampler> {
        match self {
            Self::Picture(picture) => {
                Some(Sampler::of_picture(picture, picture.art.level_for(picture.pose.scale().max(1.0))))
            }
            Self::Rect(rect, color) => Some(Sampler::of_rect(*rect, *color)),
            Self::Text { .. } | Self::Shade(_) | Self::Pen => None,
        }
    }
}
