fn pick() {
    this.entity.remove_from_group("Apples");
    find("Round").send("gathered");
    play_sound("Sounds/Apple.ogg");
    this.entity.tween("scale", 1.8, 0.25);
    this.entity.tween("alpha", 0, 0.25);
    after(0.25, "vanish");
}

fn vanish() {
    this.entity.destroy();
}
