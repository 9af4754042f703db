//! `diff`: where two recordings part.

use std::path::Path;

use serde_json::{Value, json};

use super::{Failure, report};
use crate::geom::Tick;
use crate::sim::Script;
use crate::store;
use crate::timeline::{Difference, Parting, Recording, Timeline};

pub fn diff(paths: [&Path; 2], json: bool) -> Result<(), Failure> {
    let recordings = [store::read_recording(paths[0])?, store::read_recording(paths[1])?];
    let first = played(&recordings[0], paths[0])?;
    let second = played(&recordings[1], paths[1])?;
    let parting = first.parting_from(&second);
    let differences = first.first_differences_from(&second, parting);
    if json {
        let values: Vec<Value> = differences.iter().map(|difference| as_json(difference, &first)).collect();
        store::print_json(
            &json!({ "keys_differ_at": parting.keys, "worlds_differ_at": parting.worlds, "values": values }),
        )?;
    } else {
        print(parting, &differences, [&first, &second])?;
    }
    if parting.keys.is_none() && parting.worlds.is_none() { Ok(()) } else { Err(Failure::Reported) }
}

/// Keys that the run never came to are no part of it.
fn played(recording: &Recording, path: &Path) -> Result<Timeline, Failure> {
    let opened = report::with_progress("replaying", |progress| recording.open(progress));
    let (mut timeline, diverges_at) = opened.map_err(Failure::failed)?;
    if let Some(tick) = diverges_at {
        return Err(Failure::Failed(format!(
            "{}: the replay diverges from the recording at tick {tick}",
            path.display()
        )));
    }
    timeline.fork();
    Ok(timeline)
}

fn as_json(Difference { of, name, values }: &Difference, run: &Timeline) -> Value {
    let start = run.start();
    let kind = of.map(|who| who.name(&start.game));
    json!({ "kind": kind, "line": of.and_then(|who| who.id.line_in(&start.level)), "name": name, "a": values[0], "b": values[1] })
}

fn print(parting: Parting, differences: &[Difference], runs: [&Timeline; 2]) -> Result<(), Failure> {
    let keys_on = |run: &Timeline, tick: Tick| {
        let one_tick: Script = [run.take().keys.at(tick)].into_iter().collect();
        if tick > run.end() { "has ended".into() } else { format!("has `{one_tick}`") }
    };
    store::print_line(&match parting.keys {
        Some(tick) => {
            format!("The keys differ from tick {tick}: A {}, and B {}.", keys_on(runs[0], tick), keys_on(runs[1], tick))
        }
        None => "The keys are the same.".into(),
    })?;
    store::print_line(&match parting.worlds {
        Some(tick) => format!("The worlds differ from tick {tick}."),
        None => "The worlds are the same.".into(),
    })?;
    for Difference { of, name, values: [a, b] } in differences {
        let subject = of.map_or("The run".into(), |who| runs[0].start().name_of(who));
        store::print_line(&format!("  {subject}, {name}: {a} in A, {b} in B"))?;
    }
    Ok(())
}
