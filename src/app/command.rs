//! Everything that a menu, a shortcut, the palette or a panel can ask the app to do.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::panels::Panel;
use super::playing::Beginning;
use crate::editor::{Arrangement, Template};
use crate::profile::{ProfileId, Slot};
use crate::scene::Overlay;
use crate::sim::{EntityId, Script, Seed};
use crate::store::{Origin, SaveFile};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New(Template),
    ChooseLevel,
    Save,
    SaveAs,
    ChooseRecording,
    SaveRecording,
    ExportGif,
    ToggleOwnChooser,
    Cabinet,
    MoreLevels,
    Preferences,
    ToggleMute,
    SaveTuning,
    RevertTuning,
    Quit,

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Arrange(Arrangement),
    PinRolls,
    Reroll,

    PlayMode,
    EditMode,
    FullScreen,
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

    Palette,
    Shortcuts,

    // These carry a value, so only panels and dialogs ask for them.
    Open(Origin),
    Watch(PathBuf),
    PasteText(String),
    /// By its name or folder.
    SwitchGame(PathBuf, Beginning),
    /// In the game that is open.
    Begin(Beginning),
    /// With the save that it replaces.
    SaveGame(Slot, Option<SaveFile>),
    ChooseProfile(ProfileId),
    DeleteProfile(ProfileId),
    /// A new text for `game.toml`.
    Tune(String),
    /// Play-test on this seed, with these keys on the timeline if there are any.
    TestSeed(Seed, Option<Script>),
    KeepInLevel(EntityId, Keep),
    /// Take on the file's contents after a change from outside.
    TakeTheirs,
    KeepOurs,
}

/// What of a running entity a level can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Position,
    Direction,
    Speed,
}

pub const OVERLAYS: [Overlay; 10] = [
    Overlay::Boxes,
    Overlay::Ranges,
    Overlay::FirePlaces,
    Overlay::Lanes,
    Overlay::Clearance,
    Overlay::Trails,
    Overlay::Route,
    Overlay::Unreachable,
    Overlay::PlayTest,
    Overlay::JumpArc,
];

/// A menu's commands, in groups with a line between them.
pub struct Menu {
    pub name: &'static str,
    pub groups: Vec<Vec<Command>>,
}

