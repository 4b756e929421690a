//! What the linker is told of a module for the browser. The worker and the viewer use this script too.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        // The engine adds the circuits that it compiles to the table of functions.
        println!("cargo::rustc-link-arg-bins=--growable-table");
        if var("PROFILE").is_ok_and(|profile| profile == "release") {
            // web/build/sort-functions.js needs the names, and then drops them.
            println!("cargo::rustc-link-arg-bins=--keep-section=name");
        }
    }
}
