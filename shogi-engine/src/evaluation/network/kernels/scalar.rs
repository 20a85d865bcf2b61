//! The two steps as plain loops: the twin that every kernel is tested against.

use std::array::from_fn;

use fastrand::Rng;

use super::{Kernel, portable};
use crate::evaluation::network::inputs::Input;
use crate::evaluation::network::weights::{ACTIVE_ONE, Dense, HIDDEN, ONE, Row, WIDTH};

fn combine(rows: &[Row], base: &Row, added: &[Input], removed: &[Input]) -> Row {
    Row(from_fn(|lane| {
        let total = |inputs: &[Input]| -> i64 {
            inputs.iter().map(|&input| i64::from(rows[usize::from(input)].0[lane])).sum()
        };
        (i64::from(base.0[lane]) + total(added) - total(removed)) as i16
    }))
}

fn propagate(sums: &[Row; 2], dense: &[Dense; WIDTH]) -> [i32; HIDDEN] {
    let divisor = i64::from(ONE).pow(2) / i64::from(ACTIVE_ONE);
    from_fn(|unit| {
        let mut total = 0_i64;
        for (source, sum) in sums.iter().flat_map(|row| row.0).enumerate() {
            let active = (i64::from(sum.clamp(0, ONE)).pow(2) + divisor / 2) / divisor;
            total += active * i64::from(dense[source / 2].0[2 * unit + source % 2]);
        }
        total as i32
    })
}

fn kernels() -> impl Iterator<Item = Kernel> {
    Kernel::special().chain([portable::KERNEL])
}

/// A weight of any size, the extremes among them.
fn weight(rng: &mut Rng) -> i16 {
    match rng.u8(..8) {
        0 => [i16::MIN, -1, 0, 1, ONE, ONE + 1, i16::MAX][rng.usize(..7)],
        _ => rng.i16(..) >> rng.u8(..10),
    }
}

#[test]
fn every_kernel_combines_rows_as_the_scalar_twin_does() {
    let rng = &mut Rng::with_seed(1);
    let rows: Vec<_> = (0..50).map(|_| Row(from_fn(|_| weight(rng)))).collect();
    for _ in 0..300 {
        let [added, removed] =
            [40, 5].map(|most| (0..rng.usize(..most)).map(|_| rng.u16(..50)).collect::<Vec<_>>());
        let base = &rows[rng.usize(..50)];
        for kernel in kernels() {
            let mut sum = rows[0];
            kernel.combine(&rows, base, &added, &removed, &mut sum);
            assert_eq!(sum, combine(&rows, base, &added, &removed));
        }
    }
}

#[test]
fn every_kernel_propagates_every_sum_as_the_scalar_twin_does() {
    let rng = &mut Rng::with_seed(2);
    let mut numbers: Vec<_> =
        (i16::MIN..=i16::MAX).chain((0..=ONE).cycle().take(1 << 15)).collect();
    rng.shuffle(&mut numbers);
    for chunk in numbers.chunks_exact(2 * WIDTH) {
        let sums = from_fn(|side| Row(from_fn(|lane| chunk[side * WIDTH + lane])));
        let dense = from_fn(|_| Dense(from_fn(|_| weight(rng))));
        for kernel in kernels() {
            assert_eq!(kernel.propagate(&sums, &dense), propagate(&sums, &dense));
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn each_instruction_set_that_the_processor_has_gives_a_kernel() {
    let present = [is_x86_feature_detected!("avx512bw"), is_x86_feature_detected!("avx2")];
    assert_eq!(Kernel::special().count(), present.into_iter().filter(|&it| it).count());
}
