// A hit's `point` is on the wall. The sphere's middle is `distance` along the way.

let Distance = 5.0;

fn on_update() {
    let pivot = find("Sprout").position + vec3(0, 1.3, 0);
    let wanted = pivot - this.entity.forward * this.Distance;
    let hit = cast_sphere(pivot, wanted, 0.2);
    let length = if hit == () { this.Distance } else { hit.distance };
    this.entity.position = pivot - this.entity.forward * length;
}
