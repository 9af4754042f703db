//! Each command's place in the menu bar, its label and its shortcuts. The palette and the F1 list are made from this too.

use std::sync::LazyLock;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::Command::*;
use crate::app::common::{Command, Panel};
use crate::editor::{Arrangement, Template, Tool};
use crate::scene::Overlay;

const BARE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

pub static MENUS: LazyLock<[Menu; 10]> = LazyLock::new(|| {
    let mut menus = [file(), edit(), game(), tools(), arrange(), view(), run(), debug(), panels(), help()];
    for group in menus.iter_mut().flat_map(|menu| &mut menu.groups) {
        group.retain(|item| item.command.is_offered());
    }
    menus
});

pub struct Menu {
    pub name: &'static str,
    /// With a line between each two.
    pub groups: Vec<Vec<Item>>,
}

pub struct Item {
    pub command: Command,
    pub label: &'static str,
    /// The first is the one that is shown.
    pub shortcuts: Vec<KeyboardShortcut>,
}

fn file() -> Menu {
    let groups = vec![
        vec![
            item(New(Template::Gate), "New Level with a Gate", &[(CTRL, Key::N)]),
            item(New(Template::Boss), "New Level with a Boss", &[]),
            item(New(Template::Scrolling), "New Scrolling Level", &[]),
        ],
        vec![
            item(ChooseLevel, "Open Level…", &[(CTRL, Key::O)]),
            item(Save, "Save", &[(CTRL, Key::S)]),
            item(SaveAs, "Save As…", &[(CTRL_SHIFT, Key::S)]),
        ],
        vec![
            item(ChooseMap, "Import from Tiled or LDtk…", &[]),
            item(ImportAgain, "Import the Map Again…", &[]),
            item(ExportMap, "Export to Tiled…", &[]),
        ],
        vec![
            item(ChooseRecording, "Open Recording…", &[(CTRL_SHIFT, Key::O)]),
            item(SaveRecording, "Save Recording…", &[(CTRL_SHIFT, Key::R)]),
            item(ExportGif, "Export GIF…", &[]),
            item(Share, "Share…", &[]),
        ],
        vec![
            item(Cabinet, "Choose a Game…", &[(BARE, Key::F4)]),
            item(ChooseBundle, "Open a Bundle…", &[]),
            item(MoreLevels, "More Levels…", &[]),
            item(OnlineMenu, "Play Online…", &[]),
        ],
        vec![
            item(Preferences, "Settings…", &[]),
            item(ToggleMute, "Mute", &[]),
            item(ToggleOwnChooser, "Always Use the Built-in File Chooser", &[]),
            item(Quit, "Quit", &[(CTRL, Key::Q)]),
        ],
    ];
    Menu { name: "File", groups }
}

fn edit() -> Menu {
    let groups = vec![
        vec![item(Undo, "Undo", &[(CTRL, Key::Z)]), item(Redo, "Redo", &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)])],
        vec![
            item(Cut, "Cut", &[(CTRL, Key::X)]),
            item(Copy, "Copy", &[(CTRL, Key::C)]),
            item(Paste, "Paste", &[(CTRL, Key::V)]),
            item(PasteInPlace, "Paste in Place", &[(CTRL_SHIFT, Key::V)]),
            item(Duplicate, "Duplicate", &[(CTRL, Key::D)]),
            item(Delete, "Delete", &[(BARE, Key::Delete), (BARE, Key::Backspace)]),
        ],
        vec![
            item(SelectAll, "Select All", &[(CTRL, Key::A)]),
            item(SelectSameKind, "Select Same Kind", &[(BARE, Key::S)]),
        ],
        vec![item(PinRolls, "Pin Rolls", &[]), item(Reroll, "Reroll the Seed", &[(CTRL, Key::R)])],
    ];
    Menu { name: "Edit", groups }
}

fn game() -> Menu {
    let groups = vec![
        vec![item(NewGame, "New Game…", &[(CTRL_SHIFT, Key::N)]), item(OwnCopy, "Make My Own Copy…", &[])],
        vec![
            item(Reveal(Panel::Setup), "Set Up the Game", &[]),
            item(Reveal(Panel::Kinds), "Edit the Kinds", &[]),
            item(ChooseAsset, "Add a Picture or a Sound…", &[]),
        ],
        vec![item(SaveDefinition, "Save the Game", &[]), item(RevertDefinition, "Revert the Game", &[])],
    ];
    Menu { name: "Game", groups }
}

