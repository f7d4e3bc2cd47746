package io.nearmiss.opensearch;

/** What travels between nodes of any release. Unlike Elasticsearch, OpenSearch does not ask. */
interface EveryRelease {}
