//! Turns `table.txt` into the enum `Op` and its rows.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

const INDENT: &str = "    ";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=table.txt");
    // These are embedded by a macro, which Cargo does not see through.
    println!("cargo::rerun-if-changed=languages");
    println!("cargo::rerun-if-changed=plain");
    let table = std::fs::read_to_string("table.txt")?;
    let mut lines = table.lines().peekable();
    let mut category = "";
    let mut examples: HashMap<&str, String> = HashMap::new();
    let mut rows = String::new();
    while let Some(line) = lines.next() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if let Some(heading) = line.strip_prefix('[') {
            category = heading.trim_end_matches(']');
            continue;
        }
        let bad_line = || format!("table.txt: cannot read {line:?} or its example");
        let [head, label, help] = line.split(" | ").collect::<Vec<_>>()[..] else { return Err(bad_line().into()) };
        let [name, id, shape] = head.split(' ').collect::<Vec<_>>()[..] else { return Err(bad_line().into()) };
        let mut script = Vec::new();
        while let Some(line) = lines.next_if(|line| line.is_empty() || line.starts_with(INDENT)) {
            script.push(line.strip_prefix(INDENT).unwrap_or(line));
        }
        let mut example = script.join("\n").trim().to_owned();
        if let Some(other) = example.strip_prefix("see ") {
            example = examples.get(other).ok_or_else(bad_line)?.clone();
        }
        rows += &format!("{name} {category} {shape} {id:?} {label:?} {help:?} {example:?};\n");
        examples.insert(name, example);
    }
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("table.rs"), format!("table! {{\n{rows}}}\n"))?;
    Ok(())
}
