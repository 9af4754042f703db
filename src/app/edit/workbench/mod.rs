//! The editor in its window: the level's file, its camera, and the work that follows each edit.

mod actions;
mod analysis;
mod camera;
mod clipboard;
mod grants;
mod judgement;
mod rooms;
mod safekeeping;

use std::sync::Arc;

pub use analysis::{Analysis, PlayTest};
pub use camera::Camera;
use clipboard::Pasting;
pub use grants::Grants;
pub use judgement::Finding;
pub use rooms::Rooms;
use safekeeping::Safekeeping;

use crate::app::common::Command;
use crate::app::common::open_game::Mark;
use crate::content::sheet::{Sheet, Type};
use crate::content::{Game, Problem};
use crate::editor::{Document, Editor, Template};
use crate::geom::{Length, Pixel, Point, Rect};
use crate::scene::{Area, Moment};
use crate::sim::Seed;
use crate::solve::{Survey, Verdict};
use crate::store::{LevelFile, Origin, Package, Recovery};
use crate::timeline::{Start, Timeline};

pub struct Workbench {
    pub editor: Editor,
    pub camera: Camera,
    /// Where the pointer last was on the canvas.
    pub pointer: Option<Point>,
    /// Whether it is there still, or the menu that it opened there is.
    pub pointer_is_on_canvas: bool,
    /// Whether the arrow that is repeating went down in the editor.
    pub nudging: bool,
    /// Whether the paste that is on its way keeps its own coordinates.
    pub pastes_in_place: bool,
    pub grants: Grants,
    pub analysis: Analysis,
    pub rooms: Rooms,
    /// Counts the levels that have been opened.
    opened: u64,
    origin: Origin,
    follows_the_game: bool,
    pasting: Option<Pasting>,
    keeping: Safekeeping,
}

/// A template, with the line that names its game where it needs one.
pub fn new_level(template: Template, package: &Package) -> Sheet {
    let sheet = template.sheet(&package.game);
    if package.names_itself_in_levels() { sheet.naming_game(&package.game) } else { sheet }
}

impl Workbench {
    pub fn new(package: &Package, seed: Seed, recovery: Recovery) -> Self {
        Self {
            editor: Editor::new(Document::new(new_level(Template::Gate, package), package.game.clone()), seed),
            camera: Camera::default(),
            pointer: None,
            pointer_is_on_canvas: false,
            nudging: false,
            pastes_in_place: false,
            grants: Grants::default(),
            analysis: Analysis::default(),
            rooms: Rooms::default(),
            opened: 0,
            origin: Origin::Untitled,
            follows_the_game: true,
            pasting: None,
            keeping: Safekeeping::new(recovery),
        }
    }

    /// Drops the level that is open, with its edits.
    pub fn replace(&mut self, origin: Origin, file: Option<LevelFile>, sheet: Sheet) {
        self.take_on(origin, file, Editor::new(Document::new(sheet, self.game().clone()), self.editor.snapshot().seed));
    }

    /// Like [`Self::replace`], for a level that has been made ready in the background.
    pub fn take_on(&mut self, origin: Origin, file: Option<LevelFile>, editor: Editor) {
        self.editor = editor;
        self.opened += 1;
        self.origin = file.as_ref().map_or(origin, |file| Origin::File(file.path().into()));
        self.camera = Camera::default();
        self.analysis = Analysis::default();
        self.follows_the_game = false;
        self.pasting = None;
        self.keeping.start_on(file);
    }

