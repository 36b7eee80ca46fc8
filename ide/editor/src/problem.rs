//! What can go wrong in bringing a picture or a sound in, or in sending one to Scratch.

use pounce_blocks::Problem;
use pounce_engine::MediaProblem;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum AssetProblem {
    AssetUnusable {
        file: String,
        cause: MediaProblem,
    },
    AssetLeftOut {
        file: String,
        cause: MediaProblem,
    },
    DrawingsBecomeBitmaps {
        count: usize,
    },
    #[serde(untagged)]
    File(Problem),
}

impl From<Problem> for AssetProblem {
    fn from(problem: Problem) -> Self {
        Self::File(problem)
    }
}
