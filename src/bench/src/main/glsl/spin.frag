#version 450

layout(push_constant) uniform Load { int steps; };
layout(location = 0) out vec4 colour;

// Each step needs the one before, so the time grows with the steps and no compiler can fold them.
void main() {
    float value = gl_FragCoord.x * 0.001 + gl_FragCoord.y * 0.0001;
    for (int i = 0; i < steps; i++) {
        value = 3.9 * value * (1.0 - value);
    }
    colour = vec4(value);
}
