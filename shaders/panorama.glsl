// Reading an Environment.

uniform sampler2D u_Panorama;

vec3 panorama(vec3 direction, float level) {
    // Straight up or down there is no angle round the horizon, and atan(0, 0) is undefined.
    float horizontal = length(direction.xz);
    float around = horizontal > 0.0 ? atan(direction.x, -direction.z) : 0.0;
    vec2 angles = vec2(around, atan(direction.y, horizontal));
    return textureLod(u_Panorama, angles / vec2(6.2831853, 3.1415927) + 0.5, level).rgb;
}
