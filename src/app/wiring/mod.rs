//! Passes work between the parts of [`super::App`], in a file for each kind of work. The rules are in the parts.

mod assets;
mod choosing;
mod commands;
mod comparing;
mod frame;
mod game;
mod input;
mod leaving;
mod levels;
mod making;
mod maps;
mod modes;
mod online;
mod own_copy;
mod prefabs;
mod progress;
mod runs;
mod sharing;
mod start;
mod touch;
