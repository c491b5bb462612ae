// A hint grows as the hero comes near, and is hidden from afar.
let Reach = 3.8;
let full_size = vec3(1.0, 1.0, 1.0);

fn on_create() {
    this.full_size = this.entity.scale;
    this.entity.visible = false;
}

fn on_update() {
    let away = distance(this.entity.position, find("Hero").position);
    let share = clamp(3.0 * (this.Reach - away), 0, 1);
    this.entity.visible = share > 0.0;

    // Close to the camera it would fill the picture, so it shrinks there.
    share *= clamp(distance(this.entity.position, find("Camera").position) / 6.5, 0, 1);
    this.entity.scale = this.full_size * share;
}
