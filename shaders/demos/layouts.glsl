// One shader for every way of storing the same vertices.

#type vertex
layout(location = 0) in vec2 a_Position;
layout(location = 1) in vec4 a_Color;
#ifdef INSTANCED
layout(location = 2) in vec3 a_Place; // xy: the middle; z: the size
#else
const vec3 a_Place = vec3(0.0, 0.0, 1.0);
#endif

uniform mat4 u_Transform;

out vec4 v_Color;

void main() {
    v_Color = a_Color;
    gl_Position = u_Transform * vec4(a_Position * a_Place.z + a_Place.xy, 0.0, 1.0);
}

#type fragment
in vec4 v_Color;

out vec4 o_Color;

void main() {
    o_Color = v_Color;
}
