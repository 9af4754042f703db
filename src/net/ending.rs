//! Why two players are not, or are no longer, playing together.

use super::Role;
use super::handshake::Release;
use crate::content::Words;
use crate::geom::Tick;
use crate::timeline::Recording;

#[derive(Debug)]
pub enum Ending {
    NoSuchPlace(String),
    NoSocket(String),
    NoAnswer,
    WrongSecret,
    /// The host has a guest already.
    Full,
    /// With the host's.
    OtherRelease(Release),
    /// Nothing has come from them for too long.
    Lost(Role),
    Left(Role),
    /// They sent something that cannot be used, for this reason.
    Unusable(Role, String),
    Desync(Box<Desync>),
}

/// The two worlds had different checksums.
#[derive(Debug)]
pub struct Desync {
    pub tick: Tick,
    /// The other side's is missing if it did not arrive.
    pub recordings: Vec<(Role, Recording)>,
}

impl Ending {
    pub fn describe(&self, words: &Words) -> String {
        match self {
            Self::NoSuchPlace(place) => words.text_with("online-no-such-place", &[("place", place)]),
            Self::NoSocket(cause) => words.text_with("online-no-socket", &[("cause", cause)]),
            Self::NoAnswer => words.text("online-no-answer"),
            Self::WrongSecret => words.text("online-wrong-secret"),
            Self::Full => words.text("online-full"),
            Self::OtherRelease(theirs) => {
                let theirs = theirs.to_string();
                let ours = Release::own().to_string();
                words.text_with("online-other-release", &[("theirs", &theirs), ("ours", &ours)])
            }
            Self::Lost(Role::Host) => words.text("online-host-lost"),
            Self::Lost(Role::Guest) => words.text("online-guest-lost"),
            Self::Left(Role::Host) => words.text("online-host-left"),
            Self::Left(Role::Guest) => words.text("online-guest-left"),
            Self::Unusable(Role::Host, cause) => words.text_with("online-host-unusable", &[("cause", cause)]),
            Self::Unusable(Role::Guest, cause) => words.text_with("online-guest-unusable", &[("cause", cause)]),
            Self::Desync(desync) => words.text_with("online-desync", &[("tick", &desync.tick.to_string())]),
        }
    }
}
