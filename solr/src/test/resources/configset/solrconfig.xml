<?xml version="1.0" encoding="UTF-8"?>
<config>
  <luceneMatchVersion>LATEST</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>
  <codecFactory class="solr.SchemaCodecFactory"/>
  <directoryFactory name="DirectoryFactory" class="solr.NRTCachingDirectoryFactory"/>
  <updateHandler class="solr.DirectUpdateHandler2">
    <updateLog/>
  </updateHandler>
  <query>
    <filterCache size="64"/>
    <queryResultCache size="64"/>
  </query>
  <requestHandler name="/select" class="solr.SearchHandler"/>
  <requestHandler name="/mlt" class="solr.MoreLikeThisHandler"/>

  <queryParser name="nearmiss" class="io.nearmiss.solr.NearMissQParserPlugin">
    <int name="maxTerms">${maxTerms:100000}</int>
    <int name="maxAnswerBytes">${maxAnswerBytes:8388608}</int>
    <int name="maxHeapBytes">${maxHeapBytes:100000000}</int>
    <int name="maxMillis">${maxMillis:100000}</int>
    <str name="storedOnlyFields">onlyStored,text</str>
  </queryParser>
  <requestHandler name="/nearmiss" class="io.nearmiss.solr.NearMissHandler">
    <str name="warm">warmed</str>
    <lst name="defaults">
      <bool name="transpositions">false</bool>
    </lst>
    <lst name="invariants">
      <str name="${invariant:unused}">-id:hidden</str>
    </lst>
  </requestHandler>
  <requestHandler name="/nearmiss-clusters" class="io.nearmiss.solr.ClustersHandler">
    <int name="maxBytes">${maxBytes:33554432}</int>
  </requestHandler>
</config>
