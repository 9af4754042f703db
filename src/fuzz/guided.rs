//! Hands a parser to libFuzzer, which is guided by coverage. `.ci/fuzz` makes the one build that links it.

use std::ffi::{CString, c_char, c_int};
use std::sync::OnceLock;

use crate::testing::number_from_environment;

type Callback = unsafe extern "C" fn(*const u8, usize) -> c_int;

unsafe extern "C" {
    fn LLVMFuzzerRunDriver(count: *mut c_int, arguments: *mut *const *const c_char, callback: Callback) -> c_int;
}

static TARGET: OnceLock<fn(&[u8]) -> bool> = OnceLock::new();

/// A panic cannot leave it and so aborts, upon which libFuzzer writes the case to the working folder.
unsafe extern "C" fn try_case(bytes: *const u8, length: usize) -> c_int {
    // SAFETY: libFuzzer lends that many bytes for the call.
    let bytes = unsafe { std::slice::from_raw_parts(bytes, length) };
    TARGET.wait()(bytes);
    0
}

/// It ends the process, so a run of the tests has one parser.
pub fn fuzz(samples: &[Vec<u8>], target: fn(&[u8]) -> bool) {
    TARGET.set(target).expect("one parser is named");
    std::fs::create_dir_all("corpus").unwrap();
    for (number, sample) in samples.iter().enumerate() {
        std::fs::write(format!("corpus/sample-{number}"), sample).unwrap();
    }
    let time = format!("-max_total_time={}", number_from_environment("FUZZ_SECONDS", 60));
    let words = ["fuzz", "corpus", "-timeout=20", "-rss_limit_mb=2048", &time].map(|word| CString::new(word).unwrap());
    let pointers = words.each_ref().map(|word| word.as_ptr());
    // SAFETY: the arguments are as many as is said, and outlive the call.
    unsafe { LLVMFuzzerRunDriver(&mut (pointers.len() as c_int), &mut pointers.as_ptr(), try_case) };
}
