// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_EncodingExcpetions_H_
#define RTI_EncodingExcpetions_H_

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

// A value could not be encoded or decoded.
class RTI_EXPORT EncoderException : public Exception {
 public:
  EncoderException(const std::wstring& message);
  virtual std::wstring what() const;

 private:
  std::wstring _msg;
};

}  // namespace rti1516e

#endif  // RTI_EncodingExcpetions_H_
