// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/Credentials.h>

#include <string>

namespace rti1516_2025 {

const std::wstring HLAnoCredentialsType(L"HLAnoCredentials");

// The credentials of a federate that has none.
class RTI_EXPORT HLAnoCredentials : public Credentials {
 public:
  HLAnoCredentials() : Credentials(L"HLAnoCredentials", VariableLengthData()) {}
  HLAnoCredentials(const HLAnoCredentials& rhs) = default;
  HLAnoCredentials& operator=(const HLAnoCredentials& rhs) = default;
  ~HLAnoCredentials() override = default;
};

}  // namespace rti1516_2025