    pub fn game(&self) -> &Arc<Game> {
        self.editor.document().game()
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn is_modified(&self) -> bool {
        self.editor.document().is_modified()
    }

    pub fn mark(&self) -> Mark {
        Mark { level: self.opened, steps: self.editor.document().steps_done() }
    }

    /// Whether the designer has neither chosen a level nor touched this one.
    pub fn follows_the_game(&self) -> bool {
        self.follows_the_game && self.editor.document().step_names().len() == 0
    }

    pub fn follow_the_game(&mut self) {
        self.follows_the_game = true;
    }

    /// Gives the work of reading the level for a play-test, with the player at `from` if given.
    ///
    /// It is read from the text that saving would write.
    pub fn prepare_start(&mut self, from: Option<Pixel>) -> impl FnOnce() -> Result<Start, Problem> + Send + use<> {
        self.editor.cancel_gesture();
        self.follows_the_game = false;
        self.analysis.expect_play_test(from);
        let document = self.editor.document();
        let game = self.game().clone();
        let name = self.origin.file_name();
        let seed = self.editor.snapshot().seed;
        let mut sheet = document.shared_sheet();
        let placing = from.map(|from| document.put(Type::Kind(game.player_id()), from).splice);
        let carried = if from.is_some() { self.grants.carried(&game) } else { None };
        move || {
            if let Some(placing) = placing {
                Arc::make_mut(&mut sheet).apply(placing, &game);
            }
            Ok(Start { carried, ..Start::new(game, name, &sheet, seed)? })
        }
    }

    pub fn note_play_test(&mut self, ctx: &egui::Context, timeline: &Timeline) {
        self.analysis.note_play_test(ctx, timeline);
    }

    pub fn analyse(&mut self, ctx: &egui::Context) {
        if self.editor.poll() {
            return ctx.request_repaint();
        }
        self.analysis.update(ctx, self.editor.snapshot(), self.editor.document().game(), &self.origin.file_name());
    }

    /// Of the level as it is shown, if the solver has one yet. Bad news waits to see whether other rooms help.
    pub fn verdict(&self) -> Option<&Verdict> {
        let awaits_rooms = !self.game().rooms.is_empty() && self.rooms.tours(self.editor.snapshot()).is_none();
        self.verdict_by_itself().filter(|verdict| verdict.win().is_some() || !awaits_rooms)
    }

    pub fn verdict_by_itself(&self) -> Option<&Verdict> {
        if self.editor.is_ahead_of_snapshot() {
            return None;
        }
        self.analysis.judgement.verdict(self.editor.snapshot())
    }

    /// Whether the level cannot be won as it starts, and yet the bot has come through it with what other rooms gave.
    pub fn needs_other_rooms(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict.win().is_none())
            && self.rooms.is_on_a_winning_way(self.editor.snapshot())
    }

    /// It follows the verdict.
    pub fn survey(&self) -> Option<&Survey> {
        self.verdict().and(self.analysis.judgement.survey(self.editor.snapshot()))
    }

    pub fn findings(&self) -> Vec<Finding<'_>> {
        self.analysis.judgement.findings(self.editor.snapshot(), self.game())
    }

    /// For a command that depends on the selection or the history, whether those allow it.
    pub fn can(&self, command: &Command) -> Option<bool> {
        let document = self.editor.document();
        Some(match command {
            Command::Cut | Command::Copy | Command::Duplicate | Command::SelectSameKind => {
                document.selected().next().is_some()
            }
            Command::NamePrefab => self.editor.stamp_in_hand().is_some() || document.selected().next().is_some(),
            Command::Arrange(arrangement) if arrangement.is_flip() && self.editor.stamp_in_hand().is_some() => true,
            Command::Delete => !document.selection().is_empty(),
            Command::Arrange(arrangement) => document.selected().nth(arrangement.least() - 1).is_some(),
            Command::PinRolls => document.selected().any(|(_, entry)| entry.what.is_rolled(self.game())),
            Command::TestFromPointer => self.pointer.is_some(),
            _ => return None,
        })
    }

    /// What a row covers on the canvas, if it places anything.
    pub fn area_of_row(&self, row: usize, screen_pixel: Length) -> Option<Rect> {
        let entry = self.editor.document().sheet().rows().get(row)?.entry()?;
        Some(match entry.what {
            Type::Kind(kind) => Rect::new(entry.at.point(), self.game()[kind].size),
            Type::Marker(marker) => self.editor.snapshot().marker_area(marker, screen_pixel, self.game()),
        })
    }

    /// In a side view, what the player sees at the start. A chunk is short enough to show whole.
    pub fn first_screen(&self) -> Option<Area> {
        let snapshot = self.editor.snapshot();
        let game = self.game();
        let scrolls_sideways = game.is_seen_from_the_side() && game.endless().is_none();
        scrolls_sideways.then(|| Moment::still(game, &snapshot.level, &snapshot.world).camera())
    }

    pub fn reveal_row(&mut self, row: usize) {
        if let Some(area) = self.area_of_row(row, Length::ZERO) {
            self.camera.reveal(area.centre());
        }
    }

    /// The position that centres the player on the pointer, within the bounds.
    pub fn player_at_pointer(&self) -> Option<Pixel> {
        let half = Rect::new(Point::default(), self.game().player().size).centre();
        Some(self.editor.snapshot().level.bounds().nearest(self.pointer? - half).rounded())
    }
}
