//! Choosing, opening and saving files, without ever blocking the window.

use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::{Duration, Instant};

use super::dialogs::{Chooser, Dialog};
use super::job::Job;
use super::play::Play;
use super::playing::Beginning;
use super::{App, Command};
use crate::content::sheet::Sheet;
use crate::content::{Words, quoted};
use crate::editor::{Document, Editor};
use crate::geom::Tick;
use crate::progress::Cancelled;
use crate::scene::export_gif;
use crate::sim::{Script, World};
use crate::store::{self, LevelFile, LoadError, Origin, Package, RECORDING_EXTENSION, SaveError};
use crate::timeline::{Recording, Start, Take, Timeline};

/// rfd gives nothing both for a cancel and for having no dialog to show. Nobody cancels this fast.
const TOO_QUICK_FOR_A_CANCEL: Duration = Duration::from_millis(700);

/// A larger level is opened in the background.
const MOST_BYTES_READ_AT_ONCE: u64 = 1 << 20;

/// What a file is being chosen for. What is to be written is taken when the user asks, not when they have chosen.
pub enum Purpose {
    OpenLevel,
    /// With what to do once it is saved.
    SaveLevel(Option<Command>),
    OpenRecording,
    SaveRecording(Box<Recording>),
    ExportGif(Box<Clip>),
}

pub struct Clip {
    start: Start,
    take: Take,
    first: World,
    last: Tick,
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::OpenLevel => "Open a level",
            Self::SaveLevel(_) => "Save the level as",
            Self::OpenRecording => "Open a recording",
            Self::SaveRecording(_) => "Save the recording as",
            Self::ExportGif(_) => "Export a GIF as",
        }
    }

    pub fn extension(&self) -> &'static str {
        match self {
            Self::OpenLevel | Self::SaveLevel(_) => "csv",
            Self::OpenRecording | Self::SaveRecording(_) => RECORDING_EXTENSION,
            Self::ExportGif(_) => "gif",
        }
    }

    pub fn saves(&self) -> bool {
        !matches!(self, Self::OpenLevel | Self::OpenRecording)
    }
}

/// A run made ready in the background.
struct Opened {
    play: Play,
    diverges_at: Option<Tick>,
}

/// What the system's dialog gave, and how long that took.
type Answer = (Option<PathBuf>, Duration);

#[derive(Default)]
pub struct Errands {
    /// The system's dialog, with the chooser that takes over if there turns out to be none.
    asking: Option<(Job<Answer>, Chooser)>,
    system_has_no_dialog: bool,
    opening: Option<Job<Result<Opened, String>>>,
    exporting: Option<Job<Result<PathBuf, String>>>,
    /// A large level, for the editor.
    reading: Option<Job<Result<(LevelFile, Editor), String>>>,
    /// Of the editor's document, whose edits until then may be dropped.
    revision_when_asked: u64,
    /// A saved game.
    pub loading: Option<Job<Result<Play, LoadError>>>,
}

impl Errands {
    pub fn show(&mut self, ui: &mut egui::Ui) {
        self.opening.take_if(|job| job.show(ui, "Opening the run"));
        self.exporting.take_if(|job| job.show(ui, "Exporting the GIF"));
        self.reading.take_if(|job| job.show(ui, "Opening the level"));
        self.loading.take_if(|job| job.show(ui, "Loading the game"));
        if self.asking.is_some() {
            ui.label("Waiting for the file dialog…");
        }
    }
}

/// The result of a job that has ended, which is then let go of.
fn take_result<T: Send + 'static>(slot: &mut Option<Job<Result<T, String>>>) -> Option<Result<T, String>> {
    let Poll::Ready(result) = slot.as_ref()?.poll() else { return None };
    *slot = None;
    Some(result.unwrap_or_else(|| Err("The work ended in a fault; standard error says where.".into())))
}

