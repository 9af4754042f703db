//! A game is made and changed in the window alone.

use egui::Role::TextInput;

use super::*;
use crate::app::common::sound::wav_of;
use crate::content::making::{LevelList, Named, Rename};
use crate::content::{Game, Part};
use crate::geom::Size;
use crate::scene::PictureId;
use crate::store::Origin;

const WISP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/wisp.png");

impl Window {
    /// In the editor, on the first level of a game that has just been made from a template.
    fn making(home: &Path, template: &str) -> Self {
        let template = Package::templates().find(|own| own.game.name == template).unwrap();
        Self::of_game(home, copy_of(&template, "mine", home), Opening::Edit(None))
    }

    fn again(home: &Path) -> Self {
        Self::of_game(home, Package::open(&home.join("config/games/mine")).unwrap(), Opening::Edit(None))
    }

    fn game(&self) -> &Game {
        &self.app().game.package.game
    }

    fn in_game(&self, file: &str) -> PathBuf {
        self.app().game.package.folder().unwrap().join(file)
    }

    fn text_of(&self, file: &str) -> String {
        fs::read_to_string(self.in_game(file)).unwrap()
    }

    fn make(&mut self, making: Making) {
        self.command(Command::Make(making));
    }

    fn rename(&mut self, from: Named, to: &str) {
        self.make(Making::Rename(Rename { from, to: to.into() }));
    }

    /// By its whole label.
    fn press(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().scroll_to_me();
        self.frames(20);
        let centre = self.harness.get_all_by_label(label).last().unwrap().rect().center();
        self.drag(centre, centre, Modifiers::NONE);
        self.frames(2);
    }

    fn nudge_everything(&mut self) {
        self.reveal(Panel::Canvas);
        self.command(Command::SelectAll);
        self.tap(Key::ArrowRight);
    }
}

#[test]
fn a_new_game_is_made_from_a_template_opens_in_the_editor_and_joins_the_cabinet() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.command(Command::NewGame);
    window.press("Adventure");
    window.choose("Moon / Hop");
    window.frames(3);
    let folder = home.path().join("config/games/moon-hop");
    assert_eq!((window.game().title.as_str(), window.app().mode), ("Moon / Hop", Mode::Edit));
    assert_eq!(window.app().workbench.origin(), &Origin::File(folder.join("levels/garden.csv")));
    assert_eq!(window.app().settings.game_folders, [folder]);
    window.wait_until(|window| window.shows("The bot's way: garden, cellar, garden, tower."));
}

#[test]
fn the_whole_games_verdict_follows_an_edit_that_is_not_saved() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    window.command(Command::Open(Origin::File(window.in_game("levels/cellar.csv"))));
    window.wait_until(|window| window.shows("The whole game can be won"));
    window.click_level(263.0, 56.0, Modifiers::NONE);
    window.tap(Key::Delete);
    assert!(!window.rows().contains("Key"));
    window.wait_until(|window| window.shows("The bot came to cellar, garden, and to no goal"));
}

#[test]
fn a_room_whose_key_lies_in_another_is_winnable_with_items() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    let tower = window.in_game("levels/tower.csv");
    let rows = window.text_of("levels/tower.csv").replace("Bramble", "Door");
    fs::write(&tower, rows.split_inclusive('\n').filter(|row| !row.starts_with("Stairs")).collect::<String>()).unwrap();
    window.command(Command::Open(Origin::File(tower)));
    window.wait_until(|window| window.shows("Winnable with items"));
    assert!(window.shows("needs the Key") && !window.shows("Unwinnable"));
}

