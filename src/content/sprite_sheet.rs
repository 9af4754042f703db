//! A picture that holds a grid of frames, and the names of those: `hero#3`.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::geom::{Pixel, Size};

const FRAME_SIGN: char = '#';

/// In the pixels of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpriteSheet {
    pub frame: Size,
    /// Left of and above the first frame.
    #[serde(default)]
    pub margin: u8,
    /// Between two frames.
    #[serde(default)]
    pub spacing: u8,
}

impl SpriteSheet {
    pub const MOST_FRAMES: usize = 4096;

    /// The columns and rows of whole frames in a picture of this size.
    pub fn grid(self, picture: Size) -> [i32; 2] {
        let spacing = i32::from(self.spacing);
        let fitting = |room: i32, side: i32| (room - i32::from(self.margin) + spacing).max(0) / (side + spacing);
        [fitting(picture.width, self.frame.width), fitting(picture.height, self.frame.height)]
    }

    /// The top left of each frame, in reading order. Fails with why the picture cannot be cut so.
    pub fn corners(self, picture: Size) -> Result<Vec<Pixel>, String> {
        let [columns, rows] = self.grid(picture);
        let Size { width, height } = self.frame;
        let frames = (columns * rows) as usize;
        if frames == 0 {
            return Err(format!(
                "it is {} × {}, and holds no frame of {width} × {height}",
                picture.width, picture.height
            ));
        }
        if frames > Self::MOST_FRAMES {
            return Err(format!(
                "it holds {frames} frames of {width} × {height}, and the limit is {}",
                Self::MOST_FRAMES
            ));
        }
        let start = |rank: i32, side: i32| i32::from(self.margin) + rank * (side + i32::from(self.spacing));
        let corner = |index: i32| Pixel::new(start(index % columns, width), start(index / columns, height));
        Ok((0..columns * rows).map(corner).collect())
    }
}

pub fn frame_name(sheet: &str, frame: usize) -> String {
    format!("{sheet}{FRAME_SIGN}{frame}")
}

/// The sheet and the frame, for a name that is spelt like a frame's.
pub fn split_frame_name(name: &str) -> Option<(&str, usize)> {
    let (sheet, frame) = name.rsplit_once(FRAME_SIGN)?;
    Some((sheet, frame.parse().ok()?))
}

impl Game {
    /// The name of the file that a picture comes from. Unless the game has that sheet, `a#1` is a file's name.
    pub fn file_of_picture<'a>(&self, name: &'a str) -> &'a str {
        split_frame_name(name).map(|(sheet, _)| sheet).filter(|sheet| self.sheets.contains_key(*sheet)).unwrap_or(name)
    }
}

#[test]
fn frames_lie_within_the_margin_and_the_spacing() {
    let size = |width, height| Size { width, height };
    let sheet = SpriteSheet { frame: size(16, 16), margin: 1, spacing: 2 };
    let corners = [(1, 1), (19, 1), (1, 19), (19, 19)].map(|(x, y)| Pixel::new(x, y));
    assert_eq!(sheet.corners(size(36, 36)).unwrap(), corners);
    assert_eq!(sheet.corners(size(35, 35)).unwrap(), corners, "the far margin may be missing");
    assert_eq!(sheet.corners(size(34, 17)).unwrap().len(), 1);
    assert!(sheet.corners(size(16, 16)).unwrap_err().contains("holds no frame"));
    assert!(sheet.corners(size(4096, 4096)).unwrap_err().contains("the limit"));
}
