<?xml version="1.0" encoding="UTF-8"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010">
  <modelIdentification>
    <name>Airfield</name>
    <type>FOM</type>
    <version>1</version>
    <description>Aircraft that approach one runway. Logical time is in minutes.</description>
  </modelIdentification>
  <objects>
    <objectClass>
      <name>HLAobjectRoot</name>
      <objectClass>
        <name>Aircraft</name>
        <sharing>PublishSubscribe</sharing>
        <attribute>
          <name>Distance</name>
          <dataType>Kilometres</dataType>
          <updateType>Periodic</updateType>
          <ownership>NoTransfer</ownership>
          <sharing>PublishSubscribe</sharing>
          <transportation>HLAreliable</transportation>
          <order>TimeStamp</order>
          <semantics>How far the runway is.</semantics>
        </attribute>
        <attribute>
          <name>Altitude</name>
          <dataType>Metres</dataType>
          <updateType>Periodic</updateType>
          <ownership>NoTransfer</ownership>
          <sharing>PublishSubscribe</sharing>
          <transportation>HLAreliable</transportation>
          <order>TimeStamp</order>
          <semantics>The height above the runway.</semantics>
        </attribute>
      </objectClass>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass>
      <name>HLAinteractionRoot</name>
      <interactionClass>
        <name>Clearance</name>
        <sharing>PublishSubscribe</sharing>
        <transportation>HLAreliable</transportation>
        <order>TimeStamp</order>
        <semantics>The tower lets an aircraft land.</semantics>
        <parameter>
          <name>CallSign</name>
          <dataType>HLAunicodeString</dataType>
        </parameter>
      </interactionClass>
    </interactionClass>
  </interactions>
  <dataTypes>
    <simpleDataTypes>
      <simpleData>
        <name>Kilometres</name>
        <representation>HLAinteger32BE</representation>
        <units>km</units>
      </simpleData>
      <simpleData>
        <name>Metres</name>
        <representation>HLAinteger32BE</representation>
        <units>m</units>
      </simpleData>
    </simpleDataTypes>
  </dataTypes>
</objectModel>
