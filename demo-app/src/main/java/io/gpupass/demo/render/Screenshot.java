package io.gpupass.demo.render;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Buffer;
import io.gpupass.demo.vulkan.Failure;
import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Image;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Size;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;

/** Saves the renderer's picture as a PNG file. */
public final class Screenshot {
    private static final int BYTES_PER_PIXEL = 4;

    private Screenshot() {}

    public static void save(Scope scope, Frames frames, Image picture, Path file) {
        Size size = picture.size();
        Buffer.Mapped pixels = Buffer.readback(scope, size.width() * size.height() * BYTES_PER_PIXEL);
        frames.readBack(commands -> {
            try (MemoryStack stack = stackPush()) {
                var region = VkBufferImageCopy.calloc(1, stack)
                        .imageSubresource(layers -> layers.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1))
                        .imageExtent(extent -> extent.set(size.width(), size.height(), 1));
                vkCmdCopyImageToBuffer(
                        commands, picture.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels.handle(), region);
            }
        });
        IntBuffer rgba = pixels.bytes().order(ByteOrder.BIG_ENDIAN).asIntBuffer();
        var image = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < size.height(); y++) {
            for (int x = 0; x < size.width(); x++) {
                image.setRGB(x, y, rgba.get() >>> Byte.SIZE);
            }
        }
        // ImageIO's own file cache needs a shutdown hook, which cannot be added after Ctrl-C.
        ImageIO.setUseCache(false);
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new Failure("cannot write " + file + ": " + e.getMessage(), e);
        }
    }
}
