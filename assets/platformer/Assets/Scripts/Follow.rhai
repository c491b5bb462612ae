// A camera that follows from side to side, between two ends.
let Target = no_entity();
let Left = 11.0;
let Right = 50.0;

fn on_update(dt) {
    let goal = clamp(this.Target.position.x + 2.0, this.Left, this.Right);
    this.entity.translation.x = lerp(this.entity.translation.x, goal, 5.0 * dt);
}
