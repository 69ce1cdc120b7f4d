package io.gpupass.vulkan.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VK13;

class CreateRequestTest {
    private static final int FEATURES_2 = VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    private static final int VULKAN_12 = VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    private static final int VULKAN_13 = VK13.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES;
    private static final int HOST_RESET = VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES;
    private static final int UNKNOWN = 999_999_999;

    private final CreateRequest chain = new CreateRequest(0, true);
    private final Arena arena = chain.arena;
    private final long head = chain.copy;

    @AfterEach
    void free() {
        arena.close();
    }

    @Test
    void linksAreCopiedUpToTheOneToChangeAndOnlyOnce() {
        List<Long> hosts = hostChain(VULKAN_13, FEATURES_2, VULKAN_12, UNKNOWN);

        long vulkan12 = chain.editable(VULKAN_12);
        long features2 = chain.editable(FEATURES_2);

        List<Long> links = links(head);
        assertThat(types(links)).containsExactly(VULKAN_13, FEATURES_2, VULKAN_12, UNKNOWN);
        assertThat(links.subList(0, 3)).endsWith(features2, vulkan12).doesNotContainAnyElementsOf(hosts);
        assertThat(links.get(3)).isEqualTo(hosts.get(3));
        assertThat(links(hosts.get(0))).isEqualTo(hosts.subList(1, 4));
    }

    @Test
    void anAddedStructGoesAheadOfTheHostsAndSurvivesALaterCopy() {
        hostChain(FEATURES_2);

        long added = chain.addStruct(HOST_RESET, Layout.PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES__SIZEOF);
        long features2 = chain.editable(FEATURES_2);

        assertThat(links(head)).containsExactly(added, features2);
    }

    @Test
    void aLinkOfUnknownSizeLeavesTheChainWhole() {
        hostChain(VULKAN_13, UNKNOWN, FEATURES_2);

        assertThat(chain.editable(FEATURES_2)).isZero();
        assertThat(types(links(head))).containsExactly(VULKAN_13, UNKNOWN, FEATURES_2);
    }

    @Test
    void onlyARealAdditionIsAChangeAndItCanBeWithdrawn() {
        chain.addExtension("VK_KHR_swapchain");
        try (CreateRequest request = new CreateRequest(head, true)) {
            request.addExtension("VK_KHR_swapchain");
            assertThat(request.isChanged()).isFalse();

            request.addExtension("VK_EXT_memory_priority");
            assertThat(request.isChanged()).isTrue();
            assertThat(request.extensions()).containsExactly("VK_KHR_swapchain", "VK_EXT_memory_priority");
            assertThat(chain.extensions()).containsExactly("VK_KHR_swapchain");

            request.withdraw();
            assertThat(request.extensions()).containsExactly("VK_KHR_swapchain");
            assertThat(request.isChanged()).isFalse();
        }
    }

    private List<Long> hostChain(int... types) {
        long last = head;
        for (int type : types) {
            long link = arena.struct(512, type);
            MemoryUtil.memPutLong(last + Layout.BASE_IN_STRUCTURE__P_NEXT, link);
            last = link;
        }
        return links(head);
    }

    private static List<Long> links(long from) {
        List<Long> links = new ArrayList<>();
        for (long link = Native.next(from); link != 0; link = Native.next(link)) {
            links.add(link);
        }
        return links;
    }

    private static List<Integer> types(List<Long> links) {
        return links.stream().map(link -> Native.intAt(link, 0)).toList();
    }
}
