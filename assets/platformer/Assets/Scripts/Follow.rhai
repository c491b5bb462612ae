// A camera that fits any screen. If it has a target, it follows that from side to side, between the
// two ends of the level.
let Target = no_entity();
let Left = 0.3;
let Right = 60.7;

fn on_update(dt) {
    // On an upright phone it steps back, so that 13 units of width are still in view.
    let height = max(12.0, 13.0 / aspect_ratio());
    this.entity.set("Camera", "OrthographicSize", height);

    if this.Target.exists {
        let half_width = min(height * aspect_ratio(), this.Right - this.Left) / 2.0;
        let goal = clamp(this.Target.position.x + 2.0, this.Left + half_width, this.Right - half_width);
        this.entity.translation.x = lerp(this.entity.translation.x, goal, 5.0 * dt);
    }
}
