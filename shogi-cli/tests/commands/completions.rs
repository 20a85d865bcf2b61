//! `shogi completions`.

use crate::sandbox::{shogi, stdout};

#[test]
fn each_shells_script_knows_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = shogi("completions").arg(shell).assert().success().stderr_eq("");
        assert!(["perft", "no-bulk"].iter().all(|word| stdout(&run).contains(word)), "{shell}");
    }
}
