package io.gpupass.opengl.memory;

import io.gpupass.memory.Handles;
import io.gpupass.memory.ObjectKind;
import java.util.Arrays;

/** What is bound in one context. It is followed and never asked, since a threaded driver synchronizes for a question. */
public final class Bindings {
    public static final int TEXTURE0 = 0x84C0;

    private static final int TEXTURE_TARGETS = 10;
    private static final int BUFFER_TARGETS = 16;
    private static final int MAX_UNITS = 1024;
    private static final int ELEMENT_ARRAY_BUFFER = 0x8893;

    /** A vertex array's element buffer is that object's detail here. */
    private final Handles vertexArrays;

    private final int[] bufferTargets = new int[BUFFER_TARGETS];
    private final int[] buffers = new int[BUFFER_TARGETS];
    private int[] textures = new int[TEXTURE_TARGETS];
    public int activeUnit;
    public int renderbuffer;
    public int vertexArray;

    Bindings(Handles vertexArrays) {
        this.vertexArrays = vertexArrays;
    }

    public void bindBuffer(int target, int name) {
        if (target == ELEMENT_ARRAY_BUFFER && vertexArray != 0) {
            bindElements(vertexArray, name);
        } else {
            buffers[bufferSlot(target)] = name;
        }
    }

    public void bindElements(int array, int name) {
        vertexArrays.resized(ObjectKind.VERTEX_ARRAY, array, 0, name);
    }

    int buffer(int target) {
        return target == ELEMENT_ARRAY_BUFFER && vertexArray != 0
                ? (int) vertexArrays.detail(ObjectKind.VERTEX_ARRAY, vertexArray)
                : buffers[bufferSlot(target)];
    }

    public void bindTexture(int unit, int target, int name) {
        if (textureSlot(target) >= 0 && hasUnit(unit)) {
            textures[unit * TEXTURE_TARGETS + textureSlot(target)] = name;
        }
    }

    /** The call does not say which target the texture has, so it stands for all of the unit's. */
    public void bindUnit(int unit, int name) {
        if (hasUnit(unit)) {
            Arrays.fill(textures, unit * TEXTURE_TARGETS, (unit + 1) * TEXTURE_TARGETS, name);
        }
    }

    /** Returns zero for a target without storage of its own, such as a proxy. */
    public int texture(int unit, int target) {
        return textureSlot(target) >= 0 && hasUnit(unit) ? textures[unit * TEXTURE_TARGETS + textureSlot(target)] : 0;
    }

    /** Deleting an object unbinds it in the current context. */
    void deleted(ObjectKind kind, int name) {
        switch (kind) {
            case TEXTURE -> unbind(textures, name);
            case BUFFER -> unbind(buffers, name);
            case RENDERBUFFER -> renderbuffer = renderbuffer == name ? 0 : renderbuffer;
            case VERTEX_ARRAY -> vertexArray = vertexArray == name ? 0 : vertexArray;
            default -> {}
        }
    }

    /** Returns how a target's levels are laid out, as a constant of {@link Mipmaps}. */
    static int layoutOf(int target) {
        int slot = textureSlot(target);
        return slot >= Mipmaps.CUBE && slot <= Mipmaps.ROWS ? slot : Mipmaps.LAYERS;
    }

    static int textureSlot(int target) {
        return switch (target) {
            case 0x0DE1 -> 0; // TEXTURE_2D
            case 0x8513, 0x8515, 0x8516, 0x8517, 0x8518, 0x8519, 0x851A ->
                Mipmaps.CUBE; // TEXTURE_CUBE_MAP and its faces
            case 0x806F -> Mipmaps.VOLUME; // TEXTURE_3D
            case 0x8C18 -> Mipmaps.ROWS; // TEXTURE_1D_ARRAY
            case 0x0DE0 -> 4; // TEXTURE_1D
            case 0x8C1A -> 5; // TEXTURE_2D_ARRAY
            case 0x84F5 -> 6; // TEXTURE_RECTANGLE
            case 0x9009 -> 7; // TEXTURE_CUBE_MAP_ARRAY
            case 0x9100 -> 8; // TEXTURE_2D_MULTISAMPLE
            case 0x9102 -> 9; // TEXTURE_2D_MULTISAMPLE_ARRAY
            default -> -1;
        };
    }

    /** Targets get their slots as they are first used. OpenGL has 15, and any beyond them share the last slot. */
    private int bufferSlot(int target) {
        int slot = 0;
        while (bufferTargets[slot] != target && bufferTargets[slot] != 0 && slot < BUFFER_TARGETS - 1) {
            slot++;
        }
        bufferTargets[slot] = target;
        return slot;
    }

    private boolean hasUnit(int unit) {
        if (unit < 0 || unit >= MAX_UNITS) {
            return false;
        }
        if (textures.length <= unit * TEXTURE_TARGETS) {
            textures = Arrays.copyOf(textures, (unit + 1) * TEXTURE_TARGETS);
        }
        return true;
    }

    private static void unbind(int[] bound, int name) {
        for (int i = 0; i < bound.length; i++) {
            bound[i] = bound[i] == name ? 0 : bound[i];
        }
    }
}
