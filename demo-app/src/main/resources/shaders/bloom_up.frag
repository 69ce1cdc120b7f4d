#version 450
#include "filter.glsl"

layout(binding = 0) uniform sampler2D smaller;
layout(binding = 1) uniform sampler2D detail;

void main() {
    result = vec4(1.2 * blur(smaller, 1.5) + blur(detail, 0.8), 1);
}
