fn on_create() {
    this.entity.text = `${recall("coins", 0)} of ${recall("all coins", 0)} coins`;
}

fn on_update() {
    if key_pressed("Enter") || pad_pressed("South") || mouse_pressed("Left") {
        load_scene("Scenes/Menu.hazel");
    }
}
