//! The arguments, and their help.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, value_parser};
use strum::VariantNames;

use crate::net::{Invite, Listening};
use crate::scene::Dimensions;
use crate::store::Package;
use crate::store::maps::Role;

const AFTER_HELP: &str = "\
With no command, the window opens with its panels and the campaign at its title screen.
Only that, `play`, `edit`, `replay --watch`, and `host` or `join` without keys need a display.

Exit status: 0 for success; 1 for a bad file, a recording that diverges, two that differ, a seed that was \
not won or an online game that failed; 2 for a wrong call or key script.";

const KEY_SCRIPTS: &str = "\
A key script is steps separated by white space. A step is keys joined by `+`, held for one tick, or \
for N ticks with `*N`. The keys are left, right, up, down, attack, faster, slower, and wait for none; \
other games have their own, such as jump. A second player's are written p2.left, and so on.

Example:
  shadow-dimension run levels/level1.csv --keys 'right*12 up*148 right*113 up*87 right*88 down*12 right*15 attack right*60'";

const ONLINE_SCRIPTS: &str = "\
With a key script, no window opens. The script is this player's alone, as `run --help` describes it. The \
game ends when the level does or the host's script runs out, and both sides print what `run` would.";

const IMPORTING: &str = "\
A NAME is a layer, a value as LAYER:VALUE, or a class of objects. What is not named has the role that it \
had last time, or else a first choice. Each import prints the roles, and the game keeps them.

Example:
  shadow-dimension import cave.tmx -o cave --solid Rock --player Miner --role Water=hazard";

/// A game, its level editor and its debugger in one window.
#[derive(Debug, Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 110)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// What the enemies' rolls come from [default: random in a window, else 0]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// A name from `games`, a folder with a game.toml, or a bundle [default: the level's own, else shadow-dimension]
    #[arg(long, global = true, value_name = "NAME|FOLDER")]
    pub game: Option<PathBuf>,
    /// Other pictures and a font; the game's own stand in for what is missing
    #[arg(long, global = true, value_name = "FOLDER")]
    pub res: Option<PathBuf>,
    /// For a command that opens a window. The profile keeps it [default: the profile's]
    #[arg(long, global = true, ignore_case = true, value_parser = views())]
    pub view: Option<Dimensions>,
}

