// Other names for what `lighting.glsl` and `shadows.glsl` do. Users' shaders may rely on these, so
// they stay; the engine's own do not use them.

struct Point {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 headOn;
    float grazing;
    float roughness;
    float facing;
};

filbert_Shading filbert_shading(Point p) {
    return filbert_Shading(p.position, p.normal, p.toEye, p.diffuse, p.headOn, p.grazing, p.roughness, p.facing);
}

vec3 reflected(Point point, vec3 toLight) { return filbert_BRDF(filbert_shading(point), toLight); }
vec3 fromLamp(Point point, Light light) { return filbert_punctualLight(filbert_shading(point), light); }
#ifdef SKY_LIGHT
vec3 fromSky(Point point) { return filbert_skyLight(filbert_shading(point), point.normal); }
#endif

// Each works for any light.
float spotShadow(Light light, vec3 position, vec3 normal) {
#ifdef FILBERT_SHADOWED_LIGHTS
    if (light.cone.w >= 0.0) return filbert_punctualShadow(light, position, normal);
#endif
    return 1.0;
}

float pointShadow(int map, Light light, vec3 position, vec3 normal) {
    return spotShadow(light, position, normal);
}

const int u_PointShadow0 = 0, u_PointShadow1 = 1, u_PointShadow2 = 2, u_PointShadow3 = 3;
#define SHADOWED(n, map) fromLamp(point, u_Lights[n]) * pointShadow(map, u_Lights[n], position, geometric)

#ifdef FILBERT_SHADOWED_LIGHTS
// The spots come after the point lights, in the order of u_SpotViews.
#define u_SpotShadows filbert_ShadowAtlas
float compare(sampler2DShadow map, vec2 uv, float layer, float depth) {
    int last = filbert_ShadowedLightCount - 1;
    vec4 tile = filbert_ShadowTiles[last - int(max(u_Lights[last].cone.z - layer, 0.0))];
    return filbert_compareInAtlas(vec3(tile.xy + clamp(uv, 0.0, 1.0) * tile.zw, depth), 0.6);
}
#endif
