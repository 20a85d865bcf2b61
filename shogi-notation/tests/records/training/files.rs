//! PSV, HCPE, HCPE3 and `.pack` files.

use std::io::Read;

use shogi_core::{Color, Outcome, Position, Reason};
use shogi_notation::Ending;
use shogi_notation::training::{Candidate, Choice, Format, Hcp, Loss, Reader, Sample};
use shogi_notation::training::{ScoredGame, WriteError, Writer};

use crate::record;

const PSV: &[u8] = include_bytes!("sample.psv");
const HCPE: &[u8] = include_bytes!("sample.hcpe");
/// 7g7f and 3c3d in Apery's code.
const MOVES: [u16; 2] = [7739, 2581];

fn samples(bytes: &[u8], format: Format) -> Vec<Sample> {
    Reader::new(bytes, format).samples().collect::<Result<_, _>>().unwrap()
}

fn games(bytes: &[u8], format: Format) -> Vec<ScoredGame> {
    Reader::new(bytes, format).collect::<Result<_, _>>().unwrap()
}

fn written(games: &[ScoredGame], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    games.iter().for_each(|game| drop(writer.write_game(game).unwrap()));
    writer.into_inner()
}

/// Each game's number of moves, or its error's code and offset.
fn summary(bytes: impl Read, format: Format) -> Vec<String> {
    let describe = |game: Result<ScoredGame, shogi_notation::training::ReadError>| match game {
        Ok(game) => game.plies().len().to_string(),
        Err(why) => format!("{} at {}", why.code(), why.offset),
    };
    Reader::new(bytes, format).map(describe).collect()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// White declares a win against another engine. The first move is from a book.
fn hcpe3() -> Vec<u8> {
    let start = Hcp::try_from(&Position::new()).unwrap();
    let plies = words(&[MOVES[0], 5, 0, MOVES[1], 0xfff6, 2, MOVES[1], 90, 8386, 10]);
    [&start.as_bytes()[..], &[2, 0, 2 | 8, 1], &plies].concat()
}

/// Black wins on time.
fn pack() -> Vec<u8> {
    [&[1][..], &words(&[MOVES[0], 5, MOVES[1], 0xfff6, 129]), &[4]].concat()
}

#[test]
fn cshogis_sample_files_hold_both_ways() {
    let rows = super::rows(include_str!("sample.tsv"));
    let (psv, hcpe) = (samples(PSV, Format::Psv), samples(HCPE, Format::Hcpe));
    assert_eq!((psv.len(), hcpe.len()), (16, 16));
    let mut writers = [Format::Psv, Format::Hcpe].map(|format| Writer::new(Vec::new(), format));
    for (([sfen, mv, score, result, winner], psv), hcpe) in rows.zip(psv).zip(hcpe) {
        let winner =
            [None, Some(Color::Black), Some(Color::White)][winner.parse::<usize>().unwrap()];
        let sample =
            Sample::new(sfen.parse().unwrap(), mv.parse().unwrap(), score.parse().unwrap(), winner);
        assert_eq!(
            (psv.position.to_string(), psv.result().to_string()),
            (sfen.into(), result.into())
        );
        assert_eq!(psv, sample);
        let fields = |it: &Sample| (it.position.clone(), it.choice, it.score, it.winner);
        assert_eq!(fields(&hcpe), fields(&sample));
        writers.iter_mut().for_each(|writer| drop(writer.write_sample(&sample).unwrap()));
    }
    assert_eq!(writers.map(Writer::into_inner), [PSV, HCPE]);
}

#[test]
fn samples_survive_every_format_and_a_record() {
    let originals = games(PSV, Format::Psv);
    for &format in Format::ALL {
        assert_eq!(written(&games(&written(&originals, format), format), Format::Hcpe), HCPE);
    }
    let mut writer = Writer::new(Vec::new(), Format::Psv);
    for game in originals {
        let kif = crate::shown(&game.to_record().unwrap(), shogi_notation::Format::Kifu);
        writer.write_record(&record(&kif)).unwrap();
    }
    assert_eq!(writer.into_inner(), PSV);
}

#[test]
fn an_unknown_move_number_is_written_as_zero() {
    let psv = written(&games(HCPE, Format::Hcpe), Format::Psv);
    assert!(psv.chunks(40).all(|sample| sample[36..38] == [0, 0]));
    assert_eq!(written(&games(&psv, Format::Psv), Format::Psv), psv);
}

#[test]
fn hcpe3_keeps_visits_flags_and_the_opponent() {
    let read = games(&hcpe3(), Format::Hcpe3);
    assert_eq!(read[0].ending, Some(Outcome::win(Color::White, Reason::Declaration).into()));
    assert_eq!(read[0].opponent, Some(Color::Black));
    assert_eq!(written(&read, Format::Hcpe3), hcpe3());

    let [searched] = &samples(&hcpe3(), Format::Hcpe3)[..] else { panic!("one move was searched") };
    assert_eq!((searched.score, searched.result()), (-10, 1));
    assert_eq!(searched.candidates[0], Candidate { mv: "3c3d".parse().unwrap(), visits: 90 });
    let losses = Writer::new(Vec::new(), Format::Psv).write_game(&read[0]).unwrap();
    assert_eq!(losses, [Loss::Reason, Loss::Candidates, Loss::Opponent]);
}

#[test]
fn pack_keeps_every_result_and_reason() {
    assert_eq!(
        games(&pack(), Format::Pack)[0].ending,
        Some(Outcome::win(Color::Black, Reason::Time).into())
    );
    let wins = [0, 4, 5, 6, 10, 12, 13].map(|reason| (258, reason));
    for (mark, reason) in wins.into_iter().chain([(0, 1), (0, 2), (0, 3), (0, 11)]) {
        let bytes = [&pack()[..9], &words(&[mark]), &[reason]].concat();
        assert_eq!(written(&games(&bytes, Format::Pack), Format::Pack), bytes);
    }
    let unknown_reason = [&pack()[..11], &[200]].concat();
    assert_eq!(games(&unknown_reason, Format::Pack)[0].ending, Some(Ending::Win(Color::Black)));
}

#[test]
fn a_sample_need_not_hold_a_move() {
    let choices = [Choice::NoMove, Choice::NullMove, Choice::Resign, Choice::DeclareWin];
    for (code, choice) in [0, 129, 258, 387].into_iter().zip(choices) {
        let bytes = [&PSV[40..74], &words(&[code]), &PSV[76..80]].concat();
        assert_eq!(samples(&bytes, Format::Psv)[0].choice, choice);
        let read = games(&bytes, Format::Psv);
        assert_eq!(written(&read, Format::Psv), bytes);
        let record = read[0].to_record().unwrap();
        assert_eq!((record.moves().count(), record.root().comment()), (0, Some("#評価値=-31999")));
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_an_error() {
    let files = [PSV[..40].to_vec(), HCPE[..38].to_vec(), hcpe3(), pack()];
    for (&format, whole) in Format::ALL.iter().zip(files) {
        assert_eq!(summary(&[][..], format), ["empty at 0"]);
        for cut in 1..whole.len() {
            let found = summary((&whole[..]).chain(&whole[..cut]), format);
            assert_eq!(found[1..], [format!("cut-off at {}", whole.len())]);
        }
        // A stream may deliver a sample in pieces.
        assert_eq!(summary((&whole[..7]).chain(&whole[7..]), format), summary(&whole[..], format));
    }
}

#[test]
fn reading_goes_on_after_damage_if_the_next_game_can_be_found() {
    let damaged = |format, whole: &[u8], at: usize, patch: &[u8]| {
        let mut bytes = whole.repeat(2);
        bytes[at..][..patch.len()].copy_from_slice(patch);
        summary(&bytes[..], format).join(", ")
    };
    assert_eq!(damaged(Format::Psv, &PSV[..40], 0, &[0, 0]), "kings-on-one-square at 0, 1");
    assert_eq!(damaged(Format::Psv, &PSV[..40], 34, &[255, 255]), "bad-move-code at 0, 1");
    assert_eq!(damaged(Format::Psv, &PSV[..40], 78, &[2]), "1, bad-result at 40");
    assert_eq!(damaged(Format::Hcpe, &HCPE[..38], 36, &[3]), "bad-result at 0, 1");
    assert_eq!(damaged(Format::Hcpe, &HCPE[..38], 36, &[1 | 8, 99]), "1, 1");
    assert_eq!(damaged(Format::Hcpe3, &hcpe3(), 35, &[3]), "bad-opponent at 0, 2");
    assert_eq!(damaged(Format::Hcpe3, &hcpe3(), 36, &words(&MOVES[1..])), "illegal-move at 0, 2");
    assert_eq!(damaged(Format::Hcpe3, &hcpe3(), 36, &[0, 0]), "missing-move at 0, 2");
    assert_eq!(damaged(Format::Hcpe3, &hcpe3(), 40, &words(&[594])), "too-many-candidates at 0");
    assert_eq!(damaged(Format::Pack, &pack(), 5, &words(&MOVES[..1])), "illegal-move at 0, 2");
    assert_eq!(damaged(Format::Pack, &pack(), 0, &[2]), "bad-start-mark at 0");
    assert_eq!(summary(std::io::repeat(1), Format::Pack), ["illegal-move at 0"]);
}

#[test]
fn a_record_that_does_not_fit_writes_nothing() {
    for &format in Format::ALL {
        let mut writer = Writer::new(Vec::new(), format);
        let problem = record("position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b");
        assert!(matches!(writer.write_record(&problem), Err(WriteError::Position(_))));
        let mini = shogi_notation::Record::new(shogi_variants::Variant::mini().start());
        assert!(matches!(writer.write_record(&mini), Err(WriteError::Variant { .. })));
        assert_eq!(writer.into_inner(), b"");
    }
}

#[test]
fn a_final_foul_decides_the_result_but_is_no_sample() {
    let foul = record("position sfen 4k4/9/9/9/9/9/4P4/9/4K4 b P 1 moves 5i4i 5a4a P*5e");
    let mut writer = Writer::new(Vec::new(), Format::Psv);
    let losses = writer.write_record(&foul).unwrap();
    assert_eq!(losses, [Loss::NoScore, Loss::UnplayablePly, Loss::Reason]);
    let results: Vec<_> =
        samples(&writer.into_inner(), Format::Psv).iter().map(Sample::result).collect();
    assert_eq!(results, [-1, 1]);
}

#[test]
fn an_error_has_its_code_in_json() {
    let json = |bytes: &[u8]| {
        serde_json::to_string(&Reader::new(bytes, Format::Psv).next().unwrap().unwrap_err())
            .unwrap()
    };
    assert_eq!(json(&[0; 3]), r#"{"offset":0,"code":"cut-off","bytes":3}"#);
    assert_eq!(json(&[0; 40]), r#"{"offset":0,"code":"kings-on-one-square"}"#);
}
