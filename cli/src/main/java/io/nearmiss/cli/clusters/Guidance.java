package io.nearmiss.cli.clusters;

import java.util.List;

/**
 * What the user has said of one column's values.
 *
 * @param known the values that are right, as they were typed
 */
public record Guidance(TypedDecisions decisions, List<String> known) {}
