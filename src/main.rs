fn main() -> std::process::ExitCode {
    shadow_dimension::main()
}
