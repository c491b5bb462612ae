//! Compares a reader's picture with the goal, and says in words how it differs.
//!
//! Two right answers round differently, and may put an edge one pixel apart. So a pixel is wrong
//! only if its colour is unlike all those around the same place in the other picture.

use filbert::prelude::*;

type Rgb = [u8; 3];

/// How many 8-bit levels a channel may be off.
const TOLERANCE: u8 = 6;
/// How many pixels may be wrong, for the tips of thin things.
const STRAY_PIXELS: usize = 40;

pub struct Comparison {
    yours: Image,
    goal: Image,
    wrong: Vec<[u32; 2]>,
}

impl Comparison {
    /// The two have the same size.
    pub fn new(yours: Image, goal: Image) -> Self {
        let wrong = wrong_pixels(goal.size(), |x, y| rgb(&yours, x, y), |x, y| rgb(&goal, x, y));
        Self { yours, goal, wrong }
    }

    pub fn differs(&self) -> bool {
        self.wrong.len() > STRAY_PIXELS
    }

    pub fn wrong_pixel_count(&self) -> usize {
        self.wrong.len()
    }

    pub fn in_words(&self) -> String {
        let [width, height] = self.goal.size();
        let share = 100.0 * self.wrong.len() as f32 / (width * height) as f32;
        let [x, y] = self.clearest_example();
        format!(
            "{share:.1}% of the picture is wrong, {}.{}\nAt {x},{y} from the top left, yours is {} and \
             should be {}.",
            self.region(share),
            self.likely_cause().map(|cause| format!(" {cause}")).unwrap_or_default(),
            describe(rgb(&self.yours, x, y)),
            describe(rgb(&self.goal, x, y)),
        )
    }

    /// Picks a wrong pixel to quote. If most wrong pixels are too bright it is a too-bright one, and
    /// otherwise a too-dark one. Among those it has the largest error.
    fn clearest_example(&self) -> [u32; 2] {
        let is_brighter = |&[x, y]: &[u32; 2]| {
            let sum = |image| rgb(image, x, y).map(u32::from).iter().sum::<u32>();
            sum(&self.yours) > sum(&self.goal)
        };
        let (brighter, darker): (Vec<_>, Vec<_>) =
            self.wrong.iter().copied().partition(is_brighter);
        let typical = if brighter.len() > darker.len() { brighter } else { darker };

        let error = |&[x, y]: &[u32; 2]| {
            let channels = rgb(&self.yours, x, y).into_iter().zip(rgb(&self.goal, x, y));
            channels.map(|(yours, goal)| yours.abs_diff(goal)).max()
        };
        let greatest = typical.iter().filter_map(error).max();
        let worst: Vec<_> = typical.iter().filter(|pixel| error(pixel) == greatest).collect();
        worst.get(worst.len() / 2).map_or([0, 0], |pixel| **pixel)
    }

    fn region(&self, share: f32) -> String {
        let size = self.goal.size();
        // The thirds of the picture in which the wrong pixels start and end, across and down.
        let [across, down] = [0, 1].map(|axis| {
            let thirds = || self.wrong.iter().map(|pixel| (3 * pixel[axis] / size[axis]) as usize);
            [thirds().min().unwrap_or(0), thirds().max().unwrap_or(2)]
        });
        let side = |[first, last]: [usize; 2], names: [&'static str; 2]| match first + last {
            ..2 => Some(names[0]),
            2 => None,
            _ => Some(names[1]),
        };
        match (side(down, ["top", "bottom"]), side(across, ["left", "right"])) {
            (Some(row), Some(column)) => format!("towards the {row} {column}"),
            (Some(side), None) | (None, Some(side)) => format!("towards the {side}"),
            (None, None) if share < 50.0 => "around the middle".into(),
            (None, None) => "all across it".into(),
        }
    }

    /// Tries the mistakes that everyone makes.
    fn likely_cause(&self) -> Option<&'static str> {
        let [width, height] = self.goal.size();
        let (yours, goal) = (|x, y| rgb(&self.yours, x, y), |x, y| rgb(&self.goal, x, y));
        let same = |a: &dyn Fn(u32, u32) -> Rgb, b: &dyn Fn(u32, u32) -> Rgb| {
            wrong_pixels([width, height], a, b).len() <= STRAY_PIXELS
        };
        let is_plain = |picture: &dyn Fn(u32, u32) -> Rgb| same(picture, &|_, _| picture(0, 0));
        let swapped = |x, y| {
            let [r, g, b] = yours(x, y);
            [b, g, r]
        };
        // Not quite all, since a soft edge is a mix of both sides.
        let all_wrong = |test: &dyn Fn(Rgb, Rgb) -> bool| {
            let count = self.wrong.iter().filter(|&&[x, y]| test(yours(x, y), goal(x, y))).count();
            10 * count >= 9 * self.wrong.len()
        };
        let is_darker =
            |first: Rgb, second: Rgb| (0..3).all(|channel| first[channel] <= second[channel]);
        let background = goal(width - 1, 0);

