// Makes a light waver like a flame. It does not move, so its shadows need not be drawn again.
let brightness = 0.0;

fn on_create() {
    this.brightness = this.entity.get("PointLight", "Intensity");
    every(0.12, "waver");
}

fn waver() {
    this.entity.tween("PointLight.Intensity", this.brightness * random(0.88, 1.1), 0.12);
}
