//! Whether a level's switches and exits lead anywhere.

use std::collections::{BTreeMap, BTreeSet};

use super::flaw::{Flaw, Problems};
use super::{Game, Level, Name, Placement, Target, quoted};

pub(super) fn check(level: &Level, game: &Game, problems: &mut Problems) {
    if !game.kinds().any(|(_, kind)| kind.exit || kind.switch.is_some()) {
        return;
    }
    let mut destinations = BTreeMap::<Name, u32>::new();
    let mut linked = BTreeSet::new();
    for entity in &level.entities {
        let Some(name) = entity.pins.name else { continue };
        if !game[entity.kind].is_destination() {
            linked.insert(name);
            continue;
        }
        let first = *destinations.entry(name).or_insert(entity.line);
        if first != entity.line {
            problems.add(Flaw::LooseLink, entity.line, || {
                (format!("exits to `{name}` lead to line {first}, which has that name too"), "rename one".into())
            });
        }
    }
    for entity in &level.entities {
        if game[entity.kind].exit {
            check_exit(entity, &destinations, game, problems);
        } else if game[entity.kind].switch.is_some() {
            check_switch(entity, &linked, game, problems);
        }
    }
}

fn check_exit(exit: &Placement, destinations: &BTreeMap<Name, u32>, game: &Game, problems: &mut Problems) {
    let Some(target) = target_of(exit, game, problems) else { return };
    match target.level() {
        Some(file) if game.playable_files().all(|own| own != file) => problems.add(Flaw::BadLink, exit.line, || {
            let remedy = "spell it as `game.toml` does, or add it to `rooms` there";
            (format!("the game has no level {}", quoted(file)), remedy.into())
        }),
        None if target.name().is_none_or(|name| !destinations.contains_key(&name)) => {
            problems.add(Flaw::LooseLink, exit.line, || {
                (format!("no place or exit is named `{target}`"), format!("give one the cell `name={target}`"))
            });
        }
        _ => {}
    }
}

fn check_switch(switch: &Placement, linked: &BTreeSet<Name>, game: &Game, problems: &mut Problems) {
    let Some(target) = target_of(switch, game, problems) else { return };
    if target.level().is_some() {
        problems.add(Flaw::BadLink, switch.line, || {
            ("a switch works only within its own level".into(), "write a name alone, as in `to=north`".into())
        });
    } else if target.name().is_none_or(|name| !linked.contains(&name)) {
        problems.add(Flaw::LooseLink, switch.line, || {
            let remedy = format!("give the cell `name={target}` to something whose kind is `linked`");
            (format!("nothing that a switch can work is named `{target}`"), remedy)
        });
    }
}

fn target_of(entity: &Placement, game: &Game, problems: &mut Problems) -> Option<Target> {
    if entity.pins.to.is_none() {
        problems.add(Flaw::LooseLink, entity.line, || {
            (format!("this {} leads nowhere", game[entity.kind].name), "give it a cell such as `to=north`".into())
        });
    }
    entity.pins.to
}
