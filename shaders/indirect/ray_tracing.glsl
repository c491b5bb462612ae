// Ray tracing in a fragment shader, through the two tables that `renderer/ray_scene/` lays out.

#include "safe_math.glsl"
#include "texel_table.glsl"

uniform sampler2D u_FrameRayInstances, u_FrameRayMeshes;
uniform int u_FrameRayInstancesEnd;

struct RayHit {
    float distance;
    // The first texels of what was hit. `instance` is -1 for a miss.
    int instance, triangle;
};

// Walks a BVH from `node` to the next leaf whose box the ray meets, and returns the range of that
// leaf's items. The range is empty if the tree ends first.
ivec2 nextLeaf(sampler2D table, inout int node, int end, vec3 origin, vec3 inverseRay, float reach) {
    ivec2 items = ivec2(0);
    while (node < end && items.y == 0) {
        vec4 low = tableTexel(table, node), high = tableTexel(table, node + 1);
        // The slab test: the ray is in the box while it is between each pair of sides.
        vec3 toLow = (low.xyz - origin) * inverseRay, toHigh = (high.xyz - origin) * inverseRay;
        vec3 entries = min(toLow, toHigh), exits = max(toLow, toHigh);
        bool meets = max(max(entries.x, entries.y), max(entries.z, 0.0)) <= min(min(exits.x, exits.y), min(exits.z, reach));

        bool isLeaf = high.w != 0.0;
        items = meets && isLeaf ? ivec2(node + 2, int(low.w)) : items;
        node = meets && !isLeaf ? node + 2 : int(low.w);
    }
    return items;
}

// The Moller-Trumbore test. It gives the distance along the ray, or a negative number for a miss.
float distanceToTriangle(int triangle, vec3 origin, vec3 ray) {
    vec3 fromCorner = origin - tableTexel(u_FrameRayMeshes, triangle).xyz;
    vec3 edge1 = tableTexel(u_FrameRayMeshes, triangle + 1).xyz;
    vec4 edge2 = tableTexel(u_FrameRayMeshes, triangle + 2);
    vec3 p = cross(ray, edge2.xyz), q = cross(fromCorner, edge1);
    float determinant = dot(edge1, p);
    vec3 uvt = vec3(dot(fromCorner, p), dot(ray, q), dot(edge2.xyz, q)) / (determinant == 0.0 ? 1.0 : determinant);
    // Each triangle is a little too large, so that no ray slips between two.
    bool isInside = determinant != 0.0 && min(uvt.x, uvt.y) > -1e-4 && uvt.x + uvt.y < 1.0001;
    // A cut-out stops the share of the rays that it covers.
    bool isThere = fract(97.0 * uvt.x + 61.0 * uvt.y) <= edge2.w && edge2.w > 0.0;
    return isInside && isThere ? uvt.z : -1.0;
}

vec3 inverseOf(vec3 ray) {
    return 1.0 / mix(ray, vec3(1e-20), lessThan(abs(ray), vec3(1e-20)));
}

// The nearest thing along a ray, within `reach`. With `takesAny` it is the first that is found, which
// is enough for a shadow.
RayHit traceRay(vec3 origin, vec3 ray, float reach, bool takesAny) {
    RayHit hit = RayHit(reach, -1, 0);
    vec3 inverseRay = inverseOf(ray);
    int node = reach > 0.0 ? 0 : u_FrameRayInstancesEnd;
    ivec2 instances = ivec2(0);
    while ((instances.x < instances.y || node < u_FrameRayInstancesEnd) && !(takesAny && hit.instance >= 0)) {
        if (instances.x == instances.y) {
            instances = nextLeaf(u_FrameRayInstances, node, u_FrameRayInstancesEnd, origin, inverseRay, hit.distance);
            if (instances.x == instances.y) continue;
        }
        int instance = instances.x;
        instances.x += 5;

        // The ray goes on in the mesh's own space. It is not normalised there, so distances stay the same.
        mat3x4 toMesh = tableMatrix(u_FrameRayInstances, instance);
        vec3 meshOrigin = vec4(origin, 1.0) * toMesh, meshRay = vec4(ray, 0.0) * toMesh, inverseMeshRay = inverseOf(meshRay);
        int meshNode = int(tableTexel(u_FrameRayInstances, instance + 3).w);
        int meshEnd = int(abs(tableTexel(u_FrameRayInstances, instance + 4).w));
        meshNode = max(meshNode, -1 - meshNode);
        while (meshNode < meshEnd) {
            ivec2 triangles = nextLeaf(u_FrameRayMeshes, meshNode, meshEnd, meshOrigin, inverseMeshRay, hit.distance);
            for (int triangle = triangles.x; triangle < triangles.y; triangle += 3) {
                float along = distanceToTriangle(triangle, meshOrigin, meshRay);
                if (along > 0.0 && along < hit.distance) hit = RayHit(along, instance, triangle);
            }
        }
    }
    return hit;
}

struct RaySurface {
    vec3 color, emission;
    // It faces the way that the ray came from.
    vec3 normal;
    // Whether the ray met the back of a mesh that has only fronts, and so came from inside it.
    bool isBack;
};

vec3 unpackRayColor(float bits) {
    vec3 root = vec3(ivec3(int(bits)) >> ivec3(16, 8, 0) & 255) / 255.0;
    return root * root;
}

RaySurface surfaceHitBy(RayHit hit, vec3 ray) {
    int instance = max(hit.instance, 0);
    mat3x4 triangle = tableMatrix(u_FrameRayMeshes, hit.triangle);
    vec4 color = tableTexel(u_FrameRayInstances, instance + 3), emission = tableTexel(u_FrameRayInstances, instance + 4);
    // The transpose of the matrix into the mesh's space is the normal matrix.
    mat3 normalMatrix = mat3(tableMatrix(u_FrameRayInstances, instance));
    vec3 normal = safeNormalize(normalMatrix * safeNormalize(cross(triangle[1].xyz, triangle[2].xyz), ray), -ray);
    bool isFront = dot(normal, ray) < 0.0, isUnlit = color.w < 0.0;

    color.rgb *= unpackRayColor(triangle[0].w);
    emission.rgb *= unpackRayColor(triangle[1].w);
    return RaySurface(isUnlit ? vec3(0.0) : color.rgb, isUnlit ? color.rgb : emission.rgb, isFront ? normal : -normal, !isFront && emission.w > 0.0);
}
