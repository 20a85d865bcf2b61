//! Times packing, unpacking and planes in our library and in rsshogi, for `compare_training.py`.
//!
//! It reads an SFEN a line from standard input, and prints lines of `LIBRARY TASK NANOSECONDS`.

use std::error::Error;
use std::hint::black_box;
use std::io;
use std::time::Instant;

use rsshogi::board;
use shogi_core::Position;
use shogi_notation::training::{Hcp, PackedSfen, Planes};

const PASSES: usize = 5;

/// Prints the time for one item in the fastest pass.
fn time<I, O>(name: &str, items: &[I], mut work: impl FnMut(&I) -> O) {
    let pass = |_| {
        let start = Instant::now();
        for item in items {
            black_box(&work(black_box(item)));
        }
        start.elapsed()
    };
    let fastest = (0..PASSES).map(pass).min().unwrap_or_default();
    println!("{name} {:.1}", fastest.as_secs_f64() * 1e9 / items.len() as f64);
}

fn main() -> Result<(), Box<dyn Error>> {
    let sfens: Vec<String> = io::stdin().lines().collect::<Result<_, _>>()?;

    let ours: Vec<Position> = sfens.iter().map(|sfen| sfen.parse()).collect::<Result<_, _>>()?;
    let psfens: Vec<_> = ours.iter().map(PackedSfen::try_from).collect::<Result<_, _>>()?;
    let hcps: Vec<_> = ours.iter().map(Hcp::try_from).collect::<Result<_, _>>()?;
    let mut planes = vec![0.0; Planes::Basic.value_count()];
    time("ours pack-psfen", &ours, |position| PackedSfen::try_from(position).unwrap());
    time("ours pack-hcp", &ours, |position| Hcp::try_from(position).unwrap());
    time("ours unpack-psfen", &psfens, |packed| packed.to_position().unwrap());
    time("ours unpack-hcp", &hcps, |packed| packed.to_position().unwrap());
    time("ours planes", &ours, |position| {
        Planes::Basic.write(position, black_box(&mut planes)).unwrap();
    });

    board::init();
    let theirs: Vec<_> =
        sfens.iter().map(|sfen| board::position_from_sfen(sfen).unwrap()).collect();
    let their_psfens: Vec<_> = theirs.iter().map(|it| it.to_packed_sfen()).collect();
    let their_hcps: Vec<_> = theirs.iter().map(|it| it.to_huffman_coded_pos()).collect();
    assert!(psfens.iter().zip(&their_psfens).all(|(ours, theirs)| *ours.as_bytes() == theirs.data));
    assert!(hcps.iter().zip(&their_hcps).all(|(ours, theirs)| *ours.as_bytes() == theirs.data));
    let mut reused = board::hirate_position();
    time("rsshogi pack-psfen", &theirs, |position| position.to_packed_sfen());
    time("rsshogi pack-hcp", &theirs, |position| position.to_huffman_coded_pos());
    time("rsshogi unpack-psfen", &their_psfens, |packed| {
        black_box(&mut reused).set_packed_sfen(packed, false, 1).unwrap();
    });
    time("rsshogi unpack-hcp", &their_hcps, |packed| {
        black_box(&mut reused).set_huffman_coded_pos(packed, 1).unwrap();
    });
    Ok(())
}
