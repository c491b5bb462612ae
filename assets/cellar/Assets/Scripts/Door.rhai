// One leaf of a door. It is a kinematic body, so it pushes aside whatever is in its way.
let OpenAngle = 1.9;

fn open() {
    this.entity.tween("rotation", vec3(0.0, this.OpenAngle, 0.0), 2.4);
}
