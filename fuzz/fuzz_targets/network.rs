//! Network files: the input as it is, and then repeated as the weights of a file of each kind.

#![no_main]

use shogi_core::{Game, Position};
use shogi_engine::{Engine, Limits, Network, Options};

const MODEL: &[u8] = include_bytes!("../../shogi-engine/src/evaluation/network/built_in.nnue");
const HEADER: usize = 12;
const CHECKSUM: usize = 4;
/// The version, a hash, and the length of an empty description.
const NN_BIN_HEADER: &[u8; 12] = b"\x16\x2f\xf3\x7a\0\0\0\0\0\0\0\0";
const KP_BODY: usize = 893_740;
const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if Network::read(bytes).is_ok() || bytes.is_empty() {
        return;
    }
    let mut file = [&MODEL[..HEADER], &bytes.repeat(MODEL.len().div_ceil(bytes.len()))].concat();
    file.truncate(MODEL.len() - CHECKSUM);
    file.extend(crc32fast::hash(&file).to_le_bytes());

    let nn_bin =
        [&NN_BIN_HEADER[..], &bytes.repeat(KP_BODY.div_ceil(bytes.len()))[..KP_BODY]].concat();
    for file in [file, nn_bin] {
        let mut options = Options::default();
        options.hash_megabytes = 1;
        options.network = Network::read(&file[..]).expect("the file is whole");
        let mut game = Game::from(MIDDLE_GAME.parse::<Position>().expect("it is an SFEN"));
        let best = Engine::with_options(options).search(&game, Limits::nodes(500)).best_move;
        assert_eq!(game.play(best.expect("the game is not over")), Ok(()));
    }
});
