// Reading an Environment.

uniform sampler2D u_Panorama;

vec3 panorama(vec3 direction, float level) {
    vec2 angles = vec2(atan(direction.x, -direction.z), atan(direction.y, length(direction.xz)));
    return textureLod(u_Panorama, angles / vec2(6.2831853, 3.1415927) + 0.5, level).rgb;
}
