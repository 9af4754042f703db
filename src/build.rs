//! Cargo knows of the files that `include_dir!` has taken in, but not of one that is added beside them.
//!
//! It also names the build for a web page `browser`.

#![allow(clippy::disallowed_methods, reason = "it stands outside the program")]

use std::env::var;

/// Each job that is paused keeps its part of the one stack.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=levels");
    for folder in ["dash", "depths", "escape", "languages", "shadow-dimension", "sounds", "templates"] {
        println!("cargo::rerun-if-changed=res/{folder}");
    }
    println!("cargo::rustc-check-cfg=cfg(browser, fuzzing)");
    if var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") && var("CARGO_FEATURE_GUI").is_ok() {
        println!("cargo::rustc-cfg=browser");
        println!("cargo::rustc-link-arg-bins=-zstack-size={STACK_BYTES}");
    }
}
