//! Why the program ends with exit code 1.

use pounce_blocks::Problem;
use pounce_render::GpuError;
use pounce_vm::RunProblem;
use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Failure {
    NoSuchProject {
        cause: Problem,
        games: String,
    },
    OutputExists {
        file: String,
    },
    NotAPageName {
        file: String,
    },
    NoChecks {
        file: String,
    },
    NothingHandedIn {
        file: String,
    },
    CheckFailed {
        file: String,
        cause: RunProblem,
    },
    ChecksFailed {
        file: String,
        others: usize,
        projects: usize,
    },
    MenuNeedsLinux,
    NoHomeFolder,
    NoDisplay {
        detail: String,
    },
    NoWindow {
        detail: String,
    },
    WindowFault,
    WorkKept {
        cause: Box<Failure>,
    },
    NoScreenshot {
        file: String,
        cause: Box<Failure>,
    },
    NoAdapter {
        system: String,
    },
    AdapterUnusable {
        detail: String,
        system: String,
    },
    AdapterLost {
        system: String,
    },
    #[serde(untagged)]
    File(Problem),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::File(problem)
    }
}

impl From<GpuError> for Failure {
    fn from(error: GpuError) -> Self {
        let system = std::env::consts::OS.to_owned();
        match error {
            GpuError::NoAdapter => Self::NoAdapter { system },
            GpuError::Unusable(detail) => Self::AdapterUnusable { detail, system },
            GpuError::Lost => Self::AdapterLost { system },
        }
    }
}