fn views() -> impl TypedValueParser<Value = Dimensions> {
    PossibleValuesParser::new(Dimensions::VARIANTS).try_map(|name| name.to_lowercase().parse::<Dimensions>())
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play the game alone, full screen
    Play {
        /// A level's CSV file, or a game's folder or bundle [default: the campaign]
        level: Option<PathBuf>,
        /// Use a 1024 x 768 window
        #[arg(long)]
        windowed: bool,
    },
    /// Wait for a second player on another machine, and print their invite
    #[command(after_help = ONLINE_SCRIPTS)]
    Host(HostArgs),
    /// Play as the second player in a host's game
    #[command(after_help = ONLINE_SCRIPTS)]
    Join {
        /// ADDRESS:PORT/SECRET, from the host
        invite: Invite,
        #[command(flatten)]
        script: OnlineScript,
    },
    /// Open the level editor
    Edit {
        /// A level's CSV file, or a game's folder or bundle [default: the campaign's first level]
        level: Option<PathBuf>,
    },
    /// Make a small, complete game to start from, or a copy of `--game`
    New {
        /// A folder that is new or empty. A template is named after it
        folder: PathBuf,
        /// What sort of game it is
        #[arg(long, value_name = "NAME", value_parser = Package::template_names())]
        template: Option<String>,
    },
    /// Make a game from a Tiled map or an LDtk project, or add one to a game
    #[command(after_help = IMPORTING)]
    Import(ImportArgs),
    /// Write a level as a Tiled map, or hand on the whole of `--game` as a bundle, a web page or a program
    Export(ExportArgs),
    /// Play a level from a key script with no window, and print the log
    #[command(after_help = KEY_SCRIPTS)]
    Run(RunArgs),
    /// Report the problems in level files
    Check {
        /// Levels' CSV files
        #[arg(required = true, value_name = "LEVEL")]
        levels: Vec<PathBuf>,
        /// Also solve 20 seeds of each, and fail unless all are won
        #[arg(long)]
        solve: bool,
        /// Print the problems as one JSON list
        #[arg(long)]
        json: bool,
    },
    /// Write a level in the plain form that the Java games read
    Fmt {
        /// A level's CSV file
        level: PathBuf,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
    },
    /// Play a recording and verify it
    Replay {
        /// A recording, from `run --record` or the window
        file: PathBuf,
        /// Open it on the timeline instead
        #[arg(long, conflicts_with = "json")]
        watch: bool,
        /// Print the state after the last tick as JSON
        #[arg(long)]
        json: bool,
    },
    /// Say where two recordings part. The exit status is 0 for equal runs, and 1 for different ones
    Diff {
        /// A recording
        #[arg(value_name = "A.sdrec")]
        first: PathBuf,
        /// Another
        #[arg(value_name = "B.sdrec")]
        second: PathBuf,
        /// Print the first ticks that differ, and the values there, as JSON
        #[arg(long)]
        json: bool,
    },
    /// Look for a way to win a level
    Solve(SolveArgs),
    /// Measure how hard a level is for a bot that reacts late and makes mistakes
    Difficulty {
        /// A level's CSV file
        level: PathBuf,
        /// How many seeds to play, counting up from --seed
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
        seeds: u32,
        /// Print the figures as JSON
        #[arg(long)]
        json: bool,
    },
    /// Draw a picture of a level
    Render {
        /// A level's CSV file
        level: PathBuf,
        /// The PNG file to write
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
    },
    /// List the games
    Games {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example: source <(shadow-dimension completions bash)")]
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn opens_a_window(&self) -> bool {
        match self {
            Self::Play { .. } | Self::Edit { .. } => true,
            Self::Replay { watch, .. } => *watch,
            Self::Host(HostArgs { script, .. }) | Self::Join { script, .. } => {
                script.keys.is_none() && script.keys_file.is_none()
            }
            _ => false,
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// A level's CSV file
    pub level: PathBuf,
    /// The keys to play
    #[arg(long, value_name = "SCRIPT")]
    pub keys: Option<String>,
    /// A file that holds the key script
    #[arg(long, value_name = "FILE", conflicts_with = "keys")]
    pub keys_file: Option<PathBuf>,
    /// Save the run as a recording
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print the state after the last tick as JSON, with the log in it
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, clap::Args)]
pub struct HostArgs {
    /// A level's CSV file, or a game's folder or bundle [default: the campaign]
    pub level: Option<PathBuf>,
    /// The UDP port to listen on, or 0 for any [default: 47820, or any if that is taken]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value_t = Listening::default().address)]
    pub bind: IpAddr,
    #[command(flatten)]
    pub script: OnlineScript,
}

#[derive(Debug, clap::Args)]
pub struct OnlineScript {
    /// This player's keys
    #[arg(long, value_name = "SCRIPT", group = "scripted")]
    pub keys: Option<String>,
    /// A file that holds the key script
    #[arg(long, value_name = "FILE", group = "scripted")]
    pub keys_file: Option<PathBuf>,
    /// Save the run as a recording
    #[arg(long, value_name = "FILE", requires = "scripted")]
    pub record: Option<PathBuf>,
    /// Print the state after the last tick as JSON, with the log in it
    #[arg(long, requires = "scripted")]
    pub json: bool,
}

#[derive(Debug, clap::Args)]
pub struct ImportArgs {
    /// A Tiled map (.tmx) or an LDtk project (.ldtk)
    pub map: PathBuf,
    /// A new folder, or a game's
    #[arg(short, long, value_name = "FOLDER")]
    pub output: PathBuf,
    /// What sort of game a new one is [default: a copy of `--game`, else what the map looks like]
    #[arg(long, value_name = "NAME", value_parser = Package::template_names())]
    pub template: Option<String>,
    /// What is solid, and nothing else is. Give it once for each
    #[arg(long, value_name = "NAME")]
    pub solid: Vec<String>,
    /// What the player starts as
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// What wins the level
    #[arg(long, value_name = "NAME")]
    pub goal: Option<String>,
    /// Any other role: decoration, in-front, solid, ledge, hazard, pickup, enemy, kind or left-out
    #[arg(long, value_name = "NAME=ROLE", value_parser = name_and_role)]
    pub role: Vec<(String, Role)>,
    /// Replace files that were edited here and have changed in the map too. A copy of each is kept
    #[arg(long, conflicts_with = "keep_edits")]
    pub replace_edits: bool,
    /// Leave such files as they are
    #[arg(long)]
    pub keep_edits: bool,
    /// Print the levels' counts, the roles and what was left out as JSON
    #[arg(long)]
    pub json: bool,
}

fn name_and_role(text: &str) -> Result<(String, Role), String> {
    let (name, role) = text.rsplit_once('=').ok_or("write it as in `Water=hazard`")?;
    let role = role.trim().parse().map_err(|_| format!("the roles are {}", Role::VARIANTS.join(", ")))?;
    Ok((name.into(), role))
}

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("form").required(true))]
pub struct ExportArgs {
    /// A level's CSV file, for a Tiled map [default: the whole game]
    #[arg(conflicts_with_all = ["desktop", "web_app"])]
    pub level: Option<PathBuf>,
    /// The file to write: a level's Tiled map (.tmx); or a bundle (.sdgame), which `play` and `--game` take, or a web
    /// page (.html)
    #[arg(short, long, value_name = "OUT", group = "form")]
    pub output: Option<PathBuf>,
    /// A new folder, for a program that opens straight into the game
    #[arg(long, value_name = "FOLDER", group = "form")]
    pub desktop: Option<PathBuf>,
    /// In place of a game, write the whole app as one web page
    #[arg(long, value_name = "OUT.html", group = "form")]
    pub web_app: Option<PathBuf>,
    /// Print the file and the solver's warnings as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, clap::Args)]
pub struct SolveArgs {
    /// A level's CSV file
    pub level: PathBuf,
    /// How many seeds to try, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    pub seeds: u32,
    /// Save the first win as a recording
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Also look for places that a player can get into, and then neither win from nor die in
    #[arg(long)]
    pub dead_ends: bool,
    /// Also list the jumps of each win that work on fewer than 4 ticks in a row
    #[arg(long)]
    pub tight_jumps: bool,
    /// Print a JSON list with one verdict for each seed
    #[arg(long)]
    pub json: bool,
}
