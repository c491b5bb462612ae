// Takes the place of `mesh_attributes.glsl` for a `DynamicMesh` with a vertex format of its own.
// That format's decoder declares the real attributes and defines `MeshVertex readVertex()`, so
// every mesh shader works with it unchanged.

struct MeshVertex {
    vec3 position;
    vec3 normal;
    vec2 texCoord;
    vec4 tangent;
    vec4 color; // linear
};

// A white vertex with no texture coordinates and no tangent.
MeshVertex meshVertex(vec3 position, vec3 normal) {
    return MeshVertex(position, normal, vec2(0.0), vec4(0.0), vec4(1.0));
}

#include VERTEX_DECODER

// The compiler merges these calls into one.
#define a_Position readVertex().position
#define a_Normal readVertex().normal
#define a_TexCoord readVertex().texCoord
#define a_Tangent readVertex().tangent
#define a_Color readVertex().color
