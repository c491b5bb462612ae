// One step of a particle. There is no fragment stage: the outputs go to a buffer.

#capture v_Position v_Velocity

#type vertex
layout(location = 0) in vec4 a_Position; // w: its age
layout(location = 1) in vec4 a_Velocity;

uniform float u_Step;

out vec4 v_Position;
out vec4 v_Velocity;

const vec3 GRAVITY = vec3(0.0, -9.8, 0.0);

void main() {
    vec3 velocity = a_Velocity.xyz + GRAVITY * u_Step;
    v_Position = a_Position + vec4((a_Velocity.xyz + velocity) * 0.5, 1.0) * u_Step;
    // On landing it starts again, as fast as it first did.
    if (v_Position.y < 0.0) {
        velocity -= GRAVITY * v_Position.w;
        v_Position = vec4(velocity, 1.0) * u_Step * fract(float(gl_VertexID) * 0.618);
        velocity += GRAVITY * v_Position.w;
    }
    v_Velocity = vec4(velocity, 0.0);
}
