// While D is held, move the entity right at `Speed` units a second. While A is held, move it left.
// The scene gives `Speed` a value of its own.
//
// cargo run -- check mover

let Speed = 6.0;

fn on_update(dt) {
}
