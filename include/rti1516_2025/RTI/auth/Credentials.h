// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <string>

namespace rti1516_2025 {

// What a federate shows at connect: the name of a kind of proof, and the encoded proof.
class RTI_EXPORT Credentials {
 public:
  Credentials(const std::wstring& type, const VariableLengthData& data) : _type(type), _data(data) {}
  Credentials(const Credentials& rhs) = default;
  Credentials& operator=(const Credentials& rhs) = default;
  virtual ~Credentials() = default;

  const std::wstring& getType() const { return _type; }
  const VariableLengthData& getData() const { return _data; }

 private:
  std::wstring _type;
  VariableLengthData _data;
};

}  // namespace rti1516_2025
