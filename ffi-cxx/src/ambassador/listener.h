#pragma once

#include <atomic>
#include <type_traits>

#include "ambassador/values.h"

#if PARTITA_EDITION == 2000
#include "ambassador/time_class.h"
#else
#include "ambassador/times.h"
#endif

namespace partita {

// The context of one connection's callbacks. The C API owns it, so it outlives an RTIambassador that a
// callback deletes.
class Listener {
 public:
  static const partita_callbacks& callbacks();

#if PARTITA_EDITION == 2000
  // The federate and its time class come with each join.
  void attach(FederateAmbassador& federate) { _federate = &federate; }
  void attach(std::unique_ptr<TimeClass> timeClass) {
    _timeClass = _timeClasses.emplace_back(std::move(timeClass)).get();
  }
  TimeClass* timeClass() const { return _timeClass; }
#else
  Listener(const partita_ambassador* ambassador, FederateAmbassador& federate)
      : _federate(&federate), _ambassador(ambassador) {}
#endif

  FederateAmbassador& federate() const { return *_federate; }

  // Converts a callback's argument to something that passes for a `To`.
  template <class To, class From>
  decltype(auto) as(const From& from) {
    if constexpr (std::is_same_v<To, LogicalTime>) {
#if PARTITA_EDITION == 2000
      return timeClass()->deliver(*from);
#else
      return CxxTime<LogicalTime>(_ambassador, *from);
#endif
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
    (federate().*method)(as<std::decay_t<To>>(from)...);
  }

 private:
  std::atomic<FederateAmbassador*> _federate = nullptr;
#if PARTITA_EDITION == 2000
  std::atomic<TimeClass*> _timeClass = nullptr;
  // Another thread may still be using the class of an earlier join.
  std::vector<std::unique_ptr<TimeClass>> _timeClasses;
#else
  const partita_ambassador* _ambassador;
#endif
  ValueMap<AttributeHandle> _attributes;
  ValueMap<ParameterHandle> _parameters;
};

}  // namespace partita
