//! The program `shogi-usi`.

fn main() -> std::process::ExitCode {
    eprintln!("error: `shogi-usi` is not written yet");
    std::process::ExitCode::FAILURE
}
