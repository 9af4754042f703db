//! A profile's preferences.

use super::entry::{Entry, Purpose};
use super::{Desk, Form, Page, Turn};
use crate::app::user::User;
use crate::app::{Command, theme};
use crate::content::Words;
use crate::profile::{Percent, Preferences, Theme};

pub(super) const MUSIC_ROW: &str = "settings-music";

pub(super) fn show(form: &mut Form, desk: &mut Desk) -> Option<Turn> {
    let (words, now) = (form.words, desk.user.preferences().clone());
    form.title(&words.text("menu-settings"));
    let language = language(form, desk);
    set(desk.user, language, |own, tag| own.language = Some(tag));
    let mut turn = form.button("settings-keys").then(|| Turn::Open(Page::Keys(Default::default())));
    set(
        desk.user,
        form.pick("settings-speed", Preferences::GAME_SPEEDS, &now.game_speed, Percent::to_string),
        |own, speed| own.game_speed = speed,
    );

    form.gap();
    let volumes: Vec<_> = (0..=10).map(|tenths| Percent(tenths * 10)).collect();
    set(desk.user, form.pick("settings-effects", &volumes, &now.effects_volume, Percent::to_string), |own, volume| {
        own.effects_volume = volume
    });
    set(desk.user, form.pick(MUSIC_ROW, &volumes, &now.music_volume, Percent::to_string), |own, volume| {
        own.music_volume = volume
    });
    set(desk.user, form.switch("settings-mute", now.is_muted), |own, is_on| own.is_muted = is_on);

    form.gap();
    let theme_name = |theme: &Theme| {
        words.text(["settings-theme-dark", "settings-theme-light", "settings-theme-system"][*theme as usize])
    };
    set(
        desk.user,
        form.pick("settings-theme", &[Theme::Dark, Theme::Light, Theme::System], &now.theme, theme_name),
        |own, theme| own.theme = theme,
    );
    // The last choice, and any colour that is not on the list, is one that is typed in.
    let colours: Vec<_> = Preferences::BACKGROUNDS.iter().copied().map(Some).chain([None]).collect();
    match form.pick("settings-background", &colours, &Some(now.background), |_| now.background.to_string()) {
        Some(None) => turn = Some(Turn::Open(Page::Entry(Entry::new(Purpose::Background, String::new())))),
        picked => set(desk.user, picked.flatten(), |own, colour| own.background = colour),
    }
    form.swatch(theme::rgb(now.background));
    set(
        desk.user,
        form.pick("settings-scale", Preferences::UI_SCALES, &now.ui_scale, Percent::to_string),
        |own, scale| own.ui_scale = scale,
    );
    set(desk.user, form.switch("settings-reduce-motion", now.reduce_motion), |own, is_on| own.reduce_motion = is_on);
    desk.commands.extend(form.switch("settings-full-screen", desk.is_full_screen).map(|_| Command::FullScreen));

    form.footnote(words.text("settings-help-about"), form.colours.weak);
    form.or_back(turn)
}

/// Each language is named in itself, unless that cannot be drawn.
fn language(form: &mut Form, desk: &Desk) -> Option<String> {
    let (words, wanted) = (form.words, Words::new(desk.user.wanted_language().clone()));
    let tags: Vec<String> = desk.user.languages().iter().map(|language| language.tag().into()).collect();
    form.pick("settings-language", &tags, &wanted.tag().into(), |_| {
        if User::has_font(desk.ctx, &wanted) {
            wanted.text("language-name")
        } else {
            words.text_with("settings-no-font", &[("language", &wanted.text("language-name-in-english"))])
        }
    })
}

fn set<T: Clone + 'static>(user: &mut User, picked: Option<T>, change: fn(&mut Preferences, T)) {
    if let Some(value) = picked {
        user.change(move |profile| change(&mut profile.preferences, value.clone()));
    }
}
