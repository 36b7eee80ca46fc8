//! The languages are embedded by a macro, which Cargo does not see through.

fn main() {
    println!("cargo::rerun-if-changed=languages");
}
