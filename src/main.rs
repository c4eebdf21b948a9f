fn main() -> std::process::ExitCode {
    emptychair::run()
}
