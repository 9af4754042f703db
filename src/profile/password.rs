//! A profile's password. It keeps the players of one computer apart, and encrypts nothing.

use argon2::{Argon2, Params, PasswordHash, PasswordHasher, PasswordVerifier};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A stored hash that asks for more than these is not worked out. Ours ask for 19 MiB and 2 passes.
const MOST_KIBIBYTES: u32 = 128 << 10;
const MOST_PASSES: u32 = 10;

/// Its Argon2id hash, as a PHC string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Password(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    Wrong,
    /// What is stored is no hash that can be checked.
    Damaged,
}

impl Password {
    pub fn new(typed: &str, salt: &[u8; 32]) -> Self {
        let hash = Argon2::default().hash_password_with_salt(&bytes_of(typed), salt);
        Self(hash.expect("the salt and the usual costs are within Argon2's limits").to_string())
    }

    pub fn check(&self, typed: &str) -> Result<(), Refused> {
        let hash = PasswordHash::new(&self.0).map_err(|_| Refused::Damaged)?;
        let costs = Params::try_from(&hash).map_err(|_| Refused::Damaged)?;
        if costs.m_cost() > MOST_KIBIBYTES || costs.t_cost() > MOST_PASSES {
            return Err(Refused::Damaged);
        }
        Argon2::default().verify_password(&bytes_of(typed), &hash).map_err(|_| Refused::Wrong)
    }
}

/// Keyboards differ in how they encode an accent, and in the width of what they type.
fn bytes_of(typed: &str) -> Vec<u8> {
    typed.nfkc().collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_password_opens_it_however_its_accents_are_encoded() {
        let password = Password::new("caf\u{E9} 7", &[1; 32]);
        assert!(password.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{password:?}");
        assert_eq!(password.check("cafe\u{301} \u{FF17}"), Ok(()));
        assert_eq!(password.check("Caf\u{E9} 7"), Err(Refused::Wrong));
        assert_ne!(password, Password::new("caf\u{E9} 7", &[2; 32]));
    }

    #[test]
    fn a_hash_that_is_damaged_or_would_take_all_the_memory_is_refused_at_once() {
        let good = Password::new("a", &[1; 32]).0;
        for bad in ["".into(), "a".into(), good.replace("m=19456", "m=4000000000"), good.replace("t=2", "t=99999")] {
            assert_eq!(Password(bad).check("a"), Err(Refused::Damaged));
        }
    }
}
