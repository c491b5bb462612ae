let NextScene = "Scenes/Won.hazel";

fn on_contact(other) {
    if other.tag == "Player" {
        load_scene(this.NextScene);
    }
}
