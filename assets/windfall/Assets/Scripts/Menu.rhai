import "Common" as common;

fn on_create() {
    play_music("Sounds/Music.ogg");
    let best = find("Best");
    best.text = `Best score: ${common::best_score()}`;
    let title = find("Title");
    title.tween("offset", vec2(0, 200), 0.9, "Bounce");
    find("Play").focus();
}

fn on_click(button) {
    if button.tag == "Play" {
        remember("score", 0);
        common::start_level(1);
    } else if button.tag == "Quit" {
        quit();
    }
}
