<?xml version="1.0" encoding="UTF-8"?>
<schema name="nearmiss" version="1.7">
  <fieldType name="string" class="solr.StrField"/>
  <fieldType name="sidecar" class="solr.StrField" postingsFormat="NearMiss"/>
  <fieldType name="long" class="solr.LongPointField"/>
  <fieldType name="words" class="solr.TextField">
    <analyzer>
      <tokenizer name="standard"/>
      <filter name="lowercase"/>
    </analyzer>
  </fieldType>
  <fieldType name="stems" class="solr.TextField">
    <analyzer>
      <tokenizer name="standard"/>
      <filter name="lowercase"/>
      <filter name="porterStem"/>
    </analyzer>
  </fieldType>
  <fieldType name="grams" class="solr.TextField">
    <analyzer>
      <tokenizer name="keyword"/>
      <filter name="qGram" q="3"/>
    </analyzer>
  </fieldType>
  <fieldType name="published" class="solr.TextField">
    <analyzer type="index">
      <tokenizer name="standard"/>
    </analyzer>
    <analyzer type="query">
      <tokenizer name="standard"/>
      <filter name="publishedMisspellings" clusters="text"/>
    </analyzer>
  </fieldType>
  <fieldType name="fromFile" class="solr.TextField">
    <analyzer type="index">
      <tokenizer name="standard"/>
    </analyzer>
    <analyzer type="query">
      <tokenizer name="standard"/>
      <filter name="misspellings" clusters="words.clusters"/>
    </analyzer>
  </fieldType>

  <field name="id" type="string"/>
  <field name="_version_" type="long" indexed="false" stored="false"/>
  <field name="weight" type="long"/>
  <field name="group" type="string"/>
  <field name="name" type="sidecar"/>
  <field name="plain" type="string"/>
  <field name="warmed" type="string"/>
  <field name="onlyStored" type="string" indexed="false" docValues="false"/>
  <field name="unlisted" type="string" indexed="false" docValues="false"/>
  <field name="onlyDocValues" type="string" indexed="false" stored="false"/>
  <field name="text" type="words"/>
  <field name="noPositions" type="words" omitPositions="true"/>
  <field name="stems" type="stems"/>
  <field name="grams" type="grams"/>
  <field name="published" type="published"/>
  <field name="fromFile" type="fromFile"/>
  <dynamicField name="*_s" type="string"/>
  <dynamicField name="*_t" type="words"/>
  <dynamicField name="*_l" type="long"/>
  <uniqueKey>id</uniqueKey>

  <copyField source="name" dest="plain"/>
  <copyField source="name" dest="onlyStored"/>
  <copyField source="name" dest="onlyDocValues"/>
  <copyField source="name" dest="grams"/>
  <copyField source="text" dest="noPositions"/>
  <copyField source="text" dest="stems"/>
  <copyField source="text" dest="published"/>
  <copyField source="text" dest="fromFile"/>
</schema>
