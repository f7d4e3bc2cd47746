package io.nearmiss.sidecar.internal.format;

/**
 * The names and version of a side-car's two files, whose layout {@code SidecarPostingsFormat}
 * gives.
 *
 * @lucene.internal
 */
public final class SidecarFiles {
  public static final String META_EXTENSION = "nmm";
  public static final String DATA_EXTENSION = "nmd";
  public static final String META_CODEC = "NearMissMeta";
  public static final String DATA_CODEC = "NearMissData";
  public static final int VERSION = 1;

  private SidecarFiles() {}
}
