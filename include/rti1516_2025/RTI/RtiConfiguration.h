// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>

#include <string>

namespace rti1516_2025 {

// Says which RTI to connect to, and with which settings.
class RTI_EXPORT RtiConfiguration {
 public:
  static RtiConfiguration createConfiguration();
  RtiConfiguration& withConfigurationName(const std::wstring& configurationName);
  RtiConfiguration& withRtiAddress(const std::wstring& rtiAddress);
  RtiConfiguration& withAdditionalSettings(const std::wstring& additionalSettings);
  const std::wstring& configurationName() const;
  const std::wstring& rtiAddress() const;
  const std::wstring& additionalSettings() const;

 private:
  std::wstring _configurationName;
  std::wstring _rtiAddress;
  std::wstring _additionalSettings;
};

}  // namespace rti1516_2025
