// For each vertex
layout(location = 0) in vec4 anchor;
layout(location = 1) in vec4 direction;

// For each instance
layout(location = 2) in mat4 pose;
layout(location = 6) in vec4 extentAndRadius;
layout(location = 7) in vec4 bodyColour;
layout(location = 8) in vec4 bodyMaterial;

vec4 worldPosition() {
    return pose * vec4(anchor.xyz * extentAndRadius.xyz + direction.xyz * extentAndRadius.w, 1);
}
