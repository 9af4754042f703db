use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use rodio::mixer::{Mixer, MixerSource};
use strum::IntoEnumIterator;

use super::*;
use crate::content::USUAL_MUSIC;
use crate::store::Package;

/// A quarter of a second of 440 Hz at half of full scale, on the left channel of two.
const TONE: &[u8] = include_bytes!("../../../../tests/samples/tone.ogg");

impl Device for Mixer {
    fn mixer(&self) -> &Self {
        self
    }
}

/// A device whose sound a test reads. It has the format of the program's own sounds, which so go through unchanged.
pub fn capture() -> (Box<dyn Device>, MixerSource) {
    let own = usual_effect(Cue::Jump).unwrap();
    let (mixer, heard) = rodio::mixer::mixer(own.channels, own.rate);
    (Box::new(mixer), heard)
}

/// A file in which every sample is the same.
pub fn wav_of<S: hound::Sample + Copy>(format: WavSpec, sample: S, frames: usize) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, format).unwrap();
    for _ in 0..frames * usize::from(format.channels) {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

const PLAIN: WavSpec =
    WavSpec { channels: 2, sample_rate: 48_000, bits_per_sample: 16, sample_format: SampleFormat::Int };

#[test]
fn every_cue_and_every_settings_music_has_a_sound() {
    for cue in Cue::iter() {
        assert!(usual_effect(cue).is_some_and(|clip| clip.samples.len() > 200));
    }
    assert!(USUAL_MUSIC.iter().all(|name| usual_tune(name).is_some_and(|tune| tune.seconds() >= 45.0)));
    // Padding at the end of the file would be heard as a gap in the loop.
    assert_eq!(usual_tune("title").unwrap().seconds(), 56.0);
    for package in Package::built_in().chain(Package::templates()) {
        assert!(package.game.settings.iter().all(|setting| USUAL_MUSIC.contains(&setting.music())));
    }
}

#[test]
fn a_wav_is_as_loud_at_every_depth() {
    let depth = |bits_per_sample| WavSpec { bits_per_sample, ..PLAIN };
    let float = WavSpec { sample_format: SampleFormat::Float, ..depth(32) };
    let halves = [
        wav_of(depth(8), -64_i8, 480),
        wav_of(depth(16), -16_384_i16, 480),
        wav_of(depth(24), -(1_i32 << 22), 480),
        wav_of(depth(32), -(1_i32 << 30), 480),
        wav_of(float, -0.5_f32, 480),
    ];
    for bytes in halves {
        let clip = Clip::decode("a.WAV", &bytes).unwrap();
        assert_eq!((clip.samples[0], clip.seconds()), (-16_384, 0.01));
    }
}

#[test]
fn an_ogg_keeps_its_length_and_its_channels() {
    let clip = Clip::decode("tone.ogg", TONE).unwrap();
    let peak = |channel: usize| clip.samples.iter().skip(channel).step_by(2).map(|sample| sample.abs()).max().unwrap();
    assert!((clip.seconds() - 0.25).abs() < 0.02, "{}", clip.seconds());
    assert!((15_000..18_000).contains(&peak(0)) && peak(1) < 1000);
}

#[test]
fn a_bad_sound_gets_its_cause() {
    let good = wav_of(PLAIN, 1_i16, 100);
    for (name, bytes, cause) in [
        ("a.wav", &b"ID3 and an MP3"[..], "not a readable WAV"),
        ("a.wav", &good[..good.len() - 9], "not a readable WAV"),
        ("a.ogg", &good, "not a readable Ogg Vorbis"),
        ("a.wav", &wav_of(PLAIN, 1_i16, 0), "holds no sound"),
        ("a.wav", &wav_of(WavSpec { channels: 6, ..PLAIN }, 1_i16, 9), "6 channels"),
        ("a.wav", &wav_of(WavSpec { sample_rate: 1, ..PLAIN }, 1_i16, 9), "1 Hz"),
    ] {
        assert!(Clip::decode(name, bytes).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn no_damage_to_the_start_of_a_sound_panics() {
    let mut refused = 0;
    for (name, good) in [("a.wav", wav_of(PLAIN, 1_i16, 20)), ("a.ogg", TONE.to_vec())] {
        for index in 0..good.len().min(120) {
            for byte in [0, 1, 0x7f, 0xff] {
                let mut damaged = good.clone();
                damaged[index] = byte;
                refused += usize::from(Clip::decode(name, &damaged).is_err());
            }
            refused += usize::from(Clip::decode(name, &good[..index]).is_err());
        }
    }
    assert!(refused > 500);
}

#[test]
fn fuzzed_sound_files_are_read_or_refused() {
    let floats = WavSpec { bits_per_sample: 32, sample_format: SampleFormat::Float, ..PLAIN };
    let samples = [wav_of(PLAIN, 0x3131_i16, 40), wav_of(floats, 0.7_f32, 40), TONE.to_vec()];
    crate::fuzz::fuzz(&samples, |bytes| ["a.wav", "a.ogg"].iter().any(|name| Clip::decode(name, bytes).is_ok()));
}