#[test]
fn a_dropped_sheet_becomes_a_kind_whose_frames_are_picked_by_clicking() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    let before = window.text_of("game.toml");
    window.drop_file(WISP.into());
    window.press("It is a sprite sheet");
    for (label, value) in [("Frame width", "16"), ("height", "16"), ("Margin", "1"), ("Spacing", "2")] {
        window.set_field(label, value);
    }
    assert!(window.shows("in 4 frames"));
    window.press("Make the Kind");
    window.click("Add a part");
    window.press("Add the part animation");
    window.press("Add frames to animation.poses.run");
    for frame in ["wisp#2", "wisp#0", "wisp#3"] {
        window.press(frame);
    }
    window.tap(Key::Escape);
    window.press("Remove wisp#0 from animation.poses.run");
    window.chord(CTRL, Key::S);

    let saved = window.text_of("game.toml");
    assert!(
        before.lines().all(|line| saved.contains(line)) && saved.contains("run = [\"wisp#2\", \"wisp#3\"]"),
        "{saved}"
    );
    assert_eq!(fs::read(window.in_game("pictures/wisp.png")).unwrap(), fs::read(WISP).unwrap());
    let art = window.app().game.art();
    let whole = image::open(WISP).unwrap().into_rgba8();
    let alphas: Vec<u8> = art.picture(art.id("wisp#3")).pixels().iter().map(|pixel| pixel.alpha()).collect();
    assert_eq!(alphas, (0..256).map(|index| whole.get_pixel(55 + index % 16, 1 + index / 16)[3]).collect::<Vec<u8>>());
}

#[test]
fn a_drag_of_the_box_leaves_the_picture_where_it_is_and_is_one_step() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    window.reveal(Panel::Kinds);
    window.press("Kind Key");
    let room = window.harness.get_by_label("Box over the picture").rect();
    // The 16 pixels of the picture are shown at nine points each.
    let corner = room.center() - egui::Vec2::splat(72.0);
    window.drag(corner, corner + egui::vec2(18.0, 36.0), Modifiers::NONE);
    let key = |window: &Window| window.game()[window.game().kind_named("Key").unwrap()].clone();
    let drawn = key(&window).drawn.unwrap();
    assert_eq!(
        (key(&window).size, drawn.size.width, drawn.offset),
        (Size { width: 14, height: 12 }, 16, Pixel::new(-2, -4))
    );
    window.chord(CTRL, Key::Z);
    assert!(key(&window).drawn.is_none() && !window.app().game.is_modified());
}

#[test]
fn undo_goes_back_through_the_changes_to_the_game_and_to_the_level_in_their_order() {
    let home = home();
    let mut window = Window::making(home.path(), "platformer");
    let state = |window: &Window| (window.rows(), window.app().game.package.definition.clone());
    let mut states = vec![state(&window)];
    let coin = window.game().kind_named("Coin").unwrap();
    let steps: [&dyn Fn(&mut Window); 7] = [
        &Window::nudge_everything,
        &|window| window.make(Making::AddKind(Change::duplicating_kind(coin, window.game()))),
        &|window| window.command(Command::PasteText("Coin2,8,8".into())),
        &|window| window.rename(Named::Kind("Coin".into()), "Acorn"),
        &Window::nudge_everything,
        &|window| window.change(Change::adding_part(Part::Path, coin, window.game()).unwrap()),
        &|window| window.command(Command::RevertDefinition),
    ];
    for step in steps {
        step(&mut window);
        assert!(states.last() != Some(&state(&window)));
        states.push(state(&window));
    }
    for (command, order) in
        [(Command::Undo, states.iter().rev().collect::<Vec<_>>()), (Command::Redo, states.iter().collect())]
    {
        for expected in &order[1..] {
            window.command(command.clone());
            assert_eq!(state(&window), **expected);
        }
        assert!(!window.app().can(&command));
    }
}

