//! Saving and resuming games.

use crate::app::common::open_game::OpenGame;
use crate::app::common::timer::Timer;
use crate::app::common::user::User;
use crate::platform::clock;
use crate::profile::{Course, Save, SaveHeader, Slot, Unusable};
use crate::progress::Progress;
use crate::scene::{Art, Moment, Scene, png, rasterise};
use crate::session::{Playlist, Session};
use crate::store::{FileError, LoadError, Package, SaveFile};
use crate::timeline::Recording;

const THUMBNAIL_WIDTH: u32 = 400;

/// The games that this profile had left when this window last looked. Only these are ever replaced.
#[derive(Default)]
pub struct Continues {
    saves: Vec<SaveFile>,
    /// Runs while the player can read that something could not be written, and so may leave without it.
    pub warning: Timer,
}

impl Continues {
    pub fn newest(&self, course: Option<&Course>) -> Option<&SaveFile> {
        newest_continue(&self.saves, course)
    }

    pub fn look(&mut self, user: &mut User, package: &Package) {
        self.saves = user.list_saves(package);
        self.saves.retain(|save| save.header.slot == Slot::Continue);
    }

    /// Saves the game that is being left, if anything has been played.
    pub fn keep(&mut self, play: &mut Session, user: &mut User, game: &OpenGame) -> Result<(), FileError> {
        let has_ended = play.timeline().world().is_over();
        play.move_on();
        let replaced = self.saves.iter().find(|known| Some(&known.header.place.course) == play.course()).cloned();
        if play.is_begun()
            && let Some(save) = save_of(play, Slot::Continue, game.art())
        {
            let file = user.saves(&game.package).write(&save, &replaced)?;
            self.saves.retain(|known| Some(known) != replaced.as_ref());
            self.saves.insert(0, file);
        } else if has_ended && let Some(stale) = replaced {
            // A run that has ended leaves nothing to continue, and an older save would undo its save point.
            stale.delete();
            self.look(user, &game.package);
        }
        Ok(())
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

pub fn save_of(play: &Session, slot: Slot, art: &Art) -> Option<Save> {
    let place = play.place()?;
    let timeline = &*play.timeline_to_save();
    let moment = Moment::still(timeline.game(), &timeline.start().level, timeline.world());
    let thumbnail = png(&rasterise(&Scene::of_world(moment, moment.camera(), art), art, THUMBNAIL_WIDTH));
    let now = clock::unix_time().as_millis() as i64;
    Some(Save { header: SaveHeader::new(slot, now, place, &thumbnail), recording: Recording::of(timeline) })
}

/// Plays a save's run again. One that does not come out as it was saved is damaged.
pub fn resume(file: &SaveFile, playlist: Playlist, progress: &Progress) -> Result<Session, LoadError> {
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
