// The vertex half of every 2D shader. Declare your own inputs from location 0 on, in the order of
// your vertex struct, and call emitSprite.

// The batch adds these two attributes to every vertex, in a buffer of their own.
layout(location = 14) in int a_TexIndex;
layout(location = 15) in int a_EntityID;
#ifdef SHEET_CELLS
// The left, bottom, right and top of the item's cell in its sheet, or zero for a whole image.
layout(location = 13) in vec4 a_SheetCell;
flat out vec4 v_SheetCell;
#endif

uniform mat4 u_ViewProjection;

// Each pass compiles its own program, and they must agree on depth to the last bit.
invariant gl_Position;

flat out int v_TexIndex;
flat out int v_EntityID;
#ifdef NORMAL_TARGET
out vec3 v_Position;
#endif

void emitSprite(vec3 position) {
    v_TexIndex = a_TexIndex;
    v_EntityID = a_EntityID;
#ifdef SHEET_CELLS
    v_SheetCell = a_SheetCell;
#endif
#ifdef NORMAL_TARGET
    v_Position = position;
#endif
    gl_Position = u_ViewProjection * vec4(position, 1.0);
}
