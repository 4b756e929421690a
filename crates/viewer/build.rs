//! In the browser, the engine adds the circuits that it compiles to the module's table of functions.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-bins=--growable-table");
        if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
            // web/build/sort-functions.js needs the names, and then drops them.
            println!("cargo::rustc-link-arg-bins=--keep-section=name");
        }
    }
}
