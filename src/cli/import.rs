//! `import`: a game from a Tiled map or an LDtk project.

use serde_json::{Value, json};

use super::args::ImportArgs;
use super::{Context, Failure, new};
use crate::content::{Game, count, quoted};
use crate::store::maps::{Edits, Group, Import, Map, Plan, Role, Roles, Sort};
use crate::store::{self, Package};

/// In a message that lists a map's names.
const MOST_LISTED: usize = 30;

pub fn import(context: &Context, args: &ImportArgs) -> Result<(), Failure> {
    let game = context.options.game.clone();
    if game.is_some() && args.template.is_some() {
        return Err(Failure::WrongCall(
            "a new game starts from `--template` or from `--game`, so give only one".into(),
        ));
    }
    let map = Map::read(&args.map)?;
    let mut import = Import {
        map: args.map.clone(),
        folder: args.output.clone(),
        title: new::title_of(&args.output).unwrap_or(map.title()),
        template: args.template.clone(),
        game,
        roles: Roles::default(),
    };
    let (base, first_roles) = import.first_choices(&map)?;
    match first_roles {
        Some(first) => import.roles = chosen(first, args, &map, &base.game)?,
        None if wishes_in(args).is_empty() => {}
        None => {
            return Err(Failure::WrongCall("the map was exported from this game, so its kinds need no roles".into()));
        }
    }

    let is_new = !Package::is_game_folder(&args.output);
    let plan = import.plan(&map)?;
    if !plan.edited.is_empty() && !args.replace_edits && !args.keep_edits {
        let files = plan.edited.join(", ");
        let cause = format!("nothing was imported, since it would replace what was edited here: {files}");
        return Err(Failure::Failed(format!("{cause}; give `--replace-edits` or `--keep-edits`")));
    }
    plan.write(if args.keep_edits { Edits::Keep } else { Edits::Replace })?;
    for note in &plan.notes {
        store::print_aside(&format!("note: {note}"));
    }
    if args.json {
        return Ok(store::print_json(&as_json(&plan, &map, &import.roles))?);
    }
    print(&plan, &map, &import.roles)?;
    let folder = args.output.display();
    let done = if is_new { format!("Made {} from {}", import.title, base.game.title) } else { "Imported it".into() };
    Ok(store::print_line(&format!("{done} in {folder}. Give that folder to `edit` or to `play`."))?)
}

fn wishes_in(args: &ImportArgs) -> Vec<(&String, Role)> {
    let mut wishes: Vec<(&String, Role)> = args.solid.iter().map(|name| (name, Role::Solid)).collect();
    wishes.extend(args.role.iter().map(|(name, role)| (name, *role)));
    wishes.extend(args.player.iter().map(|name| (name, Role::Player)));
    wishes.extend(args.goal.iter().map(|name| (name, Role::Goal)));
    wishes
}

fn chosen(mut roles: Roles, args: &ImportArgs, map: &Map, game: &Game) -> Result<Roles, Failure> {
    if !args.solid.is_empty() {
        roles.take_away(Role::Solid);
    }
    for (name, role) in wishes_in(args) {
        let mut groups = map.groups_named(name);
        if groups.is_empty() {
            let names: Vec<String> = map.groups.iter().take(MOST_LISTED).map(|group| quoted(&group.name)).collect();
            return Err(Failure::WrongCall(format!("the map has no {}; it has {}", quoted(name), names.join(", "))));
        }
        // Where a layer and a class share the name, the player or the goal is the class.
        groups.sort_by_key(|group| group.sort == Sort::Class);
        for group in groups {
            if !Role::for_group(group, game).contains(&role) {
                let why = if role == Role::Ledge { "the game is seen from above" } else { "the game has no such kind" };
                return Err(Failure::WrongCall(format!("{} cannot be `{}`: {why}", quoted(&group.name), role.name())));
            }
            roles.choose(group, role);
        }
    }
    Ok(roles)
}

fn as_json(plan: &Plan, map: &Map, roles: &Roles) -> Value {
    let levels: Vec<Value> = plan
        .levels
        .iter()
        .map(|level| json!({ "file": level.file.to_string_lossy(), "tiles": level.tiles, "objects": level.objects }))
        .collect();
    let role_of = |group: &Group| Some(json!({ "name": group.name, "count": group.count, "role": roles.of(group)? }));
    let roles: Vec<Value> = map.groups.iter().filter_map(role_of).collect();
    json!({ "levels": levels, "left_out": plan.left_out(), "roles": roles })
}

fn print(plan: &Plan, map: &Map, roles: &Roles) -> Result<(), Failure> {
    for group in &map.groups {
        if let Some(role) = roles.of(group) {
            store::print_line(&format!("{:>10}  {} ({})", role.name(), group.name, group.count))?;
        }
    }
    for level in &plan.levels {
        let counts = format!("{}, {}", count(level.tiles, "tile"), count(level.objects, "object"));
        store::print_line(&format!("{}: {counts}", level.file.display()))?;
    }
    for line in plan.left_out() {
        store::print_line(&format!("Left out: {line}"))?;
    }
    Ok(())
}
