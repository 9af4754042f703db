//! A profile's preferences.

use super::entry::{Entry, Purpose};
use super::{Form, Page, PageContext, Turn};
use crate::app::common::user::User;
use crate::app::common::{Command, theme};
use crate::content::Words;
use crate::profile::{Percent, Preferences, Theme};
use crate::scene::Dimensions;

pub(super) const MUSIC_ROW: &str = "settings-music";

pub(super) fn show(form: &mut Form, context: &mut PageContext) -> Option<Turn> {
    let words = form.words;
    let now = context.user.preferences().clone();
    form.title(&words.text("menu-settings"));
    let language = language(form, context);
    set(context.user, language, |own, tag| own.language = Some(tag));
    let mut turn = form.button("settings-keys").then(|| Turn::Open(Page::Keys(Default::default())));
    set(
        context.user,
        form.pick("settings-speed", Preferences::GAME_SPEEDS, &now.game_speed, Percent::to_string),
        |own, speed| own.game_speed = speed,
    );
    set(context.user, form.switch("settings-ghost", now.races_best_run), |own, is_on| own.races_best_run = is_on);

    form.gap();
    let volumes: Vec<_> = (0..=10).map(|tenths| Percent(tenths * 10)).collect();
    set(
        context.user,
        form.pick("settings-effects", &volumes, &now.effects_volume, Percent::to_string),
        |own, volume| own.effects_volume = volume,
    );
    set(context.user, form.pick(MUSIC_ROW, &volumes, &now.music_volume, Percent::to_string), |own, volume| {
        own.music_volume = volume
    });
    set(context.user, form.switch("settings-mute", now.is_muted), |own, is_on| own.is_muted = is_on);

    form.gap();
    let view_name = |view: &Dimensions| words.text(["settings-view-2d", "settings-view-3d"][*view as usize]);
    if let Some(view) = form.pick("settings-view", &[Dimensions::Two, Dimensions::Three], &now.view, view_name) {
        context.user.choose_view(view);
    }
    let theme_name = |theme: &Theme| {
        words.text(["settings-theme-dark", "settings-theme-light", "settings-theme-system"][*theme as usize])
    };
    set(
        context.user,
        form.pick("settings-theme", &[Theme::Dark, Theme::Light, Theme::System], &now.theme, theme_name),
        |own, theme| own.theme = theme,
    );
    // The last choice, and any colour that is not on the list, is one that is typed in.
    let colours: Vec<_> = Preferences::BACKGROUNDS.iter().copied().map(Some).chain([None]).collect();
    match form.pick("settings-background", &colours, &Some(now.background), |_| now.background.to_string()) {
        Some(None) => turn = Some(Turn::Open(Page::Entry(Entry::new(Purpose::Background, String::new())))),
        picked => set(context.user, picked.flatten(), |own, colour| own.background = colour),
    }
    form.swatch(theme::rgb(now.background));
    set(
        context.user,
        form.pick("settings-scale", Preferences::UI_SCALES, &now.ui_scale, Percent::to_string),
        |own, scale| own.ui_scale = scale,
    );
    set(context.user, form.switch("settings-reduce-motion", now.reduce_motion), |own, is_on| own.reduce_motion = is_on);
    context.commands.extend(form.switch("settings-full-screen", context.is_full_screen).map(|_| Command::FullScreen));

    form.footnote(words.text("settings-help-about"), form.colours.weak);
    form.or_back(turn)
}

/// Each language is named in itself, unless that cannot be drawn.
fn language(form: &mut Form, context: &PageContext) -> Option<String> {
    let words = form.words;
    let wanted = Words::new(context.user.wanted_language().clone());
    let tags: Vec<String> = context.user.languages().iter().map(|language| language.tag().into()).collect();
    form.pick("settings-language", &tags, &wanted.tag().into(), |_| {
        if User::has_font(context.ctx, &wanted) {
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
