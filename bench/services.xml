<?xml version="1.0" encoding="UTF-8"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010">
  <objects>
    <objectClass>
      <name>HLAobjectRoot</name>
      <objectClass>
        <name>Unit</name>
        <sharing>PublishSubscribe</sharing>
        <attribute>
          <name>Position</name>
          <dimensions><dimension>X</dimension><dimension>Y</dimension></dimensions>
          <transportation>HLAreliable</transportation>
          <order>Receive</order>
        </attribute>
      </objectClass>
    </objectClass>
  </objects>
  <dimensions>
    <dimension><name>X</name><upperBound>1000000</upperBound><value>Excluded</value></dimension>
    <dimension><name>Y</name><upperBound>1000000</upperBound><value>Excluded</value></dimension>
  </dimensions>
  <switches><attributeScopeAdvisory isEnabled="true"/></switches>
</objectModel>
