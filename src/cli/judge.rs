//! `solve` and `difficulty`: the bots' view of a level.

use std::path::Path;

use serde_json::{Value, json};

use super::args::SolveArgs;
use super::{Context, Failure, refuse_to_replace, report};
use crate::progress::Progress;
use crate::sim::{Outcome, Seed};
use crate::solve::{Difficulty, FALLIBILITY, Verdict, Win, solve_seeds};
use crate::store;
use crate::timeline::{Recording, Start, Timeline};

pub fn solve(context: &Context, args: &SolveArgs) -> Result<(), Failure> {
    refuse_to_replace(&args.level, args.record.as_deref())?;
    let (_, start) = context.start(&args.level)?;
    let seeds = context.seed().onwards(args.seeds);
    let verdicts =
        report::with_progress("solving", |progress| solve_seeds(&start.level, &start.game, &seeds, progress));
    let verdicts: Vec<(Seed, Verdict)> = seeds.into_iter().zip(verdicts.map_err(failed)?).collect();
    let wins: Vec<(Seed, &Win)> = verdicts.iter().filter_map(|(seed, verdict)| Some((*seed, verdict.win()?))).collect();

    if args.json {
        store::print_json(&verdicts.iter().map(|(seed, verdict)| verdict_json(*seed, verdict)).collect::<Vec<_>>())?;
    } else {
        for (seed, verdict) in &verdicts {
            store::print_line(&format!("seed {seed}: {verdict}"))?;
        }
        match (wins.as_slice(), args.seeds) {
            ([(_, win)], 1) => store::print_line(&format!("keys: {}", win.keys))?,
            _ => store::print_line(&format!("won {} of {}", wins.len(), args.seeds))?,
        }
    }
    match (&args.record, wins.first()) {
        (Some(path), Some(&(seed, win))) => {
            let timeline = Timeline::of_take(Start { seed, ..start }, &win.keys.clone().into(), &Progress::default());
            store::write_recording(path, &Recording::of(&timeline.map_err(failed)?))?;
        }
        (Some(path), None) => {
            store::print_error(&format!("there is no win to record, so {} was not written", path.display()))
        }
        (None, _) => {}
    }
    if wins.len() == verdicts.len() { Ok(()) } else { Err(Failure::Reported) }
}

fn verdict_json(seed: Seed, verdict: &Verdict) -> Value {
    match verdict {
        Verdict::Winnable(Win { keys, route, .. }) => json!({
            "seed": seed, "verdict": verdict.name(), "ticks": route.end, "damage": route.damage, "keys": keys.to_string(),
        }),
        Verdict::Unwinnable(reason) => json!({"seed": seed, "verdict": verdict.name(), "reason": reason, "players": 1}),
        Verdict::Unknown(reason) => json!({"seed": seed, "verdict": verdict.name(), "reason": reason}),
    }
}

pub fn difficulty(context: &Context, level: &Path, seeds: u32, json: bool) -> Result<(), Failure> {
    let (_, start) = context.start(level)?;
    let seeds = context.seed().onwards(seeds);
    let measured =
        report::with_progress("playing", |progress| Difficulty::measure(&start.level, &start.game, &seeds, progress));
    let measured = measured.map_err(failed)?;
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
        json!({"seed": attempt.seed, "outcome": attempt.route.outcome, "ticks": attempt.route.end, "damage": attempt.route.damage})
    });
    let heat = measured.heat().into_iter().map(|(square, damage)| {
        let at = square.min.rounded();
        json!({"x": at.x, "y": at.y, "size": square.width().to_pixels() as i64, "damage": damage})
    });
    json!({
        "bot": FALLIBILITY,
        "seeds": measured.attempts.len(),
        "wins": measured.with_outcome(Outcome::Won).count(),
        "win_rate": measured.win_rate(),
        "win_rate_interval": measured.win_rate_interval(),
        "mean_damage": measured.mean_damage(),
        "median_winning_seconds": measured.median_winning_seconds(),
        "hardest_seed": measured.hardest().map(|attempt| attempt.seed),
        "runs": runs.collect::<Vec<_>>(),
        "heat": heat.collect::<Vec<_>>(),
    })
}

fn failed(error: impl ToString) -> Failure {
    Failure::Failed(error.to_string())
}
