#version 450

layout(local_size_x = 64) in;
layout(push_constant) uniform Load { int steps; };
layout(binding = 0) writeonly buffer Results { float results[]; };

void main() {
    float value = float(gl_GlobalInvocationID.x % 997u) * 0.001;
    for (int i = 0; i < steps; i++) {
        value = 3.9 * value * (1.0 - value);
    }
    results[gl_GlobalInvocationID.x] = value;
}
