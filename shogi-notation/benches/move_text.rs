//! Reading and writing SFEN, position lines and Western moves.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use shogi_core::{Game, Position};
use shogi_notation::sfen::PositionLine;
use shogi_notation::western::{Style, Western};

const PLIES: usize = 120;

/// The same game in every run, with captures, drops and promotions.
fn sample_game() -> Game {
    const STRIDE: usize = 7919;

    let mut game = Game::new();
    for ply in 1..=PLIES {
        let mut moves = game.legal_moves();
        if moves.is_empty() {
            break;
        }
        moves.sort_unstable();
        game.play(moves[ply * STRIDE % moves.len()]).expect("the move is legal");
    }
    game
}

fn sfen(criterion: &mut Criterion) {
    let game = sample_game();
    let texts: Vec<_> = game.positions().iter().map(Position::to_string).collect();
    let line = PositionLine::from(&game).to_string();

    let mut group = criterion.benchmark_group("sfen");
    group.throughput(Throughput::Elements(texts.len() as u64));
    group.bench_function("read", |bencher| {
        bencher.iter(|| texts.iter().for_each(|text| drop(black_box(text.parse::<Position>()))));
    });
    group.bench_function("write", |bencher| {
        bencher.iter(|| game.positions().iter().for_each(|it| drop(black_box(it.to_string()))));
    });
    group.bench_function("read and replay a line", |bencher| {
        bencher.iter(|| line.parse::<PositionLine>().map(|line| line.to_position(game.start())));
    });
    group.finish();
}

fn western(criterion: &mut Criterion) {
    let game = sample_game();
    let write = |style| {
        let plies = game.positions().iter().zip(game.moves());
        plies.map(move |(position, &mv)| Western::from_move(position, mv, style).expect("legal"))
    };

    let mut group = criterion.benchmark_group("western");
    group.throughput(Throughput::Elements(game.moves().len() as u64));
    for style in [Style::Hodges, Style::Hosking, Style::Long] {
        let texts: Vec<_> = write(style).map(|western| western.to_string()).collect();
        group.bench_function(format!("read {style:?}"), |bencher| {
            bencher.iter(|| {
                for (text, position) in texts.iter().zip(game.positions()) {
                    drop(black_box(text.parse::<Western>().map(|it| it.to_move(position))));
                }
            });
        });
        group.bench_function(format!("write {style:?}"), |bencher| {
            bencher.iter(|| write(style).for_each(|western| drop(black_box(western))));
        });
    }
    group.finish();
}

criterion_group!(benches, sfen, western);
criterion_main!(benches);
