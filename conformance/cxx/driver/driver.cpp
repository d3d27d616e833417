// The C++ driver. It is a shared object that leaves the standard's symbols undefined, so one build runs on
// any library with that edition's ABI.

#include <cxxabi.h>

#include <cstdlib>

#include "callbacks.h"
#include "services.h"

namespace conformance {
namespace {

wstring widen(const std::string& text) { return {text.begin(), text.end()}; }

Json raised(const std::type_info& type, const wstring& message) {
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  wstring name = widen(demangled ? demangled.get() : type.name());
  name.erase(0, name.rfind(L':') + 1);
  // The C++ API of 2000 alone leaves a word out of the standard's name.
  if (PARTITA_EDITION == 2000 && name == L"InvalidRetractionHandle") {
    name = L"InvalidMessageRetractionHandle";
  }
  return reply("Raised", Json::object({{"name", name}, {"message", message}}));
}

// In 2000 the settings go with the ambassador.
RTIambassador* makeAmbassador([[gnu::unused]] const wstring& settings = {}) {
#if PARTITA_EDITION == 2000
  std::vector<wstring> arguments{L"url=" + settings};
  return RTIambassadorFactory().createRTIambassador(arguments).release();
#else
  return RTIambassadorFactory().createRTIambassador().release();
#endif
}

class CxxDriver : public Driver {
 public:
  explicit CxxDriver(const Listener& listener) : _rti(makeAmbassador()), _reporter(listener, _rti) {}

  ~CxxDriver() override { _rti.reset(); }

  std::string perform(const Value& request) override {
    try {
      return dispatch(request.items.at(0), {*_rti, false}).text;
    } catch (const Exception& exception) {
      return raised(typeid(exception), exception.what()).text;
    } catch (const std::exception& exception) {
      return raised(typeid(exception), widen(exception.what())).text;
    } catch (const Unsupported& unsupported) {
      return reply("Unsupported", widen(unsupported.reason)).text;
    }
  }

 private:
  Json dispatch(const Value& request, const Context& context) {
    const Argument a(request, context);
    if (request.key == "OutOfRange") {
      return dispatch(request.items.at(0), {*_rti, true});
    }
#if PARTITA_EDITION >= 2010
    if (request.key == "Encode") {
      const auto bytes = a["decoding"].as<VariableLengthData>();
      return reply("Bytes", encode(request["element"], a["decoding"].present() ? &bytes : nullptr));
    }
#endif
#define X(Kind)                                                                        \
  if (request.key == "EncodeHandle" && request["kind"].text == L"" #Kind) {            \
    return reply("Bytes", a["handle"].as<Kind##Handle>().encode());                    \
  }                                                                                    \
  if (request.key == "DecodeHandle" && request["kind"].text == L"" #Kind) {            \
    return reply("Returned", reply("Number", _rti->decode##Kind##Handle(a["bytes"]))); \
  }
    DECODABLE_HANDLES(X)
#undef X
    return reply("Returned", invoke(request, context));
  }

  Json invoke(const Value& request, const Context& context) {
    const std::string& name = request.key;
#if PARTITA_EDITION == 2000
    if (name == "Call" && request.items.at(0).key == "JoinFederationExecution") {
      return join({request.items.at(0), context});
    }
    if (name == "Connect" && request["immediate"].number == 0) {
      _rti.reset(makeAmbassador(request["settings"].text));
      return nothing();
    }
    if (name == "Disconnect") {
      return nothing();
    }
#else
    if (name == "Connect") {
      const CallbackModel model = request["immediate"].number != 0 ? HLA_IMMEDIATE : HLA_EVOKED;
      const wstring& settings = request["settings"].text;
      _rti->connect(_reporter, context.outOfRange ? noEnumerator<CallbackModel>() : model,
                    BY_EDITION(settings, RtiConfiguration::createConfiguration().withRtiAddress(settings)));
      return nothing();
    }
    if (name == "Disconnect") {
      _rti->disconnect();
      return nothing();
    }
#endif
    if (name == "Call") {
      return call(*_rti, request.items.at(0).key, {request.items.at(0), context});
    }
    if (name == "EvokeCallback") {
      return reply("Bool", _rti->evokeCallback(request["seconds"].real));
    }
    if (name == "EvokeMultipleCallbacks") {
      return reply("Bool", _rti->evokeMultipleCallbacks(request["minimum"].real, request["maximum"].real));
    }
    if (name == "EnableCallbacks") {
      _rti->enableCallbacks();
    } else if (name == "DisableCallbacks") {
      _rti->disableCallbacks();
    } else {
      throw Unsupported{"the C++ driver has no " + name + (name == "Connect" ? " with HLA_IMMEDIATE" : "")};
    }
    return nothing();
  }

#if PARTITA_EDITION == 2000
  // A federate has only a type, by which a restore finds it, so the scenario's name for it serves as that.
  Json join(const Argument& a) {
    require(a["modules"].empty(), "modules at a join");
    const wstring type = a[a["name"].present() ? "name" : "federate_type"];
    const FederateHandle handle = _rti->joinFederationExecution(type, a["federation"], _reporter);
    _reporter.joinedAs = type;
    return reply("Federate", handle);
  }
#endif

  std::unique_ptr<RTIambassador> _rti;
  Reporter _reporter;
};

}  // namespace

Driver* makeConformanceDriver(const Listener& listener) { return new CxxDriver(listener); }

}  // namespace conformance
