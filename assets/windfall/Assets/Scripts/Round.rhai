// The rules of a level: gather every apple, and be back in the nest before dusk.
import "Common" as common;

let Seconds = 40.0;
let IsLast = false;
let left = 0.0;
let score = 0;
let is_over = false;

fn on_create() {
    play_music("Sounds/Music.ogg");
    this.left = this.Seconds;
    this.score = recall("score", 0);
    this.show_score();
}

// The screen UI runs during a pause, so the clock must look for itself.
fn on_update(dt) {
    if this.is_over {
        return;
    }
    if key_pressed("Escape") || pad_pressed("Start") {
        this.pause(!paused());
    }
    if !paused() {
        this.left -= dt;
        this.show_daylight();
        if this.left <= 0.0 {
            play_sound("Sounds/Dusk.ogg");
            this.finish("Night has fallen", false);
        }
    }
}

fn on_click(button) {
    switch button.tag {
        "Pause" => this.pause(!paused()),
        "Resume" => this.pause(false),
        "Next" => common::start_level(recall("level", 1) + 1),
        "Again" => restart_scene(),
        "Menu" => load_scene("Scenes/Menu.hazel"),
    }
}

fn pause(is_on) {
    set_paused(is_on);
    let panel = find("Paused");
    panel.visible = is_on;
    if is_on {
        find("Resume").focus();
    }
}

// The player sends these three.
fn gathered() {
    this.score += 10;
    this.show_score();
}

fn stung() {
    this.left -= 3.0;
}

fn came_home() {
    if find_group("Apples").is_empty() && !this.is_over {
        play_sound("Sounds/Home.ogg");
        this.score += 5 * this.left.to_int();
        remember("score", this.score);
        this.finish(if this.IsLast { "Ready for winter!" } else { "Safe in the nest" }, true);
    }
}

fn finish(words, has_won) {
    this.is_over = true;
    set_paused(true);
    this.show_score();
    let heading = find("Outcome");
    heading.text = words;
    let total = find("Total");
    total.text = `${if common::record(this.score) { "Best score" } else { "Score" }}: ${this.score}`;

    let next = find("Next");
    let again = find("Again");
    let corner = find("Pause");
    let panel = find("Result");
    next.visible = has_won && !this.IsLast;
    again.visible = !has_won;
    corner.visible = false;
    panel.visible = true;
    panel.tween("opacity", 1, 0.3);
    if next.visible { next.focus() } else if again.visible { again.focus() }
}

fn show_score() {
    let apples = find_group("Apples").len();
    let goal = find("Goal");
    goal.text = if apples > 0 { `Apples: ${apples}` } else { "Run home!" };
    let score = find("Score");
    score.text = `Score: ${this.score}`;
}

fn show_daylight() {
    let daylight = clamp(this.left / this.Seconds, 0, 1);
    let bar = find("Daylight");
    bar.fill = daylight;
    let dusk = find("Dusk");
    dusk.opacity = (1.0 - daylight) ** 2;
}