#[test]
fn a_kind_is_renamed_in_every_level_and_prefab_and_in_edits_that_are_not_saved() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    fs::create_dir(window.in_game("prefabs")).unwrap();
    fs::write(window.in_game("prefabs/Pair.csv"), "Coin,0,0\nCoin,16,0\n").unwrap();
    let files = ["game.toml", "levels/garden.csv", "levels/cellar.csv", "prefabs/Pair.csv"];
    let before = files.map(|file| window.text_of(file));
    window.nudge_everything();
    window.reveal(Panel::Kinds);
    window.press("Kind Coin");
    window.enter_in(TextInput, "Name of the kind", "Ducat");
    assert_eq!(files.map(|file| window.text_of(file)), before.clone().map(|text| text.replace("Coin", "Ducat")));
    assert!(window.rows().contains("Ducat") && window.app().workbench.is_modified());

    window.chord(CTRL, Key::Z);
    assert_eq!(files.map(|file| window.text_of(file)), before);
    window.chord(CTRL, Key::S);
    assert!(window.app().dialog.is_none() && !window.app().workbench.is_modified(), "our own rewriting is no conflict");
}

#[test]
fn a_chunks_kind_can_be_renamed() {
    let home = home();
    let mut window = Window::making(home.path(), "runner");
    window.rename(Named::Kind("Laser".into()), "Ray");
    assert_eq!(window.app().game.package.reopened().unwrap().game, window.app().game.package.game);
    assert!(window.text_of("levels/gap.csv").contains("Ray,") && window.game().kind_named("Laser").is_none());
}

#[test]
fn levels_are_added_renamed_reordered_and_removed_and_exits_follow() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    window.reveal(Panel::Setup);
    window.enter_in(TextInput, "Name of garden", "Front Lawn");
    assert!(window.text_of("levels/tower.csv").contains("to=levels/front-lawn.csv:tower"));
    assert_eq!(window.app().workbench.origin(), &Origin::File(window.in_game("levels/front-lawn.csv")));
    assert!(!window.in_game("levels/garden.csv").exists());
    window.enter_in(TextInput, "Name of cellar", "tower");
    assert!(window.shows("already") && window.in_game("levels/cellar.csv").exists());

    window.click("New level");
    window.press("Move level-2 up");
    assert_eq!(window.game().levels, ["levels/level-2.csv", "levels/front-lawn.csv"]);
    window.press("Remove cellar");
    assert!(window.shows("of front-lawn.csv still has `levels/cellar.csv`"));
    window.press("Remove level-2");
    assert!(window.game().levels.len() == 1 && window.in_game("levels/level-2.csv").exists());
}

#[test]
fn a_new_level_or_room_of_any_template_has_no_problem_and_can_be_won() {
    for template in Package::template_names() {
        let home = home();
        let mut window = Window::making(home.path(), template);
        for &list in LevelList::of(window.game()) {
            window.make(Making::AddLevel(list, "fresh".into()));
            let file = window.in_game(list.files(window.game()).last().unwrap());
            window.command(Command::Open(Origin::File(file)));
            window.wait_until(|window| window.app().workbench.verdict().is_some());
            assert_eq!(window.app().workbench.editor.snapshot().problems, [], "{template}");
            assert!(window.app().workbench.verdict().unwrap().win().is_some(), "{template} {list:?}");
        }
    }
}

#[test]
fn a_kind_that_a_level_has_is_not_deleted() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    window.reveal(Panel::Kinds);
    window.press("Kind Lever");
    window.press("Delete the kind");
    assert!(window.shows("of levels/cellar.csv still has `Lever`") && !window.app().game.is_modified());
}

#[test]
fn what_needs_a_file_in_a_built_in_game_is_done_in_a_copy() {
    let home = home();
    let mut window = Window::of_game(home.path(), Package::open("escape".as_ref()).unwrap(), Opening::Edit(None));
    window.reveal(Panel::Setup);
    window.click("New level");
    window.choose("Longer");
    window.chord(CTRL, Key::S);
    let copy = Package::open(&home.path().join("config/games/longer")).unwrap().complete().unwrap();
    assert_eq!(copy.game.levels[8], "levels/escape/level-9.csv");
    assert!(copy.all_levels(home.path()).iter().all(|level| copy.read_level(level).is_ok()));
}

