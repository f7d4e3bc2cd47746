package io.nearmiss.elasticsearch;

import org.elasticsearch.TransportVersion;
import org.elasticsearch.common.io.stream.VersionedNamedWriteable;

/** What travels between nodes of any release. */
interface EveryRelease extends VersionedNamedWriteable {
  @Override
  default TransportVersion getMinimalSupportedVersion() {
    return TransportVersion.zero();
  }
}
