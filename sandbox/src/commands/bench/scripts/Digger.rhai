let step = 0;

fn on_update() {
    this.step += 1;
    this.entity.set_tile(this.step % 40, this.step % 23, if this.step % 3 == 0 { "." } else { "#" });
}