impl App {
    pub(super) fn choose_file(&mut self, purpose: Purpose, ctx: &egui::Context) {
        if self.errands.asking.is_some() {
            return self.notices.info("A file dialog is open already.");
        }
        let known =
            self.workbench.origin().path().map(Path::to_owned).or_else(|| self.settings.recent_files.first().cloned());
        let folder =
            known.and_then(|file| Some(file.parent()?.to_owned())).filter(|folder| store::list(folder).is_ok());
        let folder = folder.unwrap_or_else(|| std::path::absolute(self.working_folder.join(".")).unwrap_or_default());
        let name = match &purpose {
            Purpose::SaveLevel(_) => self.workbench.origin().file_name().into(),
            Purpose::OpenLevel | Purpose::OpenRecording => PathBuf::new(),
            _ => Path::new(&self.play.timeline().start().name).with_extension(purpose.extension()),
        };
        let name = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let dialog = rfd::FileDialog::new()
            .set_title(purpose.title())
            .set_directory(&folder)
            .set_file_name(&name)
            .add_filter(purpose.extension(), &[purpose.extension().into(), purpose.extension().to_uppercase()])
            .add_filter("All files", &["*"]);
        let saves = purpose.saves();
        let chooser = Chooser::new(purpose, folder, name);
        if self.settings.own_file_chooser || self.errands.system_has_no_dialog {
            self.dialog = Some(Dialog::Chooser(chooser));
        } else {
            let job = Job::spawn(ctx, move |_| {
                let asked = Instant::now();
                (if saves { dialog.save_file() } else { dialog.pick_file() }, asked.elapsed())
            });
            self.errands.asking = Some((job, chooser));
        }
    }

    pub(super) fn choose_recording_file(&mut self, ctx: &egui::Context) {
        self.choose_file(Purpose::SaveRecording(Recording::of(self.play.timeline()).into()), ctx);
    }

    pub(super) fn choose_gif_file(&mut self, ctx: &egui::Context) {
        if self.errands.exporting.is_some() {
            return self.notices.info("A GIF is being exported already.");
        }
        let (timeline, [first, last]) = (self.play.timeline(), self.play.range_or_all());
        let clip = Clip {
            start: timeline.start().clone(),
            take: timeline.take().clone(),
            first: timeline.world_at(first),
            last,
        };
        self.choose_file(Purpose::ExportGif(clip.into()), ctx);
    }

