// The small classes that only carry their fields, and the abstract bases.

#include <ostream>

#include "edition.h"

namespace PARTITA_NAMESPACE {

RTIambassador::RTIambassador() = default;
RTIambassador::~RTIambassador() = default;

FederateAmbassador::FederateAmbassador() = default;
FederateAmbassador::~FederateAmbassador() = default;

#if PARTITA_EDITION <= 2010
LogicalTime::~LogicalTime() = default;
LogicalTimeInterval::~LogicalTimeInterval() = default;
#endif
LogicalTimeFactory::~LogicalTimeFactory() = default;

std::wostream& operator<<(std::wostream& stream, const LogicalTime& value) {
  return stream << value.toString();
}

std::wostream& operator<<(std::wostream& stream, const LogicalTimeInterval& value) {
  return stream << value.toString();
}

RangeBounds::RangeBounds() : RangeBounds(0, 0) {}
RangeBounds::RangeBounds(unsigned long lowerBound, unsigned long upperBound)
    : _lowerBound(lowerBound), _upperBound(upperBound) {}
RangeBounds::RangeBounds(const RangeBounds&) = default;
RangeBounds::~RangeBounds() = default;
RangeBounds& RangeBounds::operator=(const RangeBounds&) = default;
unsigned long RangeBounds::getLowerBound() const { return _lowerBound; }
unsigned long RangeBounds::getUpperBound() const { return _upperBound; }
void RangeBounds::setLowerBound(unsigned long lowerBound) { _lowerBound = lowerBound; }
void RangeBounds::setUpperBound(unsigned long upperBound) { _upperBound = upperBound; }

#if PARTITA_EDITION >= 2010

FederateRestoreStatus::FederateRestoreStatus(const FederateHandle& before, const FederateHandle& after,
                                             RestoreStatus progress)
    : preRestoreHandle(before), postRestoreHandle(after), status(progress) {}

FederationExecutionInformation::FederationExecutionInformation(const std::wstring& name,
                                                               const std::wstring& timeName)
    : federationExecutionName(name), logicalTimeImplementationName(timeName) {}

#endif
#if PARTITA_EDITION == 2010

#define PARTITA_DEFINE_SUPPLEMENTAL_INFO(Name)                                            \
  Name::Name() : hasProducingFederate(false), hasSentRegions(false) {}                    \
  Name::Name(const FederateHandle& federate)                                              \
      : hasProducingFederate(true), hasSentRegions(false), producingFederate(federate) {} \
  Name::Name(const RegionHandleSet& regions)                                              \
      : hasProducingFederate(false), hasSentRegions(true), sentRegions(regions) {}        \
  Name::Name(const FederateHandle& federate, const RegionHandleSet& regions)              \
      : hasProducingFederate(true),                                                       \
        hasSentRegions(true),                                                             \
        producingFederate(federate),                                                      \
        sentRegions(regions) {}

PARTITA_DEFINE_SUPPLEMENTAL_INFO(SupplementalReflectInfo)
PARTITA_DEFINE_SUPPLEMENTAL_INFO(SupplementalReceiveInfo)

SupplementalRemoveInfo::SupplementalRemoveInfo() : hasProducingFederate(false) {}
SupplementalRemoveInfo::SupplementalRemoveInfo(const FederateHandle& federate)
    : hasProducingFederate(true), producingFederate(federate) {}

#elif PARTITA_EDITION >= 2025

FederateRestoreStatus::FederateRestoreStatus() : status(NO_RESTORE_IN_PROGRESS) {}

FederationExecutionInformation::FederationExecutionInformation() = default;

FederationExecutionMemberInformation::FederationExecutionMemberInformation() = default;
FederationExecutionMemberInformation::FederationExecutionMemberInformation(const std::wstring& name,
                                                                           const std::wstring& type)
    : federateName(name), federateType(type) {}

ConfigurationResult::ConfigurationResult() : ConfigurationResult(false, false, SETTINGS_IGNORED) {}
ConfigurationResult::ConfigurationResult(bool configuration, bool address,
                                         AdditionalSettingsResultCode settings, const std::wstring& text)
    : configurationUsed(configuration),
      addressUsed(address),
      additionalSettingsResult(settings),
      message(text) {}

RtiConfiguration RtiConfiguration::createConfiguration() { return {}; }

RtiConfiguration& RtiConfiguration::withConfigurationName(const std::wstring& configurationName) {
  _configurationName = configurationName;
  return *this;
}

RtiConfiguration& RtiConfiguration::withRtiAddress(const std::wstring& rtiAddress) {
  _rtiAddress = rtiAddress;
  return *this;
}

RtiConfiguration& RtiConfiguration::withAdditionalSettings(const std::wstring& additionalSettings) {
  _additionalSettings = additionalSettings;
  return *this;
}

const std::wstring& RtiConfiguration::configurationName() const { return _configurationName; }
const std::wstring& RtiConfiguration::rtiAddress() const { return _rtiAddress; }
const std::wstring& RtiConfiguration::additionalSettings() const { return _additionalSettings; }

#endif

}  // namespace PARTITA_NAMESPACE
