// A kinematic body that sails to and fro. It carries whoever stands on it.
let Trip = vec3(5.8, 0.0, 0.0);
let Seconds = 4.0;

fn on_create() { every(this.Seconds + 1.0, "sail"); }

fn sail() {
    this.entity.tween("translation", this.entity.translation + this.Trip, this.Seconds);
    this.Trip = this.Trip * -1.0;
}
