//! `solve` and `difficulty`: the bots' view of a level.

use std::path::Path;

use serde_json::{Value, json};

use super::args::SolveArgs;
use super::{Context, Failure, refuse_to_replace, report};
use crate::content::count;
use crate::progress::Progress;
use crate::sim::{Outcome, Seed, World};
use crate::solve::{DeadEnd, Difficulty, FALLIBILITY, TightJump, Verdict, Win};
use crate::solve::{dead_ends, depends_on_seed, solve_seeds, tight_jumps};
use crate::store;
use crate::timeline::{Recording, Start, Timeline};

pub fn solve(context: &Context, args: &SolveArgs) -> Result<(), Failure> {
    refuse_to_replace(&args.level, args.record.as_deref())?;
    let (_, start) = context.start(&args.level)?;
    let seeds = context.seed().onwards(args.seeds);
    let verdicts =
        report::with_progress("solving", |progress| solve_seeds(&start.level, &start.game, &seeds, progress));
    let verdicts: Vec<(Seed, Verdict)> = seeds.into_iter().zip(verdicts.map_err(Failure::failed)?).collect();
    let wins: Vec<(Seed, &Win)> = verdicts.iter().filter_map(|(seed, verdict)| Some((*seed, verdict.win()?))).collect();

    let dead_ends = if args.dead_ends { Some(dead_ends_of_each(&start, &verdicts)?) } else { None };
    let dead_ends_of = |index: usize| dead_ends.as_ref().map(|all| all[index.min(all.len() - 1)].as_slice());
    let tight_jumps_of = |seed: Seed, verdict: &Verdict| {
        let win = if args.tight_jumps { verdict.win() } else { None };
        win.map(|win| tight_jumps(&World::new(&start.level, &start.game, seed), &win.keys, &start.game))
    };

    if args.json {
        let items = verdicts.iter().enumerate().map(|(index, (seed, verdict))| {
            let mut item = verdict_json(*seed, verdict);
            if let Some(dead_ends) = dead_ends_of(index) {
                item["dead_ends"] = dead_ends.iter().map(dead_end_json).collect();
            }
            if let Some(jumps) = tight_jumps_of(*seed, verdict) {
                item["tight_jumps"] = jumps.iter().map(tight_jump_json).collect();
            }
            item
        });
        store::print_json(&items.collect::<Vec<_>>())?;
    } else {
        for (index, (seed, verdict)) in verdicts.iter().enumerate() {
            store::print_line(&format!("seed {seed}: {verdict}"))?;
            match dead_ends_of(index) {
                Some([]) => store::print_line("no dead end was found")?,
                Some(found) => {
                    let line = |end: &DeadEnd| format!("dead end at {}: {}", end.at.rounded(), end.trip.keys);
                    store::print_lines(found.iter().map(line))?;
                }
                None => {}
            }
            match tight_jumps_of(*seed, verdict).as_deref() {
                Some([]) => store::print_line("no jump is tight")?,
                Some(found) => {
                    let line = |jump: &TightJump| {
                        format!("tight jump at {}: {}", jump.at.rounded(), count(jump.leeway, "tick"))
                    };
                    store::print_lines(found.iter().map(line))?;
                }
                None => {}
            }
        }
        match (wins.as_slice(), args.seeds) {
            ([(_, win)], 1) => store::print_line(&format!("keys: {}", win.keys))?,
            _ => store::print_line(&format!("won {} of {}", wins.len(), args.seeds))?,
        }
    }
    match (&args.record, wins.first()) {
        (Some(path), Some(&(seed, win))) => {
            let timeline = Timeline::of_take(Start { seed, ..start }, &win.keys.clone().into(), &Progress::default());
            store::write_recording(path, &Recording::of(&timeline.map_err(Failure::failed)?))?;
        }
        (Some(path), None) => {
            store::print_error(&format!("there is no win to record, so {} was not written", path.display()))
        }
        (None, _) => {}
    }
    if wins.len() == verdicts.len() { Ok(()) } else { Err(Failure::Reported) }
}

