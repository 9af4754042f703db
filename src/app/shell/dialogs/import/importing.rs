//! Stays up while a map is imported, so that nothing is edited meanwhile, and asks before edits are replaced.

use std::task::Poll;

use egui::Ui;

use crate::app::common::job::JOB_PANICKED;
use crate::app::shell::dialogs::question::{Answer, ask};
use crate::app::shell::dialogs::{Decision, Dialog, Outcome};
use crate::content::count;
use crate::platform::jobs::Job;
use crate::store::FileError;
use crate::store::maps::{Edits, Import, Map, Plan};

const MOST_FILES_NAMED: usize = 6;

pub enum Importing {
    Planning(Job<Result<Box<Plan>, FileError>>),
    Asking(Box<Plan>),
    Writing(Job<Result<Box<Plan>, FileError>>),
    Failed(String),
}

impl Importing {
    /// The map is read afresh, and the game too, which may just have been saved.
    pub fn new(ctx: &egui::Context, import: Import) -> Self {
        Self::Planning(Job::spawn(ctx, move |_| import.plan(&Map::read(&import.map)?).map(Box::new)))
    }

    fn writing(ctx: &egui::Context, plan: Box<Plan>, edits: Edits) -> Self {
        Self::Writing(Job::spawn(ctx, move |_| plan.write(edits).map(|()| plan)))
    }

    pub(in crate::app::shell::dialogs) fn show(self, ui: &mut Ui) -> Outcome {
        let next = match self {
            Self::Planning(ref job) | Self::Writing(ref job) => {
                ask(ui, "Importing", "The game's files are being made.", &[]);
                match job.poll() {
                    Poll::Pending => return Outcome::Open(Dialog::Importing(self)),
                    Poll::Ready(None) => Self::Failed(JOB_PANICKED.into()),
                    Poll::Ready(Some(Err(error))) => Self::Failed(error.to_string()),
                    Poll::Ready(Some(Ok(plan))) => match self {
                        Self::Writing(_) => return Outcome::Decided(Decision::OpenImported(plan)),
                        _ if plan.edited.is_empty() => Self::writing(ui.ctx(), plan, Edits::Keep),
                        _ => Self::Asking(plan),
                    },
                }
            }
            Self::Asking(plan) => {
                let buttons = ["Keep My Edits", "Replace Them", "Cancel"];
                match ask(ui, "Replace your edits?", &question_about(&plan.edited), &buttons) {
                    None => return Outcome::Open(Dialog::Importing(Self::Asking(plan))),
                    Some(Answer::First) => Self::writing(ui.ctx(), plan, Edits::Keep),
                    Some(Answer::Second) => Self::writing(ui.ctx(), plan, Edits::Replace),
                    Some(Answer::Third) => return Outcome::Closed,
                }
            }
            Self::Failed(cause) => {
                return match ask(ui, "Nothing was imported", &cause, &["Close"]) {
                    None => Outcome::Open(Dialog::Importing(Self::Failed(cause))),
                    Some(_) => Outcome::Closed,
                };
            }
        };
        ui.request_repaint();
        Outcome::Open(Dialog::Importing(next))
    }
}

fn question_about(files: &[String]) -> String {
    let mut names = files[..files.len().min(MOST_FILES_NAMED)].join("\n");
    if files.len() > MOST_FILES_NAMED {
        names += &format!("\nand {}", count(files.len() - MOST_FILES_NAMED, "other"));
    }
    format!("Both you and the map have changed:\n{names}\n\nWhat is replaced is kept as a copy beside the new file.")
}
