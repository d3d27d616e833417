// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516_2025 {

class AuthorizerFactory;

// Lives in libauthorizer, which may be replaced to supply other authorizers.
class RTI_EXPORT_AUTHORIZER AuthorizerFactoryFactory {
 public:
  virtual ~AuthorizerFactoryFactory() = default;

  static std::unique_ptr<AuthorizerFactory> getAuthorizerFactory(const std::wstring& authorizerName);
};

}  // namespace rti1516_2025
