//! Which value gets which colour.

use polysum::Number;

use super::canvas::{BLACK, Colour};

/// Values are skewed if their top is more than this many times their median.
const SKEW: f64 = 10.0;
/// The least and the greatest ratio between the two ends of a logarithmic scale.
const LOG_RATIOS: [f64; 2] = [20.0, 1e4];
/// A logarithmic scale leaves out this much of the darkest colours, to stand out from a black 0.
const LOG_DARKEST: f64 = 0.12;

/// The values at the two ends of the colour scale.
pub struct Scale {
    low: f64,
    high: f64,
    /// Whether equal ratios get equal steps of colour. Then 0 has a colour of its own.
    pub is_log: bool,
    /// Whether there are values below the scale, and above it.
    pub exceeded: [bool; 2],
}

impl Scale {
    /// Chooses the scale for these values.
    ///
    /// Counts are skewed: most are small or 0, and the few large ones are what matters, so the
    /// scale reaches them. Other values get a scale without their outliers, which would leave one
    /// colour for all the rest. An outlier lies further from the middle 98% than those spread.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.map(|value| value.clamp(f64::MIN, f64::MAX)).collect();
        values.sort_unstable_by(f64::total_cmp);
        let (Some(&least), Some(&greatest)) = (values.first(), values.last()) else {
            return Self { low: 0.0, high: 0.0, is_log: false, exceeded: [false; 2] };
        };
        let positive = &values[values.partition_point(|&value| value <= 0.0)..];
        let is_skewed = least >= 0.0
            && middle(positive).is_some_and(|[_, top]| top > SKEW * values[values.len() / 2]);
        if is_skewed && greatest / positive[0] >= LOG_RATIOS[0] {
            let low = positive[0].max(greatest / LOG_RATIOS[1]);
            return Self {
                low,
                high: greatest,
                is_log: true,
                exceeded: [positive[0] < low, false],
            };
        }
        let usual = middle(&values).filter(|[low, high]| low < high && !is_skewed);
        let [floor, ceiling] = usual
            .map_or([least, greatest], |[low, high]| [low - (high - low), high + (high - low)]);
        let low = values[values.partition_point(|&value| value < floor)];
        let high = values[values.partition_point(|&value| value <= ceiling) - 1];
        Self { low, high, is_log: false, exceeded: [least < low, greatest > high] }
    }

    pub fn colour(&self, value: f64) -> Colour {
        if self.is_log && value == 0.0 { BLACK } else { self.colour_at(self.level(value)) }
    }

    /// Viridis grows steadily lighter, so it can be read with any colour blindness, and in grey.
    pub fn colour_at(&self, level: f64) -> Colour {
        let darkest = if self.is_log { LOG_DARKEST } else { 0.0 };
        colorous::VIRIDIS.eval_continuous(darkest + level * (1.0 - darkest)).into_array()
    }

    /// A value's place on the scale, from 0 to 1. Level ground lies in the middle.
    pub fn level(&self, value: f64) -> f64 {
        match self.half_span() {
            _ if self.is_log => (value / self.low).log(self.high / self.low).clamp(0.0, 1.0),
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
        let mut values = if self.is_log { self.powers_of_ten() } else { self.multiples() };
        values.retain(|value| (self.low..=self.high).contains(value));
        if values.len() < 2 {
            values = vec![self.low, self.high];
        }
        let tick = |value: f64| (self.level(value), Number::from(value).to_string());
        let mut ticks: Vec<_> = values.into_iter().map(tick).collect();
        ticks.dedup_by(|a, b| a.1 == b.1);
        ticks
    }

    fn multiples(&self) -> Vec<f64> {
        let step = round_step(self.half_span() / 4.0);
        (0..=8).map(|index| ((self.low / step).ceil() + f64::from(index)) * step).collect()
    }

    /// 1, 3, 10, 30 and so on, from just below the scale to beyond it.
    fn powers_of_ten(&self) -> Vec<f64> {
        let first = self.low.log10().floor() as i32;
        let powers = (first..=first + 5).map(|exponent| 10_f64.powi(exponent));
        powers.flat_map(|power| [power, 3.0 * power]).collect()
    }

    /// The whole span may be too large for an `f64`.
    fn half_span(&self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }
}

/// The two ends of the middle 98% of sorted values, if there are enough to have a middle.
fn middle(sorted: &[f64]) -> Option<[f64; 2]> {
    let cut = sorted.len().div_ceil(100);
    (sorted.len() > 2).then(|| [sorted[cut], sorted[sorted.len() - 1 - cut]])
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
    fn sparse_counts_get_a_logarithmic_scale_that_reaches_the_largest() {
        let counts = [vec![0.0; 900], vec![1.0; 90], vec![10.0, 100.0]].concat();
        let scale = Scale::of(counts.iter().copied());
        assert_eq!([1.0, 10.0, 100.0].map(|v| scale.level(v)).to_vec(), [0.0, 0.5, 1.0]);
        assert_ne!(scale.colour(0.0), scale.colour(1.0));
        assert_eq!(labels(&counts), ["1", "3", "10", "30", "100"]);
    }

    #[test]
    fn one_huge_outlier_does_not_make_the_scale_logarithmic() {
        let scale = Scale::of((500..700).map(f64::from).chain([32767.0]));
        assert_eq!((scale.is_log, scale.exceeded), (false, [false, true]));
    }

    #[test]
    fn ticks_are_round_at_any_magnitude() {
        assert_eq!(labels(&[-0.07, 0.45]), ["0", "0.1", "0.2", "0.3", "0.4"]);
        assert_eq!(labels(&[-1.7e308, 1.7e308]).len(), 7);
        assert_eq!(labels(&[7.0; 9]), ["7"]);
    }
}
