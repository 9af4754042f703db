//! The command line. `docs/command-line.md` is its manual.

mod args;
mod check;
mod convert;
mod diff;
mod export;
mod import;
mod judge;
mod listings;
mod new;
mod online;
mod report;
mod run;
mod window;

use std::path::Path;
use std::process::ExitCode;

use args::{Args, Command, Options};
use clap::Parser;

use crate::sim::Seed;
use crate::store::{self, FileError, Folders, Owner, Package, PackageError};
use crate::timeline::Start;

#[derive(Debug)]
enum Failure {
    /// Exit status 1, with this message.
    Failed(String),
    /// Exit status 1.
    File(FileError),
    /// Exit status 1. The command has said why.
    Reported,
    /// Exit status 2.
    WrongCall(String),
}

impl Failure {
    fn failed(error: impl ToString) -> Self {
        Self::Failed(error.to_string())
    }

    fn wrong_call(error: impl ToString) -> Self {
        Self::WrongCall(error.to_string())
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

pub fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        // It repeats an argument, which may be any file's name.
        Err(error) if error.use_stderr() => {
            for line in error.to_string().lines() {
                store::print_aside(line);
            }
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let (message, status) = match dispatch(with_own_game(args)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::File(error)) => {
            for line in error.lines() {
                store::print_error(&line);
            }
            return ExitCode::FAILURE;
        }
        Err(Failure::Failed(message)) => (message, 1),
        Err(Failure::WrongCall(message)) => (message, 2),
    };
    store::print_error(&message);
    ExitCode::from(status)
}

/// A program that was handed on with a game plays that, unless it is asked for something else.
fn with_own_game(mut args: Args) -> Args {
    let names_no_game = args.options.game.is_none();
    if names_no_game
        && matches!(args.command, None | Some(Command::Play { level: None, .. }))
        && let Some(bundle) = store::own_game()
    {
        args.options.game = Some(bundle);
        args.command.get_or_insert(Command::Play { level: None, windowed: false });
    }
    args
}

fn dispatch(Args { command, options }: Args) -> Result<(), Failure> {
    if options.view.is_some() && command.as_ref().is_some_and(|command| !command.opens_a_window()) {
        return Err(Failure::WrongCall(
            "`--view` is for the commands that open a window, and this one does not".into(),
        ));
    }
    let context = Context::new(options)?;
    // The editor is where a missing picture is put right. `play` looks once it knows its game.
    let looks_later = matches!(command, None | Some(Command::Edit { .. } | Command::Play { .. }));
    if !looks_later {
        context.package.clone().complete()?;
    }
    match command {
        None => window::campaign(context),
        Some(Command::Play { level, windowed }) => window::play(context, level, windowed),
        Some(Command::Host(args)) => online::host(context, args),
        Some(Command::Join { invite, script }) => online::join(context, &invite, &script),
        Some(Command::Edit { level }) => window::edit(context, level),
        Some(Command::New { folder, template }) => new::new(&context, &folder, template.as_deref()),
        Some(Command::Import(args)) => import::import(&context, &args),
        Some(Command::Export(args)) => export::export(&context, args),
        Some(Command::Replay { file, watch: true, .. }) => window::watch(context, &file),
        Some(Command::Replay { file, json, .. }) => run::replay(&file, json),
        Some(Command::Diff { first, second, json }) => diff::diff([&first, &second], json),
        Some(Command::Run(args)) => run::run(&context, &args),
        Some(Command::Check { levels, solve, json }) => check::check(&context, &levels, solve, json),
        Some(Command::Fmt { level, output }) => convert::fmt(&context, &level, output.as_deref()),
        Some(Command::Render { level, output }) => convert::render(&context, &level, &output),
        Some(Command::Solve(args)) => judge::solve(&context, &args),
        Some(Command::Difficulty { level, seeds, json }) => judge::difficulty(&context, &level, seeds, json),
        Some(Command::Games { json }) => listings::games(&context, json),
        Some(Command::Completions { shell }) => listings::completions(shell),
    }
}

/// What the options that every command takes have chosen.
struct Context {
    /// From `--game`, or else the default. Without that option, a level may belong to another.
    package: Package,
    options: Options,
}

impl Context {
    fn new(options: Options) -> Result<Self, Failure> {
        let package = match options.game.as_deref().map(Package::open) {
            None => Package::default_game(),
            Some(Ok(package)) => package,
            Some(Err(error @ PackageError::Unknown(_))) => return Err(Failure::wrong_call(error)),
            Some(Err(PackageError::File(error))) => return Err(error.into()),
        };
        Ok(Self { package, options })
    }

    fn seed(&self) -> Seed {
        Seed(self.options.seed.unwrap_or(0))
    }

    /// The game of the level at `path`, which holds `bytes`.
    fn game_of(&self, path: &Path, bytes: &[u8]) -> Result<Package, FileError> {
        if self.options.game.is_some() {
            return Ok(self.package.clone());
        }
        let Owner { package, aside } =
            store::owner_of(path, bytes, &self.package, || Folders::of_user().added_games())?;
        if let Some(aside) = aside {
            store::print_aside(&format!("note: {aside}"));
        }
        Ok(package)
    }

    /// Reads a level to be played, and reports its problems.
    fn start(&self, path: &Path) -> Result<(Package, Start), Failure> {
        let checked = check::Checked::file(path, self);
        checked.report();
        checked.into_start(self.seed()).ok_or(Failure::Reported)
    }
}

/// A recording in place of the file that it was made from would lose that file.
fn refuse_to_replace(input: &Path, recording: Option<&Path>) -> Result<(), Failure> {
    match recording.filter(|recording| store::is_same_file(input, recording)) {
        Some(_) => Err(Failure::WrongCall(format!("`--record` would replace {}; name another file", input.display()))),
        None => Ok(()),
    }
}
