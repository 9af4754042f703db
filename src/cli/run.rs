//! `run` and `replay`: a level played with no window.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use serde::{Serialize, Serializer};

use super::args::RunArgs;
use super::{Context, Failure, refuse_to_replace};
use crate::geom::{Direction, Length, Tick};
use crate::sim::{Entity, Outcome, Script, Stance, Timescale, World};
use crate::store::{self, Folders};
use crate::timeline::{MOST_LOG_LINES, Recording, Start, Timeline};

const MOST_SCRIPT_BYTES: u64 = 64 << 20;

pub fn run(context: &Context, args: &RunArgs) -> Result<(), Failure> {
    refuse_to_replace(&args.level, args.record.as_deref())?;
    let script = match &args.keys_file {
        Some(path) => read_script(path, args.record.as_deref())?,
        None => args.keys.clone().unwrap_or_default(),
    };
    let (_, start) = context.start(&args.level)?;
    let keys = Script::parse(&script, &start.game).map_err(Failure::wrong_call)?;
    let mut timeline = Timeline::new(start);
    // Nothing here seeks, so keyframes would only take memory.
    timeline.set_budget(0);
    let played = catch_unwind(AssertUnwindSafe(|| timeline.play_script(&keys)));
    if let Err(panic) = played {
        store::print_aside(&Folders::of_user().keep_crashed_run(&timeline));
        resume_unwind(panic);
    }
    finish(&timeline, args.json, args.record.as_deref())
}

pub fn read_script(path: &Path, record: Option<&Path>) -> Result<String, Failure> {
    refuse_to_replace(path, record)?;
    Ok(store::read_text(path, MOST_SCRIPT_BYTES)?)
}

/// Prints a run that has been played, and saves it if there is a place for that.
pub fn finish(timeline: &Timeline, json: bool, record: Option<&Path>) -> Result<(), Failure> {
    if timeline.is_log_full() {
        return Err(log_is_full(timeline.now()));
    }
    let log = timeline.log_lines().collect();
    print_result(timeline.start(), timeline.world(), log, json, None)?;
    Ok(record.map_or(Ok(()), |path| store::write_recording(path, &Recording::of(timeline)))?)
}

pub fn replay(path: &Path, json: bool) -> Result<(), Failure> {
    let recording = store::read_recording(path)?;
    let mut log = Vec::new();
    let (world, diverges_at) = recording.verify(|event| log.extend(event.log_line(&recording.start.game)));
    if log.len() >= MOST_LOG_LINES && diverges_at.is_some() {
        return Err(log_is_full(world.tick()));
    }
    print_result(&recording.start, &world, log, json, diverges_at)?;
    if let Some(tick) = diverges_at {
        return Err(Failure::Failed(format!(
            "{}: the replay diverges from the recording at tick {tick}; look at that tick with `replay --watch`",
            path.display()
        )));
    }
    store::print_aside(&format!(
        "{}: verified {} ticks; outcome: {}",
        path.display(),
        world.tick(),
        world.outcome().name()
    ));
    Ok(())
}

fn log_is_full(tick: Tick) -> Failure {
    Failure::Failed(format!("by tick {tick} the log has {MOST_LOG_LINES} lines, which is the limit; use a shorter run"))
}

fn print_result(
    start: &Start,
    world: &World,
    log: Vec<String>,
    json: bool,
    diverges_at: Option<Tick>,
) -> Result<(), Failure> {
    if !json {
        return Ok(store::print_lines(log)?);
    }
    let entities = world.entities().into_iter().map(|entity| EntityState::of(entity, world, start)).collect();
    let tick = world.tick();
    let outcome = world.outcome();
    let timescale = world.timescale();
    Ok(store::print_json(&State {
        tick,
        outcome,
        timescale,
        carried: world.uses_shared_rules().then(|| Belongings::of(world, start)),
        exit: world.state().leaves_for.map(|target| target.to_string()),
        entities,
        log,
        diverges_at,
    })?)
}

#[derive(Serialize)]
struct State<'a> {
    tick: Tick,
    outcome: Outcome,
    timescale: Timescale,
    /// In a game that uses the shared rules.
    #[serde(flatten)]
    carried: Option<Belongings<'a>>,
    /// Where the exit that ended the level leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<String>,
    entities: Vec<EntityState<'a>>,
    log: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diverges_at: Option<Tick>,
}

#[derive(Serialize)]
struct Belongings<'a> {
    score: u32,
    lives: u8,
    is_powered: bool,
    items: Vec<&'a str>,
}

impl<'a> Belongings<'a> {
    fn of(world: &World, start: &'a Start) -> Self {
        let carried = world.state().carried;
        Self {
            score: carried.score,
            lives: carried.lives,
            is_powered: carried.is_powered,
            items: carried.held_items(&start.game).map(|kind| kind.name.as_str()).collect(),
        }
    }
}

#[derive(Serialize)]
struct EntityState<'a> {
    line: Option<u32>,
    kind: &'a str,
    x: Pixels,
    y: Pixels,
    #[serde(flatten)]
    life: Option<Life>,
}

#[derive(Serialize)]
struct Life {
    health: u16,
    facing: Direction,
    invincible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    attacking: Option<bool>,
    /// Left out for a kind that has no fire, and null while the fire is out.
    #[serde(skip_serializing_if = "Option::is_none")]
    fire: Option<Option<[Pixels; 2]>>,
}

impl<'a> EntityState<'a> {
    fn of(entity: Entity, world: &World, start: &'a Start) -> Self {
        let kind = &start.game[entity.kind()];
        let now = world.tick();
        let living = if kind.health.is_some() { entity.actor() } else { None };
        let life = living.map(|actor| Life {
            health: actor.health,
            facing: actor.facing,
            invincible: actor.is_invincible(now),
            attacking: kind.attack.is_some().then(|| actor.stance(now) == Stance::Attack),
            fire: kind
                .fire
                .is_some()
                .then(|| world.fire_of(actor, &start.game).map(|(_, fire)| [Pixels(fire.min.x), Pixels(fire.min.y)])),
        });
        Self {
            line: entity.id().line_in(&start.level),
            kind: entity.who().name(&start.game),
            x: Pixels(entity.at().x),
            y: Pixels(entity.at().y),
            life,
        }
    }
}

/// Written without a fraction when it has none.
struct Pixels(Length);

impl Serialize for Pixels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pixels = self.0.to_pixels();
        if pixels.fract() == 0.0 { serializer.serialize_i64(pixels as i64) } else { serializer.serialize_f64(pixels) }
    }
}