    pub(super) fn finish_errands(&mut self, ctx: &egui::Context) {
        if let Some(Poll::Ready(answer)) = self.errands.asking.as_ref().map(|(job, _)| job.poll())
            && let Some((_, chooser)) = self.errands.asking.take()
        {
            match answer {
                Some((Some(path), _)) => {
                    // The dialog has asked about replacing only the name that was typed.
                    let completed = path.with_extension(chooser.purpose.extension());
                    let complete = chooser.purpose.saves() && path.extension().is_none() && !store::exists(&completed);
                    self.use_file(chooser.purpose, if complete { completed } else { path }, ctx);
                }
                Some((None, waited)) if waited > TOO_QUICK_FOR_A_CANCEL => {}
                _ => (self.errands.system_has_no_dialog, self.dialog) = (true, Some(Dialog::Chooser(chooser))),
            }
        }
        if let Some(Poll::Ready(loaded)) = self.errands.loading.as_ref().map(Job::poll) {
            self.errands.loading = None;
            loaded.into_iter().for_each(|loaded| self.finish_loading(loaded));
        }
        match take_result(&mut self.errands.reading) {
            Some(Ok(_)) if self.workbench.editor.document().revision() != self.errands.revision_when_asked => {
                self.notices.error("The level was not opened, because the one in the editor was edited meanwhile.");
            }
            Some(Ok((file, editor))) => {
                self.settings.remember(file.path());
                self.workbench.take_on(Origin::Untitled, Some(file), editor);
                self.enter_editor();
            }
            Some(Err(cause)) => self.notices.error(cause),
            None => {}
        }
        match take_result(&mut self.errands.opening) {
            Some(Ok(Opened { play, diverges_at })) => {
                let name = &play.timeline().game().name;
                if *name != self.package.game.name {
                    // A recording has its game's numbers, but not its pictures.
                    let home = self.settings.game_folders.iter().filter_map(|folder| Package::open(folder).ok());
                    match Package::built_in().chain(home).find(|package| package.game.name == *name) {
                        Some(package) if !self.workbench.is_modified() && !self.tuning.is_modified(&self.package) => {
                            self.switch_game(package.source(), Beginning::Campaign, ctx);
                        }
                        _ => {
                            return self.notices.error(format!(
                                "This is a recording of the game {}. Choose that game first (F4).",
                                quoted(name)
                            ));
                        }
                    }
                }
                self.show_play(play);
                if let Some(tick) = diverges_at {
                    self.play.go_to(tick);
                    self.notices
                        .error(format!("The replay diverges from the recording at tick {tick}, which is shown."));
                }
            }
            Some(Err(cause)) => self.notices.error(cause),
            None => {}
        }
        match take_result(&mut self.errands.exporting) {
            Some(Ok(path)) => self.notices.info(format!("Exported {}", path.display())),
            Some(Err(cause)) => self.notices.error(cause),
            None => {}
        }
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf, ctx: &egui::Context) {
        match purpose {
            Purpose::OpenLevel => self.commands.push(Command::Open(Origin::File(path))),
            Purpose::OpenRecording => self.commands.push(Command::Watch(path)),
            Purpose::SaveLevel(then) => {
                let saved = self.workbench.save_as(&path);
                self.after_saving(saved.map_err(SaveError::File), then, ctx);
            }
            Purpose::SaveRecording(recording) => match store::write(&path, &recording.to_bytes()) {
                Ok(()) => self.notices.info(format!("Saved the recording as {}", path.display())),
                Err(error) => self.notices.error(format!("The recording was not saved. {error}")),
            },
            Purpose::ExportGif(clip) => {
                // A picture has only our own font, so its text is in the fallback language.
                let words = Words::new(self.user.languages()[0].clone());
                let (art, words) = (self.art.clone(), self.user.keymap().prompting(words, self.play.first_seat()));
                self.errands.exporting = Some(Job::spawn(ctx, move |progress| {
                    let Clip { start, take, first, last } = *clip;
                    let advance = |world: &mut World, events: &mut _| take.advance(world, &start.game, events);
                    let gif = export_gif((&start.game, &start.level, &art, &words), first, last, advance, progress);
                    store::write(&path, &gif.map_err(|error| error.to_string())?).map_err(|error| error.to_string())?;
                    Ok(path)
                }));
            }
        }
    }

    pub(super) fn save(&mut self, then: Option<Command>, ctx: &egui::Context) {
        match self.workbench.save() {
            Some(saved) => self.after_saving(saved, then, ctx),
            None => self.choose_file(Purpose::SaveLevel(then), ctx),
        }
    }

    fn after_saving(&mut self, saved: Result<(), SaveError>, then: Option<Command>, ctx: &egui::Context) {
        match saved {
            Ok(()) => {
                self.workbench.origin().path().into_iter().for_each(|path| self.settings.remember(path));
                self.panel_states.forget_thumbnails();
                self.notices.clear();
                self.notices.info(format!("Saved {}", self.workbench.origin()));
                then.into_iter().for_each(|command| self.apply(command, ctx));
            }
            Err(SaveError::ChangedOutside) => self.dialog = Some(Dialog::Conflict(then)),
            Err(SaveError::File(error)) => {
                self.notices.error(format!("The level was not saved, and the file is as it was. {error}"))
            }
        }
    }

