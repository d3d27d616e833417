#pragma once

#include <type_traits>

#include "ambassador/times.h"
#include "ambassador/values.h"

namespace partita {

// The context of one connection's callbacks. The C API owns it, so it outlives an RTIambassador that a
// callback deletes.
class Listener {
 public:
  static const partita_callbacks& callbacks();

  Listener(const partita_ambassador* ambassador, FederateAmbassador& federate)
      : federate(federate), _ambassador(ambassador) {}

  // Converts a callback's argument to something that passes for a `To`.
  template <class To, class From>
  decltype(auto) as(const From& from) {
    if constexpr (std::is_same_v<To, LogicalTime>) {
      return CxxTime<LogicalTime>(_ambassador, *from);
    } else if constexpr (std::is_same_v<To, AttributeHandleValueMap>) {
      return _attributes.fill(from);
    } else if constexpr (std::is_same_v<To, ParameterHandleValueMap>) {
      return _parameters.fill(from);
    } else {
      return fromC<To>(from);
    }
  }

  // Calls a method of the federate with the C API's arguments.
  template <class... To, class... From>
  void invoke(void (FederateAmbassador::*method)(To...), const From&... from) {
    (federate.*method)(as<std::decay_t<To>>(from)...);
  }

  FederateAmbassador& federate;

 private:
  const partita_ambassador* _ambassador;
  ValueMap<AttributeHandle> _attributes;
  ValueMap<ParameterHandle> _parameters;
};

}  // namespace partita
