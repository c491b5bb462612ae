// egui's triangles. Their colours are sRGB, already multiplied by alpha.

#type vertex
layout(location = 0) in vec2 a_Position;
layout(location = 1) in vec2 a_TexCoord;
layout(location = 2) in vec4 a_Color;

uniform vec2 u_ScreenSize;

out vec2 v_TexCoord;
out vec4 v_Color;

void main() {
    // egui counts y and v from the top.
    v_TexCoord = vec2(a_TexCoord.x, 1.0 - a_TexCoord.y);
    v_Color = a_Color;
    gl_Position = vec4((a_Position / u_ScreenSize - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}

#type fragment
uniform sampler2D u_Texture;

in vec2 v_TexCoord;
in vec4 v_Color;
out vec4 o_Color;

void main() {
    o_Color = texture(u_Texture, v_TexCoord) * v_Color;
}
