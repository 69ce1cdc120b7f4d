#version 450
#include "filter.glsl"

layout(binding = 0) uniform sampler2D larger;

void main() {
    vec3 light = blur(larger, 0.4);
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    result = vec4(light * max(peak - threshold, 0) / peak, 1);
}
