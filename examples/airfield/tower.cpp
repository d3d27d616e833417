// The tower watches the aircraft, and clears one at a time to land.

#include <map>

#include "federate.h"

class Tower : public Federate {
 public:
  explicit Tower(const std::wstring& fom) : Federate(L"Tower", L"Tower", fom) {}

  void control(std::size_t expected) {
    rti->subscribeObjectClassAttributes(aircraftClass, {distanceAttribute, altitudeAttribute});
    rti->publishInteractionClass(clearanceClass);
    evokeUntil([&] { return _tracks.size() == expected; });
    say(L"has " + std::to_wstring(expected) + L" aircraft, on " + rtiName() + L" " + rtiVersion());
    rti->registerFederationSynchronizationPoint(L"Start", VariableLengthData());
    awaitStart();

    for (advance(); !_tracks.empty(); advance()) {
      report();
      if (_tracks.count(_landing) == 0) {
        clearNext();
      }
    }
    say(L"the sky is empty");
    leave();
  }

 private:
  struct Track {
    HLAinteger32BE distance, altitude;
  };

  void report() const {
    std::wostringstream line;
    const wchar_t* separator = L"sees ";
    for (const auto& track : _tracks) {
      line << separator << track.first << L" at " << track.second.distance.get() << L" km, "
           << track.second.altitude.get() << L" m";
      separator = L"; ";
    }
    say(line.str());
  }

  void clearNext() {
    for (const auto& track : _tracks) {
      if (track.second.distance.get() <= holdingDistance) {
        _landing = track.first;
        const ParameterHandleValueMap values{{callSignParameter, HLAunicodeString(_landing).encode()}};
        rti->sendInteraction(clearanceClass, values, VariableLengthData(), nextMinute());
        return say(L"clears " + _landing + L" to land");
      }
    }
  }

  void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle /*objectClass*/,
                              const std::wstring& callSign) noexcept override {
    _callSigns[object] = callSign;
    _tracks[callSign];
  }

  void reflectAttributeValues(ObjectInstanceHandle object, const AttributeHandleValueMap& values,
                              const VariableLengthData& /*tag*/, OrderType /*sent*/,
                              TransportationType /*transportation*/, const LogicalTime& /*time*/,
                              OrderType /*received*/, MessageRetractionHandle /*retraction*/,
                              SupplementalReflectInfo /*info*/) noexcept override {
    Track& track = _tracks[_callSigns[object]];
    track.distance.decode(values.at(distanceAttribute));
    track.altitude.decode(values.at(altitudeAttribute));
  }

  void removeObjectInstance(ObjectInstanceHandle object, const VariableLengthData& /*tag*/,
                            OrderType /*sent*/, const LogicalTime& /*time*/, OrderType /*received*/,
                            MessageRetractionHandle /*retraction*/,
                            SupplementalRemoveInfo /*info*/) noexcept override {
    _tracks.erase(_callSigns[object]);
  }

  // An aircraft that leaves without landing is removed at once, with no timestamp.
  void removeObjectInstance(ObjectInstanceHandle object, const VariableLengthData& /*tag*/,
                            OrderType /*sent*/, SupplementalRemoveInfo /*info*/) noexcept override {
    _tracks.erase(_callSigns[object]);
  }

  std::map<ObjectInstanceHandle, std::wstring> _callSigns;
  std::map<std::wstring, Track> _tracks;
  std::wstring _landing;
};

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::wcerr << L"usage: tower FOM NUMBER_OF_AIRCRAFT\n";
    return 2;
  }
  Tower(wide(argv[1])).control(std::stoul(argv[2]));
} catch (const Exception& exception) {
  std::wcerr << L"tower: " << exception.what() << L'\n';
  return 1;
}
