#version 450

// These sizes, and the choice of list, are those of Lists.java.
layout(local_size_x = 256) in;
const uint INVOCATIONS = 65536;
const uint INSERTS_EACH = 100;

layout(binding = 0) buffer Heads {
    uint heads[];
};

layout(binding = 1) writeonly buffer Nodes {
    uint next[];
};

void main() {
    for (uint i = 0; i < INSERTS_EACH; i++) {
        uint node = i * INVOCATIONS + gl_GlobalInvocationID.x;
        uint list = (node * 0x9E3779B1u) >> 16;
        next[node] = atomicExchange(heads[list], node);
    }
}
