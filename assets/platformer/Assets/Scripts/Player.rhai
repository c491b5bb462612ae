let Speed = 6.0;
let JumpSpeed = 14.0;
let Coins = 0;
// The last place where it stood on firm ground.
let safe = vec2(0, 0);
// A jump still works for a moment after running off an edge.
let airborne = 0.0;

fn on_create() {
    this.safe = this.entity.position;
    remember("coins", 0);
    remember("all coins", find_all("Coin").len());
}

fn on_update(dt) {
    let run = axis("Left", "Right") + axis("A", "D") + pad_axis("LeftX");
    let jumps = key_pressed("Space") || key_pressed("Up") || key_pressed("W") || pad_pressed("South");
    // A finger runs towards itself, and jumps if it is high above.
    for finger in touches() {
        let offset = finger - this.entity.position;
        run += offset.x;
        jumps = jumps || offset.y > 2.0;
    }
    run = clamp(run, -1, 1);

    // With no friction of its own, it must keep pace with what it stands on.
    let velocity = vec2(run * this.Speed, this.entity.velocity.y);
    this.airborne += dt;
    for contact in this.entity.contacts {
        if contact.normal.y > 0.7 {
            this.airborne = 0.0;
            velocity.x += contact.other.velocity.x;
        }
    }
    if jumps && this.airborne < 0.1 {
        velocity.y = this.JumpSpeed;
        this.airborne = 1.0;
        play_sound("Sounds/Jump.wav");
    }
    this.entity.velocity = velocity;

    this.dress(run);
    this.note_safe_place();
    if this.entity.position.y < -6.0 {
        this.hurt();
    }
    if key_pressed("Escape") {
        load_scene("Scenes/Menu.hazel");
    }
}

fn on_contact(other) {
    if other.tag == "Beetle" && this.entity.velocity.y < -1.0 {
        this.sparkle(other.position);
        this.entity.velocity.y = 0.6 * this.JumpSpeed;
        other.destroy();
    } else if other.tag == "Beetle" || other.tag == "Spikes" {
        this.hurt();
    }
}

// A coin sends this.
fn collect(place) {
    this.Coins += 1;
    remember("coins", this.Coins);
    let score = find("Score");
    score.text = `Coins: ${this.Coins}`;
    this.sparkle(place);
}

fn sparkle(place) {
    let sparks = find("Sparks");
    sparks.position = place;
    sparks.burst(16);
    play_sound("Sounds/Coin.wav");
}

fn hurt() {
    play_sound("Sounds/Ouch.wav");
    this.entity.teleport(this.safe);
    this.entity.velocity = vec2(0, 0);
}

// It starts again from the last bush that it has passed.
fn note_safe_place() {
    let place = this.entity.position;
    let ground = find("Ground");
    let tile = place - ground.position;
    if ground.tile(tile.x.floor().to_int(), (-tile.y).floor().to_int()) == "b" {
        this.safe = place;
    }
}

fn dress(run) {
    let look = this.entity.children[0];
    if run != 0.0 {
        look.scale.x = run.sign();
    }
    if this.airborne > 0.1 {
        look.animate(6, 1, 1);
    } else if run != 0.0 {
        look.animate(2, 4, 12);
    } else {
        look.animate(0, 2, 2);
    }
}
