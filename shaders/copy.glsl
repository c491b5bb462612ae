// A texture over the whole target, as it is.

#type vertex
#include "fullscreen.glsl"

#type fragment
uniform sampler2D u_Source;

in vec2 v_TexCoord;
out vec4 o_Color;

void main() {
    o_Color = texture(u_Source, v_TexCoord);
}
