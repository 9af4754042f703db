//! A session that is shared with another machine. The host's leads the campaign, and the guest's follows.

mod following;
mod showing;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use super::{Session, Stage, Transport};
use crate::net::{About, Ending, Happening, Role, Together, Wish};
use crate::profile::{Control, Course, Percent};
use crate::scene::Corrections;
use crate::sim::Controls;

/// A player's own keys act this many ticks late, which hides as much of the other's lateness.
const KEY_DELAY: usize = 2;

pub(super) struct Online {
    together: Together,
    /// The host's run is not the one that the guest has.
    has_new_run: bool,
    delayed_keys: VecDeque<Controls>,
    corrections: Corrections,
    /// Since when a tick has been due that could not be played.
    held_up_since: Option<Duration>,
}

impl Online {
    fn new(together: Together) -> Self {
        Self {
            together,
            has_new_run: false,
            delayed_keys: VecDeque::new(),
            corrections: Corrections::default(),
            held_up_since: None,
        }
    }

    pub(super) fn begin_run(&mut self) {
        self.has_new_run = self.together.role() == Role::Host;
        self.delayed_keys.clear();
        self.corrections = Corrections::default();
    }

    /// Takes in this tick's keys, and gives those that act now.
    fn delay(&mut self, keys: Controls) -> Controls {
        self.delayed_keys.push_back(keys);
        if self.delayed_keys.len() <= KEY_DELAY {
            return Controls::default();
        }
        self.delayed_keys.pop_front().unwrap_or_default()
    }
}

#[derive(Debug)]
pub enum OnlineNews {
    GuestJoined,
    /// A host may still be hosting. A guest's session is of no more use.
    Ended(Ending),
}

impl Session {
    /// `None` unless it is online.
    pub fn role(&self) -> Option<Role> {
        Some(self.online.as_ref()?.together.role())
    }

    pub fn is_guest(&self) -> bool {
        self.role() == Some(Role::Guest)
    }

