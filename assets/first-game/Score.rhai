let NextLevel = "Scenes/Level2.hazel";

fn on_update() {
    let score = recall("score", 0);
    this.entity.text = `Score: ${score}`;
    if score > load("best", 0) {
        save("best", score);
    }
    if find_group("Coins").is_empty() {
        load_scene(this.NextLevel);
    }
}
