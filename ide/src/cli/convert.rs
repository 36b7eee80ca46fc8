//! `pounce convert`.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use pounce_blocks::Form;

pub(super) fn run(input: &Path, output: &Path, force: bool) -> Result<()> {
    let form = Form::of(output)?;
    if !force && output.symlink_metadata().is_ok() {
        bail!("{}: it already exists. Choose another name, or add --force to replace it", output.display());
    }
    let mut project = super::open_and_warn(input)?.value;
    if form == Form::Scratch {
        let export = crate::export::for_scratch(&project).map_err(|cause| anyhow!("{}: {cause}", output.display()))?;
        super::warn(&export.warnings);
        return Ok(pounce_blocks::replace_file(output, &export.value)?);
    }
    if !super::is_own_file(input) {
        project.id = crate::identity::fresh_id();
    }
    Ok(pounce_blocks::save(&project, output)?)
}
