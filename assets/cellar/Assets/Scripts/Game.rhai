// The rules: gather every nut, and bring them to the basket in the garden.
let total = 0;
let gathered = 0;
let has_won = false;

fn on_create() {
    play_music("Sounds/Music.ogg");
    this.total = find_group("Nuts").len();
    this.show_count();
    after(6, "hide_goal");
    after(20, "hide_controls");
}

fn on_update() {
    if this.has_won {
        return;
    }
    if key_pressed("Escape") || pad_pressed("Start") {
        this.pause(!paused());
    }
    if key_pressed("R") || pad_pressed("North") {
        reset_crates();
    }
}

fn on_click(button) {
    switch button.tag {
        "Resume" => this.pause(false),
        "Reset" => {
            reset_crates();
            this.pause(false);
        }
        "Restart" | "Again" => restart_scene(),
    }
}

fn pause(is_on) {
    set_paused(is_on);
    let panel = find("Paused");
    panel.visible = is_on;
    find("Controls").tween("opacity", if is_on { 1 } else { 0 }, 0.3);
    if is_on {
        find("Resume").focus();
    }
}

// A crate can be pushed but not pulled, so one in a corner needs this.
fn reset_crates() {
    for crate in find_group("Crates") {
        crate.send("go_home");
    }
}

// A nut sends this.
fn gather() {
    this.gathered += 1;
    this.show_count();
    if this.gathered == this.total {
        show_goal("Take them to the basket in the garden");
    }
}

// The basket sends this.
fn deliver(basket) {
    if this.gathered < this.total {
        show_goal(`${this.total - this.gathered} more to find`);
    } else if !this.has_won {
        this.has_won = true;
        basket.send("fill");
        find("Hero").send("cheer");
        hide_goal();
        let result = find("Result");
        result.text = `${this.total} hazelnuts in ${time().to_int()} seconds`;
        after(1.5, "show_ending");
    }
}

fn show_ending() {
    let panel = find("Ending");
    panel.visible = true;
    panel.tween("opacity", 1, 0.5);
    find("Again").focus();

    // The button needs the cursor back.
    find("Camera").set("FollowCamera", "GrabsCursor", false);
    grab_cursor(false);
}

fn show_count() {
    let count = find("Count");
    count.text = `${this.gathered} / ${this.total}`;
}

fn show_goal(words) {
    let goal = find("Goal");
    goal.text = words;
    goal.tween("opacity", 1, 0.3);
    cancel("hide_goal");
    after(6, "hide_goal");
}

fn hide_goal() { find("Goal").tween("opacity", 0, 1); }
fn hide_controls() { find("Controls").tween("opacity", 0, 1); }
