//! The network and its file.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shogi_core::{
    Color, Game, Piece, Position, Rules, Setup, Size, Square, Strictness, strategies,
};
use shogi_engine::{Limits, Network, NetworkError};

use crate::engine;

const BUILT_IN: &[u8] = include_bytes!("../../src/evaluation/network/built_in.nnue");
const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

/// A whole file of version 1, 2 or 3, with `weight` giving each 16 bits from their place.
fn file(version: u32, weight: impl Fn(u32) -> i16) -> Vec<u8> {
    let mut bytes = [&b"SHOGINET"[..], &version.to_le_bytes()].concat();
    let length = match version {
        1 => 642_906,
        2 => 923_482,
        _ => 1_090_546,
    };
    bytes.extend((0..length).map(weight).flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn noise(place: u32) -> i16 {
    (place.wrapping_mul(place).wrapping_mul(0x9e37_79b1) >> 16) as i16
}

/// `position` with each square moved by `place`, and each side renamed by `side`.
fn image(position: &Position, place: fn(u8, u8) -> [u8; 2], side: fn(Color) -> Color) -> Position {
    let mut setup = Setup::empty(Size::STANDARD);
    for (square, piece) in position.pieces() {
        let [file, rank] = place(square.file(), square.rank());
        let piece = Piece::new(side(piece.color), piece.kind);
        setup.set_piece_at(Square::new(file, rank).unwrap(), Some(piece)).unwrap();
    }
    for color in Color::ALL {
        position.hand(color).for_each(|(kind, count)| setup.set_in_hand(side(color), kind, count));
    }
    setup.side_to_move = side(position.side_to_move());
    position.with_setup(&setup, Strictness::Lenient).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_estimate_is_the_same_for_either_colour_and_in_a_mirror(
        position in strategies::position(Position::new()),
    ) {
        let estimate = |position: &Position| Network::built_in().evaluate(position);
        let turned = image(&position, |file, rank| [10 - file, 10 - rank], |it| !it);
        prop_assert_eq!(estimate(&turned), estimate(&position));

        let kings = Color::ALL.map(|it| position.board().king(it));
        if kings.iter().all(|king| king.is_some_and(|it| it.file() != 5)) {
            let mirrored = image(&position, |file, rank| [10 - file, rank], |it| it);
            prop_assert_eq!(estimate(&mirrored), estimate(&position));
        }
    }
}

/// Files that people have trained must keep their meaning. If this fails, make a new version.
#[test]
fn each_version_keeps_its_inputs_and_scales() {
    for (version, expected) in [(1, [1413, 1423]), (2, [2093, 2555]), (3, [2093, 2555])] {
        let network = Network::read(&file(version, |place| noise(place) >> 8)[..]).unwrap();
        let positions = [Position::new(), MIDDLE_GAME.parse().unwrap()];
        assert_eq!(positions.map(|it| network.evaluate(&it)), expected, "version {version}");
    }
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let fault = |bytes: &[u8]| Network::read(bytes).unwrap_err();
    let changed = |place: usize| {
        let mut bytes = BUILT_IN.to_vec();
        bytes[place] ^= 3;
        fault(&bytes)
    };
    assert!(matches!(fault(b""), NetworkError::NotANetwork));
    assert!(matches!(changed(0), NetworkError::NotANetwork));
    assert!(matches!(changed(8), NetworkError::UnknownVersion(0)));
    assert!(matches!(fault(&file(4, noise)), NetworkError::UnknownVersion(4)));
    assert!(matches!(fault(&[file(1, noise), vec![0]].concat()), NetworkError::TooLong));
    for place in [12, BUILT_IN.len() / 2, BUILT_IN.len() - 1] {
        assert!(matches!(changed(place), NetworkError::Checksum));
    }
    for length in [8, 10, 12, BUILT_IN.len() - 1] {
        assert!(matches!(fault(&BUILT_IN[..length]), NetworkError::Truncated(it) if it == length));
    }
    assert!(matches!(Network::read(BUILT_IN.chain(io::repeat(0))), Err(NetworkError::TooLong)));
}

#[test]
fn any_weights_give_a_legal_move_in_any_position() {
    let positions = [
        MIDDLE_GAME,
        "4k4/9/9/9/9/9/9/9/9 b 2R2B4G4S4N4L18P 1",
        "k8/9/9/9/9/9/9/9/8K b 99P9R99g 1",
        "kgggggggg/ggggggggg/ggggggggg/+r+r+r+r+r+r+r+r+r/4+b4/+B+B+B+B+B+B+B+B+B/GGGGGGGGG/GGGGGGGGG/GGGGGGGGK b - 1",
    ];
    for weights in [noise, |_| i16::MIN, |_| i16::MAX] {
        let network = Network::read(&file(3, weights)[..]).unwrap();
        let mut engine = engine(|it| it.network = network);
        for sfen in positions {
            let position = Position::new().with_setup(&sfen.parse().unwrap(), Strictness::Lenient);
            let mut game = Game::from(position.unwrap());
            game.play(engine.search(&game, Limits::nodes(3_000)).best_move.unwrap()).unwrap();
        }
    }
}

#[test]
fn a_new_network_starts_from_an_empty_table() {
    let (mut used, game) = (engine(|_| {}), Game::new());
    used.search(&game, Limits::depth(5));
    let mut options = used.options().clone();
    options.network = Network::read(&file(2, |place| noise(place) >> 8)[..]).unwrap();
    used.set_options(options.clone());
    let [used, new] =
        [used, engine(|it| *it = options)].map(|mut it| it.search(&game, Limits::depth(5)));
    assert_eq!((used.nodes, used.lines), (new.nodes, new.lines));
}

#[test]
fn an_older_file_searches_with_the_parts_of_the_policy_that_it_lacks() {
    let game = Game::from(MIDDLE_GAME.parse::<Position>().unwrap());
    for version in [1, 2] {
        let network = Network::read(&file(version, |place| noise(place) >> 8)[..]).unwrap();
        assert_eq!(engine(|it| it.network = network).search(&game, Limits::depth(3)).depth, 3);
    }
}
