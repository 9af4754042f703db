//! What an online player sees: the guessed world, the ping, and whatever holds the game up.

use std::time::Duration;

use crate::content::Words;
use crate::net::Role;
use crate::scene::{Moment, Scene};
use crate::session::Session;

/// A shorter wait is not worth a sign.
const STALL: Duration = Duration::from_millis(400);
/// Pings come five times a second, so on a still screen this much silence is a stall too.
const SILENCE: Duration = Duration::from_millis(1500);

impl Session {
    pub fn ping(&self) -> Option<Duration> {
        self.online.as_ref()?.together.ping()
    }

    /// Whether a guest has been let in, and is still getting the game.
    pub fn is_guest_arriving(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.together.is_connected()) && !self.is_together()
    }

    /// The newest world with its guesses, which is ahead of the timeline.
    pub(in crate::session) fn guessed_moment(&self) -> Option<Moment<'_>> {
        let online = self.online.as_ref().filter(|online| !online.has_new_run && !online.together.has_ended())?;
        let guess = online.together.guess()?;
        let blend = if online.held_up_since.is_some() { 1.0 } else { self.playback.clock.fraction() };
        let still = Moment::still(self.timeline.game(), &self.timeline.start().level, &guess.world);
        let moment = Moment {
            previous: &guess.previous,
            blend,
            corrections: Some(&online.corrections),
            certain_score: Some(self.timeline.world().state().carried.score),
            ..still
        };
        Some(moment.remembering(&guess.journal))
    }

    /// The id of the message that says who the game is waiting for.
    pub(super) fn hold_up(&self) -> Option<&'static str> {
        if !self.is_together() {
            return None;
        }
        let online = self.online.as_ref()?;
        let together = &online.together;
        let is_stalled = online.held_up_since.is_some_and(|since| together.now() >= since + STALL);
        let is_waiting = is_stalled || together.silence() >= SILENCE;
        match together.role().other() {
            Role::Host if is_waiting => Some("online-waiting-for-host"),
            Role::Guest if is_waiting => Some("online-waiting-for-guest"),
            Role::Host => together.other_has_paused().then_some("online-host-paused"),
            Role::Guest => together.other_has_paused().then_some("online-guest-paused"),
        }
    }

    pub(in crate::session) fn add_online_signs(&self, screen: &mut Scene, words: &Words) {
        if let Some(id) = self.hold_up() {
            screen.add_hold_up(&words.text(id));
        }
        match self.ping() {
            Some(ping) if self.is_together() => {
                screen.add_corner_note(words.text_with("online-ping", &[("ms", &ping.as_millis().to_string())]))
            }
            _ if self.role() == Some(Role::Host) => screen.add_corner_note(words.text("online-hosting")),
            _ => {}
        }
    }
}