/// The keys are Tiled's, where it has the tool.
fn tools() -> Menu {
    let tool = |tool: Tool, key| item(ChooseTool(tool), tool.name(), &[(BARE, key)]);
    let groups = vec![
        vec![
            tool(Tool::Select, Key::R),
            tool(Tool::Brush, Key::B),
            tool(Tool::Line, Key::L),
            tool(Tool::Rectangle, Key::P),
            tool(Tool::Fill, Key::F),
            tool(Tool::Eraser, Key::E),
            tool(Tool::Eyedropper, Key::I),
            tool(Tool::Stamp, Key::T),
        ],
        vec![item(NamePrefab, "Keep as a Prefab…", &[])],
    ];
    Menu { name: "Tools", groups }
}

fn arrange() -> Menu {
    let groups = vec![
        vec![
            item(Arrange(Arrangement::Left), "Align Left Edges", &[]),
            item(Arrange(Arrangement::Centre), "Align Centres Across", &[]),
            item(Arrange(Arrangement::Right), "Align Right Edges", &[]),
        ],
        vec![
            item(Arrange(Arrangement::Top), "Align Top Edges", &[]),
            item(Arrange(Arrangement::Middle), "Align Centres Down", &[]),
            item(Arrange(Arrangement::Bottom), "Align Bottom Edges", &[]),
        ],
        vec![
            item(Arrange(Arrangement::SpreadAcross), "Distribute Across", &[]),
            item(Arrange(Arrangement::SpreadDown), "Distribute Down", &[]),
        ],
        vec![
            item(Arrange(Arrangement::FlipAcross), "Flip Across", &[(BARE, Key::X)]),
            item(Arrange(Arrangement::FlipDown), "Flip Down", &[(BARE, Key::Y)]),
        ],
    ];
    Menu { name: "Arrange", groups }
}

fn view() -> Menu {
    let groups = vec![
        vec![
            item(PlayMode, "Switch to Playing", &[(BARE, Key::F2)]),
            item(EditMode, "Switch to Editing", &[(BARE, Key::F3)]),
            item(FullScreen, "Full Screen", &[(BARE, Key::F11)]),
            item(Toggle3d, "Show in 3D", &[(BARE, Key::F12)]),
        ],
        vec![
            item(Fit, "Fit the Level", &[(SHIFT, Key::F), (CTRL, Key::Slash)]),
            item(ActualSize, "Actual Size", &[(BARE, Key::Num0)]),
            item(ZoomIn, "Zoom In", &[(BARE, Key::Plus), (BARE, Key::Equals), (SHIFT, Key::Plus)]),
            item(ZoomOut, "Zoom Out", &[(BARE, Key::Minus)]),
        ],
        vec![
            item(ToggleGrid, "Show Grid", &[(CTRL, Key::G)]),
            item(ToggleSnapToGrid, "Snap to Grid", &[]),
            item(ToggleSnapToEdges, "Snap to Neighbours", &[]),
        ],
        vec![
            item(ToggleOverlay(Overlay::Boxes), "Boxes", &[]),
            item(ToggleOverlay(Overlay::Ranges), "Attack Ranges", &[]),
            item(ToggleOverlay(Overlay::FirePlaces), "Fire Places", &[]),
            item(ToggleOverlay(Overlay::Lanes), "Patrol Lanes", &[]),
            item(ToggleOverlay(Overlay::Clearance), "Obstacles Grown by the Player", &[]),
            item(ToggleOverlay(Overlay::Trails), "Trails", &[]),
            item(ToggleOverlay(Overlay::Route), "Winning Route", &[]),
            item(ToggleOverlay(Overlay::Unreachable), "Unreachable Ground", &[]),
            item(ToggleOverlay(Overlay::PlayTest), "Last Play-test's Path", &[]),
            item(ToggleOverlay(Overlay::JumpArc), "Jump Arc from the Pointer", &[(BARE, Key::J)]),
        ],
    ];
    Menu { name: "View", groups }
}

