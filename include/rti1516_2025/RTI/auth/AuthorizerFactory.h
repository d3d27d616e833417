// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516_2025 {

class Authorizer;

const std::wstring HLAauthorizerName(L"HLAauthorizer");

// Makes the authorizers of one implementation.
class RTI_EXPORT AuthorizerFactory {
 public:
  virtual ~AuthorizerFactory() = default;

  virtual std::unique_ptr<Authorizer> getAuthorizer() = 0;
  virtual std::wstring getName() const = 0;
};

}  // namespace rti1516_2025
