//! `cargo bench [WORD]`: each figure of `docs/performance.md`, beside its baseline from the same run.
//!
//! The library's insides are no public API, so they are compiled into this program from their sources.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it stands outside the program")]
#![allow(unused, reason = "only a part of the program is measured")]

#[path = "../../src/app/mod.rs"]
mod app;
#[path = "../../src/content/mod.rs"]
mod content;
#[path = "../../src/editor/mod.rs"]
mod editor;
#[path = "../../src/geom/mod.rs"]
mod geom;
#[path = "../../src/net/mod.rs"]
mod net;
#[path = "../../src/platform/mod.rs"]
mod platform;
#[path = "../../src/profile/mod.rs"]
mod profile;
#[path = "../../src/progress.rs"]
mod progress;
#[path = "../../src/review.rs"]
mod review;
#[path = "../../src/scene/mod.rs"]
mod scene;
#[path = "../../src/session/mod.rs"]
mod session;
#[path = "../../src/sim/mod.rs"]
mod sim;
#[path = "../../src/solve/mod.rs"]
mod solve;
#[path = "../../src/store/mod.rs"]
mod store;
#[path = "../../src/testing.rs"]
mod testing;
#[path = "../../src/timeline/mod.rs"]
mod timeline;

mod frames;
mod levels;
mod measure;
mod online;
mod programs;
mod rewriting;
mod side_view;
mod solving;
mod ticks;

fn main() {
    let word = std::env::args().skip(1).find(|word| !word.starts_with("--")).unwrap_or_default();
    programs::be_the_window_if_asked(&word);
    let groups: [(&str, fn()); 17] = [
        ("tick", ticks::tick),
        ("scaling", ticks::scaling),
        ("side", side_view::scaling),
        ("replay", ticks::replay),
        ("seek", ticks::seek),
        ("rewrite", rewriting::all),
        ("solve", solving::all),
        ("online", online::all),
        ("frame", frames::all_in_view),
        ("zoomed", frames::zoomed),
        ("3d", frames::in_3d),
        ("edit", frames::editing),
        ("whole", frames::whole_level),
        ("paint", frames::painting),
        ("fmt", programs::fmt),
        ("import", programs::import),
        ("start", programs::start),
    ];
    for (_, run) in groups.into_iter().filter(|(name, _)| name.contains(&word)) {
        run();
    }
}
