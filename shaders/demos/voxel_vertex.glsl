// Decodes the 8-byte vertex of `voxels.rs`. It is compiled into whichever effect draws the mesh.

#include "color.glsl"

layout(location = 0) in uvec4 a_Corner; // w: the face, in the order +x, -x, +y, -y, +z, -z
layout(location = 1) in vec4 a_Paint;   // a: ambient occlusion

MeshVertex readVertex() {
    vec3 axis = vec3(equal(uvec3(a_Corner.w / 2u), uvec3(0u, 1u, 2u)));
    MeshVertex vertex = meshVertex(vec3(a_Corner.xyz), a_Corner.w % 2u == 0u ? axis : -axis);
    vertex.color.rgb = decodeSrgb(a_Paint.rgb) * a_Paint.a;
    return vertex;
}
