//! Talking. Each press shows the next line; the last line, or walking away, ends it.

use crate::content::{Action, Game};
use crate::geom::Length;
use crate::sim::refusal::Why;
use crate::sim::state::Talk;
use crate::sim::{Actor, Controls, Event, Who, World};

const REACH: Length = Length::pixels(40);

impl World {
    /// Someone who is near enough to `player` to be talked to.
    pub fn talker_near(&self, player: &Actor, game: &Game) -> Option<Who> {
        let near = self.fixtures_in(player.body(game).expanded(game.in_proportion(REACH)), game);
        near.into_iter().map(|(who, _)| who).find(|who| !game[who.kind].talk.is_empty())
    }

    /// From the talker's own lines, or else their kind's. `None` past the last.
    pub fn line_of<'a>(&self, talk: Talk, game: &'a Game) -> Option<&'a str> {
        match self.terrain.plan.links.lines_of(talk.speaker.id) {
            Some(own) => own.each().nth(talk.line as usize),
            None => game[talk.speaker.kind].talk.get(talk.line as usize).map(String::as_str),
        }
    }
}

pub(super) fn listen(world: &mut World, player: &Actor, controls: Controls, game: &Game, events: &mut Vec<Event>) {
    let is_down = controls.held().contains(game.talk_action());
    let is_press = controls.pressed().contains(Action::Talk) || (is_down && !world.state.was_talk_key_down);
    world.state.was_talk_key_down = is_down;
    let was_talking = world.state.talk.is_some();
    if !is_press && !was_talking {
        return;
    }
    world.state.talk = next_talk(world, player, is_press, game);
    if is_press && let Some(talk) = world.state.talk {
        events.push(Event::Spoke(talk.speaker));
    }
    // In a level with nobody to talk to, `up` is only an arrow.
    let is_meant_for_talk =
        || game.has_key_for(Action::Talk) || world.kinds().iter().any(|&kind| !game[kind].talk.is_empty());
    if !was_talking && world.state.talk.is_none() && is_meant_for_talk() {
        events.push(Event::refused(player.who(), game.talk_action(), world.tick, Why::NobodyNear));
    }
}

fn next_talk(world: &World, player: &Actor, is_press: bool, game: &Game) -> Option<Talk> {
    let speaker = world.talker_near(player, game)?;
    let line = match world.state.talk {
        Some(talk) if talk.speaker == speaker => talk.line + u32::from(is_press),
        _ if is_press => 0,
        _ => return None,
    };
    let talk = Talk { speaker, line };
    world.line_of(talk, game).is_some().then_some(talk)
}
