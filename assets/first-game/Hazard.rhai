let Travel = vec2(0, 4);
let Seconds = 2.0;

fn on_create() {
    this.entity.velocity = this.Travel / this.Seconds;
    every(this.Seconds, "turn");
}

fn turn() {
    this.entity.velocity *= -1.0;
}

fn on_contact(other) {
    if other.tag == "Player" {
        load_scene("Scenes/Menu.hazel");
    }
}
