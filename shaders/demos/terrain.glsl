// Hills from flat squares. The control stage says how finely to cut each, and the evaluation stage
// lifts the new vertices.

uniform vec3 u_Eye;

float height(vec2 at) {
    float sum = 0.0, size = 0.75;
    for (int octave = 0; octave < 5; octave++) {
        sum += size * sin(0.55 * at.x + 1.0) * sin(0.5 * at.y + cos(0.4 * at.x));
        at = mat2(1.6, 1.2, -1.2, 1.6) * at;
        size *= 0.48;
    }
    return sum;
}

#type vertex
layout(location = 0) in vec2 a_Position;

void main() {
    gl_Position = vec4(a_Position.x, 0.0, a_Position.y, 1.0);
}

#type tess_control
layout(vertices = 4) out;

// Two patches work the same number out for the edge that they share, so no crack opens.
float cuts(int from, int to) {
    vec3 middle = 0.5 * (gl_in[from].gl_Position.xyz + gl_in[to].gl_Position.xyz);
    return clamp(300.0 / dot(middle - u_Eye, middle - u_Eye), 2.0, 16.0);
}

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    vec4 edges = vec4(cuts(0, 2), cuts(0, 1), cuts(1, 3), cuts(2, 3));
    for (int edge = 0; edge < 4; edge++) gl_TessLevelOuter[edge] = edges[edge];
    gl_TessLevelInner[0] = max(edges.y, edges.w);
    gl_TessLevelInner[1] = max(edges.x, edges.z);
}

#type tess_evaluation
layout(quads, fractional_even_spacing) in;

uniform mat4 u_ViewProjection;

out vec3 v_Position;

void main() {
    vec4 near = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_TessCoord.x);
    vec4 far = mix(gl_in[2].gl_Position, gl_in[3].gl_Position, gl_TessCoord.x);
    v_Position = mix(near, far, gl_TessCoord.y).xyz;
    v_Position.y = height(v_Position.xz);
    gl_Position = u_ViewProjection * vec4(v_Position, 1.0);
}

#type fragment
uniform vec4 u_Sky;
uniform float u_Brightness;

in vec3 v_Position;
out vec4 o_Color;

void main() {
    vec2 at = v_Position.xz, nudge = vec2(0.02, 0.0);
    float here = height(at);
    vec3 normal = normalize(vec3(here - height(at + nudge), nudge.x, here - height(at + nudge.yx)));
    vec3 ground = mix(vec3(0.3, 0.5, 0.25), vec3(0.55, 0.5, 0.42), smoothstep(-0.2, 0.5, here));
    ground = mix(ground, vec3(0.95), smoothstep(0.7, 0.85, here));
    float sun = 0.4 + 0.7 * max(dot(normal, vec3(-0.7, 0.64, 0.3)), 0.0);
    float haze = smoothstep(6.0, 22.0, distance(v_Position, u_Eye));
    o_Color = mix(vec4(ground * sun * u_Brightness, 1.0), u_Sky, haze);
}
