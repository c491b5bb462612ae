fn on_contact(other) {
    if other.tag == "Player" {
        other.send("collect", this.entity.position);
        this.entity.destroy();
    }
}
