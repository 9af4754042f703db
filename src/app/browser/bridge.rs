//! What eframe does for a window and leaves undone for a page: full screen, the title, pasting from a menu, and drops.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use egui::{Context, DroppedFile, Event, FullOutput, Plugin, RawInput, ViewportCommand};

use crate::platform::browser::page;
use crate::platform::disk;

#[derive(Default)]
struct Bridge {
    dropped: Vec<PathBuf>,
    pasted: Option<String>,
}

/// One that the page has read already, and has put on its disk.
#[derive(Debug)]
struct OnDisk(PathBuf);

impl DroppedFile for OnDisk {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes_async(&self) -> Pin<Box<dyn Future<Output = Result<Vec<u8>, String>> + '_>> {
        Box::pin(async { disk::read(&self.0, u64::MAX).map_err(|error| error.to_string()) })
    }
}

impl Plugin for Bridge {
    fn debug_name(&self) -> &'static str {
        "bridge to the page"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        for path in self.dropped.drain(..) {
            input.dropped_files.push(Arc::new(OnDisk(path)));
        }
        input.events.extend(self.pasted.take().map(Event::Paste));
        input.viewports.entry(input.viewport_id).or_default().fullscreen = Some(page::is_full_screen());
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for viewport in output.viewport_output.values_mut() {
            viewport.commands.retain(|command| {
                match command {
                    ViewportCommand::Fullscreen(is_on) => page::set_full_screen(*is_on),
                    ViewportCommand::Title(title) => page::set_title(title),
                    ViewportCommand::RequestPaste => page::request_paste(),
                    _ => return true,
                }
                false
            });
        }
    }
}

pub(super) fn install(ctx: &Context) {
    ctx.add_plugin(Bridge::default());
}

pub(super) fn drop_file(ctx: &Context, path: PathBuf) {
    ctx.with_plugin(|bridge: &mut Bridge| bridge.dropped.push(path));
}

pub(super) fn paste(ctx: &Context, text: String) {
    ctx.with_plugin(|bridge: &mut Bridge| bridge.pasted = Some(text));
}
