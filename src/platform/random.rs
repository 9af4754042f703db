//! The system's randomness. A run never sees it, except as its seed.

pub fn number() -> u32 {
    rand::random()
}

/// Fit for a secret.
pub fn bytes() -> [u8; 32] {
    rand::random()
}