fn run() -> Menu {
    let groups = vec![
        vec![
            item(Test, "Play-test", &[(BARE, Key::F5)]),
            item(TestFromPointer, "Play from Here", &[(BARE, Key::F6)]),
            item(StopTest, "Stop Play-test", &[(SHIFT, Key::F5)]),
        ],
        vec![
            item(PauseMenu, "Player's Menu…", &[]),
            item(RestartLevel, "Restart the Level", &[]),
            item(RestartCampaign, "Restart the Campaign", &[]),
            item(PreviousRun, "Reopen the Previous Run", &[]),
        ],
        vec![
            item(Pause, "Pause or Play On", &[(BARE, Key::F9)]),
            item(Step, "Step", &[(BARE, Key::F10)]),
            item(StepBack, "Step Back", &[(SHIFT, Key::F10)]),
        ],
        vec![
            item(Replay, "Replay", &[(BARE, Key::F8)]),
            item(ReplayBackwards, "Replay Backwards", &[(SHIFT, Key::F8)]),
            item(ToFirstTick, "Go to the First Tick", &[(BARE, Key::Home)]),
            item(ToLastTick, "Go to the Last Tick", &[(BARE, Key::End)]),
            item(Loop, "Loop the Range", &[(CTRL, Key::L)]),
            item(Bookmark, "Bookmark This Tick", &[(CTRL, Key::B)]),
        ],
    ];
    Menu { name: "Run", groups }
}

fn debug() -> Menu {
    let groups = vec![
        vec![
            item(NextBreak, "Next Break", &[(BARE, Key::F7)]),
            item(PreviousBreak, "Previous Break", &[(SHIFT, Key::F7)]),
        ],
        vec![
            item(EditKeys, "Edit Keys on the Timeline", &[(CTRL, Key::E)]),
            item(InsertTicks, "Insert a Tick, or the Range", &[(CTRL, Key::I)]),
            item(DeleteTicks, "Delete a Tick, or the Range", &[(CTRL, Key::K)]),
        ],
        vec![item(WinFromHere, "Win from Here", &[]), item(LastChance, "Find the Last Chance", &[])],
        vec![
            item(CompareWithRecording, "Compare with a Recording…", &[]),
            item(TakeGhostsKeys, "Take the Ghost's Keys", &[]),
            item(StopComparing, "Stop Comparing", &[]),
        ],
    ];
    Menu { name: "Debug", groups }
}

fn panels() -> Menu {
    let groups = vec![
        Panel::all().map(|panel| item(TogglePanel(panel), panel.title(), &[])).collect(),
        vec![item(ResetLayout, "Reset Layout", &[])],
    ];
    Menu { name: "Panels", groups }
}

fn help() -> Menu {
    let groups = vec![vec![
        item(OpenPalette, "Command Palette…", &[(CTRL_SHIFT, Key::P)]),
        item(Shortcuts, "Shortcuts", &[(BARE, Key::F1)]),
    ]];
    Menu { name: "Help", groups }
}

fn item(command: Command, label: &'static str, keys: &[(Modifiers, Key)]) -> Item {
    Item {
        command,
        label,
        shortcuts: keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect(),
    }
}

impl Menu {
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.groups.iter().flatten().map(|item| &item.command)
    }
}

pub fn listed() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(Menu::commands)
}

impl Command {
    fn item(&self) -> Option<&'static Item> {
        MENUS.iter().flat_map(|menu| menu.groups.iter().flatten()).find(|item| item.command == *self)
    }

    /// Empty for one that is in no menu.
    pub fn label(&self) -> &'static str {
        self.item().map_or("", |item| item.label)
    }

    pub fn shortcuts(&self) -> &'static [KeyboardShortcut] {
        self.item().map_or(&[], |item| &item.shortcuts)
    }

    pub fn has_shortcut(&self, key: Key, modifiers: Modifiers) -> bool {
        let matches =
            |shortcut: &KeyboardShortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers);
        self.shortcuts().iter().any(matches)
    }

    pub fn shortcut_text(&self, ctx: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }
}
