// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/AuthorizationResult.h>
#include <RTI/auth/HLAnoCredentials.h>

#include <string>

namespace rti1516_2025 {

class Credentials;

// Decides who may use the RTI, a federation execution, or a federate name and type.
class RTI_EXPORT Authorizer {
 public:
  virtual ~Authorizer() = default;

  virtual AuthorizationResult authorizeRtiOperation(const Credentials& credentials) = 0;
  virtual AuthorizationResult authorizeFederationOperation(const Credentials& credentials,
                                                           const std::wstring& federationName) = 0;
  virtual AuthorizationResult authorizeFederateOperation(const Credentials& credentials,
                                                         const std::wstring& federationName,
                                                         const std::wstring& federateName,
                                                         const std::wstring& federateType) = 0;
  virtual std::wstring getName() const = 0;
};

}  // namespace rti1516_2025
