//! Everything that a menu, a shortcut, the palette or a panel can ask the app to do.
//!
//! A new command is a variant here, a row in `menus`, and the arm in `App::apply` that the compiler asks for.
//! It is always available, unless `App::can` says otherwise.

mod menus;

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut};
pub use menus::{MENUS, Menu, listed};

use super::Panel;
use crate::content::making::{Change, LevelList, Named, Rename};
use crate::editor::{Arrangement, Template, Tool};
use crate::net::Invite;
use crate::platform;
use crate::profile::{ProfileId, Slot};
use crate::scene::Overlay;
use crate::sim::{EntityId, Script, Seed};
use crate::store::maps::Import;
use crate::store::{Origin, SaveFile};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New(Template),
    ChooseLevel,
    Save,
    SaveAs,
    ChooseRecording,
    SaveRecording,
    ChooseMap,
    ImportAgain,
    ExportMap,
    ExportGif,
    Share,
    ToggleOwnChooser,
    Cabinet,
    ChooseBundle,
    MoreLevels,
    OnlineMenu,
    Preferences,
    ToggleMute,
    Quit,

    /// Each asks for a name first.
    NewGame,
    OwnCopy,
    ChooseAsset,
    SaveDefinition,
    RevertDefinition,
    /// Opens a panel, or brings it to the front.
    Reveal(Panel),

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    PasteInPlace,
    Duplicate,
    Delete,
    SelectAll,
    SelectSameKind,
    ChooseTool(Tool),
    /// Asks what to call the stamp or the selection.
    NamePrefab,
    Arrange(Arrangement),
    PinRolls,
    Reroll,

    PlayMode,
    EditMode,
    FullScreen,
    /// The game's own view or, in the editor, the preview.
    Toggle3d,
    Fit,
    ActualSize,
    ZoomIn,
    ZoomOut,
    ToggleGrid,
    ToggleSnapToGrid,
    ToggleSnapToEdges,
    ToggleOverlay(Overlay),
    TogglePanel(Panel),
    ResetLayout,

    Test,
    TestFromPointer,
    StopTest,
    PauseMenu,
    RestartLevel,
    RestartCampaign,
    PreviousRun,
    Pause,
    Step,
    StepBack,
    Replay,
    ReplayBackwards,
    ToFirstTick,
    ToLastTick,
    NextBreak,
    PreviousBreak,
    Bookmark,
    Loop,
    EditKeys,
    InsertTicks,
    DeleteTicks,
    WinFromHere,
    LastChance,
    CompareWithRecording,
    TakeGhostsKeys,
    StopComparing,

    OpenPalette,
    Shortcuts,

    // These carry a value, so only panels and dialogs ask for them.
    /// In the game that is open.
    Open(Origin),
    /// Opens the level that is being played, such as one that did not load.
    EditPlayedLevel,
    /// In whichever game the level belongs to.
    OpenFile(PathBuf),
    /// A level, in another game by its name or folder.
    OpenInGame {
        game: PathBuf,
        level: PathBuf,
    },
    Watch(PathBuf),
    /// By its place among the old futures.
    CompareWithFuture(usize),
    PasteText(String),
    /// Each by its name.
    KeepPrefab(String),
    TakePrefab(String),
    DeletePrefab(String),
    /// By its name or folder.
    SwitchGame(PathBuf, Beginning),
    /// In the game that is open.
    Begin(Beginning),
    /// Asks before a new game takes the place of the save point.
    OfferNewGame,
    DropSecondPlayer,
    Host,
    Join(Invite),
    /// Stops hosting, joining or being a guest.
    GoOffline,
    /// With the save that it replaces.
    SaveGame(Slot, Option<SaveFile>),
    ChooseProfile(ProfileId),
    DeleteProfile(ProfileId),
    Make(Making),
    /// Copies a template into a folder under a title, and opens that.
    StartGame {
        template: String,
        title: String,
        folder: PathBuf,
    },
    Import(Box<Import>),
    /// Plays the start of a sound or a tune, by its name.
    Hear(String),
    /// Play-test on this seed, with these keys on the timeline if there are any.
    TestSeed(Seed, Option<Script>),
    KeepInLevel(EntityId, Keep),
    /// Take on the file's contents after a change from outside.
    TakeTheirs,
    KeepOurs,
}

