fn on_create() {
    this.entity.add_to_group("Coins");
}

fn on_contact(other) {
    if other.tag == "Player" {
        remember("score", recall("score", 0) + 1);
        play_sound("Imported/Coin.wav");
        this.entity.destroy();
    }
}
