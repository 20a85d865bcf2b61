//! Networks in YaneuraOu's format.

use std::fs;
use std::num::NonZeroU8;
use std::path::PathBuf;

use shogi_core::{Game, Position, Rules, Strictness};
use shogi_engine::{Limits, Network, NetworkError};

use crate::engine;

const KP: &str = "Features=K+P[1710->256x2],Network=AffineTransform[1<-32](ClippedReLU[32](\
    AffineTransform[32<-32](ClippedReLU[32](AffineTransform[32<-512](InputSlice[512(0:512)])))))";
const HALF_KP_INPUTS: usize = 125_388;

/// A start, a handicap, and a middle game with White to move and promoted pieces.
const POSITIONS: [&str; 3] = [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "1nsgkgsn1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/+R8/LN+b4KL w RGgsn5p 1",
];

/// A file with arbitrary small weights.
fn file(description: &str, inputs: usize, width: usize, [first, second]: [usize; 2]) -> Vec<u8> {
    let noise = |count: usize, size: u32| {
        (0..count as u32)
            .map(move |it| (it.wrapping_mul(it).wrapping_mul(0x9e37_79b1) >> 16) % (2 * size + 1))
            .map(move |it| it as i32 - size as i32)
    };
    let mut bytes = [0x7AF3_2F16, 0, description.len() as u32].map(u32::to_le_bytes).concat();
    bytes.extend(description.bytes().chain([0; 4]));
    let period: Vec<_> = noise(10_007, 12).flat_map(|it| (it as i16).to_le_bytes()).collect();
    let length = 2 * width * (1 + inputs);
    bytes.extend_from_slice(&period.repeat(length / period.len() + 1)[..length]);
    bytes.extend([0; 4]);
    for (inputs, outputs, size) in [(2 * width, first, 6), (first, second, 40), (second, 1, 100)] {
        bytes.extend(noise(outputs, 900).flat_map(|it| (it + 1_500).to_le_bytes()));
        bytes.extend(noise(outputs * inputs.next_multiple_of(32), size).map(|it| it as u8));
    }
    bytes
}

fn kp_file(description: &str) -> Vec<u8> {
    file(description, 1710, 256, [32, 32])
}

fn values(network: &Network) -> [i32; 3] {
    POSITIONS.map(|sfen| network.nn_bin_value(&sfen.parse().unwrap()).unwrap())
}

/// The values are those of YaneuraOu 9.70's command `e` with the same files.
#[test]
fn both_kinds_of_inputs_give_the_values_that_yaneuraou_gives() {
    let half_kp = file("", HALF_KP_INPUTS, 256, [32, 32]);
    assert_eq!(values(&Network::read(&kp_file(KP)[..]).unwrap()), [3076, 2698, 3224]);
    assert_eq!(values(&Network::read(&half_kp[..]).unwrap()), [3353, 3368, 1327]);
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn a_published_network_gives_its_published_values() {
    let folder =
        PathBuf::from(std::env::var_os("SHOGI_TEST_DATA").unwrap()).join("ecosystem/vectors");
    let network =
        Network::read(fs::File::open(folder.join("kp-20190115.nn.bin")).unwrap()).unwrap();
    let table = fs::read_to_string(folder.join("nnue-kp-20190115.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split_once('\t').unwrap()).collect();
    assert_eq!(rows.len(), 200);
    for (sfen, value) in rows {
        assert_eq!(network.nn_bin_value(&sfen.parse().unwrap()), value.parse().ok(), "{sfen}");
    }
}

#[test]
fn the_size_decides_the_shape_whatever_the_description_says() {
    let read = |description: &str| Network::read(&kp_file(description)[..]).unwrap();
    let wrong = KP.replace("K+P[1710", "HalfKP(Friend)[125388");
    assert!(read(KP) == read("") && read(KP) == read(&wrong));

    let unlisted = KP
        .replace("256x2", "128x2")
        .replace("[32<-512]", "[8<-256]")
        .replace("[32<-32]", "[96<-8]");
    assert!(Network::read(&file(&unlisted, 1710, 128, [8, 96])[..]).is_ok());
}

#[test]
fn the_scale_divides_the_value_and_a_pawn_is_90() {
    let network = Network::read(&kp_file(KP)[..]).unwrap();
    let scaled = |scale| values(&network.clone().with_scale(NonZeroU8::new(scale).unwrap()));
    assert_eq!(values(&network), scaled(2).map(|it| it / 8));
    assert_eq!(scaled(24), scaled(2).map(|it| it / 12));
    assert_eq!(scaled(1), [31_753; 3], "a value is clamped below the mate scores");
    assert_eq!(network.evaluate(&Position::new()), values(&network)[0] * 100 / 90);
}

#[test]
fn the_engine_plays_with_it_and_falls_back_where_it_cannot() {
    let network = Network::read(&kp_file(KP)[..]).unwrap();
    let lines = |network: &Network, position: &Position| {
        engine(|it| it.network = network.clone())
            .search(&Game::from(position.clone()), Limits::depth(3))
            .lines
    };
    assert_ne!(lines(&network, &Position::new()), lines(&Network::built_in(), &Position::new()));
    for sfen in [
        "4k4/9/9/9/9/9/9/9/9 b 2P 1",
        "k8/9/9/9/9/9/9/1+R7/8K b 2r 1",
        "k8/9/9/9/9/9/9/9/8K b 19P 1",
    ] {
        let position =
            Position::new().with_setup(&sfen.parse().unwrap(), Strictness::Lenient).unwrap();
        assert_eq!(network.nn_bin_value(&position), None);
        assert_eq!(lines(&network, &position), lines(&Network::built_in(), &position));
    }
}

#[test]
fn another_kind_of_file_is_refused_by_name() {
    let fault = |bytes: &[u8]| Network::read(bytes).unwrap_err();
    let whole = kp_file(KP);
    for (bytes, name) in [
        (&kp_file("ModelType=SFNNWithoutPsqt;")[..], "SFNN"),
        (&kp_file(&KP.replace("ClippedReLU", "SCReLU")), "SCReLU"),
        (&file("Features=HalfKPE9(Friend)[1128492->256x2]", 9, 256, [32, 32]), "HalfKPE9"),
        (b"\x17\x2f\xf3\x7a\0\0\0\0", "version 0x7AF32F17"),
        (b"\x20\x2f\xf3\x7a\0\0\0\0", "Stockfish"),
        (b"\x08\x07\x12\x07pytorch", "ONNX"),
        (b"7z\xbc\xaf\x27\x1c", "7z archive"),
    ] {
        assert!(fault(bytes).to_string().contains(name), "{}", fault(bytes));
    }
    for length in [4, 20, 1_000, whole.len() - 1] {
        assert!(matches!(fault(&whole[..length]), NetworkError::Truncated(it) if it == length));
    }
    assert!(matches!(fault(&[&whole[..], b"\0"].concat()), NetworkError::UnknownShape));
}
