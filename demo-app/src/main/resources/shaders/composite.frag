#version 450
#include "filter.glsl"

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D bloom;

const vec3 SKY = vec3(0.012, 0.014, 0.04);

void main() {
    vec4 lit = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
    vec3 light = lit.rgb + SKY * (1 - lit.a) + 0.3 * textureLod(bloom, uv, 0).rgb;
    vec2 fromCentre = uv - 0.5;
    light *= 1.3 - 1.5 * dot(fromCentre, fromCentre);

    // A toe for contrast, a shoulder that lets the brightest lights burn to white, and a gamma of 2.
    light *= (light + 0.02) / (light + 0.12);
    result = vec4(sqrt(1 - exp(-light)), 1);
}
