// Fog for what blends. The fog pass goes by depth, which these leave none of, so each fogs itself.

#ifdef FRAME_FOG_MODE
// rgb: the fog's light; a: its density
uniform vec4 u_FrameFog;
// From gl_FragCoord to the world.
uniform mat4 u_FrameFogUnproject;

// The share of this fragment's light that gets through the fog.
float fogTransmittance() {
    if (u_FrameFog.a == 0.0) return 1.0;
    vec4 here = u_FrameFogUnproject * vec4(gl_FragCoord.xyz, 1.0), eye = u_FrameFogUnproject * vec4(gl_FragCoord.xy, 0.0, 1.0);
    return exp(-u_FrameFog.a * distance(here.xyz / max(here.w, 1e-12), eye.xyz / max(eye.w, 1e-12)));
}

// Deep in fog, a fragment must leave the fog as it is. What colour does that depends on how it blends.
vec3 withFog(vec4 color) {
    // Alpha, premultiplied, additive and multiply.
    vec3 hidden[4] = vec3[](u_FrameFog.rgb, u_FrameFog.rgb * color.a, vec3(0.0), vec3(1.0));
    return mix(hidden[FRAME_FOG_MODE], color.rgb, fogTransmittance());
}
#endif