/// The menu bar. The palette and the shortcut list are made from it too.
pub fn menus() -> Vec<Menu> {
    use Command::*;
    let menu = |name, groups: &[&[Command]]| Menu { name, groups: groups.iter().map(|group| group.to_vec()).collect() };
    let arrange = Arrangement::ALL.map(Arrange);
    vec![
        menu(
            "File",
            &[
                &Template::ALL.map(New),
                &[ChooseLevel, Save, SaveAs],
                &[ChooseRecording, SaveRecording, ExportGif],
                &[Cabinet, MoreLevels, SaveTuning, RevertTuning],
                &[Preferences, ToggleMute, ToggleOwnChooser, Quit],
            ],
        ),
        menu("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete, SelectAll], &[PinRolls, Reroll]]),
        menu("Arrange", &[&arrange[..3], &arrange[3..6], &arrange[6..]]),
        menu(
            "View",
            &[
                &[PlayMode, EditMode, FullScreen],
                &[Fit, ActualSize, ZoomIn, ZoomOut],
                &[ToggleGrid, ToggleSnapToGrid, ToggleSnapToEdges],
                &OVERLAYS.map(ToggleOverlay),
            ],
        ),
        menu(
            "Run",
            &[
                &[Test, TestFromPointer, StopTest],
                &[PauseMenu, RestartLevel, RestartCampaign, PreviousRun],
                &[Pause, Step, StepBack],
                &[Replay, ReplayBackwards, ToFirstTick, ToLastTick, Loop, Bookmark],
                &[NextBreak, PreviousBreak],
            ],
        ),
        menu("Panels", &[&Panel::ALL.map(TogglePanel), &[ResetLayout]]),
        menu("Help", &[&[Palette, Shortcuts]]),
    ]
}

pub fn listed() -> impl Iterator<Item = Command> {
    menus().into_iter().flat_map(|menu| menu.groups).flatten()
}

impl Command {
    pub fn label(&self) -> &'static str {
        match self {
            Self::New(Template::Gate) => "New Level with a Gate",
            Self::New(Template::Boss) => "New Level with a Boss",
            Self::New(Template::Scrolling) => "New Scrolling Level",
            Self::ChooseLevel => "Open Level…",
            Self::Save => "Save",
            Self::SaveAs => "Save As…",
            Self::ChooseRecording => "Open Recording…",
            Self::SaveRecording => "Save Recording…",
            Self::ExportGif => "Export GIF…",
            Self::ToggleOwnChooser => "Always Use the Built-in File Chooser",
            Self::Cabinet | Self::SwitchGame(..) => "Choose a Game…",
            Self::MoreLevels => "More Levels…",
            Self::Preferences => "Settings…",
            Self::ToggleMute => "Mute",
            Self::PauseMenu => "Player's Menu…",
            Self::RestartLevel => "Restart the Level",
            Self::Begin(_) => "Play",
            Self::SaveGame(..) => "Save the Game",
            Self::ChooseProfile(_) => "Choose a Profile",
            Self::DeleteProfile(_) => "Delete a Profile",
            Self::SaveTuning => "Save the Tuning",
            Self::RevertTuning => "Revert the Tuning",
            Self::Tune(_) => "Tune",
            Self::ToggleOverlay(Overlay::JumpArc) => "Jump Arc from the Pointer",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste | Self::PasteText(_) => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
            Self::SelectAll => "Select All",
            Self::Arrange(Arrangement::Left) => "Align Left Edges",
            Self::Arrange(Arrangement::Centre) => "Align Centres Across",
            Self::Arrange(Arrangement::Right) => "Align Right Edges",
            Self::Arrange(Arrangement::Top) => "Align Top Edges",
            Self::Arrange(Arrangement::Middle) => "Align Centres Down",
            Self::Arrange(Arrangement::Bottom) => "Align Bottom Edges",
            Self::Arrange(Arrangement::SpreadAcross) => "Distribute Across",
            Self::Arrange(Arrangement::SpreadDown) => "Distribute Down",
            Self::PinRolls => "Pin Rolls",
            Self::Reroll => "Reroll the Seed",
            Self::PlayMode => "Switch to Playing",
            Self::EditMode => "Switch to Editing",
            Self::FullScreen => "Full Screen",
            Self::Fit => "Fit the Level",
            Self::ActualSize => "Actual Size",
            Self::ZoomIn => "Zoom In",
            Self::ZoomOut => "Zoom Out",
            Self::ToggleGrid => "Show Grid",
            Self::ToggleSnapToGrid => "Snap to Grid",
            Self::ToggleSnapToEdges => "Snap to Neighbours",
            Self::ToggleOverlay(Overlay::Boxes) => "Boxes",
            Self::ToggleOverlay(Overlay::Ranges) => "Attack Ranges",
            Self::ToggleOverlay(Overlay::FirePlaces) => "Fire Places",
            Self::ToggleOverlay(Overlay::Lanes) => "Patrol Lanes",
            Self::ToggleOverlay(Overlay::Clearance) => "Obstacles Grown by the Player",
            Self::ToggleOverlay(Overlay::Trails) => "Trails",
            Self::ToggleOverlay(Overlay::Route) => "Winning Route",
            Self::ToggleOverlay(Overlay::Unreachable) => "Unreachable Ground",
            Self::ToggleOverlay(Overlay::PlayTest) => "Last Play-test's Path",
            Self::TogglePanel(panel) => panel.title(),
            Self::ResetLayout => "Reset Layout",
            Self::Test | Self::TestSeed(..) => "Play-test",
            Self::TestFromPointer => "Play from Here",
            Self::StopTest => "Stop Play-test",
            Self::RestartCampaign => "Restart the Campaign",
            Self::PreviousRun => "Reopen the Previous Run",
            Self::Pause => "Pause or Play On",
            Self::Step => "Step",
            Self::StepBack => "Step Back",
            Self::Replay => "Replay",
            Self::ReplayBackwards => "Replay Backwards",
            Self::ToFirstTick => "Go to the First Tick",
            Self::ToLastTick => "Go to the Last Tick",
            Self::NextBreak => "Next Break",
            Self::PreviousBreak => "Previous Break",
            Self::Bookmark => "Bookmark This Tick",
            Self::Loop => "Loop the Range",
            Self::Palette => "Command Palette…",
            Self::Shortcuts => "Shortcuts",
            Self::Open(_) | Self::Watch(_) => "Open",
            Self::KeepInLevel(..) => "Keep in level",
            Self::TakeTheirs => "Load Theirs",
            Self::KeepOurs => "Keep Mine",
        }
    }

    /// The first is the one that menus show.
    pub fn shortcuts(&self) -> Vec<KeyboardShortcut> {
        const CTRL: Modifiers = Modifiers::COMMAND;
        const SHIFT: Modifiers = Modifiers::SHIFT;
        const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
        const BARE: Modifiers = Modifiers::NONE;
        let keys: &[(Modifiers, Key)] = match self {
            Self::New(Template::Gate) => &[(CTRL, Key::N)],
            Self::ChooseLevel => &[(CTRL, Key::O)],
            Self::Save => &[(CTRL, Key::S)],
            Self::SaveAs => &[(CTRL_SHIFT, Key::S)],
            Self::ChooseRecording => &[(CTRL_SHIFT, Key::O)],
            Self::SaveRecording => &[(CTRL_SHIFT, Key::R)],
            Self::Quit => &[(CTRL, Key::Q)],
            Self::Undo => &[(CTRL, Key::Z)],
            Self::Redo => &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)],
            Self::Cut => &[(CTRL, Key::X)],
            Self::Copy => &[(CTRL, Key::C)],
            Self::Paste => &[(CTRL, Key::V)],
            Self::Duplicate => &[(CTRL, Key::D)],
            Self::Delete => &[(BARE, Key::Delete), (BARE, Key::Backspace)],
            Self::SelectAll => &[(CTRL, Key::A)],
            Self::Reroll => &[(CTRL, Key::R)],
            Self::PlayMode => &[(BARE, Key::F2)],
            Self::EditMode => &[(BARE, Key::F3)],
            Self::Cabinet => &[(BARE, Key::F4)],
            Self::ToggleOverlay(Overlay::JumpArc) => &[(BARE, Key::J)],
            Self::FullScreen => &[(BARE, Key::F11)],
            Self::Fit => &[(BARE, Key::F)],
            Self::ActualSize => &[(BARE, Key::Num0)],
            Self::ZoomIn => &[(BARE, Key::Plus), (BARE, Key::Equals), (SHIFT, Key::Plus)],
            Self::ZoomOut => &[(BARE, Key::Minus)],
            Self::ToggleGrid => &[(CTRL, Key::G)],
            Self::Test => &[(BARE, Key::F5)],
            Self::TestFromPointer => &[(BARE, Key::F6)],
            Self::StopTest => &[(SHIFT, Key::F5)],
            Self::Pause => &[(BARE, Key::F9)],
            Self::Step => &[(BARE, Key::F10)],
            Self::StepBack => &[(SHIFT, Key::F10)],
            Self::Replay => &[(BARE, Key::F8)],
            Self::ReplayBackwards => &[(SHIFT, Key::F8)],
            Self::NextBreak => &[(BARE, Key::F7)],
            Self::PreviousBreak => &[(SHIFT, Key::F7)],
            Self::ToFirstTick => &[(BARE, Key::Home)],
            Self::ToLastTick => &[(BARE, Key::End)],
            Self::Bookmark => &[(CTRL, Key::B)],
            Self::Loop => &[(CTRL, Key::L)],
            Self::Palette => &[(CTRL_SHIFT, Key::P)],
            Self::Shortcuts => &[(BARE, Key::F1)],
            _ => &[],
        };
        keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect()
    }

    pub fn shortcut_text(&self, ctx: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// Whether its shortcut works while text is being typed, since a text field has no use for that key.
    pub fn works_in_a_field(&self) -> bool {
        let is_function_key = |shortcut: &KeyboardShortcut| (Key::F1..=Key::F12).contains(&shortcut.logical_key);
        matches!(self, Self::Save | Self::SaveAs | Self::ChooseLevel | Self::Palette | Self::Quit)
            || self.shortcuts().iter().any(is_function_key)
    }

    /// Whether holding its shortcut does it again and again.
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Step | Self::StepBack | Self::ZoomIn | Self::ZoomOut)
    }

    /// Whether it replaces the level in the editor, or ends the program.
    pub fn drops_edits(&self) -> bool {
        matches!(self, Self::New(_) | Self::Open(_)) || self.drops_tuning()
    }

    pub fn drops_tuning(&self) -> bool {
        matches!(self, Self::SwitchGame(..) | Self::Quit)
    }
}
