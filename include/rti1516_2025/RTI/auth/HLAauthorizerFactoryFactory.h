// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516_2025 {

class AuthorizerFactory;

// Knows the standard authorizer. An empty name means that one; any other unknown name gives null.
class RTI_EXPORT HLAauthorizerFactoryFactory {
 public:
  static std::unique_ptr<AuthorizerFactory> getAuthorizerFactory(const std::wstring& authorizerName);
};

}  // namespace rti1516_2025
