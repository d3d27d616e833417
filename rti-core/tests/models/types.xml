<?xml version="1.0"?>
<objectModel>
  <objects>
    <objectClass name="Crew">
      <attribute name="Rank" dataType="Rank"/>
      <attribute name="Untyped"/>
    </objectClass>
  </objects>
  <dataTypes>
    <basicDataRepresentations>
      <basicData name="Count64" size="64" endian="Big" encoding="64-bit unsigned integer"/>
    </basicDataRepresentations>
    <simpleDataTypes>
      <simpleData name="Lost" representation="Nowhere"/>
    </simpleDataTypes>
    <enumeratedDataTypes>
      <enumeratedData name="Rank" representation="HLAoctet">
        <enumerator name="Cadet" values="1"/>
        <enumerator name="Mate" values="2"/>
        <enumerator name="Captain" values="3"/>
        <enumerator name="Passenger" values="4"/>
      </enumeratedData>
    </enumeratedDataTypes>
    <arrayDataTypes>
      <arrayData name="Grid" dataType="HLAinteger16BE" cardinality="2, 2" encoding="HLAfixedArray"/>
      <arrayData name="Samples" dataType="Sample" cardinality="Dynamic" encoding="HLAvariableArray"/>
      <arrayData name="Tokens" dataType="HLAtoken" cardinality="Dynamic" encoding="HLAvariableArray"/>
      <arrayData name="Sparse" dataType="HLAoctet" cardinality="Dynamic" encoding="Pairs of index and value"/>
      <arrayData name="Callsign" dataType="HLAASCIIchar" cardinality="Dynamic" encoding="RPRnullTerminatedArray"/>
      <arrayData name="Callsigns" dataType="Callsign" cardinality="Dynamic" encoding="RPRlengthlessArray"/>
      <arrayData name="Shorts" dataType="HLAinteger16BE" cardinality="Dynamic" encoding="RPRlengthlessArray"/>
      <arrayData name="MarkingArray4" dataType="HLAbyte" cardinality="4" encoding="HLAfixedArray"/>
      <arrayData name="Gap" dataType="HLAbyte" cardinality="Dynamic" encoding="RPRpaddingTo64Array"/>
    </arrayDataTypes>
    <fixedRecordDataTypes>
      <fixedRecordData name="Sample" encoding="HLAfixedRecord">
        <field name="Zone" dataType="HLAoctet"/>
        <field name="Depth" dataType="HLAfloat64BE"/>
        <field name="Rank" dataType="Rank"/>
      </fixedRecordData>
      <fixedRecordData name="Datum" encoding="HLAfixedRecord">
        <field name="Value" dataType="HLAopaqueData"/>
        <field name="Padding" dataType="Gap"/>
        <field name="Next" dataType="HLAoctet"/>
      </fixedRecordData>
      <fixedRecordData name="Antenna" encoding="HLAfixedRecord">
        <field name="Order" dataType="HLAoctet"/>
        <field name="Coefficients" dataType="Shorts"/>
        <field name="System" dataType="HLAoctet"/>
      </fixedRecordData>
      <fixedRecordData name="Circle" encoding="HLAfixedRecord">
        <field name="Again" dataType="Circle"/>
      </fixedRecordData>
    </fixedRecordDataTypes>
    <variantRecordDataTypes>
      <variantRecordData name="Duty" discriminant="Rank" dataType="Rank" encoding="HLAvariantRecord">
        <alternative enumerator="HLAother" name="Code" dataType="HLAoctet"/>
        <alternative enumerator="[Cadet .. Mate]" name="Watch" dataType="HLAinteger16BE"/>
        <alternative enumerator="Captain" name="Ship" dataType="HLAinteger32BE"/>
        <alternative enumerator="Passenger" name="NA" dataType="NA"/>
      </variantRecordData>
      <variantRecordData name="OpenDuty" discriminant="Rank" dataType="Rank" encoding="HLAextendableVariantRecord">
        <alternative enumerator="Cadet, Mate" name="Watch" dataType="HLAinteger16BE"/>
      </variantRecordData>
      <variantRecordData name="Extended" discriminant="Rank" dataType="Rank" encoding="RPRextendedVariantRecord">
        <alternative enumerator="Cadet" name="Watch" dataType="HLAinteger16BE"/>
      </variantRecordData>
    </variantRecordDataTypes>
  </dataTypes>
</objectModel>
