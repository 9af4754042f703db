//! A sound, decoded from a WAV or an Ogg Vorbis file.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;
use rodio::{ChannelCount, SampleRate};

/// About twelve minutes of stereo at 44,100 Hz.
const MOST_SAMPLES: usize = 64_000_000;
const RATES: RangeInclusive<u32> = 4_000..=192_000;

#[derive(Clone, Debug)]
pub struct Clip {
    pub(super) channels: ChannelCount,
    pub(super) rate: SampleRate,
    /// The channels in turn. There is at least one sample for each.
    pub(super) samples: Arc<Vec<i16>>,
}

impl Clip {
    /// The ending of `name` says which format it has. Fails with the cause.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, String> {
        if name.to_lowercase().ends_with(".ogg") { Self::of_ogg(bytes) } else { Self::of_wav(bytes) }
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.channels.get()) / f64::from(self.rate.get())
    }

    fn of_wav(bytes: &[u8]) -> Result<Self, String> {
        let explain = |error: hound::Error| format!("it is not a readable WAV of plain samples ({error})");
        let reader = WavReader::new(bytes).map_err(explain)?;
        let format = reader.spec();
        let samples: Result<Vec<i16>, hound::Error> = match format.sample_format {
            SampleFormat::Float => reader.into_samples::<f32>().map(|sample| Ok((sample? * 32768.0) as i16)).collect(),
            SampleFormat::Int => {
                let unused_bits = 32_u16.saturating_sub(format.bits_per_sample).min(31);
                reader.into_samples::<i32>().map(|sample| Ok((sample? << unused_bits >> 16) as i16)).collect()
            }
        };
        Self::checked(format.channels, format.sample_rate, samples.map_err(explain)?)
    }

    fn of_ogg(bytes: &[u8]) -> Result<Self, String> {
        let explain = |error: lewton::VorbisError| format!("it is not a readable Ogg Vorbis file ({error})");
        let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(explain)?;
        let mut samples = Vec::new();
        while samples.len() <= MOST_SAMPLES
            && let Some(packet) = reader.read_dec_packet_itl().map_err(explain)?
        {
            samples.extend(packet);
        }
        Self::checked(reader.ident_hdr.audio_channels.into(), reader.ident_hdr.audio_sample_rate, samples)
    }

    fn checked(channels: u16, rate: u32, mut samples: Vec<i16>) -> Result<Self, String> {
        let Some(channels) = ChannelCount::new(channels).filter(|channels| channels.get() <= 2) else {
            return Err(format!("it has {channels} channels, and a sound is mono or stereo"));
        };
        let Some(rate) = SampleRate::new(rate).filter(|rate| RATES.contains(&rate.get())) else {
            return Err(format!("its rate is {rate} Hz, and a sound has {} to {}", RATES.start(), RATES.end()));
        };
        if samples.len() > MOST_SAMPLES {
            return Err("it is over the limit of 64 million samples, or about twelve minutes".into());
        }
        samples.truncate(samples.len() - samples.len() % usize::from(channels.get()));
        if samples.is_empty() {
            return Err("it holds no sound".into());
        }
        Ok(Self { channels, rate, samples: samples.into() })
    }
}
