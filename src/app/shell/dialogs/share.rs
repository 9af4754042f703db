//! Has the solver try every level of the open game, and then offers the forms that it can be handed on in.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::Poll;

use egui::{Button, Label, ScrollArea, TextEdit, Ui, vec2};

use super::{Decision, Dialog, Outcome};
use crate::app::common::theme;
use crate::app::shell::files::Purpose;
use crate::content::sheet::Sheet;
use crate::platform::IS_BROWSER;
use crate::platform::jobs::Job;
use crate::review::Review;
use crate::sim::Seed;
use crate::store::{Link, Package, WebPlayer};

pub struct Share {
    whole_game: Package,
    working_folder: PathBuf,
    seed: Seed,
    /// `None` while the editor is not in use, and in an endless game.
    level: Option<EditedLevel>,
    is_level_alone: bool,
    /// What the buttons export, or why that cannot be made.
    package: Result<Package, String>,
    check: Check,
    /// How to get the web player, if it is not here.
    lack_of_player: Option<String>,
    links: Option<Links>,
}

pub struct EditedLevel {
    pub file_name: String,
    pub sheet: Arc<Sheet>,
    pub is_in_the_game: bool,
    pub is_modified: bool,
}

pub struct Links {
    /// Of the web app.
    pub address: String,
    pub level_name: String,
    pub level: Link,
    /// Whether the game has unsaved changes, which a link to a level does not carry.
    pub is_game_changed: bool,
    /// `None` until something has been played.
    pub run: Option<Link>,
}

enum Check {
    Running(Job<Option<Vec<String>>>),
    /// With its warnings.
    Done(Vec<String>),
    Skipped,
}

/// A button, and a line about it. Says whether it was clicked.
fn offer(ui: &mut Ui, is_enabled: bool, label: &str, about: &str) -> bool {
    let row = ui.horizontal(|ui| {
        let button = ui.add_enabled(is_enabled, Button::new(label).min_size(vec2(150.0, 0.0)));
        ui.add(Label::new(about).wrap());
        button.clicked()
    });
    ui.add_space(4.0);
    row.inner
}

impl Links {
    fn show(&mut self, ui: &mut Ui) -> Option<Decision> {
        ui.horizontal(|ui| {
            let label = ui.label("The web app is at");
            let field = TextEdit::singleline(&mut self.address).hint_text("https://…").desired_width(f32::INFINITY);
            ui.add(field).labelled_by(label.id);
        });
        ui.add_space(4.0);
        let has_address = !self.address.trim().is_empty();
        let of_the_level = if self.is_game_changed {
            format!("Opens {} in the editor, without your changes to the game.", self.level_name)
        } else {
            format!("Opens {} in the editor, as it is now.", self.level_name)
        };
        let wants_the_level = offer(ui, has_address, "Copy a Link to the Level", &of_the_level);
        let of_the_run = "Opens this run in the debugger, on this tick.";
        let wants_the_run = offer(ui, has_address && self.run.is_some(), "Copy a Link to the Run", of_the_run);
        let link = match (wants_the_level, wants_the_run) {
            (true, _) => self.level.clone(),
            (_, true) => self.run.clone()?,
            _ => return None,
        };
        Some(Decision::CopyLink { link, address: self.address.trim().into() })
    }
}

impl Share {
    pub fn new(ctx: &egui::Context, review: Review, level: Option<EditedLevel>, links: Option<Links>) -> Self {
        // A page is its own web player, which takes a while to unpack.
        let lack = if IS_BROWSER { None } else { WebPlayer::find().err() };
        let is_endless = review.package.game.endless().is_some();
        let mut share = Self {
            package: Ok(review.package.clone()),
            whole_game: review.package,
            working_folder: review.working_folder,
            seed: review.seed,
            is_level_alone: !is_endless && level.as_ref().is_some_and(|level| !level.is_in_the_game),
            level,
            check: Check::Skipped,
            lack_of_player: lack.map(|error| format!("It needs the web player: {}.", error.remedy)),
            links,
        };
        share.begin_check(ctx);
        share
    }

