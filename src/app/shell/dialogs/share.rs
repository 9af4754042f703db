//! Has the solver try every level of the open game, and then offers the forms that it can be handed on in.

use std::task::Poll;

use egui::{Button, ScrollArea, Ui};

use super::{Decision, Dialog, Outcome};
use crate::app::common::theme;
use crate::app::shell::files::Purpose;
use crate::platform::jobs::Job;
use crate::review::Review;
use crate::store::Package;

pub struct Share {
    package: Package,
    check: Check,
    /// The name of the level in the editor, if that has changes which are not saved.
    unsaved_level: Option<String>,
}

enum Check {
    Running(Job<Option<Vec<String>>>),
    /// With its warnings.
    Done(Vec<String>),
    Skipped,
}

impl Share {
    pub fn new(ctx: &egui::Context, review: Review, unsaved_level: Option<String>) -> Self {
        let package = review.package.clone();
        let check = Check::Running(Job::spawn(ctx, move |progress| review.warnings(progress).ok()));
        Self { package, check, unsaved_level }
    }

    pub(super) fn show(mut self, ui: &mut Ui) -> Outcome {
        ui.set_width(470.0);
        ui.heading(format!("Share {}", self.package.game.title));
        ui.add_space(4.0);
        self.show_check(ui);
        if let Some(name) = &self.unsaved_level {
            ui.colored_label(
                theme::of(ui).warning,
                format!("The changes to {name} are not saved, and so are left out."),
            );
        }
        ui.separator();

        let is_ready = !matches!(self.check, Check::Running(_));
        let mut offer = |label: &str, about: &str| {
            let row = ui.horizontal(|ui| {
                let button = ui.add_enabled(is_ready, Button::new(label).min_size(egui::vec2(110.0, 0.0)));
                ui.add(egui::Label::new(about).wrap());
                button.clicked()
            });
            ui.add_space(4.0);
            row.inner
        };
        let wants_a_bundle =
            offer("As a Bundle…", "One small file, which anyone with this program can drop on it to play.");
        let wants_a_program =
            offer("As a Program…", "A folder that plays by itself, on the same system as this computer's.");
        ui.add_space(4.0);
        if ui.button("Cancel").clicked() {
            Outcome::Closed
        } else if wants_a_bundle {
            Outcome::Decided(Decision::ChooseFile(Purpose::ShareBundle(self.package)))
        } else if wants_a_program {
            Outcome::Decided(Decision::ChooseFile(Purpose::ShareProgram(self.package)))
        } else {
            Outcome::Open(Dialog::Share(self))
        }
    }

    fn show_check(&mut self, ui: &mut Ui) {
        if let Check::Running(job) = &self.check
            && let Poll::Ready(warnings) = job.poll()
        {
            self.check = warnings.flatten().map_or(Check::Skipped, Check::Done);
        }
        match &self.check {
            Check::Running(_) => {
                let row = ui.horizontal(|ui| {
                    ui.spinner();
                    ui.label("The solver is trying each level…");
                    ui.button("Skip").clicked()
                });
                if row.inner {
                    self.check = Check::Skipped;
                }
            }
            Check::Skipped => _ = ui.label("The levels have not been tried."),
            Check::Done(warnings) if warnings.is_empty() => _ = ui.label("The solver won every level."),
            Check::Done(warnings) => {
                ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
                    for warning in warnings {
                        ui.colored_label(theme::of(ui).warning, warning);
                    }
                });
            }
        }
    }
}
