//! The sine and cosine of a sprite's rotation. The standard library's would be nearly half of what
//! a sprite costs: this has no call and no branch on the angle's size to mispredict.

use std::f32::consts::FRAC_1_PI;

/// Pi in two parts. The first has so few bits that its multiples are exact.
const PI_PARTS: [f32; 2] = [3.140_625, 9.676_536e-4];
/// Adding this leaves no bits for a fraction, so it rounds, and the integer is in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// The Taylor series of sin(x) / x and of cos(x), in powers of x squared.
const SERIES: [[f32; 6]; 2] = [
    [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5_040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0],
    [1.0, -1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0],
];

/// The sine and the cosine, within a millionth of the true values.
#[inline]
pub(super) fn sin_cos(radians: f32) -> (f32, f32) {
    if radians.abs() > 10_000.0 {
        return radians.sin_cos();
    }
    // Take whole half turns off. Each changes the sign of both results.
    let rounded = radians * FRAC_1_PI + ROUNDER;
    let half_turns = rounded - ROUNDER;
    let sign = f32::from_bits(1_f32.to_bits() | rounded.to_bits() << 31);
    let rest = radians - half_turns * PI_PARTS[0] - half_turns * PI_PARTS[1];

    // Summed in pairs, so that the products need not wait for each other.
    let x = rest * rest;
    let sum = |[a, b, c, d, e, f]: [f32; 6]| {
        (a + b * x) + (c + d * x) * (x * x) + (e + f * x) * ((x * x) * (x * x))
    };
    let (sin, cos) = (sum(SERIES[0]), sum(SERIES[1]));
    (sin * (rest * sign), cos * sign)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_within_a_millionth_at_any_angle() {
        for radians in (-120_000..120_000).flat_map(|step| [step as f32 * 1e-4, step as f32 * 0.1])
        {
            let ((sin, cos), (true_sin, true_cos)) = (super::sin_cos(radians), radians.sin_cos());
            assert!((sin - true_sin).abs().max((cos - true_cos).abs()) < 1e-6, "at {radians}");
        }
    }
}
