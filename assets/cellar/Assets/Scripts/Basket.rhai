// The basket tells the game when the hero comes to it.
fn on_contact(other) {
    if other.tag == "Hero" {
        find("Game").send("deliver", this.entity);
    }
}

// The game sends this back if the hero has every nut.
fn fill() {
    let heap = this.entity.child("Heap");
    heap.visible = true;
    this.entity.child("Hint").destroy();
    this.entity.child("Confetti").set("ParticleEmitter", "Rate", 60);
    play_sound("Sounds/Win.ogg");
}