/// A list for each seed, or just one if the seed makes no difference.
fn dead_ends_of_each(start: &Start, verdicts: &[(Seed, Verdict)]) -> Result<Vec<Vec<DeadEnd>>, Failure> {
    let Start { level, game, .. } = start;
    let seeds = if depends_on_seed(level, game) { verdicts } else { &verdicts[..1] };
    let find = |(seed, _): &(Seed, Verdict)| dead_ends(&World::new(level, game, *seed), game, &Progress::default());
    seeds.iter().map(find).collect::<Result<_, _>>().map_err(Failure::failed)
}

fn dead_end_json(end: &DeadEnd) -> Value {
    let at = end.at.rounded();
    json!({"x": at.x, "y": at.y, "keys": end.trip.keys.to_string()})
}

fn tight_jump_json(jump: &TightJump) -> Value {
    let at = jump.at.rounded();
    json!({"x": at.x, "y": at.y, "ticks": jump.leeway})
}

fn verdict_json(seed: Seed, verdict: &Verdict) -> Value {
    let mut item = json!({"seed": seed, "verdict": verdict.name()});
    if let Some(Win { keys, route, .. }) = verdict.win() {
        item["ticks"] = json!(route.end);
        item["damage"] = json!(route.damage);
        item["keys"] = json!(keys.to_string());
    }
    if let Some(reason) = verdict.reason() {
        item["reason"] = json!(reason.words);
        if let Some(detail) = &reason.detail {
            item["detail"] = json!(detail);
        }
        if let Some(place) = reason.place {
            let at = place.min.rounded();
            item["place"] = json!({"x": at.x, "y": at.y});
        }
    }
    if let Verdict::Unwinnable(_) = verdict {
        item["players"] = json!(1);
    }
    item
}

pub fn difficulty(context: &Context, level: &Path, seeds: u32, json: bool) -> Result<(), Failure> {
    let (_, start) = context.start(level)?;
    let seeds = context.seed().onwards(seeds);
    let measured =
        report::with_progress("playing", |progress| Difficulty::measure(&start.level, &start.game, &seeds, progress));
    let measured = measured.map_err(Failure::failed)?;
    if json {
        return Ok(store::print_json(&difficulty_json(&measured))?);
    }
    let mut lines = vec![format!("A bot's difficulty, not a person's. {FALLIBILITY}")];
    for (name, figure) in measured.figures() {
        lines.push(format!("{name:<13} {figure}"));
    }
    if let Some(hardest) = measured.hardest() {
        lines.push(format!("{:<13} {}: {}", "Hardest seed", hardest.seed, hardest.route));
    }
    Ok(store::print_lines(lines)?)
}

fn difficulty_json(measured: &Difficulty) -> Value {
    let runs = measured.attempts.iter().map(|attempt| {
        let route = &attempt.route;
        json!({
            "seed": attempt.seed, "outcome": route.result(), "ticks": route.end,
            "damage": route.damage, "deaths": route.deaths.len(),
        })
    });
    let heat = measured.heat().into_iter().map(|heat| {
        let at = heat.square.min.rounded();
        let size = heat.square.width().to_pixels() as i64;
        json!({"x": at.x, "y": at.y, "size": size, "damage": heat.damage, "deaths": heat.deaths})
    });
    json!({
        "bot": FALLIBILITY,
        "seeds": measured.attempts.len(),
        "wins": measured.with_outcome(Outcome::Won).count(),
        "win_rate": measured.win_rate(),
        "win_rate_interval": measured.win_rate_interval(),
        "mean_damage": measured.mean_damage(),
        "mean_deaths": measured.mean_deaths(),
        "median_winning_seconds": measured.median_winning_seconds(),
        "hardest_seed": measured.hardest().map(|attempt| attempt.seed),
        "runs": runs.collect::<Vec<_>>(),
        "heat": heat.collect::<Vec<_>>(),
    })
}
