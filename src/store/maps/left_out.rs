//! What a map has that a game cannot hold, counted and put into words.

use std::collections::BTreeMap;

use crate::content::count;

/// Further ones are only counted.
const MOST_NAMED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lack {
    Polygon,
    Text,
    Ellipse,
    FreeRotation,
    Fraction,
    TooLarge,
    UnknownTile,
    Hidden,
    Parallax,
    Blending,
    TileShape,
    LongAnimation,
    Fitting,
    Flip,
    Property,
    Neighbours,
    ExtraPlayer,
    NoKind,
    Chosen,
    FurtherPicture,
}

impl Lack {
    fn words(self, number: usize) -> String {
        let of = |noun| count(number, noun);
        match self {
            Self::Polygon => of("polygon"),
            Self::Text => of("text"),
            Self::Ellipse => format!("the curve of {}, kept as a box", of("ellipse")),
            Self::FreeRotation => format!("the free rotation of {}, kept to the nearest quarter turn", of("object")),
            Self::Fraction => format!("fractions of a pixel in {}, rounded", of("place")),
            Self::TooLarge => format!("{} of more than 4,096 pixels a side", of("stretched picture")),
            Self::UnknownTile => format!("{} that no tileset has", of("tile")),
            Self::Hidden => format!("{} of decoration", of("hidden piece")),
            Self::Parallax => format!("the parallax of {}", of("layer")),
            Self::Blending => format!("the blend mode of {}", of("layer")),
            Self::TileShape => format!("the collision shapes of {}, kept as whole tiles", of("tile")),
            Self::LongAnimation => format!("the frames after the 120th of {}", of("animation")),
            Self::Fitting => format!("the tiling or fitting of {}, kept stretched", of("picture")),
            Self::Flip => format!("the flip or turn of {}, whose kind has none", of("piece")),
            Self::Property => format!("{} that no part reads", of("custom property")),
            Self::Neighbours => format!("the ways between {}, which are played in turn", of("neighbouring level")),
            Self::ExtraPlayer => format!("{}, after the first of a level", of("further player")),
            Self::NoKind => format!("{} of no kind that the game has", of("piece")),
            Self::Chosen => format!("{}, as chosen", of("piece")),
            Self::FurtherPicture => of("further picture"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct LeftOut {
    counts: BTreeMap<Lack, usize>,
    pictures: Vec<String>,
}

impl LeftOut {
    pub fn add(&mut self, lack: Lack) {
        self.add_many(lack, 1);
    }

    pub fn add_many(&mut self, lack: Lack, number: usize) {
        if number > 0 {
            *self.counts.entry(lack).or_default() += number;
        }
    }

    /// `what` says which picture it is, and why it cannot be had.
    pub fn add_picture(&mut self, what: String) {
        if self.pictures.contains(&what) {
            return;
        }
        if self.pictures.len() == MOST_NAMED {
            self.add(Lack::FurtherPicture);
        } else {
            self.pictures.push(what);
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let counted = self.counts.iter().map(|(lack, &number)| lack.words(number));
        self.pictures.iter().cloned().chain(counted).collect()
    }
}
