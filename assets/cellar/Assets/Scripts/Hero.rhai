// Components move the hero, and blend Idle, Walk and Run. This picks the other clips.
let seconds_in_air = 0.0;
let is_cheering = false;

fn on_update(dt) {
    let hero = this.entity;
    if hero.on_ground && this.seconds_in_air > 0.3 {
        this.on_clip_event("Step");
    }
    this.seconds_in_air = if hero.on_ground { 0.0 } else { this.seconds_in_air + dt };
    hero.play_clip(this.choose_clip(), 0.15);

    // Only the cistern's water is this low.
    if hero.position.y < -1.7 {
        this.splash();
    }
}

fn choose_clip() {
    if this.is_cheering {
        "Cheer"
    } else if this.seconds_in_air > 0.05 {
        "Jump"
    } else if is_pushing(this.entity) {
        "Push"
    } else {
        // Any clip of the speed blend hands over to the blend.
        "Idle"
    }
}

fn is_pushing(hero) {
    let chest = hero.position + vec3(0.0, 0.6, 0.0);
    let hit = cast_ray(chest, chest + hero.velocity.normalized() * 0.6, "Props");
    hit != () && hit.entity.in_group("Crates")
}

// The clips have an event wherever a foot comes down.
fn on_clip_event(name) {
    play_sound("Sounds/Step.ogg", this.entity.position, random(0.3, 0.5));
    this.entity.child("Dust").burst(2);
}

fn splash() {
    let at = this.entity.position + vec3(0.0, 0.5, 0.0);
    let splash = find("Splash");
    splash.teleport(at);
    splash.burst(50);
    play_sound("Sounds/Splash.ogg", at);
    this.entity.teleport(find("Quay").position);
    this.entity.velocity = vec3(0.0, 0.0, 0.0);
}

// The game sends this. The hero stops, and turns to face the camera.
fn cheer() {
    this.is_cheering = true;
    this.entity.remove("PlayerControls");
    this.entity.velocity = vec3(0.0, 0.0, 0.0);
    this.entity.rotation = vec3(0.0, find("Camera").rotation.y, 0.0);
}
