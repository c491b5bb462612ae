// From the scene's depth back to the world, for a full-screen pass.

uniform sampler2D u_Depth;
uniform mat4 u_InverseViewProjection;

vec3 unproject(vec2 pixel, float depth) {
    vec4 world = u_InverseViewProjection * vec4(vec3(pixel / vec2(textureSize(u_Depth, 0)), depth) * 2.0 - 1.0, 1.0);
    return world.xyz / max(world.w, 1e-12);
}

vec3 positionAt(ivec2 texel) {
    return unproject(vec2(texel) + 0.5, texelFetch(u_Depth, texel, 0).r);
}
