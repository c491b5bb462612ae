fn on_create() {
    let label = this.entity.child("Scores");
    label.text = `Last: ${recall("score", 0)}   Best: ${load("best", 0)}`;
}

fn on_click(button) {
    if button.tag == "Play" {
        remember("score", 0);
        load_scene("Scenes/Level1.hazel");
    } else {
        quit();
    }
}
