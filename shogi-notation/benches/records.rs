//! Reading, replaying and writing whole games in each format.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use shogi_core::{Color, Rules};
use shogi_notation::{Ending, Format, Record};

const PLIES: usize = 120;

/// The same game in every run, with names, times and an ending, as a server would save it.
fn sample_record() -> Record {
    const STRIDE: usize = 104_729;

    let mut record = Record::default();
    record.set_player(Color::Black, "先手太郎");
    record.set_player(Color::White, "後手花子");
    let mut editor = record.edit();
    for ply in 1..=PLIES {
        let mut moves = editor.position().legal_moves();
        moves.sort_unstable();
        let Some(index) = (ply * STRIDE).checked_rem(moves.len()) else { break };
        editor.play(moves[index]).expect("the move is legal");
        editor.set_time(Duration::from_secs(index as u64));
    }
    editor.end(Ending::Interrupted).expect("the game has no ending yet");
    record
}

fn records(criterion: &mut Criterion) {
    let record = sample_record();
    let mut group = criterion.benchmark_group("records");
    group.throughput(Throughput::Elements(record.moves().count() as u64));
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Bod) {
        let written = record.write(format).expect("every format holds shogi");
        group.bench_function(format!("read {format}"), |bencher| {
            bencher.iter(|| {
                shogi_notation::read(written.bytes())
                    .for_each(|game| _ = game.expect("it is sound"))
            });
        });
        group.bench_function(format!("write {format}"), |bencher| {
            bencher.iter(|| record.write(format))
        });
    }
    group.finish();
}

criterion_group!(benches, records);
criterion_main!(benches);
