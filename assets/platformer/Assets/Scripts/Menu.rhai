// Two choices, by keys, a gamepad, the mouse or a finger.
let Play = no_entity();
let Quit = no_entity();
let quits = false;

fn on_update() {
    if key_pressed("Up") || key_pressed("Down") || pad_pressed("Up") || pad_pressed("Down") {
        this.quits = !this.quits;
    }
    let is_clicked = mouse_pressed("Left");
    if is_clicked {
        this.quits = (mouse_position() - this.Quit.position - vec2(0, 0.3)).length < 0.8;
    }
    this.Play.text = if this.quits { "Play" } else { "> Play <" };
    this.Quit.text = if this.quits { "> Quit <" } else { "Quit" };

    if is_clicked || key_pressed("Enter") || key_pressed("Space") || pad_pressed("South") {
        if this.quits { quit() } else { load_scene("Scenes/Level.hazel") }
    }
}
