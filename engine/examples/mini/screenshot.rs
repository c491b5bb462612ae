//! With `--screenshot FILE.png`, a step saves its first frame and exits.

use glow::{HasContext, PixelPackData};

use super::error::{Error, Result};

pub fn save_and_exit_if_asked(gl: &glow::Context, [width, height]: [i32; 2]) -> Result {
    let Some(path) = std::env::args_os().skip_while(|word| word != "--screenshot").nth(1) else {
        return Ok(());
    };
    let mut picture = image::RgbaImage::new(width as u32, height as u32);
    let pixels = PixelPackData::Slice(Some(&mut picture));
    let error = unsafe {
        gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        gl.get_error()
    };
    // OpenGL's first row is the bottom one, and a PNG's is the top one.
    let picture = image::DynamicImage::from(picture).flipv().to_rgb8();
    picture.save(&path).map_err(|cause| Error::file(path, cause))?;
    if error != glow::NO_ERROR {
        return Err(Error::Gl(format!("some call failed with error {error:#x}")));
    }
    std::process::exit(0)
}
