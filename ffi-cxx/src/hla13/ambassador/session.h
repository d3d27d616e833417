// What an RTIambassador holds.

#pragma once

#include <atomic>
#include <tuple>

#include "hla13/ambassador/arguments.h"
#include "hla13/ambassador/listener.h"

namespace partita {

class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { partita_ambassador_destroy(&_ambassador); }

  RTI::FederateHandle join(const char* federateType, const char* federation,
                           RTI::FederateAmbassador& federate);

  // Tells this join from every other in the process.
  std::uint64_t membership() const { return _membership; }

  template <class Service, class... Arguments>
  void call(Service service, const Arguments&... arguments) const {
    check(service(_ambassador, toC(arguments)...));
  }

  // Calls a service whose last parameter is its output.
  template <class... Parameters, class... Arguments>
  auto get(partita_status (*service)(Parameters...), const Arguments&... arguments) const {
    std::remove_pointer_t<std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>>
        output{};
    call(service, arguments..., &output);
    return output;
  }

  template <class Service, class... Arguments>
  char* getName(Service service, const Arguments&... arguments) const {
    const Given<char> name(get(service, arguments...));
    return copyOf(name.get());
  }

  template <class Service, class... Arguments>
  RTI::EventRetractionHandle send(Service service, const Arguments&... arguments) {
    const partita_message_retraction_handle handle = get(service, arguments...);
    if (handle != 0) {
      _lastSerial.store(handle & serialMask, std::memory_order_relaxed);
    }
    return retractionOf(handle);
  }

  void retract(RTI::EventRetractionHandle handle) const;

  // Memory that the C API has given.
  template <class Item>
  struct Given : std::unique_ptr<const Item, void (*)(const void*)> {
    explicit Given(const Item* items)
        : std::unique_ptr<const Item, void (*)(const void*)>(items, partita_free) {}
  };

 private:
  partita_ambassador* _ambassador = nullptr;
  Listener* _listener = nullptr;
  std::atomic<std::uint64_t> _membership{0};
  std::atomic<std::uint64_t> _lastSerial{0};
};

constexpr const partita_time* noTime = nullptr;
constexpr partita_message_retraction_handle* noRetraction = nullptr;
constexpr const char* noName = nullptr;
constexpr partita_bytes noTag{};

}  // namespace partita

#ifdef PARTITA_HLA13_DLC
struct __attribute__((visibility("hidden"))) rti13::RTIambPrivateData : partita::Session {};
#else
struct RTIambPrivateData : partita::Session {};
#endif
