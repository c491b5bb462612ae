// A pressure plate. The hero is too light for it, but a crate opens the door for good.
let is_pressed = false;

fn on_contact(other) {
    if this.is_pressed || !other.in_group("Crates") {
        return;
    }
    this.is_pressed = true;
    play_sound("Sounds/Plate.ogg", this.entity.position);
    this.entity.set("ParticleEmitter", "Rate", 0);
    this.entity.child("Hint").destroy();
    after(0.4, "open_door");

    // The crate settles in the middle of the plate, and stays there.
    other.remove_from_group("Crates");
    other.set("Rigidbody", "BodyType", "Kinematic");
    other.velocity = vec3(0.0, 0.0, 0.0);
    other.tween("position", this.entity.position + vec3(0.0, 0.5, 0.0), 0.4, "Out");
}

// The sun has been shining on the door all along, so its light and shadows need no script.
fn open_door() {
    for door in find_group("Doors") {
        door.send("open");
    }
    play_sound("Sounds/Door.ogg", find("Gate").position, 1, 30);
    find("Bounce").tween("PointLight.Intensity", 3.5, 2.5);
    after(0.8, "show_dust");
}

fn show_dust() {
    let dust = find("Sunbeam");
    dust.enabled = true;
}
