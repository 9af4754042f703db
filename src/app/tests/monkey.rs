//! Random keys, commands and drags through the whole app, in every game.

use rand::RngExt;

use super::*;
use crate::sim::Checksum;
use crate::timeline::Recording;

const KEYS: [Key; 14] = {
    use Key::*;
    [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Space, A, D, F, W, L, Enter, F5, F9, F10]
};

#[test]
fn whatever_is_done_the_run_on_the_timeline_replays_exactly() {
    let events = std::env::var("MONKEY_EVENTS").map_or(60, |events| events.parse().unwrap());
    // These leave the program, the temporary folder or the panels, or take long.
    let is_tame = |command: &Command| {
        use Command::*;
        !matches!(command, Quit | FullScreen | ToggleOwnChooser | Cabinet | ExportGif | ChooseLevel | SaveAs | Save)
    };
    let commands: Vec<Command> = command::listed().filter(is_tame).collect();
    for package in Package::built_in() {
        let home = home();
        let mut window = Window::open(home.path(), Opening::Campaign);
        window.command(Command::SwitchGame(package.game.name.clone().into(), Beginning::Campaign));
        let mut random = Seed(events).stream(&package.game.name);
        for _ in 0..events {
            let [from, to] =
                [(); 2].map(|()| egui::pos2(random.random_range(0.0..1500.0), random.random_range(30.0..910.0)));
            match random.random_range(0..8) {
                _ if window.app().dialog.is_some() => window.tap(Key::Escape),
                0 | 1 => window.command(commands[random.random_range(0..commands.len())].clone()),
                2 => window.drag(from, to, Modifiers::NONE),
                3 => window.drag(from, from, Modifiers::NONE),
                _ => window.send([key(KEYS[random.random_range(0..KEYS.len())], random.random_bool(0.6))]),
            }
        }
        let timeline = window.app().play.timeline();
        let (replayed, diverges_at) =
            Recording::from_bytes(&Recording::of(timeline).to_bytes()).unwrap().verify(|_| {});
        assert_eq!((Checksum::of(&replayed), diverges_at), (Checksum::of(&timeline.world_at(timeline.end())), None));
    }
}