    fn begin_check(&mut self, ctx: &egui::Context) {
        self.package = match &self.level {
            Some(level) if self.is_level_alone => self
                .whole_game
                .with_only_level(&level.file_name, &level.sheet, &self.working_folder)
                .map_err(|error| error.to_string()),
            _ => Ok(self.whole_game.clone()),
        };
        self.check = match self.package.clone() {
            Ok(package) => {
                let review =
                    Review { package, working_folder: self.working_folder.clone(), edited: None, seed: self.seed };
                Check::Running(Job::spawn(ctx, move |progress| review.warnings(progress).ok()))
            }
            Err(cause) => Check::Done(vec![cause]),
        };
    }

    fn choose_what(&mut self, ui: &mut Ui) {
        let Some(level) = &self.level else { return };
        let was_level_alone = self.is_level_alone;
        if self.whole_game.game.endless().is_none() {
            ui.horizontal_wrapped(|ui| {
                ui.radio_value(&mut self.is_level_alone, false, "The whole game");
                ui.radio_value(&mut self.is_level_alone, true, format!("Only {}, as it is now", level.file_name));
            });
        }
        if !self.is_level_alone && (level.is_modified || !level.is_in_the_game) {
            let what = if level.is_in_the_game { "the unsaved changes to " } else { "" };
            ui.colored_label(theme::of(ui).warning, format!("The game goes without {what}{}.", level.file_name));
        }
        if self.is_level_alone != was_level_alone {
            self.begin_check(ui.ctx());
        }
    }

    pub(super) fn show(mut self: Box<Self>, ui: &mut Ui) -> Outcome {
        ui.set_width(540.0_f32.min(ui.ctx().content_rect().width() - 50.0));
        ui.heading(format!("Share {}", self.whole_game.game.title));
        ui.add_space(4.0);
        self.choose_what(ui);
        self.show_check(ui);
        ui.separator();
        let mut decision = self.show_forms(ui).map(Decision::ChooseFile);
        ui.separator();
        match &mut self.links {
            Some(links) => decision = links.show(ui).or(decision),
            None => theme::hint(ui, "A level or a run of a built-in game can also be sent as a link."),
        }
        ui.add_space(4.0);
        if ui.button("Close").clicked() {
            return Outcome::Closed;
        }
        match decision {
            Some(decision) => Outcome::Decided(decision),
            None => Outcome::Open(Dialog::Share(self)),
        }
    }

    fn show_forms(&self, ui: &mut Ui) -> Option<Purpose> {
        let is_ready = !matches!(self.check, Check::Running(_));
        let package = self.package.as_ref().ok()?;
        let mut purpose = None;
        let of_a_page =
            self.lack_of_player.as_deref().unwrap_or("One file that plays in any browser, also on a phone.");
        if offer(ui, is_ready && self.lack_of_player.is_none(), "As a Web Page…", of_a_page) {
            purpose = Some(Purpose::SharePage(package.clone()));
        }
        if offer(ui, is_ready, "As a Bundle…", "One small file, to play or to edit in this program.") {
            purpose = Some(Purpose::ShareBundle(package.clone()));
        }
        if !IS_BROWSER
            && offer(ui, is_ready, "As a Program…", "A folder that plays by itself, on a system like this one.")
        {
            purpose = Some(Purpose::ShareProgram(package.clone()));
        }
        purpose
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
                    ui.label("The solver is trying each level…");
                    ui.button("Skip").clicked()
                });
                if row.inner {
                    self.check = Check::Skipped;
                }
            }
            Check::Skipped => _ = ui.label("The levels have not been tried."),
            Check::Done(warnings) if warnings.is_empty() && self.is_level_alone => _ = ui.label("The solver won it."),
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
