//! Which value gets which colour.

use polysum::Number;

use super::canvas::Colour;

/// The values at the two ends of the colour scale.
pub struct Scale {
    low: f64,
    high: f64,
    /// Whether there are values below the scale, and above it.
    pub exceeded: [bool; 2],
}

impl Scale {
    /// Spans the values, but for outliers, which would leave one colour for all the rest.
    ///
    /// An outlier lies further from the middle 98% of the values than those spread.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.map(|value| value.clamp(f64::MIN, f64::MAX)).collect();
        let count = values.len();
        let mut usual = f64::MIN..=f64::MAX;
        if count > 2 {
            let [low, high] = [count.div_ceil(100), count - 1 - count.div_ceil(100)]
                .map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1);
            if low < high {
                usual = low - (high - low)..=high + (high - low);
            }
        }
        let kept = values.iter().copied().filter(|value| usual.contains(value));
        let [low, high] = [f64::min, f64::max].map(|pick| kept.clone().reduce(pick).unwrap_or(0.0));
        let exceeded = [values.iter().any(|&v| v < low), values.iter().any(|&v| v > high)];
        Self { low, high, exceeded }
    }

    /// A value's place on the scale, from 0 to 1. Level ground lies in the middle.
    pub fn level(&self, value: f64) -> f64 {
        match self.half_span() {
            0.0 => 0.5,
            half_span => ((value / 2.0 - self.low / 2.0) / half_span).clamp(0.0, 1.0),
        }
    }

    /// The level that the legend shows this far up its bar.
    pub fn level_on_bar(&self, fraction: f64) -> f64 {
        if self.half_span() == 0.0 { 0.5 } else { fraction }
    }

    /// Round values along the scale, each as its level and its label.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let step = round_step(self.half_span() / 4.0);
        let multiples = (0..=8).map(|index| ((self.low / step).ceil() + f64::from(index)) * step);
        let mut values: Vec<_> = multiples.filter(|v| (self.low..=self.high).contains(v)).collect();
        if values.len() < 2 {
            values = vec![self.low, self.high];
        }
        let tick = |value: f64| (self.level(value), Number::from(value).to_string());
        let mut ticks: Vec<_> = values.into_iter().map(tick).collect();
        ticks.dedup_by(|a, b| a.1 == b.1);
        ticks
    }

    /// The whole span may be too large for an `f64`.
    fn half_span(&self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }
}

/// Viridis grows steadily lighter, so it can be read with any colour blindness, and in grey.
pub fn colour(level: f64) -> Colour {
    colorous::VIRIDIS.eval_continuous(level).into_array()
}

/// The least of …, 0.5, 1, 2, 5, 10, 20, … that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power);
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        Scale::of(values.iter().copied()).ticks().into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn an_outlier_is_left_off_the_scale() {
        let scale = Scale::of((0..=50).map(f64::from).chain([-9999.0]));
        assert_eq!(
            [-9999.0, 0.0, 25.0, 50.0].map(|v| scale.level(v)).to_vec(),
            [0.0, 0.0, 0.5, 1.0]
        );
        assert_eq!(scale.exceeded, [true, false]);
    }

    #[test]
    fn ticks_are_round_at_any_magnitude() {
        assert_eq!(labels(&[-0.07, 0.45]), ["0", "0.1", "0.2", "0.3", "0.4"]);
        assert_eq!(labels(&[-1.7e308, 1.7e308]).len(), 7);
        assert_eq!(labels(&[7.0; 9]), ["7"]);
    }
}
