//! Sorts the lessons' files into those that pupils get and those that only teachers do, so that a page can leave the
//! teachers' out.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

fn sort(path: &Path, out: &Path, for_teachers: &mut Map<String, Value>) -> Result<(), Box<dyn Error>> {
    let name = path.to_string_lossy().replace('\\', "/");
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| sort(&entry?.path(), out, for_teachers));
    } else if name.contains("/solution/") || name.contains("/teacher.") {
        for_teachers.insert(name, fs::read_to_string(path)?.into());
    } else {
        fs::create_dir_all(out.join(path).parent().unwrap_or(out))?;
        fs::copy(path, out.join(path))?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    // The projects are embedded by a macro, which Cargo does not see through.
    println!("cargo::rerun-if-changed=.");
    let (out, mut for_teachers) = (PathBuf::from(std::env::var("OUT_DIR")?), Map::new());
    if out.join("lessons").exists() {
        fs::remove_dir_all(out.join("lessons"))?;
    }
    sort(Path::new("lessons"), &out, &mut for_teachers)?;
    for_teachers.sort_keys();
    Ok(fs::write(out.join("teaching.json"), Value::from(for_teachers).to_string())?)
}
