// An attachment as a picture: colours as they are, ids in false colour, or depth in grey.

#type vertex
#include "fullscreen.glsl"

#type fragment
#ifdef IDS
uniform isampler2D u_Attachment;
#else
uniform sampler2D u_Attachment;
#endif

in vec2 v_TexCoord;

out vec4 o_Color;

void main() {
#if defined(IDS)
    // The background's -1 becomes black.
    uint mixed = uint(texture(u_Attachment, v_TexCoord).r + 1) * 0x9e3779u;
    o_Color = vec4(vec3(uvec3(mixed >> 16, mixed >> 8, mixed) & 0xffu) / 255.0, 1.0);
#elif defined(DEPTH)
    o_Color = vec4(vec3(1.0 - texture(u_Attachment, v_TexCoord).r), 1.0);
#else
    o_Color = texture(u_Attachment, v_TexCoord);
#endif
}
