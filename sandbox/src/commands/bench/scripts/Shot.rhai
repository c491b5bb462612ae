let age = 0.0;

fn on_update(dt) {
    this.age += dt;
    if this.age > 0.4 {
        this.entity.destroy();
    }
}

fn on_contact() {
    this.entity.destroy();
}
