// The first two draws of an update of light probes: placing them, and tracing their rays.

#type vertex
#include "fullscreen.glsl"

#type fragment
#include "lighting.glsl"
#include "probe_batch.glsl"
#include "ray_tracing.glsl"

uniform bool u_IsPlacing;

// The direct light that leaves what a ray hit, and in alpha the ray's length in spacings. That is
// negative for the back of a face. While placing, this is the probe's texel of u_ProbePlaces.
layout(location = 0) out vec4 o_Light;
layout(location = 1) out vec4 o_BaseColor;
layout(location = 2) out vec4 o_Normal;

// How far a probe may be moved, and how far from a wall it is put, in spacings.
const float MAX_MOVE = 0.7, CLEARANCE = 0.2;
const int PLACING_RAYS = 14;

// A probe inside a wall would see nothing. It looks along the axes and the diagonals and, if it sees
// many backs of faces, steps out through the nearest. One that is too close to a wall steps back.
vec4 place(vec4 probe) {
    vec4 wayOut = vec4(0.0, 0.0, 0.0, 1e9), nearestFront = wayOut;
    int backs = 0;
    for (int index = 0; index < PLACING_RAYS && probe.w > 0.0; index++) {
        vec3 axis = vec3(equal(ivec3(index / 2), ivec3(0, 1, 2))) * float(1 - index % 2 * 2);
        vec3 diagonal = vec3(ivec3(index) >> ivec3(0, 1, 2) & 1) * 2.0 - 1.0;
        vec3 ray = normalize(index < 6 ? axis : diagonal);
        RayHit hit = traceRay(probe.xyz, ray, 50.0 * probe.w, false);
        vec4 found = vec4(ray, hit.distance / probe.w);
        bool isBack = hit.instance >= 0 && surfaceHitBy(hit, ray).isBack;
        backs += int(isBack);
        if (isBack && found.w < wayOut.w) wayOut = found;
        if (!isBack && found.w < nearestFront.w) nearestFront = found;
    }
    if (backs > PLACING_RAYS / 4) return vec4(wayOut.xyz * min(wayOut.w + CLEARANCE, 1.0), wayOut.w < MAX_MOVE);
    return vec4(nearestFront.xyz * min(nearestFront.w - CLEARANCE, 0.0), probe.w > 0.0);
}

// The light that a matt surface sends back from the sun and the lamps.
vec3 directLight(RaySurface surface, vec3 position, float spacing) {
    Shading point = Shading(position, surface.normal, surface.normal, surface.color, vec3(0.0), 0.0, 1.0, 1.0);
    // The sun's maps cover only what the camera sees, so its shadow takes a second ray.
    vec3 toSun = -u_Sun.direction.xyz, sunlight = BRDF(point, toSun) * u_Sun.color.rgb;
    float reach = u_CascadeCount > 0 && sunlight != vec3(0.0) && spacing > 0.0 ? 1e30 : 0.0;
    vec3 offSurface = position + surface.normal * (2e-3 * spacing + 1e-6 * length(position));
    bool isShaded = traceRay(offSurface, toSun, reach, true).instance >= 0;
    return (isShaded ? vec3(0.0) : sunlight) + punctualLights(point, surface.normal);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    o_BaseColor = o_Normal = vec4(0.0);
    if (u_IsPlacing) {
        o_Light = place(probeInGrid(texel));
        return;
    }
    vec4 probe = probeOrigin(texel / PROBE_TILE);
    vec3 ray = probeRay(texel);
    RayHit hit = traceRay(probe.xyz, ray, 0.5 * PROBE_RAY_MISSED * probe.w, false);
    o_Light = vec4(0.0, 0.0, 0.0, PROBE_RAY_MISSED);
    if (hit.instance < 0) return;

    RaySurface surface = surfaceHitBy(hit, ray);
    o_Light.a = hit.distance / probe.w * (surface.isBack ? -1.0 : 1.0);
    if (surface.isBack) return;
    vec3 light = directLight(surface, probe.xyz + ray * hit.distance, probe.w) + surface.emission;
    // Clamp fireflies: one ray that lands on a bulb, or just beside it, would make a blotch.
    float brightest = max(light.r, max(light.g, light.b)), limit = 4.0 + u_Sun.color.g;
    o_Light.rgb = nonNegative(light * limit / max(brightest, limit));
    o_BaseColor = vec4(sqrt(surface.color), 1.0);
    o_Normal = vec4(surface.normal * 0.5 + 0.5, 1.0);
}
