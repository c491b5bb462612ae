// A variable whose name starts with a capital is a field: it shows in the editor.
let Speed = 5.0;

fn on_create() {
    print(`${this.entity} is here`);
}

fn on_update(dt) {
    let direction = vec2(axis("A", "D"), axis("S", "W"));
    this.entity.translation += direction * this.Speed * dt;
}
