// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

// A value could not be encoded or decoded.
class RTI_EXPORT EncoderException : public Exception {
 public:
  explicit EncoderException(const std::wstring& message);
  std::wstring what() const override;
  std::wstring name() const override;

 private:
  std::wstring _msg;
};

}  // namespace rti1516_2025
