//! Benchmarks of generating, making and undoing moves.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use shogi_core::raw::{Bitboard, PackedMove};
use shogi_core::{Position, Rules};

const POSITIONS: [(&str, &str); 3] = [
    ("start", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"),
    ("matsuri", "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"),
    ("593-moves", "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"),
];

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (name, sfen) in POSITIONS {
        let mut position: Position = sfen.parse().expect("a valid SFEN");
        let moves = position.legal_moves();
        let packed: Vec<_> = moves.iter().filter_map(|&mv| PackedMove::new(mv)).collect();
        let mut board = *position.board();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(moves.len() as u64));

        group.bench_function("legal_moves", |it| it.iter(|| black_box(&position).legal_moves()));
        group.bench_function("raw count", |it| {
            it.iter(|| {
                let mut count = 0;
                black_box(&board).generate(Bitboard::FULL, |moves| count += moves.count());
                count
            });
        });
        group.bench_function("play and undo", |it| {
            it.iter(|| {
                for &mv in &moves {
                    let undo = position.play(mv).expect("a legal move");
                    black_box(&mut position).undo(undo).expect("the last move");
                }
            });
        });
        group.bench_function("raw make and unmake", |it| {
            it.iter(|| {
                for &mv in &packed {
                    let captured = board.make(mv);
                    black_box(&mut board).unmake(mv, captured);
                }
            });
        });
    }
    criterion.final_summary();
}
