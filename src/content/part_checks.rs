//! The parts that work only beside another, and those that never do.

use super::game_checks::Checker;
use super::{Kind, Part, Phase};

impl Part {
    /// A kind that has it needs one of these too, if there are any.
    pub(super) fn companions(self) -> &'static [Self] {
        match self {
            Self::Ring | Self::Wave | Self::Rain | Self::Phases | Self::Armour => &[Self::Patterns],
            Self::Glide => &[Self::Jump],
            Self::ThrowsOff => &[Self::Stompable],
            Self::Pursues => &[Self::Path],
            Self::Crumbles => &[Self::Blocks],
            Self::Spin | Self::Missile => &[Self::Touch],
            Self::Price => &[Self::Item, Self::Grows, Self::Shield, Self::Magnet],
            _ => &[],
        }
    }

    fn rivals(self) -> &'static [Self] {
        match self {
            Self::Pursues | Self::Missile => &[Self::Blocks],
            Self::Spin => &[Self::Blocks, Self::Tiles, Self::Drawn, Self::Order],
            Self::Crumbles => &[Self::Linked, Self::Lock, Self::Burns],
            _ => &[],
        }
    }
}

impl Checker<'_> {
    pub fn check_companions(&mut self, kind: &Kind) {
        for part in kind.parts() {
            let companions = part.companions();
            if !companions.is_empty() && !companions.iter().any(|&other| kind.has(other)) {
                let names: Vec<String> = companions.iter().map(|other| format!("`{other}`")).collect();
                self.add(part, format!("`{part}` needs {}", names.join(" or ")));
            }
            if let Some(rival) = part.rivals().iter().find(|&&other| kind.has(other)) {
                self.add(part, format!("`{part}` does not go with `{rival}`"));
            }
        }
        if kind.secret && !kind.is_collectable() {
            self.add("secret", "`secret` needs a `touch.collect`");
        }
        if kind.pursues.is_some() && self.game.endless().is_some() {
            self.add("pursues", "`pursues` does not work in an endless game");
        }
    }

    pub fn check_phases(&mut self, kind: &Kind) {
        if kind.phases.len() > Phase::MOST {
            return self.add("phases", format!("a kind has at most {} phases", Phase::MOST));
        }
        for (index, phase) in kind.phases.iter().enumerate() {
            let path = format!("phases.{index}.attacks");
            if !(1..=Phase::MOST).contains(&phase.attacks.len()) {
                self.add(&path, format!("a phase has 1 to {} attacks", Phase::MOST));
            }
            if let Some(lacking) = phase.attacks.iter().find(|&&assault| !kind.can_make(assault)) {
                self.add(&path, format!("a phase has `{}`, and the kind has no such part", lacking.name()));
            }
            if kind.phases[..index].iter().any(|earlier| earlier.health == phase.health) {
                self.add(format!("phases.{index}.health"), format!("two phases begin at health {}", phase.health));
            }
        }
    }
}
