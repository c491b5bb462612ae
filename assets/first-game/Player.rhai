let Speed = 5.0;

fn on_update() {
    let across = axis("A", "D") + axis("Left", "Right");
    let up = axis("S", "W") + axis("Down", "Up");
    this.entity.velocity = vec2(across, up).normalized() * this.Speed;
}
