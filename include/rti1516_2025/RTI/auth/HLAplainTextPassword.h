// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/Credentials.h>

#include <string>

namespace rti1516_2025 {

const std::wstring HLAplainTextPasswordType(L"HLAplainTextPassword");

// A password, carried as an HLAunicodeString.
class RTI_EXPORT HLAplainTextPassword : public Credentials {
 public:
  explicit HLAplainTextPassword(const std::wstring& password);
  explicit HLAplainTextPassword(const VariableLengthData& encodedPassword);
  HLAplainTextPassword(const HLAplainTextPassword& rhs);
  ~HLAplainTextPassword() override;

  HLAplainTextPassword& operator=(const HLAplainTextPassword& rhs);
  std::wstring decode();

 private:
  VariableLengthData encode(const std::wstring& basicString);
};

}  // namespace rti1516_2025
