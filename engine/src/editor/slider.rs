//! A number of a demo that its viewer may change while it runs.

use std::ops::RangeInclusive;

/// A named number with a range, which the editor shows in its GL inspector. See
/// [`Demo::sliders`](super::Demo::sliders).
///
/// ```
/// use filbert::editor::Slider;
///
/// let sliders = [Slider::new("zoom", 1.0, 0.5..=4.0), Slider::switch("depth-test", true)];
/// let [zoom, depth_test] = sliders;
/// assert!(zoom.value == 1.0 && depth_test.is_on());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slider {
    /// The slider's label.
    pub name: &'static str,
    /// The number as it is now.
    pub value: f32,
    /// The least value.
    pub min: f32,
    /// The greatest value.
    pub max: f32,
    /// Whether the slider stops only at whole numbers.
    pub is_whole: bool,
}

impl Slider {
    /// Creates a slider that starts at `value`.
    pub const fn new(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Self {
        Self { name, value, min: *range.start(), max: *range.end(), is_whole: false }
    }

    /// Creates a slider for a count, which stops only at whole numbers.
    pub const fn whole(name: &'static str, value: u32, range: RangeInclusive<u32>) -> Self {
        let (min, max) = (*range.start() as f32, *range.end() as f32);
        Self { name, value: value as f32, min, max, is_whole: true }
    }

    /// Creates a slider that is 0 for off and 1 for on, and is shown as a check box.
    pub const fn switch(name: &'static str, is_on: bool) -> Self {
        Self::whole(name, is_on as u32, 0..=1)
    }

    /// Whether the slider can only be 0 or 1.
    pub fn is_switch(self) -> bool {
        self.is_whole && self.min == 0.0 && self.max == 1.0
    }

    /// Whether a [switch](Self::switch) is on.
    pub fn is_on(self) -> bool {
        self.value != 0.0
    }

    /// The value of a [whole](Self::whole) slider.
    pub fn count(self) -> u32 {
        self.value as u32
    }

    /// Whether the slider can stand at `value`.
    pub fn allows(self, value: f32) -> bool {
        (self.min..=self.max).contains(&value) && (!self.is_whole || value.fract() == 0.0)
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui) {
        if self.is_switch() {
            let mut is_on = self.is_on();
            ui.checkbox(&mut is_on, self.name);
            self.value = is_on.into();
        } else {
            let slider = egui::Slider::new(&mut self.value, self.min..=self.max).text(self.name);
            ui.add(if self.is_whole { slider.integer() } else { slider });
        }
    }
}
