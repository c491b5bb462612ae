// Walks a kinematic body to and fro.
let Reach = 2.0;
let Speed = 1.5;
let Turns = true;
let home = 0.0;
let direction = -1.0;

fn on_create() {
    this.home = this.entity.position.x;
}

fn on_update() {
    if (this.entity.position.x - this.home) * this.direction > this.Reach {
        this.direction = -this.direction;
        if this.Turns {
            this.entity.scale.x = -this.direction;
        }
    }
    this.entity.velocity = vec2(this.direction * this.Speed, 0);
}
