// Physics moves a crate. This makes it scrape along the floor, and puts it back when asked.
let home = vec3(0.0, 0.0, 0.0);

fn on_create() { this.home = this.entity.position; }

fn on_update() {
    this.entity.set("AudioSource", "Volume", clamp(this.entity.speed / 2.0, 0, 1));

    // It has been pushed into the cistern.
    if this.entity.position.y < -3.0 {
        this.go_home();
    }
}

fn go_home() {
    this.entity.teleport(this.home);
    this.entity.velocity = vec3(0.0, 0.0, 0.0);
}
