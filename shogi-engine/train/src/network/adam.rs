//! One step of AdamW on a row of weights.

pub struct AdamW {
    /// The decay rates for the first and second moments of the gradient.
    pub betas: [f32; 2],
    /// Gradients far below this barely move a weight, which damps rarely seen inputs.
    pub epsilon: f32,
}

/// The running means of a row's gradient, and of its square.
pub type Moments<const N: usize> = [[f32; N]; 2];

impl AdamW {
    #[inline(always)]
    pub fn step<const N: usize>(
        &self,
        weights: &mut [f32; N],
        [mean, square]: &mut Moments<N>,
        gradient: &[f32; N],
        rate: f32,
        decay: f32,
    ) {
        for lane in 0..N {
            // The tiny offset keeps both moments away from subnormal numbers, which are slow.
            let slope = gradient[lane] + 1e-15;
            mean[lane] += (1.0 - self.betas[0]) * (slope - mean[lane]);
            square[lane] += (1.0 - self.betas[1]) * (slope * slope - square[lane]);
            let change = mean[lane] / (square[lane].sqrt() + self.epsilon) + decay * weights[lane];
            weights[lane] -= rate * change;
        }
    }
}
