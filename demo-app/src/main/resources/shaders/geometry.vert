#version 450
#include "world.glsl"
#include "body.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) flat out vec3 colour;
layout(location = 3) flat out vec3 material;

void main() {
    position = worldPosition().xyz;
    normal = mat3(pose) * direction.xyz;
    colour = bodyColour.rgb;
    material = bodyMaterial.xyz;
    gl_Position = camera * vec4(position, 1);
}
