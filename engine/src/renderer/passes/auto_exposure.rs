//! Automatic exposure: meters the picture's brightness, and moves the exposure towards the value that
//! makes it middle grey. The reading comes back a frame or two late, so that nothing waits for the GPU.

use filbert::opengl::PendingPixel;
use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, Target};

const MIDDLE_GREY: f32 = 0.18;
/// How many seconds the exposure takes to go half of the way, counted in stops: doublings.
const HALF_TIME: f32 = 0.2;
/// A dark scene is brightened by no more stops than this, so that night still looks like night.
const MAX_STOPS: f32 = 4.0;
/// The meter reads from minus this many stops to plus as many. The shader has this number too.
const METER_STOPS: f32 = 16.0;

pub struct AutoExposurePass {
    meter: Handle<Effect>,
    reading: Option<PendingPixel<[u8; 4]>>,
    /// The exposure now, and the one that it is moving to, in stops.
    stops: f32,
    wanted: f32,
    /// The time and the fingerprint of the last frame.
    time: f32,
    fingerprint: u64,
    /// How many more readings are needed before one shows the latest change.
    readings_left: u32,
}

impl Default for AutoExposurePass {
    fn default() -> Self {
        let meter = Handle::new(Effect::new("filbert:/shaders/light_meter.glsl"));
        Self {
            meter,
            reading: None,
            stops: 0.0,
            wanted: 0.0,
            time: 0.0,
            fingerprint: 0,
            readings_left: 0,
        }
    }
}

impl RenderPass for AutoExposurePass {
    fn name(&self) -> &'static str {
        "auto exposure"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().auto_exposure
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let target = pass.target("light meter", [1, 1], [TextureFormat::Rgba8])?;
        let fingerprint = pass.fingerprint();
        if std::mem::replace(&mut self.fingerprint, fingerprint) != fingerprint
            || pass.is_settling()
        {
            self.readings_left = 2;
        }
        if let Some(pixel) = self.reading.as_ref().and_then(PendingPixel::poll) {
            self.reading = None;
            self.readings_left = self.readings_left.saturating_sub(1);
            self.wanted = stops_for(pixel).unwrap_or(self.wanted);
        }

        if !pass.is_kept(&target) {
            // The first picture is exposed rightly at once.
            self.draw_meter(pass, &target)?;
            self.wanted = stops_for(target.read_pixel(0, 0, 0)?).unwrap_or(0.0);
            (self.stops, self.reading, self.readings_left) = (self.wanted, None, 0);
        } else if self.reading.is_none() && self.readings_left > 0 {
            self.draw_meter(pass, &target)?;
            self.reading = Some(target.request_pixel(0, 0, 0)?);
        }

        // A frame whose time stands still, as in an editor, counts as one of sixty in a second.
        let passed = pass.frame().time() - std::mem::replace(&mut self.time, pass.frame().time());
        let seconds = if passed > 0.0 { passed } else { 1.0 / 60.0 };
        let share = 1.0 - 0.5_f32.powf(seconds / HALF_TIME);
        let is_adapting = (self.wanted - self.stops).abs() > 0.03;
        if is_adapting {
            self.stops += share * (self.wanted - self.stops);
        }
        if is_adapting || self.readings_left > 0 {
            pass.keep_settling();
        }
        pass.adapt_exposure(self.stops.exp2());
        Ok(())
    }
}

impl AutoExposurePass {
    fn draw_meter(&self, pass: &mut PassContext, target: &Target) -> Result<(), GlError> {
        let shader = pass.shader(target, &self.meter)?;
        shader.set_texture("u_Scene", pass.scene()?.color_attachment(0)?)?;
        shader.set_uniform("u_LightRange", pass.light_range())?;
        target.command().draw_fullscreen(&shader)
    }
}

/// The exposure that a reading calls for, unless the meter saw nothing but the background.
fn stops_for([whole, fraction, saw_any, _]: [u8; 4]) -> Option<f32> {
    let share = (f32::from(whole) + f32::from(fraction) / 255.0) / 255.0;
    let brightness = METER_STOPS * (2.0 * share - 1.0);
    (saw_any > 0).then(|| (MIDDLE_GREY.log2() - brightness).min(MAX_STOPS))
}
