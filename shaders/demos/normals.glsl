// A line from each vertex along its normal, coloured by the way that it points.

#type vertex
layout(location = 0) in vec3 a_Position;
layout(location = 1) in vec3 a_Normal;

uniform mat4 u_Transform;

out vec3 v_Normal;

void main() {
    v_Normal = normalize(mat3(u_Transform) * a_Normal);
    gl_Position = u_Transform * vec4(a_Position, 1.0);
}

#type geometry
layout(points) in;
layout(line_strip, max_vertices = 2) out;

uniform mat4 u_ViewProjection;

in vec3 v_Normal[];
out vec3 g_Color;

void main() {
    for (int end = 0; end < 2; end++) {
        vec3 position = gl_in[0].gl_Position.xyz + v_Normal[0] * 0.2 * float(end);
        g_Color = v_Normal[0] * 0.5 + 0.5;
        gl_Position = u_ViewProjection * vec4(position, 1.0);
        EmitVertex();
    }
}

#type fragment
in vec3 g_Color;
out vec4 o_Color;

void main() {
    o_Color = vec4(g_Color, 1.0);
}
