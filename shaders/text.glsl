// Text, filled straight from each glyph's outline, so that it is sharp at any size.
//
// A pixel is inside a glyph if a ray from it crosses the outline more often one way than the
// other. A crossing within the pixel counts in part, which smooths the edge.

#type vertex
#include "quad_instance.glsl"

#type fragment
#include "sprite_fragment.glsl"

// Two texels for each curve: its start and its control point, then its end.
uniform sampler2D u_Curves;

in vec2 v_TexCoord;
in vec4 v_Color;

// How a quadratic curve crosses a ray from the origin along +x: down counts 1, and up -1.
float crossings(vec2 start, vec2 control, vec2 end, float pixelsPerUnit) {
    // The signs alone say which crossings there are, so curves that meet always agree.
    bvec3 above = greaterThan(vec3(start.y, control.y, end.y), vec3(0.0));
    vec2 counts = vec2(above.x && !above.y || above.y && !above.z,
                       !above.x && above.y || !above.y && above.z);

    vec2 a = start - 2.0 * control + end, b = start - control;
    float root = sqrt(max(b.y * b.y - a.y * start.y, 0.0));
    vec2 t = abs(a.y) > 1e-5 ? (b.y + vec2(-root, root)) / a.y : vec2(start.y / (2.0 * b.y + 1e-20));
    t = clamp(t, 0.0, 1.0);
    vec2 x = (a.x * t - 2.0 * b.x) * t + start.x;
    return dot(counts * clamp(x * pixelsPerUnit + 0.5, 0.0, 1.0), vec2(1.0, -1.0));
}

void main() {
    int first = firstCurve(), count = curveCount();
    vec2 pixelsPerUnit = 1.0 / max(fwidth(v_TexCoord), 1e-9);

    vec2 winding = vec2(0.0);
    for (int curve = first; curve < first + count; curve++) {
        ivec2 texel = ivec2(2 * (curve & 0x1ff), curve >> 9);
        vec4 head = texelFetch(u_Curves, texel, 0) - v_TexCoord.xyxy;
        vec2 end = texelFetch(u_Curves, texel + ivec2(1, 0), 0).xy - v_TexCoord;
        winding.x += crossings(head.xy, head.zw, end, pixelsPerUnit.x);
        winding.y += crossings(head.yx, head.wz, end.yx, pixelsPerUnit.y);
    }
    float coverage = dot(min(abs(winding), 1.0), vec2(0.5));
    emitColor(vec4(v_Color.rgb, v_Color.a * coverage));
}
