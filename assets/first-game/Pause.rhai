fn on_create() {
    let slider = this.entity.child("Volume");
    slider.value = load("volume", 1.0);
    set_effects_volume(slider.value);
}

fn show(is_on) {
    this.entity.visible = is_on;
    set_paused(is_on);
}

fn on_update() {
    if key_pressed("Escape") {
        this.show(!paused());
    }
}

fn on_click(button) {
    this.show(false);
}

fn on_change(slider) {
    set_effects_volume(slider.value);
    save("volume", slider.value);
    play_sound("Imported/Coin.wav");
}
