//! Why a picture or a sound cannot be used.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum MediaProblem {
    // Pictures.
    NotPicture,
    BitmapTooLarge { width: u32, height: u32, most: u32 },
    BitmapTooLargeForScratch { most: u32 },
    SvgTooLarge { megabytes: usize },
    SvgTooDeep { most: usize },
    SvgDamaged { detail: String },
    SvgNotUtf8,

    // Sounds.
    NotSound,
    SoundTooLong,
}
