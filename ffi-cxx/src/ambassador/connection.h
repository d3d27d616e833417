// The base of the RTIambassador. Each file of services/ derives from the one before, to add a clause.

#pragma once

#include <tuple>
#include <type_traits>

#include "ambassador/arguments.h"
#include "ambassador/listener.h"
#include "ambassador/results.h"

namespace partita {

// How the edition passes a handle, and a transportation type.
#if PARTITA_EDITION <= 2010
constexpr partita_edition edition =
    PARTITA_EDITION == 2000 ? PARTITA_EDITION_IEEE_2000 : PARTITA_EDITION_IEEE_2010;
template <class Handle>
using In = Handle;
using Transportation = TransportationType;
#else
constexpr partita_edition edition = PARTITA_EDITION_IEEE_2025;
template <class Handle>
using In = const Handle&;
using Transportation = In<TransportationTypeHandle>;
#endif

class Connection : public RTIambassador {
 public:
  Connection() { check(partita_ambassador_create(edition, &_ambassador)); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

#if PARTITA_EDITION == 2000
  // The link opens when a service needs it.
  void configure(const std::wstring& settings) {
    const CText address(settings);
    const partita_connect_options options{sizeof options, address, nullptr, nullptr, nullptr, {}};
    _settings = settings;
    _listener = new Listener;
    call(partita_connect, &Listener::callbacks(), _listener, PARTITA_CALLBACKS_EVOKED, &options, nullptr);
  }
#elif PARTITA_EDITION == 2010
  void connect(FederateAmbassador& federate, CallbackModel model, const std::wstring& designator) override {
    const CText address(designator);
    partita_free(
        open(federate, model, {sizeof(partita_connect_options), address, nullptr, nullptr, nullptr, {}})
            .message);
  }
#else
  ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model) override {
    return connect(federate, model, RtiConfiguration(), HLAnoCredentials());
  }
  ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model,
                              const RtiConfiguration& configuration) override {
    return connect(federate, model, configuration, HLAnoCredentials());
  }
  ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model,
                              const Credentials& credentials) override {
    return connect(federate, model, RtiConfiguration(), credentials);
  }
  ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model,
                              const RtiConfiguration& configuration,
                              const Credentials& credentials) override {
    const auto result = open(federate, model,
                             {sizeof(partita_connect_options), toC(configuration.rtiAddress()),
                              toC(configuration.additionalSettings()), toC(configuration.configurationName()),
                              toC(credentials.getType()), toC(credentials.getData())});
    return {result.configuration_used, result.address_used,
            fromC<AdditionalSettingsResultCode>(result.additional_settings),
            takeOutput<std::wstring>(result.message)};
  }
#endif
#if PARTITA_EDITION >= 2010
  void disconnect() override { call(partita_disconnect); }
#endif

  // A callback may delete this object, so nothing of it is used afterwards.
  bool evokeCallback(double seconds) override { return get<bool>(partita_evoke_callback, seconds); }
  bool evokeMultipleCallbacks(double minimumSeconds, double maximumSeconds) override {
    return get<bool>(partita_evoke_multiple_callbacks, minimumSeconds, maximumSeconds);
  }
  void enableCallbacks() override { call(partita_enable_callbacks); }
  void disableCallbacks() override { call(partita_disable_callbacks); }

 protected:
  const partita_ambassador* ambassador() const { return _ambassador; }

  // For the destructor of the complete class: until this returns, a callback may call any service.
  void close() { partita_ambassador_destroy(&_ambassador); }

  template <class Service, class... Arguments>
  void call(Service service, const Arguments&... arguments) const {
    check(service(_ambassador, pass(arguments)...));
  }

  // Calls a service whose last parameter is its output.
  template <class Result, class... Parameters, class... Arguments>
  Result get(partita_status (*service)(Parameters...), const Arguments&... arguments) const {
    std::remove_pointer_t<std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>>
        output{};
    call(service, arguments..., &output);
    return takeOutput<Result>(output);
  }

#if PARTITA_EDITION == 2000
  Listener& listener() const { return *_listener; }
  const std::wstring& settings() const { return _settings; }

  template <class Base>
  void assign(Base& target, const partita_time& output) const {
    _listener->timeClass()->take(output, target);
  }

 private:
  // Before the first join there is no time class, and the C API says that the federate has not joined.
  template <class Argument>
  auto pass(const Argument& argument) const {
    if constexpr (std::is_abstract_v<Argument>) {
      const TimeClass* const timeClass = _listener->timeClass();
      return timeClass != nullptr ? timeClass->pass(argument) : CTime(argument);
    } else {
      return toC(argument);
    }
  }

  Listener* _listener = nullptr;
  std::wstring _settings;
#else
  template <class Base>
  void assign(Base& target, const partita_time& output) const {
    takeTime(_ambassador, output, target);
  }

 private:
  template <class Argument>
  static auto pass(const Argument& argument) {
    return toC(argument);
  }

  partita_configuration_result open(FederateAmbassador& federate, CallbackModel model,
                                    const partita_connect_options& options) {
    partita_configuration_result result{};
    call(partita_connect, &Listener::callbacks(), new Listener(_ambassador, federate), model, &options,
         &result);
    return result;
  }
#endif

  partita_ambassador* _ambassador = nullptr;
};

}  // namespace partita
