// The axis gives the direction, and `dt` the length of the step.

let Speed = 6.0;

fn on_update(dt) {
    this.entity.translation += vec2(axis("A", "D"), 0.0) * this.Speed * dt;
}
