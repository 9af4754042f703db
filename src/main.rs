fn main() -> std::process::ExitCode {
    #[cfg(all(feature = "gui", target_os = "linux"))]
    prefer_chinese_shapes();
    shadow_dimension::main()
}

/// Chinese and Japanese draw some characters differently, and with neither for a locale fontconfig picks Japanese.
#[cfg(all(feature = "gui", target_os = "linux"))]
#[expect(clippy::disallowed_methods, reason = "only here is it known that no other thread has started")]
fn prefer_chinese_shapes() {
    let locale = sys_locale::get_locale().unwrap_or_default();
    let has_own_shapes = ["zh", "ja", "ko"].iter().any(|language| locale.starts_with(language));
    if !has_own_shapes && std::env::var_os("FC_LANG").is_none() {
        // SAFETY: this is the first thing that the program does, so no other thread reads the environment.
        unsafe { std::env::set_var("FC_LANG", "en:zh-cn") };
    }
}
