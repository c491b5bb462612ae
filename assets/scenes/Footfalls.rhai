// Raises dust whenever the walk passes one of the scene's clip events.

fn on_clip_event(name) {
    if name == "Step" {
        this.entity.burst(6);
    }
}
