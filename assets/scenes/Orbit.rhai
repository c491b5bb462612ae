// A name with a capital is a field: the editor shows it, and a scene can set it.
let Speed = 2.0;
let Radius = 3.0;
let angle = 0.0;

fn on_update(dt) {
    this.angle += this.Speed * dt;
    this.entity.translation = vec2(cos(this.angle), sin(this.angle)) * this.Radius;
}
