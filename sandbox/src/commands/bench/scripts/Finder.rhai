fn on_update() {
    this.entity.angle = find("Target").angle;
}
