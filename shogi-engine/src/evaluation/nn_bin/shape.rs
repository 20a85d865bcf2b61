//! The shapes of `nn.bin` files, and finding a file's shape.

use super::features::WITHOUT_KINGS;
use super::kernels::{BLOCK, LAYER_WIDTHS};

/// The widest accumulator.
pub const MAX_WIDTH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Features {
    /// Each piece, the kings too.
    KP,
    /// Each piece but the kings, for each square of the own king.
    HalfKP,
}

impl Features {
    pub const fn count(self) -> usize {
        match self {
            Features::KP => WITHOUT_KINGS + 2 * 81,
            Features::HalfKP => 81 * WITHOUT_KINGS,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub features: Features,
    /// The width of each side's accumulator.
    pub width: usize,
    pub hidden: [usize; 2],
}

const fn half_kp(width: usize, hidden: [usize; 2]) -> Shape {
    Shape { features: Features::HalfKP, width, hidden }
}

/// The published shapes. No two have the same size.
pub const KNOWN: [Shape; 11] = [
    Shape { features: Features::KP, width: 256, hidden: [32, 32] },
    half_kp(256, [32, 32]),
    half_kp(512, [16, 32]),
    half_kp(512, [8, 64]),
    half_kp(512, [8, 96]),
    half_kp(512, [32, 32]),
    half_kp(768, [16, 64]),
    half_kp(768, [8, 96]),
    half_kp(1024, [8, 32]),
    half_kp(1024, [8, 64]),
    half_kp(1024, [8, 96]),
];

impl Shape {
    /// No shape that can be run has more bytes than this.
    pub const MAX_BYTES: usize = half_kp(MAX_WIDTH, [96, 96]).bytes();

    /// The shape that a file's description gives, if it can be run.
    ///
    /// A description reads `Features=K+P[1710->256x2],Network=AffineTransform[1<-32](...`, with the
    /// layers from the output inwards.
    pub fn described(description: &str) -> Option<Shape> {
        let features = match feature_name(description)? {
            "K+P" => Features::KP,
            "HalfKP" | "HalfKP(Friend)" => Features::HalfKP,
            _ => return None,
        };
        let width: usize = description.split_once("->")?.1.split_once("x2")?.0.parse().ok()?;
        let layers = description.split('[').filter_map(|it| it.split_once("<-")?.0.parse().ok());
        let [1, second, first] = layers.collect::<Vec<usize>>()[..] else { return None };
        let can_run = (BLOCK..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(BLOCK)
            && [first, second].iter().all(|it| LAYER_WIDTHS.contains(it));
        can_run.then_some(Shape { features, width, hidden: [first, second] })
    }

    /// The size of the file after its description.
    pub const fn bytes(self) -> usize {
        const fn layer(inputs: usize, outputs: usize) -> usize {
            outputs * (4 + inputs.next_multiple_of(32))
        }
        let Shape { features, width, hidden: [first, second] } = self;
        let transformer = 2 * width * (1 + features.count());
        4 + transformer + 4 + layer(2 * width, first) + layer(first, second) + layer(second, 1)
    }
}

/// The name that a description gives to the input features.
pub fn feature_name(description: &str) -> Option<&str> {
    Some(description.split_once("Features=")?.1.split_once('[')?.0)
}

#[test]
fn each_known_shape_has_its_published_size() {
    let sizes = [
        893_752,
        64_216_888,
        128_415_992,
        128_408_952,
        128_410_136,
        128_432_440,
        192_624_536,
        192_613_400,
        256_814_296,
        256_815_480,
        256_816_664,
    ];
    assert_eq!(KNOWN.map(|shape| 12 + shape.bytes()), sizes);
}