#[test]
fn a_missing_picture_has_a_stand_in_and_a_problem_until_it_is_dropped_in() {
    let home = home();
    let window = Window::making(home.path(), "adventure");
    fs::rename(window.in_game("pictures/tree.png"), home.path().join("tree.png")).unwrap();
    fs::write(window.in_game("pictures/glow.png"), "not a picture").unwrap();
    drop(window);
    let mut window = Window::again(home.path());
    let tree = |window: &Window| window.app().game.art().id("tree");
    assert!(tree(&window) == PictureId::MISSING && window.shows("pictures/tree.png: it is missing"));
    assert!(window.shows("pictures/glow.png: it is not a readable PNG"));
    window.drop_file(home.path().join("tree.png"));
    assert!(tree(&window) != PictureId::MISSING && !window.shows("tree.png: it is missing"));
}

#[test]
fn a_bad_picture_or_sound_is_named_with_its_cause_and_not_added() {
    let home = home();
    let mut window = Window::making(home.path(), "flappy");
    for (name, cause) in
        [("a.png", "not a readable PNG"), ("a.wav", "not a readable WAV"), ("a.ogg", "not a readable Ogg")]
    {
        fs::write(home.path().join(name), "plain text").unwrap();
        window.drop_file(home.path().join(name));
        assert!(window.shows(&format!("{name}: it is {cause}")) && window.app().dialog.is_none());
    }
    assert!(!window.in_game("sounds").exists() && !window.in_game("pictures/a.png").exists());
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_that_leaves_the_folder() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    let outside = home.path().join("outside");
    fs::create_dir(&outside).unwrap();
    fs::rename(window.in_game("levels/tower.csv"), outside.join("tower.csv")).unwrap();
    std::os::unix::fs::symlink(outside.join("tower.csv"), window.in_game("levels/tower.csv")).unwrap();
    std::os::unix::fs::symlink(&outside, window.in_game("sounds")).unwrap();
    window.drop_file("tests/samples/tone.ogg".into());
    assert!(window.shows("leads out of the game's folder"));
    window.rename(Named::Kind("Coin".into()), "Ducat");
    assert_eq!(fs::read_dir(&outside).unwrap().count(), 1);
    assert!(
        ["levels/tower.csv", "levels/garden.csv", "game.toml"]
            .iter()
            .all(|file| !window.text_of(file).contains("Ducat"))
    );
}

