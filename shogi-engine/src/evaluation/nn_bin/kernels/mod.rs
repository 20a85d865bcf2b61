//! The arithmetic of an `nn.bin`, in vectors.
//!
//! The compiler vectorises the accumulators' loops. A hidden layer has a kernel for AVX2 and one
//! for NEON, which skip the inputs that are zero and give bit for bit what the scalar one gives.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

/// The numbers of an accumulator that are kept in registers at once.
pub const BLOCK: usize = 128;
/// The numbers of outputs that a hidden layer may have.
pub const LAYER_WIDTHS: [usize; 5] = [8, 16, 32, 64, 96];
pub const MAX_OUTPUTS: usize = 96;
/// A hidden layer's sums are shifted right by this before they are clipped.
const WEIGHT_BITS: i32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

impl Block {
    #[inline(always)]
    pub fn clip(&self, bytes: &mut [u8; BLOCK]) {
        for (byte, &number) in bytes.iter_mut().zip(&self.0) {
            *byte = number.min(127).clamp(0, 255) as u8;
        }
    }
}

/// Sets `sum` to `base`, with some of `rows` added and others removed. A row is as long as `base`.
#[inline(always)]
pub fn combine(
    rows: &[Block],
    base: &[Block],
    added: &[usize],
    removed: &[usize],
    sum: &mut [Block],
) {
    for (index, (sum, &Block(mut lanes))) in sum.iter_mut().zip(base).enumerate() {
        for input in added {
            for (lane, &weight) in lanes.iter_mut().zip(&rows[input * base.len() + index].0) {
                *lane = lane.wrapping_add(weight);
            }
        }
        for input in removed {
            for (lane, &weight) in lanes.iter_mut().zip(&rows[input * base.len() + index].0) {
                *lane = lane.wrapping_sub(weight);
            }
        }
        sum.0 = lanes;
    }
}

/// The weights from four neighbouring inputs to each of eight neighbouring outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(32))]
struct Tile([[i8; 4]; 8]);

/// A hidden layer.
#[derive(PartialEq, Eq)]
pub struct Layer {
    biases: Vec<i32>,
    /// For each four inputs, the tiles of all the outputs.
    tiles: Vec<Tile>,
}

impl Layer {
    /// `weights` has a row for each output, whose length is a multiple of 32.
    pub fn new(biases: Vec<i32>, weights: &[i8]) -> Layer {
        assert!(LAYER_WIDTHS.contains(&biases.len()));
        let (quads, tiles_across) = (weights.as_chunks::<4>().0, biases.len() / 8);
        let quads_in_row = quads.len() / biases.len();
        let tile = |index: usize| {
            let (quad, first_output) = (index / tiles_across, index % tiles_across * 8);
            Tile(std::array::from_fn(|output| quads[(first_output + output) * quads_in_row + quad]))
        };
        Layer { biases, tiles: (0..quads.len() / 8).map(tile).collect() }
    }

    /// The number of inputs, with the padding.
    pub fn inputs(&self) -> usize {
        32 * self.tiles.len() / self.biases.len()
    }
}

/// Runs hidden layers with one instruction set. One exists only if the processor can run it.
#[derive(Clone, Copy)]
pub struct Kernel(fn(&Layer, &[u8], &mut [u8; MAX_OUTPUTS]));

impl Kernel {
    pub fn best() -> Kernel {
        let vectorised: [Option<Kernel>; _] = [
            #[cfg(target_arch = "x86_64")]
            x86::avx2(),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(neon::KERNEL),
        ];
        vectorised.into_iter().flatten().next().unwrap_or(Kernel(scalar))
    }

    /// Sets the start of `outputs` to the layer's clipped outputs. No input is above 127.
    #[inline(always)]
    pub fn propagate(self, layer: &Layer, inputs: &[u8], outputs: &mut [u8; MAX_OUTPUTS]) {
        self.0(layer, inputs, outputs);
    }
}

fn scalar(layer: &Layer, inputs: &[u8], outputs: &mut [u8; MAX_OUTPUTS]) {
    let mut sums = [0; MAX_OUTPUTS];
    sums[..layer.biases.len()].copy_from_slice(&layer.biases);
    let columns = layer.tiles.chunks(layer.biases.len() / 8);
    for (quad, tiles) in inputs.as_chunks::<4>().0.iter().zip(columns).filter(|it| *it.0 != [0; 4])
    {
        for (sum, weights) in sums.iter_mut().zip(tiles.iter().flat_map(|tile| tile.0)) {
            let products = quad.iter().zip(weights).map(|(&a, b)| i32::from(a) * i32::from(b));
            *sum = sum.wrapping_add(products.sum());
        }
    }
    activate(&sums[..layer.biases.len()], outputs);
}

/// The clipped ReLU.
#[inline(always)]
fn activate(sums: &[i32], outputs: &mut [u8; MAX_OUTPUTS]) {
    for (output, sum) in outputs.iter_mut().zip(sums) {
        *output = (sum >> WEIGHT_BITS).clamp(0, 127) as u8;
    }
}

/// Calls `$kernel::<N>`, where `N` is the number of tiles across the layer's outputs.
#[allow(unused_macros, reason = "some targets have no vector kernel")]
macro_rules! for_width {
    ($kernel:ident($layer:ident, $($argument:ident),*)) => {
        match $layer.biases.len() / 8 {
            1 => $kernel::<1>($layer, $($argument),*),
            2 => $kernel::<2>($layer, $($argument),*),
            4 => $kernel::<4>($layer, $($argument),*),
            8 => $kernel::<8>($layer, $($argument),*),
            _ => $kernel::<12>($layer, $($argument),*),
        }
    };
}
#[allow(unused_imports, reason = "some targets have no vector kernel")]
use for_width;

#[test]
fn each_kernel_gives_the_matrix_product_for_every_width() {
    let rng = &mut fastrand::Rng::with_seed(8);
    for (width, length) in
        LAYER_WIDTHS.into_iter().flat_map(|it| [32, 96, 512, 2048].map(|n| (it, n)))
    {
        for shift in 0..7 {
            let weights: Vec<_> = (0..width * length).map(|_| rng.i8(..) >> shift).collect();
            let biases: Vec<_> = (0..width).map(|_| rng.i32(-9_000..9_000)).collect();
            let inputs: Vec<_> =
                (0..length).map(|_| [0, 0, 0, 127, rng.u8(..128)][rng.usize(..5)]).collect();
            let mut expected = [0; MAX_OUTPUTS];
            for (output, row) in weights.chunks(length).enumerate() {
                let sum: i32 =
                    row.iter().zip(&inputs).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
                expected[output] = ((biases[output] + sum) / 64).clamp(0, 127) as u8;
            }
            let layer = Layer::new(biases, &weights);
            for kernel in [Kernel::best(), Kernel(scalar)] {
                let mut outputs = [0; MAX_OUTPUTS];
                kernel.propagate(&layer, &inputs, &mut outputs);
                assert_eq!(outputs, expected);
            }
        }
    }
}
