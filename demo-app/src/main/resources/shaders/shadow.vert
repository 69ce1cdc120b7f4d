#version 450
#include "world.glsl"
#include "body.glsl"

layout(push_constant) uniform Pass {
    float light;
};

void main() {
    gl_Position = lights[int(light)].viewProjection * worldPosition();
}
