// The two sliders, whose values are saved.

fn on_create() {
    let music = this.entity.child("Music");
    let effects = this.entity.child("Effects");
    music.value = load("Music", 0.6);
    effects.value = load("Effects", 0.8);
    this.apply();
}

fn on_change(slider) {
    save(slider.tag, slider.value);
    this.apply();
}

fn apply() {
    set_music_volume(this.entity.child("Music").value);
    set_effects_volume(this.entity.child("Effects").value);
}
