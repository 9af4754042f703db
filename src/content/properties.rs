//! What a level says of itself: its name, idea, setting, music and par time. None of it changes a run.

use strum::IntoStaticStr;

use super::{Game, is_longer_than, quoted};
use crate::geom::{TICKS_PER_SECOND, Ticks};

const LONGEST_NAME: usize = 80;
const LONGEST_ABOUT: usize = 160;
const LONGEST_PAR_SECONDS: f64 = 86_400.0;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties {
    pub name: Option<String>,
    /// Its idea, in a line.
    pub about: Option<String>,
    /// As the game spells it.
    pub setting: Option<String>,
    pub music: Option<String>,
    pub par: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Property {
    Name,
    About,
    Setting,
    Music,
    Par,
}

impl Property {
    pub const ALL: [Self; 5] = [Self::Name, Self::About, Self::Setting, Self::Music, Self::Par];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Properties {
    /// Fails with what the value may be.
    pub fn set(&mut self, property: Property, text: &str, game: &Game) -> Result<(), String> {
        let one_of = |names: Vec<&str>| {
            let names: Vec<String> = names.into_iter().map(quoted).collect();
            format!("one of {}", names.join(", "))
        };
        match property {
            Property::Name if text.is_empty() || is_longer_than(text, LONGEST_NAME) => {
                return Err(format!("a name of up to {LONGEST_NAME} characters"));
            }
            Property::Name => self.name = Some(text.replace(char::is_control, " ")),
            Property::About if text.is_empty() || is_longer_than(text, LONGEST_ABOUT) => {
                return Err(format!("a line of up to {LONGEST_ABOUT} characters"));
            }
            Property::About => self.about = Some(text.replace(char::is_control, " ")),
            Property::Setting => {
                let names = || game.settings.iter().map(|setting| setting.name.as_str());
                let name = names().find(|name| name.eq_ignore_ascii_case(text));
                self.setting = Some(name.ok_or_else(|| one_of(names().collect()))?.into());
            }
            Property::Music => {
                let name = game.tunes().into_iter().find(|name| name.eq_ignore_ascii_case(text));
                self.music = Some(name.ok_or_else(|| one_of(game.tunes()))?.into());
            }
            Property::Par => self.par = Some(par_of(text).ok_or("seconds, as in `45`, `62.5` or `1:30`, up to a day")?),
        }
        Ok(())
    }
}

fn par_of(text: &str) -> Option<Ticks> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let minutes: u16 = minutes.trim().parse().ok()?;
    let seconds: f64 = seconds.trim_end_matches('s').trim().replace(',', ".").parse().ok()?;
    let total = f64::from(minutes) * 60.0 + seconds;
    let is_sensible = seconds >= 0.0 && (0.1..=LONGEST_PAR_SECONDS).contains(&total);
    is_sensible.then(|| Ticks((total * f64::from(TICKS_PER_SECOND)).round() as u32))
}
