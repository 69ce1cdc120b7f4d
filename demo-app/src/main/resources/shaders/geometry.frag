#version 450
#include "world.glsl"

// Each variant is different code, so that the driver must compile it anew.
layout(constant_id = 0) const int VARIANT = 0;

layout(binding = 1) uniform sampler2DShadow shadowMap0;
layout(binding = 2) uniform sampler2DShadow shadowMap1;
layout(binding = 3) uniform sampler2DShadow shadowMap2;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) flat in vec3 colour;
layout(location = 3) flat in vec3 material; // roughness, metal, glow
layout(location = 0) out vec4 result;

struct Surface {
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 specular;
    float roughness;
};

// A spot light with a soft edge: Lambert diffuse and a GGX highlight.
vec3 shade(Surface surface, Light light, sampler2DShadow shadowMap) {
    // Looking up the shadow from just above the surface keeps it from shadowing itself.
    vec4 clip = light.viewProjection * vec4(position + 0.05 * surface.normal, 1);
    vec3 spot = clip.xyz / max(clip.w, 0.01);
    float cone = 1 - smoothstep(0.05, 1, dot(spot.xy, spot.xy));
    float lit = textureLod(shadowMap, vec3(0.5 * spot.xy + 0.5, spot.z), 0);

    vec3 toLight = light.position.xyz - position;
    float falloff = 130 / dot(toLight, toLight);
    toLight = normalize(toLight);
    float facing = max(dot(surface.normal, toLight), 0);
    float aligned = max(dot(surface.normal, normalize(toLight + surface.toEye)), 0);
    float alpha = surface.roughness * surface.roughness;
    float lobe = alpha / (aligned * aligned * (alpha * alpha - 1) + 1);
    return light.colour.rgb * (0.4 * surface.diffuse + 0.2 * lobe * lobe * surface.specular) * facing * falloff * cone * lit;
}

// 1 on a line that is `width` wide, blurred over one pixel.
float line(float offset, float width) {
    return clamp((width - abs(offset)) / max(fwidth(offset), 1e-4) + 0.5, 0, 1);
}

void main() {
    float radius = length(position.xz);
    float onFloor = step(position.y, 0.001);
    vec2 tile = fract(position.xz) - 0.5;
    float joints = onFloor * max(line(tile.x, 0.012), line(tile.y, 0.012));
    vec3 base = colour * (1 - 0.45 * joints);

    Surface surface;
    surface.normal = normalize(normal);
    surface.toEye = normalize(eye.xyz - position);
    surface.diffuse = base * (1 - material.y);
    surface.specular = mix(vec3(0.05), base, material.y);
    surface.roughness = material.x + 1e-6 * VARIANT;

    float grazing = 1 - max(dot(surface.normal, surface.toEye), 0);
    vec3 mirrored = reflect(-surface.toEye, surface.normal);
    vec3 surroundings = mix(vec3(0.1, 0.06, 0.12), vec3(0.75, 0.7, 0.8), smoothstep(0.1, 0.8, mirrored.y));
    vec3 light = surface.diffuse * vec3(0.025, 0.035, 0.075) * (1.2 + surface.normal.y);
    light += (surface.specular + 0.15 * grazing * grazing * grazing) * surroundings * (1 - onFloor);
    light += shade(surface, lights[0], shadowMap0);
    light += shade(surface, lights[1], shadowMap1);
    light += shade(surface, lights[2], shadowMap2);
    light += colour * material.z;
    light += vec3(0.3, 2.2, 4) * onFloor * line(radius - 4.2, 0.025);

    // Alpha is coverage: the composite puts the sky behind what fades out.
    float coverage = 1 - smoothstep(8, 17, radius);
    result = vec4(light * coverage, coverage);
}
