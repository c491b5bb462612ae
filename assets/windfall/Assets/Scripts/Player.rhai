let Speed = 5.5;
let home = vec2(0, 0);

fn on_create() {
    this.home = this.entity.position;
}

fn on_update() {
    let way = vec2(axis("Left", "Right") + axis("A", "D"), axis("Down", "Up") + axis("S", "W"));
    way += vec2(pad_axis("LeftX"), pad_axis("LeftY"));
    // It runs to a finger, or to the mouse while its button is down.
    let targets = if mouse_down("Left") { [mouse_position()] } else { touches() };
    if !targets.is_empty() {
        let offset = targets[0] - this.entity.position;
        way = 3.0 * vec2(offset.x, offset.y);
    }
    if way.length > 1.0 {
        way = way.normalized();
    }
    this.entity.velocity = way * this.Speed;

    let look = this.entity.child("Look");
    look.play_clip(if way.length > 0.1 { "Run" } else { "Idle" });
    if way.x.abs() > 0.1 {
        look.scale.x = way.x.sign();
    }
}

fn on_contact(other) {
    let round = find("Round");
    if other.in_group("Apples") {
        other.send("pick");
    } else if other.in_group("Wasps") {
        play_sound("Sounds/Sting.ogg");
        this.entity.teleport(this.home);
        round.send("stung");
    } else if other.tag == "Nest" {
        round.send("came_home");
    }
}
