#pragma once

#include "ambassador/connection.h"

namespace partita {

// Federation management (clause 4).
class FederationServices : public Connection {
 public:
  void destroyFederationExecution(const std::wstring& federation) override {
    call(partita_destroy_federation_execution, federation);
  }
  void resignFederationExecution(ResignAction resignAction) override {
    call(partita_resign_federation_execution, resignAction);
  }
  void registerFederationSynchronizationPoint(const std::wstring& label,
                                              const VariableLengthData& tag) override {
    call(partita_register_federation_synchronization_point, label, tag, FederateHandleSet());
  }
  void registerFederationSynchronizationPoint(const std::wstring& label, const VariableLengthData& tag,
                                              const FederateHandleSet& synchronizationSet) override {
    call(partita_register_federation_synchronization_point, label, tag, synchronizationSet);
  }
  void requestFederationSave(const std::wstring& label) override {
    call(partita_request_federation_save, label, nullptr);
  }
  void requestFederationSave(const std::wstring& label, const LogicalTime& time) override {
    call(partita_request_federation_save, label, time);
  }
  void federateSaveBegun() override { call(partita_federate_save_begun); }
  void federateSaveComplete() override { call(partita_federate_save_complete, true); }
  void federateSaveNotComplete() override { call(partita_federate_save_complete, false); }
  void queryFederationSaveStatus() override { call(partita_query_federation_save_status); }
  void requestFederationRestore(const std::wstring& label) override {
    call(partita_request_federation_restore, label);
  }
  void federateRestoreComplete() override { call(partita_federate_restore_complete, true); }
  void federateRestoreNotComplete() override { call(partita_federate_restore_complete, false); }
  void queryFederationRestoreStatus() override { call(partita_query_federation_restore_status); }

#if PARTITA_EDITION == 2000
  void createFederationExecution(const std::wstring& federation, const std::wstring& module,
                                 const std::wstring& timeName) override {
    // An ambassador has one time class, which is in use.
    if (isJoined()) {
      return makeSibling()->createFederationExecution(federation, module, timeName);
    }
    const auto timeClass = TimeClass::named(timeName);
    if (!timeClass) {
      throw CouldNotCreateLogicalTimeFactory(L"libfedtime has no time implementation named \"" + timeName +
                                             L'"');
    }
    timeClass->useFor(ambassador());
    // Joiners find the default class of a replaced libfedtime by its own name.
    const bool isReplaced = timeName.empty() && timeClass->name() != L"HLAfloat64Time";
    call(partita_create_federation_execution, federation, std::vector{module}, nullptr,
         isReplaced ? timeClass->name() : timeName);
  }
  FederateHandle joinFederationExecution(const std::wstring& federateType, const std::wstring& federation,
                                         FederateAmbassador& federate) override {
    if (!isJoined()) {
      listener().attach(federate);
    }
    const auto handle = get<FederateHandle>(partita_join_federation_execution, nullptr, federateType,
                                            federation, std::vector<std::wstring>());
    try {
      chooseTimeClass();
    } catch (...) {
      partita_resign_federation_execution(ambassador(), PARTITA_RESIGN_NO_ACTION);
      throw;
    }
    return handle;
  }
  void synchronizationPointAchieved(const std::wstring& label) override {
    call(partita_synchronization_point_achieved, label, true);
  }

 private:
  // Another ambassador with the same settings.
  virtual std::unique_ptr<RTIambassador> makeSibling() const = 0;

  bool isJoined() const {
    char* name = nullptr;
    const bool joined = partita_get_time_implementation_name(ambassador(), &name) == PARTITA_OK;
    partita_free(name);
    return joined;
  }

  // The class that has the name of the federation's, or else the default one if that can be mapped.
  void chooseTimeClass() {
    const std::wstring name = timeImplementationName(ambassador());
    auto timeClass = TimeClass::named(name);
    const bool isSame = timeClass && timeClass->name() == name;
    if (!timeClass) {
      timeClass = TimeClass::named(L"");
    }
    if (!timeClass || !(timeClass->useFor(ambassador()) || isSame)) {
      throw CouldNotCreateLogicalTimeFactory(L"the federation uses " + name +
                                             L", and libfedtime has no class that maps to it; if its class "
                                             L"is a 64-bit number, name the encoding in PARTITA_TIME");
    }
    listener().attach(std::move(timeClass));
  }
#else
  void createFederationExecution(const std::wstring& federation, const std::wstring& module,
                                 const std::wstring& timeName) override {
    createFederationExecution(federation, std::vector{module}, timeName);
  }
  void createFederationExecution(const std::wstring& federation, const std::vector<std::wstring>& modules,
                                 const std::wstring& timeName) override {
    call(partita_create_federation_execution, federation, modules, nullptr, timeName);
  }
  void createFederationExecutionWithMIM(const std::wstring& federation,
                                        const std::vector<std::wstring>& modules, const std::wstring& mim,
                                        const std::wstring& timeName) override {
    const CText designator(mim);
    const partita_module module{designator, {}};
    call(partita_create_federation_execution, federation, modules, &module, timeName);
  }
  void listFederationExecutions() override { call(partita_list_federation_executions); }
  FederateHandle joinFederationExecution(const std::wstring& federateType, const std::wstring& federation,
                                         const std::vector<std::wstring>& modules) override {
    return get<FederateHandle>(partita_join_federation_execution, nullptr, federateType, federation, modules);
  }
  FederateHandle joinFederationExecution(const std::wstring& federateName, const std::wstring& federateType,
                                         const std::wstring& federation,
                                         const std::vector<std::wstring>& modules) override {
    return get<FederateHandle>(partita_join_federation_execution, federateName, federateType, federation,
                               modules);
  }
  void synchronizationPointAchieved(const std::wstring& label, bool successfully) override {
    call(partita_synchronization_point_achieved, label, successfully);
  }
  void abortFederationSave() override { call(partita_abort_federation_save); }
  void abortFederationRestore() override { call(partita_abort_federation_restore); }
#endif
#if PARTITA_EDITION >= 2025
  void listFederationExecutionMembers(const std::wstring& federation) override {
    call(partita_list_federation_execution_members, federation);
  }
#endif
};

}  // namespace partita
