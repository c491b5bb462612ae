// It flies to and fro, over hedges and water alike.
let Flight = vec2(4, 0);
let Seconds = 2.0;
let ends = [];

fn on_create() {
    let start = this.entity.position;
    this.ends = [start, start + vec3(this.Flight.x, this.Flight.y, 0)];
    this.turn();
    every(this.Seconds, "turn");
}

fn turn() {
    this.ends.reverse();
    this.entity.tween("position", this.ends[0], this.Seconds);
    let look = this.entity.child("Look");
    look.scale.x = if this.ends[0].x < this.ends[1].x { -1 } else { 1 };
}
