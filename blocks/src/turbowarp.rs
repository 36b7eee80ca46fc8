//! What a file from TurboWarp holds beyond Scratch's format.

use crate::Asset;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TurboWarp {
    /// The ids of the extensions that it loads.
    pub extensions: Vec<String>,
    /// A JSON object of the keys that Pounce has no use for, such as the extensions' addresses. None is fetched.
    pub kept: String,
    /// The fonts that those keys name.
    pub files: Vec<Asset>,
}
