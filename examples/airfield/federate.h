// What the tower and the aircraft share. Nothing here is particular to Partita: it is the standard
// IEEE 1516.1-2010 API.

#pragma once

#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <RTI/encoding/BasicDataElements.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>

#include <chrono>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>

using namespace rti1516e;

// A regulating and constrained federate that steps through time a minute at a time.
class Federate : public NullFederateAmbassador {
 protected:
  // An aircraft waits this many kilometres out until it is cleared to land.
  static constexpr int holdingDistance = 10;

  Federate(const std::wstring& name, const std::wstring& type, const std::wstring& fom) : name(name) {
    rti->connect(*this, HLA_EVOKED);
    try {
      rti->createFederationExecution(L"Airfield", fom, L"HLAinteger64Time");
    } catch (const FederationExecutionAlreadyExists&) {
      // Another federate was first.
    }
    rti->joinFederationExecution(name, type, L"Airfield");

    aircraftClass = rti->getObjectClassHandle(L"Aircraft");
    distanceAttribute = rti->getAttributeHandle(aircraftClass, L"Distance");
    altitudeAttribute = rti->getAttributeHandle(aircraftClass, L"Altitude");
    clearanceClass = rti->getInteractionClassHandle(L"Clearance");
    callSignParameter = rti->getParameterHandle(clearanceClass, L"CallSign");

    rti->enableTimeConstrained();
    evokeUntil([this] { return _constrained; });
    rti->enableTimeRegulation(HLAinteger64Interval(1));
    evokeUntil([this] { return _regulating; });
  }

  // Returns when every federate has called it, so that nobody's clock starts early.
  void awaitStart() {
    evokeUntil([this] { return _announced; });
    rti->synchronizationPointAchieved(L"Start");
    evokeUntil([this] { return _started; });
  }

  // The earliest timestamp that the lookahead allows.
  HLAinteger64Time nextMinute() const { return {_minute + 1}; }

  // Messages with timestamps up to the next minute arrive before this returns.
  void advance() {
    const Integer64 before = _minute;
    rti->timeAdvanceRequest(nextMinute());
    evokeUntil([&] { return _minute > before; });
  }

  void leave() {
    rti->resignFederationExecution(DELETE_OBJECTS);
    try {
      rti->destroyFederationExecution(L"Airfield");
    } catch (const FederatesCurrentlyJoined&) {
      // The last to leave destroys it.
    } catch (const FederationExecutionDoesNotExist&) {
    }
    rti->disconnect();
  }

  template <class Condition>
  void evokeUntil(Condition condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
      if (std::chrono::steady_clock::now() > deadline) {
        throw RTIinternalError(name + L" has waited a minute for the other federates");
      }
      rti->evokeCallback(1.0);
    }
  }

  // Writes a whole line at once, because the federates may share a terminal.
  void say(const std::wstring& text) const {
    std::wostringstream line;
    line << L"minute " << std::setw(2) << _minute << L"  " << std::setw(7) << std::left << name << text
         << L'\n';
    std::printf("%ls", line.str().c_str());
    std::fflush(stdout);
  }

  const std::wstring name;
  const std::unique_ptr<RTIambassador> rti{RTIambassadorFactory().createRTIambassador().release()};
  ObjectClassHandle aircraftClass;
  AttributeHandle distanceAttribute, altitudeAttribute;
  InteractionClassHandle clearanceClass;
  ParameterHandle callSignParameter;

 private:
  void timeConstrainedEnabled(const LogicalTime& /*time*/) noexcept override { _constrained = true; }
  void timeRegulationEnabled(const LogicalTime& /*time*/) noexcept override { _regulating = true; }
  void timeAdvanceGrant(const LogicalTime& time) noexcept override {
    _minute = HLAinteger64Time(time).getTime();
  }
  void announceSynchronizationPoint(const std::wstring& /*label*/,
                                    const VariableLengthData& /*tag*/) noexcept override {
    _announced = true;
  }
  void federationSynchronized(const std::wstring& /*label*/,
                              const FederateHandleSet& /*failed*/) noexcept override {
    _started = true;
  }

  Integer64 _minute = 0;
  bool _constrained = false, _regulating = false, _announced = false, _started = false;
};

// For ASCII arguments.
inline std::wstring wide(const std::string& text) { return {text.begin(), text.end()}; }
