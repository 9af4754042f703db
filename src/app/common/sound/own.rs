//! A game's own sounds, which are decoded in the background.

use std::collections::BTreeMap;
use std::task::Poll;

use super::Clip;
use crate::content::Problem;
use crate::platform::jobs::Job;
use crate::progress::Progress;
use crate::sim::Checksum;
use crate::store::Package;

/// Of all of them together. Each takes two bytes.
const MOST_SAMPLES: usize = 128_000_000;

#[derive(Clone, Default)]
struct Decoded {
    /// By the names of their files, each with the checksum of that.
    clips: BTreeMap<String, (Checksum, Clip)>,
    faults: Vec<Problem>,
}

#[derive(Default)]
pub struct OwnSounds {
    decoded: Decoded,
    decoding: Option<Job<Decoded>>,
}

impl OwnSounds {
    /// Those whose files are as they were are not decoded again.
    pub fn load(&mut self, ctx: &egui::Context, package: &Package) {
        if package.game.sound_files().is_empty() {
            *self = Self::default();
            return;
        }
        let known = self.decoded.clone();
        let package = package.clone();
        self.decoding = Some(Job::spawn(ctx, move |progress| decode_all(&package, &known, progress)));
    }

    /// Takes in what has been decoded meanwhile.
    pub fn poll(&mut self) {
        if let Some(Poll::Ready(decoded)) = self.decoding.as_ref().map(Job::poll) {
            self.decoding = None;
            let fault = || Problem::error("the game's sounds could not be decoded", "standard error says why");
            self.decoded = decoded.unwrap_or_else(|| Decoded { faults: vec![fault()], ..Decoded::default() });
        }
    }

    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.decoded.clips.get(name).map(|(_, clip)| clip)
    }

    /// Why some cannot be heard.
    pub fn faults(&self) -> &[Problem] {
        &self.decoded.faults
    }
}

fn decode_all(package: &Package, known: &Decoded, progress: &Progress) -> Decoded {
    let mut all = Decoded::default();
    let mut samples = 0;
    for name in package.game.sound_files().into_iter().take_while(|_| progress.check().is_ok()) {
        let mut blame =
            |cause: &str, remedy| all.faults.push(Problem::error(format!("sounds/{name}: {cause}"), remedy));
        match decode(package, name, known) {
            Ok((checksum, clip)) => {
                samples += clip.samples.len();
                if samples > MOST_SAMPLES {
                    blame("with this one, the game's sounds are over the limit of 128 million samples", "shorten some");
                    break;
                }
                all.clips.insert(name.into(), (checksum, clip));
            }
            Err(cause) => blame(&cause, "replace the file, or choose another sound"),
        }
    }
    all
}

fn decode(package: &Package, name: &str, known: &Decoded) -> Result<(Checksum, Clip), String> {
    let bytes = package.sound(name).map_err(|error| error.cause)?;
    let checksum = Checksum::of_bytes(&bytes);
    match known.clips.get(name) {
        Some((own, clip)) if *own == checksum => Ok((checksum, clip.clone())),
        _ => Ok((checksum, Clip::decode(name, &bytes)?)),
    }
}
