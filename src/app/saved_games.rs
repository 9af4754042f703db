//! Starting, saving and resuming games, for the profile that is playing.

use super::App;
use super::notices::ERROR_SECONDS_SHOWN;
use super::timer::Timer;
use crate::platform::clock;
use crate::platform::jobs::Job;
use crate::profile::{Adjustment, Course, Save, SaveHeader, Slot, Unusable};
use crate::progress::Progress;
use crate::scene::{Art, Moment, Scene, png, rasterise};
use crate::session::{Playlist, Session};
use crate::store::{FileError, LoadError, SaveFile};
use crate::timeline::Recording;

const THUMBNAIL_WIDTH: u32 = 400;

#[derive(Clone, Debug, PartialEq)]
pub enum Beginning {
    /// From its start, or from the save point.
    Campaign,
    /// From its start, forgetting the save point.
    NewGame,
    /// One of the further levels.
    More(usize),
    Save(SaveFile),
}

/// The games that this profile had left when this window last looked. Only these are ever replaced.
#[derive(Default)]
pub struct Continues {
    saves: Vec<SaveFile>,
    /// Runs while the player can read that something could not be written, and so may leave without it.
    warning: Timer,
}

impl Continues {
    pub fn newest(&self, course: Option<&Course>) -> Option<&SaveFile> {
        newest_continue(&self.saves, course)
    }
}

/// A single level that was named on the command line is kept apart from the game's own.
pub fn newest_continue<'a>(saves: &'a [SaveFile], course: Option<&Course>) -> Option<&'a SaveFile> {
    saves.iter().filter(|save| save.header.slot == Slot::Continue).find(|save| {
        match (&save.header.place.course, course) {
            (own @ Course::Single(_), _) => Some(own) == course,
            (_, asked) => !matches!(asked, Some(Course::Single(_))),
        }
    })
}

impl App {
    pub(super) fn campaign(&self) -> Session {
        self.play_of(Course::Campaign, 0)
    }

    pub(super) fn play_of(&self, course: Course, level: usize) -> Session {
        self.with_standing(Session::of_levels(self.playlist(course), level)).at_save_point()
    }

    fn with_standing(&self, play: Session) -> Session {
        play.with_standing(&self.user.profile().standing(&self.game.package.id()))
    }

    fn playlist(&self, course: Course) -> Playlist {
        Playlist::new(Box::new(self.game_files()), course)
    }

    pub(super) fn begin(&mut self, beginning: Beginning, ctx: &egui::Context) {
        let course = match &beginning {
            Beginning::Campaign | Beginning::NewGame => Course::Campaign,
            Beginning::More(_) => Course::More,
            Beginning::Save(file) => file.header.place.course.clone(),
        };
        if self.main_play().course() != Some(&course) && !self.keep_progress() {
            return;
        }
        match beginning {
            Beginning::Campaign => self.show_play(self.campaign()),
            Beginning::NewGame => {
                self.show_play(self.with_standing(Session::of_levels(self.playlist(course), 0)).afresh())
            }
            Beginning::More(level) => self.show_play(self.play_of(course, level)),
            Beginning::Save(file) => {
                let playlist = self.playlist(course);
                self.files.loading = Some(Job::spawn(ctx, move |progress| resume(&file, playlist, progress)));
            }
        }
    }

    pub(super) fn finish_loading(&mut self, loaded: Result<Session, LoadError>) {
        match loaded {
            Ok(play) => self.show_play(self.with_standing(play)),
            Err(LoadError::Unusable(set_aside)) => self.user.tell_of([set_aside]),
            Err(LoadError::File(error)) => {
                self.notices.error(self.user.words().text_with("saves-not-loaded", &[("cause", &error.to_string())]))
            }
        }
        self.look_for_continues();
    }

    pub(super) fn save_game(&mut self, slot: Slot, replaced: Option<SaveFile>) {
        let Some(save) = save_of(&self.play, slot, self.game.art()) else { return };
        match self.user.saves(&self.game.package).write(&save, &replaced) {
            Ok(_) => self.notices.info(self.user.words().text("saves-saved")),
            Err(error) => self.notices.error(self.not_saved(&error)),
        }
    }

