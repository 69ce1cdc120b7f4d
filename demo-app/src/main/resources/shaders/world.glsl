struct Light {
    mat4 viewProjection;
    vec4 position;
    vec4 colour;
};

layout(binding = 0) uniform World {
    mat4 camera;
    vec4 eye;
    Light lights[3];
};
