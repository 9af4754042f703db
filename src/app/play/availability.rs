//! Which of the commands that work on a run can be used on it now.

use super::advice::nearest_death;
use crate::app::common::Command;
use crate::geom::Tick;
use crate::session::Session;

impl Command {
    /// `None` for a command that does not depend on the run.
    pub fn suits_run(&self, session: &Session) -> Option<bool> {
        let now = session.timeline().now();
        let end = session.timeline().end();
        let is_armed = session.debugger.breakpoints().any_armed();
        let is_allowed = match self {
            Self::PreviousRun => return Some(session.debugger.previous_run().is_some()),
            Self::Pause | Self::Step | Self::Bookmark | Self::SaveRecording => true,
            Self::StepBack | Self::ReplayBackwards | Self::ToFirstTick => now > Tick::START,
            Self::Replay | Self::Loop => end > Tick::START,
            Self::ExportGif => matches!(session.range_or_all(), [first, last] if first < last),
            Self::ToLastTick => now < end,
            Self::NextBreak => is_armed && now < end,
            Self::PreviousBreak => is_armed && now > Tick::START,
            Self::EditKeys | Self::CompareWithRecording | Self::CompareWithFuture(_) => true,
            Self::InsertTicks | Self::DeleteTicks => {
                session.playback.range.is_some() || now < session.timeline().whole_take().keys.end()
            }
            Self::WinFromHere => !session.timeline().world().is_over(),
            Self::LastChance => nearest_death(session.timeline()).is_some(),
            Self::TakeGhostsKeys => session.can_take_ghosts_keys(),
            Self::StopComparing => session.ghost().is_some(),
            _ => return None,
        };
        Some(is_allowed && session.fault().is_none())
    }
}
