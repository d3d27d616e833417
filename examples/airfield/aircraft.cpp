// An aircraft flies to the holding point, waits there for the tower's clearance, and lands.

#include <algorithm>

#include "federate.h"

class Aircraft : public Federate {
 public:
  Aircraft(const std::wstring& fom, const std::wstring& callSign) : Federate(callSign, L"Aircraft", fom) {}

  void fly(int distance) {
    rti->publishObjectClassAttributes(aircraftClass, {distanceAttribute, altitudeAttribute});
    rti->subscribeInteractionClass(clearanceClass);
    rti->reserveObjectInstanceName(name);
    evokeUntil([this] { return _named; });
    const ObjectInstanceHandle self = rti->registerObjectInstance(aircraftClass, name);
    awaitStart();

    while (distance > 0) {
      const int next = std::max(distance - speed, _cleared ? 0 : std::min(distance, int{holdingDistance}));
      if (next == distance) {
        say(L"holding");
      }
      distance = next;
      const AttributeHandleValueMap values{{distanceAttribute, HLAinteger32BE(distance).encode()},
                                           {altitudeAttribute, HLAinteger32BE(distance * 50).encode()}};
      rti->updateAttributeValues(self, values, VariableLengthData(), nextMinute());
      advance();
    }
    say(L"landed");
    rti->deleteObjectInstance(self, VariableLengthData(), nextMinute());
    leave();
  }

 private:
  static constexpr int speed = 5;  // kilometres a minute

  void objectInstanceNameReservationSucceeded(const std::wstring& /*name*/) noexcept override {
    _named = true;
  }

  void receiveInteraction(InteractionClassHandle /*interaction*/, const ParameterHandleValueMap& values,
                          const VariableLengthData& /*tag*/, OrderType /*sent*/,
                          TransportationType /*transportation*/, const LogicalTime& /*time*/,
                          OrderType /*received*/, MessageRetractionHandle /*retraction*/,
                          SupplementalReceiveInfo /*info*/) noexcept override {
    HLAunicodeString callSign;
    callSign.decode(values.at(callSignParameter));
    _cleared = _cleared || callSign.get() == name;
  }

  bool _named = false, _cleared = false;
};

int main(int argc, char** argv) try {
  if (argc != 4) {
    std::wcerr << L"usage: aircraft FOM CALL_SIGN KILOMETRES\n";
    return 2;
  }
  Aircraft(wide(argv[1]), wide(argv[2])).fly(std::stoi(argv[3]));
} catch (const Exception& exception) {
  std::wcerr << L"aircraft: " << exception.what() << L'\n';
  return 1;
}
