//! Scenes beside a path tracer's pictures of them: Mitsuba 3, at 480 paths a pixel.

use filbert::Image;

use crate::support::*;

#[test]
fn high_quality_comes_near_the_path_tracer() {
    let (desk, folder) = (Desk::new(), checkout().join("sandbox/tests/data/traced"));
    for (name, limit) in [("contact", 2.7), ("glass", 3.1), ("mirrors", 3.7)] {
        let mut render = desk.command("render --quality high --size 320x180 -o out.png");
        succeed(render.arg(folder.join(format!("{name}.hazel"))));
        let [traced, ours] = [folder.join(format!("{name}.png")), desk.path("out.png")]
            .map(|file| Image::load(file).unwrap());
        // Both are opaque, so all of the difference is in three channels of the four.
        let difference = mean_difference(&traced, &ours) * 4.0 / 3.0;
        println!("{name}: {difference:.1}");
        assert!(difference < limit, "{name} is {difference} levels off");
    }
}
