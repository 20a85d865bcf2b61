//! The speed of move generation, play and compiling, in small and large variants.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use shogi_core::{Leaves, Rules};
use shogi_variants::{Variant, VariantPosition};

/// How far the middle-game position of each variant is from its start.
const MIDDLE_GAME_PLIES: usize = 24;

fn variants() -> [(Variant, u8); 7] {
    [
        (Variant::mini(), 5),
        (Variant::judkins(), 4),
        (Variant::tori(), 4),
        (Variant::shogi(), 4),
        (Variant::wa(), 4),
        (Variant::chu(), 3),
        (Variant::dai(), 3),
    ]
}

/// A position some way into a game that the positions' own keys choose.
fn middle_game(variant: &Variant) -> VariantPosition {
    let mut position = VariantPosition::new(variant);
    for _ in 0..MIDDLE_GAME_PLIES {
        let moves = position.legal_moves();
        let mut next = position.clone();
        next.play(moves[position.key() as usize % moves.len()]).expect("the move is legal");
        if next.outcome().is_none() {
            position = next;
        }
    }
    position
}

fn perft(criterion: &mut Criterion) {
    for (name, leaves) in [("perft", Leaves::Count), ("perft without bulk counting", Leaves::Make)]
    {
        let mut group = criterion.benchmark_group(name);
        for (variant, depth) in variants() {
            let start = VariantPosition::new(&variant);
            group.throughput(Throughput::Elements(start.perft(depth, Leaves::Count)));
            group.bench_function(variant.name(), |bencher| {
                bencher.iter(|| black_box(&start).perft(depth, leaves));
            });
        }
    }
}

fn moves(criterion: &mut Criterion) {
    for (variant, _) in variants() {
        let mut position = middle_game(&variant);
        criterion.bench_function(&format!("legal moves/{variant}"), |bencher| {
            bencher.iter(|| black_box(&position).legal_moves().len());
        });
        let moves = position.legal_moves();
        criterion.bench_function(&format!("play and undo each move/{variant}"), |bencher| {
            bencher.iter(|| {
                for &mv in &moves {
                    let undo = position.play(mv).expect("the move is legal");
                    position.undo(undo).expect("the move was just played");
                }
            });
        });
    }
}

fn compile(criterion: &mut Criterion) {
    for variant in [Variant::mini(), Variant::dai()] {
        let file = variant.to_toml();
        criterion.bench_function(&format!("read and compile/{variant}"), |bencher| {
            bencher.iter(|| Variant::from_toml(black_box(&file)));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    perft(&mut criterion);
    moves(&mut criterion);
    compile(&mut criterion);
    criterion.final_summary();
}
