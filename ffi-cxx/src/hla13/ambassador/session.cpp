// An ambassador's life, and tick.

#include "hla13/ambassador/session.h"

namespace partita {

Session::Session() {
  check(partita_ambassador_create(PARTITA_EDITION_HLA_1_3, &_ambassador));
  try {
    _listener = new Listener;
    check(partita_connect(_ambassador, &Listener::callbacks(), _listener, PARTITA_CALLBACKS_EVOKED, nullptr,
                          nullptr));
  } catch (...) {
    partita_ambassador_destroy(&_ambassador);
    throw;
  }
}

RTI::FederateHandle Session::join(const char* federateType, const char* federation,
                                  RTI::FederateAmbassador& federate) {
  static std::atomic<std::uint64_t> joins{0};
  // Immediate callbacks may come before the service returns.
  RTI::FederateAmbassador* const earlier = _listener->federate.exchange(&federate);
  try {
    const auto handle =
        get(partita_join_federation_execution, noName, federateType, federation, partita_module_list{});
    _membership = ++joins;
    return handle;
  } catch (...) {
    _listener->federate = earlier;
    throw;
  }
}

// A serial number of 32 bits stands for the latest that ends in it.
void Session::retract(RTI::EventRetractionHandle handle) const {
  std::uint64_t serial = handle.theSerialNumber;
  if (const std::uint64_t last = _lastSerial; last > std::numeric_limits<RTI::UniqueID>::max()) {
    serial = last - static_cast<RTI::UniqueID>(last - serial);
  }
  const std::uint64_t federate = handle.sendingFederate;
  const bool fits = serial <= serialMask && federate >> (64 - PARTITA_SERIAL_BITS) == 0;
  call(partita_retract, Wide{fits ? federate << PARTITA_SERIAL_BITS | serial : 0});
}

}  // namespace partita

using partita::toBoolean;

RTI::RTIambassador::RTIambassador() : privateData(new RTIambPrivateData), privateRefs(nullptr) {}
RTI::RTIambassador::~RTIambassador() PARTITA_MAY_THROW { delete privateData; }

// A callback may delete this object, so nothing of it is used afterwards.
RTI::Boolean RTI::RTIambassador::tick() { return toBoolean(privateData->get(partita_tick)); }

RTI::Boolean RTI::RTIambassador::tick(TickTime minimum, TickTime maximum) {
  return toBoolean(privateData->get(partita_evoke_multiple_callbacks, minimum, maximum));
}

#ifdef PARTITA_HLA13_NG
RTI::Boolean RTI::RTIambassador::tick2() {
  return __tick_kernel(RTI_FALSE, std::numeric_limits<double>::max(), 0);
}

RTI::Boolean RTI::RTIambassador::__tick_kernel(Boolean multiple, TickTime minimum, TickTime maximum) {
  return multiple != RTI_FALSE ? tick(minimum, maximum)
                               : toBoolean(privateData->get(partita_evoke_callback, minimum));
}
#endif

#ifdef PARTITA_HLA13_DLC
const char* rti13::RTIname() { return "Partita"; }
const char* rti13::RTIversion() { return partita_version(); }
#endif
