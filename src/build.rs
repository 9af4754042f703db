//! Cargo knows of the files that `include_dir!` has taken in, but not of one that is added beside them.

fn main() {
    for folder in ["res", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
