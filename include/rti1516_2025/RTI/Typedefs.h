// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Enums.h>
#include <RTI/Handle.h>
#include <RTI/SpecificConfig.h>

#include <map>
#include <set>
#include <vector>

namespace rti1516_2025 {

typedef std::set<AttributeHandle> AttributeHandleSet;
typedef std::set<InteractionClassHandle> InteractionClassHandleSet;
typedef std::set<ParameterHandle> ParameterHandleSet;
typedef std::set<FederateHandle> FederateHandleSet;
typedef std::set<DimensionHandle> DimensionHandleSet;
typedef std::set<RegionHandle> RegionHandleSet;
typedef std::map<AttributeHandle, VariableLengthData> AttributeHandleValueMap;
typedef std::map<ParameterHandle, VariableLengthData> ParameterHandleValueMap;
typedef std::pair<AttributeHandleSet, RegionHandleSet> AttributeHandleSetRegionHandleSetPair;
typedef std::vector<AttributeHandleSetRegionHandleSetPair> AttributeHandleSetRegionHandleSetPairVector;
typedef std::pair<FederateHandle, SaveStatus> FederateHandleSaveStatusPair;
typedef std::vector<FederateHandleSaveStatusPair> FederateHandleSaveStatusPairVector;

// What connect made of an RtiConfiguration.
class RTI_EXPORT ConfigurationResult {
 public:
  ConfigurationResult();
  ConfigurationResult(bool configurationUsed, bool addressUsed,
                      AdditionalSettingsResultCode settingsResultCode, const std::wstring& message = L"");

  bool configurationUsed;
  bool addressUsed;
  AdditionalSettingsResultCode additionalSettingsResult;
  std::wstring message;
};

// One row of the answer to queryFederationRestoreStatus.
class RTI_EXPORT FederateRestoreStatus {
 public:
  FederateRestoreStatus();
  FederateRestoreStatus(const FederateHandle& preHandle, const FederateHandle& postHandle,
                        RestoreStatus status);

  FederateHandle preRestoreHandle;
  FederateHandle postRestoreHandle;
  RestoreStatus status;
};

typedef std::vector<FederateRestoreStatus> FederateRestoreStatusVector;

// One row of the answer to listFederationExecutions.
class RTI_EXPORT FederationExecutionInformation {
 public:
  FederationExecutionInformation();
  FederationExecutionInformation(const std::wstring& federationName,
                                 const std::wstring& logicalTimeImplementationName);

  std::wstring federationExecutionName;
  std::wstring logicalTimeImplementationName;
};

typedef std::vector<FederationExecutionInformation> FederationExecutionInformationVector;

// One row of the answer to listFederationExecutionMembers.
class RTI_EXPORT FederationExecutionMemberInformation {
 public:
  FederationExecutionMemberInformation();
  FederationExecutionMemberInformation(const std::wstring& federateName, const std::wstring& federateType);

  std::wstring federateName;
  std::wstring federateType;
};

typedef std::vector<FederationExecutionMemberInformation> FederationExecutionMemberInformationVector;

}  // namespace rti1516_2025