    /// Saves the profile and the game that is being left. Says whether the player may go: a failure holds them back
    /// once, so that they see it.
    pub(super) fn keep_progress(&mut self) -> bool {
        self.keep_achievements();
        let (profile, game) = (self.user.catch_up(), self.keep_continue());
        let words = self.user.words();
        let failure = match (game, profile) {
            (Ok(()), Ok(())) => return true,
            (Err(error), _) => self.not_saved(&error),
            (_, Err(error)) => words.text_with("notice-not-kept", &[("cause", &error.to_string())]),
        };
        if self.continues.warning.is_running(&self.ctx) {
            return true;
        }
        self.notices.error(format!("{failure}\n{}", words.text("saves-quit-anyway")));
        self.continues.warning.start(&self.ctx, ERROR_SECONDS_SHOWN);
        false
    }

    /// Saves the game that is being left, if anything has been played.
    fn keep_continue(&mut self) -> Result<(), FileError> {
        let play = self.waiting_play.as_mut().unwrap_or(&mut self.play);
        let has_ended = play.timeline().world().is_over();
        play.move_on();
        let replaced =
            self.continues.saves.iter().find(|known| Some(&known.header.place.course) == play.course()).cloned();
        let Some(save) = play.is_begun().then(|| save_of(play, Slot::Continue, self.game.art())).flatten() else {
            // A run that has ended leaves nothing to continue, and an older save would undo its save point.
            if let Some(stale) = replaced.filter(|_| has_ended) {
                stale.delete();
                self.look_for_continues();
            }
            return Ok(());
        };
        let file = self.user.saves(&self.game.package).write(&save, &replaced)?;
        self.continues.saves.retain(|known| Some(known) != replaced.as_ref());
        self.continues.saves.insert(0, file);
        Ok(())
    }

    pub(super) fn tell_of_adjustments(&mut self) {
        let words = self.user.words();
        for adjustment in std::mem::take(&mut self.play.news.adjustments) {
            self.notices.error(match adjustment {
                Adjustment::ItemDropped(name) => words.text_with("saves-item-dropped", &[("item", &name)]),
                Adjustment::PlaceMissing(name) => words.text_with("saves-place-missing", &[("place", &name)]),
                Adjustment::SavePointMoved => words.text("saves-point-moved"),
                Adjustment::SavePointLost => words.text("saves-point-lost"),
            });
        }
    }

    pub(super) fn look_for_continues(&mut self) {
        self.continues.saves = self.user.list_saves(&self.game.package);
        self.continues.saves.retain(|save| save.header.slot == Slot::Continue);
    }

    fn not_saved(&self, error: &FileError) -> String {
        self.user.words().text_with("saves-not-saved", &[("cause", &error.to_string())])
    }
}

pub(super) fn save_of(play: &Session, slot: Slot, art: &Art) -> Option<Save> {
    let (place, timeline) = (play.place()?, play.timeline());
    let moment = Moment::still(timeline.game(), &timeline.start().level, timeline.world());
    let thumbnail = png(&rasterise(&Scene::of_world(moment, moment.camera(), art), art, THUMBNAIL_WIDTH));
    let now = clock::unix_time().as_millis() as i64;
    Some(Save { header: SaveHeader::new(slot, now, place, &thumbnail), recording: Recording::of(timeline) })
}

/// Plays a save's run again. One that does not come out as it was saved is damaged.
pub(super) fn resume(file: &SaveFile, playlist: Playlist, progress: &Progress) -> Result<Session, LoadError> {
    let Save { header, mut recording } = file.load()?;
    // Sharing the game's numbers tells the run that it has not been tuned.
    if recording.start.game == *playlist.game() {
        recording.start.game = playlist.game().clone();
    }
    match recording.open(progress).map_err(|cancelled| FileError::new(&file.path, cancelled.to_string(), ""))? {
        (timeline, None) => Ok(Session::of_save(playlist, &header.place, timeline)),
        (_, Some(tick)) => {
            Err(file.set_aside(Unusable::Damaged(format!("its run goes another way at tick {tick}"))).into())
        }
    }
}
