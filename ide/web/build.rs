//! How the programs are linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // Compiled scripts are added to the table of functions.
        println!("cargo::rustc-link-arg-bins=--growable-table");
        // Blocks nest 600 deep, and reading and writing them recurses.
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 16 << 20);
    }
}
