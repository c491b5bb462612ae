// One step of each star, pulled towards the middle.

#type compute
layout(local_size_x = 64) in;

struct Particle {
    vec4 position;
    vec4 velocity;
};

layout(std430, binding = 0) buffer Particles {
    Particle particles[];
};

uniform float u_Step, u_Pull;

void main() {
    // The last group may reach past the end.
    int index = int(gl_GlobalInvocationID.x);
    if (index >= particles.length()) return;

    Particle star = particles[index];
    float radius = max(length(star.position.xyz), 0.05);
    star.velocity -= star.position * (u_Pull * u_Step / (radius * radius * radius));
    star.position += star.velocity * u_Step;
    particles[index] = star;
}
