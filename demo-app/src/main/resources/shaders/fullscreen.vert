#version 450

layout(location = 0) out vec2 uv;

// One triangle that covers the target.
void main() {
    uv = vec2(gl_VertexIndex & 2, 2 * (gl_VertexIndex & 1));
    gl_Position = vec4(2 * uv - 1, 0, 1);
}
