//! Packed positions, move codes, policy labels and input planes.

use proptest::prelude::*;
use shogi_core::{Color, Handicap, InvalidSetup, Move, Position, Rules, Strictness};
use shogi_notation::training::{Choice, Hcp, MoveCode, PackError, PackedSfen, Planes};
use shogi_notation::training::{PolicyLabel, UnpackError};

fn vectors() -> impl Iterator<Item = (Position, Move, [&'static str; 10])> {
    let rows: Vec<[_; 10]> = super::rows(include_str!("training.tsv")).collect();
    assert_eq!(rows.len(), 200);
    rows.into_iter().map(|row| (row[0].parse().unwrap(), row[1].parse().unwrap(), row))
}

fn bytes(hex: &str) -> [u8; 32] {
    std::array::from_fn(|index| u8::from_str_radix(&hex[2 * index..][..2], 16).unwrap())
}

fn lenient(sfen: &str) -> Position {
    Position::from_setup(&sfen.parse().unwrap(), Strictness::Lenient).unwrap()
}

#[test]
fn positions_pack_and_unpack_as_in_cshogi() {
    for (position, _, [sfen, _, psfen, hcp, ..]) in vectors() {
        assert_eq!(PackedSfen::try_from(&position).unwrap().to_string(), psfen, "{sfen}");
        assert_eq!(Hcp::try_from(&position).unwrap().to_string(), hcp, "{sfen}");
        let unpacked = PackedSfen::from(bytes(psfen)).to_position_at(position.move_number());
        assert_eq!(unpacked.unwrap().to_string(), position.to_string());
        assert_eq!(Hcp::from(bytes(hcp)).to_position(), Ok(position));
    }
}

#[test]
fn moves_have_cshogis_codes_and_labels() {
    for (position, mv, [.., yaneuraou, apery, label, _, _, _]) in vectors() {
        for (code, number) in [(MoveCode::YaneuraOu, yaneuraou), (MoveCode::Apery, apery)] {
            assert_eq!(code.encode(mv), number.parse().ok());
            assert_eq!(code.decode(number.parse().unwrap()), Some(mv));
        }
        let label = PolicyLabel::from_index(label.parse().unwrap());
        assert_eq!(PolicyLabel::from_move(mv, position.side_to_move()), label);
        assert_eq!(label.unwrap().to_move(&position), Some(mv));
    }
}

#[test]
fn planes_are_cshogis_and_overwrite_the_whole_buffer() {
    for (position, _, [sfen, .., basic, entering_king, _]) in vectors() {
        for (planes, hash) in [(Planes::Basic, basic), (Planes::EnteringKing, entering_king)] {
            let mut values = vec![7.0; planes.value_count()];
            planes.write(&position, &mut values).unwrap();
            let raw: Vec<_> = values.iter().map(|value| value.to_le_bytes()).collect();
            assert_eq!(hmac_sha256::Hash::hash(raw.as_flattened()), bytes(hash), "{sfen}");
        }
    }
    let error = Planes::Basic.write(&Position::new(), &mut [0.0; 81]).unwrap_err();
    assert_eq!((error.expected, error.found), (119 * 81, 81));
}

#[test]
fn every_legal_move_has_its_own_label() {
    for (position, ..) in vectors() {
        for mv in position.legal_moves() {
            let label = PolicyLabel::from_move(mv, position.side_to_move()).unwrap();
            assert_eq!(label.to_move(&position), Some(mv), "{position}");
        }
    }
    assert_eq!(PolicyLabel::from_index(0).unwrap().to_move(&Position::new()), None);
    assert_eq!(PolicyLabel::from_index(2187), None);
    for mv in ["7g5d", "K*5e", "10a9a"] {
        assert_eq!(PolicyLabel::from_move(mv.parse().unwrap(), Color::Black), None);
    }
}

#[test]
fn each_move_has_one_code() {
    for code in [MoveCode::YaneuraOu, MoveCode::Apery] {
        let moves: Vec<_> = (0..=u16::MAX).filter_map(|it| Some((it, code.decode(it)?))).collect();
        assert_eq!(moves.len(), 2 * 81 * 80 + 7 * 81);
        assert!(moves.into_iter().all(|(number, mv)| code.encode(mv) == Some(number)));
        assert_eq!(code.encode("K*5e".parse().unwrap()), None);
        let special = [Choice::NoMove, Choice::NullMove, Choice::Resign, Choice::DeclareWin];
        assert_eq!([0, 129, 258, 387].map(|it| code.decode_choice(it).unwrap()), special);
    }
}

#[test]
fn handicaps_and_extreme_hands_survive() {
    let sparse = ["k8/9/9/9/9/9/9/9/8K b - 1", "k8/9/9/9/9/9/9/9/8K w 2r2b4g4s4n4l18p 1"];
    for position in Handicap::ALL.iter().map(|&it| Position::from(it)).chain(sparse.map(lenient)) {
        assert_eq!(PackedSfen::try_from(&position).unwrap().to_position().unwrap(), position);
        assert_eq!(Hcp::try_from(&position).unwrap().to_position().unwrap(), position);
    }
}

#[test]
fn a_position_that_does_not_fit_is_refused() {
    let error = |sfen| Hcp::try_from(&lenient(sfen)).unwrap_err();
    let color = Color::Black;
    assert_eq!(error("4k4/9/9/9/9/9/9/9/9 b G 1"), PackError::MissingKing { color });
    for sfen in [
        "4k4/9/9/9/9/9/9/9/4K4 b 19P 1",
        "4k4/9/9/9/9/9/9/9/4K4 b 127P 1",
        "kgggggggg/ggggggggg/ggggggggg/9/rrrrrrrrr/rrrrrrrrr/rrrrrrrrr/rrrrrrrrr/rrrrrrrrK b - 1",
    ] {
        assert!(matches!(error(sfen), PackError::Invalid(InvalidSetup::TooManyPieces { .. })));
    }
    assert_eq!(error("4k4/9/9/P8/P8/9/9/9/4K4 b - 1").code(), "crowded-file");
    assert_eq!(error("4k4/9/9/9/9/9/9/n8/4K4 b - 1").code(), "dead-piece");
}

#[test]
fn damaged_bytes_say_what_is_wrong() {
    let error = |bytes: [u8; 32]| PackedSfen::from(bytes).to_position().unwrap_err();
    assert_eq!(error([0; 32]), UnpackError::KingsOnOneSquare);
    assert_eq!(error([255; 32]), UnpackError::KingOffBoard { color: Color::Black, number: 127 });
    let mut all_rooks = [255; 32];
    all_rooks[..2].copy_from_slice(&[0, 0x81]);
    assert_eq!(error(all_rooks), UnpackError::Overrun);

    // Writers without box codes left 7 zero bits in place of each missing rook or bishop.
    let position = lenient("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/7R1/LNSGKGSNL w - 1");
    let mut old: [u8; 32] = PackedSfen::try_from(&position).unwrap().into();
    (235..256).for_each(|bit| old[bit / 8] &= !(1 << (bit % 8)));
    assert_eq!(error(old), UnpackError::WrongTotals);
}

#[test]
fn a_flipped_bit_is_refused_or_gives_a_position_that_packs() {
    for (position, ..) in vectors().take(40) {
        for bit in 0..256 {
            let mut bytes: [u8; 32] = Hcp::try_from(&position).unwrap().into();
            bytes[bit / 8] ^= 1 << (bit % 8);
            if let Ok(other) = Hcp::from(bytes).to_position() {
                assert_ne!(other, position);
                assert_eq!(Hcp::try_from(&other).unwrap().to_position(), Ok(other));
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn any_bytes_unpack_to_a_valid_position_or_an_error(bytes: [u8; 32]) {
        if let Ok(position) = PackedSfen::from(bytes).to_position() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}
