//! Sound for the page, which asks for each stretch of samples as it needs it.

use std::cell::RefCell;

use rodio::mixer::{Mixer, MixerSource};
use wasm_bindgen::prelude::*;

use super::page;
use crate::platform::speakers::{Device, RATE, STEREO};

thread_local! {
    static MIXED: RefCell<Option<MixerSource>> = const { RefCell::new(None) };
}

pub struct Speakers(Mixer);

impl Default for Speakers {
    fn default() -> Self {
        let (mixer, mixed) = rodio::mixer::mixer(STEREO, RATE);
        MIXED.set(Some(mixed));
        Self(mixer)
    }
}

impl Device for Speakers {
    fn mixer(&self) -> &Mixer {
        &self.0
    }

    fn wake(&self) {
        page::start_sound();
    }
}

#[wasm_bindgen(js_name = fillSound)]
pub fn fill_sound(left: &mut [f32], right: &mut [f32]) {
    MIXED.with_borrow_mut(|mixed| {
        for sample in left.iter_mut().zip(right).flat_map(|(left, right)| [left, right]) {
            *sample = mixed.as_mut().and_then(MixerSource::next).unwrap_or(0.0);
        }
    });
}
