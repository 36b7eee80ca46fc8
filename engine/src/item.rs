//! One thing to draw.

use crate::looks::Pose;
use crate::sampler::{Picture, Sampler};
use crate::{Costume, Label, Look, Rect, Vec2};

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
    pub(crate) fn of(look: &Look, costume: &Costume, pose: Pose) -> Self {
        match look.details.label.text {
            Some(_) => Self::Text {
                label: look.details.label.clone(),
                position: pose.position,
                scale: pose.scale(),
                opacity: 1.0 - look.effects.ghost / 100.0,
            },
            None => Self::Picture(Picture::of(look, costume, pose)),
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