        Some(if is_plain(&yours) && !is_plain(&goal) {
            "Yours is all one colour, so nothing was drawn in view."
        } else if same(&|x, y| yours(x, height - 1 - y), &goal) {
            "Yours is the goal upside down."
        } else if same(&|x, y| yours(width - 1 - x, y), &goal) {
            "Yours is the goal mirrored from left to right."
        } else if same(&swapped, &goal) {
            "Yours has red and blue swapped."
        } else if yours(width - 1, 0) != background {
            return None;
        } else if all_wrong(&|yours, _| yours == background) {
            "Something is missing: yours has only the background there."
        } else if all_wrong(&|_, goal| goal == background) {
            "Yours draws where there should be only the background."
        } else if all_wrong(&|yours, goal| yours == background || goal == background) {
            "The colours are right, but a shape has the wrong place or size."
        } else if all_wrong(&|yours, goal| is_darker(yours, goal)) {
            "Yours is too dark there."
        } else if all_wrong(&|yours, goal| is_darker(goal, yours)) {
            "Yours is too bright there."
        } else {
            return None;
        })
    }

    /// Yours, the goal, and the goal in grey with the wrong pixels in red.
    pub fn side_by_side(&self) -> Image {
        const GAP: u32 = 4;
        let [width, height] = self.goal.size();
        Image::from_fn(3 * width + 2 * GAP, height, |x, y| {
            let (panel, x) = (x / (width + GAP), x % (width + GAP));
            let [r, g, b] = match panel {
                _ if x >= width => [255; 3],
                0 => rgb(&self.yours, x, y),
                1 => rgb(&self.goal, x, y),
                _ if self.wrong.binary_search_by_key(&(y, x), |&[x, y]| (y, x)).is_ok() => {
                    [255, 0, 0]
                }
                _ => [rgb(&self.goal, x, y)[1] / 3; 3],
            };
            Color::from_rgba8([r, g, b, 255])
        })
    }
}

/// A window shows no alpha, so none is compared.
fn rgb(image: &Image, x: u32, y: u32) -> Rgb {
    let [r, g, b, _] = image.pixel(x, y);
    [r, g, b]
}

/// In rows from the top.
fn wrong_pixels(
    [width, height]: [u32; 2],
    first: impl Fn(u32, u32) -> Rgb,
    second: impl Fn(u32, u32) -> Rgb,
) -> Vec<[u32; 2]> {
    let is_among = |color: Rgb, other: &dyn Fn(u32, u32) -> Rgb, x: u32, y: u32| {
        let (mut least, mut most) = ([u8::MAX; 3], [0; 3]);
        for y in y.saturating_sub(1)..(y + 2).min(height) {
            for x in x.saturating_sub(1)..(x + 2).min(width) {
                for (channel, value) in other(x, y).into_iter().enumerate() {
                    least[channel] = least[channel].min(value.saturating_sub(TOLERANCE));
                    most[channel] = most[channel].max(value.saturating_add(TOLERANCE));
                }
            }
        }
        (0..3).all(|channel| (least[channel]..=most[channel]).contains(&color[channel]))
    };

    let mut wrong = Vec::new();
    for y in 0..height {
        for x in 0..width {
            let (a, b) = (first(x, y), second(x, y));
            if a != b && !(is_among(a, &second, x, y) && is_among(b, &first, x, y)) {
                wrong.push([x, y]);
            }
        }
    }
    wrong
}

/// As in "orange (230, 153, 51)".
fn describe([r, g, b]: Rgb) -> String {
    let (least, most) = (r.min(g).min(b), r.max(g).max(b));
    let [red, green, blue] = [r, g, b].map(f32::from);
    let hue = (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
    let name = match (most - least, most, hue.rem_euclid(360.0) as u32) {
        (..30, ..20, _) => "black",
        (..30, 245.., _) => "white",
        (..30, _, _) => "grey",
        (_, ..200, 15..45) => "brown",
        (_, _, 15..45) => "orange",
        (_, _, 45..75) => "yellow",
        (_, _, 75..165) => "green",
        (_, _, 165..195) => "cyan",
        (_, _, 195..260) => "blue",
        (_, _, 260..335) => "purple",
        _ => "red",
    };
    let shade = if (20..110).contains(&most) { "dark " } else { "" };
    format!("{shade}{name} ({r}, {g}, {b})")
}
