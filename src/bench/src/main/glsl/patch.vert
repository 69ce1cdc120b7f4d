#version 450

// One triangle in a target of 1024 pixels. The instance holds its side in the low 11 bits, and a seed for its place.
void main() {
    float side = float(gl_InstanceIndex & 2047);
    vec2 corner = fract(float(gl_InstanceIndex >> 11) * vec2(0.754877, 0.569840)) * (1024.0 - side);
    vec2 pixel = corner + side * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(pixel / 512.0 - 1.0, 0.0, 1.0);
}
