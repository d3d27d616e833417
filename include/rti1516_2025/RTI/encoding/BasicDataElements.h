// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

#include <string>

namespace rti1516_2025 {

class VariableLengthData;

// An element that holds one value: its own, or the variable at a pointer that it is given, which must outlive
// it. A copy always has a value of its own.
#define DEFINE_ENCODING_HELPER_CLASS(Name, Value)                               \
  class Name##Implementation;                                                   \
                                                                                \
  class RTI_EXPORT Name : public DataElement {                                  \
   public:                                                                      \
    Name();                                                                     \
    explicit Name(const Value& inData);                                         \
    explicit Name(Value* inData);                                               \
    Name(const Name& rhs);                                                      \
    ~Name() override;                                                           \
    Name& operator=(const Name& rhs);                                           \
    Name& operator=(Value rhs);                                                 \
                                                                                \
    std::unique_ptr<DataElement> clone() const override;                        \
    VariableLengthData encode() const override;                                 \
    void encode(VariableLengthData& inData) const override;                     \
    void encodeInto(std::vector<Octet>& buffer) const override;                 \
    Name& decode(const VariableLengthData& inData) override;                    \
    size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override; \
    size_t getEncodedLength() const override;                                   \
    unsigned int getOctetBoundary() const override;                             \
    Integer64 hash() const override;                                            \
                                                                                \
    virtual void setDataPointer(Value* inData);                                 \
    virtual Name& set(Value inData);                                            \
    virtual Value get() const;                                                  \
    operator Value() const;                                                     \
                                                                                \
   protected:                                                                   \
    Name##Implementation* _impl;                                                \
  };

// clang-format off
#define PARTITA_BASIC_DATA_ELEMENTS(X) \
  X(HLAASCIIchar, char) \
  X(HLAASCIIstring, std::string) \
  X(HLAboolean, bool) \
  X(HLAbyte, Octet) \
  X(HLAfloat32BE, float) \
  X(HLAfloat32LE, float) \
  X(HLAfloat64BE, double) \
  X(HLAfloat64LE, double) \
  X(HLAinteger16BE, Integer16) \
  X(HLAinteger16LE, Integer16) \
  X(HLAinteger32BE, Integer32) \
  X(HLAinteger32LE, Integer32) \
  X(HLAinteger64BE, Integer64) \
  X(HLAinteger64LE, Integer64) \
  X(HLAoctet, Octet) \
  X(HLAoctetPairBE, OctetPair) \
  X(HLAoctetPairLE, OctetPair) \
  X(HLAunicodeChar, wchar_t) \
  X(HLAunicodeString, std::wstring) \
  X(HLAunsignedInteger16BE, UnsignedInteger16) \
  X(HLAunsignedInteger16LE, UnsignedInteger16) \
  X(HLAunsignedInteger32BE, UnsignedInteger32) \
  X(HLAunsignedInteger32LE, UnsignedInteger32) \
  X(HLAunsignedInteger64BE, UnsignedInteger64) \
  X(HLAunsignedInteger64LE, UnsignedInteger64)
// clang-format on

PARTITA_BASIC_DATA_ELEMENTS(DEFINE_ENCODING_HELPER_CLASS)

}  // namespace rti1516_2025
