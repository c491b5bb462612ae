// OpenGL ES links no program without a fragment stage, so a shader that only captures gets this one.

#type vertex

#type fragment
void main() {}