    pub(super) fn open_level(&mut self, origin: &Origin) {
        (self.errands.reading, self.errands.revision_when_asked) = (None, self.workbench.editor.document().revision());
        if let Some(path) = origin.path().filter(|path| store::size(path) > MOST_BYTES_READ_AT_ONCE).map(Path::to_owned)
        {
            let (game, seed) = (self.package.game.clone(), self.workbench.editor.snapshot().seed);
            self.errands.reading = Some(Job::spawn(&self.ctx, move |progress| {
                progress.begin(2);
                let (file, sheet) = LevelFile::open(&path, &game).map_err(|error| error.to_string())?;
                progress.advance().map_err(|cancelled| cancelled.to_string())?;
                Ok((file, Editor::new(Document::new(sheet, game), seed)))
            }));
            return;
        }
        match self.load_level(origin) {
            Ok(()) => self.enter_editor(),
            Err(error) => self.notices.error(error),
        }
    }

    fn load_level(&mut self, origin: &Origin) -> Result<(), store::FileError> {
        let (file, sheet) = match origin {
            Origin::File(path) => LevelFile::open(path, &self.package.game).map(|(file, sheet)| (Some(file), sheet))?,
            _ => (None, self.package.read_level(origin)?),
        };
        file.iter().for_each(|file| self.settings.remember(file.path()));
        self.workbench.replace(origin.clone(), file, sheet);
        Ok(())
    }

    /// Makes sure that the editor has the level of a run, with each entity on the same line.
    pub(super) fn bring_level_of_run(&mut self, start: &Start) -> Result<(), String> {
        let has_it = |app: &Self| {
            let cast = |level: &crate::content::Level| {
                level.entities.iter().map(|entity| (entity.line, entity.kind)).collect::<Vec<_>>()
            };
            app.workbench.origin().file_name() == start.name
                && cast(&app.workbench.editor.snapshot().level) == cast(&start.level)
        };
        if has_it(self) {
            return Ok(());
        }
        if self.workbench.is_modified() {
            return Err("The editor has unsaved edits to another level. Save those first.".into());
        }
        match self.play.origin().cloned() {
            Some(origin) => self.load_level(&origin).map_err(|error| error.to_string())?,
            None => {
                let sheet = Sheet::from_text(&start.text, &self.package.game).map_err(|problem| problem.to_string())?;
                self.workbench.replace(Origin::Embedded(start.name.clone()), None, sheet);
            }
        }
        if has_it(self) { Ok(()) } else { Err(format!("{} has changed since this run began.", start.name)) }
    }

    pub(super) fn open_recording(&mut self, path: PathBuf, ctx: &egui::Context) {
        self.watch_recording(move || store::read_recording(&path).map_err(|error| error.to_string()), ctx);
    }

    pub(super) fn reopen_previous_run(&mut self, ctx: &egui::Context) {
        if let Some(recording) = self.play.previous_run().cloned() {
            self.watch_recording(move || Ok(recording), ctx);
        }
    }

    fn watch_recording(
        &mut self,
        fetch: impl FnOnce() -> Result<Recording, String> + Send + 'static,
        ctx: &egui::Context,
    ) {
        self.errands.opening = Some(Job::spawn(ctx, move |progress| {
            let (timeline, diverges_at) = fetch()?.open(progress).map_err(|error: Cancelled| error.to_string())?;
            Ok(Opened { play: Play::of_recording(timeline), diverges_at })
        }));
    }

    /// Opens a bot's run of the edited level on the timeline.
    pub(super) fn watch_keys(&mut self, start: Start, keys: Script, ctx: &egui::Context) {
        self.errands.opening = Some(Job::spawn(ctx, move |progress| {
            let timeline = Timeline::of_take(start, &keys.into(), progress).map_err(|error| error.to_string())?;
            Ok(Opened { play: Play::of_bot(timeline), diverges_at: None })
        }));
    }

    pub(super) fn take_dropped_files(&mut self, ctx: &egui::Context) {
        let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) else {
            return;
        };
        let is_recording = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(RECORDING_EXTENSION));
        self.commands.push(if store::exists(&path.join("game.toml")) {
            Command::SwitchGame(path, Beginning::Campaign)
        } else if is_recording {
            Command::Watch(path)
        } else {
            Command::Open(Origin::File(path))
        });
    }
}