/// Something that a maker does to the open game.
#[derive(Clone, Debug, PartialEq)]
pub enum Making {
    Change(Change),
    /// A change that adds a kind, which is then shown and taken up as ink.
    AddKind(Change),
    Rename(Rename),
    /// Unless a level refers to it.
    Delete(Named),
    /// A new one, with a name like this.
    AddLevel(LevelList, String),
    /// Pictures and sounds from outside the game's folder.
    AddFiles(Vec<PathBuf>),
}

impl Making {
    /// Whether it writes more than `game.toml`, which a built-in game has no folder for.
    pub fn needs_a_folder(&self) -> bool {
        !matches!(self, Self::Change(_) | Self::AddKind(_))
    }
}

/// Where a game starts.
#[derive(Clone, Debug, PartialEq)]
pub enum Beginning {
    /// From its start, or from the save point.
    Campaign,
    /// From its start, forgetting the save point.
    NewGame,
    /// One of the further levels.
    More(usize),
    Save(SaveFile),
}

/// What of a running entity a level can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Position,
    Direction,
    Speed,
}

impl Command {
    /// Whether its shortcut works while text is being typed, since a text field has no use for that key.
    pub fn works_in_a_field(&self) -> bool {
        let is_function_key = |shortcut: &KeyboardShortcut| (Key::F1..=Key::F12).contains(&shortcut.logical_key);
        matches!(self, Self::Save | Self::SaveAs | Self::ChooseLevel | Self::OpenPalette | Self::Quit)
            || self.shortcuts().iter().any(is_function_key)
    }

    /// Whether it can ever be done where the program is running. One that cannot is in no menu.
    pub fn is_offered(&self) -> bool {
        match self {
            Self::OnlineMenu | Self::Host | Self::Join(_) | Self::Quit => !platform::IS_BROWSER,
            // A map is several files, and a browser picks and downloads one at a time. They can be dropped together.
            Self::ChooseMap | Self::ImportAgain | Self::ExportMap => !platform::IS_BROWSER,
            Self::Cabinet | Self::ChooseBundle | Self::SwitchGame(..) => platform::has_other_games(),
            _ => true,
        }
    }

    /// Whether it is there in a window that has the game and no panels.
    pub fn is_for_players(&self) -> bool {
        use Command::*;
        matches!(
            self,
            PauseMenu
                | RestartLevel
                | MoreLevels
                | Begin(_)
                | OfferNewGame
                | DropSecondPlayer
                | OnlineMenu
                | Join(_)
                | SaveGame(..)
                | SaveRecording
                | ChooseProfile(_)
                | DeleteProfile(_)
                | Cabinet
                | ChooseBundle
                | SwitchGame(..)
                | FullScreen
                | Toggle3d
                | ToggleMute
                | Quit
        )
    }

    /// Whether holding its shortcut does it again and again.
    pub fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Undo
                | Self::Redo
                | Self::Step
                | Self::StepBack
                | Self::InsertTicks
                | Self::DeleteTicks
                | Self::ZoomIn
                | Self::ZoomOut
        )
    }

    /// Whether it puts another game in place of the open one, or ends the program.
    pub fn replaces_game(&self) -> bool {
        matches!(
            self,
            Self::SwitchGame(..)
                | Self::OpenInGame { .. }
                | Self::StartGame { .. }
                | Self::Import(_)
                | Self::Join(_)
                | Self::Quit
        )
    }

    /// Likewise for the level in the editor.
    pub fn replaces_level(&self) -> bool {
        matches!(self, Self::New(_) | Self::Open(_)) || self.replaces_game()
    }

    /// Likewise for the run, other than for the length of a play-test.
    pub fn replaces_run(&self) -> bool {
        let begins_another =
            matches!(self, Self::Begin(_) | Self::RestartCampaign | Self::Watch(_) | Self::PreviousRun);
        begins_another || matches!(self, Self::ChooseProfile(_) | Self::DeleteProfile(_)) || self.replaces_game()
    }
}
