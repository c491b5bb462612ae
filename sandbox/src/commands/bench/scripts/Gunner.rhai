let wait = 0.0;

fn on_create() {
    this.wait = random(0, 0.5);
}

fn on_update(dt) {
    let way = (find("Target").position - this.entity.position).normalized();
    this.entity.velocity = way * 0.5;
    this.wait -= dt;
    if this.wait < 0.0 {
        this.wait += 0.5;
        let shot = instantiate("Shot.hazel", this.entity.position + way);
        shot.velocity = way * 8.0;
        let score = find("Score");
        score.text = `Time ${time()}`;
    }
}
