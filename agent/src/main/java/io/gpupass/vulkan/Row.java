package io.gpupass.vulkan;

import io.gpupass.model.PassKind;

/** Where in a copy's words a pass or a part will be found. */
final class Row {
    int label;
    PassKind kind = PassKind.RENDER;
    boolean part;
    int beginWord;
    int endWord;
    long workgroups;

    QueryType statisticsType = QueryType.ALL_STATISTICS;
    int statisticsWord;

    /** Consecutive queries to add up; none if the pass was not counted throughout. */
    int statisticsQueries;
}
