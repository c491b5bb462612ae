fn on_update() {
    this.entity.angle = this.entity.children.len();
}
