// What the menu and the levels share. They say `import "Common" as common;`.

fn start_level(number) {
    remember("level", number);
    load_scene(`Scenes/Level${number}.hazel`);
}

fn best_score() {
    load("best", 0)
}

// Returns whether the score is a record.
fn record(score) {
    let is_record = score > best_score();
    if is_record {
        save("best", score);
    }
    is_record
}
