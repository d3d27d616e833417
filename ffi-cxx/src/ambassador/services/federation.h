#pragma once

#include "ambassador/connection.h"

namespace partita {

// Federation management (clause 4).
class FederationServices : public Connection {
 public:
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
  void destroyFederationExecution(const std::wstring& federation) override {
    call(partita_destroy_federation_execution, federation);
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
  void synchronizationPointAchieved(const std::wstring& label, bool successfully) override {
    call(partita_synchronization_point_achieved, label, successfully);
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
  void abortFederationSave() override { call(partita_abort_federation_save); }
  void queryFederationSaveStatus() override { call(partita_query_federation_save_status); }
  void requestFederationRestore(const std::wstring& label) override {
    call(partita_request_federation_restore, label);
  }
  void federateRestoreComplete() override { call(partita_federate_restore_complete, true); }
  void federateRestoreNotComplete() override { call(partita_federate_restore_complete, false); }
  void abortFederationRestore() override { call(partita_abort_federation_restore); }
  void queryFederationRestoreStatus() override { call(partita_query_federation_restore_status); }

#if PARTITA_EDITION >= 2025
  void listFederationExecutionMembers(const std::wstring& federation) override {
    call(partita_list_federation_execution_members, federation);
  }
#endif
};

}  // namespace partita
