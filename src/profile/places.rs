//! A list of positions as one line of text, `120,300 168,300`. As nested lists, a level's worth would take far more.

use serde::{Deserialize, Serialize};

use crate::geom::Pixel;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Places(pub Vec<Pixel>);

impl From<Places> for String {
    fn from(places: Places) -> Self {
        let pairs: Vec<String> = places.0.iter().map(|at| format!("{},{}", at.x, at.y)).collect();
        pairs.join(" ")
    }
}

impl TryFrom<String> for Places {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let place = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Pixel::new(x.parse().ok()?, y.parse().ok()?))
        };
        let places: Option<Vec<Pixel>> = text.split_whitespace().map(place).collect();
        places.map(Self).ok_or("a place is not written as `x,y`")
    }
}
