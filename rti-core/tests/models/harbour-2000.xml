<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE objectModel SYSTEM "absent.dtd">
<objectModel DTDversion="1516.2" name="Harbour" type="FOM">
  <objects>
    <objectClass name="HLAobjectRoot">
      <objectClass name="Vessel">
        <attribute name="Position" dataType="Metres" dimensions="East" transportation="HLAbestEffort" order="TimeStamp"/>
        <attribute name="Détail" dimensions="NA" transportation="HLAreliable" order="Receive"/>
        <objectClass name="Tug">
          <attribute name="Pull" transportation="HLAreliable" order="Receive"/>
        </objectClass>
      </objectClass>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass name="HLAinteractionRoot">
      <interactionClass name="Signal" dimensions="East" transportation="HLAbestEffort" order="TimeStamp">
        <parameter name="Text" dataType="HLAunicodeString"/>
        <interactionClass name="Mayday" transportation="HLAreliable" order="Receive">
          <parameter name="Souls"/>
        </interactionClass>
      </interactionClass>
    </interactionClass>
  </interactions>
  <dimensions>
    <dimension name="East" upperBound="100" value="[10 .. 20)"/>
    <dimension name="Federate" value="Excluded"/>
    <dimension name="ServiceGroup" upperBound="7" value="Excluded"/>
  </dimensions>
  <switches autoProvide="Enabled" serviceReporting="Disabled"/>
  <dataTypes>
    <simpleDataTypes>
      <simpleData name="Metres" representation="HLAfloat64BE" units="m"/>
    </simpleDataTypes>
    <enumeratedDataTypes>
      <enumeratedData name="Flag" representation="HLAoctet">
        <enumerator name="Red" values="1 2"/>
      </enumeratedData>
    </enumeratedDataTypes>
  </dataTypes>
</objectModel>
