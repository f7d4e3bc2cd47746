package io.nearmiss.cli.cleaning;

import org.jspecify.annotations.Nullable;

/**
 * One of the columns that are cleaned.
 *
 * @param position its place in a row, from 0
 * @param ids the numbers of its clusters, if the copy is to have them
 */
public record CleanColumn(
    int position, String name, Replacements replacements, @Nullable ClusterIds ids) {}