    /// Whether two are playing online. A host plays alone until then.
    pub fn is_together(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.together.has_company())
    }

    /// If its game has a second player.
    pub fn can_host(&self) -> bool {
        self.online.is_none() && self.playlist().is_some() && self.fault().is_none()
    }

    /// Whether the run is from before the game had its second player, and cannot take one on.
    pub fn is_from_before_co_op(&self) -> bool {
        self.tuned_to.co_op.is_none()
    }

    pub fn host(&mut self, together: Together) {
        self.drop_second_player();
        self.set_transport(Transport::Live);
        self.playback.speed = 1.0;
        self.online = Some(Online::new(together));
    }

    /// For a host who begins another course, or loads a save: the guest comes along.
    pub fn take_company_of(&mut self, earlier: &mut Self) {
        let Some(mut online) = earlier.online.take() else { return };
        online.begin_run();
        self.playback.waits_for_a_key &= !online.together.has_company();
        self.online = Some(online);
        self.drop_second_player();
    }

    pub fn stop_hosting(&mut self) {
        if self.online.take().is_some_and(|online| online.together.has_company()) {
            self.play_on_alone();
        }
    }

    fn play_on_alone(&mut self) {
        self.drop_second_player();
        self.playback.waits_for_a_key = self.screen().is_none();
    }

    /// Does all of an online session's work for a frame. Between two players, that includes the ticks.
    pub fn keep_in_touch(&mut self, has_paused: bool) {
        let Some(online) = &mut self.online else { return };
        for happening in online.together.listen(Some(&self.timeline)) {
            // A host in the menu may be saving the run, which must not be replaced behind it.
            if !(has_paused && matches!(happening, Happening::Wished(_))) {
                self.take_in(happening);
            }
        }
        if self.is_together() {
            self.lead();
            self.play_together(has_paused);
        }
        if let Some(online) = &mut self.online {
            online.together.speak();
        }
    }

    fn take_in(&mut self, happening: Happening) {
        match happening {
            Happening::GuestSeated => self.welcome_guest(),
            Happening::Wished(Wish::Start) => _ = self.screen_key(Control::Start),
            Happening::Wished(Wish::Restart) => self.restart_level(),
            Happening::Run(timeline, about) => self.follow(*timeline, &about),
            Happening::Go => self.leave_start_screen(),
            Happening::Ended(ending) => {
                if !self.is_guest() {
                    self.play_on_alone();
                    // Whoever came next would meet the same fault.
                    if matches!(ending, Ending::Desync(_)) {
                        self.online = None;
                    }
                }
                self.news.online.push(OnlineNews::Ended(ending));
            }
            Happening::Offered(_) | Happening::GameArrived(_) | Happening::Settled => {}
        }
    }

    fn welcome_guest(&mut self) {
        self.playback.waits_for_a_key = false;
        self.seats.keys_shown_from = Some(self.timeline.now());
        self.news.online.push(OnlineNews::GuestJoined);
        if let Some(online) = &mut self.online {
            online.begin_run();
        }
    }

    /// The host's part: it sends each run, and says when that begins.
    fn lead(&mut self) {
        if self.is_guest() {
            return;
        }
        // It is a save that has just been loaded, so nothing is lost.
        if self.fault().is_none() && self.is_from_before_co_op() {
            self.reload_level();
        }
        if self.online.as_mut().is_some_and(|online| std::mem::take(&mut online.has_new_run)) {
            self.share_run();
        }
        if self.stage == Stage::Running
            && let Some(online) = &mut self.online
        {
            online.together.go();
        }
    }

    fn share_run(&mut self) {
        self.catch_up_with_tuning();
        self.timeline.fork();
        let about = if self.fault().is_some() { None } else { self.about() };
        let Some(online) = &mut self.online else { return };
        match about {
            Some(about) => online.together.share(&self.timeline, about),
            None => online.together.have_no_run(),
        }
    }

    fn about(&self) -> Option<About> {
        let level = self.level()?;
        let course = match &level.course {
            Course::Single(_) => Course::Single(self.timeline.start().name.clone().into()),
            course => course.clone(),
        };
        Some(About {
            course,
            level: level.index as u32,
            room: level.room.clone(),
            is_at_start_screen: self.stage == Stage::StartScreen,
            was_helped: self.scoring.was_helped || self.scoring.has_unsaved_tuning,
            last_tick: None,
        })
    }

    fn play_together(&mut self, has_paused: bool) {
        let Some(online) = &mut self.online else { return };
        let together = &mut online.together;
        together.set_paused(has_paused);
        self.playback.game_speed = Percent::WHOLE;
        if has_paused || together.other_has_paused() || self.stage != Stage::Running {
            online.held_up_since = None;
            return self.hold();
        }
        for _ in 0..self.playback.clock.due(together.now().as_secs_f64(), together.pace()) {
            self.tick_together();
        }
    }

    fn tick_together(&mut self) {
        let Some(online) = self.online.as_mut().filter(|online| !online.has_new_run) else { return };
        if online.together.is_settled() {
            online.held_up_since = None;
            if self.goes_on_by_itself() {
                self.tick_after_end();
            }
            return;
        }
        if online.together.next_tick().is_none() {
            online.held_up_since.get_or_insert(online.together.now());
            return;
        }
        online.held_up_since = None;
        let own = online.delay(self.seats.take_own_controls());
        let counted = online.together.advance(own);
        online.corrections.fade_for_a_tick();
        if let Some(guess) = online.together.guess()
            && let Some(mistaken) = &guess.mistaken
        {
            online.corrections.add(mistaken, &guess.previous);
        }
        for controls in counted {
            self.count(controls);
        }
    }

    fn count(&mut self, controls: Controls) {
        if self.online.as_ref().is_none_or(|online| online.together.has_ended()) {
            return;
        }
        self.play_tick(controls);
        if let Some(online) = &mut self.online {
            online.together.note_counted(&self.timeline);
        }
    }

    /// Whether the run has ended here, and the other side has yet to get there.
    pub(super) fn awaits_agreement(&self) -> bool {
        let is_open = |online: &Online| !online.has_new_run && !online.together.is_settled();
        self.is_together() && self.timeline.world().is_over() && self.online.as_ref().is_some_and(is_open)
    }
}
