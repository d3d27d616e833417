// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_Typedefs_h
#define RTI_Typedefs_h

#include <RTI/Enums.h>
#include <RTI/Handle.h>
#include <RTI/SpecificConfig.h>

#include <map>
#include <set>
#include <vector>

namespace rti1516e {

typedef std::set<AttributeHandle> AttributeHandleSet;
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

// One row of the answer to queryFederationRestoreStatus.
class RTI_EXPORT FederateRestoreStatus {
 public:
  FederateRestoreStatus(const FederateHandle& thePreHandle, const FederateHandle& thePostHandle,
                        RestoreStatus theStatus);

  FederateHandle preRestoreHandle;
  FederateHandle postRestoreHandle;
  RestoreStatus status;
};

typedef std::vector<FederateRestoreStatus> FederateRestoreStatusVector;

// One row of the answer to listFederationExecutions.
class RTI_EXPORT FederationExecutionInformation {
 public:
  FederationExecutionInformation(const std::wstring& theFederationExecutionName,
                                 const std::wstring& theLogicalTimeImplementationName);

  std::wstring federationExecutionName;
  std::wstring logicalTimeImplementationName;
};

typedef std::vector<FederationExecutionInformation> FederationExecutionInformationVector;

// Who sent an update, and with which regions, where the RTI conveys them.
class RTI_EXPORT SupplementalReflectInfo {
 public:
  SupplementalReflectInfo();
  SupplementalReflectInfo(const FederateHandle& theFederateHandle);
  SupplementalReflectInfo(const RegionHandleSet& theRegionHandleSet);
  SupplementalReflectInfo(const FederateHandle& theFederateHandle, const RegionHandleSet& theRegionHandleSet);

  bool hasProducingFederate;
  bool hasSentRegions;
  FederateHandle producingFederate;
  RegionHandleSet sentRegions;
};

// Who sent an interaction, and with which regions, where the RTI conveys them.
class RTI_EXPORT SupplementalReceiveInfo {
 public:
  SupplementalReceiveInfo();
  SupplementalReceiveInfo(const FederateHandle& theFederateHandle);
  SupplementalReceiveInfo(const RegionHandleSet& theRegionHandleSet);
  SupplementalReceiveInfo(const FederateHandle& theFederateHandle, const RegionHandleSet& theRegionHandleSet);

  bool hasProducingFederate;
  bool hasSentRegions;
  FederateHandle producingFederate;
  RegionHandleSet sentRegions;
};

// Who deleted an object instance, where the RTI conveys it.
class RTI_EXPORT SupplementalRemoveInfo {
 public:
  SupplementalRemoveInfo();
  SupplementalRemoveInfo(const FederateHandle& theFederateHandle);

  bool hasProducingFederate;
  FederateHandle producingFederate;
};

}  // namespace rti1516e

#endif  // RTI_Typedefs_h
