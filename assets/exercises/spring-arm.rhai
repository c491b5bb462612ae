// This camera follows a character, and ends up behind a wall. Cast a sphere of radius 0.2 from the
// pivot to the place that the camera wants, and put the camera where the sphere's middle stops.
//
// cargo run -- check spring-arm

let Distance = 5.0;

fn on_update() {
    let pivot = find("Sprout").position + vec3(0, 1.3, 0);
    let wanted = pivot - this.entity.forward * this.Distance;
    this.entity.position = wanted;
}
