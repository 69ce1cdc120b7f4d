layout(push_constant) uniform Pass {
    vec2 texel;
    float threshold;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// Four bilinear samples, `reach` texels of the target from the centre.
vec3 blur(sampler2D source, float reach) {
    vec2 d = reach * texel;
    vec2 e = vec2(d.x, -d.y);
    return 0.25 * (textureLod(source, uv + d, 0) + textureLod(source, uv - d, 0)
                 + textureLod(source, uv + e, 0) + textureLod(source, uv - e, 0)).rgb;
}