#[test]
fn a_games_own_effect_and_music_are_heard() {
    let home = home();
    let mut window = Window::making(home.path(), "platformer");
    let format =
        hound::WavSpec { channels: 2, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    // The program's own sounds swing both ways, and these do not.
    fs::write(home.path().join("Boing.WAV"), wav_of(format, 20_000_i16, 800)).unwrap();
    fs::write(home.path().join("theme.wav"), wav_of(format, -9000_i16, 6 * 8000)).unwrap();
    window.drop_file(home.path().join("Boing.WAV"));
    window.drop_file(home.path().join("theme.wav"));
    window.press("sounds.jump");
    window.press("boing.wav");
    window
        .harness
        .state_mut()
        .workbench
        .editor
        .apply(|level| level.set_property(crate::content::Property::Music, Some("theme.wav")));
    window.wait_until(|window| {
        ["boing.wav", "theme.wav"].iter().all(|name| window.app().game.sounds.clip(name).is_some())
    });

    let heard =
        |window: &mut Window, samples| (0..samples).map(|_| window.heard.next().unwrap_or(0.0)).collect::<Vec<f32>>();
    window.tap(Key::F5);
    let music = heard(&mut window, 11_025)[11_000];
    assert!(music < -0.01 && heard(&mut window, 500).iter().all(|&sample| sample == music));
    window.hold(Key::Space, 3);
    assert!(heard(&mut window, 500)[100..].iter().all(|&sample| sample > music + 0.05));
}

#[test]
fn changes_to_a_game_come_back_after_a_kill_and_then_the_level_that_needs_them() {
    let home = home();
    let mut window = Window::making(home.path(), "platformer");
    window.make(Making::AddKind(Change::duplicating_kind(window.game().kind_named("Coin").unwrap(), window.game())));
    window.command(Command::PasteText("Coin2,8,8".into()));
    window.frames(45);
    let changed = window.app().game.package.definition.clone();
    drop(window);

    assert!(Window::open(home.path(), Opening::Campaign).shows("The game `mine` has unsaved changes"));
    let mut window = Window::again(home.path());
    window.press("Recover");
    window.press("Recover");
    assert_eq!(window.app().game.package.definition, changed);
    assert!(window.rows().contains("Coin2,") && !window.app().workbench.editor.snapshot().has_errors());
    window.chord(CTRL, Key::S);
    window.frames(3);
    drop(window);
    assert!(Window::again(home.path()).app().dialog.is_none());
}

#[test]
fn a_row_chooses_its_frame_and_an_exit_its_place_from_lists() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    window.click_level(168.0, 216.0, Modifiers::NONE);
    window.press("Choose the frame");
    window.press("things#17");
    window.press("Choose where it leads");
    window.press("tower: down");
    window.tap(Key::X);
    assert!(
        window.rows().contains("Stairs,160,208,name=cellar,to=levels/tower.csv:down,frame=17,flip=across"),
        "{}",
        window.rows()
    );
}

#[test]
fn every_page_of_the_setup_and_every_kind_draws_in_every_game() {
    let home = home();
    for package in Package::built_in().chain(Package::templates()) {
        let kinds: Vec<_> = package.game.kinds().map(|(id, kind)| (id, kind.parts().last())).collect();
        let mut window = Window::of_game(home.path(), package, Opening::Edit(None));
        window.reveal(Panel::Kinds);
        for (id, part) in kinds {
            window.harness.state_mut().panel_states.kinds.show_kind(id);
            window.frames(1);
            assert!(part.is_none_or(|part| window.shows(&part.to_string())));
        }
        window.reveal(Panel::Setup);
        for (page, words) in [
            ("World", "gate.reach"),
            ("Settings", "background"),
            ("Sheets", "Add a picture"),
            ("Sounds", "sounds.win"),
            ("Keys", "keys.left"),
            ("Texts", "text.title"),
        ] {
            window.click(page);
            assert!(window.shows(words), "{page}");
        }
        assert!(!window.app().game.is_modified());
    }
}

#[test]
fn no_key_changes_the_level_while_another_tab_covers_it() {
    let home = home();
    let mut window = Window::making(home.path(), "adventure");
    window.command(Command::SelectAll);
    window.reveal(Panel::Kinds);
    window.taps(&[Key::Delete, Key::ArrowLeft, Key::X]);
    assert!(!window.app().workbench.is_modified());
}

#[test]
fn a_title_gets_a_layer_and_a_boss_gets_phases_by_mouse() {
    let home = home();
    let mut window = Window::making(home.path(), "exploration");
    window.reveal(Panel::Setup);
    window.press("Illustrations");
    window.press("➕ New layer");
    assert_eq!(window.game().screens.ending.layers.len(), 1);

    let game = window.game().clone();
    let (id, enemy) = game.kinds().find(|(_, kind)| kind.is_enemy() && kind.walk.is_some()).unwrap();
    window.change(Change::removing_part(Part::Walk, id, &game));
    window.change(Change::adding_part(Part::Phases, id, window.game()).unwrap());
    window.reveal(Panel::Kinds);
    window.press(&format!("Kind {}", enemy.name));
    window.press("➕ New phase");
    window.press("volley");
    let attacks: Vec<usize> = window.game()[id].phases.iter().map(|phase| phase.attacks.len()).collect();
    assert_eq!(attacks, [2, 1]);
}
