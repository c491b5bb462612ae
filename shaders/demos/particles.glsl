// A faint point for each particle: blue when slow, and orange when fast.

#type vertex
layout(location = 0) in vec4 a_Position;
layout(location = 1) in vec4 a_Velocity;

uniform mat4 u_ViewProjection;

out vec3 v_Color;

void main() {
    v_Color = mix(vec3(0.25, 0.5, 1.0), vec3(1.0, 0.5, 0.15), smoothstep(1.5, 5.0, length(a_Velocity.xyz)));
    gl_Position = u_ViewProjection * vec4(a_Position.xyz, 1.0);
}

#type fragment
in vec3 v_Color;
out vec4 o_Color;

void main() {
    o_Color = vec4(v_Color, 0.35);
}
