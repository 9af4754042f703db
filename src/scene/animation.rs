//! A stretch of a run as an animated GIF.

use color_quant::NeuQuant;
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::{Art, Colour, Moment, Scene, health_colour, rasterise};
use crate::content::{Game, Level, Words};
use crate::geom::{Tick, Ticks};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Event, World};

const LONGER_SIDE: u16 = 768;
/// GIF delays are hundredths of a second, and three ticks are exactly five of them.
const FRAME_TICKS: Ticks = Ticks(3);
const FRAME_DELAY: u16 = 5;
/// Marks a pixel that is the same as in the frame before, which is most of them.
const UNCHANGED: u8 = 255;

/// Films `world` until tick `last`. `advance` runs its next tick, and leaves that tick's events.
pub fn export_gif(
    (game, level, art, words): (&Game, &Level, &Art, &Words),
    mut world: World,
    last: Tick,
    mut advance: impl FnMut(&mut World, &mut Vec<Event>),
    progress: &Progress,
) -> Result<Vec<u8>, Cancelled> {
    let film = |world: &World, journal: &[(Tick, Event)]| {
        let moment = Moment { is_lively: true, ..Moment::still(game, level, world) }.remembering(journal);
        rasterise(&Scene::of_play(moment, art, words), art, LONGER_SIDE.into())
    };
    let mut journal = Vec::new();
    let mut events = Vec::new();
    progress.begin(world.tick().until(last).0.div_ceil(FRAME_TICKS.0).into());
    let first = film(&world, &[]);
    let [width, height] = [first.width(), first.height()].map(|side| side as u16);
    let mut palette = Palette::new(&first, game, art);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.colours()).expect("memory takes any GIF");
    encoder.set_repeat(gif::Repeat::Infinite).expect("memory takes any GIF");
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    loop {
        let picture = film(&world, &journal);
        // Rounding can make one frame a row or a column larger or smaller than the first.
        let places = (0..first.height()).flat_map(|y| (0..first.width()).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| picture.pixel(x, y).unwrap_or(PremultipliedColorU8::TRANSPARENT));
        let changes = pixels.zip(&mut shown).map(|(pixel, shown)| {
            let index = palette.index_of([pixel.red(), pixel.green(), pixel.blue()]);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        });
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes.collect::<Vec<_>>(), Some(UNCHANGED));
        frame.delay = FRAME_DELAY;
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame).expect("memory takes any GIF");
        if world.tick() >= last || world.is_over() {
            return Ok(encoder.into_inner().expect("memory takes any GIF"));
        }
        for _ in 0..world.tick().until(last).min(FRAME_TICKS).0 {
            advance(&mut world, &mut events);
            journal.extend(events.drain(..).filter(Event::is_logged).map(|event| (world.tick(), event)));
        }
        progress.advance()?;
    }
}

/// One palette for the whole film, so that still ground does not shimmer.
struct Palette {
    quantiser: NeuQuant,
    /// The index for each colour of six bits a channel, once it has been asked for.
    known: Vec<u8>,
}

impl Palette {
    /// Learns from the first frame, and from every sprite and health colour, since any may turn up later.
    fn new(first: &Pixmap, game: &Game, art: &Art) -> Self {
        let sprites = game.sprite_names().into_iter().flat_map(|name| art.picture(art.id(name)).pixels());
        let pixels = first.pixels().iter().step_by(2).chain(sprites).filter(|pixel| pixel.is_opaque());
        let text = [0, 50, 100].map(health_colour).into_iter().flat_map(|Colour(rgba)| std::iter::repeat_n(rgba, 3000));
        let sample: Vec<u8> =
            pixels.map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), 255]).chain(text).flatten().collect();
        Self { quantiser: NeuQuant::new(3, UNCHANGED.into(), &sample), known: vec![UNCHANGED; 1 << 18] }
    }

    fn colours(&self) -> Vec<u8> {
        self.quantiser.color_map_rgb()
    }

    fn index_of(&mut self, rgb: [u8; 3]) -> u8 {
        let known = &mut self.known[rgb.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2))];
        if *known == UNCHANGED {
            *known = self.quantiser.index_of(&[rgb[0], rgb[1], rgb[2], 255]) as u8;
        }
        *known
    }
}
