//! `host` and `join`. With a key script they play with no window.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::args::{HostArgs, OnlineScript};
use super::{Context, Failure, refuse_to_replace, run, window};
use crate::content::{Game, Words};
use crate::geom::Tick;
use crate::net::{Ending, Invite, Listening, Scripted, Step, Together};
use crate::platform::clock;
use crate::profile::{Course, Opening};
use crate::session::{LevelId, Library};
use crate::sim::Script;
use crate::store::{self, Folders, GameFiles, Package};
use crate::timeline::{Start, Timeline};

/// Between two looks at the socket.
const MOST_TICKS_AT_ONCE: u32 = 16;
const REST_IN_PLAY: Duration = Duration::from_millis(1);
const REST_ALONE: Duration = Duration::from_millis(20);

pub fn host(context: Context, HostArgs { level, port, bind, script }: HostArgs) -> Result<(), Failure> {
    let listening = Listening { address: bind, port };
    let Some(keys) = script.text()? else {
        let (context, level) = window::playable(context, level)?;
        refuse_one_player(&context.package.game)?;
        // A port that is taken is better heard of here than in the window.
        listening.open().map_err(failure)?;
        return window::open_listening(context, Opening::Host { level }, listening);
    };
    let (context, level) = window::game_or_level(context, level)?;
    let (package, start) = match &level {
        Some(level) => refuse_to_replace(level, script.record.as_deref()).and_then(|()| context.start(level))?,
        None => first_level(&context)?,
    };
    refuse_one_player(&start.game)?;
    let keys = own_keys(&keys, &start.game)?;
    let parcel = package.parcel(Path::new(""))?;
    let (socket, invites) = listening.open().map_err(failure)?;
    store::print_aside(&format!("invite: {}", invites[0]));
    let together = Together::host(Box::new(socket), invites[0].secret.clone(), parcel);
    play(Scripted::new(together, Some(Timeline::new(start)), keys), "", &script)
}

pub fn join(context: Context, invite: &Invite, script: &OnlineScript) -> Result<(), Failure> {
    let Some(keys) = script.text()? else { return window::open(context, Opening::Join(invite.to_string())) };
    // Which keys the game has is known only later. Any other mistake need not trouble the host.
    refuse_second_player(Script::parse_recorded(&keys).map_err(Failure::wrong_call)?)?;
    let (socket, host) = invite.dial().map_err(failure)?;
    let together = Together::join(Box::new(socket), host, &invite.secret);
    play(Scripted::new(together, None, Script::default()), &keys, script)
}

impl OnlineScript {
    fn text(&self) -> Result<Option<String>, Failure> {
        let Some(path) = &self.keys_file else { return Ok(self.keys.clone()) };
        run::read_script(path, self.record.as_deref()).map(Some)
    }
}

fn first_level(context: &Context) -> Result<(Package, Start), Failure> {
    let package = context.package.clone().complete()?;
    let files = GameFiles { package, working_folder: PathBuf::new(), seed: Some(context.seed()) };
    let start = files.start(&LevelId { course: Course::Campaign, index: 0, room: None }).map_err(Failure::Failed)?;
    Ok((files.package, start))
}

fn refuse_one_player(game: &Game) -> Result<(), Failure> {
    match game.co_op {
        Some(_) => Ok(()),
        None => Err(Failure::Failed(format!(
            "{} has no second player; add one in the editor, under Game setup > Keys",
            game.title
        ))),
    }
}

fn own_keys(text: &str, game: &Game) -> Result<Script, Failure> {
    refuse_second_player(Script::parse(text, game).map_err(Failure::wrong_call)?)
}

fn refuse_second_player(keys: Script) -> Result<Script, Failure> {
    if keys.runs_from(Tick::START).any(|(.., controls)| controls.has_second_player()) {
        return Err(Failure::WrongCall("online, each player has a key script of their own; leave out `p2.`".into()));
    }
    Ok(keys)
}

/// A guest's keys are read from `guests_keys` once the game has arrived.
fn play(mut side: Scripted, guests_keys: &str, script: &OnlineScript) -> Result<(), Failure> {
    loop {
        match (side.step(MOST_TICKS_AT_ONCE), &side.timeline) {
            (Ok(Step::Arrived), Some(timeline)) => side.keys = own_keys(guests_keys, timeline.game())?,
            (Ok(Step::Finished), Some(timeline)) => {
                return run::finish(timeline, script.json, script.record.as_deref());
            }
            (Ok(Step::Played), _) => {}
            (Ok(_), _) => clock::rest(if side.together.is_connected() { REST_IN_PLAY } else { REST_ALONE }),
            (Err(ending), _) => return Err(failure(ending)),
        }
    }
}

fn failure(ending: Ending) -> Failure {
    let (languages, _) = store::languages(None, &Package::default_game());
    Failure::Failed(Folders::of_user().account_of(&ending, &Words::new(languages[0].clone())))
}
