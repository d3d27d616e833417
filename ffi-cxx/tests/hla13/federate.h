// What the tests of HLA 1.3 share. They use the public headers alone, as a federate does.

#pragma once

#include <NullFederateAmbassador.hh>
#include <RTI.hh>
#include <functional>
#include <memory>

#include "../frame.h"

#ifdef PARTITA_HLA13_DLC
using rti13::NullFederateAmbassador;
#endif

constexpr const char* harbour = R"(data:,(FED
  (spaces (space Chart (dimension East) (dimension North)))
  (objects (class ObjectRoot (class Ship (attribute Position reliable timestamp Chart))))
  (interactions (class InteractionRoot reliable receive (class Hail reliable timestamp (parameter Words))))))";

// Publishes and subscribes to Hail, in a federation that is made on demand.
struct Federate : NullFederateAmbassador {
  explicit Federate(const std::string& name) {
    const std::string federation = "thread:///" + name;
    try {
      rti.createFederationExecution(federation.c_str(), harbour);
    } catch (const RTI::FederationExecutionAlreadyExists&) {
    }
    handle = rti.joinFederationExecution("test", federation.c_str(), this);
    hail = rti.getInteractionClassHandle("Hail");
    rti.publishInteractionClass(hail);
    rti.subscribeInteractionClass(hail);
  }

  void receiveInteraction(RTI::InteractionClassHandle, const RTI::ParameterHandleValuePairSet& values,
                          const char* tag) override {
    ++events;
    onHail(values, tag);
  }
  void receiveInteraction(RTI::InteractionClassHandle, const RTI::ParameterHandleValuePairSet&,
                          const RTI::FedTime& time, const char*, RTI::EventRetractionHandle) override {
    timeAdvanceGrant(time);
  }
  void timeRegulationEnabled(const RTI::FedTime& time) override { timeAdvanceGrant(time); }
  void timeConstrainedEnabled(const RTI::FedTime& time) override { timeAdvanceGrant(time); }

  void timeAdvanceGrant(const RTI::FedTime& time) override {
    ++events;
    std::vector<char> text(time.getPrintableLength() + 1);
    const_cast<RTI::FedTime&>(time).getPrintableString(text.data());
    times.emplace_back(text.data());
  }

  // Ticks until so many callbacks have come in all.
  void await(int count) {
    while (events < count) {
      rti.tick();
    }
  }

  RTI::RTIambassador rti;
  RTI::FederateHandle handle = 0;
  RTI::InteractionClassHandle hail = 0;
  const std::unique_ptr<RTI::ParameterHandleValuePairSet> words{RTI::ParameterSetFactory::create(0)};
  std::function<void(const RTI::ParameterHandleValuePairSet&, const char*)> onHail = [](const auto&, auto) {};
  int events = 0;
  std::vector<std::string> times;
};

inline int runAll() {
  return check::runEach<RTI::Exception>(
      [](const RTI::Exception& error) { return std::string(error._name) + ": " + error._reason; });
}
