// Federation management (clause 4).

#include "hla13/ambassador/session.h"
#include "hla13/ambassador/time_library.h"

namespace partita {
namespace {

const char* required(const char* text, const std::string& what) {
  if (text == nullptr || text[std::strspn(text, " \t")] == '\0') {
    throw RTI::RTIinternalError((what + " is null or blank").c_str());
  }
  return text;
}

partita_resign_action resignActionOf(RTI::ResignAction action) {
  switch (action) {
    case RTI::RELEASE_ATTRIBUTES:
      return PARTITA_RESIGN_UNCONDITIONALLY_DIVEST_ATTRIBUTES;
    case RTI::DELETE_OBJECTS:
      return PARTITA_RESIGN_DELETE_OBJECTS;
    case RTI::DELETE_OBJECTS_AND_RELEASE_ATTRIBUTES:
      return PARTITA_RESIGN_DELETE_OBJECTS_THEN_DIVEST;
    case RTI::NO_ACTION:
      return PARTITA_RESIGN_NO_ACTION;
  }
  throw RTI::InvalidResignAction((std::to_string(action) + " is not a resign action").c_str());
}

}  // namespace
}  // namespace partita

using namespace partita;

void RTI::RTIambassador::createFederationExecution(const char* federation, const char* fedFile) {
  const partita_module fed{orEmpty(fedFile), {}};
  privateData->call(partita_create_federation_execution, required(federation, "the federation's name"),
                    partita_module_list{&fed, 1}, nullptr, declareTimeClass(*privateData));
}

void RTI::RTIambassador::destroyFederationExecution(const char* federation) {
  privateData->call(partita_destroy_federation_execution, orEmpty(federation));
}

RTI::FederateHandle RTI::RTIambassador::joinFederationExecution(const char* federateType,
                                                                const char* federation,
                                                                FederateAmbassadorPtr federate) {
  if (federate == nullptr) {
    throw RTIinternalError("the FederateAmbassador is null");
  }
  declareTimeClass(*privateData);
  return privateData->join(required(federateType, "the federate's type"), orEmpty(federation), *federate);
}

void RTI::RTIambassador::resignFederationExecution(ResignAction action) {
  privateData->call(partita_resign_federation_execution, resignActionOf(action));
}

void RTI::RTIambassador::registerFederationSynchronizationPoint(const char* label, const char* tag) {
  privateData->call(partita_register_federation_synchronization_point, required(label, "the label"),
                    tagOf(tag), partita_federate_set{});
}

void RTI::RTIambassador::registerFederationSynchronizationPoint(const char* label, const char* tag,
                                                                const FederateHandleSet& federates) {
  privateData->call(partita_register_federation_synchronization_point, required(label, "the label"),
                    tagOf(tag), federates);
}

void RTI::RTIambassador::synchronizationPointAchieved(const char* label) {
  privateData->call(partita_synchronization_point_achieved, orEmpty(label), true);
}

void RTI::RTIambassador::requestFederationSave(const char* label, const FedTime& time) {
  privateData->call(partita_request_federation_save, label, time);
}

void RTI::RTIambassador::requestFederationSave(const char* label) {
  privateData->call(partita_request_federation_save, label, noTime);
}

void RTI::RTIambassador::federateSaveBegun() { privateData->call(partita_federate_save_begun); }

void RTI::RTIambassador::federateSaveComplete() { privateData->call(partita_federate_save_complete, true); }

void RTI::RTIambassador::federateSaveNotComplete() {
  privateData->call(partita_federate_save_complete, false);
}

void RTI::RTIambassador::requestFederationRestore(const char* label) {
  privateData->call(partita_request_federation_restore, label);
}

void RTI::RTIambassador::federateRestoreComplete() {
  privateData->call(partita_federate_restore_complete, true);
}

void RTI::RTIambassador::federateRestoreNotComplete() {
  privateData->call(partita_federate_restore_complete, false);
}
