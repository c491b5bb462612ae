// A golden hazelnut, which spins and bobs until the hero touches it.
let is_taken = false;

fn on_update() {
    let shell = this.entity.child("Shell");
    shell.rotation = vec3(0.25, 2.0 * time(), 0.0);
    shell.translation = vec3(0.0, 0.07 * sin(3.0 * time()), 0.0);
}

fn on_contact(other) {
    if other.tag != "Hero" || this.is_taken {
        return;
    }
    this.is_taken = true;
    find("Game").send("gather");
    play_sound("Sounds/Nut.ogg", this.entity.position);
    this.entity.child("Shell").tween("scale", vec3(0.01, 0.01, 0.01), 0.2, "In");
    this.entity.child("Halo").tween("alpha", 0, 0.4);

    // Particles end with their entity, so the nut stays until its last sparks have faded.
    let sparks = this.entity.child("Sparks");
    sparks.set("ParticleEmitter", "Rate", 0);
    sparks.burst(40);
    after(1, "vanish");
}

fn vanish() { this.entity.destroy(); }
